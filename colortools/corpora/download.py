"""Fetch an archive once into the user's cache."""

import gzip
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

import platformdirs

from colortools import __version__
from colortools.errors import ColortoolsError, SettingError
from colortools.lists.archives import DAMAGE

DAMAGED: tuple[type[Exception], ...] = (tarfile.TarError, *DAMAGE)
_MIB = 1 << 20
_CURE = "try again, or use --from FILE"


def fetch(url: str, file_name: str, report: Callable[[str], None], refresh: bool = False) -> Path:
    """Return the archive's path in the cache. A download that fails leaves any older copy there."""
    if not url.lower().startswith(("http://", "https://")):
        raise SettingError(f"{url} is no web address; give https://..., or use --from FILE")
    folder = platformdirs.user_cache_path("colortools") / f"{zlib.crc32(url.encode()):08x}"
    path = folder / file_name
    if path.exists() and not refresh:
        return path
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as drafts:
        draft = _download(url, drafts, report)
        report("checking the download")
        if not _is_whole(draft, is_zip=file_name.endswith(".zip")):
            raise ColortoolsError(f"{url} gave no whole archive; {_CURE}")
        return Path(draft).replace(path)


def _download(url: str, folder: str, report: Callable[[str], None]) -> str:
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(
        _Progress(report), chunk_size=_MIB, headers={"User-Agent": f"colortools/{__version__}"}
    )
    try:
        return str(pooch.retrieve(url, None, "draft", folder, downloader=downloader))
    except requests.HTTPError as error:
        cause = f"the server answered {getattr(error.response, 'status_code', 'with an error')}"
    except (requests.RequestException, ValueError) as error:
        cause = f"the connection failed or was cut ({error})"
    raise ColortoolsError(f"cannot download {url}: {cause}; {_CURE}")


class _Progress:
    """Stands in for the tqdm bar that pooch expects, and passes its counts on to `report`."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._done = self.total = 0

    def update(self, size: int) -> None:
        self._done += size
        of_total = f" of {self.total // _MIB:,}" if self.total else ""
        self._report(f"downloading, {self._done // _MIB:,}{of_total} MiB")

    def reset(self) -> None:
        self._done = 0

    def close(self) -> None:
        """Do nothing. pooch calls this when the download ends."""


def _is_whole(path: str, is_zip: bool) -> bool:
    """Test the archive by its own checksums, since the corpora's makers publish none."""
    try:
        if is_zip:
            with zipfile.ZipFile(path) as archive:
                return archive.testzip() is None
        with gzip.open(path) as stream:
            while stream.read(_MIB):
                pass
        return tarfile.is_tarfile(path)
    except DAMAGED:
        return False
