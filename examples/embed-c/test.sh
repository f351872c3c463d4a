#!/usr/bin/env bash
set -euo pipefail
output=$("$1")
grep -F '"expected_type":"(Double) -> Double"' <<<"$output"
grep -F 'func vjpCube(_ x: Double) -> (value: Double, pullback: (Double) -> Double)' <<<"$output"
