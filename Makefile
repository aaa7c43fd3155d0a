BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: demo run test lint bench

demo: .venv/runtime
	$(BIN)/blindpour demo

run: .venv/runtime
	$(BIN)/blindpour run

# Tests often wait for a process or a timer, so it takes three to keep two cores busy.
test: .venv/development
	$(BIN)/pytest --numprocesses 3 --dist loadfile --quiet

lint: .venv/development
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# All of them, or one: make bench BENCHMARKS=reveal
BENCHMARKS ?= accuracy recommend rankings finals parts groups paper calibration convergence speed large memory reveal languages occasions worker analyze history fairness limits photos load crashes upkeep walk truth
bench: .venv/development
	set -e; for name in $(BENCHMARKS); do echo "== $$name"; $(BIN)/python -m benchmarks.$$name; done

$(BIN)/python:
	python3 -m venv .venv

.venv/runtime: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/development: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[dev]"
	@touch $@ .venv/runtime
