"""The slow imports, done once in the server that `process` forks from."""

import importlib

from skgtool.text.lexicon import is_word
from skgtool.text.tagging import tag

for name in ("pytest", "sqlite_utils", "lemminflect", "sacrebleu", "skgtool.graph.build"):
    importlib.import_module(name)
tag("it is warm")
# Only the index: forks would share their place in a data file that was already open.
is_word("warm")
