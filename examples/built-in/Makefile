# Rebuilds the estimator's files in colortools/data, and the figures of docs/estimator.md.
#
#   make DATA=folder XKCD=rgb.txt   # trains and scores, in out/: about 15 minutes of one core
#   make DATA=folder install        # puts the model in the package
#
# corpus.py lists the files of the folder. XKCD is the survey's own table of swatches, which is only
# scored. Needs the `all` and `dev` extras.
#
# The first stage is the model of release 0.1.0, taken from git. FIRST=out/first.npz trains one
# afresh, which takes hours and needs spaCy's en_core_web_lg.
SHELL := bash -euo pipefail
.DELETE_ON_ERROR:

DATA ?= $(error give DATA=folder)
XKCD ?= $(error give XKCD=rgb.txt)
X11 ?= /usr/share/X11/rgb.txt
OUT ?= out
RELEASE := 7dd40bf
FIRST ?= $(OUT)/release/colortools/data/built-in.npz
DTYPE ?= float32
PACKAGE := ../../colortools/data
SURVEY = $(DATA)/munroe/train.csv.gz
TRADES := fabric filament foundation house-paints model-paints reference-lists
FEATURES := $(OUT)/siglip.jsonl $(OUT)/mpnet.jsonl $(OUT)/spacy.jsonl

.PHONY: all install tables

all: $(OUT)/figures.md

# The suggestions hold the installed model's swatches.
install: $(OUT)/built-in.npz
	cp $< $(PACKAGE)/
	python suggestions.py $(SURVEY) > $(PACKAGE)/suggestions.csv

# Train after a change of cells: each model holds its own copy.
tables: $(OUT)/train.jsonl
	python cells.py $(PACKAGE)/cells.npz $(SURVEY) $<
	python comparatives.py $(SURVEY) > $(PACKAGE)/comparatives.csv
	python keywords.py $(DATA) $(X11) > $(PACKAGE)/keywords.txt

$(OUT)/release/colortools/data/built-in.npz:
	mkdir -p $(OUT)/release
	git -C ../.. archive $(RELEASE) colortools | tar -x -C $(OUT)/release

$(OUT)/built-in.npz: $(FIRST)
	python build.py $(DATA) $< $(OUT) $(TRADES)

$(OUT)/figures.md: $(OUT)/built-in.npz $(OUT)/release/colortools/data/built-in.npz
	python evaluate.py $(DATA) $(OUT) $(XKCD) > $@

# The first stage

$(OUT)/train.jsonl:
	mkdir -p $(OUT)
	python corpus.py $(DATA) $(OUT)

$(OUT)/words.jsonl: $(OUT)/train.jsonl
	python common_words.py $< $(SURVEY) > $@

$(OUT)/rare-words.jsonl: $(OUT)/words.jsonl
	python rare_words.py $< > $@

$(OUT)/siglip.jsonl: $(OUT)/words.jsonl
	ct-embed $< --model google/siglip-base-patch16-224 --dtype $(DTYPE) --base64 -o $@ \
		--template 'a plain solid background in the color of {}'

$(OUT)/mpnet.jsonl: $(OUT)/words.jsonl $(OUT)/rare-words.jsonl
	ct-embed $^ --model sentence-transformers/all-mpnet-base-v2 --dtype $(DTYPE) --base64 -o $@ \
		--template 'the color of {}'

$(OUT)/spacy.jsonl: $(OUT)/words.jsonl $(OUT)/rare-words.jsonl
	ct-embed $^ --model en_core_web_lg --base64 -o $@

$(OUT)/first.npz: $(OUT)/train.jsonl $(FEATURES)
	ct-train $< $(SURVEY) --dev $(OUT)/tune.jsonl $(FEATURES:%=--features %) -o $@
