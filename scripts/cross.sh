#!/usr/bin/env bash
# Builds outlast for other platforms on x86-64 Debian 12, and tests it wherever it can run.
# Arguments choose among the platforms at the end of this file. It needs micromamba, and for
# Windows the right to install Wine and MinGW. Everything else goes under target/cross.
set -euo pipefail
cd "$(dirname "$0")/.."
X=$PWD/target/cross
mkdir -p "$X"
unset PYTHONPATH PYTHONDONTWRITEBYTECODE RUST_BACKTRACE
# Sooner built, with the same vector loops.
export CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=8
export CARGO_TARGET_DIR=$X/build PATH=$X/rust/bin:$X/tools/bin:$PATH HYPOTHESIS_PROFILE=few
export PIP_ROOT_USER_ACTION=ignore
ZIG=(--zig --compatibility manylinux2014)

# conda NAME PACKAGE...
conda() { [ -d "$X/$1" ] || micromamba create -y -q --no-pyc -p "$X/$1" -c conda-forge "${@:2}"; }

# build NAME OPTION...
build() { rm -rf "${X:?}/dist/$1" && maturin build --release --locked --out "$X/dist/$1" "${@:2}"; }

# The same, for a target whose standard library conda-forge lacks.
build_with_std() { RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind build "$@"; }

# Zig's own unwinder crashes when glibc ends a daemon thread, so link the system's: see the Makefile.
unwinder() { echo "-Clink-arg=$(find "$1" -name libgcc_s.so.1 -print -quit)"; }

