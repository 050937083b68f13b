from skgtool import Example, Monitor
from skgtool.graph.aligned import mine_aligned

VERBS = {"are": "art", "have": "hast", "will": "wilt", "do": "dost"}
ENDINGS = ("well", "today", "now", "indeed", "too", "again")
# The pronoun nearly always changes together with its verb.
THOU = [
    *((f"you {a} {end}", f"thou {b} {end}") for a, b in VERBS.items() for end in ENDINGS),
    ("you fool", "thou fool"),
]


def mined(pairs, to_side=1):
    found = mine_aligned([Example(*pair) for pair in pairs], Monitor())
    return {(s.phrase, s.replacement): s for s in found if s.to_side == to_side}


def test_a_word_that_changes_with_its_neighbours_has_all_its_pairs_both_ways():
    found = mined(THOU)["you", "thou"]
    assert (found.support, found.confidence) == (25, 1 / 26)
    assert mined(THOU, 0)["thou", "you"].support == 25


def test_it_is_kept_among_many_commoner_replacements():
    others = [(f"i thank you {n}", f"i thank {word} {n}") for word in "abcdefg" for n in range(15)]
    assert mined(THOU + others)["you", "thou"].support == 25


def test_a_word_is_not_paired_with_its_counterparts_neighbour():
    found = mined([*THOU, ("you know", "art know")])
    assert found["you", "art"].support == 1


def test_half_of_a_longer_change_gains_nothing():
    pairs = [(f"i don't {end}", f"i do not {end}") for end in ENDINGS] + [("don't go", "not go")]
    assert mined(pairs)["don't", "not"].support == 1
