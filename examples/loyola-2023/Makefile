# Loyola et al. (2023) on any list: Tables 2 to 4, Figures 1 to 4, the split by colour word and the
# sweep over K. Needs the `all` extra, en_core_web_sm, jq and GNU shuf.
#
#   make                                         # downloads colornames.org and fastText's vectors
#   make LIST=names.csv VECTORS=en_core_web_lg
#   make alignment                               # all but the slow prompts of Experiment II
SHELL := bash -euo pipefail
.DELETE_ON_ERROR:
.SECONDARY:

OUT ?= out
LIST ?=
VECTORS ?=
# Rows to embed, and pairs to compare in each segment.
ROWS ?= 100000
PAIRS ?= 200
MIN_N ?= 200
SAMPLE ?= 1000
DTYPE ?= float32
MODELS ?= bert roberta t5
# The model for the split by colour word, the sweep and Table 4.
MAIN ?= bert
KS ?= 5 10 15 20
# The paper's figure. A short list needs fewer, or each has too few names.
SUBGROUPS ?= 22

EMBEDDERS := $(MODELS) vectors ngrams
# grounded was trained on names from colornames.org and color-name-list, so they flatter it.
RANKERS := $(MODELS) grounded
SCORED := $(OUT)/scored.jsonl
ALIGN := ct-align --min-n $(MIN_N) --sample $(SAMPLE)
# The paper fits each segment alone.
SEPARATE := $(ALIGN) --separate
COMPARE := ct-compare --min-n $(MIN_N) --dtype $(DTYPE) --summary

results = $(patsubst %,$(OUT)/%.jsonl,$1)
ALIGNMENT := $(call results,table-2 crossed table-4-alignment \
	$(EMBEDDERS:%=align-%) $(EMBEDDERS:%=whole-%) $(MODELS:%=versus-%) versus-vectors)
COMPARATIVES := $(call results,pairs table-4-mrr sweep color-word accept $(RANKERS:%=mrr-%))

.PHONY: all alignment

all: $(OUT)/tables.md $(foreach n,1 2 3 4 k,$(OUT)/figure-$n.png)

alignment: $(OUT)/alignment.md $(OUT)/figure-1.png $(OUT)/figure-2.png

$(SCORED):
	mkdir -p $(OUT)
	$(if $(LIST),ct-filter $(LIST),ct-data colornames | ct-filter) | ct-score -o $@

$(OUT)/sample.jsonl: $(SCORED)
	shuf -n $(ROWS) --random-source $< $< > $@

$(OUT)/table-2.jsonl: $(SCORED)
	ct-score $< --pos --summary --top 6 -o $@

$(OUT)/figure-1.png: $(SCORED)
	ct-plot $< --word ugly --word rich --word apple -o $@

# Experiment I

model-vectors = $(or $(VECTORS),"$$(ct-data fasttext)")
model-ngrams = ngrams

$(OUT)/embedded-%.jsonl: $(OUT)/sample.jsonl
	ct-embed $< --model $(or $(model-$*),$* --dtype $(DTYPE)) --base64 -o $@

$(OUT)/align-%.jsonl: $(OUT)/embedded-%.jsonl
	for by in concreteness subjectivity; do $(SEPARATE) $< --by $$by; done > $@

$(OUT)/whole-%.jsonl: $(OUT)/embedded-%.jsonl
	{ $(ALIGN) $<; $(SEPARATE) $< --by color_word --method lmap; } > $@

# Not in the paper: whether a model beats spelling, and whether colour words explain Figure 2.
$(OUT)/versus-%.jsonl: $(OUT)/embedded-%.jsonl $(OUT)/embedded-ngrams.jsonl
	$(ALIGN) $< --versus $(OUT)/embedded-ngrams.jsonl --method lmap -o $@

$(OUT)/crossed.jsonl: $(OUT)/embedded-$(MAIN).jsonl
	ct-align $< --by color_word --by subjectivity --bins 2 --min-n 50 --method lmap -o $@

$(OUT)/figure-2.png: $(EMBEDDERS:%=$(OUT)/align-%.jsonl)
	ct-plot $^ -o $@

# Experiment II

$(OUT)/mrr-%.jsonl: $(SCORED)
	for by in concreteness subjectivity; do \
		$(COMPARE) $< --model $* --pairs $(PAIRS) --by $$by; done > $@

$(OUT)/figure-3.png: $(RANKERS:%=$(OUT)/mrr-%.jsonl)
	ct-plot $^ -o $@

$(OUT)/sweep.jsonl: $(SCORED)
	for k in $(KS); do $(COMPARE) $< --model $(MAIN) --pairs $$((2 * $(PAIRS))) --k $$k; done > $@

$(OUT)/figure-k.png: $(OUT)/sweep.jsonl
	ct-plot $< -o $@

$(OUT)/color-word.jsonl: $(SCORED)
	$(COMPARE) $< --model $(MAIN) --pairs $$((2 * $(PAIRS))) --by color_word -o $@

$(OUT)/accept.jsonl: $(SCORED)
	for n in 5 10; do $(COMPARE) $< --model $(MAIN) --pairs $$((2 * $(PAIRS))) --accept $$n; done > $@

# Few names for the number of pairs, or the graph has no paths.
$(OUT)/pairs.jsonl: $(OUT)/sample.jsonl
	head -n $$((2 * $(PAIRS))) $< | \
		ct-compare --model $(MAIN) --dtype $(DTYPE) --pairs $$((8 * $(PAIRS))) -o $@

$(OUT)/figure-4.png: $(OUT)/pairs.jsonl
	ct-plot $< -o $@

# Inner context: the yellows, their subgroups by meaning, and the three largest of those.

$(OUT)/hues.jsonl: $(SCORED)
	ct-cluster $< --k 8 --prefix hue_ -o $@

$(OUT)/yellows.jsonl: $(OUT)/hues.jsonl
	number=$$(jq -r 'select(.name | test("\\byellow\\b"; "i")).hue_cluster' $< | \
		sort | uniq -c | sort -rn | awk 'NR == 1 { print $$2 }'); \
	jq -c "select(.hue_cluster == $$number)" $< | shuf -n $(ROWS) --random-source $< | \
		ct-embed --model $(MAIN) --dtype $(DTYPE) --base64 | \
		ct-cluster --on embedding --k $(SUBGROUPS) -o $@

# Each row comes once for each group that holds it, and segments are cut to equal n.
IN_GROUPS := select(.cluster < 3) | ["a", "b", "c"][.cluster] as $$own | \
	.group = ("a b c ab ac bc abc" | split(" ")[] | select(contains($$own)))

$(OUT)/groups.jsonl: $(OUT)/yellows.jsonl
	jq -c '$(IN_GROUPS)' $< > $@

$(OUT)/table-4-alignment.jsonl: $(OUT)/groups.jsonl
	ct-align $< --by group --separate --min-n 20 --method lmap -o $@

$(OUT)/table-4-mrr.jsonl: $(OUT)/groups.jsonl
	$(COMPARE) $< --by group --min-n 20 --model $(MAIN) --pairs $(PAIRS) -o $@

$(OUT)/alignment.md: $(ALIGNMENT)
$(OUT)/tables.md: $(ALIGNMENT) $(COMPARATIVES)
$(OUT)/alignment.md $(OUT)/tables.md:
	python tables.py $(OUT) > $@
