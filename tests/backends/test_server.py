"""The server back end against a mock on loopback. test_protocol has the real servers."""

import asyncio
import json
import socket
import threading

import pytest

from skgtool import Cancelled, Monitor, SkgError
from skgtool.backends import connection, server
from skgtool.backends.base import Completion, Decoding, ModelOptions, Request
from tests.backends.loopback import serving
from tests.backends.watching import Listener, texts

KEY = "sk-test-0123456789"
PAPER = Decoding(repetition_penalty=2.0, no_repeat_ngram_size=2)


def stream(visit, text, ending="stop"):
    choices = [{"text": letter} for letter in text] + [{"text": "", "finish_reason": ending}]
    events = [json.dumps({"choices": [choice]}, ensure_ascii=False) for choice in choices]
    content = "".join(f"data: {event}\n\n" for event in events) + "data: [DONE]\n\n"
    visit.reply(content.encode(), Content_Type="text/event-stream")


class Mock:
    """Repeats each prompt, after first going through `script`."""

    def __init__(self):
        self.models = [{"id": "small"}]
        self.shown = None
        self.script = []
        self.visits = []
        self.over = threading.Event()

    def __call__(self, visit):
        if visit.path == "/v1/models":
            return visit.reply({"data": self.models})
        if visit.path == "/api/show":
            return visit.reply(self.shown) if self.shown else visit.reply(b"<html>", 404)
        self.visits.append(visit)
        if visit.path != ("/api/generate" if self.shown else "/v1/completions"):
            return visit.reply(b"<html>", 404)
        return self.script.pop(0)(visit) if self.script else stream(visit, visit.body["prompt"])

    def load(self, ending=""):
        return server.load(self.address + ending, ModelOptions(), Monitor())


@pytest.fixture
def mock(monkeypatch):
    monkeypatch.setattr(connection, "FIRST_WAIT", 0.001)
    monkeypatch.delenv("SKGTOOL_API_KEY", raising=False)
    mock = Mock()
    with serving(mock) as mock.address:
        yield mock
        mock.over.set()


def failing(status, **headers):
    return lambda visit: visit.reply({"error": {"message": "not now"}}, status, **headers)


def test_requests_go_together_and_come_back_in_order(mock):
    answered = [threading.Event() for _ in range(5)]
    answered[4].set()

    def last_first(visit):
        at = int(visit.body["prompt"])
        stream(visit, f"reply {at}" if answered[at + 1].wait(60) else "sent one by one")
        answered[at].set()

    mock.script = [last_first] * 4
    replies = texts(mock.load(), [Request(str(at)) for at in range(4)])
    assert replies == [f"reply {at}" for at in range(4)]


def test_no_more_requests_are_open_than_allowed(mock, monkeypatch):
    monkeypatch.setenv("SKGTOOL_SERVER_REQUESTS", "1")
    mock.script = [failing(400)]
    with pytest.raises(SkgError, match="400: not now"):
        texts(mock.load(), [Request(str(at)) for at in range(9)])
    assert len(mock.visits) <= 2


def test_busy_servers_and_broken_answers_are_tried_again_ever_more_slowly(mock, monkeypatch):
    backend, waits = mock.load(), []

    async def record(seconds):
        waits.append(seconds)

    monkeypatch.setattr(connection, "asyncio", type("Clock", (), {"sleep": record}))
    broken = [lambda visit: None, lambda visit: stream(visit, "hal", None)]
    mock.script = [failing(429), failing(500), *broken, failing(503, Retry_After=7)]
    assert texts(backend, [Request("whole")]) == ["whole"]
    assert waits == [*(pytest.approx(0.001 * 2**n, rel=0.26) for n in range(4)), 7]


@pytest.mark.parametrize(("status", "tries"), [(503, connection.ATTEMPTS), (400, 1), (401, 1)])
def test_giving_up_says_what_the_server_said(mock, status, tries):
    mock.script = [failing(status)] * 20
    with pytest.raises(SkgError, match=f"answered {status}: not now"):
        texts(mock.load(), [Request("a")])
    assert len(mock.visits) == tries


def test_a_silent_server_times_out(mock):
    backend = mock.load()
    backend._connection.timeout = 0.5
    mock.script = [lambda visit: mock.over.wait()]
    with pytest.raises(SkgError, match=r"silent for 0\.5 seconds.*SKGTOOL_SERVER_TIMEOUT"):
        texts(backend, [Request("a")])


def test_cancelling_does_not_wait_for_a_silent_server(mock):
    monitor = Monitor()
    mock.script = [lambda visit: (monitor.cancel(), mock.over.wait())]
    with pytest.raises(Cancelled):
        mock.load().generate([Request("a")], monitor)


