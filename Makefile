# Every target sets up .venv first, so each works in a fresh clone.
PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)
unexport PYTHONDONTWRITEBYTECODE

FRAMEWORKS := nbs/models/06_pytorch.ipynb nbs/models/07_boosters.ipynb nbs/methods/26_frameworks.ipynb
# These define nothing, and extract several hundred times.
PROMISES := $(addprefix nbs/methods/,21_contract.ipynb 24_planted.ipynb 25_as_they_come.ipynb 27_planted_numbers.ipynb)
TESTED := $(filter-out nbs/results/% $(FRAMEWORKS) $(PROMISES),$(wildcard nbs/*.ipynb nbs/*/*.ipynb))

.PHONY: demo test test-promises test-frameworks test-browser test-databases test-install test-minimums lint export lab docs bench

demo: .venv/installed
	.venv/bin/rule-extraction demo

test: lint
	@.venv/bin/python .ci/notebooks.py $(TESTED)

test-promises: .venv/ready
	.venv/bin/python .ci/notebooks.py $(PROMISES)

test-frameworks: .venv/frameworks
	.venv/bin/python .ci/notebooks.py $(FRAMEWORKS)

lint: .venv/ready
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/ruff check --select F $$(find rule_extraction -name '*.py')
	.venv/bin/mypy
	copy=$$(mktemp -d) && trap 'rm -rf "$$copy"' EXIT && cp -r nbs pyproject.toml "$$copy" && \
	(cd "$$copy" && nbdev-export) && \
	diff -r -x __pycache__ -x py.typed rule_extraction "$$copy/rule_extraction" || \
	{ echo "rule_extraction/ does not match the notebooks: run make export"; exit 1; }
	.venv/bin/python .ci/docs.py readme | diff - README.md

test-browser: .venv/ready
	.venv/bin/python .ci/notebooks.py --slow nbs/views/04_browser.ipynb

test-databases: .venv/databases
	.ci/databases .venv/bin/python .ci/notebooks.py --slow \
	nbs/formats/05_databases.ipynb nbs/tutorials/05_large_tables.ipynb nbs/evaluation/02_results_folders.ipynb

# Installs the last commit outside the checkout, from a wheel and from git, and runs the demo.
test-install: .venv/ready
	away=$$(mktemp -d) && trap 'rm -rf "$$away"' EXIT && cd "$$away" && \
	git clone --quiet "$(CURDIR)" clone && python -m build --wheel --outdir . clone >/dev/null && \
	python -m venv env && for source in *.whl "git+file://$(CURDIR)"; do \
	env/bin/pip install --quiet "$$source" && env/bin/rule-extraction demo && \
	env/bin/pip uninstall --quiet --yes rule-extraction || exit 1; done

# Runs the notebooks on the oldest version of each requirement that settings.ini allows.
test-minimums:
	env=$$(mktemp -d) && trap 'rm -rf "$$env"' EXIT && $(PYTHON) -m venv "$$env" && \
	"$$env/bin/pip" install --quiet --editable '.[dev]' \
	$$(sed -n '/^requirements/,/^dask/p' settings.ini | sed '$$d' | grep -o '[^ ]*>=[^ ]*' | tr '>' '=') && \
	PATH="$$env/bin:$$PATH" python .ci/notebooks.py $(TESTED) $(PROMISES)

export: .venv/ready
	find rule_extraction \( -name '*.py' -o -name '*.nb[ic]' \) -delete
	.venv/bin/nbdev-export
	.venv/bin/python .ci/docs.py readme > README.md

lab: .venv/ready
	.venv/bin/jupyter lab nbs

docs: .venv/ready
	.venv/bin/python .ci/docs.py site

bench: .venv/ready
	@test -f "$(BENCHMARK)/peers.csv" || { echo "Usage: make bench BENCHMARK=folder"; exit 2; }
	RX_BENCHMARK="$$(cd "$(BENCHMARK)" && pwd)" .venv/bin/python .ci/notebooks.py \
	--slow --save --jobs 1 nbs/results
	@grep -h -E '"[^"]* (yes|NO)(\\n)?",?$$' nbs/results/*.ipynb | sed -E 's/^ *"|(\\n)?",?$$//g'
	@! grep -q -E '"[^"]* NO(\\n)?",?$$' nbs/results/*.ipynb || { echo "A target was missed."; exit 1; }

.venv/installed: settings.ini
	test -x .venv/bin/python || $(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --editable .
	touch $@

.venv/ready: .venv/installed
	.venv/bin/pip install --quiet --editable '.[dev]'
	touch $@

.venv/frameworks: .venv/ready
	.venv/bin/pip install --quiet --editable '.[frameworks]'
	touch $@

.venv/databases: .venv/ready
	.venv/bin/pip install --quiet --editable '.[databases]'
	touch $@
