# Fail when a change to a list in git brings spam, a typo, a duplicate, a colour too near another,
# or a colour that contradicts its name, or when it removes half of the rows. What the list already
# had is not judged. In a list's first commit, every row is new.
#
#   make LIST=colors.csv BASE=origin/main
#
# To let a name through, put it on a line of allowlist.txt.
SHELL := bash -euo pipefail

LIST ?= palette.csv
BASE ?= HEAD
# By default, the distance is the one that suits the size of the old list, or of a first one.
MIN_DISTANCE ?= $$(ct-score "$$sized" --report -q --fields min_distance --format csv | tail -n 1)
ALLOWED = $(addprefix --allowlist ,$(wildcard allowlist.txt))
GIT = git -C $(dir $(LIST))

# A repository with no commit has no old list. In any other, a mistyped BASE is an error.
# Both tools run, so that one failure does not hide another.
.PHONY: check
check:
	@folder=$$(mktemp -d); trap 'rm -r $$folder' EXIT; old=$$folder/$(notdir $(LIST)); \
	commit=$$($(GIT) rev-list --all --max-count=1); blob=; baseline=; sized=$(LIST); status=0; \
	if [ "$$commit" ]; then blob=$$($(GIT) ls-tree $(BASE) -- $(notdir $(LIST))); fi; \
	if [ "$$blob" ]; then \
		$(GIT) show $(BASE):./$(notdir $(LIST)) > $$old; baseline="--baseline $$old"; \
		if [ $$(wc -l < $$old) -gt 1 ]; then sized=$$old; fi; \
	fi; \
	ct-filter $(LIST) $$baseline $(ALLOWED) --near-duplicates --spelling --require-name \
		--require-color --min-distance $(MIN_DISTANCE) --check > /dev/null || status=1; \
	ct-estimate $(LIST) $$baseline $(ALLOWED) --min-fit 0.01 --check > /dev/null || status=1; \
	exit $$status
