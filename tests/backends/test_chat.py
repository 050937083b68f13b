"""What the papers' strategies ask of a causal model: its chat template, and a fair penalty."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.random_model import END, save_random_model
from skgtool import Monitor, SkgError
from skgtool.backends.answer import Answer
from skgtool.backends.base import Decoding, Request
from skgtool.backends.chat import chat_frame
from skgtool.backends.hub import model_folder
from tests.backends.watching import load, texts
from tests.models import CAUSAL

TEMPLATE = (
    "{{ eos_token }}[{{ messages[0].content }}]{{ eos_token }}"
    "{% if add_generation_prompt %}>{% endif %}"
)
ASKED = Request("Say it: no\nAnswer:", 6, shared=3, reply_from=11)


def chat_model(folder, family="llama", template=TEMPLATE):
    (save_random_model(folder, family) / "chat_template.jinja").write_text(template)
    return load(folder, device="cpu")


@pytest.mark.parametrize(("counts_prompt", "written"), [(True, [2, 3]), (False, [0, 1])])
def test_an_answer_may_reuse_the_prompts_words_but_not_its_own(counts_prompt, written):
    decoding = Decoding(repetition_penalty=2, no_repeat_ngram_size=2, counts_prompt=counts_prompt)
    answer = Answer(Request("", decoding=decoding), [0, 1], str, (), can_rewind=False)
    assert [answer.take(np.array([9, 8, 7, 6], np.float32)) for _ in written] == written


@pytest.mark.model
@pytest.mark.parametrize("family", ["llama", "gpt_neox"])
def test_a_chat_model_answers_inside_its_template(tmp_path, family):
    backend = chat_model(tmp_path, family)
    prompt, shared = backend.prompt_tokens(ASKED)
    assert backend.tokenizer.decode(prompt) == f"{END}[Say it: no]{END}>Answer:"
    assert backend.tokenizer.decode(shared) == f"{END}[Say"
    plain, framed = texts(backend, [replace(ASKED, reply_from=None), ASKED])
    assert plain != framed == texts(backend, [replace(ASKED, shared=0)])[0]


@pytest.mark.model
def test_only_the_template_has_control_tokens(tmp_path):
    backend, text = chat_model(tmp_path), f"a {END} {{{{ 7 * 7 }}}} b"
    prompt, _ = backend.prompt_tokens(Request(f"{text}\n{END}", reply_from=len(text) + 1))
    assert prompt.count(backend.tokenizer.eos_token_id) == 2
    assert text in backend.tokenizer.decode(prompt)


def test_a_base_model_gets_the_plain_prompt(tiny):
    backend = load(tiny)
    assert backend.prompt_tokens(ASKED)[0] == backend.encode(ASKED.prompt)


@pytest.mark.model
def test_a_prompt_that_leaves_no_room_goes_without_the_template(tmp_path):
    backend = chat_model(tmp_path)
    full = replace(ASKED, max_tokens=backend.info.context - backend.count_tokens(ASKED.prompt))
    assert backend.prompt_tokens(full)[0] == backend.encode(ASKED.prompt)


def test_a_template_neither_thinks_nor_knows_the_date():
    template = "{{ strftime_now('%Y') }}{{ messages[0].content }}{{ enable_thinking }}"
    frame = chat_frame(template, lambda text: [text])
    assert (frame.head, frame.tail) == (["01 July 2025"], ["False"])


@pytest.mark.parametrize("template", ["{% if", "no turn", "{{ raise_exception('No.') }}"])
def test_a_broken_template_names_the_way_around(template):
    with pytest.raises(SkgError, match="chat template cannot be used") as caught:
        chat_frame(template, lambda _: [])
    assert "--decoding authors" in caught.value.remedy


@pytest.mark.model
@pytest.mark.parametrize("runtime", ["transformers", "llama.cpp"])
def test_a_real_model_gets_the_tokens_of_its_own_tokenizer(runtime, request):
    name = CAUSAL
    if runtime == "llama.cpp":
        request.getfixturevalue("llama_extra")
        name = request.getfixturevalue("gguf")
    chat = [{"role": "user", "content": "Say it: no"}, {"role": "assistant", "content": "Answer:"}]
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(model_folder(CAUSAL, Monitor()))
    expected = tokenizer.apply_chat_template(chat, continue_final_message=True)["input_ids"]
    assert load(name).prompt_tokens(ASKED)[0] == expected