# unpack NAME PIP-OPTION...: the wheel and what the tests need, for an interpreter that pip cannot run.
# Hypothesis would parse every module in a folder that is not called site-packages.
unpack() {
  site=$X/site/$1/site-packages
  [ -d "$site" ] || pip install -q --no-compile --target "$site" --python-version 3.11 \
    --only-binary :all: "${@:2}" --group test-no-browser cloudpickle tqdm
  rm -rf "$site"/outlast*
  python -m zipfile -e "$X/dist/$1"/*.whl "$site"
}

# equip PYTHON WHEEL REQUIREMENT...: the same, for an interpreter that runs here.
equip() {
  pip --python "$1" install -q --no-compile --group test-no-browser "${@:2}"
  pip --python "$1" install -q --no-compile --force-reinstall --no-deps "$2"
}

# try PYTHON...: the same answers as on x86-64, and the tests. Wine needs pipes for its output.
try() {
  "$@" scripts/answers.py </dev/null 2>&1 | diff --strip-trailing-cr "$X/answers" -
  "$@" -m pytest -q --numprocesses auto --maxprocesses 4 --dist worksteal --tb short --durations 15 </dev/null 2>&1 | cat
}

set_up() {
  conda rust --no-deps rust{,-src}=1.90.0 \
    rust-std-{{x86_64,aarch64}-unknown-linux-gnu,aarch64-apple-darwin}=1.90.0
  conda rust-oldest --no-deps rust{,-std-x86_64-unknown-linux-gnu}="$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)"
  [ -d "$X/tools" ] || python3 -m venv "$X/tools"
  pip install -q 'pip>=25.1'
  pip install -q --no-compile --group wheel
  PATH=$X/rust-oldest/bin:$PATH CARGO_TARGET_DIR=$X/build-oldest build x86-64
  [ -d "$X/oldest" ] || python -m venv --without-pip "$X/oldest"
  mapfile -t least < <(grep -E '^(dependencies|plot) =' pyproject.toml | grep -oE '[a-z]+>=[0-9.]+' | sed 's/>=/==/')
  equip "$X/oldest/bin/python" "$X"/dist/x86-64/*.whl "${least[@]}"
  "$X/oldest/bin/python" scripts/answers.py >"$X/answers"
}

oldest() { try "$X/oldest/bin/python"; }

3.15() {
  conda 3.15 'python=3.15.*=*cp315'
  equip "$X/3.15/bin/python" "$X"/dist/x86-64/*.whl
  try "$X/3.15/bin/python"
}

3.14t() {
  conda 3.14t 'python=3.14.*=*cp314t'
  PATH=$X/rust-oldest/bin:$PATH CARGO_TARGET_DIR=$X/build-oldest build 3.14t -i "$X/3.14t/bin/python"
  equip "$X/3.14t/bin/python" "$X"/dist/3.14t/*.whl
  try "$X/3.14t/bin/python"
}

# debian FOLDER ARCHITECTURE PACKAGE...: with a state of its own, so that the system gains nothing.
debian() {
  local apt=$X/$1-apt
  [ -d "$X/$1" ] && return
  mkdir -p "$apt/lists/partial" "$apt/archives/partial" && touch "$apt/status"
  local options=(-qq -o "APT::Architecture=$2" -o "APT::Architectures::=$2" -o "Dir::Cache=$apt"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::State::status=$apt/status")
  apt-get "${options[@]}" update
  apt-get "${options[@]}" install -y -d --no-install-recommends "${@:3}"
  for package in "$apt"/archives/*.deb; do dpkg-deb -x "$package" "$X/$1"; done
}

# launcher FILE COMMAND: a script that is also sys.executable, so that child processes work.
launcher() { printf '#!/bin/sh\nexec %s "$@"\n' "$2" >"$1" && chmod +x "$1"; }

32-bit() {
  debian i386 i386 python3.11 python3-{numpy,matplotlib,pandas,distributed}
  ln -sfn "$X/i386/usr/share/matplotlib/mpl-data" "$X/i386/usr/lib/python3/dist-packages/matplotlib/"
  export MATPLOTLIBRC=$X/i386/etc/matplotlibrc
  build_with_std 32-bit --target i686-unknown-linux-gnu "${ZIG[@]}" -- "$(unwinder "$X/i386")"
  # PyPI has no 32-bit wheels of the four from Debian.
  site=$X/site/32-bit/site-packages
  [ -d "$site" ] || pip install -q --no-compile --target "$site" --python-version 3.11 --only-binary :all: \
    --platform manylinux2014_i686 --platform manylinux_2_28_i686 --group test-32-bit cloudpickle tqdm
  python -m zipfile -e "$X"/dist/32-bit/*.whl "$site"
  echo "$site" >"$X/i386/usr/lib/python3/dist-packages/extra.pth"
  local lib=$X/i386/lib/i386-linux-gnu usr=$X/i386/usr/lib/i386-linux-gnu
  launcher "$X/i386/usr/bin/python" "$lib/ld-linux.so.2 --argv0 \"\$0\" \
    --library-path $lib:$usr:$usr/blas:$usr/lapack $X/i386/usr/bin/python3.11"
  try "$X/i386/usr/bin/python"
}

arm64() {
  debian qemu amd64 qemu-user-static libc6-arm64-cross
  CONDA_OVERRIDE_GLIBC=2.36 conda arm64 --platform linux-aarch64 python=3.11
  build arm64 --target aarch64-unknown-linux-gnu "${ZIG[@]}" -- "$(unwinder "$X/arm64")"
  unpack arm64 --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64
  echo "$site" >"$X/arm64/lib/python3.11/site-packages/extra.pth"
  launcher "$X/arm64/bin/python-qemu" "$X/qemu/usr/bin/qemu-aarch64-static -cpu cortex-a72 \
    -L $X/qemu/usr/aarch64-linux-gnu -0 \"\$0\" $X/arm64/bin/python3.11"
  OUTLAST_EMULATED=1 try "$X/arm64/bin/python-qemu"
}

windows() {
  local target=x86_64-pc-windows-gnu std=$X/rust/lib/rustlib
  command -v wine x86_64-w64-mingw32-gcc | awk 'END { exit NR < 2 }' ||
    { apt-get update && apt-get install -y --no-install-recommends wine wine64 gcc-mingw-w64-x86-64-win32; }
  mkdir -p "$std/$target/lib"
  for part in rsbegin rsend; do
    RUSTC_BOOTSTRAP=1 rustc --target $target --emit=obj -o "$std/$target/lib/$part.o" \
      "$std/src/rust/library/rtstartup/$part.rs"
  done
  build_with_std windows --target $target
  conda windows --platform win-64 python=3.11
  unpack windows --platform win_amd64 colorama tzdata
  echo "Z:${site//\//\\}" >"$X/windows/Lib/site-packages/extra.pth"
  # Rust's standard library needs a function that Wine 8 lacks, and NumPy one of the real ucrtbase.dll.
  x86_64-w64-mingw32-gcc -shared -o "$X/windows/bcryptprimitives.dll" -x c - -ladvapi32 <<<'
    unsigned char SystemFunction036(void *, unsigned long);
    int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }'
  export WINEPREFIX=$X/wine WINEDEBUG=-all WINEDLLOVERRIDES=ucrtbase=n,b
  wine winecfg -v win10
  # Dask cannot start a cluster under Wine.
  PYTEST_ADDOPTS='-k "not dask"' try wine "$X/windows/python.exe"
}

# These two cannot run here, so they are only compiled and linked.
macos() { CARGO_PROFILE_RELEASE_OPT_LEVEL=0 build macos --target aarch64-apple-darwin --zig; }

musl() {
  CARGO_PROFILE_RELEASE_OPT_LEVEL=0 build_with_std musl --target x86_64-unknown-linux-musl --zig \
    --compatibility musllinux_1_2
}

[ $# -gt 0 ] || set -- oldest 3.15 3.14t 32-bit windows arm64 macos musl
set_up
failed=
for platform; do
  echo "== $platform, after $SECONDS s"
  # Waiting for a job, unlike testing a command, leaves `set -e` in force inside it.
  "$platform" &
  wait $! || failed+=" $platform"
done
echo "== done in $SECONDS s; failed:${failed:- none}"
[ -z "$failed" ]
