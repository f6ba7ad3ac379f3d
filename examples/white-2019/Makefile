# Tables 1 to 6 of White et al. (2019), and their check of the channels' independence.
#
#   make -j2                                    # downloads the survey and fastText's vectors
#   make -j2 CORPUS=folder VECTORS=en_core_web_lg   # folder has train, dev and test.csv.gz
SHELL := bash -euo pipefail
.DELETE_ON_ERROR:
.SECONDARY:

OUT ?= out
CORPUS ?=
VECTORS ?=
TRAIN_FLAGS ?=
export OMP_NUM_THREADS ?= 1

ENCODERS := lstm gru cnn sowe
NETWORKS := gru-mixture sowe-mixture $(foreach e,$(ENCODERS),$e-histogram $e-point)
FULL := $(NETWORKS) sowe-smoothed kde mean
FIGURE_NAMES := -n "greenish brown" -n "brownish green" -n purplish -n grey -n "bright yellow green"

all: $(OUT)/tables.md $(OUT)/distributions.png

$(OUT)/train.jsonl $(OUT)/dev.jsonl $(OUT)/test.jsonl: $(OUT)/%.jsonl:
	mkdir -p $(OUT)
	$(if $(CORPUS),ct-filter --allow all $(CORPUS)/$*.csv.gz,ct-data munroe --split $*) -o $@

$(OUT)/vectors.txt:
	mkdir -p $(OUT)
	$(if $(VECTORS),echo '$(VECTORS)',ct-data fasttext) > $@

# Writes the two lists of names, restricted-{train,dev}.jsonl and {order,unseen}.jsonl.
$(OUT)/sets: $(OUT)/train.jsonl $(OUT)/dev.jsonl $(OUT)/test.jsonl
	python sets.py $(OUT)
	touch $@

# A model is named ENCODER-HEAD.
word-of = $(word $1,$(subst -, ,$*))
flags = --encoder $(call word-of,1) $(if $(call word-of,2),$(TRAIN_FLAGS) --vocabulary 0 \
	--vectors "$$(cat $(OUT)/vectors.txt)" \
	--head $(subst smoothed,histogram --smooth-targets,$(call word-of,2)))

$(OUT)/full/%.npz: $(OUT)/train.jsonl $(OUT)/dev.jsonl $(OUT)/vectors.txt
	mkdir -p $(@D)
	ct-train $(OUT)/train.jsonl --dev $(OUT)/dev.jsonl $(flags) -o $@

$(OUT)/restricted/%.npz: $(OUT)/sets $(OUT)/vectors.txt
	mkdir -p $(@D)
	ct-train $(OUT)/restricted-train.jsonl --dev $(OUT)/restricted-dev.jsonl $(flags) -o $@

$(OUT)/full/%.jsonl: $(OUT)/full/%.npz $(OUT)/sets
	for set in test order unseen; do ct-estimate --model $< --summary $(OUT)/$$set.jsonl; done > $@

$(OUT)/restricted/%.jsonl: $(OUT)/restricted/%.npz
	ct-estimate --model $< --summary $(OUT)/unseen.jsonl -o $@

$(OUT)/correlations.md: $(OUT)/train.jsonl
	python correlations.py $< > $@

$(OUT)/tables.md: $(FULL:%=$(OUT)/full/%.jsonl) $(NETWORKS:%=$(OUT)/restricted/%.jsonl) \
		$(OUT)/correlations.md
	python tables.py $(OUT) | cat - $(OUT)/correlations.md > $@

$(OUT)/distributions.png: $(patsubst %,$(OUT)/full/%.npz,kde sowe-histogram gru-histogram gru-mixture)
	for model in $^; do ct-estimate --model $$model --distribution $(FIGURE_NAMES); done | \
		ct-plot - $(OUT)/train.jsonl -o $@
