"""Open an embedding model by the name that a user gives."""

from colortools.embedding.base import Embedder
from colortools.embedding.ngrams import Ngrams
from colortools.embedding.transformer import Readout, Transformer
from colortools.embedding.wordvectors import MeanOfWords, is_word_vectors
from colortools.errors import SettingError


def open_embedder(
    model: str,
    readout: Readout | None = None,
    device: str | None = None,
    revision: str | None = None,
) -> Embedder:
    """Open `ngrams`, a file of word vectors, a spaCy model, or a transformer."""
    readout = readout or Readout()
    if model != "ngrams" and not is_word_vectors(model):
        return Transformer(model, readout, device, revision)
    if readout != Readout() or revision:
        raise SettingError(
            f"{model} is no transformer: "
            "leave out --layer, --pooling, --template, --dtype and --revision"
        )
    return Ngrams() if model == "ngrams" else MeanOfWords(model)
