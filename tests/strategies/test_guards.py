import pytest

from skgtool.strategies.base import Item
from skgtool.strategies.guards import exact_fault, fault_of


@pytest.mark.parametrize(
    ("source", "candidate", "fault"),
    [
        ("we sold like 1,240 mugs", "We sold about 1240 mugs.", "lost 1,240"),
        ("gonna meet McAllister", "I will meet Mcallister.", "lost McAllister"),
        ("ur order %s shipped 🎉", "Your order %s has shipped.", "lost 🎉"),
        ("we sold loads of mugs", "We sold 300 mugs.", "added 300"),
        ("hey whats the capital of peru?", "The capital of Peru is Lima.", "added Lima"),
        ("hey whats the time", "It is noon.", "no longer asked the question"),
        ("nah, it isnt safe yet", "No, it is safe now.", "lost a negation"),
        ("it isnt red and it isnt big", "It is not red, and it is big.", "lost a negation"),
        ("it is safe", "It is not safe.", "added a negation"),
        ("gotta go", "Sure, here is the formal version: I must go.", "added a remark"),
        ("gotta go", "<think>formal</think> I must go.", "added"),
        ("send me the file", "Hello, please send me the file.", "added a greeting"),
        ("send me the file", "Please send me the file. Thanks so much.", "added a sentence"),
        ("gotta go", "...", "was empty"),
    ],
)
def test_a_candidate_that_loses_adds_or_answers_is_refused(source, candidate, fault):
    assert fault_of(Item(source), candidate, (), False).startswith(fault)


@pytest.mark.parametrize(
    ("source", "candidate"),
    [
        ("nah, zorbly isnt safe", "No, Zorbly is not safe."),
        ("we aint got no milk", "We have no milk."),
        ("it is not able to print", "It is unable to print."),
        ("this patch is garbage", "This patch is not good."),
        ("see u fri", "I will see you on Friday."),
        ("Here is the thing: we gotta leave.", "Here is the thing: we must leave."),
        ("Where is it?", "Please tell me where it is."),
        ("it broke lol can u fix it", "It broke. Could you fix it?"),
    ],
)
def test_a_faithful_candidate_passes(source, candidate):
    assert fault_of(Item(source), candidate, (), False) is None


def test_negation_may_go_when_the_style_is_sentiment():
    assert fault_of(Item("It is not good."), "It is good.", (), True) is None


def test_a_users_terms_and_a_documents_markup_must_come_back():
    assert fault_of(Item("the dev box"), "the test machine", ("dev box",), False) == "lost dev box"
    assert fault_of(Item("a **big** one", ("**", "**")), "a large one", (), False) == "lost **"


@pytest.mark.parametrize(
    ("source", "candidate", "fault"),
    [
        ("nah, im beat", "I am tired.", "lost the no"),
        ("nah, im beat", "No, I am tired.", None),
        ("No, you dont need to.", "You do not need to.", None),
        ("Note: its due today", "It is due today.", "lost “Note:”"),
        ("hey guys: its due today", "Hello everyone: it is due today.", None),
        ("Mr. Oyelaran: its due today", "Mr. Oyelaran, it is due today.", None),
        ("hey team: its due today", "Dear team, it is due today.", None),
    ],
)
def test_an_opening_that_says_something_stays(source, candidate, fault):
    assert exact_fault(Item(source), candidate, ()) == fault
