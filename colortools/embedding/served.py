"""Embed names with a model on a server."""

from collections.abc import Sequence

import numpy as np

from colortools.arrays import Floats
from colortools.embedding.texts import template_parts
from colortools.errors import ColortoolsError
from colortools.served.model import ServedModel


class ServedEmbedder:
    """An embedder on a server. It gets one vector for a whole text, so a template's words count."""

    def __init__(self, model: ServedModel, templates: Sequence[str] = ()) -> None:
        self._model = model
        self._templates = [template_parts(each) for each in templates or ["{}"]]
        self._widths: set[int] = set()
        self.label = " ".join([model.name, *(f"template={each}" for each in templates)])

    def embed(self, names: Sequence[str]) -> Floats:
        """Embed the names as (n, d) in float32, each as the mean over the templates."""
        texts = [name.join(parts) for parts in self._templates for name in names]
        vectors = self._model.vectors(texts)
        self._widths.update(map(len, vectors))
        if len(self._widths) > 1:
            raise ColortoolsError(
                f"the vectors of {self._model.name} differ in length; if the server's model has "
                "changed since an earlier run, give --refresh"
            )
        means: Floats = np.reshape(vectors, (len(self._templates), len(names), -1)).mean(axis=0)
        return means
