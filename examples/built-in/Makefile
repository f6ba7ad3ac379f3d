# Rebuilds everything in colortools/data, and the figures of docs/estimator.md.
#
#   make DATA=folder          # trains and scores, in out/
#   make DATA=folder install  # puts the model in the package
#
# The folder holds munroe/{train,test}.csv.gz, colornames/{train,dev}.csv and color-name-list.csv,
# each with name and hex. Needs the `all` extra and spaCy's en_core_web_lg.
SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DELETE_ON_ERROR:

DATA ?= $(error give DATA=folder)
OUT ?= out
# The shipped model's features were in bfloat16. Use float32 on a processor without it.
DTYPE ?= bfloat16
PACKAGE := ../../colortools/data
SURVEY = $(DATA)/munroe/train.csv.gz
FEATURES := $(OUT)/siglip.jsonl $(OUT)/mpnet.jsonl $(OUT)/spacy.jsonl

.PHONY: all install tables

all: $(OUT)/figures.md

install: $(OUT)/built-in.npz
	cp $< $(PACKAGE)/

# Train after a change of cells: each model holds its own copy.
tables: $(OUT)/train.jsonl
	python cells.py $(PACKAGE)/cells.npz $(SURVEY) $<
	python suggestions.py $(SURVEY) > $(PACKAGE)/suggestions.csv
	python comparatives.py $(SURVEY) > $(PACKAGE)/comparatives.csv

$(OUT)/train.jsonl:
	mkdir -p $(OUT)
	python split.py $(DATA) $(OUT)

$(OUT)/tune.jsonl: $(OUT)/train.jsonl
	cat $(OUT)/tune-crowd.jsonl $(OUT)/tune-paints.jsonl > $@

$(OUT)/words.jsonl: $(OUT)/train.jsonl
	python vocabulary.py $< $(SURVEY) > $@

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

$(OUT)/built-in.npz: $(OUT)/train.jsonl $(OUT)/tune.jsonl $(FEATURES)
	ct-train $< $(SURVEY) --dev $(OUT)/tune.jsonl $(FEATURES:%=--features %) -o $@

$(OUT)/figures.md: $(OUT)/built-in.npz
	python evaluate.py $(DATA) $(OUT) > $@
