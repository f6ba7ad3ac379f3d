# Rebuilds the files of colortools/data. README.md says what each target needs, and in what order.
SHELL := bash -euo pipefail

DATA ?= $(error give DATA=folder)
LISTS ?= $(error give LISTS=folder)
DICTIONARIES ?= /usr/share/dictd
X11 ?= /usr/share/X11/rgb.txt
OUT ?= out
PACKAGE := ../colortools/data
MODEL ?= $(PACKAGE)/built-in.npz
FEATURES ?= $(OUT)/features
SURVEY = $(DATA)/munroe/train.csv.gz
BUILD = mkdir -p $(OUT) && python -m model.build $(DATA) --cache $(FEATURES) $(FLAGS)

.PHONY: all languages model titles suggestions yardsticks tables figures

all: languages model titles suggestions yardsticks

# The others are built on English's words, and its words' foreignness on the others.
languages:
	python -m languages.english words $(DATA)
	python -m languages.build de es fr it nl pt ru zh und --dictionaries $(DICTIONARIES) --data $(DATA)
	python -m languages.english names $(DATA)

model:
	$(BUILD) --output $(MODEL)

titles:
	python -m titles.train $(DATA) $(FEATURES)

suggestions:
	python -m suggestions $(SURVEY) $(PACKAGE)/suggestions.csv

yardsticks:
	$(BUILD) --output $(OUT)/more-held-out.npz --hold-out-more
	python -m yardsticks $(DATA) $(OUT)/more-held-out.npz

# These seldom change. Each model holds its own copy of the cells, so build it again after them.
tables:
	python -m model.cells $(DATA) $(PACKAGE)/cells.npz
	python -m keywords $(DATA) $(X11) $(PACKAGE)/keywords.txt
	python -m comparatives $(SURVEY) > $(PACKAGE)/comparatives.csv
	python -m lemmas

figures:
	$(BUILD) --output $(OUT)/makers-left-out.npz --leave-out test
	python -m model.evaluate $(DATA) $(LISTS)/xkcd-rgb.txt $(OUT)/makers-left-out.npz
	python -m titles.evaluate $(DATA) $(FEATURES)
	python -m languages.evaluate $(DATA) $(LISTS)
	python -m filter_figures $(DATA)
