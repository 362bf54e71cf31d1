# `make run` serves and `make test` checks everything. Each sets up what it needs the first time.

PYTHON ?= python3
BIN := .venv/bin
PINS := constraints.txt
# The system's certificates, as pip would be told to use, so that this works behind a company's proxy.
export UV_SYSTEM_CERTS ?= true
# Without bytecode, every start is slower and takes more memory.
unexport PYTHONDONTWRITEBYTECODE
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --constraint $(PINS)
LOWEST := .venv/lowest
# Between them, these use every dependency.
LOWEST_TESTS := tests/importers tests/campaigns/test_portraits.py tests/promises/test_sockets.py \
	$(patsubst %,tests/hosting/test_%.py,addresses bodies environment forms memory slow_devices starting static)

.PHONY: run test test-long lint format test-cluster test-lowest wheels floors test-browsers bench screenshots chromium pins

run: .venv/.run
	$(BIN)/bloodied serve $(ARGS)

test: lint chromium
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m "not long" $(ARGS)

# Whole fights in Chromium, and the tours of every page and every control.
test-long: chromium
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m long $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djlint templates --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIN)/djlint templates --reformat --warn

# The storage, race and two-process tests on PostgreSQL and Redis. ARGS=tests runs the whole suite on them.
test-cluster: chromium
	.ci/with-services $(BIN)/pytest $(or $(ARGS),-m "storage or cluster")

# The oldest release of everything that pyproject.toml allows, in an environment of its own. ARGS names other tests.
test-lowest: | $(BIN)/uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(LOWEST) --resolution lowest --only-binary :all: \
		--all-extras --requirement pyproject.toml
	$(BIN)/uv pip install --quiet --python $(LOWEST) --constraint $(PINS) hypothesis pytest pytest-django websockets
	$(LOWEST)/bin/pytest $(or $(ARGS),$(LOWEST_TESTS))

wheels: | $(BIN)/uv
	.ci/wheels

# The scripts, styles and templates against MDN's data on the oldest browsers that they must work in.
floors: .venv/.dev tests/floors/node_modules
	node --test tests/floors/check.test.js
	node tests/floors/check.js .venv/lib/python*/site-packages/django_htmx/static/django_htmx/htmx-4.js

# A short fight in Firefox and in WebKit. ARGS="-k firefox" leaves out WebKit, which needs Linux.
test-browsers: floors
	@.ci/install firefox webkit
	$(BIN)/pytest tests/engines $(ARGS)

bench: chromium
	$(BIN)/python -m tests.bench $(ARGS)

screenshots: chromium
	$(BIN)/python -m tests.screenshots

chromium: .venv/.dev
	@.ci/install chromium

pins: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--all-extras --group dev --output-file $(PINS) $(ARGS) pyproject.toml

tests/floors/node_modules: tests/floors/package-lock.json
	@.ci/install node
	cd tests/floors && npm ci --loglevel error
	@touch $@

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint $(PINS) uv

.venv/.run: pyproject.toml $(PINS) | $(BIN)/uv
	$(INSTALL) --editable .
	@touch $@

.venv/.dev: pyproject.toml $(PINS) | $(BIN)/uv
	$(INSTALL) --editable '.[cluster]' --group dev
	@touch $@ .venv/.run
