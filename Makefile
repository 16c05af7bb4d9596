PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --no-compile --disable-pip-version-check --constraint constraints.txt
# INSTALLER=uv is several times as fast, but reads none of pip's settings, such as a mirror.
export INSTALLER ?= pip
export UV_SYSTEM_CERTS ?= true
ifeq ($(INSTALLER),uv)
INSTALL := $(PIP) uv && $(BIN)/uv pip install --quiet --python .venv --constraint constraints.txt
else
INSTALL := $(PIP)
endif
# Only the modules in use get compiled, so that work must be kept.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint pytest browser chromium soak bench wheel

run: .venv/run-ready
	$(BIN)/leaguebot run --or-demo

# Two targets, so that with --jobs the linters use the time that tests spend waiting.
test: lint pytest

lint: .venv/test-ready
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

pytest: .venv/test-ready
	$(BIN)/pytest --quiet --numprocesses auto --dist worksteal

browser: .venv/test-ready chromium
	$(BIN)/pytest --quiet tests/browser

# It needs no .venv, so that with --jobs it installs while other targets run.
chromium:
	@$(PYTHON) tests/browser/chromium.py

wheel: .venv/test-ready
	$(BIN)/python -m tests.wheel

soak: .venv/test-ready
	$(BIN)/python -m tests.faults.soak

bench: .venv/test-ready
	$(BIN)/python -m tests.bench

.venv/run-ready: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[demo]'
	touch $@

.venv/test-ready: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[demo,dev]'
	touch $@ .venv/run-ready

$(BIN)/pip:
	@$(PYTHON) -m bot.requirements
	$(PYTHON) -m venv .venv
