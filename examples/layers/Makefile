# Do the large models know more about colour than spelling does? Needs the `models` extra.
#
#   make LIST=names.csv
#
# Each model's best layer is chosen on one part of the list, and scored on another, beside its last
# layer and beside spelling alone. The results are in out/table.md and out/layers.png.
SHELL := bash -euo pipefail
.DELETE_ON_ERROR:
.SECONDARY:

OUT ?= out
LIST ?= ../names.csv
CHOOSING_ROWS ?= 1000
REPORTED_ROWS ?= 2000
# These are read at every layer.
MODELS ?= bert roberta t5
# These give one vector a name, the one that their makers would use.
WHOLE_MODELS ?= siglip2

hub-siglip2 = google/siglip2-base-patch16-224
hub_name = $(or $(hub-$*),$*)

.PHONY: all vectors

all: $(OUT)/table.md $(OUT)/layers.png

vectors: $(foreach part,choosing reported,$(MODELS:%=$(OUT)/$(part)-%.npy)) \
	$(patsubst %,$(OUT)/whole-%.npy,ngrams $(WHOLE_MODELS))

$(OUT)/choosing.jsonl $(OUT)/reported.jsonl &:
	mkdir -p $(OUT)
	python split.py $(LIST) $(CHOOSING_ROWS) $(REPORTED_ROWS) $(OUT)

$(OUT)/choosing-%.npy: $(OUT)/choosing.jsonl
	ct-embed $< --model $(hub_name) --layer all -o $@

$(OUT)/reported-%.npy: $(OUT)/reported.jsonl
	ct-embed $< --model $(hub_name) --layer all -o $@

$(OUT)/whole-%.npy: $(OUT)/reported.jsonl
	ct-embed $< --model $(hub_name) -o $@

$(OUT)/layers-%.jsonl: $(OUT)/choosing-%.npy
	python scores.py layers $(OUT) $*

$(OUT)/layers.png: $(MODELS:%=$(OUT)/layers-%.jsonl)
	ct-plot $^ -o $@

$(OUT)/table.md: $(MODELS:%=$(OUT)/layers-%.jsonl) vectors
	python scores.py table $(OUT) $(MODELS) $(WHOLE_MODELS) > $@
