PYTHON ?= python3
BIN := .venv/bin
JS := .ci/js/node_modules/.bin

.PHONY: run test test-arm test-webkit bench lint tools lock kit train

run: .venv/.run
	@$(BIN)/emberwatch run --open $(ARGS)

# The tests start the app many times, which is slow if it has to be compiled each time.
test: tools lint
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 2 --dist worksteal $(ARGS)

# Neither is part of `make test`: the first is slow and needs root, and the second a second browser.
test-arm: .venv/.test
	@.ci/install-debian-packages mmdebstrap
	$(BIN)/python -m tests.installing.arm $(ARGS)

test-webkit: .venv/.test
	@.ci/install-debian-packages webkit2gtk-driver xauth xvfb
	$(BIN)/pip install --quiet -c requirements.lock 'selenium>=4.20'
	xvfb-run --auto-servernum --server-args='-screen 0 1024x768x24' $(BIN)/python -m tests.webkit $(ARGS)

bench: tools .venv/.test
	$(BIN)/python -m tests.benchmarks $(ARGS)

lint: .venv/.test .ci/js/node_modules/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(JS)/biome ci --error-on-warnings --config-path .ci/js companion/web/static
	$(JS)/tsc -p .ci/js

tools:
	@.ci/install-debian-packages

# The build kit's pictures. With no screen: xvfb-run make kit
kit: tools .venv/.test
	$(BIN)/wireviz --format s hardware/kit/wiring.yml
	openscad -q -o hardware/kit/turntable.png -D 'part="exploded"' --colorscheme Tomorrow \
		--imgsize 760,860 --camera 25,0,56,62,0,20,450 hardware/kit/turntable.scad

# Rebuilds the figure network: see docs/vision.md. A run that is cut short carries on where it stopped.
TRAINING := .venv/training
SEEDS := 1 2 3 4 5 6 7 8 9 10
HARD_SEEDS := 11 12 13
PATCHES := 32000
STEPS := 28000
LAST_STEP := 32500
NETWORK := vision/island/figures.onnx
TRAINER := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(TRAINING)/bin/python
RECIPE := $(wildcard vision/training/*.py) vision/island/network.py vision/colours.py
RUN := $(TRAINING)/run-$(firstword $(shell echo $(SEEDS) $(HARD_SEEDS) $(PATCHES) $(STEPS) | cat - $(RECIPE) | cksum))
PLAIN := $(SEEDS:%=$(RUN)/plain-%.npz)
HARD := $(HARD_SEEDS:%=$(RUN)/hard-%.npz)

train: $(PLAIN) $(HARD)
	$(TRAINER) -m vision.training.train $(RUN)/figures.onnx $(STEPS) $(PLAIN)
	$(TRAINER) -m vision.training.train $(RUN)/figures.onnx $(LAST_STEP) $(wordlist 1,3,$(PLAIN)) $(HARD)
	cp $(RUN)/figures.onnx $(NETWORK)

$(PLAIN) $(HARD): $(RUN)/%.npz: $(TRAINING)/.ready
	@mkdir -p $(RUN)
	$(TRAINER) -m vision.training.patches $@.part.npz $(PATCHES) $(lastword $(subst -, ,$*)) $(firstword $(subst -, ,$*))
	@mv $@.part.npz $@

$(TRAINING)/.ready: vision/training/requirements.txt | .venv/.made
	$(PYTHON) -m venv $(TRAINING)
	$(TRAINING)/bin/pip install --quiet -r $<
	@touch $@

lock: .venv/.made
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra test --no-header --no-annotate \
		pyproject.toml -o requirements.lock

.venv/.made:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "Emberwatch needs Python 3.11 or newer. Name one with: make PYTHON=python3.11"; exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || \
		{ echo "python3-venv is missing. Install it with: sudo apt install python3-venv"; exit 1; }
	$(PYTHON) -m venv .venv
	@touch $@

# Wheels only, so that no compiler is ever needed.
.venv/.run: .venv/.made pyproject.toml requirements.lock
	$(BIN)/pip install --quiet --only-binary :all: -c requirements.lock -e .
	@touch $@

.venv/.test: .venv/.run
	$(BIN)/pip install --quiet -c requirements.lock -e '.[test]'
	@touch $@

.ci/js/node_modules/.ready: .ci/js/package-lock.json | tools
	npm ci --prefix .ci/js --no-audit --no-fund --silent
	@touch $@
