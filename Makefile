# Each target sets up all that it needs in $(VENV). Only Python 3.11 or later must be installed.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# The tests start hundreds of processes, and each would compile the whole bot afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint docs lock

demo: $(VENV)/.installed-demo
	$(BIN)/hazardbot demo

test: $(VENV)/.installed-dev
	$(BIN)/python -m pytest -n auto --dist worksteal -rfEs

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)/.installed-demo
	$(BIN)/python -m tools.manual

lock: $(VENV)/.installed-demo
	$(BIN)/python -m tools.lock

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed-demo: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[demo]'
	touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
