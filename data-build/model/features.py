"""Describe each English word that the parser knows by the vectors of pretrained models.

Only a transformer's table of token vectors is read, which takes seconds. Running the transformer on
every word would take hours.
"""

from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from tokenizers import Tokenizer

from colortools.embedding.models import open_embedder
from colortools.estimation.lexicon.vocabulary import UNKNOWN_WORD
from colortools.names.languages import english

# This maps each model to the number of principal components of its vectors that are kept. The text
# sides of SigLIP were trained against pictures, and tell colours best.
MODELS = {
    "google/siglip2-base-patch16-224": 384,
    "google/siglip-base-patch16-224": 256,
    "en_core_web_lg": 300,
    "google-t5/t5-large": 192,
    "google-bert/bert-large-uncased": 192,
}
OTHER_COMPONENTS = 256
# These are the names that the table of token vectors has in those models' files.
TOKEN_TABLES = ("token_embedding.weight", "word_embeddings.weight", "shared.weight")
AT_ONCE = 2048


def vocabulary(most: int | None = None) -> list[str]:
    """List the English words, with those that are likeliest in a colour name first."""
    language = english()
    words = {word for word in language.words if language.meaning(word) == word}
    return sorted(words, key=lambda word: (language.cost(word), word))[:most]


def features(words: list[str], models: list[str], folder: Path) -> tuple[list[str], np.ndarray]:
    """Give UNKNOWN_WORD and the words, and for each a row of all the models' features.

    Features are centred, so a word that a model lacks has zeros there, as the unknown word has.
    """
    known = [UNKNOWN_WORD, *words]
    row_of = {word: row for row, word in enumerate(known)}
    parts = []
    for model in models:
        found = token_vectors(words, model) if "/" in model else vectors(words, model, folder)
        reduced = components(np.array(list(found.values())), MODELS.get(model, OTHER_COMPONENTS))
        part = np.zeros((len(known), reduced.shape[1]), np.float32)
        part[[row_of[word] for word in found]] = reduced
        parts.append(part)
    return known, np.hstack(parts)


def token_vectors(words: list[str], model: str) -> dict[str, np.ndarray]:
    """Give each word the mean vector of its tokens in a model of the hub."""
    with safe_open(hf_hub_download(model, "model.safetensors"), "np") as weights:
        names = weights.keys()
        table = weights.get_tensor(next(name for name in names if name.endswith(TOKEN_TABLES)))
    tokenizer = Tokenizer.from_file(hf_hub_download(model, "tokenizer.json"))
    tokenizer.no_padding()
    # After a space, a word has the tokens that it has inside a sentence.
    encoded = tokenizer.encode_batch([f" {word}" for word in words], add_special_tokens=False)
    return {word: table[each.ids].mean(axis=0) for word, each in zip(words, encoded, strict=True)}


def vectors(words: list[str], model: str, folder: Path) -> dict[str, np.ndarray]:
    """Embed the words as ct-embed would. The folder keeps the vectors for a later build."""
    path, found = folder / f"{Path(model).name}.npz", {}
    if path.exists():
        with np.load(path) as stored:
            found = dict(zip(stored["words"].tolist(), stored["vectors"], strict=True))
    if new := [word for word in words if word not in found]:
        embedder = open_embedder(model, None)
        for start in range(0, len(new), AT_ONCE):
            part = new[start : start + AT_ONCE]
            found.update(zip(part, embedder.embed(part).astype(np.float16), strict=True))
        folder.mkdir(parents=True, exist_ok=True)
        np.savez(path, words=list(found), vectors=np.array(list(found.values())))
    return {w: found[w].astype(np.float32) for w in words if np.isfinite(found[w]).all()}


def components(rows: np.ndarray, count: int) -> np.ndarray:
    """Give the leading principal components, scaled to a standard deviation of 1 in all.

    They are half whitened, because colour lies in directions of middling variance.
    """
    rows = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    rows -= rows.mean(axis=0)
    variances, axes = np.linalg.eigh(rows.T @ rows)
    scales = np.maximum(variances[-count:], 1e-6) ** -0.25
    reduced = rows @ (axes[:, -count:] * scales)
    return (reduced / max(reduced.std(), 1e-9)).astype(np.float32)
