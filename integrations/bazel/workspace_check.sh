#!/usr/bin/env bash
# Usage: workspace_check.sh ARCHIVE. Uses the rules and the aspect from a separate workspace,
# through WORKSPACE and through bzlmod. It starts a second Bazel server.
set -euo pipefail
archive=$(readlink -f "$1")
root=$(readlink -f "$(dirname "$0")/../..")
source "$root/packaging/expect.sh"
temp_directory=$(mktemp -d)
mkdir "$temp_directory/workspace"
cd "$temp_directory/workspace"
bazel() { "$root/bazel" --nohome_rc --output_base="$temp_directory/output" "$@"; }
trap 'bazel clean --expunge 2>/dev/null; rm -rf "$temp_directory"' EXIT

# These are above the sandbox, and would fail every test that searched for them.
echo 'not JSON' >"$temp_directory/derivcheck.json"
echo '// swift-tools-version: 6.0' >"$temp_directory/Package.swift"

cp "$root/integrations/bazel/test/fake_rules_swift.bzl" .
cat >BUILD <<'END'
load("@derivcheck//:defs.bzl", "derivcheck_swift_test", "derivcheck_test")
load(":fake_rules_swift.bzl", "swift_library")
swift_library(name = "geometry_lib", srcs = ["vector.swift"], module_name = "Geometry")
swift_library(name = "model_lib", srcs = ["the loss.swift"], deps = [":geometry_lib"])
derivcheck_swift_test(name = "libraries", targets = [":model_lib"], tags = ["manual"])
derivcheck_test(name = "geometry", srcs = ["vector.swift"], module_name = "Geometry")
derivcheck_test(name = "model", srcs = ["the loss.swift"], module_name = "Model", deps = [":geometry"])
derivcheck_test(name = "other", srcs = ["other.swift"], module_name = "Other")
exports_files(["strict.json"])
END

# Usage: write_loss PARAMETER
write_loss() {
  printf '%s\n' 'import _Differentiation' 'import Geometry' "@differentiable(reverse, wrt: $1)" \
    'func loss(_ v: Vector, _ n: Int) -> Float { v.x }' >'the loss.swift'
}

run_scenario() {
  printf '%s\n' 'import _Differentiation' \
    'public struct Vector: Differentiable { public var x: Float }' >vector.swift
  echo "// $1" >other.swift
  write_loss v
  expect 0 '3 tests pass' bazel test //...
  expect 0 'tests="1" failures="0"' cat bazel-testlogs/model/test.xml
  expect 0 '"attributes":1,"unverified":0,"errors":0' cat bazel-testlogs/model/test.outputs/report.json
  expect 0 'Executed 0 out of 3' bazel test //...

  write_loss n
  expect 3 '^the loss.swift:3:31: error: ' bazel test //...
  expect 0 'tests="1" failures="1"' cat bazel-testlogs/model/test.xml
  write_loss v
  expect 0 'Executed 1 out of 3' bazel test //...
  echo '// An edit.' >>vector.swift
  expect 0 'Executed 2 out of 3' bazel test //...
  
  local aspect=(--aspects=@derivcheck//:defs.bzl%derivcheck_aspect --output_groups=derivcheck)
  expect 0 '1 test passes' bazel test //:libraries
  write_loss n
  expect 3 '^the loss.swift:3:31: error: ' bazel test //:libraries
  expect 1 '^the loss.swift:3:31: error: ' bazel build "${aspect[@]}" //:model_lib
  printf '%s\n' 'import _Differentiation' '@differentiable func f(_ x: Float) -> Float { x }' >'the loss.swift'
  echo '{"warnings-as-errors": true}' >strict.json
  expect 0 'completed successfully' bazel build "${aspect[@]}" //:model_lib
  expect 1 'missing-reverse' bazel build "${aspect[@]}" --@derivcheck//:config=//:strict.json //:model_lib
  echo "$1: passed"
}

cat >common.rc <<'END'
common --repo_env=BAZEL_DO_NOT_DETECT_CPP_TOOLCHAIN=1
test --test_output=errors --nozip_undeclared_test_outputs
END

cat >WORKSPACE <<END
load("@bazel_tools//tools/build_defs/repo:http.bzl", "http_archive")
http_archive(name = "derivcheck", url = "file://$archive", strip_prefix = "derivcheck")
END
cat common.rc - >.bazelrc <<END
common --noenable_bzlmod --override_repository=rules_java_builtin=$root/toolchain/no_java
END
run_scenario WORKSPACE

# Empty modules stand in for those that Bazel itself asks a registry for.
: >WORKSPACE
cat >MODULE.bazel <<END
bazel_dep(name = "derivcheck")
archive_override(module_name = "derivcheck", urls = ["file://$archive"], strip_prefix = "derivcheck")
END
cat common.rc - >.bazelrc <<<"common --noenable_workspace --registry=file://$temp_directory/modules"
for module in apple_support buildozer platforms protobuf rules_{cc,java,license,proto,python} zlib; do
  mkdir -p "$temp_directory/modules/$module"
  echo "module(name = '$module')" >"$temp_directory/modules/$module/MODULE.bazel"
  echo "common --override_module=$module=$temp_directory/modules/$module" >>.bazelrc
done
cp -R "$root"/.deps/bazel/share/bazel/install/*/platforms "$temp_directory/modules"
cat >>"$temp_directory/modules/platforms/MODULE.bazel" <<'END'
use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")
END
run_scenario bzlmod
