#!/usr/bin/env bash
# Where in a model is colour easiest to read off? Usage: run.sh LIST MODEL LAST_LAYER FIGURE
set -euo pipefail
for layer in $(seq 0 "${3:-6}"); do
    ct-embed "${1:-../names.csv}" --model "${2:-all-MiniLM-L6-v2}" --layer "$layer" --base64 |
        ct-align --method lmap |
        jq -c --arg layer "$layer" '.by = "layer" | .segment = $layer | .embedding_model |= split(" ")[0]'
done | ct-plot -o "${4:-layers.png}"
