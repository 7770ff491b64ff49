#!/usr/bin/env bash
# Written for bash 3.2, which is what macOS has.
set -euo pipefail

ROOT=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd -P)
VENV=$ROOT/.venv

usage() {
  cat <<'END'
usage: ./run_all.sh [FLAGS]   run the notebooks
       ./run_all.sh test      run every check and test
       ./run_all.sh lab       open JupyterLab on the tour
       ./run_all.sh setup     only make the environment, in .venv

FLAGS: [--profile P] [--size smoke|quick|full] [--only FOLDER|NOTEBOOK] [--run NAME]
       [--seed N] [--device D] [-p NAME VALUE]... [--dry-run]
       [--protocol ours|published] [--clones DIR] [--scheduler ADDRESS]
docs/running.md describes them.
END
}

say() { printf 'steerbook: %s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }
pip_install() { "$VENV/bin/python" -m pip install --quiet --disable-pip-version-check "$@"; }

find_python() {
  local name
  # Named versions come first: the newest Python often has no torch wheel yet.
  for name in python3.11 python3.12 python3.13 python3 python python3.14; do
    if "$name" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; then
      echo "$name"
      return
    fi
  done
  fail "install Python 3.11 or later with its venv module (Debian, Ubuntu: apt install python3-venv)."
}

create_venv() {
  local python
  python=$(find_python)
  say "making $VENV"
  if "$VENV/bin/python" -c '' 2>/dev/null; then
    "$VENV/bin/python" -m ensurepip >/dev/null
  else
    "$python" -m venv --clear "$VENV"
  fi
}

install_torch() {
  local version installed
  version=$(sed -n 's/^ *"torch==\([^"]*\)".*/\1/p' "$ROOT/pyproject.toml")
  installed=$("$VENV/bin/python" -c 'import importlib.metadata as m; print(m.version("torch"))' 2>/dev/null || true)
  if [ "${installed%+*}" = "$version" ]; then
    return
  fi
  say "installing torch $version"
  if [ "$(uname -s)" != Linux ]; then
    pip_install "torch==$version"
  elif nvidia-smi -L >/dev/null 2>&1; then
    # PyPI's Linux wheel is the CUDA build; === keeps pip from preferring a +cpu wheel that it can see.
    pip_install "torch===$version"
  # pip's own sources are asked first, so that a mirror or a local wheel needs no outside address.
  elif ! pip_install --no-deps "torch==$version+cpu" 2>/dev/null &&
    ! pip_install --no-deps --retries 1 --timeout 15 \
      --index-url https://download.pytorch.org/whl/cpu "torch==$version+cpu"; then
    say "torch's CPU build is out of reach; taking the default build, which also runs on a CPU but is several GB"
    pip_install "torch==$version"
  fi
}

update_venv() {
  # The stamp is written last, so an interrupted install is taken up again.
  local stamp=$VENV/.steerbook-installed wanted
  wanted="$(cksum <"$ROOT/pyproject.toml") $ROOT"
  if [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && "$VENV/bin/python" -c '' 2>/dev/null; then
    return
  fi
  rm -f "$stamp"
  "$VENV/bin/python" -m pip --version >/dev/null 2>&1 || create_venv
  install_torch
  say "installing steerbook and its packages (a few minutes the first time)"
  (cd "$ROOT" && pip_install --editable '.[test]')
  printf '%s\n' "$wanted" >"$stamp"
}

enter_environment() {
  local prefix=${VIRTUAL_ENV:-${CONDA_PREFIX:-}}
  if [ -z "$prefix" ] || [ "$prefix" -ef "$VENV" ] ||
    ! "$prefix/bin/python" -I -c 'import steerbook' 2>/dev/null; then
    update_venv
    prefix=$VENV
  fi
  export PATH="$prefix/bin:$PATH"
  export STEERBOOK_HOME=${STEERBOOK_HOME:-$ROOT}
}

can_be_root() { [ "$(id -u)" = 0 ] || sudo -n true 2>/dev/null; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi; }

has_browser() {
  python -c 'import sys; from steerbook.browser.driver import find_browser; sys.exit(find_browser() is None)'
}

install_playwright_browser() {
  python -m playwright install chromium >/dev/null 2>&1 || return 1
  if has apt-get && can_be_root; then
    # Playwright's build needs system libraries that a server or container lacks.
    python -m playwright install-deps chromium >/dev/null
  fi
}

install_system_browser() {
  can_be_root || return 1
  if has apt-get; then
    as_root apt-get update -qq &&
      as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y chromium >/dev/null
  elif has dnf; then
    as_root dnf install -q -y chromium
  else
    return 1
  fi
}

get_browser() {
  has_browser && return
  say "installing Chromium"
  install_playwright_browser && has_browser && return
  install_system_browser && has_browser && return
  say "no browser: install Chromium or Chrome (Debian: sudo apt install chromium; macOS: brew install --cask google-chrome)."
  return 1
}

# Runs in the background, in a folder named $1, the notebooks whose paths do not match $2.
start_notebooks() {
  local notebook notebooks=()
  while IFS= read -r notebook; do
    [[ ${notebook#"$ROOT"} =~ $2 ]] || notebooks+=("$notebook")
  done < <(python -c 'from steerbook.batch.plan import all_notebooks; print(*all_notebooks(), sep="\n")')
  mkdir "$TEST_OUTPUT/$1"
  STEERBOOK_SIZE=smoke STEERBOOK_OUTPUT=$TEST_OUTPUT/$1 pytest -p no:cacheprovider --basetemp "$TEST_OUTPUT/$1/pytest" \
    --nbval-lax --nbval-current-env --durations 5 "${notebooks[@]}" >"$TEST_OUTPUT/$1.log" 2>&1 &
  NOTEBOOK_JOBS+=($!)
}

run_tests() {
  local job status=0
  NOTEBOOK_JOBS=()
  cd "$ROOT"
  unset STEERBOOK_PROFILE STEERBOOK_SIZE STEERBOOK_RUN STEERBOOK_SEED STEERBOOK_OUTPUT
  export STEERBOOK_HOME=$ROOT
  ruff check lib tests notebooks
  ruff format --check lib tests notebooks
  mypy
  lint-imports --no-cache
  python -m steerbook.batch.cli check

  TEST_OUTPUT=$(mktemp -d)
  trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$TEST_OUTPUT"' EXIT
  # Each suite spends much of its time on one core, so they run side by side, and idle threads must not spin.
  export OMP_WAIT_POLICY=PASSIVE
  start_notebooks browser '/notebooks/(scientist|contagion|beyond)/'
  start_notebooks games '/notebooks/(features/|browser/|00_tour|speed)'
  pytest
  say "waiting for the notebooks"
  for job in "${NOTEBOOK_JOBS[@]}"; do
    wait "$job" || status=$?
  done
  cat "$TEST_OUTPUT"/*.log
  return $status
}

case "${1:-}" in
  -h | --help | help)
    usage
    ;;
  setup)
    [ $# = 1 ] || fail "setup takes no arguments."
    enter_environment
    get_browser
    say "ready"
    ;;
  test)
    [ $# = 1 ] || fail "test takes no arguments; to run some of the tests, call pytest."
    enter_environment
    get_browser
    run_tests
    ;;
  lab)
    shift
    enter_environment
    get_browser || true # the notebooks on features need none
    cd "$STEERBOOK_HOME"
    exec jupyter lab --ip=127.0.0.1 --ServerApp.root_dir=. \
      --LabApp.default_url=/lab/tree/notebooks/00_tour.ipynb "$@"
    ;;
  "" | -*)
    enter_environment
    case " $* " in
      *" --dry-run "*) ;;
      *) get_browser || true ;;
    esac
    exec python -m steerbook.batch.cli run "$@"
    ;;
  *)
    usage >&2
    fail "unknown command '$1'."
    ;;
esac
