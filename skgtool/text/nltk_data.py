"""Gets NLTK's data on first use, and finds it afterwards with no network."""

import hashlib
import io
import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

from filelock import FileLock

from skgtool.errors import SkgError
from skgtool.files import cache_folder, replacing
from skgtool.locking import waiting_for
from skgtool.monitor import Monitor

TAGGER = "taggers/averaged_perceptron_tagger_eng"
RESOURCES = (TAGGER, "taggers/universal_tagset", "corpora/wordnet")
_SERVER = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages"
_OLD_TAGGER = "taggers/averaged_perceptron_tagger"
_OLD_TAGGER_SHA256 = "25a5a19c7ced7b2bac3831da5bc0afcc2c34e5dd01cd4f361bb799949a696238"
_NAMES = " ".join(Path(resource).name for resource in RESOURCES)
REMEDY = (
    f"On a machine with internet access run `python -m nltk.downloader -d nltk_data {_NAMES}`, "
    "copy that folder here and set NLTK_DATA to it; or put micromamba or conda on PATH."
)


def missing() -> list[str]:
    """The resources that are in none of NLTK's folders, nor in ours."""
    import nltk

    ours = str(cache_folder() / "nltk_data")
    if ours not in nltk.data.path:
        nltk.data.path.append(ours)
    return [
        resource
        for resource in RESOURCES
        if not any(
            Path(root, resource + suffix).exists()
            for root in nltk.data.path
            for suffix in ("", ".zip")
        )
    ]


def ensure(monitor: Monitor) -> None:
    if not missing():
        return
    lock = FileLock(cache_folder() / "nltk_data.lock")
    with waiting_for(lock, "Waiting for another download of NLTK's data", monitor):
        if not missing():
            return
        target = cache_folder() / "nltk_data"
        # What a killed attempt left may be gigabytes.
        for leftover in (target, *cache_folder().glob(".nltk_data.*")):
            shutil.rmtree(leftover, ignore_errors=True)
        with replacing(target) as scratch:
            scratch.mkdir(mode=0o755)
            if not (_from_nltk(scratch, monitor) or _from_conda(scratch, monitor)):
                raise SkgError("NLTK's data is missing and could not be downloaded.", REMEDY)
            # NLTK refuses what the group may write, which under umask 002 is everything.
            for made in scratch.rglob("*"):
                made.chmod(made.stat().st_mode & 0o755)


def _from_nltk(folder: Path, monitor: Monitor) -> bool:
    """NLTK's downloader refuses proxies, as its index could name any address. These are fixed."""
    import httpx

    monitor.note("Downloading NLTK's tagger and WordNet (12 MB), once.")
    archives = {resource: io.BytesIO() for resource in RESOURCES}
    try:
        for resource, archive in archives.items():
            url = f"{_SERVER}/{resource}.zip"
            with httpx.stream("GET", url, follow_redirects=True, timeout=20) as response:
                for chunk in response.raise_for_status().iter_bytes():
                    monitor.check()
                    archive.write(chunk)
    except httpx.HTTPError:
        return False
    if not all(map(zipfile.is_zipfile, archives.values())):  # a firewall's page
        return False
    for resource, archive in archives.items():
        _unpack(archive, folder / resource)
    return True


def _from_conda(folder: Path, monitor: Monitor) -> bool:
    program = shutil.which("micromamba") or shutil.which("conda")
    if program is None:
        return False
    monitor.note(
        "NLTK's server cannot be reached. Taking conda-forge's nltk_data instead "
        "(496 MB, about 4 minutes, once)."
    )
    with tempfile.TemporaryDirectory(prefix=".nltk_data.", dir=cache_folder()) as work:
        prefix = Path(work, "env")
        command = [program, "create", "--yes", "--quiet", "--no-deps", "--prefix", str(prefix)]
        command += ["--override-channels", "--channel", "conda-forge", "nltk_data=2022.05.27"]
        environment = {**os.environ, "CONDA_PKGS_DIRS": str(Path(work, "packages"))}
        if _run(command, environment, monitor) != 0:
            return False
        source = prefix / "lib" / "nltk_data"
        for resource in RESOURCES[1:]:
            _copy_resource(source, resource, folder)
        _copy_resource(source, _OLD_TAGGER, Path(work))
        _convert_tagger(Path(work, _OLD_TAGGER, "averaged_perceptron_tagger.pickle"), folder)
    return True


def _run(command: list[str], environment: dict[str, str], monitor: Monitor) -> int:
    task = "Getting NLTK's data"
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env=environment, stdin=quiet, stdout=quiet, stderr=quiet) as job:
        try:
            while True:
                monitor.progress(task)
                try:
                    return job.wait(0.5)
                except subprocess.TimeoutExpired:
                    continue
        finally:
            job.kill()
            monitor.show(task, 1, 1)


def _copy_resource(source: Path, resource: str, folder: Path) -> None:
    if (source / resource).is_dir():
        # Plain copies: NLTK refuses the hard links and modes that conda leaves.
        shutil.copytree(source / resource, folder / resource, copy_function=shutil.copyfile)
    else:
        _unpack(source / f"{resource}.zip", folder / resource)


def _unpack(archive: Path | io.BytesIO, target: Path) -> None:
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(target.parent)


def _convert_tagger(pickled: Path, folder: Path) -> None:
    """conda-forge has the tagger as a pickle; today's NLTK reads JSON."""
    import json

    from nltk.picklesec import allowlisted_pickle_load

    if hashlib.sha256(pickled.read_bytes()).hexdigest() != _OLD_TAGGER_SHA256:
        raise SkgError("conda-forge's tagger is not the expected file.", REMEDY)
    with pickled.open("rb") as stream:
        weights, tagdict, classes = allowlisted_pickle_load(
            stream, allowed_globals={("builtins", "set"), ("__builtin__", "set")}
        )
    (folder / TAGGER).mkdir(parents=True)
    for part, value in {"weights": weights, "tagdict": tagdict, "classes": sorted(classes)}.items():
        (folder / TAGGER / f"{Path(TAGGER).name}.{part}.json").write_text(json.dumps(value))
