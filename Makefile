PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench demo

run: .venv/installed-app
	$(BIN)/python -m softmeans $(FLAGS)

test: .venv/installed-dev
	$(BIN)/pytest -n 2

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# LABELLED and TABLES name optional folders of labelled data: see docs/verdict.md.
bench: .venv/installed-dev .venv/installed-bench
	$(BIN)/python -m benchmarks.functions $(if $(LABELLED),--labelled $(LABELLED))
	$(BIN)/python -m benchmarks.answer
	$(BIN)/python -m benchmarks.mclust $(if $(TABLES),$(TABLES)/wdbc.csv)
	$(BIN)/python -m benchmarks.coverage
	$(BIN)/python -m benchmarks.browser
	$(BIN)/python -m benchmarks.verdict $(LABELLED)
	$(if $(TABLES),$(BIN)/python -m benchmarks.tables $(TABLES))

demo: .venv/installed-dev
	$(BIN)/python -m benchmarks.demo docs

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed-app: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e .
	touch $@

.venv/installed-%: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e ".[$*]"
	touch $@
