#!/usr/bin/env bash
# Runs generate.py from Bazel's runfiles. Under `bazel run` it uses the files in the workspace.
set -euo pipefail
exec python3 -B -m tools.stdlib.generate "${BUILD_WORKSPACE_DIRECTORY:-.}/stdlib/generated" "$@"
