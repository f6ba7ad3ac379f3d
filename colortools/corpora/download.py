"""Fetch an archive once into the user's cache."""

import tarfile
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from colortools.errors import ColortoolsError

DAMAGED = (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError)


class _Progress:
    """The part of tqdm that pooch uses."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report, self._done = report, 0
        self.total = 0

    def update(self, size: int) -> None:
        before, self._done = self._done, self._done + size
        if before >> 20 != self._done >> 20:
            whole = f" of {self.total >> 20:,}" if self.total else ""
            self._report(f"downloading, {self._done >> 20:,}{whole} MiB")

    def reset(self) -> None:
        self._done = 0

    def close(self) -> None:
        """The caller owns the display."""


def fetch(url: str, file_name: str, report: Callable[[str], None], refresh: bool = False) -> Path:
    """pooch downloads to a draft, which gets its name only after it has been read to the end."""
    import pooch
    import requests

    pooch.get_logger().setLevel("ERROR")
    path = Path(pooch.os_cache("colortools"), f"{zlib.crc32(url.encode()):08x}", file_name)

    def checked(address: str, draft: str, cache: Any) -> None:
        pooch.HTTPDownloader(_Progress(report), chunk_size=1 << 16, timeout=30)(
            address, draft, cache
        )
        report("checking the download")
        _read_through(draft, is_zip=file_name.endswith(".zip"))

    try:
        # Under another name, so that a failed refresh leaves the old copy.
        target = f"{file_name}.new" if refresh else file_name
        fetched = pooch.retrieve(url, None, target, path.parent, downloader=checked)
    except requests.RequestException as error:
        status = getattr(error.response, "status_code", None)
        cause = f"the server answered {status}" if status else "the connection failed or was cut"
        raise ColortoolsError(
            f"cannot download {url}: {cause}; try again, or use --from FILE"
        ) from None
    except DAMAGED:
        raise ColortoolsError(
            f"{url} gave no whole archive; try again, or use --from FILE"
        ) from None
    return Path(fetched).replace(path)


def _read_through(path: str, is_zip: bool) -> None:
    """These addresses have no checksums, but the archives carry their own."""
    if is_zip:
        with zipfile.ZipFile(path) as archive:
            if archive.testzip():
                raise zipfile.BadZipFile
    else:
        with tarfile.open(path, "r:gz") as tar:
            tar.getmembers()
