"""Where each public corpus is, and on what terms."""

from typing import NamedTuple


class Corpus(NamedTuple):
    url: str
    file_name: str
    credit: str


CORPORA = {
    "munroe": Corpus(
        "https://github.com/braingineer/magis_deprecated/archive/"
        "56346aa638fbff15faab1fe1e17d3c47a5f69dda.tar.gz",
        "munroe.tar.gz",
        "Randall Munroe's xkcd colour survey, as prepared by McMahan and Stone (2015). "
        "Terms: their repository is MIT; none are stated for the data.",
    ),
    "colornames": Corpus(
        "https://colornames.org/download/colornames.zip",
        "colornames.zip",
        "The colornames.org community; it includes profanity. Terms: CC0, according to a mirror.",
    ),
    "fasttext": Corpus(
        "https://dl.fbaipublicfiles.com/fasttext/vectors-english/wiki-news-300d-1M.vec.zip",
        "wiki-news-300d-1M.vec.zip",
        "fastText's English word vectors (Mikolov et al. 2018). Terms: CC BY-SA 3.0.",
    ),
}
