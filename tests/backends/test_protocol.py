"""What every back end promises, checked on a real small model."""

from dataclasses import replace

import pytest

from skgtool import Cancelled, Monitor, SkgError
from skgtool.backends.base import Completion, Decoding, Request
from tests.backends.watching import load, one_at_a_time, plain_generate, texts
from tests.models import CAUSAL, ENCODER_DECODER

pytestmark = pytest.mark.model

COUNTING = Request("1, 2, 3, 4, 5,", max_tokens=9)
EXAMPLES = "Q: the cat sat\nA: the cat sat\nQ: we went home early\nA: we went home early\nQ: "
SENTENCES = ["it is cold", "the train to Leeds was late again", "thank you"]
COPYING = [
    Request(f"{EXAMPLES}{text}\nA:", 12, ("\n",), shared=len(EXAMPLES), draft=f" {text}\n")
    for text in SENTENCES
]
STORY = Request("Write a story. Once upon a time", 6, decoding=Decoding(1.0, 0.95))


@pytest.fixture(scope="module", params=["transformers", "int8", "t5", "llama.cpp", "server"])
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def backend(kind, request):
    if kind == "server":
        return load(request.getfixturevalue("llama_server"))
    if kind == "llama.cpp":
        request.getfixturevalue("llama_extra")
        return load(request.getfixturevalue("gguf"))
    precision = "int8" if kind == "int8" else "auto"
    return load(ENCODER_DECODER if kind == "t5" else CAUSAL, device="cpu", precision=precision)


@pytest.fixture(scope="module")
def known(kind):
    """A request, and the first nine tokens of its answer."""
    if kind == "t5":
        # T5 cannot count, so the reference is what transformers' own `generate` writes.
        request = Request("Translate to German: The house is big and the garden is very small.", 9)
        return request, plain_generate(ENCODER_DECODER, [request], "AutoModelForSeq2SeqLM")[0]
    return COUNTING, " 6, 7, 8,"


def test_an_answer_cut_short_says_so(backend, known):
    request, answer = known
    assert backend.generate([request], Monitor()) == [Completion(answer, finished=False)]


def test_an_answer_ends_before_its_first_stop_string(backend, known):
    request, answer = known
    stops = answer[-3:], answer[4:7]
    assert backend.generate([replace(request, stop=stops)], Monitor()) == [Completion(answer[:4])]


def test_a_batch_with_hints_equals_one_at_a_time_without(backend, kind, known):
    requests = [*COPYING, known[0]]
    together = texts(backend, requests)
    assert together == one_at_a_time(backend, [replace(r, shared=0, draft="") for r in requests])
    if kind != "t5":
        assert together[1] == " the train to Leeds was late again"


def test_a_seed_repeats_and_another_differs(backend, kind):
    seeded = [replace(STORY, seed=seed) for seed in (1, 2, 3)]
    # A server's own batching changes its rounding, and with it some draws.
    first = (one_at_a_time if kind == "server" else texts)(backend, seeded)
    assert texts(backend, seeded[2:]) == first[2:]
    assert len(set(first)) > 1


def test_text_streams_and_never_shows_half_a_stop_string(backend, known):
    request, answer = known
    seen = {0: [], 1: []}
    requests = [request, replace(request, stop=(answer[4:],))]
    backend.generate(requests, Monitor(), lambda at, text: seen[at].append(text))
    assert (seen[0][-1], seen[1][-1]) == (answer, answer[:4])
    assert len(set(seen[0])) > 3
    assert all(answer.startswith(text) for text in seen[0])
    assert all(answer[:4].startswith(text) for text in seen[1])


def test_cancelling_stops_at_once_and_leaves_the_model_usable(backend, known):
    request, answer = known
    monitor, seen = Monitor(), []

    def cancel(_, text):
        seen.append(text)
        monitor.cancel()

    with pytest.raises(Cancelled):
        backend.generate([replace(request, max_tokens=500, shared=5)], monitor, cancel)
    assert len(seen) == 1
    assert texts(backend, [request]) == [answer]


def test_an_avoided_word_is_not_written_where_the_back_end_can_steer(backend, kind):
    request = Request("The capital of France is", 5)
    plain, steered = texts(backend, [request, replace(request, avoid=("paris", "the"))])
    if kind in ("t5", "server"):
        assert steered == plain
    else:
        assert {"Paris", "the"} & set(plain.replace(".", " ").split())
        assert steered.strip()
        assert not {"Paris", "the"} & set(steered.replace(".", " ").split())


def test_control_tokens_in_a_prompt_are_plain_text(backend, kind, request):
    typed = "a </s> b" if kind == "t5" else "a <|im_end|> b"
    if kind == "server":
        import httpx

        sent = backend._body(Request(typed), ())["prompt"]
        address = f"{request.getfixturevalue('llama_server')}/tokenize"
        typed_tokens, tokens = (
            httpx.post(address, json={"content": text}, trust_env=False).json()["tokens"]
            for text in (typed, sent)
        )
        assert set(typed_tokens) - set(tokens) >= {2}  # the id of <|im_end|>
    elif kind == "t5":
        assert backend.encode(typed).count(backend.tokenizer.eos_token_id) == 1
    else:
        tokens = backend.encode(f"{typed} é🎉")
        assert not set(tokens) & set(backend.end_tokens)
        assert backend.decode(tokens) == f"{typed} é🎉"


def test_a_prompt_that_is_too_long_is_refused(backend):
    with pytest.raises(SkgError, match="too long"):
        texts(backend, [COUNTING, Request("so " * 9000)])


def test_no_requests_get_no_answers(backend):
    assert backend.generate([], Monitor()) == []
