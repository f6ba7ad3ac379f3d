#!/usr/bin/env bash
# Give each product of a catalogue a swatch and one of the shop's filter groups.
#
#   run.sh [CATALOGUE [GROUPS [KNOWN]]]
#
# KNOWN lists colours that the shop is sure of. Then open out/review.csv, correct any estimate,
# family or kind, save it, and run this again: the corrections are used, and stay in the sheet.
set -euo pipefail
here=$(dirname "$0")
catalogue=${1:-$here/products.csv}
groups=${2:-$here/groups.txt}
known=${3:-}
mkdir -p out

set -- "$catalogue" --families "$groups"
if [ -n "$known" ]; then set -- "$@" --known "$known"; fi
if [ -s out/review.csv ]; then set -- "$@" --known out/review.csv; fi

# A table comes back in its own form, with its own columns untouched.
case $catalogue in *.xlsx) form=xlsx ;; *.tsv) form=tsv ;; *) form=csv ;; esac
ct-estimate "$@" --prefix swatch_ -o "out/swatches.$form"
ct-estimate "$@" --distinct --quiet -o out/review.new.csv
mv out/review.new.csv out/review.csv
echo "The catalogue is out/swatches.$form. Check the names at the top of out/review.csv."
