#!/usr/bin/env bash
# Runs the hooks through git and the real pre-commit, from `toolchain/ensure-env pre-commit`.
set -euo pipefail
source packaging/expect.sh
source_root=$(dirname "$(readlink -f .pre-commit-hooks.yaml)")
export PATH=$PWD:$source_root/.deps/pre-commit/bin:$PATH HOME=$TEST_TMPDIR PRE_COMMIT_HOME=$TEST_TMPDIR/cache
cd "$TEST_TMPDIR"
git config --global user.name test
git config --global user.email test@example.invalid

git init -q hooks
cp "$source_root/.pre-commit-hooks.yaml" hooks
git -C hooks add . && git -C hooks commit -qm hooks

# Usage: create_repository NAME HOOK_ID
create_repository() {
  git init -q "$TEST_TMPDIR/$1" && cd "$TEST_TMPDIR/$1"
  echo "repos: [{repo: $TEST_TMPDIR/hooks, rev: '$(git -C ../hooks rev-parse HEAD)', hooks: [{id: $2}]}]" \
    >.pre-commit-config.yaml
  pre-commit install >/dev/null
}

# Usage: write_swift FILE DECLARATION
write_swift() {
  mkdir -p "$(dirname "$1")"
  printf '%s\n' 'import _Differentiation' "$2" >"$1"
}

commit_all() { git add . && git commit -m change; }

vector='struct Vector: Differentiable { var x: Float }'
length='@differentiable(reverse) func length(_ v: Vector) -> Float { v.x }'

# Without a manifest, a staged file may use a type from a file that is not staged.
create_repository standalone derivcheck
write_swift App/Vector.swift "$vector"
expect 0 Passed commit_all
write_swift App/Length.swift "$length"
expect 0 Passed commit_all
write_swift App/Invalid.swift '@differentiable(reverse, wrt: y) func f(_ x: Float) -> Float { x }'
expect 1 '^App/Invalid.swift:2:31: error: ' commit_all

# Files that the package does not compile are not checked.
create_repository package derivcheck-fix
printf '%s\n' '// swift-tools-version: 6.0' \
  'let package = Package(name: "P", targets: [.target(name: "Model", exclude: ["Drafts"])])' >Package.swift
write_swift Sources/Model/Vector.swift "$vector"
write_swift Sources/Model/Drafts/Length.swift "$length"
write_swift Sources/Model/Model.docc/Step.swift "$length"
expect 0 Passed commit_all
write_swift Sources/Model/Old.swift '@differentiable func f(_ x: Float) -> Float { x }'
expect 1 'files were modified' commit_all
expect 0 Passed commit_all
