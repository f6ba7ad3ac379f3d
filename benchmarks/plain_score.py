"""The script that a user would write in place of ct-score."""

import csv
import json
import sys

from textblob import TextBlob

from colortools.names.concreteness import ratings

table = ratings()
with open(sys.argv[1], encoding="utf-8") as file:
    for row in csv.DictReader(file):
        rated = [table[word] for word in row["name"].lower().split() if word in table]
        row["concreteness"] = sum(rated) / len(rated) if rated else None
        row["subjectivity"] = TextBlob(row["name"]).sentiment.subjectivity
        print(json.dumps(row))
