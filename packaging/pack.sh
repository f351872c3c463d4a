#!/usr/bin/env bash
# Usage: pack.sh ARCHIVE [DESTINATION SOURCE]... The output is reproducible.
set -euo pipefail
export LC_ALL=C
archive=$1
shift
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
top=$stage/derivcheck

while (($#)); do
  install -D -m 644 "$2" "$top/$1"
  shift 2
done
chmod 755 "$top"/{install,bin/*,lib/*}
tar -C "$stage" -c --format=ustar --sort=name --mtime='2000-01-01 00:00Z' \
  --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX,a-s derivcheck | gzip -n >"$archive"
