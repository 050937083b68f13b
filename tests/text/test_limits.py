import pytest

from skgtool.documents.document import split_document
from skgtool.errors import SkgError
from skgtool.text.limits import MAX_DOCUMENT, MAX_SENTENCE, check_sentence


def test_a_sentence_is_refused_only_past_the_limit():
    check_sentence("a" * MAX_SENTENCE)
    with pytest.raises(SkgError, match="5,001 characters; the limit is 5,000"):
        check_sentence("a" * (MAX_SENTENCE + 1))


def test_an_overlong_line_is_refused_by_number():
    with pytest.raises(SkgError, match="Line 3 has"):
        split_document("one\n\n" + "word " * MAX_SENTENCE, lines=True)


def test_an_overlong_document_is_refused_with_a_remedy():
    with pytest.raises(SkgError, match="smaller files"):
        split_document("a" * (MAX_DOCUMENT + 1))
