import numpy as np
import pytest

from skgtool.backends.answer import Answer
from skgtool.backends.base import Request

WORDS = [" we", " gonna", " will", " go", "."]
END = len(WORDS)


def written(penalties):
    """By a model that prefers " gonna" to " will" by one logit, and is sure of the rest."""
    request = Request("", draft=" we gonna go.", copy_penalties=penalties)

    def decode(tokens):
        return "".join(WORDS[token] for token in tokens)

    answer = Answer(request, [], decode, {END}, can_rewind=False, draft=[0, 1, 3, 4])
    for liked in ({0: 9}, {1: 9, 2: 8}, {3: 9}, {4: 9}, {END: 9}):
        answer.take(np.array([liked.get(token, 0) for token in range(END + 1)], np.float32))
    return answer.completion.text, answer.completion.overruled


@pytest.mark.parametrize(
    ("penalties", "expected"),
    [
        ((), (" we gonna go.", ())),
        (((4, 0.5),), (" we gonna go.", ())),
        (((1, 2.0), (4, 2.0), (10, 2.0)), (" we will go.", (4,))),
        (((1, 2.0), (10, 2.0)), (" we gonna go.", ())),
    ],
)
def test_a_penalty_tips_only_its_own_word_and_only_when_the_model_hesitates(penalties, expected):
    assert written(penalties) == expected
