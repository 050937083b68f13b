from hypothesis import given
from hypothesis import strategies as st

from skgtool import Term
from skgtool.styles.implied_terms import terms_shown
from skgtool.styles.wording import Wording

WORDS = "a An the log logged in I be it's & — C++ e.g. İ ß _ - , . \" just very Hub IT 2 colour"
phrases = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=3).map(" ".join)
sentences = st.lists(phrases, min_size=1, max_size=3).map(" ".join)
terms = st.builds(Term, phrases, phrases) | st.builds(Term, phrases) | st.builds(Term, use=phrases)


@given(
    st.lists(terms, max_size=4), st.lists(st.tuples(sentences, sentences), max_size=3), sentences
)
def test_no_terms_or_corrections_reach_into_code(glossary, pairs, text):
    wording, code = Wording(glossary, "american", (), terms_shown(pairs * 3), pairs), f"`{text}`"
    for source in (text, *(old for old, _ in pairs)):
        prepared = wording.prepared(f"{source} {code}")
        output = wording.finished(prepared.text, source, [source])
        assert output.endswith(code)
        assert all(output[each.start : each.end] == each.text for each in wording.faults(output))
