#!/usr/bin/env bash
# Give each product of a catalogue a swatch and the shop's filter groups, in files to import.
#
#   run.sh [CATALOGUE [GROUPS [KNOWN]]]
#
# KNOWN lists colours that the shop is sure of. Then open out/review.csv, correct any estimate,
# family or kind, save it, and run this again: the corrections are used, and stay in the sheet.
set -euo pipefail
here=$(dirname "$0")
catalogue=${1:-$here/shopify.csv}
groups=${2:-$here/groups.txt}
known=${3:-}
mkdir -p out

set -- "$catalogue" --families "$groups"
if [ -n "$known" ]; then set -- "$@" --known "$known"; fi
if [ -s out/review.csv ]; then set -- "$@" --known out/review.csv; fi

form=${catalogue##*.}
if [ "$form" = xml ]; then
    # A Google Merchant feed comes back with a colour on each item that lacked one.
    result=out/import.xml
    ct-estimate "$@" --fill -o $result
elif [ "$form" = csv ] && [[ $(head -n 1 "$catalogue") == *Tags* ]]; then
    # A Shopify or WooCommerce export comes back with tags such as color:Navy, and no new column.
    result=out/import.csv
    ct-estimate "$@" --tags color: -o $result
else
    # Any other table comes back with its own columns untouched, and ours on the right.
    case $form in xlsx | tsv) ;; *) form=csv ;; esac
    result=out/swatches.$form
    ct-estimate "$@" --prefix swatch_ -o "$result"
fi
ct-estimate "$@" --quiet --format swatches -o out/swatches.txt
ct-estimate "$@" --quiet --distinct -o out/review.csv
echo "The catalogue is $result, and the theme's swatches are out/swatches.txt."
echo "Check the names at the top of out/review.csv; after the first run, those marked new."
