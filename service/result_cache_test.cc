#include "absl/strings/str_replace.h"
#include "catch2/catch_test_macros.hpp"
#include "service/workspace.h"

namespace derivcheck {
namespace {

class IncrementalWorkspace {
 public:
  explicit IncrementalWorkspace(CompilationMode mode = LanguageOptions().compilation_mode) {
    Options options{.is_incremental = true};
    options.language.compilation_mode = mode;
    workspace_.SetOptions(options);
  }

  void Add(const std::string& path, std::string_view text) {
    workspace_.SetFile("Main", path, absl::StrCat("import _Differentiation\n", text));
  }

  // Returns whether the checker outlasts the edit.
  bool Replace(const std::string& path, std::string_view before, std::string_view after) {
    workspace_.SetFile("Main", path,
                       absl::StrReplaceAll(workspace_.Source(path)->text(), {{before, after}}));
    return workspace_.HasChecker();
  }

  // Returns the line of each diagnostic, and the number of roots that had to be checked.
  std::string Check(const std::string& path) {
    const int64_t previous_miss_count = workspace_.CountCacheMisses();
    std::string summary;
    for (const Diagnostic& diagnostic : workspace_.CheckFile(path).diagnostics) {
      const auto& [file, span] = diagnostic.location;
      CHECK(file == workspace_.Source(path));
      absl::StrAppend(&summary, "line ", file->GetPosition(span.begin).line, ", ");
    }
    return absl::StrCat(summary, workspace_.CountCacheMisses() - previous_miss_count, " checked");
  }

 private:
  Workspace workspace_;
};

TEST_CASE("An edit inside a body rechecks that body, and moves the other results") {
  IncrementalWorkspace workspace;
  workspace.Add("a.swift", R"(struct Model: Differentiable {
  @differentiable(reverse) func first(_ x: Float) -> Float { x + 1 }
  @differentiable(reverse) func second(_ x: Float) -> Float { Float(Int(x)) }
}
@differentiable func deprecated(_ x: Float) -> Float { x })");
  CHECK(workspace.Check("a.swift") == "line 4, line 6, 3 checked");
  CHECK(workspace.Check("a.swift") == "line 4, line 6, 0 checked");
  CHECK(workspace.Replace("a.swift", "x + 1", "\nFloat(Int(x + 1))\n"));
  CHECK(workspace.Check("a.swift") == "line 4, line 6, line 8, 1 checked");
  CHECK_FALSE(workspace.Replace("a.swift", "second", "renamed"));
  CHECK(workspace.Check("a.swift") == "line 4, line 6, line 8, 3 checked");
}

TEST_CASE("A shared callee is checked by the first root that still calls it") {
  IncrementalWorkspace workspace;
  workspace.Add("a.swift", R"(func helper(_ x: Float) -> Float { Float(Int(x)) }
@differentiable(reverse) func first(_ x: Float) -> Float { helper(x) + 1 }
@differentiable(reverse) func second(_ x: Float) -> Float { helper(x) }
@differentiable(reverse) func unrelated(_ x: Float) -> Float { x })");
  CHECK(workspace.Check("a.swift") == "line 2, 3 checked");
  CHECK(workspace.Replace("a.swift", "helper(x) + 1", "x"));
  CHECK(workspace.Check("a.swift") == "line 2, 2 checked");
  CHECK(workspace.Replace("a.swift", "Float(Int(x))", "x"));
  CHECK(workspace.Check("a.swift") == "1 checked");
}

TEST_CASE("In a whole-module build, an edit rechecks only its readers in other files") {
  IncrementalWorkspace workspace(CompilationMode::kWholeModule);
  workspace.Add("callee.swift", "func helper(_ x: Float) -> Float { x + 1 }");
  workspace.Add("caller.swift",
                "@differentiable(reverse) func f(_ x: Float) -> Float { helper(x) }");
  workspace.Add("other.swift", "@differentiable(reverse) func g(_ x: Float) -> Float { x }");
  CHECK(workspace.Check("callee.swift") == "2 checked");
  CHECK(workspace.Replace("callee.swift", "x + 1", "Float(Int(x))"));
  CHECK(workspace.Check("callee.swift") == "line 2, 1 checked");
  CHECK(workspace.Replace("caller.swift", "helper(x)", "x"));
  CHECK(workspace.Check("callee.swift") == "1 checked");
}

TEST_CASE("An edit inside a body that may add a declaration starts a new checker") {
  for (const char* statement :
       {"struct Local: Differentiable {}; x", "let f: @differentiable(reverse) () -> Float; x",
        "x } var y: Float { 1", "get { x }", "\"", "\xFF"}) {
    CAPTURE(statement);
    IncrementalWorkspace workspace;
    workspace.Add("a.swift", "var value: Float { x + 1 }");
    workspace.Check("a.swift");
    CHECK(workspace.Replace("a.swift", "x + 1", "x + 2"));
    CHECK_FALSE(workspace.Replace("a.swift", "x + 2", statement));
  }
}

TEST_CASE("Undoing a large paste frees the pasted text") {
  IncrementalWorkspace workspace;
  workspace.Add("a.swift", "func f() { /**/ }");
  workspace.Check("a.swift");
  const std::string pasted = absl::StrCat("/*", std::string(size_t{9} << 20, ' '), "*/");
  CHECK(workspace.Replace("a.swift", "/**/", pasted));
  CHECK_FALSE(workspace.Replace("a.swift", pasted, "/**/"));
}

}  // namespace
}  // namespace derivcheck
