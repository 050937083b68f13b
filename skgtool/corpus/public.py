"""Public corpora that have a stable address, checked by digest."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

import httpx
from filelock import FileLock

from skgtool.errors import SkgError, first_line
from skgtool.files import cache_folder
from skgtool.monitor import Monitor

_TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class PublicCorpus:
    name: str
    styles: tuple[str, str]
    summary: str
    credit: str
    url: str
    sha256: str

    @property
    def path(self) -> Path:
        return cache_folder("corpora") / f"{self.name}{Path(self.url).suffix}"

    def is_downloaded(self) -> bool:
        return self.matches(self.path)

    def matches(self, path: Path) -> bool:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


PUBLIC = (
    PublicCorpus(
        "paradetox",
        ("toxic", "neutral"),
        "Offensive comments with neutral paraphrases",
        "Logacheva et al. 2022 and their crowd workers, CC0",
        "https://raw.githubusercontent.com/s-nlp/paradetox/"
        "d97b17d0813539cf05c74f9cdb5e66372704ca57/paradetox/paradetox.tsv",
        "6e5e80def7deaf4a3410f7de6c638c13f100ce5ece09ee84a47f6f14ab69a0cd",
    ),
)


def public_corpus(name: str) -> PublicCorpus:
    for corpus in PUBLIC:
        if corpus.name == name.strip().lower():
            return corpus
    names = ", ".join(corpus.name for corpus in PUBLIC)
    raise SkgError(f"There is no public corpus named {name!r}.", f"Choose from {names}.")


def download(corpus: PublicCorpus, monitor: Monitor, mirror: str | None = None) -> Path:
    """The corpus's file in the cache. An interrupted download goes on where it stopped."""
    url, partial = mirror or corpus.url, corpus.path.with_suffix(".part")
    with FileLock(corpus.path.with_suffix(".lock")):
        if corpus.is_downloaded():
            return corpus.path
        # What an earlier try left may itself be wrong, so it earns a second try from the start.
        for _ in range(2 if partial.exists() else 1):
            if not corpus.matches(partial):
                _receive(corpus.name, url, partial, monitor)
            if corpus.matches(partial):
                return partial.replace(corpus.path)
            partial.unlink()
    raise SkgError(
        f"The file at {url} is not {corpus.name}: its SHA-256 digest differs.",
        "Try again on another network, or name a true copy with --mirror URL.",
    )


def _receive(name: str, url: str, partial: Path, monitor: Monitor) -> None:
    done = partial.stat().st_size if partial.exists() else 0
    # Ranges and sizes count the file's own bytes only when it is not compressed.
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={done}-"} if done else {})
    task = f"Downloading {name}"
    try:
        with httpx.stream(
            "GET", url, headers=headers, follow_redirects=True, timeout=_TIMEOUT_SECONDS
        ) as response:
            if done and response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
                return
            response.raise_for_status()
            if response.status_code != httpx.codes.PARTIAL_CONTENT:
                done = 0
            length = response.headers.get("Content-Length", "")
            total = done + int(length) if re.fullmatch("[0-9]+", length) else None
            monitor.note(
                f"{task} ({_size(total)}{f', {_size(done)} here already' if done else ''})."
            )
            with partial.open("ab" if done else "wb") as file:
                for chunk in response.iter_bytes():
                    done += file.write(chunk)
                    monitor.progress(task, done, total)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise SkgError(
            f"{name} could not be downloaded from {url} ({first_line(error)}).",
            "Check the connection and run the command again: it goes on where it stopped.",
        ) from None


def _size(size: int | None) -> str:
    if size is None:
        return "size unknown"
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.1f} kB"
