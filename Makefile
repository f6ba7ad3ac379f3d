# make 3.81, which macOS has, ignores .SHELLFLAGS.
SHELL := bash -euo pipefail
.DELETE_ON_ERROR:

PYTHON ?= python3
VENV ?= .venv
MODEL ?= ngrams
LIST ?= examples/names.csv

export PATH := $(abspath $(VENV))/bin:$(PATH)
# Packages are installed uncompiled, which is quicker as long as Python may compile them on use.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install demo test lint bench docs

install: $(VENV)/has-base

demo: $(VENV)/has-$(if $(filter ngrams,$(MODEL)),base,models)
	mkdir -p out
	ct-estimate -n "heather oatmeal" -n "matcha with too much milk" -n "dusty rose" --format table
	ct-estimate $(LIST) --worst 10 --format table
	ct-filter $(LIST) | ct-score -o out/scored.jsonl
	ct-estimate out/scored.jsonl | ct-plot -o out/report.html
	ct-embed out/scored.jsonl --model $(MODEL) --base64 | ct-align --by concreteness --format table
	@echo "Open out/report.html in a browser."

test: $(VENV)/has-test
	OMP_NUM_THREADS=1 python -m pytest -n auto --maxprocesses 4

lint: $(VENV)/has-test
	ruff check .
	ruff format --check .
	mypy --strict colortools

# ONLY names some of the benchmarks, as in make bench ONLY="score rsa".
bench: $(VENV)/has-bench
	python benchmarks/run.py $(ONLY)

docs: $(VENV)/has-base
	python man/generate.py
	python docs/refresh.py

extras-models := [models]
extras-test := [all,dev]
extras-bench := [all,dev,bench]

$(VENV)/bin/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-%: pyproject.toml constraints.txt | $(VENV)/bin/python
	python -m pip install --quiet --disable-pip-version-check --no-compile \
		--constraint constraints.txt --editable '.$(extras-$*)'
	touch $@
