PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test test-browser test-install test-bounds lint bench notebooks

lab: .venv/ready
	$(BIN)/aoc-life lab . $(ARGS)

test: .venv/ready
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadscope $(ARGS)

test-browser: .venv/ready-dev
	$(BIN)/python -m pytest tests/browser -m browser $(ARGS)

test-install: .venv/ready-dev
	$(BIN)/python -m pytest tests/test_install.py -m install $(ARGS)

# Its own cache, since Numba would otherwise load kernels compiled without the checks.
test-bounds: .venv/ready
	NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR=.venv/bounds-cache $(BIN)/python -m pytest -n 2 \
		tests/life tests/arrowslit tests/garden tests/evo tests/test_damage.py $(ARGS)

lint: .venv/ready-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/ready
	$(BIN)/python -m benchmarks $(ARGS)

notebooks: .venv/ready
	$(BIN)/python tools/refresh_notebooks.py $(ARGS)
	$(BIN)/python tools/make_gif.py

.venv/ready: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "aoc-life needs Python 3.11 or newer: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

.venv/ready-dev: .venv/ready requirements-dev.txt
	$(BIN)/python -m pip install -r requirements-dev.txt
	touch $@
