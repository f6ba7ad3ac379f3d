"""Find a model's files: in a folder, in the hub's cache, or else on the hub.

transformers is only ever given a folder, so it asks the hub nothing and starts no conversion there.
"""

import logging
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from colortools.errors import ColortoolsError, SettingError, import_extra

SHORT_NAMES = {
    "bert": "bert-large-uncased",
    "roberta": "roberta-large",
    "t5": "t5-large",
    "minilm": "sentence-transformers/all-MiniLM-L6-v2",
    "all-MiniLM-L6-v2": "sentence-transformers/all-MiniLM-L6-v2",
}
_SETTINGS = ("*.json", "*.txt", "*.model", "*.spm", "*.codes", "*.jinja")
_SAFETENSORS = ("model.safetensors", "model*-of-*.safetensors")
_TORCH_WEIGHTS = ("pytorch_model.bin", "pytorch_model-*-of-*.bin")
# These are the seconds to wait for the hub's list of files, with and without a cached copy to fall
# back on.
_SHORT_WAIT, _LONG_WAIT = 2, 20


class ModelFiles(NamedTuple):
    """Where a model's files are. `commit` is None for a user's own folder.

    `may_lack_files` marks a copy that another program cached, if the hub could not be asked.
    """

    name: str
    folder: Path
    commit: str | None
    may_lack_files: bool = False


class CannotLoad(ColortoolsError):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"cannot load model {name!r}: {cause}")


def find_model(name: str, revision: str | None = None) -> ModelFiles:
    """Find a model by folder, short name or hub name. `revision` is a branch, tag or commit."""
    if Path(name, "config.json").is_file():
        if revision:
            raise SettingError(f"{name} is a folder, which has no revisions; leave out --revision")
        return ModelFiles(name, Path(name), None)
    hub = import_extra("huggingface_hub", "models")
    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
    name = SHORT_NAMES.get(name, name)
    try:
        folder = _from_cache_or_hub(hub, name, revision)
    except (ColortoolsError, MemoryError):
        raise
    # The hub's client also passes on the errors of its HTTP library, so all errors are caught.
    except Exception as error:
        raise CannotLoad(name, _cause(hub.errors, error, name, revision)) from None
    return ModelFiles(name, folder, folder.name, not _is_whole(folder))


def _from_cache_or_hub(hub: Any, name: str, revision: str | None) -> Path:
    config = hub.try_to_load_from_cache(name, "config.json", revision=revision)
    if not isinstance(config, str):
        return _download(hub, name, revision, _LONG_WAIT)
    folder = Path(config).parent
    if _is_whole(folder):
        return folder
    # Another program cached the model, perhaps without the files that say how to pool, so the hub
    # is asked for the rest.
    has_weights = bool(_weights(path.name for path in folder.iterdir()))
    try:
        return _download(hub, name, folder.name, _SHORT_WAIT if has_weights else _LONG_WAIT)
    except Exception:
        if has_weights:
            return folder
        raise


def _download(hub: Any, name: str, revision: str | None, wait: float) -> Path:
    # The files are listed first, because a model may hold the same weights in several forms, and
    # because snapshot_download's own request for that list cannot be given a time limit.
    about = hub.HfApi().model_info(name, revision=revision, timeout=wait)
    listed = [file.rfilename for file in about.siblings]
    if "config.json" not in listed or not _weights(listed):
        raise CannotLoad(name, "it has no config and weights for transformers; choose another")
    wanted = _wanted(listed)
    hub.utils.disable_progress_bars()
    folder = Path(hub.snapshot_download(name, revision=revision, allow_patterns=wanted))
    _manifest(folder).write_text("\n".join(wanted), encoding="utf-8")
    return folder


def _wanted(files: list[str]) -> list[str]:
    """Choose the files to fetch: the settings, the tokenizer and one copy of the weights.

    The same kinds of file are chosen for each step of a sentence-transformers model, which is kept
    in a numbered folder such as 1_Pooling.
    """
    wanted = []
    paths = [PurePosixPath(file) for file in files]
    for parent in dict.fromkeys(path.parent for path in paths):
        if not parent.parts or (len(parent.parts) == 1 and parent.name[0].isdigit()):
            names = [path.name for path in paths if path.parent == parent]
            wanted += [str(parent / name) for name in _matching(names, _SETTINGS) + _weights(names)]
    return wanted


def _weights(files: Iterable[str]) -> list[str]:
    files = list(files)
    return _matching(files, _SAFETENSORS) or _matching(files, _TORCH_WEIGHTS)


def _matching(files: list[str], patterns: Iterable[str]) -> list[str]:
    return [file for file in files if any(fnmatchcase(file, pattern) for pattern in patterns)]


def _manifest(folder: Path) -> Path:
    """Give the path of the manifest, in which a finished download lists its files."""
    return folder.parent.parent / f"colortools-{folder.name}.txt"


def _is_whole(folder: Path) -> bool:
    manifest = _manifest(folder)
    return manifest.is_file() and all(
        (folder / file).is_file() for file in manifest.read_text(encoding="utf-8").split("\n")
    )


def _cause(errors: Any, error: Exception, name: str, revision: str | None) -> str:
    status = getattr(getattr(error, "response", None), "status_code", None)
    if isinstance(error, errors.GatedRepoError):
        return f"it is gated; ask for access at huggingface.co/{name}, then run hf auth login"
    if isinstance(error, errors.RevisionNotFoundError):
        return f"it has no revision {revision!r}; check the branch, tag or commit"
    if Path(name).is_dir():
        return "the folder has no config.json; give one that save_pretrained wrote"
    if isinstance(error, errors.HFValidationError) or status in (401, 403, 404):
        return "it is neither a folder nor a public model on the hub; check the spelling"
    if isinstance(error, errors.OfflineModeIsEnabled):
        return "it is not in the cache, and HF_HUB_OFFLINE is set; unset that to download it"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}; check the cache's folder (HF_HOME) and its free space"
    detail = " ".join(str(error).split())[:80]
    return f"it is not in the cache, and the hub is unreachable ({detail}); check the network"
