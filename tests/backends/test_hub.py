"""Downloads, from a mock of the Hub on loopback into an empty cache."""

import hashlib
import json
import os
from pathlib import Path

import pytest
from filelock import FileLock

from skgtool.backends.hub import revision_of
from tests.backends.loopback import serving
from tests.forking import run_forked

COMMIT = "c0ffee" + "0" * 34
MODEL = {
    "config.json": b"{}",
    "tokenizer.json": b"[]",
    "modeling.py": b"print('its own code')",
    "trainer_state.json": b"a log",
    "onnx/model.safetensors": b"another copy",
    "pytorch_model.bin": b"another copy",
    "model.safetensors": bytes(range(250)) * 10_000,
}
GGUFS = {
    "m-q8_0.gguf": b"8",
    "m-Q4_K_M-00002-of-00002.gguf": b"b",
    "m-Q4_K_M-00001-of-00002.gguf": b"a",
}
# The Hub's library reads its address and its cache's place once, so each use is a process.
FIND = """
import json, os, sys
from huggingface_hub import constants
from skgtool import Monitor, SkgError
from skgtool.backends import hub

constants.DOWNLOAD_CHUNK_SIZE = 500_000

class Teller(Monitor):
    def note(self, message):
        told["notes"].append(message)
    def show(self, task, done, total):
        if task.startswith("Downloading"):
            told["shares"].append(done / total)
    def progress(self, task, done=0, total=None):
        if "cancel" in sys.argv and (done > 1_100_000 or task.startswith("Waiting")):
            self.cancel()
        if "die" in sys.argv and done > 1_100_000:
            print("{}", flush=True)
            os._exit(0)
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
        self.ranges = []
        self.withheld = None
        self.refusal = None
        self.honours_ranges = True
        self.variables = {}

    def __call__(self, visit):
        self.visits.append(visit.path)
        path = visit.path.split("?")[0].removeprefix("/api/models").strip("/")
        repo, _, file = path.partition("/resolve/main/")
        files = {"maker/model": MODEL, "maker/model-GGUF": GGUFS}.get(repo)
        if files is None:
            return visit.reply({}, 404, X_Error_Code="RepoNotFound")
        if not file:
            listing = [{"rfilename": name} for name in files]  # mirrors list no sizes
            return visit.reply({"id": repo, "sha": COMMIT, "siblings": listing})
        if self.refusal:
            return visit.reply({}, self.refusal[0], X_Error_Code=self.refusal[1])
        if file == self.withheld and visit.command == "GET":
            return visit.reply({}, 400)
        digest = hashlib.sha256(files[file]).hexdigest()
        # The real Hub offers Xet and urges a login. Neither may show.
        extras = {"X_Xet_Hash": digest, "X_Xet_Refresh_Route": f"{self.address}/xet"}
        extras["X_HF_Warning"] = "unauthenticated; Please set a token."
        extras |= {"ETag": f'"{digest}"', "X_Repo_Commit": COMMIT}
        if (asked := visit.headers["Range"]) and self.honours_ranges:
            self.ranges.append(asked)
            return visit.reply(files[file][int(asked[6:-1]) :], 206, **extras)
        return visit.reply(files[file], **extras)

    def files(self, pattern):
        return list(Path(self.home).glob(f"hub/*/{pattern}"))

    def find(self, *arguments):
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("HF_", "HUGGING"))}
        own = {"HF_ENDPOINT": self.address, "HF_HOME": self.home, "SKGTOOL_CACHE": self.home}
        own |= self.variables
        done = run_forked(arguments, kept | own, script=FIND)
        assert (done.returncode, done.stderr) == (0, b"")
        return json.loads(done.stdout)


@pytest.fixture
def hub(tmp_path):
    hub = Hub(str(tmp_path))
    with serving(hub) as hub.address:
        yield hub


WHOLE = {"config.json": 2, "tokenizer.json": 2, "model.safetensors": 2_500_000}


def test_a_download_states_its_size_takes_no_code_or_logs_and_happens_once(hub):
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


@pytest.mark.parametrize(("ending", "honoured"), [("cancel", True), ("die", True), ("die", False)])
def test_an_interrupted_file_goes_on_where_it_stopped_and_leaves_nothing(hub, ending, honoured):
    hub.honours_ranges = honoured
    hub.find("model_folder", "maker/model", ending)
    [partial] = hub.files("blobs/*.incomplete")
    partial.with_suffix(".1a2b3c4d.incomplete").write_bytes(b"left by a killed program")
    hub.find("model_folder", "maker/model")
    [weights] = hub.files("snapshots/*/model.safetensors")
    assert weights.read_bytes() == MODEL["model.safetensors"]
    assert hub.ranges == ["bytes=1000000-"] * honoured
    assert hub.files("blobs/*.incomplete") == []


def test_a_damaged_half_of_a_file_is_not_kept(hub):
    hub.find("model_folder", "maker/model", "cancel")
    [partial] = hub.files("blobs/*.incomplete")
    partial.write_bytes(b"\0" * 1000)
    assert "arrived damaged" in hub.find("model_folder", "maker/model")["error"]
    assert hub.find("model_folder", "maker/model")["files"] == WHOLE


def test_waiting_for_another_download_can_be_cancelled(hub):
    tag = hashlib.sha256(MODEL["model.safetensors"]).hexdigest()
    with FileLock(Path(hub.home, "hub/.locks/models--maker--model", f"{tag}.lock")):
        assert hub.find("model_folder", "maker/model", "cancel")["error"] == "Cancelled."
    assert hub.files("blobs/*.incomplete") == []


def test_without_symlinks_the_weights_are_kept_once(hub):
    hub.variables = {"HF_HUB_DISABLE_SYMLINKS": "1", "HF_HUB_DISABLE_SYMLINKS_WARNING": "1"}
    assert hub.find("model_folder", "maker/model")["files"] == WHOLE
    assert hub.files("blobs/*") == []


@pytest.mark.parametrize(
    ("refusal", "advice"),
    [
        ((401, "GatedRepo"), "set HF_TOKEN to your token"),
        ((403, "GatedRepo"), "Ask for access at https://huggingface.co/maker/model"),
        ((403, ""), "Check that HF_TOKEN may read it"),
    ],
)
def test_a_gated_model_says_how_to_get_access(hub, refusal, advice):
    hub.refusal = refusal
    assert advice in hub.find("model_folder", "maker/model")["error"]


@pytest.mark.parametrize("place", ["snapshots/monday", f"snapshots/{COMMIT}", "mine"])
def test_a_folder_of_ones_own_gets_a_new_revision_when_its_weights_change(tmp_path, place):
    folder = tmp_path / place
    folder.mkdir(parents=True)
    (folder / "config.json").write_text("{}")
    revisions = set()
    for date in (1, 2):  # the same size, and older than the rest, as after `cp -p`
        (folder / "model.safetensors").write_text(str(date))
        os.utime(folder / "model.safetensors", (date, date))
        revisions |= {revision_of(folder), revision_of(folder)}
    assert len(revisions) == 2


def test_a_cached_model_has_its_commit_wherever_the_cache_is(tmp_path):
    folder = tmp_path / "snapshots/home/models--maker--model/snapshots" / COMMIT
    assert revision_of(folder) == revision_of(folder / "4-bit/m.gguf") == COMMIT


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
