"""Part-of-speech patterns, from spaCy."""

from collections.abc import Sequence

from colortools.errors import ColortoolsError, import_extra
from colortools.names.parse.tokens import tokenize

_MODEL = "en_core_web_sm"


class Tagger:
    def __init__(self) -> None:
        spacy = import_extra("spacy", "spacy")
        try:
            self._pipeline = spacy.load(_MODEL, exclude=["parser", "ner", "lemmatizer", "senter"])
        except OSError:
            raise ColortoolsError(
                f"--pos needs spaCy's {_MODEL}: run python -m spacy download {_MODEL}"
            ) from None

    def patterns(self, names: Sequence[str]) -> list[str]:
        """Give each name's parts of speech, such as "ADJ NOUN".

        Names are tagged in lower case, because spaCy takes Title Case for proper nouns.
        """
        texts = map(_lowered, names)
        return [" ".join(token.pos_ for token in doc) for doc in self._pipeline.pipe(texts)]


def _lowered(name: str) -> str:
    """Put a name in lower case, with spaces inside camelCase and in place of underscores."""
    tokens = tokenize(name)
    text = "".join(f"{token.before or ' '}{token.typed}" for token in tokens)
    spaced = text + tokens[-1].after if tokens else name
    return " ".join(spaced.lower().replace("_", " ").split())
