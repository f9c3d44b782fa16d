PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PEERS := .venv-peers

.PHONY: demo test lint bench

demo: $(VENV)/.has-base
	$(BIN)/kithgraph demo $(ARGS)

test: $(VENV)/.has-test
	$(BIN)/kithgraph setup
	$(BIN)/pytest --numprocesses 3 --dist loadgroup $(ARGS)

lint: $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/basedpyright

bench: $(VENV)/.has-bench $(PEERS)/.ready
	$(BIN)/python -m benchmarks.field $(ARGS)

$(PEERS)/.ready: benchmarks/peers/requirements.txt
	$(PYTHON) -m venv $(PEERS)
	$(PEERS)/bin/pip install --quiet --requirement $<
	$(PEERS)/bin/pip install --quiet --no-deps --editable .
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("kithgraph needs Python 3.11 or later. Name one, as in: make demo PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

# One stamp for each extra, so that the demo installs no more than it needs.
$(VENV)/.has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet $(PIP_OPTIONS) --constraint constraints.txt --editable '.$(if $(filter base,$*),,[$*])'
	@touch $@
