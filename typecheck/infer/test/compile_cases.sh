#!/usr/bin/env bash
# Usage: compile_cases.sh FILE... Checks that swiftc rejects exactly the lines marked `// untyped`,
# and that each one-line `let` marked `// type: T` has exactly that type.
set -euo pipefail
source=$TEST_TMPDIR/case.swift
for file in "$@"; do
  sed -E '/ in  \/\//!s|^( *let (\w+)\b.*)  // type: (.*)|\1; do { let e = Exact(\2); let _: Exact<\3> = e }|' \
    "$file" >"$source"
  echo 'struct Exact<T> { init(_: T) {} }' >>"$source"
  diff <({ grep -n '// untyped$' "$file" || true; } | cut -d: -f1) \
    <({ swiftc -typecheck -suppress-warnings "$source" 2>&1 || true; } |
      sed -nE 's/^[^ ]+\.swift:([0-9]+):[0-9]+: error: .*/\1/p' | sort -nu)
done
