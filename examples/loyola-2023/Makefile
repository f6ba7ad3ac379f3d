# Loyola et al. (2023) on any list: all its tables and figures. Needs the `all` and `dev` extras,
# en_core_web_sm and jq. docs/loyola-2023.md says what each result is.
#
#   make                                         # downloads colornames.org and fastText's vectors
#   make LIST=names.csv VECTORS=en_core_web_lg
#   make alignment                               # all but the slow prompts of Experiment II
#   make doc CROWD=a.csv CURATED=b.csv           # both lists, into docs/loyola-2023.md
#   make forget                                  # deletes all results but those of slow.mk
SHELL := bash -euo pipefail
.DELETE_ON_ERROR:
.SECONDARY:

OUT ?= out
LIST ?=
VECTORS ?=
# These are the rows to embed, and the pairs to rank for each bin.
ROWS ?= 100000
PAIRS ?= 220
MIN_N ?= 200
SAMPLE ?= 1000
DTYPE ?= float32
MODELS ?= bert roberta t5
# The model for the sweep over K, Figure 4 and Table 4.
MAIN ?= bert
# The sweep tries these values of K besides 10, each on this many pairs.
KS ?= 5 20
SWEEP_PAIRS ?= $(PAIRS)
# The paper has 22 subgroups. A short list needs fewer, or each has too few names.
SUBGROUPS ?= 22

EMBEDDERS := $(MODELS) vectors ngrams
RANKERS := $(MODELS) grounded
SCALES := concreteness subjectivity
SCORED := $(OUT)/scored.jsonl
ALIGN := ct-align --min-n $(MIN_N) --sample $(SAMPLE)
# The paper fits each segment alone.
SEPARATE := $(ALIGN) --separate

results = $(patsubst %,$(OUT)/%.jsonl,$1)
figures = $(patsubst %,$(OUT)/figure-%.png,$1)
ALIGNMENT := $(call results,table-2 crossed table-4-alignment \
	$(foreach kind,whole bins separate transport versus,$(EMBEDDERS:%=$(kind)-%)))
COMPARATIVES := $(call results,table-4-mrr sweep accept $(RANKERS:%=mrr-%) $(RANKERS:%=turned-%))

.PHONY: all alignment precision doc forget

all: $(OUT)/tables.md $(call figures,1 2a 2b 3 4 k)

alignment: $(OUT)/alignment.md $(call figures,1 2a 2b)

include slow.mk

precision: $(foreach kind,embedded ranked,$(MODELS:%=$(SLOW)/exact-$(kind)-%.jsonl))

doc:
	$(MAKE) precision all OUT=$(OUT)/crowd LIST=$(CROWD)
	$(MAKE) all OUT=$(OUT)/curated LIST=$(CURATED)
	python tables.py $(OUT)/crowd $(OUT)/curated --into ../../docs/loyola-2023.md
	for n in 2a 3; do cp $(OUT)/crowd/figure-$$n.png ../../docs/loyola-2023-$$n.png; done

forget:
	rm -f $(foreach list,. crowd curated,$(OUT)/$(list)/{*.jsonl,figure-*.png,tables.md,alignment.md})

# The data

$(SCORED): $(SLOW)/list.jsonl
	ct-filter $< | ct-score -o $@

$(OUT)/table-2.jsonl: $(SCORED)
	ct-score $< --pos --summary --top 6 -o $@

$(OUT)/figure-1.png: $(SCORED)
	ct-plot $< --word ugly --word rich --word apple -o $@

# Experiment I

$(OUT)/embedded-%.jsonl: $(SLOW)/embedded-%.jsonl
	ct-filter $< | ct-score -o $@

model-vectors = $(or $(VECTORS),"$$(ct-data fasttext)")
model-ngrams = ngrams

$(call results,embedded-vectors embedded-ngrams): $(OUT)/embedded-%.jsonl: $(SLOW)/rows.jsonl
	ct-filter $< | ct-score | ct-embed --model $(model-$*) --base64 -o $@

$(OUT)/whole-%.jsonl: $(OUT)/embedded-%.jsonl
	{ $(ALIGN) $<; $(SEPARATE) $< --by color_word --method lmap; } > $@

$(OUT)/separate-%.jsonl: $(OUT)/embedded-%.jsonl
	for by in $(SCALES); do $(SEPARATE) $< --by $$by --method lmap --method rsa; done > $@

