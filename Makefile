PYTHON ?= python3
BIN := .venv/bin
COMPILED := $(shell find src -name '*.pxd')
KERNEL := $(COMPILED) $(COMPILED:.pxd=.py) $(wildcard src/crossboard/kernel/*.py)

.PHONY: demo test bench fuzz clean

demo: .venv/product
	$(BIN)/crossboard check examples
	$(BIN)/crossboard show examples/chess-shogi.pcn

test: .venv/tools node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check
	$(BIN)/pytest -n auto

bench: .venv/tools
	$(BIN)/python -m compileall -q src
	$(BIN)/python benchmarks/run.py

# In a copy, so that the kernel with bounds checks does not take the place of the fast one.
fuzz: .venv/tools
	rm -rf build/fuzz
	mkdir -p build/fuzz
	cp -R src setup.py pyproject.toml README.md LICENSE build/fuzz
	cd build/fuzz && CROSSBOARD_BUILD=checked ../../$(BIN)/python setup.py --quiet build_ext --inplace --force
	PYTHONPATH=build/fuzz/src $(BIN)/python -m fuzz $(FUZZ)

clean:
	rm -rf .venv node_modules build src/*.egg-info
	find src \( -name '*.so' -o -name '*.pyd' \) -delete

node_modules/.package-lock.json: package-lock.json
	npm ci

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/product: pyproject.toml setup.py $(KERNEL) | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/tools: pyproject.toml setup.py $(KERNEL) | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/product
