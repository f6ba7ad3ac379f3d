# Rebuilds the files of colortools/data. README.md says what each target needs, and in what order.
SHELL := bash -euo pipefail

DATA ?= $(error give DATA=folder)
LISTS ?= $(error give LISTS=folder)
DICTIONARIES ?= /usr/share
NPM ?= $(error give NPM=folder)
WORD_LISTS ?= /usr/share/dict/american-english-insane /usr/share/dict/british-english-insane
# The commit of release 0.3.0, whose network is one of the new one's teachers. Leave it empty for none.
EARLIER ?= 89dab10
X11 ?= /usr/share/X11/rgb.txt
OUT ?= out
PACKAGE := ../colortools/data
MODEL ?= $(PACKAGE)/built-in.npz
FEATURES ?= $(OUT)/features
SURVEY = $(DATA)/munroe/train.csv.gz
BUILD = mkdir -p $(OUT) && python -m model.build $(DATA) --cache $(FEATURES) $(FLAGS)

.PHONY: all languages model memory folds confidence titles suggestions yardsticks tables figures

all: languages model titles folds confidence suggestions yardsticks

# The other languages are built on English's words, and English's names on all the languages.
languages:
	python -m languages.english words $(DATA)
	python -m languages.build --dictionaries $(DICTIONARIES) --data $(DATA)
	python -m languages.english names $(DATA)
	python -m real_words $(WORD_LISTS)

model: $(if $(EARLIER),$(OUT)/earlier.npz)
	$(BUILD) $(if $^,--earlier $^) --output $(MODEL)

$(OUT)/earlier.npz:
	mkdir -p $(OUT)
	git show $(EARLIER):colortools/data/built-in.npz > $@

# This keeps the network, and renews the memory of names after a change to how words are read.
memory:
	$(BUILD) --network $(MODEL) --output $(MODEL)

# Each of these two models is built without a third of the makers, so it can be measured on them.
folds:
	$(BUILD) --teachers 1 --leave-out dev --output $(OUT)/dev.npz
	$(BUILD) --teachers 1 --leave-out test --output $(OUT)/test.npz

confidence:
	python -m confidence fit $(DATA) $(OUT)/dev.npz $(OUT)/test.npz

titles:
	python -m titles.train $(DATA) $(FEATURES)

suggestions:
	python -m suggestions $(SURVEY) $(PACKAGE)/suggestions.csv

yardsticks:
	python -m yardsticks $(DATA) $(OUT)/dev.npz $(OUT)/test.npz

# These seldom change. Each model holds its own copy of the cells, so build it again after them.
tables:
	python -m model.cells $(DATA) $(PACKAGE)/cells.npz
	python -m keywords $(DATA) $(X11) $(PACKAGE)/keywords.txt
	python -m comparatives $(SURVEY) > $(PACKAGE)/comparatives.csv
	python -m lemmas

figures:
	python -m model.evaluate $(DATA) $(LISTS)/xkcd-rgb.txt $(OUT)/test.npz
	python -m confidence report $(DATA) $(OUT)/dev.npz $(OUT)/test.npz
	python -m design_systems $(NPM)
	python -m titles.evaluate $(DATA) $(FEATURES)
	python -m languages.evaluate $(DATA) $(LISTS)
	python -m filter_figures $(DATA)
	python -m typo_figures $(DATA)
