#include "tools/cli/diff.h"

#include "catch2/catch_test_macros.hpp"

namespace derivcheck {
namespace {

TEST_CASE("Changes with disjoint context lines get separate hunks") {
  CHECK(MakeUnifiedDiff("./a b.swift", "a\nb\nc\nd\ne\nf\ng\nh\ni", "new\na\nb\nc\nd\ne\nf\ng\ni\n",
                        false) ==
        "--- a/a b.swift\t\n+++ b/a b.swift\t\n"
        "@@ -1,3 +1,4 @@\n+new\n a\n b\n c\n"
        "@@ -5,5 +6,4 @@\n e\n f\n g\n-h\n-i\n\\ No newline at end of file\n+i\n");
}

TEST_CASE("Control characters are kept in a patch, and escaped on a terminal") {
  const std::string heading = "--- \"a/\\033\"\n+++ \"b/\\033\"\n@@ -0,0 +1,1 @@\n";
  CHECK(MakeUnifiedDiff("\x1b", "", "\x1b\r\n", false) == heading + "+\x1b\r\n");
  CHECK(MakeUnifiedDiff("\x1b", "", "\x1b\r\n", true) == heading + "+\\u{1b}\n");
}

TEST_CASE("An apostrophe in a path is not escaped, because git rejects that escape") {
  CHECK(MakeUnifiedDiff("Bob's", "", "x\n", false).starts_with("--- a/Bob's\n"));
  CHECK(MakeUnifiedDiff(R"(\'")", "", "x\n", false).starts_with(R"(--- "a/\\'\"")"));
}

}  // namespace
}  // namespace derivcheck
