# Fail when a change to a list in git brings spam, a typo, a duplicate, a colour too near another,
# or a colour that contradicts its name. What the list already had is not judged.
#
#   make LIST=colors.csv BASE=origin/main
#
# To let a name through, put it on a line of allowlist.txt.
SHELL := bash -euo pipefail

LIST ?= palette.csv
BASE ?= HEAD
# By default, the distance that suits the list's size.
MIN_DISTANCE ?= $$(ct-score $$old --report -q --fields min_distance --format csv | tail -n 1)
ALLOWED = $(addprefix --allowlist ,$(wildcard allowlist.txt))

# Both tools run, so that one failure does not hide another.
.PHONY: check
check:
	@folder=$$(mktemp -d); trap 'rm -r $$folder' EXIT; old=$$folder/$(notdir $(LIST)); status=0; \
	git -C $(dir $(LIST)) show $(BASE):./$(notdir $(LIST)) > $$old; \
	ct-filter $(LIST) --baseline $$old $(ALLOWED) --near-duplicates --spelling --require-name \
		--require-color --min-distance $(MIN_DISTANCE) --check > /dev/null || status=1; \
	ct-estimate $(LIST) --baseline $$old $(ALLOWED) --min-fit 0.01 --check > /dev/null || status=1; \
	exit $$status
