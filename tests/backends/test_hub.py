"""Downloads, from a mock of the Hub on loopback into an empty cache."""

import hashlib
import json
import os
import subprocess
import sys

import pytest

from tests.backends.loopback import serving

COMMIT = "c0ffee" + "0" * 34
MODEL = {
    "config.json": b"{}",
    "tokenizer.json": b"[]",
    "modeling.py": b"print('its own code')",
    "trainer_state.json": b"a log",
    "onnx/model.safetensors": b"another copy",
    "pytorch_model.bin": b"another copy",
    "model.safetensors": b"w" * 2_500_000,
}
GGUFS = {
    "m-q8_0.gguf": b"8",
    "m-Q4_K_M-00002-of-00002.gguf": b"b",
    "m-Q4_K_M-00001-of-00002.gguf": b"a",
}
# The Hub's library reads its address and its cache's place once, so each use is a process.
FIND = """
import json, sys
from skgtool import Monitor, SkgError
from skgtool.backends import hub

class Teller(Monitor):
    def note(self, message):
        told["notes"].append(message)
    def show(self, task, done, total):
        told["shares"].append(done / total)
    def progress(self, task, done, total):
        if "cancel" in sys.argv and done > 1000:
            self.cancel()
        super().progress(task, done, total)

told = {"notes": [], "shares": []}
try:
    found = getattr(hub, sys.argv[1])(sys.argv[2], Teller())
    folder = found if found.is_dir() else found.parent
    told |= {"name": found.name, "files": {f.name: f.stat().st_size for f in folder.iterdir()}}
except SkgError as error:
    told["error"] = str(error)
print(json.dumps(told))
"""


class Hub:
    def __init__(self, home):
        self.home = home
        self.visits = []
        self.lists_sizes = True
        self.withheld = None

    def __call__(self, visit):
        self.visits.append(visit.path)
        path = visit.path.split("?")[0].removeprefix("/api/models").strip("/")
        repo, _, file = path.partition("/resolve/main/")
        files = {"maker/model": MODEL, "maker/model-GGUF": GGUFS}.get(repo)
        if files is None:
            return visit.reply({}, 404, X_Error_Code="RepoNotFound")
        if not file:
            sizes = {name: len(data) if self.lists_sizes else None for name, data in files.items()}
            listing = [{"rfilename": name, "size": size} for name, size in sizes.items()]
            return visit.reply({"id": repo, "sha": COMMIT, "siblings": listing})
        if file == self.withheld and visit.command == "GET":
            return visit.reply({}, 400)
        digest = hashlib.sha256(files[file]).hexdigest()
        # The real Hub offers Xet and urges a login. Neither may show.
        extras = {"X_Xet_Hash": digest, "X_Xet_Refresh_Route": f"{self.address}/xet"}
        extras["X_HF_Warning"] = "unauthenticated; Please set a token."
        return visit.reply(files[file], ETag=f'"{digest}"', X_Repo_Commit=COMMIT, **extras)

    def find(self, *arguments):
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("HF_", "HUGGING"))}
        own = {"HF_ENDPOINT": self.address, "HF_HOME": self.home, "SKGTOOL_CACHE": self.home}
        command = [sys.executable, "-c", FIND, *arguments]
        done = subprocess.run(command, env=kept | own, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)


@pytest.fixture
def hub(tmp_path):
    hub = Hub(str(tmp_path))
    with serving(hub) as hub.address:
        yield hub


WHOLE = {"config.json": 2, "tokenizer.json": 2, "model.safetensors": 2_500_000}


@pytest.mark.parametrize("lists_sizes", [True, False])
def test_a_download_states_its_size_takes_no_code_and_happens_once(hub, lists_sizes):
    hub.lists_sizes = lists_sizes
    told = hub.find("model_folder", "maker/model")
    assert (told["notes"], told["files"]) == (["Downloading maker/model (3 MB), once."], WHOLE)
    assert told["shares"] == sorted(told["shares"])
    assert 0 < told["shares"][0] < told["shares"][-1] == 1
    hub.visits.clear()
    assert (hub.find("model_folder", "maker/model")["files"], hub.visits) == (WHOLE, [])


def test_an_interrupted_download_is_completed_next_time(hub):
    hub.withheld = "model.safetensors"
    assert "run the command again" in hub.find("model_folder", "maker/model")["error"]
    hub.withheld = None
    assert hub.find("model_folder", "maker/model", "cancel")["error"] == "Cancelled."
    assert hub.find("model_folder", "maker/model")["files"] == WHOLE


@pytest.mark.parametrize(
    ("function", "name", "message"),
    [
        ("model_folder", "maker/modle", "There is no model 'maker/modle'"),
        ("model_folder", "./no such folder", "There is no model"),
        ("model_folder", "maker/model-GGUF", "holds no transformers model"),
        ("gguf_file", "maker/model/m.gguf", "holds no GGUF"),
        ("gguf_file", "maker/model-GGUF/m.gguf", "m-q8_0.gguf"),
    ],
)
def test_a_wrong_name_is_one_line(hub, function, name, message):
    assert message in hub.find(function, name)["error"]


def test_a_gguf_repository_gives_every_part_of_its_4_bit_file(hub):
    told = hub.find("gguf_file", "maker/model-GGUF")
    assert (told["name"], len(told["files"])) == ("m-Q4_K_M-00001-of-00002.gguf", 2)
    hub.visits.clear()
    assert (hub.find("gguf_file", "maker/model-GGUF")["name"], hub.visits) == (told["name"], [])
