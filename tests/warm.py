"""The slow imports and tables, loaded once in the server that `forking` forks from."""

import gc
import sys
from importlib import import_module
from pkgutil import iter_modules

import lemminflect

from skgtool.styles.spelling import _respellings
from skgtool.text.lexicon import _wordnet
from skgtool.text.names import _dictionary
from skgtool.text.protected import _emoji
from skgtool.text.tagging import tag

gc.disable()
for name in ("clevercsv", "httpx", "pytest", "sacrebleu", "sqlite_utils", "tests.encoder", "yaml"):
    import_module(name)
for name in ("cli", "corpus", "documents", "graph", "jobs", "store", "strategies", "text"):
    package = import_module(f"skgtool.{name}")
    for module in iter_modules(package.__path__, f"{package.__name__}."):
        import_module(module.name)
for name in ("evaluation", "workspace"):
    import_module(f"skgtool.{name}")
assert "huggingface_hub" not in sys.modules, "It reads its variables once, and tests set them."

tag("it is warm")
lemminflect.getAllLemmas("warm")
lemminflect.getAllInflections("warm")
_dictionary()
_emoji()
_respellings("american")
_respellings("british")
# Forks would share their place in any data file that was already open.
_wordnet()._data_file_map.clear()
gc.freeze()  # or each fork's first collection would copy every page
gc.enable()
