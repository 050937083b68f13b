from collections import Counter

import numpy as np
import pytest

from skgtool.backends.base import Decoding
from skgtool.backends.sampling import choose_token
from skgtool.backends.stopping import before_stop, without_half_stop

LOGITS = np.log(np.array([0.5, 0.3, 0.15, 0.05], np.float32))


@pytest.mark.parametrize(
    ("decoding", "shares"),
    [
        (Decoding(1.0), [0.5, 0.3, 0.15, 0.05]),
        (Decoding(1.0, top_p=0.7), [0.625, 0.375, 0, 0]),
        # Squared, then divided by their sum, 0.365.
        (Decoding(0.5), [0.685, 0.247, 0.062, 0.007]),
    ],
)
def test_draws_follow_the_distribution(decoding, shares):
    drawn = Counter(choose_token(LOGITS, [], decoding, seed) for seed in range(2000))
    assert [drawn[token] / 2000 for token in range(4)] == pytest.approx(shares, abs=0.03)


def test_the_penalty_and_the_ban_on_repeats_pass_over_the_likeliest_token():
    assert choose_token(LOGITS, [3, 0, 3], Decoding(), 0) == 0
    assert choose_token(LOGITS, [3, 0, 3], Decoding(repetition_penalty=2), 0) == 1
    assert choose_token(LOGITS, [3, 0, 3], Decoding(no_repeat_ngram_size=2), 0) == 1


@pytest.mark.parametrize(
    ("text", "kept"), [("a}b\n", "a"), ("\n a\nb", "\n a"), ("\n", None), ("}", ""), ("a", None)]
)
def test_a_line_break_before_any_text_is_no_stop(text, kept):
    assert before_stop(text, ("\n", "}")) == kept


def test_half_a_stop_string_or_character_is_held_back():
    assert [without_half_stop(text, ["\nQ:"]) for text in ("a\nQ", "a\ufffd", "Q")] == list("aaQ")
