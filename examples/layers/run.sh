#!/usr/bin/env bash
# Where in a model is colour easiest to read off? Draws out/layers.png. Needs the models extra.
# Usage: run.sh [LIST [MODEL]]
set -euo pipefail
here=$(dirname "$0")
mkdir -p out
ct-embed "${1:-$here/../names.csv}" --model "${2:-all-MiniLM-L6-v2}" --layer all --base64 |
    ct-align --method lmap --method cka -o out/layers.jsonl
ct-plot out/layers.jsonl -o out/layers.png
echo "Wrote out/layers.jsonl and out/layers.png." >&2
