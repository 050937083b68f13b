"""The slow imports, done once in the server that `forking` forks from."""

import gc
from importlib import import_module
from pkgutil import iter_modules

from skgtool.text.lexicon import _wordnet
from skgtool.text.tagging import tag

for name in ("clevercsv", "lemminflect", "pytest", "sacrebleu", "sqlite_utils"):
    import_module(name)
for package in ("skgtool.cli", "skgtool.corpus", "skgtool.graph", "skgtool.store", "skgtool.text"):
    for module in iter_modules(import_module(package).__path__, f"{package}."):
        import_module(module.name)
import_module("skgtool.evaluation")
tag("it is warm")
# Forks would share their place in any data file that was already open.
_wordnet()._data_file_map.clear()
gc.freeze()  # or each fork's first collection would copy every page
