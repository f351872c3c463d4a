#!/usr/bin/env bash
# Usage: plugins_test.sh ARCHIVE, with TEST_TMPDIR an empty directory.
set -euo pipefail
source packaging/expect.sh
tar -xzf "$1" -C "$TEST_TMPDIR"
cd "$TEST_TMPDIR"
mkdir -p Geometry/Sources/Geometry 'My App'/{Code,Sources/Other}

cat >Geometry/Package.swift <<'END'
// swift-tools-version: 6.0
import PackageDescription
let package = Package(
  name: "Geometry",
  products: [.library(name: "Geometry", targets: ["Geometry"])],
  targets: [.target(name: "Geometry")])
END
cat >Geometry/Sources/Geometry/Vector.swift <<'END'
import _Differentiation
public struct Vector: Differentiable { public var x: Float }
END

# Only SwiftPM can evaluate this dependency, path and flag.
cd 'My App'
cat >Package.swift <<'END'
// swift-tools-version: 6.0
import PackageDescription
let package = Package(
  name: "App",
  dependencies: ["../Geometry", "../derivcheck/share/derivcheck"].map { .package(path: $0) },
  targets: [
    .target(
      name: "Model", dependencies: ["Geometry"], path: "code".capitalizedFirst,
      swiftSettings: [
        .define("train".uppercased()), .define("FAST", .when(configuration: .release)),
      ],
      plugins: [.plugin(name: "DerivcheckBuildPlugin", package: "derivcheck")]),
    .executableTarget(
      name: "Other", plugins: [.plugin(name: "DerivcheckBuildPlugin", package: "derivcheck")]),
  ])
extension String { var capitalizedFirst: String { prefix(1).uppercased() + dropFirst() } }
END
cat >Code/Loss.swift <<'END'
import Geometry
import _Differentiation
#if TRAIN && swift(>=6)
@differentiable(reverse, withRespectTo: v)
func loss(_ v: Vector) -> Float { v.x }
#endif
#if DEBUG && FAST
@differentiable(reverse) func inNoConfiguration() {}
#endif
END
echo 'print("top-level code")' >Sources/Other/Other.swift
echo '{"strict": true, "warnings-as-errors": true}' >derivcheck.json

expected_error='Code/Loss.swift:4:26: error: .*\[with-respect-to-label\]'
expect 1 "/My App/$expected_error" swift build
expect 1 "^$expected_error" swift package derivcheck
expect 0 '"summary":\{"files":1,"attributes":0,' swift package derivcheck --target Other --format json
expect 0 'Checked 1 attribute and 1 body in 2 files: 0 errors, 0 warnings\.$' \
  swift package --allow-writing-to-package-directory derivcheck --fix
expect 0 'Build complete' swift build

# An error that only a debug build has does not stop a release build.
printf '%s\n' 'import _Differentiation' '#if DEBUG' '@differentiable(reverse) func f() {}' '#endif' >Code/Debug.swift
expect 0 'Debug.swift:3:.*warning: in a debug build, ' swift build -c release --target Model
rm Code/Debug.swift

# An edit to a dependency triggers another check.
echo 'public struct Vector { public var x: Float }' >../Geometry/Sources/Geometry/Vector.swift
expect 1 'Code/Loss.swift:4:.*error: .* \[[a-z-]+\]$' swift build

# The compiler only warns about this, so the plugin is what fails the build.
printf '%s\n' 'import _Differentiation' '@differentiable func f(_ x: Float) -> Float { x }' \
  >>Sources/Other/Other.swift
expect 1 'Other.swift:3:16: error: .*\[missing-reverse\]' swift build --product Other

# On a host without an executable, the build continues with a warning.
sed -i 's/x86_64-unknown/riscv64-unknown/' ../derivcheck/share/derivcheck/derivcheck.artifactbundle/info.json
touch Package.swift
expect 0 'warning: .*no executable for this host' swift build --product Other
