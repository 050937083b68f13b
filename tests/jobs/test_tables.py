import csv
import io
import json
import os
import zipfile

import openpyxl
import pytest

from skgtool import Monitor, SentenceRewrite, Settings, SkgError
from skgtool.jobs.rewriter import BATCH, Rewriter
from skgtool.jobs.tables import rewrite_table
from skgtool.strategies.base import Strategy
from tests.forking import run_forked

MANY = "text\n" + "".join(f"row number {n}\n" for n in range(100))
MANY_DONE = "text,rewrite,warnings\n" + "".join(
    f"row number {n},ROW NUMBER {n},\n" for n in range(100)
)


class Shouter(Rewriter):
    """Rewrites in capitals, and calls `before_batch` with the number of batches made."""

    def __init__(self, before_batch=lambda _: None, reply=str.upper, **settings):
        super().__init__(None, Settings(strategy="copy", **settings), Monitor())
        self.seen = []

        def rewrite(items, *_):
            before_batch(len(self.seen))
            self.seen.append(texts := [item.text for item in items])
            return [
                SentenceRewrite(text, reply(text), warnings=("Unsure.",) * ("?" in text))
                for text in texts
            ]

        self.strategy = Strategy(rewrite)


def interrupt_third(batches):
    if batches == 2:
        raise KeyboardInterrupt


@pytest.fixture(autouse=True)
def journals(tmp_path, monkeypatch):
    monkeypatch.setenv("SKGTOOL_CACHE", str(tmp_path / "cache"))
    return lambda: list(tmp_path.glob("cache/journals/*"))


@pytest.fixture
def rewritten(tmp_path):
    def run(content, name="a.csv", rewriter=None, column="text"):
        (tmp_path / name).write_bytes(content.encode())
        parts = []
        rewrite_table(rewriter or Shouter(), tmp_path / name, column, None, parts.append, Monitor())
        return "".join(parts)

    return run


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "a.csv",
            '\ufeffOur comments\r\n\r\nid;Text;n\r\n007;"Go. Now?\r\nYes?"; 1,50\r\n;;\r\n8;ok',
            "\ufeffOur comments\r\n\r\nid;Text;n;rewrite;warnings\r\n"
            '007;"Go. Now?\r\nYes?"; 1,50;"GO. NOW?\r\nYES?";Unsure.\r\n;;;;\r\n8;ok;;OK;',
        ),
        (
            "a.tsv",
            'id\ttext\n1\t"so it begins\n2\tand "ends"\n',
            'id\ttext\trewrite\twarnings\n1\t"so it begins\t"SO IT BEGINS\t\n'
            '2\tand "ends"\tAND "ends"\t\n',
        ),
        (
            "a.csv",
            "text\nwell, yes\nno, sir\n",
            'text,rewrite,warnings\n"well, yes","WELL, YES",\n"no, sir","NO, SIR",\n',
        ),
        (
            "a.csv",
            "text,rewrite\nhello there,mine\n",
            "text,rewrite,rewrite_2,warnings_2\nhello there,mine,HELLO THERE,\n",
        ),
        (
            "a.jsonl",
            '{"n":1.10,"text":"why?","more":{"a":[]}}\n\n{}\n',
            '{"n":1.10,"text":"why?","more":{"a":[]}, "rewrite": "WHY?", "warnings": ["Unsure."]}\n'
            '\n{"rewrite": "", "warnings": ["The row has no text under that key."]}\n',
        ),
    ],
)
def test_two_columns_are_added_and_every_other_character_is_kept(rewritten, name, before, after):
    assert rewritten(before, name) == after


@pytest.mark.parametrize("formula", ["=SUM(A1)", "+cmd", "-cmd", "@cmd", '"=SUM(A1)"'])
@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.tsv", "\t")])
def test_no_added_cell_is_a_formula(rewritten, formula, name, separator):
    table = f"id{separator}text\n1{separator}add it up\n"
    result = rewritten(table, name, Shouter(reply=lambda _: formula))
    cell = list(csv.reader(io.StringIO(result), delimiter=separator))[1][2]
    assert cell[0] not in "=+-@" and cell.removeprefix("'") == formula


def test_a_source_that_is_a_formula_is_kept_and_its_copy_is_text(rewritten):
    assert rewritten("id,text\n1,=1+1\n").endswith("1,=1+1,'=1+1,\n")


def test_json_values_get_no_apostrophe(rewritten):
    assert json.loads(rewritten('{"text": "=1+1"}', "a.jsonl"))["rewrite"] == "=1+1"


def test_rows_share_batches_and_a_long_cell_spans_several(rewritten, journals):
    rewriter = Shouter()
    result = rewritten(MANY + "It is so. " * 40 + "\n", rewriter=rewriter)
    assert result.startswith(MANY_DONE) and result.count("IT IS SO.") == 40
    assert [len(batch) for batch in rewriter.seen] == [BATCH] * 3 + [4, BATCH, 8]
    assert not journals()


