"""The desktop's clipboard, for terminals that ignore the OSC 52 code that Textual sends."""

import os
import shutil
import subprocess
import sys


def copy_to_desktop(text: str) -> bool:
    """False if this machine has no clipboard program that works."""
    for command, encoding in _programs():
        if shutil.which(command[0]):
            try:
                subprocess.run(
                    command,
                    input=text.encode(encoding, "replace"),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    timeout=5,
                    check=True,
                )
            except (OSError, subprocess.SubprocessError):
                continue
            return True
    return False


def _programs() -> list[tuple[list[str], str]]:
    usable = [
        (sys.platform == "darwin", ["pbcopy"], "utf-8"),
        (sys.platform == "win32", ["clip"], "utf-16-le"),  # it would paste a byte-order mark
        ("WAYLAND_DISPLAY" in os.environ, ["wl-copy"], "utf-8"),
        ("DISPLAY" in os.environ, ["xclip", "-selection", "clipboard"], "utf-8"),
        ("DISPLAY" in os.environ, ["xsel", "--clipboard", "--input"], "utf-8"),
    ]
    return [(command, encoding) for fits, command, encoding in usable if fits]
