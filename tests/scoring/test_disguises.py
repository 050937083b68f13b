import pytest

from skgtool.scoring.pieces import LONGEST, Piece, piece_ranges


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("f*ck this, you id1ot!", "fuck this, you idiot!"),
        ("What a sh!t day, a$$hole", "What a shit day, asshole"),
        ("f*** off", "fuck off"),
        ("f**king 5tup1d", "fucking stupid"),
        ("so stuuuupid", "so stupid"),
        ("U R A M O R O N", "U R A moron"),
        ("an i.d.i.o.t, truly", "an idiot, truly"),
        ("you \u0456d\u0456\u043et", "you idiot"),
        ("sh\u200bit", "shit"),
        ("ｓｈｉｔ", "shit"),
        ("fu*cking **b1tch**", "fucking bitch"),
    ],
)
def test_a_disguised_word_is_read_plainly(written, read):
    assert Piece(written).read == read


@pytest.mark.parametrize(
    "text",
    [
        "Take the A55 to the B2B fair on the 1st, in a 4x4.",
        "R&D uses C++, C# and a_s, i.e. a.s.a.p. in the U.S.A.",
        "It costs $5, or 5*3 at 45% off: mail a@b.org!",
        "The password is p******, and J*** has it.",
        "Ты сос? Да.",
    ],
)
def test_other_text_is_read_as_it_is(text):
    assert Piece(text).read == text


def test_an_offset_leads_back_to_the_written_word():
    piece = Piece("a stuuuupid f u c k i n g plan")
    words = [piece.word_at(piece.read.index(word)) for word in ("stupid", "fucking", "plan")]
    assert [(word.text, word.start) for word in words] == [
        ("stuuuupid", 2),
        ("f u c k i n g", 12),
        ("plan", 26),
    ]


@pytest.mark.parametrize("text", ["word " * 900, "x" * 3000, "!?" * 1000 + " end"], ids=len)
def test_a_long_text_is_read_whole_in_short_pieces(text):
    pieces = [text[start:end] for start, end in piece_ranges(text)]
    assert max(map(len, pieces)) <= LONGEST
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")
