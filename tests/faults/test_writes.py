"""Whenever a write is cut short, the old state or the new one is left, whole."""

import signal
from contextlib import closing

import pytest

from skgtool import Corpus
from skgtool.corpus.starter_styles import STARTERS
from skgtool.store.database import Database
from tests.faults.process import run

PAIRS = STARTERS[0].corpus().examples[:60]
COMMANDS = {
    "build": "build new ../pairs.tsv",
    "replace": "build reviews ../pairs.tsv --replace",
    "import": "import ../export.db --name reviews --replace",
    "remove": "remove reviews",
    "export": "export reviews old.db --replace",
    "in-place": "rewrite --file letter.md --in-place --to sweet --strategy edit",
    "table": "rewrite --file rows.csv --column text --in-place --to sweet --strategy edit",
}
_TABLES = ("nodes", "edges", "examples", "substitutions", "cues", "examples_fts('the')")


class Home:
    """The user's folder, which can be put back as it was."""

    def __init__(self, folder):
        self.folder = folder
        self._files = {path: path.read_bytes() for path in folder.iterdir()}

    def run(self, command, cache, **fault):
        for path in self.folder.iterdir():
            path.unlink()
        for path, content in self._files.items():
            path.write_bytes(content)
        return self.again(command, cache, **fault)

    def again(self, command, cache, **fault):
        words = [self.folder / word if "." in word else word for word in command.split()]
        env = {"SKGTOOL_DB": str(self.folder / "main.db"), "SKGTOOL_CACHE": str(cache)}
        return run(*words, watch=self.folder, env=env, **fault)

    def state(self):
        return {path.name: _contents(path) for path in self._files}

    def strays(self):
        return set(self.folder.iterdir()) - set(self._files)


def _contents(path):
    if path.suffix != ".db":
        return path.read_bytes()
    with closing(Database(path)) as database:
        assert database.problems() == []
        queries = ["name, digest, counts FROM graphs", *(f"* FROM {table}" for table in _TABLES)]
        return [list(map(tuple, database.rows(f"SELECT {query}"))) for query in queries]


@pytest.fixture
def home(workspace, db, tmp_path):
    rows = [("informal", "formal"), *((pair.first, pair.second) for pair in PAIRS)]
    (tmp_path / "pairs.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in rows), "utf-8")
    folder = tmp_path / "home"
    folder.mkdir()
    (folder / "main.db").write_bytes(db.read_bytes())
    workspace.build("chat", Corpus(STARTERS[0].styles, PAIRS))
    for path in (tmp_path / "export.db", folder / "old.db"):
        workspace.export_graph("chat", path)
    (folder / "letter.md").write_text("# Lunch\n\nThe food was bad.\n\n" + "    code\n" * 2000)
    (folder / "rows.csv").write_text("text,more\n" + f"The food was bad.,{'x' * 500}\n" * 40)
    return Home(folder)


@pytest.fixture
def caches(tmp_path):
    """A new cache for each run, so that none resumes another's work."""

    def new():
        folder = tmp_path / f"cache{len(list(tmp_path.iterdir()))}"
        folder.mkdir()
        return folder

    return new


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_a_kill_at_any_moment(home, caches, command):
    old = home.state()
    whole = home.run(command, caches())
    new = home.state()
    assert (whole.status, home.strays()) == (0, set()) and new != old
    left = []
    for moment in _chosen(whole.moments):
        assert home.run(command, caches(), stop_at=moment).status == -signal.SIGKILL
        left.append(home.state())
        assert left[-1] in (old, new), whole.moments[: moment + 1]
    assert left[0] == old


def test_the_kills_really_leave_a_half_written_file(home, caches):
    command, database = COMMANDS["replace"], home.folder / "main.db"
    before = database.read_bytes()
    commit = home.run(command, caches()).moments.index("COMMIT")
    new = home.state()
    home.run(command, caches(), stop_at=commit)
    assert database.read_bytes() != before
    assert [path.name for path in home.strays()] == ["main.db-journal"]
    assert home.again(command, caches()).status == 0
    assert (home.state(), home.strays()) == (new, set())


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_ctrl_c_just_before_the_end(home, caches, command):
    old, moments = home.state(), home.run(command, caches()).moments
    last = max(at for at, name in enumerate(moments) if name in ("COMMIT", "os.rename"))
    ended = home.run(command, caches(), stop_at=last, by=signal.SIGINT)
    assert (ended.status, ended.last_line) == (130, "skgtool: Interrupted.")
    assert (home.strays(), home.state()) == (set(), old)


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_a_full_disk(home, caches, command):
    old, size = home.state(), (home.folder / "main.db").stat().st_size
    home.run(command, caches())
    new, statuses = home.state(), []
    for largest_file in (1000, 15_000, size // 2, size):
        ended = home.run(command, caches(), largest_file=largest_file)
        statuses.append(ended.status)
        assert home.state() == (old if ended.status else new)
        assert home.strays() == set()
        if ended.status:
            assert ended.last_line.startswith("skgtool: ") and "disk" in ended.last_line
            assert ".part" not in ended.last_line
    assert statuses[:2] == [1, 1]


def _chosen(moments):
    """All of them, but for a long run of the same kind."""
    return [at for at in range(len(moments)) if moments[max(0, at - 3) : at] != [moments[at]] * 3]
