PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: demo test lint messages lock

# make demo ARGS="--port 8080"
demo: .venv/.installed
	@$(BIN)/senato demo $(ARGS)

test: .venv/.installed-test
	$(BIN)/pytest $(ARGS)

lint: .venv/.installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs GNU gettext.
messages: .venv/.installed
	$(BIN)/senato makemessages --locale it --ignore tests --no-location --no-obsolete --no-wrap
	msgfmt --check-format locale/it/LC_MESSAGES/django.po -o locale/it/LC_MESSAGES/django.mo

# Needs uv.
lock:
	uv pip compile pyproject.toml --upgrade --all-extras --universal --python-version 3.15 \
		--no-header --no-annotate --quiet --output-file constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "Python 3.15 or later is needed: name one with PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv. The first time takes a few minutes."
	@$(INSTALL) .
	@touch $@

.venv/.installed-%: .venv/.installed
	@$(INSTALL) ".[$*]"
	@touch $@
