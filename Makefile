# Every target makes .venv and installs what it needs.
PYTHON ?= python3
BIN := .venv/bin
# The package accepts a range; development uses one release. macOS 13 has only older ones.
TORCH := "torch==2.13.0; sys_platform != 'darwin'"
# One process for each core, each with one thread. tests/tiers.py orders the files.
PYTEST := OMP_NUM_THREADS=1 OMP_WAIT_POLICY=passive $(BIN)/pytest -rsfE --numprocesses auto \
	--dist loadfile --no-loadscope-reorder
NOT_QUICK := model or default_model or gpu or browser or terminal or editor or server or slow

.PHONY: demo test-quick test test-default lint llama weights vsix

demo: .venv/installed
	cat docs/demo-mail.txt
	$(BIN)/skgtool rewrite --file docs/demo-mail.txt --to formal

# The hub is out of reach, so a test that lacks its `model` marker fails here.
test-quick: .venv/installed-dev
	HF_HUB_OFFLINE=1 HF_HUB_CACHE="$(CURDIR)/.venv/no-models" $(PYTEST) -m "not ($(NOT_QUICK))" $(PYTEST_ARGS)

test: .venv/installed-dev
	$(PYTEST) -m "not default_model" $(PYTEST_ARGS)

test-default: .venv/installed-dev
	$(BIN)/pytest -rsfE -m default_model $(PYTEST_ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# glibc would hand each tensor back to the system, which is slow, or keep a heap for each thread.
weights: .venv/installed
	MALLOC_MMAP_THRESHOLD_=2000000000 MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_ARENA_MAX=1 \
		$(BIN)/python -m skgtool.training $(PARTS)

# Compiles llama.cpp, for GGUF models: about ten minutes on two cores.
llama: .venv/installed
	CMAKE_ARGS="-DLLAVA_BUILD=OFF -DLLAMA_BUILD_COMMON=OFF $(CMAKE_ARGS)" $(BIN)/pip install -e ".[llama]"

# The VS Code extension. It needs Node.js 20 or later.
vsix:
	mkdir -p dist
	cd editors/vscode && npm install --no-package-lock --ignore-scripts --no-audit --no-fund && \
		npx vsce package --allow-missing-repository --skip-license --out ../../dist/skgtool.vsix

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --prefer-binary $(TORCH) -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --prefer-binary $(TORCH) -e ".[dev]"
	touch $@
