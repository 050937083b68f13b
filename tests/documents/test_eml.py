import email
import email.policy
from email.message import EmailMessage
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skgtool import SkgError
from skgtool.documents.document import unpack_document
from tests.documents.rewriting import edits, garbled

TEXT = f"old café.\n\nPriya Nair\n\nOn Tue, Noor wrote:\n> old {'question ' * 12}\n"
PAGE = '<div>old <b>café</b>.</div><div>Priya Nair</div><div class="gmail_quote">old</div>\n'
transfers = pytest.mark.parametrize("transfer", ["8bit", "quoted-printable", "base64"])


def message(transfer, policy=email.policy.SMTP):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "old@example.org", "old café."
    mail.set_content(TEXT, cte=transfer)
    mail.add_alternative(PAGE, subtype="html", cte=transfer)
    mail.add_attachment("old café.\n", filename="notes.txt")
    forwarded = EmailMessage()
    forwarded.set_content("old forwarded\n")
    mail.add_attachment(forwarded)
    for number, part in enumerate(part for part in mail.walk() if part.is_multipart()):
        if part.get_content_maintype() == "multipart":
            part.set_boundary(f"part{number}")
    return mail.as_bytes(policy=policy)


def contents(data):
    parts = email.message_from_bytes(data, policy=email.policy.default).walk()
    return [
        (p.items(), "" if p.is_multipart() else p.get_content().replace("\r", "")) for p in parts
    ]


@transfers
@pytest.mark.parametrize("policy", [email.policy.SMTP, email.policy.default])
def test_the_text_and_the_page_change_and_nothing_else(transfer, policy):
    data = message(transfer, policy)
    document = unpack_document(data, "eml")
    assert [sentence.text for sentence in document.sentences] == ["old café."] * 2
    assert document.to_bytes() == data
    output = document.to_bytes(edits(document, lambda text: text.replace("old", "A new")))
    assert contents(output) == [
        (headers, text.replace("old", "A new", text in (TEXT, PAGE)))
        for headers, text in contents(data)
    ]
    if transfer != "base64":
        assert data[data.index(b"Priya") : data.index(b"text/html")] in output


@cache
def parsed_message(transfer):
    return unpack_document(source := message(transfer), "eml"), contents(source)


@transfers
@given(data=st.data())
def test_any_edits_leave_headers_quotations_and_attachments(transfer, data):
    document, before = parsed_message(transfer)
    after = contents(document.to_bytes(edits(document, garbled(data))))
    assert [headers for headers, _ in after] == [headers for headers, _ in before]
    assert after[4:] == before[4:]
    assert after[2][1].endswith(TEXT.removeprefix("old café."))


def test_a_curly_apostrophe_gives_way_to_ascii():
    document = unpack_document(b"Subject: a\n\nits ok\n", "eml")
    assert (
        document.to_bytes(edits(document, lambda _: "It’s fine.")) == b"Subject: a\n\nIt's fine.\n"
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"just some words", "no headers"),
        (b"Content-Type: multipart/signed; boundary=b\n\n--b\n\nhi\n--b--\n", "signed"),
        (b"Content-Type: text/plain; charset=utf-8\n\ncaf\xe9", "claims to be"),
    ],
)
def test_what_cannot_be_rewritten_is_refused(data, cause):
    with pytest.raises(SkgError, match=cause):
        unpack_document(data, "eml")
