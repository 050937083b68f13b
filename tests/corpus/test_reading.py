import csv
import io
import json
import tracemalloc

import openpyxl
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from skgtool import Example, Monitor, ReadOptions, SkgError, read_corpus
from skgtool.corpus.examples import EvalRow
from skgtool.corpus.reading import read_test_set
from skgtool.text.limits import MAX_ROW
from tests.corpus.workbooks import WRITERS

PAIRS = [
    ("gonna be late, sry", "I am sorry, I will be late."),
    ('he said "nope" lol', 'He said "no"; I laughed.'),
    ("the café is kinda meh", "The café is rather dull."),
    ("thx", "Thank you"),
    ("that's a dumb plan", "That's an unwise plan."),
]
STYLES = ("informal", "formal")
PAIRED = [Example(*pair) for pair in PAIRS]
UNPAIRED = [Example(a, None) for a, _ in PAIRS] + [Example(None, b) for _, b in PAIRS]
INFORMAL, FORMAL = ("".join(f"{pair[side]}\n" for pair in PAIRS) for side in (0, 1))
LABELLED = [(pair[side], STYLES[side]) for side in (0, 1) for pair in PAIRS]


def as_csv(rows, separator=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def as_tsv(rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def as_jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def read(*paths, **options):
    corpus = read_corpus(paths, ReadOptions(**options))
    return corpus.styles, list(corpus.examples)


def refusal(*paths, **options):
    with pytest.raises(SkgError) as caught:
        read(*paths, **options)
    return str(caught.value)


CLEAN = as_csv([STYLES, *PAIRS])
SAME_PAIRS = {
    "clean.csv": CLEAN,
    "semicolons.csv": as_csv([STYLES, *PAIRS], ";"),
    "separator-line.csv": "sep=;\n" + as_csv([STYLES, *PAIRS], ";"),
    "bom.csv": "\ufeff" + as_csv([STYLES, *PAIRS], quoting=csv.QUOTE_ALL),
    "crlf.csv": CLEAN.replace("\n", "\r\n"),
    "header-case.csv": as_csv([(" Informal ", "FORMAL text"), *PAIRS]),
    "empty-rows.csv": as_csv([(), STYLES, (), *PAIRS[:2], ("", ""), *PAIRS[2:], ()]),
    "title.csv": "Our pairs\n" + CLEAN,
    "title-with-comma.csv": "Pairs, March\nChecked by:,Ann\n\n" + CLEAN,
    "extra-columns.csv": as_csv(
        [("id", *STYLES, "comment", "category")]
        + [(n, *pair, f"seen by reader {n}", "mail") for n, pair in enumerate(PAIRS)]
    ),
    "index.csv": as_csv([("", *STYLES)] + [(n, *pair) for n, pair in enumerate(PAIRS)]),
    "line-break.csv": CLEAN.replace("late, sry", "late,\r\nsry"),
    "curly.csv": CLEAN.replace("'", "’"),
    "unquoted.tsv": as_tsv([STYLES, *PAIRS]),
    "quoted.tsv": as_csv([STYLES, *PAIRS], "\t").replace('lol"', '\nlol"'),
    "tabs.txt": as_tsv([STYLES, *PAIRS]),
    "rows.jsonl": as_jsonl({"id": n, "informal": a, "formal": b} for n, (a, b) in enumerate(PAIRS)),
}


@pytest.mark.parametrize("name", SAME_PAIRS)
@pytest.mark.parametrize("styles", [None, ("Informal", "formal")])
def test_every_way_of_saving_a_table_gives_the_same_pairs(save, name, styles):
    assert read(save(name, SAME_PAIRS[name]), styles=styles) == (STYLES, PAIRED)


@pytest.mark.parametrize(
    "rows",
    [
        [('"it never closes', "a b c"), ("d e f", "g h i")],
        [('"it opens here', "a b c"), ("d e f", "g h i"), ("j k l", 'and closes here"')],
        [("a b c", "d e f"), ('"it opens here', 'and closes here"')],
        [('"Wholly quoted."', 'a 5" disk'), ("d e f", "g h i")],
    ],
)
def test_a_stray_quote_in_a_tsv_is_text(save, rows):
    assert read(save("a.tsv", as_tsv([STYLES, *rows])))[1] == [Example(*row) for row in rows]


def test_prose_commas_do_not_hide_a_semicolon(save):
    rows = [(f"well, it is {n}, i think", f"Well, it is {n}.") for n in range(4)]
    assert read(save("a.csv", as_csv([STYLES, *rows], ";")))[1] == [Example(*r) for r in rows]


TEXT = st.text('ab ,;"|\t\n', max_size=12).map(lambda text: f"we say {text}")


@given(st.lists(st.tuples(TEXT, TEXT), min_size=1, max_size=6), st.sampled_from(",\t"))
def test_what_a_csv_writer_wrote_is_read_back(tmp_path_factory, rows, separator):
    # In a TSV, a quoted tab and line break are also two rows with a stray quote each.
    assume(separator == "," or not any({"\t", "\n"} <= set(c) for row in rows for c in row))
    path = tmp_path_factory.getbasetemp() / ("written.csv" if separator == "," else "written.tsv")
    path.write_text(as_csv([STYLES, *rows], separator), newline="")
    expected = [Example(*(" ".join(text.split()) for text in row)) for row in rows]
    assert read(path, styles=STYLES)[1] == expected


def test_a_workbook_is_read_and_a_second_table_needs_a_choice(tmp_path):
    path, book = tmp_path / "a.xlsx", openpyxl.Workbook()
    for row in [("Our pairs",), (), STYLES, *PAIRS]:
        book.active.append(row)
    book.save(path)
    assert read(path) == (STYLES, PAIRED)
    sheet = book.create_sheet("Labels")
    for row in [("text", "label"), *((text, STYLES.index(label)) for text, label in LABELLED)]:
        sheet.append(row)
    book.save(path)
    assert "--sheet" in refusal(path)
    assert read(path, sheet="labels") == (("0", "1"), UNPAIRED)


@pytest.mark.parametrize("kind", ["csv", "xlsx", "xls", "ods"])
def test_a_spreadsheets_errors_are_counted_and_never_taken_for_text(save, kind):
    def saved(rows):
        path, book = save(f"a.{kind}", as_csv(rows)), openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        if kind == "xlsx":
            book.save(path)
        if kind in WRITERS:
            WRITERS[kind](rows, path)
        return path

    reason = "with a spreadsheet error such as #N/A"
    path = saved([(), STYLES, *PAIRS, ("no lookup for me", "#N/A"), ("#NAME?", "#DIV/0!")])
    corpus = read_corpus(path)
    assert (list(corpus.examples), corpus.skipped) == (PAIRED, {reason: 2})
    assert read_test_set(path, *STYLES)[-1] == EvalRow("no lookup for me", ())
    errors = [("no label for me", "#N/A"), ("#REF!", "formal")]
    corpus = read_corpus(saved([("text", "register"), *LABELLED, *errors]), ReadOptions(STYLES))
    assert (list(corpus.examples), corpus.skipped) == (UNPAIRED, {reason: 2})


def test_each_reference_makes_a_pair_and_skipped_rows_are_counted(save):
    rows = [("toxic", "neutral1", "neutral2"), ("a b c", "d e f", "g h i"), ("j k l", "m n o")]
    corpus = read_corpus(save("a.tsv", as_tsv([*rows, (), ("p q r", "", "")])))
    assert corpus.styles == ("toxic", "neutral")
    pairs = [("a b c", "d e f"), ("a b c", "g h i"), ("j k l", "m n o")]
    assert list(corpus.examples) == [Example(*pair) for pair in pairs]
    assert (corpus.rows_read, corpus.skipped) == (4, {"empty": 1, "with no neutral text": 1})


def test_two_styles_are_picked_out_of_several_columns(save):
    rows = [("pirate", "formal", "informal"), *((f"arr {a}", b, a) for a, b in PAIRS)]
    path = save("a.csv", as_csv(rows))
    assert "line 1" in refusal(path) and "--columns" in refusal(path)
    assert read(path, styles=STYLES) == read(path, columns=("3", "Formal")) == (STYLES, PAIRED)


def test_a_misspelt_style_is_not_taken_for_another_column(save):
    rows = [("pirate", "formal", "informal"), *((f"arr {a}", b, a) for a, b in PAIRS)]
    assert "pirate, formal, informal" in refusal(
        save("a.csv", as_csv(rows)), styles=("x", "formal")
    )


def test_labelled_rows_give_the_same_styles_in_any_order(save):
    for rows in (LABELLED, LABELLED[::-1]):
        styles, examples = read(save("a.csv", as_csv([("Text", "Label"), *rows])))
        assert styles == ("formal", "informal")
        assert set(examples) == {Example(e.second, e.first) for e in UNPAIRED}


def test_two_labels_are_picked_out_of_several(save):
    path = save("a.csv", as_csv([("text", "style"), *LABELLED, ("arr me hearties", "pirate")]))
    assert "formal, informal, pirate" in refusal(path)
    assert read(path, styles=STYLES) == read(path, labels=STYLES) == (STYLES, UNPAIRED)
    assert read_corpus(path, ReadOptions(STYLES)).skipped == {"with another label": 1}


def test_options_name_columns_and_labels_that_are_not_recognised(save):
    rows = [(text, f"sent by user {n}", label[0]) for n, (text, label) in enumerate(LABELLED)]
    path = save("a.csv", as_csv([("said", "about", "kind"), *rows]))
    how = {"styles": STYLES, "text_column": "said", "label_column": "kind"}
    assert "--labels" in refusal(path, **how)
    assert read(path, labels=("i", "f"), **how) == (STYLES, UNPAIRED)


def test_numbered_labels_take_the_styles_in_order(save):
    rows = ({"comment_text": text, "is_formal": STYLES.index(label)} for text, label in LABELLED)
    assert read(save("a.jsonl", as_jsonl(rows)), styles=STYLES) == (STYLES, UNPAIRED)


def test_the_skg_authors_files(save):
    paired = [save(f"{s}_en.txt", as_tsv([("Style 1", "Style 2"), *PAIRS])) for s in ("a", "b")]
    assert read(*paired) == (("style 1", "style 2"), PAIRED * 2)
    assert read(paired[0], styles=STYLES) == (STYLES, PAIRED)
    unpaired = save("val_en.txt", as_tsv([("Sentence", "Style"), *LABELLED]))
    assert read(unpaired, styles=STYLES) == (STYLES, UNPAIRED)


def test_wnc_gives_its_raw_pair(save):
    rows = [
        (n, f"{a} ##s", f"{b} ##s", a, b, "NOUN VERB", "root") for n, (a, b) in enumerate(PAIRS)
    ]
    assert read(save("biased.word.train", as_tsv(rows))) == (("biased", "neutral"), PAIRED)


def test_the_politeness_corpus_has_p_9_against_the_rest(save):
    rows = [("txt", "score", "is_useful", "p_tag", "split")]
    rows += [(a, 0.1, 1, f"P_{n}", "train") for n, (a, _) in enumerate(PAIRS)]
    rows += [(b, 0.95, 1, "P_9", "train") for _, b in PAIRS]
    path = save("politeness.tsv", as_tsv([*rows, ("held out", 0.95, 1, "P_9", "test")]))
    assert read(path, where=(("split", "train"),)) == (("impolite", "polite"), UNPAIRED)
    chosen = read(path, styles=("blunt", "polite"), labels=("P_0,P_1", "P_9"))[1]
    assert [example.first for example in chosen if example.first] == [PAIRS[0][0], PAIRS[1][0]]


def test_a_table_with_no_header_needs_styles_and_loses_no_row(save):
    path = save("a.tsv", as_tsv(PAIRS))
    assert "--styles" in refusal(path)
    assert read(path, styles=STYLES) == (STYLES, PAIRED)


def test_a_short_first_row_is_not_taken_for_a_header(save):
    rows = [("so bad", "so good"), *PAIRS]
    assert read(save("a.tsv", as_tsv(rows)), styles=STYLES)[1] == [Example(*row) for row in rows]


def test_tables_with_other_styles_are_not_mixed(save):
    first, swapped = save("a.csv", CLEAN), save("b.csv", as_csv(r[::-1] for r in [STYLES, *PAIRS]))
    assert read(first, swapped) == (STYLES, PAIRED * 2)
    assert "old and new" in refusal(first, save("c.csv", as_csv([("old", "new"), *PAIRS])))


@pytest.mark.parametrize(
    ("first", "second", "styles"),
    [
        ("informal", "formal", STYLES),
        ("train.modern.nltktok", "train.original.nltktok", ("modern", "original")),
        ("sentiment.train.0", "sentiment.train.1", ("negative", "positive")),
        ("Chat/train.txt", "Mail/train.txt", ("chat", "mail")),
        ("notes.txt", "notes_edited.txt", ("notes", "edited")),
    ],
)
def test_text_files_are_named_by_what_tells_them_apart(save, first, second, styles):
    paths = save(first, INFORMAL), save(second, "\ufeff" + FORMAL.replace("\n", "\r\n") + "\r\n")
    assert read(*paths) == (styles, UNPAIRED)
    assert read(*paths, paired=True) == (styles, PAIRED)


def test_a_table_of_one_column_for_each_style(save):
    rows = [[("id", "text"), *enumerate(pair[side] for pair in PAIRS)] for side in (0, 1)]
    paths = save("informal.csv", as_csv(rows[0])), save("formal.csv", as_csv(rows[1]))
    assert read(*paths) == (STYLES, UNPAIRED)


def test_file_names_outrank_the_order_of_the_styles(save):
    paths = save("formal.txt", FORMAL), save("informal.txt", INFORMAL)
    assert read(*paths, styles=STYLES, paired=True) == (STYLES, PAIRED)


def test_splits_are_aligned_with_their_own_kind(save):
    paths = [save("dev.informal", "a b\n"), save("train.informal", INFORMAL)]
    paths += [save("dev.formal", "c d\n"), save("train.formal", FORMAL)]
    assert read(*paths, paired=True) == (STYLES, [Example("a b", "c d"), *PAIRED])


def test_gyafc_references(save):
    paths = [save("informal", "a b\n"), save("formal.ref0", "c d\n"), save("formal.ref1", "e f\n")]
    assert read(*paths) == (STYLES, [Example("a b", "c d"), Example("a b", "e f")])
    assert read_test_set(paths, *STYLES) == [EvalRow("a b", ("c d", "e f"))]


def test_folders_are_split_into_sentences(save):
    chat = save("chat/a.txt", "We are running a bit late again. See you\nsoon.\n").parent
    save("chat/.hidden/b.txt", "Not this.")
    save("chat/photo.png", b"\x89PNG\0")
    mail = save("mail/2024/a.md", "Dear all, thank you.\n\n```\nnot prose\n```\n").parents[1]
    corpus = read_corpus([chat, mail])
    assert corpus.styles == ("chat", "mail")
    assert list(corpus.examples) == [
        Example("We are running a bit late again.", None),
        Example("See you soon.", None),
        Example(None, "Dear all, thank you."),
    ]
    assert sum(corpus.skipped.values()) == 1


def test_aligned_files_of_unequal_length_are_refused_with_both_counts(save):
    message = refusal(save("a", INFORMAL), save("b", FORMAL + "One more.\n"), paired=True)
    assert "a has 5" in message and "b has 6" in message


def test_a_single_style_is_refused(save):
    labelled = save("a.csv", as_csv([("text", "style"), *LABELLED[:5]]))
    for paths in [labelled], [save("a.txt", FORMAL)], [save("b.txt", FORMAL), save("c.txt", "\n")]:
        assert "only one style" in refusal(*paths)


@pytest.mark.parametrize(
    ("name", "content", "parts"),
    [
        ("a.csv", CLEAN.encode("cp1252"), ["a.csv, line 4", "--encoding"]),
        ("a.csv", CLEAN.encode("utf-16"), ["a.csv", "--encoding", "utf-16"]),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0", ["a.png is a binary file"]),
        ("a.xlsx", b"no workbook", ["a.xlsx cannot be read"]),
        ("a.csv", "", ["a.csv has no rows"]),
        ("a.csv", "informal,formal\n", ["a.csv has a header and no rows"]),
        ("a.csv", CLEAN + "well, ok,All right.\n", ["line 7", "3 cells"]),
        ("a.csv", CLEAN + '"never closed,a b\nc d,e f\n', ["line 7", "quoted cell"]),
        ("a.csv", CLEAN + "a" * MAX_ROW + ",b\n", ["line 7", "limit"]),
        ("a.csv", CLEAN + '"' + "a b\n" * MAX_ROW, ["line 7", "limit"]),
        ("a.jsonl", '{"a": "b"}\n[1]\n', ["line 2", "JSON object"]),
        ("a.jsonl", "[" * 50_000, ["line 1", "JSON object"]),
        ("a.jsonl", '{"a": "\\ud800"}\n', ["line 1", "escape"]),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_a_faulty_file_is_refused_with_its_place_and_cause(save, name, content, parts):
    message = refusal(save(name, content))
    assert all(part in message for part in parts), message


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_a_stated_encoding_is_used(save, encoding):
    assert read(save("a.csv", CLEAN.encode(encoding)), encoding=encoding) == (STYLES, PAIRED)


def test_very_little_text_gets_a_warning(save):
    monitor, warnings = Monitor(), []
    monitor.warn = warnings.append
    read_corpus(save("a.csv", as_csv([STYLES, *PAIRS * 20])), monitor=monitor)
    assert not warnings
    read_corpus(save("a.csv", CLEAN), monitor=monitor)
    assert len(warnings) == 1 and "very little text" in warnings[0]


def test_examples_are_not_held_in_memory_and_can_be_read_twice_at_once(save):
    rows = [(f"row {n} " + "word " * 100, "a b c") for n in range(8000)]
    read(save("imports.tsv", as_tsv([STYLES, *PAIRS])))
    path = save("a.tsv", as_tsv([STYLES, *rows]))
    tracemalloc.start()
    examples = read_corpus(path).examples
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < path.stat().st_size / 2
    assert len(examples) == sum(a == b for a, b in zip(examples, examples, strict=True)) == 8000


def test_a_test_set_is_read_in_either_direction(save):
    rows = [
        ("id", "toxic", "neutral1", "neutral2"),
        (1, "a b", "c d", "e f"),
        (2, "g h", "i j", ""),
    ]
    path = save("a.tsv", as_tsv(rows))
    forward = [EvalRow("a b", ("c d", "e f")), EvalRow("g h", ("i j",))]
    assert read_test_set(path, "toxic", "neutral") == read_test_set(path, "x", "y") == forward
    backward = [EvalRow("c d", ("a b",)), EvalRow("i j", ("g h",))]
    assert read_test_set(path, "neutral", "toxic") == read_test_set(path, "x", "toxic") == backward


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", INFORMAL),
        ("a.csv", "text\n" + INFORMAL),
        ("a.csv", as_csv([("id", "informal"), *enumerate(a for a, _ in PAIRS)])),
        ("a.csv", as_csv([STYLES, *((a, "") for a, _ in PAIRS)])),
        ("a.csv", as_csv([("source", "target"), *((a, "") for a, _ in PAIRS)])),
        ("a.csv", as_csv([("text", "label"), *LABELLED])),
    ],
)
def test_a_test_set_may_have_no_references(save, name, content):
    assert read_test_set(save(name, content), *STYLES) == [EvalRow(a) for a, _ in PAIRS]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", as_jsonl([{"source": "a b c", "references": ["d e f", "g h i"]}])),
        ("a.tsv", "source\tref0\tref1\na b c\td e f\tg h i\n"),
        ("a.tsv", "text\ttarget\treference 2\na b c\td e f\tg h i\n"),
    ],
)
def test_references_under_general_names(save, name, content):
    assert read_test_set(save(name, content), *STYLES) == [EvalRow("a b c", ("d e f", "g h i"))]
