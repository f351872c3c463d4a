#include "catch2/catch_test_macros.hpp"
#include "tools/cli/diff.h"
#include "tools/file_test/registry.h"

namespace derivcheck::file_test {
namespace {

FILE_TEST_CASE("Diagnostics match the expectations", "[expectations]") {
  INFO("If the change is intended, run: ./bazel run //testdata:update -- " << test.path);
  for (const auto& [path, expected, actual] : RunTest(test)) {
    const bool is_as_expected = expected == actual;
    INFO((is_as_expected ? path : MakeUnifiedDiff(path, expected, actual, true)));
    CHECK(is_as_expected);
  }
}

}  // namespace
}  // namespace derivcheck::file_test