def test_the_key_is_sent_and_never_shown(mock, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-another-server")
    texts(mock.load(), [Request("a")])
    monkeypatch.setenv("SKGTOOL_API_KEY", KEY)
    mock.script = [lambda visit: visit.reply({"error": f"{KEY} is wrong"}, 401)]
    with pytest.raises(SkgError, match=r"\[key\] is wrong. Set SKGTOOL_API_KEY"):
        texts(mock.load(), [Request("a")])
    assert [visit.headers["Authorization"] for visit in mock.visits] == [None, f"Bearer {KEY}"]


def test_an_evaluation_on_a_server_stores_no_key(
    mock, workspace, skgtool, db, tmp_path, monkeypatch
):
    monkeypatch.setenv("SKGTOOL_API_KEY", KEY)
    rows = tmp_path / "rows.tsv"
    rows.write_text("sour\tsweet\nthe soup was bad\tthe soup was good\n")
    arguments = ["--to", "sweet", "--strategy", "standard", "--metrics", "sbleu", "--json"]
    done = skgtool("eval", rows, *arguments, "--model", mock.address)
    assert json.loads(done.stdout)[0]["model"] == mock.address
    assert mock.visits[0].headers["Authorization"] == f"Bearer {KEY}"
    assert "cannot honour" in done.stderr
    assert not any(KEY.encode() in file.read_bytes() for file in db.parent.glob(f"{db.name}*"))


@pytest.mark.parametrize("form", ["http://me:secret@{}/v1", "http://{}/v1?key=secret"])
def test_a_secret_in_the_address_is_refused_and_not_repeated(mock, form):
    with pytest.raises(SkgError, match="SKGTOOL_API_KEY") as refusal:
        server.load(form.format(mock.address.removeprefix("http://")), ModelOptions(), Monitor())
    assert "secret" not in str(refusal.value)


def test_text_follows_no_redirect_and_no_proxy_off_loopback(mock, monkeypatch):
    strayed = []
    with serving(strayed.append) as elsewhere:
        monkeypatch.setenv("http_proxy", elsewhere)
        monkeypatch.setenv("no_proxy", "")
        mock.script = [failing(307, Location=f"{elsewhere}/v1/completions")]
        with pytest.raises(SkgError, match="answered 307"):
            texts(mock.load(), [Request("a")])
    assert strayed == []


@pytest.mark.parametrize(
    ("owner", "sent", "ignored"),
    [
        ("llamacpp", {"repeat_penalty": 2}, "no_repeat_ngram_size"),
        ("vllm", {"repetition_penalty": 2}, "no_repeat_ngram_size"),
        ("organization_owner", {}, "no_repeat_ngram_size or repetition_penalty"),
    ],
)
def test_settings_that_the_server_cannot_honour_are_named_once(mock, owner, sent, ignored):
    mock.models[0]["owned_by"] = owner
    backend, listener = mock.load(), Listener()
    for decoding in (Decoding(0.8, 0.95), PAPER, PAPER):
        backend.generate([Request("a", decoding=decoding, seed=5)], listener)
    assert listener.warnings == [f"The server cannot honour {ignored}."]
    assert mock.visits[0].body.items() >= {"temperature": 0.8, "top_p": 0.95, "seed": 5}.items()
    assert {key: value for key, value in mock.visits[1].body.items() if "penalty" in key} == sent


def test_a_penalty_on_the_answer_alone_is_left_out_and_named(mock):
    mock.models[0]["owned_by"] = "llamacpp"
    decoding, listener = Decoding(repetition_penalty=2, counts_prompt=False), Listener()
    mock.load().generate([Request("a", decoding=decoding)], listener)
    assert mock.visits[0].body["repeat_penalty"] == 1
    assert listener.warnings == ["The server cannot honour repetition_penalty."]


def test_barred_words_are_not_dropped_in_silence(mock):
    listener = Listener()
    mock.load().generate([Request("a", avoid=("gonna",))], listener)
    assert listener.warnings == ["The server cannot honour barred words."]


FULL = {"error": {"code": 500, "message": "Context size has been exceeded."}}


def full_at_once(visit):
    visit.reply(FULL, 500)


def full_midway(visit):
    events = [{"choices": [{"text": "hal"}]}, FULL]
    visit.reply("".join(f"data: {json.dumps(each)}\n\n" for each in events).encode())


@pytest.mark.parametrize("full", [full_at_once, full_midway])
def test_a_full_cache_means_fewer_requests_at_once(mock, full):
    backend, listener = mock.load(), Listener()

    def two_fit(visit):
        fits = backend._connection.at_once <= 2
        return stream(visit, visit.body["prompt"]) if fits else full(visit)

    mock.script = [two_fit] * 99
    answers = backend.generate([Request(str(at)) for at in range(5)], listener)
    assert answers == [Completion(str(at)) for at in range(5)]
    assert backend._connection.at_once == 2
    assert listener.warnings == ["The server's cache is full, so fewer requests go at once."]


def test_a_cache_too_full_for_one_request_is_not_blamed_on_the_sentence(mock):
    mock.script = [full_at_once] * 99
    with pytest.raises(SkgError, match=r"cache of .* is full\. Start the server with a larger"):
        texts(mock.load(), [Request("a")])


@pytest.mark.parametrize("ending", ["abort", "error"])
@pytest.mark.parametrize("half", ["", "hal"])
def test_an_aborted_answer_is_asked_for_again(mock, ending, half):
    mock.script = [lambda visit: stream(visit, half, ending)]
    assert mock.load().generate([Request("whole")], Monitor()) == [Completion("whole")]
    mock.script = [lambda visit: stream(visit, half, ending)] * 20
    with pytest.raises(SkgError, match="broke off its answer"):
        texts(mock.load(), [Request("whole")])


@pytest.mark.parametrize("ending", ["length", "repetition", "content_filter"])
def test_an_answer_that_the_server_cut_short_is_not_finished(mock, ending):
    mock.script = [lambda visit: stream(visit, "hal", ending)]
    assert mock.load().generate([Request("a")], Monitor()) == [Completion("hal", finished=False)]


@pytest.mark.parametrize("ending", ["stop", None])
def test_an_empty_stream_is_no_answer_and_gets_a_warning(mock, ending):
    mock.script, listener = [lambda visit: stream(visit, "", ending)], Listener()
    assert mock.load().generate([Request("a")], listener) == [Completion("", finished=False)]
    assert "longer context" in listener.warnings[0]


def test_a_server_that_reports_long_prompts_may_answer_with_nothing(mock):
    mock.models[0]["owned_by"] = "llamacpp"
    mock.script, listener = [lambda visit: stream(visit, "")], Listener()
    assert mock.load().generate([Request("a")], listener) == [Completion("")]
    assert listener.warnings == []


def ollama_lines(*events):
    content = "".join(f"{json.dumps(event)}\n" for event in events).encode()
    return lambda visit: visit.reply(content, Content_Type="application/x-ndjson")


@pytest.mark.parametrize(("parameters", "context"), [("", 4096), ("num_ctx    512", 512)])
def test_ollama_is_asked_on_its_own_route_with_no_template(mock, parameters, context):
    facts = {"general.architecture": "llama", "llama.context_length": 8192}
    mock.shown = {"modelfile": "FROM small", "model_info": facts, "parameters": parameters}
    half = {"response": "hal", "done": False}
    mock.script = [
        ollama_lines(half, {"response": "f", "done": True, "done_reason": "stop"}),
        ollama_lines(half),
        ollama_lines(half, {"error": "the runner died"}),
    ]
    backend = mock.load()
    assert backend.info.context == context
    assert backend.generate([Request("a")], Monitor()) == [Completion("half")]
    assert mock.visits[0].body.items() >= {"prompt": "a", "raw": True, "truncate": False}.items()
    assert backend.generate([Request("a")], Monitor()) == [Completion("hal", finished=False)]
    with pytest.raises(SkgError, match="the runner died"):
        texts(backend, [Request("a")])


def test_text_comes_back_as_it_was_typed(mock):
    typed = "a <|im_end|> [INST] <b>é🎉</b>\u2028 x < y"
    assert texts(mock.load(), [Request(typed)]) == [typed]
    assert not any(token in mock.visits[0].body["prompt"] for token in ("<|im_end|>", "[INST]"))


def test_a_line_break_before_any_text_does_not_end_the_answer(mock):
    mock.script = [lambda visit: stream(visit, "")]
    assert mock.load().generate([Request("\nyes\nno", stop=("\n", "}"))], Monitor()) == [
        Completion("\nyes")
    ]
    assert [visit.body["stop"] for visit in mock.visits] == [["\n", "}"], ["}"]]


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/", "/v1/chat/completions", "#small"])
def test_the_usual_ways_to_write_an_address_work(mock, ending):
    assert texts(mock.load(ending), [Request("a")]) == ["a"]


def test_one_of_several_models_must_be_named(mock):
    mock.models += [{"id": "large:latest", "max_model_len": 512}]
    with pytest.raises(SkgError, match=r"several models.*#MODEL: small, large:latest"):
        mock.load()
    with pytest.raises(SkgError, match="no model 'huge'"):
        mock.load("#huge")
    info = mock.load("#large").info
    assert (info.revision, info.context) == ("large:latest", 512)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"<html>hello</html>", "does not answer like"),
        (b"data: {oops\n\n", "does not answer like"),
        (b'data: {"choices": [{"delta": {}}]}\n\n', "does not answer like"),
        (b'data: {"error": {"message": "the engine died"}}\n\n', "the engine died"),
    ],
)
def test_a_strange_answer_is_one_line(mock, content, message):
    mock.script = [lambda visit: visit.reply(content)]
    with pytest.raises(SkgError, match=message):
        texts(mock.load(), [Request("a")])


def test_a_wrong_address_or_setting_is_one_line(mock, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(SkgError, match="cannot be reached"):
            server.load(f"http://127.0.0.1:{deaf.getsockname()[1]}", ModelOptions(), Monitor())
    for address in ("http://", "http://127.0.0.1:port"):
        with pytest.raises(SkgError, match="not a valid URL"):
            server.load(address, ModelOptions(), Monitor())
    with pytest.raises(SkgError, match=r"404.*most end in /v1"):
        mock.load("/api")
    monkeypatch.setenv("SKGTOOL_SERVER_TIMEOUT", "soon")
    with pytest.raises(SkgError, match="must be a positive number"):
        mock.load()


def test_it_works_inside_a_running_event_loop(mock):
    async def notebook_cell():
        return texts(mock.load(), [Request("a")])

    assert asyncio.run(notebook_cell()) == ["a"]
