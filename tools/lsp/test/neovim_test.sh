#!/usr/bin/env bash
# Installs the pinned Neovim on first use.
set -euo pipefail
root=$(dirname "$(readlink -f "$0")")/../../..
env -u XDG_CACHE_HOME "$root/toolchain/ensure-env" editor  # The tests' cache does not last.
export PATH=$PWD:$PATH HOME=$TEST_TMPDIR
exec "$root/.deps/editor/bin/nvim" --headless --clean -n -c 'luafile tools/lsp/test/neovim_test.lua'
