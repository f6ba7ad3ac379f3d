#!/usr/bin/env bash
# Name the colours of a palette, and find the nearest to each in a maker's range.
#
#   run.sh [PALETTE [RANGE]]
set -euo pipefail
here=$(dirname "$0")
palette=${1:-$here/palette.txt}
range=${2:-$here/paints.csv}
mkdir -p out

for file in palette.tokens.json palette.css; do
    ct-estimate "$palette" --suggest 1 --unique -o "out/$file"
done
ct-estimate "$palette" --nearest 3 --candidates "$range" -o out/matches.csv
ct-estimate "$palette" --nearest 1 --candidates "$range" -o out/matches.ase
echo "The named palette is out/palette.tokens.json and out/palette.css."
echo "Its matches are out/matches.csv, and out/matches.ase holds the maker's colours."
