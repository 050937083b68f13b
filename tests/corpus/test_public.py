import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from click.testing import CliRunner

from skgtool import Monitor, SkgError, Workspace
from skgtool.cli import cli
from skgtool.corpus import public

BODY = (
    b"rude\tkind1\tkind2\n"
    b'"a ""bad"" day"\ta good day\ta fine day\n'
    b"bad food here\tgood food here\t\n"
)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, asked = self.server, self.headers["Range"]
        server.ranges.append(asked)
        start = int(asked[len("bytes=") : -1]) if asked and server.resumes else 0
        body = server.body[start:]
        self.send_response(416 if not body else 206 if start else server.status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: server.cut])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr(public, "cache_folder", lambda *_: tmp_path)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.body, served.status, served.cut = BODY, 200, None
        served.resumes, served.ranges = True, []
        threading.Thread(target=served.serve_forever, args=[0.01]).start()
        yield served
        served.shutdown()


@pytest.fixture
def corpus(server, monkeypatch):
    url, digest = f"http://127.0.0.1:{server.server_port}/a.tsv", hashlib.sha256(BODY).hexdigest()
    corpus = public.PublicCorpus("tiny", ("rude", "kind"), "A test", "this test", url, digest)
    monkeypatch.setattr(public, "PUBLIC", (corpus,))
    return corpus


def test_the_size_comes_before_the_progress_and_a_copy_needs_no_network(server, corpus):
    monitor, events = Monitor(), []
    monitor.note, monitor.show = events.append, lambda _, *counts: events.append(counts)
    assert public.download(corpus, monitor).read_bytes() == BODY
    assert (events[0], events[-1]) == ("Downloading tiny (0.1 kB).", (len(BODY), len(BODY)))
    public.download(corpus, monitor)
    assert len(server.ranges) == 1


@pytest.mark.parametrize("server_resumes", [True, False])
def test_an_interrupted_download_recovers(server, corpus, server_resumes):
    server.cut, server.resumes = 20, server_resumes
    with pytest.raises(SkgError, match="run the command again"):
        public.download(corpus, Monitor())
    assert not corpus.path.exists()
    server.cut = None
    assert public.download(corpus, Monitor()).read_bytes() == BODY
    assert server.ranges == [None, "bytes=20-"]


@pytest.mark.parametrize("leftover", [b"wrong", b"wrong" * 100])
def test_damaged_leftovers_are_downloaded_again(corpus, leftover):
    corpus.path.write_bytes(leftover)
    corpus.path.with_suffix(".part").write_bytes(leftover)
    assert public.download(corpus, Monitor()).read_bytes() == BODY


@pytest.mark.parametrize(("status", "message"), [(200, "digest differs"), (404, "404")])
def test_another_file_is_never_kept(server, corpus, tmp_path, status, message):
    server.body, server.status = b"<html>Sign in</html>", status
    with pytest.raises(SkgError, match=message):
        public.download(corpus, Monitor())
    assert not list(tmp_path.glob("*.tsv")) + list(tmp_path.glob("*.part"))


def test_fetch_builds_the_graph_and_lists_the_corpus_as_downloaded(corpus, db):
    CliRunner().invoke(cli, ["fetch", "tiny", "--db", db], catch_exceptions=False)
    with Workspace(db) as workspace:
        examples = list(workspace.graph("tiny").examples)
    assert [example.first for example in examples] == ['a "bad" day'] * 2 + ["bad food here"]
    listed = json.loads(CliRunner().invoke(cli, ["fetch", "--json"]).stdout)
    assert [(each["name"], each["downloaded"]) for each in listed] == [("tiny", True)]


def test_an_unknown_corpus_gets_the_list():
    with pytest.raises(SkgError, match="Choose from paradetox"):
        public.public_corpus("gyafc")
