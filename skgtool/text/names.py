"""Names, told from other words by their capitals."""

import gzip
import re
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# O'Brien and Ann-Marie are one word; the name stands apart in Bob's, NASA-funded and mid-May.
WORD = re.compile(
    r"(?i:mid|early|late|pre|post|non|pro|anti|ex)(?=-[A-Z])"
    r"|(?:\b[OD]['’](?=[A-Z]))?[^\W_]++(?:-(?=[A-Z])[^\W_]++)*+"
)
TITLES = word_set("mr mrs ms mx dr prof rev hon gov sen capt lt sgt col messrs mme mlle st mt")
FUNCTION_WORDS = word_set("""
    a an the this that these those i me my mine we us our ours you your yours he him his she her
    hers it its they them their theirs who whom whose what which when where why how and or but nor
    so yet if as because although though while unless until since than then of to in on at by for
    from with without into onto about over under after before between through during against up
    down off out is am are was were be been being do does did have has had would shall should can
    could might must not no yes all any some every each both there here now please let thanks
    myself yourself himself herself itself ourselves themselves everyone everybody everything
    anyone anybody anything someone somebody something nobody nothing none cannot however
    many another such neither among amongst despite toward towards upon per beside whether
    whereas whichever whatever whoever versus thou thee thy thine ye tis o oh
""")
_CHAT = word_set("""
    lol lmao lmfao rofl omg omfg wtf wth stfu gtfo ffs af bs smh tbh imo imho idk idc ikr btw fyi
    asap brb ttyl np nvm jk irl rn tho thx ty tysm pls plz ok okay lmk ngl fr afaik iirc tldr fwiw
    omw ily bc cuz u ur r ya yall yeah yep yup nope nah ugh wow yay haha hahaha hey hi yo meh gg
    im ive dont cant wont isnt didnt doesnt wasnt aint thats youre gonna wanna gotta kinda sorta
    guys folks dude dudes
    xd xoxo fuck fucking fuckin fucked fucker shit shitty bullshit damn bitch asshole crap dumbass
""")
_ALSO_ACRONYMS = word_set("US IT WHO AIDS SAT ACT LED RAM PIN CAT ICE")
_DETERMINERS = word_set("the a an my our your their his her")
_CONTRACTED = re.compile(r"['’]t\b", re.IGNORECASE)
_STRETCHED = re.compile(r"([a-z])\1\1")
_WITHIN_SENTENCE = re.compile(r"[,;&/–—-]?[ \t]*+[(*_]*+|[)\]%*_`\"”'’]++[,;]?[ \t]++")


def name_ranges(text: str) -> Iterator[tuple[int, int]]:
    """Where each name is.

    A sentence's first word counts only with a capital after its first letter.
    """
    before, last_end = "", 0
    for found in WORD.finditer(text):
        word = found[0]
        if not word.islower() and not _CONTRACTED.match(text, found.end()):
            gap = text[last_end : found.start()]
            if word.isupper():
                is_name = _is_acronym(word, before, gap)
            else:
                is_name = _is_capitalised_name(word, before, gap)
            if is_name:
                yield found.span()
        before, last_end = word, found.end()


def _is_capitalised_name(word: str, before: str, gap: str) -> bool:
    if word.lower() in FUNCTION_WORDS or word.lower() in _CHAT:
        return False
    if any(letter.isupper() for letter in word[1:]):
        return True
    if not (word[0].isupper() and before):
        return False
    if gap.rstrip() == ".":
        return before.lower() in TITLES or (len(before) == 1 and before.isupper() and before != "I")
    return _WITHIN_SENTENCE.fullmatch(gap) is not None


def _is_acronym(word: str, before: str, gap: str) -> bool:
    if len(word) == 1 or (gap in ("'", "’") and before):  # the LL of I'LL
        return False
    if word in _ALSO_ACRONYMS:
        return before.lower() in _DETERMINERS and not before.isupper()
    return not all(map(is_ordinary, word.lower().split("-")))


def is_ordinary(word: str) -> bool:
    return (
        word in FUNCTION_WORDS
        or word in _CHAT
        or (len(word) > 3 and _STRETCHED.search(word) is not None)
        or word in _dictionary()
    )


@cache
def _dictionary() -> frozenset[str]:
    """lemminflect's word forms, read from its file: importing it would bring in NumPy."""
    package = find_spec("lemminflect")
    assert package is not None and package.origin is not None
    table = Path(package.origin).with_name("resources") / "lemma_lu.csv.gz"
    rows = gzip.decompress(table.read_bytes()).decode().splitlines()
    return frozenset(row.partition(",")[0] for row in rows)
