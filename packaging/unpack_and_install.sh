#!/usr/bin/env bash
# For `bazel run //:install`. Usage: unpack_and_install.sh ARCHIVE [ARGUMENT...]
set -euo pipefail
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
tar -xzf "$1" -C "$stage"
cd "$BUILD_WORKING_DIRECTORY"
"$stage/derivcheck/install" "${@:2}"
