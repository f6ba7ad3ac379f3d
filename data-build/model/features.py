"""Describe each English word that the parser knows by pretrained models.

The vectors are kept in a folder, so that a later build embeds only the words that are new.
"""

from pathlib import Path

import numpy as np

from colortools.embedding.models import open_embedder
from colortools.embedding.transformer import Readout
from colortools.estimation.lexicon.features import side_by_side
from colortools.names.languages import english

# Each model, and the sentence that a word is put in. SigLIP's text side has seen pictures.
MODELS = {
    "google/siglip-base-patch16-224": "a plain solid background in the color of {}",
    "sentence-transformers/all-mpnet-base-v2": "the color of {}",
    "en_core_web_lg": "{}",
}
AT_ONCE = 2048


def vocabulary(most: int | None = None) -> list[str]:
    """The likeliest in a colour name first."""
    language = english()
    words = {word for word in language.words if language.meaning(word) == word}
    return sorted(words, key=lambda word: (language.cost(word), word))[:most]


def features(words: list[str], models: list[str], folder: Path) -> tuple[list[str], np.ndarray]:
    return side_by_side([vectors(words, model, folder) for model in models])


def vectors(words: list[str], model: str, folder: Path) -> dict[str, np.ndarray]:
    path, found = folder / f"{Path(model).name}.npz", {}
    if path.exists():
        with np.load(path) as stored:
            found = dict(zip(stored["words"].tolist(), stored["vectors"], strict=True))
    if new := [word for word in words if word not in found]:
        template = MODELS.get(model, "{}")
        embedder = open_embedder(model, Readout(dtype="bfloat16") if "/" in model else None)
        for start in range(0, len(new), AT_ONCE):
            part = new[start : start + AT_ONCE]
            embedded = embedder.embed([template.format(word) for word in part])
            found.update(zip(part, embedded.astype(np.float16), strict=True))
        folder.mkdir(parents=True, exist_ok=True)
        np.savez(path, words=list(found), vectors=np.array(list(found.values())))
    return {w: found[w].astype(np.float32) for w in words if np.isfinite(found[w]).all()}
