"""What links, code, placeholders, addresses and numbers look like.

Matching is linear: an unbounded repeat is possessive and cannot start inside its own run.
"""

import re

_TAG = r"</?[A-Za-z][\w:-]{0,40}+(?:\s[^<>]{0,1000}+|/)?>"
_DOMAINS = "com|org|net|edu|gov|io|dev|app|ai|info|co|uk|de|fr|ca|au|eu|ly|gg|tv"
_EXTENSIONS = (
    "txt|md|rst|pdf|docx?|xlsx?|pptx?|odt|rtf|csv|tsv|jsonl?|ya?ml|toml|ini|cfg|conf|xml|html?|css"
    "|jsx?|tsx?|py|ipynb|rb|rs|go|java|cpp|c|h|cs|php|sh|bat|sql|db|log|lock|env|zip|tar|gz|exe|dll"
    "|dmg|iso|png|jpe?g|gif|svg|webp|heic|psd|mp[34]|wav|mov|tex|bak|tmp|gguf"
)
_URL_REST = (
    r"""(?:[^\s<>"`“”()\[\]\u2600-\u27bf\U0001f000-\U0001faff]|\([^\s()]{0,200}+\)|\[\w*+\])"""
)
_SEGMENT = r"[\w@%+=~-]++(?:\.[\w-]++)*+"

_KINDS = {
    "link": (
        rf"(?<![^\W_])(?i:[a-z][a-z0-9+]{{1,15}}://|www\.|mailto:){_URL_REST}++",
        rf"(?<![\w.@/-])(?:[A-Za-z0-9-]{{1,63}}+\.){{1,6}}(?:{_DOMAINS})(?![\w@-]|\.\w)"
        rf"(?::\d++)?(?:[/?#]{_URL_REST}*+)?",
    ),
    "placeholder": (
        r"\{\{\{?[^{}\n]{1,200}+\}\}\}?|\{%[^{}\n]{1,200}+(?<=%)\}",
        r"\$\{[^{}\n]{1,200}+\}|\{[^\s{}]{0,200}+\}",
        r"(?<!\w)%[A-Z_]{2,60}+%",
        r"(?<!\d)%(?:\(\w{1,60}+\)|\d\$)?[-+#0]?\d{0,3}(?:\.\d{1,2})?[sdifrxXeg@](?![A-Za-z])",
        r"(?<![\w$])\$(?!hit|uck)[A-Za-z_]\w*+",
    ),
    "code": (
        r"(?<!`)(?P<ticks>`{1,8}+)(?!`)(?s:.){1,1000}?(?<!`)(?P=ticks)(?!`)",
        rf"<\|[^\s<>]{{1,60}}+(?<=\|)>|<<?/?SYS>>|\[/?(?:INST|CLS|SEP|MASK|PAD|UNK)\]|{_TAG}",
        r"<!--[^<>]{0,1000}+>|&(?:[A-Za-z]{2,30}+|#\d{1,7}+|#[xX][0-9A-Fa-f]{1,6}+);",
        r"(?<![\w.])[A-Za-z_]\w*+(?:\.\w++)*+\((?!e?s\))[^()\n]{0,200}+\)",
        r"(?<![\w-])--[A-Za-z][\w-]*+(?:=[^\s,;]*[^\s,;.?!)])?|(?<![^\s(])-[A-Za-z]{1,2}(?![\w'’-])",
    ),
    "address": (
        r"(?<![\w.+%-])[\w.+%-]++@[\w-]++(?:\.[\w-]++)++",
        r"(?<![\w@#&])(?:@\w++(?:[.-]\w++)*+|#\w++(?:-\w++)*+)",
        rf"(?<![\w./~<:*-])(?:~|\.\.?)?(?!/[sj]\b(?![/.]\w))(?:/\.?{_SEGMENT})++/?",
        rf"(?<![\w\\])(?:[A-Za-z]:|\\)(?:\\\.?{_SEGMENT})++",
        rf"(?<![\w./\\-])[\w./\\-]{{1,250}}\.(?:{_EXTENSIONS})(?![^\W_]|\.\w)",
        r"(?<![\w.])\.(?:env|git\w*+|\w{2,12}rc)\b",
    ),
    # After addresses, so that my_notes.txt and a_b@example.org stay whole.
    "code_word": (
        r"(?<![\w.])(?:\w++\.)*?(?:_*+[^\W_]++(?:_++[^\W_]++)++_*+|__[^\W_]++__)(?:\.\w++)*+",
    ),
    "number": (
        r"(?<![^\W_])(?:(?<![^\s(])[-+−±])?[$€£¥₹]?(?:(?<![\w.])\.)?"
        r"(?:[A-Z]{1,10}+-|[^\W\d_]{1,20}+)?\d[^\W_]*+(?:[.,:/–-]\d[^\W_]*+)*+[%‰€£$]?",
    ),
}
LITERAL = re.compile(
    "|".join(f"(?P<{kind}>{'|'.join(patterns)})" for kind, patterns in _KINDS.items())
)
CHAT_SPELLING = re.compile(
    r"(?:gr|l|m|h|w|sk|str|d|g)8(?:r|er|s|ed|ing|ers)?|b4|2(?:day|nite|night|morrow|moro|mrw|gether)"
    r"|4(?:ever|eva|get|got|give|real|u)|(?:some|sum|any|every|no|ne)1|[uy]2|g2g|cul8r|10q|thx4"
    r"|n00bs?|w00t|sh1t\w*|b1tch\w*|d1ck\w*|id10t\w*|a55\w*",
    re.IGNORECASE,
)
# A digit that is a word or part of a face: "thx 4 the lift", "<3".
CHAT_DIGIT = re.compile(
    r"\b(?:thx|thanks|thnx|ty|sry|sorry) 4(?= (?:the|that|this|u|ur|you|your|\w{2,12}ing)\b)"
    r"|(?<!\S)(?:</?|:)3++(?![\w.,:]?\w)(?! (?:sec|min|hour|day|week|month|year|ms\b))",
    re.IGNORECASE,
)
