import pytest

from skgtool.text.early_modern import agreed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Have thee tried it?", "Hast thou tried it?"),
        ("What did thee name it?", "What didst thou name it?"),
        ("Thee were brave.", "Thou wert brave."),
        ("I doth not trust it till thou climbeth up.", "I do not trust it till thou climbest up."),
        ("Doth not leave thy socks.", "Do not leave thy socks."),
        ("Thou carryst it and he repairth it.", "Thou carriest it and he repaireth it."),
        ("Thine subscription ends.", "Thy subscription ends."),
        ("Tis rude.", "'Tis rude."),
        ("Go to th gate I th morning.", "Go to th' gate i' th' morning."),
    ],
)
def test_verbs_and_pronouns_are_made_to_agree(text, expected):
    assert agreed(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "I will have thee gone, for the fault is thine.",
        "Thine eyes have warmth and strength against the first frost.",
        "Doth not the sun rise?",
        "'Tis true thou couldst not, amongst friends, whilst thou wouldst.",
    ],
)
def test_what_agrees_is_left_alone(text):
    assert agreed(text) == text
