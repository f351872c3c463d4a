// After any sequence of edits, an incremental workspace must report what a new one does.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>

#include "absl/strings/str_split.h"
#include "catch2/catch_test_macros.hpp"
#include "diagnostics/render/render.h"
#include "tools/file_test/registry.h"
#include "tools/file_test/report_summary.h"

namespace derivcheck::file_test {
namespace {

constexpr std::array kStatements = {"\n",
                                    "\n\n  // A comment.\n",
                                    " ",
                                    "\n  // derivcheck:ignore\n",
                                    "\n  _ = undeclared(1)\n",
                                    "\n  func nested(_ x: Float) -> Float { x }\n",
                                    "\n  struct Local { var x: Float }\n",
                                    "\n  _ = gradient(at: Float(1)) { Float(Int($0)) }\n",
                                    "\n  fatalError()\n",
                                    " let = \n",
                                    "\n#if os(Linux)\n  _ = 1\n#else\n  _ = 2\n#endif\n",
                                    " get { fatalError() } "};
constexpr std::array kTopLevelLines = {
    "\n",          "// A comment.\n", "import Foundation\n", "import Missing\n",
    "#if false\n", "#endif\n",        "struct Added {}\n",   "@differentiable(reverse)\n"};

// Makes random edits, most of them inside bodies.
class RandomEditor {
 public:
  explicit RandomEditor(std::mt19937& random) : random_(random) {}

  std::string Edit(const ParsedFile& file) {
    std::string text(file.source->text());
    std::vector<Span> bodies;
    CollectBodies(file.decls, bodies);
    if (bodies.empty() || PickIndex(8) == 0) {
      const Span line = file.source->GetLineSpan(1 + PickIndex(file.source->GetLineCount()));
      return PickIndex(3) == 0 ? text.erase(line.begin, line.end - line.begin)
                               : text.insert(line.begin, Pick(kTopLevelLines));
    }
    const Span body = Pick(bodies);
    const uint32_t size = body.end - body.begin;
    switch (PickIndex(4)) {
      case 0:
        return text.insert(body.begin, Pick(kStatements));
      case 1:
        return text.erase(body.begin + PickIndex(size + 1), size == 0 ? 0 : 1);
      case 2:
        return text.replace(body.begin, size, file.source->GetText(Pick(bodies)));
      default:
        std::vector<std::string> lines = absl::StrSplit(file.source->GetText(body), '\n');
        lines[PickIndex(lines.size())].clear();
        return text.replace(body.begin, size, absl::StrJoin(lines, "\n"));
    }
  }

  uint32_t PickIndex(size_t count) { return static_cast<uint32_t>(random_() % count); }

 private:
  template <typename Range>
  Range::value_type Pick(const Range& values) {
    return values[PickIndex(values.size())];
  }

  // The spans exclude the braces.
  static void CollectBodies(List<const Decl*> decls, std::vector<Span>& bodies) {
    for (const Decl* decl : decls) {
      CollectBodies(decl->members, bodies);
      if (!decl->IsTypeContext() && !decl->IsStorage() && decl->body.end > decl->body.begin + 1)
        bodies.push_back({decl->body.begin + 1, decl->body.end - 1});
    }
  }

  std::mt19937& random_;
};

FILE_TEST_CASE("Cached results equal those of a new check after random edits", "[properties]") {
  const char* requested_count = std::getenv("DERIVCHECK_EDIT_COUNT");
  const long edit_count = requested_count ? std::strtol(requested_count, nullptr, 10) : 6;
  std::mt19937 random = MakeSeededRandom(test);
  RandomEditor editor(random);
  TestCase current = test;
  if (test.files.size() > 1 && editor.PickIndex(2) == 0)
    current.options.language.compilation_mode = CompilationMode::kWholeModule;
  TestCase incremental = current;
  incremental.options.jobs = 1;
  incremental.options.is_incremental = true;
  const std::unique_ptr<Workspace> workspace = MakeWorkspace(incremental);
  workspace->Check();

  for (long step = 0; step < edit_count; ++step) {
    const size_t index = editor.PickIndex(test.files.size());
    TestFile& file = current.files[index];
    // Undoing keeps the edits from accumulating into a file with nothing left to check.
    const bool is_undo = file.source != test.files[index].source && editor.PickIndex(4) == 0;
    file.source = is_undo ? test.files[index].source : editor.Edit(*workspace->Parsed(file.name));
    workspace->SetFile(file.module, file.name, file.source);
    if (editor.PickIndex(3) == 0) continue;

    const std::vector<std::string> paths =
        editor.PickIndex(2) == 0
            ? workspace->OwnFiles()
            : std::vector{test.files[editor.PickIndex(test.files.size())].name};
    CAPTURE(step, file.name, file.source, paths);
    REQUIRE(RenderJson(workspace->Check(paths)) ==
            RenderJson(MakeWorkspace(current)->Check(paths)));
  }
}

}  // namespace
}  // namespace derivcheck::file_test
