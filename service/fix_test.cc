#include "service/fix.h"

#include "catch2/catch_test_macros.hpp"
#include "service/edits.h"

namespace derivcheck {
namespace {

// Replaces the first `old_text`, as a fitted fix does.
std::string Replace(std::string text, std::string_view old_text, std::string new_text) {
  const SourceFile file("a.swift", std::move(text));
  const auto begin = static_cast<uint32_t>(file.text().find(old_text));
  const Span span{begin, begin + static_cast<uint32_t>(old_text.size())};
  Fix fix{.edits = {{{&file, span}, std::move(new_text)}}};
  NormalizeEdits(fix);
  return ApplyEdits(file, {fix.edits.data()});
}

TEST_CASE("A deletion leaves no blank line or extra space") {
  CHECK(Replace("a\n  @x \nb\n", "@x", "") == "a\nb\n");
  CHECK(Replace("a\r\n\t@x\r\nb\r\n", "@x", "") == "a\r\nb\r\n");
  CHECK(Replace("a\n@x(\n  y)\n\nb", "@x(\n  y)", "") == "a\n\nb");
  CHECK(Replace("a\n  @x", "@x", "") == "a\n");
  CHECK(Replace("\xEF\xBB\xBF@x\nb", "@x", "") ==
        "\xEF\xBB\xBF"
        "b");
  CHECK(Replace("  @x func f\n", "@x", "") == "  func f\n");
  CHECK(Replace("  @w @x\n", "@x", "") == "  @w\n");
  CHECK(Replace("f() where T {\n", " where T", "") == "f() {\n");
  CHECK(Replace("  @x  // why\n", "@x", "") == "  // why\n");
  CHECK(Replace("@x\n\nb", "@x\n", "") == "\nb");
}

TEST_CASE("An edit takes the line end of its line") {
  CHECK(Replace("a\r\nb\nc", "a", "x\ny") == "x\r\ny\r\nb\nc");
  CHECK(Replace("a\r\nb\nc", "b", "x\r\ny") == "a\r\nx\ny\nc");
  CHECK(Replace("a\r\nb", "b", "x\ny") == "a\r\nx\r\ny");
  CHECK(Replace("a", "a", "x\ny") == "x\ny");
  CHECK(Replace("\xEF\xBB\xBF"
                "a",
                "", "x\n") == "\xEF\xBB\xBFx\na");
}

TEST_CASE("A fix is not inserted into a comment that ends the file") {
  Workspace workspace;
  workspace.SetFile("Main", "a.swift", "import _Differentiation\n@differentiable(// to do");
  CHECK(ApplyFixes(workspace, workspace.OwnFiles(), false).converged);
  CHECK(std::string(workspace.Source("a.swift")->text()) ==
        "import _Differentiation\n@differentiable(reverse// to do");
}

TEST_CASE("Only allowed fixes in the given files are applied") {
  const auto make_source = [](std::string_view first, std::string_view second) {
    return absl::StrCat("import _Differentiation\n@differentiable", first,
                        "\nprivate func f(_ x: Float) -> Float { x }\n@differentiable", second,
                        "\nprivate func g(_ x: Float) -> Float { x }\n");
  };
  Workspace workspace;
  workspace.SetFile("Main", "a.swift", make_source("", "(_forward)"));
  workspace.SetFile("Main", "b.swift", make_source("", "(_forward)"));
  const std::string paths[] = {"a.swift"};

  const FixOutcome safe = ApplyFixes(workspace, paths, false);
  CHECK(safe.applied == 1);
  REQUIRE(safe.changes.size() == 1);
  CHECK(safe.changes[0].before == make_source("", "(_forward)"));
  CHECK(safe.changes[0].after == make_source("(reverse)", "(_forward)"));

  CHECK(ApplyFixes(workspace, paths, true).changes.at(0).after ==
        make_source("(reverse)", "(reverse)"));
  CHECK(ApplyFixes(workspace, paths, true).changes.empty());
  CHECK(std::string(workspace.Source("b.swift")->text()) == make_source("", "(_forward)"));
}

}  // namespace
}  // namespace derivcheck
