# Every target sets up what it needs, starting from Python 3.15 or later.
PYTHON ?= python3
# Leave CONSTRAINTS empty to try the newest dependencies.
CONSTRAINTS ?= constraints.txt
LESSON ?=

PY := .venv/bin/python
READY := .venv/.installed-$(if $(CONSTRAINTS),pinned,newest)
NEW_ENOUGH := 'import sys; sys.exit(sys.version_info < (3, 15) and "Python 3.15 or later is needed. Name one: make PYTHON=python3.15 ...")'

.PHONY: book test lint check accept preview lab pdf bench

book pdf: $(READY)
	@$(PY) -m booktools $@

check accept preview lab: $(READY)
	@$(PY) -m booktools $@ $(LESSON)

# The check comes before the build, which would regenerate a stale figure.
test: lint
	$(PY) -m booktools check
	$(PY) -m booktools book
	OPENBLAS_NUM_THREADS=1 $(PY) -m pytest -q -n auto --dist worksteal

bench: $(READY)
	$(PY) -m benchmarks
	$(PY) -m benchmarks.site

lint: $(READY)
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy

$(READY): pyproject.toml $(CONSTRAINTS)
	@$(PYTHON) -c $(NEW_ENOUGH)
	@test -x .venv/bin/pip && $(PY) -c $(NEW_ENOUGH) 2>/dev/null || $(PYTHON) -m venv --clear .venv
	$(PY) -m pip install --quiet $(if $(CONSTRAINTS),-c $(CONSTRAINTS),--upgrade --upgrade-strategy eager) -e ".[dev]"
	@rm -f .venv/.installed-*
	@touch $@