def test_a_fault_in_the_last_row_is_met_before_any_rewrite(rewritten):
    rewriter = Shouter()
    with pytest.raises(SkgError, match="line 302"):
        rewritten("id,text\n" + "1,a b\n" * 300 + "2,a, b\n", rewriter=rewriter)
    assert not rewriter.seen


def test_a_wrong_column_gets_the_list(rewritten):
    with pytest.raises(SkgError, match="Its columns are id, body"):
        rewritten("id,body\n1,a b\n")


def test_an_interrupted_run_goes_on_even_from_a_torn_journal(rewritten, journals):
    with pytest.raises(KeyboardInterrupt):
        rewritten(MANY, rewriter=Shouter(interrupt_third))
    with journals()[0].open("a") as journal:
        journal.write('["ROW NUM')
    again = Shouter()
    assert rewritten(MANY, rewriter=again) == MANY_DONE
    assert again.seen[0][0] == f"row number {2 * BATCH}"


@pytest.mark.parametrize(("content", "settings"), [(MANY + "more\n", {}), (MANY, {"seed": 1})])
def test_another_file_or_other_settings_start_afresh(rewritten, content, settings):
    with pytest.raises(KeyboardInterrupt):
        rewritten(MANY, rewriter=Shouter(interrupt_third))
    again = Shouter(**settings)
    rewritten(content, rewriter=again)
    assert again.seen[0][0] == "row number 0"


def test_a_kill_leaves_the_file_whole_and_the_work_done(tmp_path):
    path = tmp_path / "data" / "a.csv"
    path.parent.mkdir()
    path.write_text(MANY)
    script = (
        "import os, pathlib, sys; from tests.jobs.test_tables import *\n"
        "path = pathlib.Path(sys.argv[1])\n"
        "rewriter = Shouter(lambda n: n == 2 and os.kill(os.getpid(), 9))\n"
        "rewrite_table(rewriter, path, 'text', path, print, Monitor())"
    )
    killed = run_forked([str(path)], dict(os.environ), script=script)
    assert abs(killed.returncode) == 9
    assert path.read_text() == MANY and list(path.parent.iterdir()) == [path]
    again = Shouter()
    rewrite_table(again, path, "text", path, print, Monitor())
    assert path.read_text() == MANY_DONE
    assert sum(map(len, again.seen)) == 100 - 2 * BATCH


