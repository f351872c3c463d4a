#!/bin/sh
# Usage: run_module.sh MODULE ARGUMENT...
# Runs a Python module as a Bazel test, with a cache of the compiler's answers that lasts only for the test.
XDG_CACHE_HOME=$TEST_TMPDIR exec python3 -B -m "$@"
