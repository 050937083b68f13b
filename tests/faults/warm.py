"""The slow imports, done once in the server that `process` forks from."""

import importlib

from skgtool.text.lexicon import _wordnet
from skgtool.text.tagging import tag

for name in ("pytest", "sqlite_utils", "lemminflect", "sacrebleu", "skgtool.graph.build"):
    importlib.import_module(name)
tag("it is warm")
# Forks would share their place in any data file that was already open.
_wordnet()._data_file_map.clear()
