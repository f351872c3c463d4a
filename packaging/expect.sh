# shellcheck shell=bash

# Usage: expect STATUS REGEX COMMAND...
# Ends the test unless the command exits with STATUS and prints a line that matches.
expect() {
  local output status=0
  output=$("${@:3}" 2>&1) || status=$?
  [[ $status == "$1" ]] && grep -qE -- "$2" <<<"$output" && return
  printf '%s\n' "FAILED: ${*:3}" "Expected status $1 and /$2/, but got status $status and:" "$output" >&2
  exit 1
}
