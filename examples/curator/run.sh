#!/usr/bin/env bash
# Review submitted names against a list, and find the colours to name next.
# Usage: run.sh [SUBMITTED [LIST [more options of ct-filter, such as --allowlist words.txt]]]
set -euo pipefail
here=$(dirname "$0")
submitted=${1:-$here/submitted.csv}
list=${2:-$here/../names.csv}
mkdir -p out
# ct-filter does not replace the rejects of other rows. The submitted list itself keeps them here.
rm -f out/rejects.csv

# The distance that suits a list of this size.
distance=$(ct-score "$list" --report -q --fields min_distance --format csv | tail -n 1)
ct-filter "$submitted" --against "$list" --near-duplicates --min-distance "$distance" \
    --spelling "${@:3}" --rejects out/rejects.csv -o out/accepted.csv

ct-cluster "$list" out/accepted.csv --gaps 20 -o out/gaps.csv
ct-plot out/gaps.csv -o out/gaps.png
