# `make run` serves and `make test` checks everything. Each sets up what it needs the first time.

PYTHON ?= python3
BIN := .venv/bin
PINS := constraints.txt
# The system's certificates, as pip would be told to use, so that this works behind a company's proxy.
export UV_SYSTEM_CERTS ?= true
# Without bytecode, every start is slower and takes more memory.
unexport PYTHONDONTWRITEBYTECODE
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --constraint $(PINS)

.PHONY: run test lint format test-cluster bench screenshots chromium pins

run: .venv/.run
	$(BIN)/bloodied serve $(ARGS)

test: lint chromium
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

# The storage, race and two-process tests on PostgreSQL and Redis. ARGS=tests runs the whole suite on them.
test-cluster: chromium
	.ci/with-services $(BIN)/pytest $(or $(ARGS),-m "storage or cluster")

bench: chromium
	$(BIN)/python -m tests.bench $(ARGS)

screenshots: chromium
	$(BIN)/python -m tests.screenshots

chromium: .venv/.dev
	@.ci/install chromium

pins: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--all-extras --group dev --output-file $(PINS) $(ARGS) pyproject.toml

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint $(PINS) uv

.venv/.run: pyproject.toml $(PINS) | $(BIN)/uv
	$(INSTALL) --editable .
	@touch $@

.venv/.dev: pyproject.toml $(PINS) | $(BIN)/uv
	$(INSTALL) --editable '.[cluster]' --group dev
	@touch $@ .venv/.run
