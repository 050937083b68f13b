"""First use, in an empty cache, with stand-ins for NLTK's server and for micromamba."""

import hashlib
import io
import json
import os
import pickle
import sys
import zipfile
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import nltk
import pytest

from skgtool import Monitor, SkgError
from skgtool.cli import console
from skgtool.text import nltk_data
from tests.backends.loopback import serving

TAGGER = pickle.dumps(({}, {"it": "PRP"}, {"PRP"}))
MICROMAMBA = f"""#!{sys.executable}
import sys
from pathlib import Path

root = Path(sys.argv[sys.argv.index("--prefix") + 1], "lib/nltk_data")
for file, content in {{
    "taggers/averaged_perceptron_tagger/averaged_perceptron_tagger.pickle": {TAGGER!r},
    "taggers/universal_tagset/README": b"universal_tagset",
    "corpora/wordnet/README": b"wordnet",
}}.items():
    (root / file).parent.mkdir(parents=True)
    (root / file).write_bytes(content)
"""


@pytest.fixture
def first_use(tmp_path, monkeypatch):
    """Nothing is installed, and the umask is that of most Linux desktops."""
    monkeypatch.setenv("SKGTOOL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(nltk.data, "path", [])
    previous = os.umask(0o002)
    yield tmp_path
    os.umask(previous)


def package(visit):
    name, archive = Path(visit.path).stem, io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        opened.writestr(f"{name}/README", name)
    visit.reply(archive.getvalue())


def read_by_nltk(file):
    with nltk.data.find(file).open() as stream:
        return stream.read().decode()


def test_the_data_comes_through_a_proxy_and_nltk_reads_it(first_use, monkeypatch):
    with serving(lambda visit: visit.reply(status=403)) as walled_off, serving(package) as proxy:
        monkeypatch.setattr(nltk_data, "_SERVER", walled_off)
        monkeypatch.setenv("http_proxy", proxy)
        nltk_data.ensure(Monitor())
    for resource in nltk_data.RESOURCES:
        assert read_by_nltk(f"{resource}/README") == Path(resource).name


@pytest.mark.parametrize("status", [200, 403])
def test_behind_a_firewall_conda_forges_copy_is_taken(first_use, monkeypatch, status):
    monkeypatch.setattr(nltk_data, "_OLD_TAGGER_SHA256", hashlib.sha256(TAGGER).hexdigest())
    with serving(lambda visit: visit.reply(b"<html>Blocked", status)) as firewall:
        monkeypatch.setattr(nltk_data, "_SERVER", firewall)
        with pytest.raises(SkgError, match="NLTK_DATA"):
            nltk_data.ensure(Monitor())
        (first_use / "micromamba").write_text(MICROMAMBA)
        (first_use / "micromamba").chmod(0o755)
        nltk_data.ensure(Monitor())
    words = read_by_nltk(f"{nltk_data.TAGGER}/averaged_perceptron_tagger_eng.tagdict.json")
    assert json.loads(words) == {"it": "PRP"}
    assert read_by_nltk("corpora/wordnet/README") == "wordnet"


def test_a_long_wait_is_one_line_in_a_log(monkeypatch, capsys):
    monkeypatch.setattr(console, "time", SimpleNamespace(monotonic=count(step=11).__next__))
    monitor = console.ConsoleMonitor()
    for _ in range(26):
        monitor.progress("Getting NLTK's data")
    assert capsys.readouterr().err == "Getting NLTK's data\n"
