#!/bin/sh
# Compares each phase of golden/NAME.swift with golden/NAME.PHASE.
set -eu
for expected in tools/dump/golden/*; do
  phase=${expected##*.}
  [ "$phase" = swift ] || "$1" "$phase" "${expected%.*}.swift" | diff -u "$expected" -
done
