"""The slow imports, done once in the server that `process` forks from."""

import importlib

from skgtool.text.lexicon import relatives
from skgtool.text.tagging import tag

for name in ("pytest", "sqlite_utils", "lemminflect", "sacrebleu", "skgtool.graph.build"):
    importlib.import_module(name)
tag("it is warm")
relatives("warm", "adjective")
