# Rebuilds colortools/data/languages, and the figures of docs/languages.md.
#
#   make DATA=folder files                # about five minutes
#   make DATA=folder LISTS=folder figures
#
# DATA holds the lists that split.py names, and languages/<code>.csv. LISTS holds farbnamen.csv and
# ral-multilingual.csv. Needs the `dev` extra, and the dictionaries that docs/languages.md names.
SHELL := bash -euo pipefail
.DELETE_ON_ERROR:

DATA ?= $(error give DATA=folder)
LISTS ?= $(error give LISTS=folder)
DICTIONARIES ?= /usr/share/dictd
OUT ?= out
ENGLISH := $(OUT)/train/en.jsonl

.PHONY: files figures

# The others are built on English's words, and English's doubts on the others.
files: $(ENGLISH)
	python english.py words $<
	python build.py de es fr it nl pt ru zh und --dictionaries $(DICTIONARIES) --lists $(OUT)/train
	python english.py doubts $<

figures: $(ENGLISH)
	python evaluate.py $(DATA) $(LISTS) $(OUT)

$(ENGLISH):
	python split.py $(DATA) $(OUT)
