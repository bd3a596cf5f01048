CARGO ?= cargo
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
BINARY := target/release/mini-octave
SIZE ?= small

.PHONY: run build test lint deps bench bench-library notebook dist

run: build
	$(BINARY) --figures figures/ex1 scripts/ex1.m
	$(BINARY) --figures figures/ex1_multi scripts/ex1_multi.m

build: deps
	$(CARGO) build --release

test: deps
	$(CARGO) test

lint: deps
	$(CARGO) fmt --check
	$(CARGO) clippy --all-targets -- -D warnings

# Checks the Jupyter kernel with Jupyter's own tools. Nothing is installed outside target/.
JUPYTER := target/jupyter
notebook: export JUPYTER_DATA_DIR := $(abspath $(JUPYTER))/data
notebook: deps $(JUPYTER)/installed
	$(CARGO) run -- --install-kernel
	$(JUPYTER)/bin/python tests/notebook.py

$(JUPYTER)/installed:
	python3 -m venv $(JUPYTER)
	$(JUPYTER)/bin/pip install --quiet nbconvert jupyter_kernel_test
	touch $@

# An archive for Linux machines without OpenBLAS. The binary looks in its own lib/ first; the older
# kind of search path (RPATH) also covers what OpenBLAS itself loads.
dist: deps
	$(CARGO) rustc --release --bin mini-octave -- -C 'link-arg=-Wl,--disable-new-dtags,-rpath,$$ORIGIN/../lib'
	scripts/bundle.sh "$${CARGO_TARGET_DIR:-target}/release/mini-octave" target/dist

# Installs OpenBLAS with the system's package manager, unless it is there.
deps:
	@if [ -n "$$OPENBLAS_LIB_DIR" ] || [ -f "$$($(CC) -print-file-name=libopenblas.so)" ]; then :; \
	elif command -v apt-get >/dev/null; then \
	  $(SUDO) apt-get update && $(SUDO) apt-get install -y libopenblas-dev; \
	elif command -v dnf >/dev/null; then $(SUDO) dnf install -y openblas-devel; \
	elif command -v pacman >/dev/null; then $(SUDO) pacman -S --needed --noconfirm openblas; \
	elif command -v zypper >/dev/null; then $(SUDO) zypper install -y openblas-devel; \
	elif command -v brew >/dev/null; then brew list openblas >/dev/null 2>&1 || brew install openblas; \
	else echo "Install OpenBLAS, or set OPENBLAS_LIB_DIR to the folder that holds it." >&2; exit 1; \
	fi

# The peers install themselves on first use, with micromamba and npm.
bench: build
	tests/bench/bench tests/bench/workloads --size $(SIZE) us=$(BINARY) octave=tests/bench/octave \
	  numbl=tests/bench/numbl "numbl-c=tests/bench/numbl --opt 2" C=limit

# Every library function beside Octave. ONLY is a regular expression on the calls.
bench-library: build
	tests/bench/library/run "$(BINARY) --no-jit" tests/bench/octave --only '$(ONLY)'
