# Every target sets up its own virtual environment in .venv.
PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: demo demo-kafka test lint benchmarks

demo: .venv/installed .venv/fresh
	.venv/bin/streamlink demo

demo-kafka: .venv/installed .venv/fresh
	deploy/demo-kafka

test: .venv/dev-installed .venv/fresh
	.venv/bin/pytest

lint: .venv/dev-installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

benchmarks: .venv/dev-installed .venv/fresh
	.venv/bin/python -m benchmarks --data "$(DATA)" --kb "$(KB)"

.venv/bin/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | .venv/bin/pip
	.venv/bin/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/dev-installed: pyproject.toml constraints.txt | .venv/bin/pip
	.venv/bin/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@ .venv/installed

# numba's cache misses changes to a function's callees in other files.
.venv/fresh: $(shell find streamlink kb_builder -name '*.py') | .venv/bin/pip
	find streamlink kb_builder -name '*.nb[ic]' -delete
	.venv/bin/python -m compileall -q streamlink kb_builder
	touch $@
