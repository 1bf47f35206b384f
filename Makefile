# Every target sets up .venv first, so each works in a fresh clone.
PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)
unexport PYTHONDONTWRITEBYTECODE

# The extras pin nothing. Here the tools are held still, since their output changes with their
# version, and so is PyTorch, to a build without the gigabytes of CUDA where the index has one.
TOOLS := 'nbdev~=3.3.26' 'ruff~=0.17.8' 'mypy~=2.5.0'
TORCH := torch==2.13.0

NOTEBOOKS := $(wildcard nbs/*.ipynb nbs/*/*.ipynb nbs/*/*/*.ipynb)
RESULTS := $(wildcard nbs/results/[0-9]*.ipynb)
FRAMEWORKS := $(patsubst %,nbs/%.ipynb,promises/10_privacy promises/11_architectures \
	promises/13_shapes promises/12_targets promises/06_frameworks tutorials/08_networks \
	tutorials/02_text models/05_torch_models models/06_boosters models/08_onnx_models \
	models/09_text_pipelines)
# These extract several hundred times. The one on cuts is quick, and runs with the chapters.
PROMISES := $(filter-out $(FRAMEWORKS) %/08_cuts.ipynb,$(wildcard nbs/promises/*.ipynb))
# The longest start first, so that no core waits for one of them at the end. The very first
# fills numba's cache, while the next two, which need little from it, keep the other cores busy.
LONGEST := $(patsubst %,nbs/%.ipynb,01_command_line export/03_agreement export/04_databases \
	methods/00_choosing methods/compact/00_compact tutorials/04_your_own_method \
	views/11_study_plots)
CHAPTERS := $(LONGEST) $(filter-out $(LONGEST) $(FRAMEWORKS) $(PROMISES),$(NOTEBOOKS))

.PHONY: demo lint export lab docs test test-chapters test-promises test-frameworks
.PHONY: test-browser test-databases test-install test-minimums
.PHONY: bench bench-quick bench-check

demo: .venv/installed
	.venv/bin/rule-extraction demo

test: .venv/ready
	@$(MAKE) --no-print-directory --old-file .venv/ready --jobs 2 lint test-chapters

# One job more than there are cores, since a notebook waits while its kernel starts and stops.
test-chapters: .venv/ready
	@.venv/bin/python .ci/notebooks.py --jobs $$(($$(getconf _NPROCESSORS_ONLN) + 1)) $(CHAPTERS)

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
	diff -r -x __pycache__ -x py.typed -x templates -x _modidx.py rule_extraction "$$copy/rule_extraction" || \
	{ echo "rule_extraction/ does not match the notebooks: run make export"; exit 1; }
	.venv/bin/python .ci/docs.py readme | diff - README.md

test-browser: .venv/ready
	.venv/bin/python .ci/notebooks.py --slow nbs/views/07_browser.ipynb

test-databases: .venv/databases
	.ci/databases .venv/bin/python .ci/notebooks.py --slow \
	nbs/export/04_databases.ipynb nbs/export/06_pmml_engine.ipynb \
	nbs/tutorials/05_large_tables.ipynb nbs/tutorials/07_lender.ipynb nbs/studies/03_comparison.ipynb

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
	PATH="$$env/bin:$$PATH" python .ci/notebooks.py $(CHAPTERS) $(PROMISES)

# The templates in rule_extraction/views/ are written by hand, and stay. Nothing reads nbdev's index.
export: .venv/ready
	find rule_extraction \( -name '*.py' -o -name '*.nb[ic]' \) -delete
	.venv/bin/nbdev-export
	rm rule_extraction/_modidx.py
	.venv/bin/python .ci/docs.py readme > README.md

lab: .venv/ready
	.venv/bin/jupyter lab nbs

docs: .venv/ready
	command -v quarto || test -d .venv/quarto || micromamba create --yes --quiet \
	--prefix $(CURDIR)/.venv/quarto --override-channels --channel conda-forge quarto
	$$(command -v quarto >/dev/null || echo micromamba run --prefix $(CURDIR)/.venv/quarto) \
	.venv/bin/python .ci/docs.py site

# The benchmark. Without BENCHMARK=folder, only the mixed tables are measured.
ifdef BENCHMARK
ifeq ($(wildcard $(BENCHMARK)/peers.csv),)
$(error BENCHMARK must be the benchmark folder, which has peers.csv)
endif
export RX_BENCHMARK := $(abspath $(BENCHMARK))
endif

# ONLY=speed, or ONLY=speed.budgets, runs some of the experiments.
bench: .venv/frameworks .venv/peers/mlrl-boomer/installed .venv/peers/fasterrisk/installed
	.venv/bin/pip install --quiet --no-deps anchor-exp==0.0.2.0 lime
	.venv/bin/pip install --quiet imodels==3.0.4
	.venv/bin/python .ci/benchmark.py run $(ONLY)
	.venv/bin/python .ci/notebooks.py --save $(RESULTS)
	.venv/bin/python .ci/benchmark.py check

bench-quick: .venv/ready
	.venv/bin/python .ci/benchmark.py quick

bench-check: .venv/ready
	.venv/bin/python .ci/benchmark.py check

# These tools pin their own requirements.
VERSION_mlrl-boomer := 0.12.3
VERSION_fasterrisk := 0.1.10
.venv/peers/%/installed: | .venv/ready
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet $*==$(VERSION_$*) && touch $@

.venv/installed: settings.ini Makefile
	test -x .venv/bin/python || $(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --editable .
	touch $@

.venv/ready: .venv/installed
	.venv/bin/pip install --quiet --editable '.[dev]' $(TOOLS)
	touch $@

.venv/frameworks: .venv/ready
	.venv/bin/pip install --quiet --editable '.[frameworks]' $(TORCH)
	touch $@

.venv/databases: .venv/ready
	.venv/bin/pip install --quiet --editable '.[databases]'
	touch $@
