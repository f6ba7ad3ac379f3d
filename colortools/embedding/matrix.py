"""Write the embeddings of a stream of records as one NumPy matrix."""

import itertools
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from typing import BinaryIO

import numpy as np

from colortools.records.record import Record


def write_matrix(
    stream: BinaryIO, batches: Iterable[Sequence[Record]], field: str, layer_field: str | None
) -> None:
    """Write a float32 .npy of shape (rows, width), or with `layer_field` (rows, layers, width).

    A null embedding becomes a row of NaN, so that the rows stay in step with the input's.
    """
    count = written = width = 0
    layers = 1
    # The header comes first and needs the number of rows, so the rows wait in a temporary file.
    with tempfile.TemporaryFile() as spool:
        for record in itertools.chain.from_iterable(batches):
            count += 1
            if layer_field:
                layers = record[layer_field] + 1
            if (vector := record[field]) is not None:
                width = len(vector)
                _write_nulls(spool, count - written - 1, width)
                spool.write(vector.astype("<f4", copy=False).tobytes())
                written = count
        _write_nulls(spool, count - written, width)
        shape = (count // layers, layers, width) if layer_field else (count, width)
        header = {"descr": "<f4", "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(stream, header)
        spool.seek(0)
        shutil.copyfileobj(spool, stream)


def _write_nulls(file: BinaryIO, count: int, width: int) -> None:
    if count:
        file.writelines(itertools.repeat(np.full(width, np.nan, "<f4").tobytes(), count))
