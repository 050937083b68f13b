import io
import json
import shutil
import subprocess
import zipfile
from functools import cache
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from skgtool import SkgError
from skgtool.documents.document import unpack_document
from skgtool.documents.word import W
from tests.documents.rewriting import edits, garbled

MORE = f"""<w:p {nsdecls("w")}>
<w:r><w:t xml:space="preserve">see </w:t></w:r>
<w:hyperlink w:anchor="a">
<w:r><w:rPr><w:u w:val="single"/></w:rPr><w:t>ur link</w:t></w:r></w:hyperlink>
<w:r><w:t xml:space="preserve"> on pa</w:t></w:r><w:r><w:t xml:space="preserve">ge </w:t></w:r>
<w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText>PAGE</w:instrText></w:r>
<w:r><w:fldChar w:fldCharType="separate"/></w:r><w:r><w:t>1</w:t></w:r>
<w:r><w:fldChar w:fldCharType="end"/></w:r>
<w:del w:id="8" w:author="Noor"><w:r><w:delText> gone</w:delText></w:r></w:del>
<w:ins w:id="9" w:author="Noor"><w:r><w:t xml:space="preserve"> if u can</w:t></w:r></w:ins>
<w:r><w:t>. thx a lot.</w:t><w:tab/><w:t>bye now</w:t></w:r></w:p>"""
REPLIES = {
    "we're gonna ship it soon": "We are going to ship it shortly.",
    "see ur link on page 1 if u can.": "Please see your link on page 1, if you can.",
    "thx a lot.": "",
    "bye now": "Goodbye for now.",
    "a cell": "A cell",
}


def sample():
    file = docx.Document()
    paragraph = file.add_paragraph("we're ")
    paragraph.add_run("gonna").italic = True
    paragraph.add_run(" ")
    (ship := paragraph.add_run("ship")).bold = True
    paragraph.add_run(" it soon")
    file.add_comment(ship, "Really?", "Noor")
    paragraph._p.addnext(parse_xml(MORE))
    file.add_paragraph("u said it", "Quote")
    file.add_table(1, 1).cell(0, 0).text = "a cell"
    file.save(data := io.BytesIO())
    return data.getvalue()


SAMPLE = sample()


def body(data):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml"))


def characters(data, without):
    """Each character and object with all that it lies in, once our changes of a kind are gone."""
    found = []
    for element in body(data).iter():
        chain = [element, *element.iterancestors()]
        ours = [each for each in chain if each.get(f"{W}author") == "skgtool"]
        tags = [(each.tag, each.get(f"{W}author")) for each in chain[1:] if each not in ours]
        if any(each.tag == W + without for each in ours) or f"{W}rPr" in [e.tag for e in chain]:
            continue
        if element.tag in (f"{W}t", f"{W}delText"):
            font = [each.tag[len(W) :] for each in element.getparent().iterfind(f"{W}rPr/*")]
            found += [(character, font, tags) for character in element.text]
        elif element.tag not in (f"{W}r", f"{W}ins", f"{W}del"):
            found.append((element.tag, element.items(), tags))
    return found


@pytest.fixture
def changed():
    document = unpack_document(SAMPLE, "docx")
    return document.to_bytes(edits(document, REPLIES.__getitem__))


def test_a_copy_is_the_same_file():
    document = unpack_document(SAMPLE, "docx")
    assert document.to_bytes(edits(document, lambda text: text)) == SAMPLE


def test_changes_are_word_by_word_and_formatting_stays_on_its_words(changed):
    first = body(changed).find(f"{W}body/{W}p")
    assert [each.text for each in first.iter(f"{W}delText")] == ["we're", "gonna", "soon"]
    accepted = characters(changed, "del")
    for font, words in (("i", "going to"), ("b", "ship"), ("u", "your link")):
        assert "".join(each[0] for each in accepted if each[1] == [font]) == words
    marks = {f"{W}commentRangeStart": "[", f"{W}commentRangeEnd": "]"}
    assert "[ship]" in "".join(marks.get(each[0], each[0]) for each in accepted)


@cache
def parsed_sample():
    return unpack_document(SAMPLE, "docx"), characters(SAMPLE, "ins")


@given(st.data())
def test_rejecting_any_edits_gives_the_original_and_accepting_gives_the_rewrite(data):
    document, original = parsed_sample()
    made = edits(document, garbled(data))
    output = document.to_bytes(made)
    assert characters(output, "ins") == original
    assert unpack_document(output, "docx").text == document.apply(made)
    assert body(output).find(f".//{W}ins/{W}ins") is None
    before, after = (zipfile.ZipFile(io.BytesIO(each)) for each in (SAMPLE, output))
    others = set(before.namelist()) - {"word/document.xml"}
    assert all(before.read(name) == after.read(name) for name in others)


def test_a_comment_fences_a_passage():
    file = docx.Document()
    runs = [file.add_paragraph().add_run(text) for text in ("one", "two", "three")]
    file.add_comment(runs[1], "skgtool off")
    file.add_comment(runs[2], "skgtool on")
    file.save(data := io.BytesIO())
    sentences = unpack_document(data.getvalue(), "docx").sentences
    assert [sentence.text for sentence in sentences] == ["one", "three"]


def test_what_is_not_a_word_file_is_refused():
    with pytest.raises(SkgError, match="no password"):
        unpack_document(b"words", "docx")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_rejects_to_the_original_and_accepts_to_the_rewrite(changed, tmp_path):
    for name, data in (("old.docx", SAMPLE), ("new.docx", changed)):
        (tmp_path / name).write_bytes(data)
    script = Path(__file__).with_name("libreoffice.py")
    # Debian's own Python has LibreOffice's bindings.
    if subprocess.run(["/usr/bin/python3", "-c", "import uno"], capture_output=True).returncode:
        pytest.skip("needs python3-uno")
    done = subprocess.check_output(
        ["/usr/bin/python3", script, "old.docx", "new.docx"], cwd=tmp_path
    )
    (old_rejected, _), (rejected, accepted) = map(json.loads, done.splitlines())
    assert rejected == old_rejected
    assert "We are going to ship it shortly." in "".join(text for text, _ in accepted)
    assert ["ship", "bold"] in accepted
