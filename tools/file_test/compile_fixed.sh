#!/bin/sh
# Usage: compile_fixed.sh FOLDER
# The compiler must have nothing to say of what the fixes write.
set -e
for fixed in "$1"/*.swift.fixed; do
  source=$TEST_TMPDIR/$(basename "$fixed" .fixed)
  cp "$fixed" "$source"
  swiftc -frontend -typecheck -warnings-as-errors -module-name Main "$source"
done