$(OUT)/figure-2a.png: $(call results,$(EMBEDDERS:%=separate-%))
	ct-plot $^ -o $@

# The paper's own measure: the optimum, with colours compared by cosine.
$(OUT)/transport-%.jsonl: $(OUT)/embedded-%.jsonl
	for by in $(SCALES); do $(SEPARATE) $< --by $$by --method gw --color-metric cosine; done > $@

$(OUT)/figure-2b.png: $(call results,$(EMBEDDERS:%=transport-%))
	ct-plot $^ -o $@

# Not in the paper: each bin under one fit to the whole list, which gives narrower intervals;
# whether a model beats spelling; and whether colour words explain Figure 2.
$(OUT)/bins-%.jsonl: $(OUT)/embedded-%.jsonl
	for by in $(SCALES); do $(ALIGN) $< --by $$by --method lmap; done > $@

$(OUT)/versus-%.jsonl: $(OUT)/embedded-%.jsonl $(OUT)/embedded-ngrams.jsonl
	$(ALIGN) $< --versus $(OUT)/embedded-ngrams.jsonl --method lmap -o $@

$(OUT)/crossed.jsonl: $(OUT)/embedded-$(MAIN).jsonl
	ct-align $< --by color_word --by subjectivity --bins 2 --min-n 50 --method lmap -o $@

# Experiment II. The estimator's ranker is quick, so it is run here.

ranked = $(if $(filter grounded,$*),$(OUT),$(SLOW))/$1-$*.jsonl

$(OUT)/ranked-grounded.jsonl: $(SLOW)/pairs.jsonl
	ct-compare $< -o $@

$(OUT)/swapped-grounded.jsonl: $(SLOW)/pairs.jsonl
	head -n $(PAIRS) $< | $(SWAP) | ct-compare -o $@

.SECONDEXPANSION:

$(OUT)/mrr-%.jsonl: $(SCORED) $$(call ranked,ranked)
	{ python mrr.py $^; for by in $(SCALES) color_word; do python mrr.py $^ --by $$by; done; } > $@

$(OUT)/turned-%.jsonl: $(SCORED) $$(call ranked,ranked) $$(call ranked,swapped)
	python mrr.py $(wordlist 1,2,$^) --swapped $(lastword $^) > $@

$(OUT)/figure-3.png: $(call results,$(RANKERS:%=mrr-%))
	jq -c 'select(.by | IN("concreteness", "subjectivity"))' $^ | ct-plot -o $@

$(OUT)/sweep.jsonl: $(SCORED) $(SLOW)/ranked-$(MAIN).jsonl $(KS:%=$(SLOW)/k-%.jsonl)
	{ head -n $(SWEEP_PAIRS) $(word 2,$^) | python mrr.py $< /dev/stdin; \
		for k in $(KS); do python mrr.py $< $(SLOW)/k-$$k.jsonl --k $$k; done; } | \
		jq -sc 'sort_by(.k)[]' > $@

$(OUT)/figure-k.png: $(OUT)/sweep.jsonl
	ct-plot $< -o $@

$(OUT)/accept.jsonl: $(SCORED) $(SLOW)/ranked-$(MAIN).jsonl
	for n in 5 10; do python mrr.py $^ --accept $$n; done > $@

$(OUT)/figure-4.png: $(SLOW)/graph-ranked.jsonl
	ct-plot $< -o $@

# Inner context. Each row comes once for each group that holds it.

IN_GROUPS := ["a", "b", "c"][.cluster] as $$own | \
	.group = ("a b c ab ac bc abc" | split(" ")[] | select(contains($$own)))

$(OUT)/groups.jsonl: $(SLOW)/yellows.jsonl
	ct-filter $< | jq -c '$(IN_GROUPS)' > $@

$(OUT)/table-4-alignment.jsonl: $(OUT)/groups.jsonl
	ct-align $< --by group --separate --min-n 20 --method lmap -o $@

$(OUT)/table-4-mrr.jsonl: $(OUT)/groups.jsonl $(SLOW)/yellows-ranked.jsonl
	python mrr.py $^ --by group > $@

$(OUT)/alignment.md: $(ALIGNMENT)
$(OUT)/tables.md: $(ALIGNMENT) $(COMPARATIVES)
$(OUT)/alignment.md $(OUT)/tables.md:
	python tables.py $(OUT) > $@
