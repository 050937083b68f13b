"""How large a sentence, a document and a corpus row may be, in characters."""

from skgtool.errors import SkgError

MAX_SENTENCE = 5_000
MAX_DOCUMENT = 5_000_000
MAX_PACKED = 100_000_000  # bytes of a Word file or a message, with its pictures and attachments
MAX_ROW = 100_000
# A document's longer sentences are cut into parts that a small model can still read whole.
LONGEST_PART = 1_500


def check_sentence(text: str, where: str = "A sentence") -> None:
    _check(text, MAX_SENTENCE, where, "Break it up, or rewrite it as a document (no --lines).")


def check_document(text: str) -> None:
    _check(text, MAX_DOCUMENT, "The document", "Split it into smaller files.")


def _check(text: str, limit: int, where: str, remedy: str) -> None:
    if len(text) > limit:
        raise SkgError(f"{where} has {len(text):,} characters; the limit is {limit:,}.", remedy)
