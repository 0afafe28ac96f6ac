PYTHON_VERSION := $(shell cat .python-version)
PYTHON ?= python$(PYTHON_VERSION)
PORT ?= 8000
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c deploy/constraints.txt
BIOME := npx --yes @biomejs/biome@2.6.12

.PHONY: demo test test-sqlite test-postgres test-visual lint pins

demo: $(VENV)/installed
	@exec $(BIN)/tablegold demo --port $(PORT)

test: test-sqlite test-postgres

test-sqlite: $(VENV)/installed-test
	@deploy/install-packages.sh browser
	$(BIN)/pytest -q

test-postgres: $(VENV)/installed-test
	@deploy/install-packages.sh browser services
	$(BIN)/python -m tests.services $(BIN)/pytest -q --ignore=tests/extraction -m "not own_home"

# Not part of `test`: PyTorch and the networks' weights are several gigabytes.
test-visual: $(VENV)/installed-test
	@deploy/install-packages.sh browser
	$(INSTALL) -e '.[visual]'
	$(BIN)/python -c 'import diskcache, timm, torch'
	$(BIN)/pytest -q tests/extraction/genuine -k "visual or resnet50 or vgg16"

lint: $(VENV)/installed-test $(VENV)/installed-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) lint --error-on-warnings frontend/static/js frontend/static/css

# Needs uv. Run it after changing the dependencies in pyproject.toml.
pins:
	uv pip compile --quiet --universal --upgrade --python-version $(PYTHON_VERSION) \
		--no-annotate --no-header --all-extras pyproject.toml -o deploy/constraints.txt

$(BIN)/python:
	@$(PYTHON) -V >/dev/null 2>&1 || { echo "Tablegold needs Python $(PYTHON_VERSION)." \
		"Install it, or name it: make PYTHON=/path/to/python$(PYTHON_VERSION)" >&2; exit 1; }
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/installed: pyproject.toml deploy/constraints.txt | $(BIN)/python
	@echo "Installing Tablegold into $(VENV). The first time takes a few minutes."
	$(INSTALL) -e .
	@touch $@

$(VENV)/installed-%: pyproject.toml deploy/constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[$*]'
	@touch $@ $(VENV)/installed
