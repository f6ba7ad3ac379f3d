# Fail when a change to a list in git brings spam, a typo, a duplicate, a colour too near another,
# or a colour that contradicts its name, or when it removes half of the rows. What the list already
# had is not judged. In a list's first commit, every row is new.
#
#   make LIST=colors.csv BASE=origin/main
#
# To let a name through, put it on a line of allowlist.txt.
SHELL := bash -euo pipefail

export LIST ?= palette.csv
export BASE ?= HEAD
# By default, these two are what ct-score --report finds for the old list, or else for the new one.
export LIST_LANG ?=
export MIN_DISTANCE ?=
ALLOWED = $(addprefix --allowlist ,$(wildcard allowlist.txt))
GIT = git -C "$$(dirname "$$LIST")"
REPORT = ct-score --report -q --fields language,min_distance --format csv

# A repository with no commit has no old list. In any other, a mistyped BASE is an error.
# A missing or empty list has no report. A list of names alone has no distance, and its colours are
# not checked. Both tools run, so that one failure does not hide another.
.PHONY: check
check:
	@folder=$$(mktemp -d); trap 'rm -r "$$folder"' EXIT; \
	file=$$(basename "$$LIST"); old=$$folder/$$file; blob=; \
	commit=$$($(GIT) rev-list --all --max-count=1); \
	if [ "$$commit" ]; then blob=$$($(GIT) ls-tree "$$BASE" -- "$$file"); fi; \
	set -- "$$LIST" $(ALLOWED) --check; \
	if [ "$$blob" ]; then $(GIT) show "$$BASE:./$$file" > "$$old"; set -- "$$@" --baseline "$$old"; fi; \
	for version in "$$old" "$$LIST"; do \
		found=$$($(REPORT) "$$version" 2> /dev/null | tail -n 1 | tr -d '\r') || continue; \
		LIST_LANG=$${LIST_LANG:-$${found%,*}}; MIN_DISTANCE=$${MIN_DISTANCE:-$${found#*,}}; \
		if [ "$$MIN_DISTANCE" ]; then break; fi; \
	done; \
	language="--allow not-english"; status=0; \
	if [ "$$LIST_LANG" ]; then set -- "$$@" --lang "$$LIST_LANG"; language=; fi; \
	ct-filter "$$@" $$language --near-duplicates --spelling --require-name \
		$${MIN_DISTANCE:+--require-color --min-distance $$MIN_DISTANCE} > /dev/null || status=1; \
	if [ "$$MIN_DISTANCE" ]; then ct-estimate "$$@" --min-fit 0.01 > /dev/null || status=1; fi; \
	exit $$status
