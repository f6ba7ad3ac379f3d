#!/usr/bin/env bash
# Import SmolLM2 from the model hub into a running Ollama, with 8-bit weights.
#
#   import-smollm2.sh [SIZE ...]      SIZE is 135M (the default), 360M or 1.7B
#
# The models are called smollm2-135m and so on. THREADS limits the cores that each may use.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

for size in "${@:-135M}"; do
    cached=$(hf download --quiet "HuggingFaceTB/SmolLM2-$size-Instruct" \
        config.json generation_config.json special_tokens_map.json \
        tokenizer.json tokenizer_config.json model.safetensors)
    # Ollama does not follow the links of which the hub's cache is made.
    cp -RL "$cached" "$folder/$size"
    printf 'FROM %s\nPARAMETER num_ctx 1024\nPARAMETER num_thread %s\n' \
        "$folder/$size" "${THREADS:-0}" > "$folder/Modelfile"
    ollama create "smollm2-${size,,}" --quantize q8_0 --file "$folder/Modelfile"
done
