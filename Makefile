PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo test run lint bench screenshots

# Flags go in ARGS, as in: make demo ARGS=--no-browser
demo: .venv/has-demo
	@exec $(BIN)/hexwing demo $(ARGS)

run: .venv/has-bot
	@exec $(BIN)/hexwing run $(ARGS)

test: .venv/has-dev
	$(BIN)/pytest --numprocesses auto $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-dev
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: .venv/has-dev
	$(BIN)/python -m tests.browser.screenshots

$(BIN)/pip:
	@$(PYTHON) -m venv .venv

.venv/has-bot: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Hexwing into .venv" >&2
	@$(PIP) --editable . >&2
	@touch $@

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Hexwing and its $* packages into .venv" >&2
	@$(PIP) --editable '.[$*]' >&2
	@touch $@
