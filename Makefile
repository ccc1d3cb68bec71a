PYTHON ?= python3
CORPORA ?= ../shared/corpora
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo test test-browser check bench-import bench-quality bench-extract
.PHONY: bench-pages bench-latency bench-faults bench-calls bench-intervals

demo: $(INSTALLED)
	$(BIN)/patternsmith demo $(if $(PORT),--port $(PORT))

test: $(INSTALLED)
	$(BIN)/pytest -n 2 --dist loadfile -rs

test-browser: $(INSTALLED)
	$(BIN)/pytest -m browser -rs tests/browser

check: $(INSTALLED)
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench-import: $(INSTALLED)
	@$(BIN)/python benchmarks/import_speed.py --corpora "$(CORPORA)"

bench-quality: $(INSTALLED)
	@$(BIN)/python benchmarks/quality.py --corpora "$(CORPORA)"

bench-extract: $(INSTALLED)
	@$(BIN)/python benchmarks/extract_speed.py --corpora "$(CORPORA)"

bench-pages: $(INSTALLED)
	@$(BIN)/python benchmarks/pages.py --corpora "$(CORPORA)"

bench-latency: $(INSTALLED)
	@$(BIN)/python benchmarks/latency.py --corpora "$(CORPORA)"

bench-calls: $(INSTALLED)
	@$(BIN)/python benchmarks/calls.py --corpora "$(CORPORA)" $(OPTIONS)

bench-faults: $(INSTALLED)
	@$(BIN)/python benchmarks/faults.py --corpora "$(CORPORA)"

bench-intervals: $(INSTALLED)
	@$(BIN)/python benchmarks/intervals.py --corpora "$(CORPORA)"

$(INSTALLED): pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@
