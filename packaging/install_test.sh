#!/usr/bin/env bash
# Usage: install_test.sh ARCHIVE
set -euo pipefail
source packaging/expect.sh
archive=$PWD/$1
cd "$TEST_TMPDIR"

# The archive records no build time or owner.
entries=$(TZ=UTC tar -tvzf "$archive")
expect 1 '^0$' grep -cvE '^(.rwxr-xr-x|-rw-r--r--) 0/0 +[0-9]+ 2000-01-01 00:00 derivcheck/' <<<"$entries"

tar -xzf "$archive"
expect 0 "Add $PWD/my prefix/bin to your PATH" derivcheck/install 'my prefix'
version=$('my prefix/bin/derivcheck' --version)
for file in lib/libderivcheck.so include/derivcheck.h share/zsh/site-functions/_derivcheck \
  share/derivcheck/schemas/{config,report}.schema.json; do
  cmp "derivcheck/$file" "my prefix/$file"
done
expect 0 "^## ${version#* }$" cat 'my prefix/share/doc/derivcheck/CHANGELOG.md'
expect 0 "\"version\": \"${version#* }\"" cat 'my prefix/share/derivcheck/derivcheck.artifactbundle/info.json'

# Every page to which a diagnostic's documentation refers is installed.
for code in $('my prefix/bin/derivcheck' explain --list | cut -d' ' -f1); do
  'my prefix/bin/derivcheck' explain "$code"
done | grep -oE 'docs/[a-z-]+\.md' | sort -u | while read -r page; do
  test -f "my prefix/share/doc/derivcheck/$page"
done

# The Xcode phase checks one target with its settings, although another declares the same names.
mkdir -p 'My App' Widget
printf '%s\n' 'import _Differentiation' 'struct Vector: Differentiable { var x: Float }' \
  '#if os(iOS) && TRAIN && swift(>=6)' '@differentiable func f(_ v: Vector) -> Float { v.x }' '#endif' |
  tee Widget/a.swift >'My App/a.swift'
PRODUCT_MODULE_NAME=App PLATFORM_NAME=iphoneos SWIFT_VERSION=6.0 SWIFT_ACTIVE_COMPILATION_CONDITIONS='DEBUG TRAIN' \
  expect 1 'in 1 file: 1 error, 0 warnings' \
  sh 'my prefix/share/derivcheck/xcode-build-phase.sh' "$PWD/My App" -- --warnings-as-errors

# A second install replaces the first, and uninstalling keeps unrelated files.
echo old >'my prefix/include/derivcheck.h'
touch 'my prefix/bin/other'
expect 0 "^Installed $version" derivcheck/install 'my prefix/'
cmp {derivcheck,'my prefix'}/include/derivcheck.h
expect 0 '^Removed' derivcheck/install --uninstall 'my prefix'
[[ $(find 'my prefix' -type f -o -name '*derivcheck*') == 'my prefix/bin/other' ]]

HOME=$PWD/home expect 0 "as $PWD/home/.local/bin/derivcheck" derivcheck/install

mkdir blocked
touch blocked/share
expect 2 'no file was replaced' derivcheck/install blocked
[[ $(find blocked -type f) == blocked/share ]]
expect 2 'not installed' derivcheck/install --uninstall blocked
expect 2 'the archive itself' derivcheck/install --uninstall derivcheck
expect 2 'unknown option' derivcheck/install --prefix=here
expect 2 'is empty' derivcheck/install ''
