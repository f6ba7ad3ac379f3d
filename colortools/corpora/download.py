"""Fetch an archive once into the user's cache."""

import gzip
import http.client
import ssl
import tarfile
import urllib.error
import urllib.request
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

import platformdirs
import truststore

from colortools import __version__
from colortools.errors import ColortoolsError, SettingError
from colortools.files import whole_file
from colortools.lists.archives import DAMAGE

DAMAGED: tuple[type[Exception], ...] = (tarfile.TarError, *DAMAGE)
_MIB = 1 << 20
_PATIENCE_SECONDS = 30
_CURE = "try again, or use --from FILE"


def fetch(url: str, file_name: str, report: Callable[[str], None], refresh: bool = False) -> Path:
    """The file gets its name only once it is known whole, so a failure leaves any older copy."""
    if not url.lower().startswith(("http://", "https://")):
        raise SettingError(f"{url} is no web address; give https://..., or use --from FILE")
    path = (
        platformdirs.user_cache_path("colortools") / f"{zlib.crc32(url.encode()):08x}" / file_name
    )
    if path.exists() and not refresh:
        return path
    path.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(path) as draft:
        draft.writelines(_pieces(url, report))
        draft.flush()
        report("checking the download")
        if not _is_whole(draft.name, is_zip=file_name.endswith(".zip")):
            raise ColortoolsError(f"{url} gave no whole archive; {_CURE}")
    return path


def _pieces(url: str, report: Callable[[str], None]) -> Iterator[bytes]:
    # Python's own list of certificates is empty on some Macs; truststore uses the system's.
    tls = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        request = urllib.request.Request(url, headers={"User-Agent": f"colortools/{__version__}"})
        with urllib.request.urlopen(request, timeout=_PATIENCE_SECONDS, context=tls) as response:
            done, total = 0, response.length or 0
            while piece := response.read(_MIB):
                yield piece
                done += len(piece)
                of_total = f" of {total // _MIB:,}" if total else ""
                report(f"downloading, {done // _MIB:,}{of_total} MiB")
        if done >= total:
            return
        cause = f"the transfer was cut after {done:,} of {total:,} bytes"
    except urllib.error.HTTPError as error:
        cause = f"the server answered {error.code}"
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = f"the connection failed or was cut ({getattr(error, 'reason', error)})"
    raise ColortoolsError(f"cannot download {url}: {cause}; {_CURE}")


def _is_whole(path: str, is_zip: bool) -> bool:
    """These addresses have no checksums, but the archives carry their own."""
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
