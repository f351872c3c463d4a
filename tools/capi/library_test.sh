#!/usr/bin/env bash
# The shared library needs only the C library, and exports exactly what the header declares.
# Arguments: the toolchain's nm, the library, the header.
set -euo pipefail
objdump=${1%nm}objdump library=$2 header=$3

declared=$(grep -oE '^[a-z].*\bderivcheck_[a-z_]+\(' "$header" | grep -oE 'derivcheck_[a-z_]+\($' | tr -d '(' | sort)
exported=$("$objdump" -T "$library" | awk '/^[0-9a-f]+ / && !/\*UND\*/ { print $NF }' | sort)
[[ -n $declared ]]
diff <(echo "$declared") <(echo "$exported")

needed=$("$objdump" -p "$library" | awk '$1 == "NEEDED" { print $2 }')
grep -q '^libc\.so' <<<"$needed"
if grep -vE '^(libc\.so|ld-linux|lib(a|ub|t)san\.so)' <<<"$needed"; then exit 1; fi
