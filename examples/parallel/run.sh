#!/usr/bin/env bash
# Shard the row tools over all cores with GNU parallel. Usage: run.sh LIST [options of parallel]
#
# ct-filter goes first and whole: it turns any list into JSONL, which can be cut at any line.
# For other machines that have colortools on their PATH, add --sshlogin one,two.
set -euo pipefail
ct-filter "$1" |
    OMP_NUM_THREADS=1 parallel --pipe --keep-order --halt now,fail=1 --block 10M "${@:2}" \
        'set -o pipefail; ct-score | ct-estimate'
