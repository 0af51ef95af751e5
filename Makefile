PYTHON ?= python3
PYTHON313 ?= python3.13
BIN := .venv/bin

.PHONY: lab site lint bench notebooks
.PHONY: test test-lessons test-bounds test-browser test-course test-hosted test-install test-site

lab: .venv/ready
	$(BIN)/aoc-life lab . $(ARGS)

test: .venv/ready
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadscope $(ARGS)

test-lessons: .venv/ready
	$(BIN)/python -m pytest -n 2 --dist loadscope tests -m lessons $(ARGS)

test-browser: .venv/ready-dev
	$(BIN)/python -m pytest -n 2 tests/browser -m browser $(ARGS)

test-course: .venv/ready-dev
	$(BIN)/python -m pytest tests -m course $(ARGS)

test-hosted: .venv/ready-dev .venv-colab/ready
	.venv-colab/bin/python -m pip install --force-reinstall --no-deps .
	$(BIN)/python -m pytest -n 2 tests/browser -m hosted $(ARGS)

test-site: site
	$(BIN)/python -m pytest tests/browser -m site $(ARGS)

site: .venv/ready-dev
	$(BIN)/python -m website $(ARGS)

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

# In two steps, as on Colab: its packages are there first, and ours must leave them as they are.
.venv-colab/ready: tests/colab.txt pyproject.toml
	$(PYTHON313) -m venv --clear .venv-colab
	.venv-colab/bin/python -m pip install -r tests/colab.txt
	.venv-colab/bin/python -m pip install ".[test]"
	touch $@
