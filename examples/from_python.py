"""The package without its commands: the tools as functions, and the parts under them."""

from pathlib import Path

import colortools
from colortools.alignment.rsa import rsa
from colortools.color.spaces import hex_to_lab
from colortools.embedding.models import open_embedder
from colortools.estimation.estimator import Estimator
from colortools.lists.reader import read_records
from colortools.names.scores import score

print(colortools.estimate(["dusty rose", "sage"], fields=["name", "estimate", "family"]))

rows = list(read_records(Path(__file__).with_name("names.csv")))[:500]
names, colors = [row["name"] for row in rows], [row["hex"] for row in rows]

print(Estimator().estimate(["dusty rose"])[0])
print(score("red pine brown"))
print(rsa(open_embedder("ngrams").embed(names), hex_to_lab(colors)))
