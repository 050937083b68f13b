"""Where `rewrite --clipboard` gets its text and puts the result."""

import pyperclip

from skgtool.errors import SkgError
from skgtool.tui.clipboard import copy_to_desktop

_NEEDS = "On Linux it needs a desktop, and wl-clipboard, xclip or xsel."


def copied_text() -> str:
    text = _paste()
    if not text.strip():
        raise SkgError("The clipboard holds no text.", "Copy some first.")
    return text


def replace_copied(old: str, new: str) -> None:
    """Put `new` on the clipboard if it still holds `old`. An unchanged text keeps its format."""
    if _paste() != old:
        raise SkgError("Something else was copied meanwhile, so the rewrite was only printed.")
    # pyperclip's copy hides failure, and leaves a process that holds our output open.
    if new != old and not copy_to_desktop(new):
        raise SkgError("The clipboard cannot be written, so the rewrite was only printed.", _NEEDS)


def _paste() -> str:
    try:
        return pyperclip.paste() or ""
    except pyperclip.PyperclipException:
        raise SkgError("The clipboard cannot be read.", _NEEDS) from None
    except UnicodeDecodeError:  # X11 hands over a picture's bytes
        return ""
