import pytest

from skgtool import SkgError
from skgtool.corpus.plain import decode, read_lines, read_text
from skgtool.text.limits import MAX_DOCUMENT


def test_a_document_keeps_its_mark_and_line_ends(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes("\ufeffone\r\ntwo\u2028too\rthree".encode())
    assert read_text(path) == "\ufeffone\r\ntwo\u2028too\rthree"
    assert list(read_lines(path)) == ["one\r\n", "two\u2028too\r", "three"]


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"one\ncaf\xe9", "utf-8", "a.txt, line 2.*--encoding"),
        (b"PK\x03\x04\0\0", "utf-8", "a.txt is a binary file"),
        (b"\xff\xd8\0", "cp1252", "a.txt is a binary file"),
        (b"text", "klingon", "not a text encoding"),
        (b"text", "rot13", "not a text encoding"),
    ],
)
def test_what_is_not_text_is_refused(data, encoding, message):
    with pytest.raises(SkgError, match=message):
        decode(data, "a.txt", encoding)


def test_the_limit_counts_characters():
    assert len(decode("é".encode() * MAX_DOCUMENT, "a.txt")) == MAX_DOCUMENT
    with pytest.raises(SkgError, match="over the limit"):
        decode(b"a" * (MAX_DOCUMENT + 1), "a.txt")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(SkgError, match=r"no file .*absent"):
        read_text(tmp_path / "absent")
    with pytest.raises(SkgError, match="is a folder"):
        read_text(tmp_path)
