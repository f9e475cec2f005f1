PYTHON ?= python3
BIN := .venv/bin
COMPILED := $(shell find src -name '*.pxd')
INLINED := $(wildcard $(addprefix src/crossboard/,kernel/*.py search/units.py styles/terms.py formats/pgn/tokens.py))
KERNEL := $(COMPILED) $(COMPILED:.pxd=.py) $(INLINED)

.PHONY: demo docs test wheel test-wheel test-platforms test-checked checked bench fuzz clean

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

docs: .venv/tools
	$(BIN)/mkdocs build --quiet

# From the source distribution, so that nothing stale gets in, and with the oldest tools allowed.
wheel:
	rm -rf build/wheel dist/*.whl
	$(PYTHON) -m venv build/wheel
	$(PYTHON) scripts/lowest.py build > build/wheel/lowest.txt
	build/wheel/bin/pip install --quiet build auditwheel patchelf -r build/wheel/lowest.txt
	CROSSBOARD_BUILD=pure build/wheel/bin/python -m build --quiet --no-isolation --sdist -o build/wheel
	build/wheel/bin/pip wheel --quiet --no-build-isolation --no-deps -w build/wheel build/wheel/*.tar.gz
	PATH="$(CURDIR)/build/wheel/bin:$$PATH" auditwheel repair --strip -w dist build/wheel/*.whl

# With the lowest version of every dependency, and no compiler on the path.
test-wheel: wheel
	$(PYTHON) -m venv --clear build/lowest
	$(PYTHON) scripts/lowest.py > build/lowest/lowest.txt
	PATH="$(CURDIR)/build/lowest/bin" pip install --quiet --only-binary :all: dist/*.whl -r build/lowest/lowest.txt
	PATH="$(CURDIR)/build/lowest/bin" python -I scripts/every_command.py

# This finds what only Linux has, such as a signal or a function of os.
test-platforms: .venv/tools
	$(BIN)/mypy --platform win32 --cache-dir build/mypy-win32
	$(BIN)/mypy --platform darwin --cache-dir build/mypy-darwin

bench: .venv/tools
	$(BIN)/python -m compileall -q src
	$(BIN)/python benchmarks/run.py $(BENCH)

# In a copy, so that the kernel with bounds checks does not take the place of the fast one.
checked: .venv/tools
	rm -rf build/bounds
	mkdir -p build/bounds
	cp -R src setup.py pyproject.toml README.md LICENSE build/bounds
	cd build/bounds && CROSSBOARD_BUILD=checked ../../$(BIN)/python setup.py --quiet build_ext --inplace --force

# These tests feed the compiled code the most text and the oddest boards.
RISKIEST := tests/kernel tests/test_fuzz.py tests/api/test_editing.py tests/api/test_undoing.py \
	tests/formats/test_fast.py tests/formats/test_never_silent.py tests/formats/test_pgn*.py \
	tests/search/test_network.py

test-checked: checked
	PYTHONPATH=$(CURDIR)/build/bounds/src $(BIN)/pytest -n auto $(RISKIEST)
	PYTHONPATH=build/bounds/src $(BIN)/python -m fuzz --first 1000000 --inputs 2000

fuzz: checked
	PYTHONPATH=build/bounds/src $(BIN)/python -m fuzz $(FUZZ)

clean:
	rm -rf .venv node_modules build dist src/*.egg-info
	find src \( -name '*.so' -o -name '*.pyd' \) -delete

node_modules/.package-lock.json: package-lock.json
	npm ci

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/product: pyproject.toml setup.py $(KERNEL) | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

# What is already compiled stays where it is.
.venv/tools: pyproject.toml | .venv/product
	CROSSBOARD_BUILD=pure $(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
