# Needs Python 3.11+ and Rust. Everything else is installed into .venv.
PYTHON ?= python3
# `make test WHEEL=dist/....whl` tests that wheel, in place of a build of the checkout.
# `WHEEL=new` builds one first, and tries it under every Python on the machine.
WHEEL ?=
# How long `make test-deep` goes on beginning new passes.
MINUTES ?= 10
# For `make wheel`: the address on GitHub and the tag to which the README's links should point.
REPOSITORY ?=

VENV := .venv
RUN := $(VENV)/bin/python
INSTALL := $(RUN) -m pip --quiet --disable-pip-version-check install --no-compile
SITE := $(RUN) scripts/site_pages.py && $(RUN) -m zensical build --clean --strict
PYTEST := $(RUN) -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal
SHIPPED := Cargo.* pyproject.toml README.md CHANGELOG.md LICENSE THIRD-PARTY-NOTICES python rust tests docs scripts
BASELINES := $(wildcard benchmarks/native/*.rs)
# Zig links against an old glibc. It would also bring an unwinder of its own, which crashes when
# glibc ends a daemon thread with the system's.
OLD_GLIBC = --zig --compatibility manylinux2014 -- -Clink-arg=$(shell cc -print-file-name=libgcc_s.so.1)
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)

.PHONY: demo test test-rust test-python test-deep lint lint-rust lint-python
.PHONY: bench cross docs wheel install notices pictures
.NOTPARALLEL:

demo: install
	$(VENV)/bin/outlast survivor 41 --step 3
	$(VENV)/bin/outlast order 10 --skip 4 --hit 3 --lives 2
	$(VENV)/bin/outlast nim 4 6 7 --max-take 3

# Side by side, since each half spends minutes in a compiler that keeps one core busy.
test:
	$(MAKE) test-rust & $(MAKE) test-python; status=$$?; wait $$! && exit $$status

test-rust: lint-rust
	cargo test --locked --quiet -p outlast-core
	RUSTDOCFLAGS='-D warnings' cargo doc --locked --quiet --no-deps -p outlast-core

test-python: install lint-python
	$(SITE)
	$(RUN) -m mypy.stubtest --mypy-config-file pyproject.toml outlast._native
	$(RUN) scripts/check_examples.py
	$(RUN) scripts/answers.py >/dev/null
	$(PYTEST) --durations 10

test-deep: $(VENV)/group-dev install
	end=$$(($$(date +%s) + 60 * $(MINUTES))); \
	while HYPOTHESIS_PROFILE=deep $(PYTEST) --quiet -m hypothesis || exit 1; \
	  [ $$(date +%s) -lt $$end ]; do :; done

lint: lint-python lint-rust

lint-python: $(VENV)/group-dev $(VENV)/group-docs
	$(RUN) -m ruff check
	$(RUN) -m ruff format --check
	$(RUN) -m mypy python/outlast scripts $(shell find tests -name 'typing_*.py')
	$(RUN) scripts/notices.py --check

lint-rust:
	cargo fmt --all --check
	cargo clippy --locked --quiet --workspace --all-targets -- -D warnings
	for baseline in $(BASELINES); do \
	  mkdir -p target/baselines && rustfmt --edition 2024 --check $$baseline && \
	  clippy-driver --edition 2024 --crate-type cdylib --emit metadata \
	    --out-dir target/baselines -D warnings $$baseline || exit 1; \
	done

bench: $(VENV)/group-dev install
	$(RUN) benchmarks/run.py $(ONLY)

# The wheel is built from the sdist, which proves the sdist whole. Both are made in a copy of the
# clone, where the README can be rewritten for a package index. Each build starts from nothing: the
# files of an sdist have one fixed date, so cargo would take changed code for unchanged.
wheel: $(VENV)/group-release
	rm -f dist/outlast-*
	copy=$$(mktemp -d) && trap 'rm -rf "$$copy"' EXIT && \
	tar -cf - --exclude __pycache__ --exclude '*.so' $(SHIPPED) | tar -xf - -C "$$copy" && \
	cd "$$copy" && python scripts/index_readme.py $(REPOSITORY) && \
	RUSTFLAGS="--remap-path-prefix=$${CARGO_HOME:-$$HOME/.cargo}=cargo" CARGO_TARGET_DIR="$$copy/target" \
	python -m maturin build --release --locked --sdist --out $(CURDIR)/dist --interpreter python \
	  $(if $(filter Linux,$(shell uname -s)),$(OLD_GLIBC))
	$(RUN) -m twine check --strict dist/outlast-*
	$(RUN) scripts/check_release.py dist/outlast-*

cross:
	scripts/cross.sh $(ONLY)

docs: $(VENV)/group-docs install
	$(SITE)

ifeq ($(WHEEL),)
install: $(VENV)/group-build
	$(INSTALL) --no-build-isolation --editable .
else ifeq ($(WHEEL),new)
install: wheel
	$(RUN) scripts/try_install.py --every-python dist/*.whl
	$(MAKE) install WHEEL=$$(echo dist/*.whl)
else
install: $(VENV)/ready
	$(INSTALL) --force-reinstall --no-deps $(WHEEL)
	$(INSTALL) $(WHEEL)
endif

notices: $(VENV)/ready
	$(RUN) scripts/notices.py

pictures: $(VENV)/group-dev install
	$(RUN) scripts/pictures.py
	$(RUN) scripts/page_picture.py
	$(RUN) scripts/feline_map.py

# pip reads dependency groups from 25.1 on.
$(VENV)/ready:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	  { echo 'outlast needs Python 3.11 or later: make PYTHON=/path/to/python' >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) 'pip>=25.1'
	@touch $@

$(VENV)/group-%: pyproject.toml $(VENV)/ready
	$(INSTALL) --group $*
	@touch $@
