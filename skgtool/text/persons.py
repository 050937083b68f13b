"""Who a sentence speaks of, by its pronouns and the short forms that hold one."""

import re

from skgtool.text.names import word_set
from skgtool.text.tokens import bare_words

PERSONS = (
    word_set("i me my mine myself im ive ill id imma lemme gimme idk imo methinks"),
    word_set("we us our ours ourselves weve lets"),
    word_set("you your yours yourself youre youve youll youd u ur ya yall thou thee thy thine ye"),
    word_set("he him his himself hes"),
    word_set("she her hers herself shes"),
)
_SUBJECTS = word_set("i im we you")
_AT_A_CLAUSE = re.compile(r"(?i)(?:^|[^\w\s'’]|\b(?:and|but|so))\s*$")
_LOOK_BACK = 20


def opens_a_clause_inside_one(before: str, old: str, new: str) -> bool:
    """Whether a swap starts a new clause mid-clause: `do you have` for `got` in `a fox got in`."""
    was, now = set(bare_words(old)), bare_words(new)[:-1]
    subjects = _SUBJECTS.intersection(now)
    gains_a_subject = any(person & subjects and not person & was for person in PERSONS)
    turns_to_asking = now[:1] == ["please"] and "please" not in was
    return (gains_a_subject or turns_to_asking) and not _AT_A_CLAUSE.search(before[-_LOOK_BACK:])
