# Every target sets up .venv first, so each works in a fresh clone.
PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)
unexport PYTHONDONTWRITEBYTECODE

TESTED := $(filter-out nbs/results,$(wildcard nbs/*.ipynb) $(patsubst %/,%,$(wildcard nbs/*/)))

.PHONY: demo test lint export lab bench

demo: .venv/ready
	.venv/bin/rule-extraction demo

# A fresh numba cache, because numba does not notice when a kernel's callee changes.
test: lint
	cache=$$(mktemp -d) && trap 'rm -rf "$$cache"' EXIT && \
	NUMBA_CACHE_DIR=$$cache python .ci/notebooks.py $(TESTED)

lint: .venv/ready
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/ruff check --select F $$(find rule_extraction -name '*.py')
	.venv/bin/mypy
	copy=$$(mktemp -d) && trap 'rm -rf "$$copy"' EXIT && cp -r nbs pyproject.toml "$$copy" && \
	(cd "$$copy" && nbdev-export) && \
	diff -r -x __pycache__ -x py.typed rule_extraction "$$copy/rule_extraction" || \
	{ echo "rule_extraction/ does not match the notebooks: run make export"; exit 1; }

export: .venv/ready
	find rule_extraction \( -name '*.py' -o -name '*.nb[ic]' \) -delete
	.venv/bin/nbdev-export

lab: .venv/ready
	.venv/bin/jupyter lab nbs

.venv/ready: settings.ini
	test -x .venv/bin/python || $(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --editable '.[dev]'
	touch $@
