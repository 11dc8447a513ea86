# The two commands are `make run` and `make test`. Each sets up what it needs first.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test lint bench balance chromium postgres

# Flags go in ARGS: make run ARGS="--port 9000"
run: $(VENV)/.runtime
	$(BIN)/tablewright serve $(ARGS)

test: lint chromium postgres
	$(BIN)/pytest -n auto $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy src benchmarks
	$(BIN)/lint-imports

bench: postgres
	$(BIN)/python -m benchmarks $(ARGS)

balance: $(VENV)/.dev
	$(BIN)/python -m benchmarks.balance $(ARGS)

chromium: $(VENV)/.dev
	@sh .ci/install-chromium $(BIN)/python

postgres: $(VENV)/.dev
	@sh .ci/install-postgres $(VENV)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# These two files only mark when an install was last done.
$(VENV)/.runtime: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e ".[dev]"
	@touch $@ $(VENV)/.runtime
