"""Holds only the memory that is in use. What needs glibc does nothing elsewhere."""

import ctypes
import math
import mmap
import platform
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_MADV_PAGEOUT = 21
_LARGE = 2**20
_USUAL_THRESHOLD = 2**25  # where malloc ends up by itself


def lazy_zeros(like: Any, shape: Sequence[int]) -> Any:
    """On the CPU, only the pages that are written to take memory."""
    if not like.is_cpu:
        return like.new_zeros(shape)
    pages = mmap.mmap(-1, math.prod(shape) * like.element_size(), access=mmap.ACCESS_COPY)
    return torch.frombuffer(pages, dtype=like.dtype).view(shape)


@contextmanager
def large_blocks_apart() -> Iterator[None]:
    """Keep large blocks out of the heap, where each that is freed can leave a hole for good."""
    if _GLIBC is None:
        yield
        return
    _GLIBC.mallopt(_M_MMAP_THRESHOLD, _LARGE)
    try:
        yield
    finally:
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, _USUAL_THRESHOLD)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, 2 * _USUAL_THRESHOLD)


def trim_heap() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def page_out(tensor: Any) -> None:
    """Drop the pages of a tensor that is mapped from a file. They are read again if it is used."""
    if _GLIBC:
        start, offset = tensor.data_ptr(), tensor.data_ptr() % mmap.PAGESIZE
        size = ctypes.c_size_t(offset + tensor.nbytes)
        _GLIBC.madvise(ctypes.c_void_p(start - offset), size, _MADV_PAGEOUT)