def test_an_edit_made_during_the_run_is_not_overwritten(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(MANY)
    rewriter = Shouter(lambda batches: batches == 3 and path.write_text(MANY + "mine\n"))
    with pytest.raises(SkgError, match="changed while"):
        rewrite_table(rewriter, path, "text", path, print, Monitor())
    assert path.read_text() == MANY + "mine\n"


def test_the_same_job_cannot_run_twice_at_once(tmp_path, rewritten):
    def again(_):
        rewrite_table(Shouter(), tmp_path / "a.csv", "text", None, print, Monitor())

    with pytest.raises(SkgError, match="Another skgtool"):
        rewritten(MANY, rewriter=Shouter(again))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_a_file_is_written_in_its_own_encoding(tmp_path, encoding):
    path = tmp_path / "a.csv"
    path.write_bytes("id,text\n1,café\n".encode(encoding))
    rewrite_table(Shouter(), path, "text", path, print, Monitor(), encoding=encoding)
    assert path.read_bytes() == "id,text,rewrite,warnings\n1,café,CAFÉ,\n".encode(encoding)


@pytest.mark.parametrize("codec", ["utf-16-be", "utf-16-le"])
def test_the_byte_order_is_kept(tmp_path, codec):
    path = tmp_path / "a.csv"
    path.write_bytes("\ufeffid,text\n1,go\n".encode(codec))
    rewrite_table(Shouter(), path, "text", path, print, Monitor(), encoding="utf-16")
    assert path.read_bytes() == "\ufeffid,text,rewrite,warnings\n1,go,GO,\n".encode(codec)


@pytest.mark.parametrize(
    ("column", "before", "after"),
    [
        ("2", "id,note\n1,a\n2,b\n3,c\n", "id,note,rewrite,warnings\n1,a,A,\n2,b,B,\n3,c,C,\n"),
        ("2", "1,a\n2,b\n", "1,a,A,\n2,b,B,\n"),
        ("2024", "id,2024\n1,a\n", "id,2024,rewrite,warnings\n1,a,A,\n"),
        ("1", "0,1\n7,a\n", "0,1,rewrite,warnings\n7,a,A,\n"),
        ("1", "thanks\ngo away\n", "thanks,THANKS,\ngo away,GO AWAY,\n"),
        ("1", "well, yes\nno\n", '"well, yes","WELL, YES",\nno,NO,\n'),
        ("1", "no\nwell, yes\n", 'no,NO,\n"well, yes","WELL, YES",\n'),
        ("1", "text\ngo\n", "text,rewrite,warnings\ngo,GO,\n"),
    ],
)
def test_a_column_by_number_takes_no_row_for_the_header(rewritten, column, before, after):
    assert rewritten(before, column=column) == after


def test_a_key_in_another_case_is_found_and_a_missing_one_is_reported(tmp_path):
    path, parts, monitor, warnings = tmp_path / "a.jsonl", [], Monitor(), []
    monitor.warn = warnings.append
    rows = [{"text": "a"}, {"Text": "b"}, {"meta": {"text": "c"}}, {"text": {"en": "d"}}]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    rewrite_table(Shouter(), path, "text", None, parts.append, monitor)
    written = [json.loads(part) for part in parts]
    assert [row["rewrite"] for row in written] == ["A", "B", "", ""]
    assert [len(row["warnings"]) for row in written] == [0, 0, 1, 1]
    assert "2 of the rows have no text under 'text', the first in line 3" in warnings[0]


def test_a_nested_key_is_named_with_a_dot(rewritten):
    row = rewritten('{"meta": {"text": "go"}}', "a.jsonl", column="meta.text")
    assert json.loads(row) == {"meta": {"text": "go"}, "rewrite": "GO", "warnings": []}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("name", ["a.json", "63"])
def test_a_json_array_stays_an_array(rewritten, indent, name):
    rows = [{"text": "go", "n": [1, {}]}, {"text": "a } b"}]
    added = [{**row, "rewrite": row["text"].upper(), "warnings": []} for row in rows]
    assert json.loads(rewritten(json.dumps(rows, indent=indent) + "\n", name)) == added


@pytest.mark.parametrize("text", ['[{"text": "a"},\n3]', '[{"text": "a"},\n{"text": "b"}'])
def test_a_broken_array_gets_its_line(rewritten, text):
    with pytest.raises(SkgError, match="line 2: this is not a JSON object"):
        rewritten(text, "a.json")


def test_a_workbook_gains_two_columns_and_keeps_its_chart_and_formulas(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "a.xlsx"
    for row in [("Text", "n"), ("go", 2), (), ("why?", "=B2*2")]:
        book.active.append(row)
    book.active["C2"].font = book.active["F2"].font = openpyxl.styles.Font(bold=True)
    chart = openpyxl.chart.BarChart()
    chart.add_data(openpyxl.chart.Reference(book.active, 2, 2, 2, 4))
    book.active.add_chart(chart)
    book.save(path)
    before = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
    rewrite_table(Shouter(reply="={}".format), path, "text", path, print, Monitor())
    sheet = openpyxl.load_workbook(path).active
    assert [row[:4] for row in sheet.values] == [
        ("Text", "n", "rewrite", "warnings"),
        ("go", 2, "=go", ""),
        (None,) * 4,
        ("why?", "=B2*2", "=why?", "Unsure."),
    ]
    assert sheet["C2"].data_type == "s"
    with zipfile.ZipFile(path) as after:
        changed = [name for name in before.namelist() if before.read(name) != after.read(name)]
    assert changed == ["xl/worksheets/sheet1.xml"]


@pytest.mark.parametrize("content", ["text\n=go\n", '{"text": "=go"}'])
def test_an_output_named_xlsx_is_a_workbook(tmp_path, content):
    path, output = tmp_path / "63", tmp_path / "out.xlsx"
    path.write_text(content)
    rewrite_table(Shouter(), path, "text", output, print, Monitor())
    header, row = openpyxl.load_workbook(output).active.rows
    assert [cell.value for cell in header] == ["text", "rewrite", "warnings"]
    assert [(cell.value, cell.data_type) for cell in row[:2]] == [("=go", "s"), ("=GO", "s")]


@pytest.mark.parametrize(
    ("name", "output"), [("a.csv", "b.json"), ("a.csv", "b.ods"), ("a.xlsx", "b.csv")]
)
def test_an_output_of_another_kind_is_refused(tmp_path, name, output):
    (tmp_path / name).write_text("text\ngo\n")
    with pytest.raises(SkgError, match=r"\.xlsx"):
        rewrite_table(Shouter(), tmp_path / name, "text", tmp_path / output, print, Monitor())
    assert not (tmp_path / output).exists()


def test_the_fence_around_a_pasted_table_is_no_row(rewritten):
    after = "```csv\nid,text,rewrite,warnings\n1,go,GO,\n```\n"
    assert rewritten("```csv\nid,text\n1,go\n```\n") == after
