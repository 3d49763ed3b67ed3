PYTHON ?= python3
JOBS ?= 3
BIN := .venv/bin
# Named after this folder, so that a checkout that was moved or copied installs itself again.
INSTALLED := .venv/installed-$(firstword $(shell pwd -P | cksum))
DEMO_DATA := .venv/demo-data

.PHONY: demo test lint install constraints

# Plays a tournament of the sample bots, anew each time.
demo: $(INSTALLED)
	@rm -rf $(DEMO_DATA)
	$(BIN)/fracas tournament run examples/demo.toml --data $(DEMO_DATA) --watch

test: $(INSTALLED)-dev
	$(BIN)/python -m pytest --numprocesses $(JOBS) --dist loadfile $(ARGS)

lint: $(INSTALLED)-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	for platform in linux win32 darwin; do $(BIN)/mypy --platform $$platform || exit; done
	$(BIN)/lint-imports

install: $(INSTALLED)

# Pins the newest versions that pyproject.toml allows.
constraints:
	@fresh=$$(mktemp -d) && trap 'rm -rf "$$fresh"' EXIT && $(PYTHON) -m venv "$$fresh" && \
	"$$fresh/bin/python" -m pip install --quiet --editable '.[dev,fuzz]' && \
	"$$fresh/bin/python" -m pip freeze --exclude-editable > "$$fresh/pins" && cp "$$fresh/pins" constraints.txt

$(INSTALLED): pyproject.toml constraints.txt
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || { \
	  $(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	    { echo "Fracas needs Python 3.11 or later. Install one, and name it: make PYTHON=python3.11"; exit 1; }; \
	  $(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || \
	    { echo "$(PYTHON) lacks its venv module. On Debian and Ubuntu: apt install python3-venv"; exit 1; }; \
	  $(PYTHON) -m venv --clear .venv; } >&2
	@echo "Installing Fracas in .venv."
	@$(PIP_INSTALL) .
	@rm -f .venv/installed-* && touch $@

$(INSTALLED)-dev: $(INSTALLED)
	@echo "Installing the tools for tests in .venv."
	@$(PIP_INSTALL) '.[dev]'
	@touch $@

PIP_INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt --editable
