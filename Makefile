# Every target sets up its own virtual environment in .venv.
PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: demo demo-kafka test lint benchmarks

demo: .venv/installed
	.venv/bin/streamlink demo

demo-kafka: .venv/installed
	deploy/demo-kafka

# The tests start hundreds of processes, so the bytecode and the engine are compiled once for all.
# Many tests wait for Kafka, so three at a time fit on two cores.
test: .venv/dev-installed
	.venv/bin/python -m compileall -q streamlink tests benchmarks
	.venv/bin/streamlink demo >/dev/null
	.venv/bin/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

lint: .venv/dev-installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

benchmarks: .venv/dev-installed
	.venv/bin/python -m benchmarks --data "$(DATA)" --kb "$(KB)"

.venv/bin/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | .venv/bin/pip
	.venv/bin/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/dev-installed: pyproject.toml constraints.txt | .venv/bin/pip
	.venv/bin/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@ .venv/installed
