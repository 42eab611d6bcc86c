PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist worksteal
# Without bytecode, each process that a test starts would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo test test-postgresql test-firefox lint bench screenshots

run: .venv/installed
	$(BIN)/quizapp serve $(ARGS)

demo: .venv/installed
	$(BIN)/quizapp demo $(ARGS)

test: .venv/installed-dev
	$(PYTEST) $(ARGS)

test-postgresql: .venv/installed-dev
	$(PYTEST) --postgresql tests/site tests/web tests/lti tests/browser/test_faults.py $(ARGS)

test-firefox: .venv/installed-dev
	$(PYTEST) --firefox tests/browser $(addprefix --ignore=tests/browser/test_,every_page.py phone.py) $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed
	$(BIN)/python benchmarks/questions.py
	$(BIN)/python benchmarks/written.py
	$(BIN)/python -m benchmarks.gradebook
	$(BIN)/python -m benchmarks.papers
	$(BIN)/python -m benchmarks.locks
	$(BIN)/python -m benchmarks.learners

screenshots: .venv/installed-dev
	$(BIN)/python scripts/screenshots.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "quizapp needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { echo "$(PYTHON) cannot make a virtual environment. On Debian or Ubuntu, run: sudo apt install python3-venv" >&2; exit 1; }
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv. The first time takes a minute."
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --editable '.[dev]'
	touch $@
