#!/usr/bin/env bash
# Ask a served model about only those names of a catalogue that ct-estimate is unsure of. Needs jq.
#
#   second-opinion.sh CATALOGUE URL MODEL [CONFIDENCE]
#
# A name is doubtful if it is vague, holds an unknown word, or has a confidence under CONFIDENCE
# (0.5). Each is sent once, and nothing else of the catalogue is sent.
set -euo pipefail
catalogue=$1
mkdir -p out

ct-estimate "$catalogue" --distinct --quiet |
    jq -c --argjson least "${4:-0.5}" '
        select(.kind == "vague" or (.unknown_words | length > 0) or (.confidence // 1) < $least)
        | {name}' |
    ct-ask --server "$2" --model "$3" -o out/opinions.csv

echo "The model's colours are in out/opinions.csv. Delete the rows that you doubt, and then run:"
echo "  ct-estimate $catalogue --known out/opinions.csv"
