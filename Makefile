PYTHON ?= python3
BIN := .venv/bin
BUILD_INPUTS := pyproject.toml setup.py $(shell find sim/engine -name '*.py')

.PHONY: run test bench golden pictures clean

run: .venv/built
	$(BIN)/driftgrid

test: .venv/built .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto

# For example: make bench ARGS='--quick --data FOLDER skirmish'. The peers are installed as they are needed.
bench: .venv/built
	$(BIN)/python -m benchmarks $(ARGS)

golden: .venv/built
	$(BIN)/python -m tests.golden.fights

pictures: .venv/built
	$(BIN)/python -m docs.pictures.make

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Old extensions go first, so that none can shadow an edited source file.
.venv/built: $(BUILD_INPUTS) | $(BIN)/python
	find sim -name '*.so' -delete
	@echo 'Installing, and compiling the engine. This takes a few minutes, and prints nothing.'
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	DRIFTGRID_INTERPRETED=1 $(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

clean:
	rm -rf .venv build *.egg-info
	find sim -name '*.so' -delete
