# White et al. (2019): Tables 1 to 6, Figures 7 and 8, and the appendix. Needs the `all` extra and
# scikit-image.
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

ENCODERS := sowe cnn gru lstm
NETWORKS := gru-mixture sowe-mixture $(foreach e,$(ENCODERS),$e-histogram $e-point)
FULL := $(NETWORKS) $(ENCODERS:%=%-smoothed) kde mean
# The names that the paper's text cites from its Figures 7 and 8.
FIGURE_NAMES := -n "greenish brown" -n "brownish green" -n purple-pink -n pink-purple -n purple \
	-n purplish -n greenish -n white -n grey -n black

all: $(OUT)/tables.md $(OUT)/figure-7.png $(OUT)/figure-8.png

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

$(OUT)/figure-7.png: $(patsubst %,$(OUT)/full/%.npz,kde $(ENCODERS:%=%-histogram))
	for model in $^; do ct-estimate --model $$model --distribution $(FIGURE_NAMES); done | \
		ct-plot - $(OUT)/train.jsonl -o $@

$(OUT)/figure-8.png: $(patsubst %,$(OUT)/full/%.npz,mean $(ENCODERS:%=%-point))
	python points.py $@ $^ $(FIGURE_NAMES)
