# Each target sets up what it needs in .venv, from the hash-pinned requirements.

NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$python && break; done)

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Tests start hundreds of processes, so they keep bytecode, and they wait enough to fill one more core.
PYTEST = PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --dist worksteal \
	--numprocesses $$(($$(getconf _NPROCESSORS_ONLN) + 1))
# A third party's build of the server is the last resort.
REDIS := $(if $(shell command -v redis-server || command -v valkey-server),,.venv/has-embedded)
RUNTIME := .venv/has-project $(REDIS)
DEV := $(RUNTIME) .venv/has-dev

.PHONY: demo play install test test-deep lint lint-scripts bench faults lock

demo: $(RUNTIME)
	$(BIN)/scotland-yard demo

# TUNNEL=1 lets phones on the street reach it.
play: $(RUNTIME)
	$(BIN)/scotland-yard play $(if $(TUNNEL),--tunnel)

install: $(RUNTIME)

test: $(DEV)
	$(PYTEST) -m "not deep"

test-deep: $(DEV)
	$(PYTEST) -m deep

lint: $(DEV)
	$(BIN)/ruff check . .ci
	$(BIN)/ruff format --check . .ci
	$(BIN)/mypy
	$(BIN)/lint-imports

# The only target that needs Node.
lint-scripts: node_modules/.package-lock.json
	node_modules/.bin/biome check --error-on-warnings --assist-enabled=false
	for project in $(filter-out %/base.json,$(wildcard tsconfig/*.json)); do \
		node_modules/.bin/tsc --project $$project || exit; done

bench: $(DEV)
	$(BIN)/python -m benchmarks.targets

faults: $(DEV)
	$(BIN)/python -m tests.faults.run

# Needs uv. Keeps the pinned versions unless you add UPGRADE=--upgrade.
LOCK := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes \
	--custom-compile-command 'make lock' $(UPGRADE)
lock:
	$(LOCK) pyproject.toml -o requirements.txt
	$(LOCK) pyproject.toml --extra dev -c requirements.txt -o requirements/dev.txt
	$(LOCK) requirements/build.in -c requirements/dev.txt -o requirements/build.txt
	$(LOCK) requirements/embedded.in -c requirements/dev.txt -o requirements/embedded.txt

$(BIN)/pip:
	$(or $(PYTHON),$(error Python 3.11 or newer is needed. If you have it: make PYTHON=its/path)) -m venv .venv

.venv/has-project: requirements.txt requirements/build.txt pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv. This takes a minute the first time."
	$(INSTALL) --require-hashes -r requirements.txt -r requirements/build.txt
	$(INSTALL) --no-deps --no-build-isolation --editable .
	@touch $@

.venv/has-%: requirements/%.txt | .venv/has-project
	$(INSTALL) --require-hashes -r $<
	@touch $@

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
