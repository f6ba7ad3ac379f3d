"""The `embedding` field: an array of float32 values, or their little-endian bytes in base64."""

import base64

import numpy as np

from colortools.arrays import Floats
from colortools.records import jsontext


def to_base64(vector: Floats) -> str:
    return base64.b64encode(vector.astype("<f4", copy=False).tobytes()).decode()


def read_vector(field: object) -> Floats:
    """Read a vector from an array, from base64, or from the text of an array in a CSV cell.

    A bad field raises ValueError with the cause.
    """
    try:
        if isinstance(field, str) and not field.startswith("["):
            vector = np.frombuffer(base64.b64decode(field, validate=True), "<f4")
        else:
            with np.errstate(over="ignore"):
                values = jsontext.parse_record(field) if isinstance(field, str) else field
                vector = np.asarray(values, np.float32)
    except (TypeError, ValueError, OverflowError):
        vector = np.empty(0, np.float32)
    if vector.ndim != 1 or not vector.size:
        raise ValueError("the embedding is neither a flat array of numbers nor base64 of float32")
    if not np.isfinite(vector).all():
        raise ValueError("the embedding holds a value that is not finite")
    return vector
