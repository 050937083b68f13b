# Every target makes .venv and installs what it needs.
PYTHON ?= python3
BIN := .venv/bin
# The package accepts a range; development uses one release. macOS 13 has only older ones.
TORCH := "torch==2.13.0; sys_platform != 'darwin'"

.PHONY: demo test test-default lint llama

demo: .venv/installed
	$(BIN)/skgtool rewrite "gonna be late, sry" --to formal
	$(BIN)/skgtool rewrite "Send me the report by Friday." --to polite
	$(BIN)/skgtool rewrite "Due to the fact that it was raining, we made the decision to stay at home." --to concise

test: .venv/installed-dev
	$(BIN)/pytest -rsfE -m "not default_model" $(PYTEST_ARGS)

test-default: .venv/installed-dev
	$(BIN)/pytest -rsfE -m default_model $(PYTEST_ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Compiles llama.cpp, for GGUF models: about ten minutes on two cores.
llama: .venv/installed
	CMAKE_ARGS="-DLLAVA_BUILD=OFF -DLLAMA_BUILD_COMMON=OFF $(CMAKE_ARGS)" $(BIN)/pip install -e ".[llama]"

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --prefer-binary $(TORCH) -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --prefer-binary $(TORCH) -e ".[dev]"
	touch $@
