PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo test lint docs kills pins

demo: $(READY)
	$(BIN)/textwake demo

test: $(READY)
	$(BIN)/pytest -q -n 2 --dist loadfile

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings .

# Rewrite the generated parts of the manual.
docs: $(READY)
	$(BIN)/python -m tests.reference

# Fifty kills at random points; `make test` makes a few.
kills: $(READY)
	TEXTWAKE_KILLS=50 $(BIN)/pytest -q tests/test_kills.py

# Names and versions only, valid for every platform and supported Python.
pins: $(READY)
	$(BIN)/pip install -q uv
	$(BIN)/uv pip compile -q pyproject.toml --all-extras --group dev --group benchmarks --universal \
		--python-version 3.11 --no-annotate --custom-compile-command "make pins" -o constraints.txt

# The old DuckDB is for the test that files open in it. It has no wheels for Python 3.15.
$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q "pip>=25.1"
	$(BIN)/python -m pip install -q -c constraints.txt -e ".[dask,demo]" --group dev
	$(BIN)/python -m pip install -q --upgrade --no-deps --only-binary :all: \
		--target .venv/duckdb-1.4 "duckdb==1.4.*; python_version < '3.15'"
	touch $@
