# Fail when a curated list gains spam, a duplicate, or a name that does not fit its colour.
SHELL := bash -euo pipefail
LIST ?= palette.csv

.PHONY: check
check:
	ct-filter $(LIST) --near-duplicates --check > /dev/null
	ct-estimate $(LIST) --min-fit 0.01 --check > /dev/null
