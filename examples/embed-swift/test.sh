#!/usr/bin/env bash
set -euo pipefail
swiftc examples/embed-swift/main.swift -I tools/capi -L . -Xlinker -rpath -Xlinker "$PWD" \
  -o "$TEST_TMPDIR/embed-swift"
"$TEST_TMPDIR/embed-swift" | grep -E '^pullback-type-mismatch: .*\(Double\) -> Double'
