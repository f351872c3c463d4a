#!/usr/bin/env bash
# Usage: failure_test.sh INVALID NO_DEPS ASPECT. Runs the tests that are expected to fail, as Bazel would.
set -euo pipefail
source packaging/expect.sh
export TEST_UNDECLARED_OUTPUTS_DIR=$TEST_TMPDIR XML_OUTPUT_FILE=$TEST_TMPDIR/test.xml

expect 1 '^integrations/bazel/test/invalid.swift:4:31: error: ' "$1"
expect 0 '"summary":\{"files":1,"attributes":1,"unverified":0,"errors":1,' cat "$TEST_TMPDIR/report.json"
expect 0 'tests="1" failures="1"' cat "$XML_OUTPUT_FILE"

# The module is in the runfiles, but is not declared.
expect 1 'error: .*Invalid.*\[missing-module\]' "$2"

expect 1 '^integrations/bazel/test/invalid.swift:4:31: error: ' "$3"
expect 0 '"attributes":2,"unverified":0,"errors":0,"warnings":0' cat "$TEST_TMPDIR/Settings.json"
