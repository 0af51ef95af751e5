PYTHON ?= python3
PYTHON313 ?= python3.13
FIREFOX ?= firefox-esr
# .venv holds only what a reader gets, so that `make test` cannot come to need more.
BIN := .venv/bin
DEV := .venv-dev/bin
INTEL_MAC := NUMBA_CACHE_DIR=$(CURDIR)/.venv-intel-mac/cache .venv-intel-mac/bin/python

.PHONY: lab edit site lint bench notebooks
.PHONY: test test-peers test-lessons test-browser test-course test-site
.PHONY: test-hosts test-bounds test-colab test-firefox test-install test-intel-mac test-thorough
.PHONY: test-windows

lab: .venv/ready
	$(BIN)/aoc-life lab $(ARGS)

# For authors: the lessons that git tracks, and not a reader's copy of them.
edit: .venv/ready
	$(BIN)/aoc-life lab . $(ARGS)

site: .venv-dev/ready
	$(DEV)/python -m website $(ARGS)

lint: .venv-dev/ready
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy

bench: .venv-dev/ready
	$(DEV)/python -m benchmarks $(ARGS)

notebooks: .venv/ready
	$(BIN)/python tools/refresh_notebooks.py $(ARGS)
	$(BIN)/python tools/make_gif.py

# What every change must pass.

test: .venv/ready
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadscope $(ARGS)

test-peers: .venv-dev/ready
	$(DEV)/python -m pytest tests -m peers $(ARGS)

test-lessons: .venv/ready
	$(BIN)/python -m pytest tests -m "lessons and not thorough" $(ARGS)

test-browser: .venv-dev/ready
	$(DEV)/python -m pytest -n 2 tests/browser -m "browser and not thorough" $(ARGS)

test-course: .venv-dev/ready
	$(DEV)/python -m pytest tests -m "course and not thorough" $(ARGS)

test-site:
	$(MAKE) site ARGS=
	$(DEV)/python -m pytest tests/browser -m "site and not thorough" $(ARGS)

# What a release must pass too: other machines, versions and browsers.

test-hosts: test-bounds test-colab test-firefox test-install test-intel-mac test-thorough test-windows

# Its own cache, since Numba would otherwise load kernels compiled without the checks.
test-bounds: .venv/ready
	NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR=$(CURDIR)/.venv/bounds-cache \
		$(BIN)/python -m pytest -n 2 tests/life tests/arrowslit tests/garden tests/evo tests/test_damage.py $(ARGS)

test-colab: .venv-dev/ready .venv-colab/ready
	.venv-colab/bin/python -m pip install --force-reinstall --no-deps .
	.venv-colab/bin/aoc-life compile
	$(DEV)/python -m pytest -n 2 tests/browser -m hosted $(ARGS)

# Playwright cannot give Firefox a touch screen, a dark theme or print styles, or see its downloads.
test-firefox: .venv-firefox/ready
	$(MAKE) site ARGS=
	FIREFOX=$(FIREFOX) PYTHONPATH=$(CURDIR)/.venv-firefox $(DEV)/python -m pytest tests/browser -m firefox $(ARGS)

test-install: .venv-dev/ready
	$(DEV)/python -m pytest tests/test_install.py tests/test_platforms.py -m install $(ARGS)

# The lessons and their tests, on the versions that an Intel Mac gets.
test-intel-mac: .venv-intel-mac/ready
	$(INTEL_MAC) -m aoc_life compile
	$(INTEL_MAC) -m pytest -n 2 --dist loadscope notebooks $(ARGS)
	$(INTEL_MAC) -m pytest tests -m "lessons and not thorough" $(ARGS)

test-thorough:
	$(MAKE) site ARGS=
	$(DEV)/python -m pytest -n 2 tests -m thorough $(ARGS)

test-windows: .venv-dev/ready
	$(DEV)/python -m pytest tests/browser/test_windows.py -m windows -rP $(ARGS)

# The environments.

.venv/ready: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "aoc-life needs Python 3.11 or newer: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

# uv fills this one in a fifth of the time that pip takes.
.venv-dev/ready: requirements-dev.txt requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv-dev
	$(DEV)/python -m pip install "$$(grep ^uv== requirements-dev.txt)"
	$(DEV)/uv pip install --quiet --python $(DEV)/python -r requirements-dev.txt
	touch $@

# In two steps, as on Colab: its packages are there first, and ours must leave them as they are.
.venv-colab/ready: tests/colab.txt pyproject.toml
	$(PYTHON313) -m venv --clear .venv-colab
	.venv-colab/bin/python -m pip install -r tests/colab.txt
	.venv-colab/bin/python -m pip install ".[test]"
	touch $@

# Resolved as for that machine, and then installed as for this one.
.venv-intel-mac/ready: .venv-dev/ready
	$(DEV)/uv venv --quiet --clear --python $(DEV)/python .venv-intel-mac
	$(DEV)/uv pip compile --quiet --python-platform x86_64-apple-darwin requirements.txt -o .venv-intel-mac/pins.txt
	$(DEV)/uv pip sync --quiet --python .venv-intel-mac .venv-intel-mac/pins.txt
	touch $@

# Later Playwrights begin with a command that Firefox 153 does not know.
.venv-firefox/ready: .venv-dev/ready
	$(DEV)/uv pip install --quiet --python $(DEV)/python --target .venv-firefox playwright==1.64.1
	touch $@
