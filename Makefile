PYTHON ?= python3
BIN := .venv/bin
TORCH := torch==2.13.0

.PHONY: run test check install

run: .venv/installed
	$(BIN)/daycast

test: .venv/installed-dev
	$(BIN)/pytest -n 2

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/installed

# PyPI's Linux build of PyTorch brings gigabytes of CUDA, and package metadata cannot ask for the CPU
# build. So try PyTorch's own index first, briefly. If that fails, the next step takes PyPI's.
.venv/created:
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 14) or sys.exit("Daycast needs Python 3.11 to 3.13; name one, as in `make run PYTHON=python3.13`.")'
	$(PYTHON) -m venv .venv
	@if [ "$$(uname)" = Linux ] && [ -z "$$CI" ]; then \
		echo "Fetching the CPU build of PyTorch"; \
		$(BIN)/pip install --quiet --no-deps --retries 0 --timeout 5 \
			--index-url https://download.pytorch.org/whl/cpu $(TORCH) 2>/dev/null \
			|| echo "PyTorch's index is unreachable, so the default index is used"; \
	fi
	touch $@

.venv/installed: pyproject.toml | .venv/created
	$(BIN)/pip install --quiet $(TORCH) --editable .
	touch $@

.venv/installed-dev: pyproject.toml | .venv/created
	$(BIN)/pip install --quiet $(TORCH) --editable '.[dev]'
	touch $@ .venv/installed
