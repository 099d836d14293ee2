PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses 2 --dist worksteal

# Without cached bytecode, every process that a test starts compiles all of Perdure again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo quick quick-tests test test-postgres test-live lint format browser postgres pictures wheels

run:
	@$(PYTHON) run.py $(ARGS)

demo:
	@$(PYTHON) run.py demo $(ARGS)

quick: .venv/.dev
	@$(MAKE) --no-print-directory --jobs 2 lint quick-tests

quick-tests: .venv/.dev
	$(PYTEST) --quiet -m 'not (browser or postgres or download or slow or live)' $(ARGS)

test: .venv/.dev browser $(if $(REQUIRE_POSTGRES),postgres)
	@sh .ci/postgres || echo "Its tests will be skipped." >&2
	$(PYTEST) $(if $(REQUIRE_POSTGRES),--require-postgres) $(ARGS)
ifeq ($(ARGS),)
	@if sh .ci/postgres; then $(PYTEST) --postgres -m 'not (slow or live)' tests/engine; \
	else echo "The engine's tests were not run on PostgreSQL." >&2; test -z "$(REQUIRE_POSTGRES)"; fi
endif

test-postgres: postgres
	$(PYTEST) --postgres $(or $(ARGS),tests/engine tests/api tests/adapters/archive)

test-live: .venv/.dev
	$(BIN)/pytest -m live $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo --no-cache
	$(BIN)/pyright

format: .venv/.dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

pictures: .venv/.dev browser
	PYTHONPATH=tests $(BIN)/python docs/images/retake.py
	PYTHONPATH=tests $(BIN)/python docs/images/icons.py

browser: .venv/.dev
	@sh .ci/chromium

postgres: .venv/.dev
	@sh .ci/postgres

wheels: .venv/.dev
	$(BIN)/python .ci/wheels

.venv/.dev: pyproject.toml constraints.txt
	@$(PYTHON) run.py --install-dev
