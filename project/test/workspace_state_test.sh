#!/usr/bin/env bash
# Usage: workspace_state_test.sh DERIVCHECK
# derivcheck must read the copy of a dependency that SwiftPM's own workspace state names.
set -euo pipefail
source packaging/expect.sh
derivcheck=$(readlink -f "$1")
cd "$TEST_TMPDIR"
export HOME=$PWD
mkdir -p Geometry.git/Sources/Geometry app/Sources/App

write_manifest() {
  printf '%s\n' '// swift-tools-version:5.9' 'import PackageDescription' \
    "let package = Package(name: $2)" >"$1/Package.swift"
}
add_conformance() {
  printf '%s\n' 'import _Differentiation' 'public struct Vector: Differentiable {}' \
    >"$1/Sources/Geometry/Vector.swift"
}

write_manifest Geometry.git '"Shapes", products: [.library(name: "Geometry", targets: ["Geometry"])],
  targets: [.target(name: "Geometry")]'
echo 'public struct Vector {}' >Geometry.git/Sources/Geometry/Vector.swift
git -C Geometry.git init --quiet
git -C Geometry.git add .
git -C Geometry.git -c user.name=test -c user.email=test@example.invalid commit --quiet -m Add
git -C Geometry.git tag 1.0.0

write_manifest app "\"App\", dependencies: [.package(url: \"file://$PWD/Geometry.git\", from: \"1.0.0\")],
  targets: [.target(name: \"App\", dependencies: [.product(name: \"Geometry\", package: \"Geometry\")])]"
printf '%s\n' 'import _Differentiation' 'import Geometry' \
  '@differentiable(reverse) func f(_ v: Vector) -> Float { 1 }' >app/Sources/App/f.swift
cd app

swift package --scratch-path ../scratch resolve
expect 0 missing-module "$derivcheck" check
expect 1 nothing-to-differentiate "$derivcheck" check --scratch-path ../scratch

swift package edit Geometry
add_conformance Packages/Geometry
expect 0 '0 errors, 0 warnings' "$derivcheck" check

swift package unedit --force Geometry
expect 1 nothing-to-differentiate "$derivcheck" check

swift package edit Geometry --path ../edited
add_conformance ../edited
expect 0 '0 errors, 0 warnings' "$derivcheck" check
