#include <filesystem>
#include <map>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "catch2/catch_test_macros.hpp"
#include "catch2/matchers/catch_matchers_string.hpp"
#include "project/disk.h"
#include "service/workspace.h"
#include "testing/small_stack.h"
#include "typecheck/checker_state.h"
#include "typecheck/sema/type_printer.h"

// A file in cases/ marks a statement's first line with `// type: T` for the type of its value,
// `// uses: Owner.name(labels:)` for the declaration that the value resolves to, or `// untyped`.
// Every other statement must have a type.
namespace derivcheck {
namespace {

struct LineResult {
  std::string type;
  std::string declaration;
  std::string unknown_reason;
};

// Infers every function body of one file.
class InferredFile {
 public:
  explicit InferredFile(std::string text) {
    workspace_.SetFile("Main", "main.swift", std::move(text));
    InferDecls(workspace_.Parsed("main.swift")->decls);
  }

  const std::map<uint32_t, LineResult>& lines() const { return lines_; }

 private:
  Checker::State& state() { return workspace_.checker().state(); }

  void InferDecls(List<const Decl*> decls) {
    for (const Decl* decl : decls) {
      if (decl->IsTypeContext()) InferDecls(decl->members);
      if (!decl->Is(DeclKind::kFunc)) continue;
      Arena arena;
      const Body* body = state().sema.bodies.ParseFunctionBody(*decl, arena);
      if (body == nullptr) continue;
      REQUIRE(body->error == nullptr);
      RecordStatement(state().inference.InferBody(*body, arena), *body->block);
    }
  }

  void RecordStatement(const InferenceResult& result, const Stmt& statement) {
    for (const Condition& condition : statement.conditions) RecordExpr(result, condition.expr);
    RecordExpr(result, statement.expr);
    for (const Stmt* child : statement.statements) RecordStatement(result, *child);
    for (const CaseClause& clause : statement.clauses) RecordStatement(result, *clause.body);
    for (const Stmt* child : {statement.body, statement.else_body}) {
      if (child != nullptr) RecordStatement(result, *child);
    }
  }

  void RecordExpr(const InferenceResult& result, const Expr* expr) {
    if (expr == nullptr) return;
    Sema& sema = state().sema;
    const Decl& context = *result.body->context;
    const ExprInfo& info = result[*expr];
    LineResult& line = lines_[context.file->source->GetPosition(expr->span.begin).line];
    if (info.type == nullptr) {
      line.unknown_reason = info.unknown_reason->reason;
      return;
    }
    // The first statement on a line is the one that it describes.
    if (line.type.empty()) line.type = TypePrinter(sema, context).Print(info.converted_type);
    if (line.declaration.empty() && info.reference != nullptr && info.reference->decl != nullptr) {
      const Function& function = sema.functions.GetFunction(*info.reference->decl);
      line.declaration = absl::StrCat(function.owner == nullptr ? "" : function.owner->name, ".",
                                      GetFullName(function));
    }
    if (expr->trailing_closure_count == 1) {
      RecordStatement(result, *expr->arguments.back().value->closure->body);
    }
  }

  Workspace workspace_;
  std::map<uint32_t, LineResult> lines_;
};

std::string Repeat(std::string_view text, int count) {
  std::string repeated;
  for (int i = 0; i < count; ++i) repeated += text;
  return repeated;
}

// The result for `value` in a function with the parameters `x: Float` and `xs: [Float]`.
LineResult InferValue(const std::string& value) {
  LineResult result;
  RunOnSmallStack([&] {
    result = InferredFile(absl::StrCat("func f(x: Float, xs: [Float]) { let y = ", value, " }"))
                 .lines()
                 .at(1);
  });
  return result;
}

TEST_CASE("Expressions have the types and declarations that their comments state") {
  size_t marked_line_count = 0;
  for (const auto& entry : std::filesystem::directory_iterator("typecheck/infer/test/cases")) {
    const std::string text = ReadFile(entry.path()).value().text;
    const InferredFile file(text);
    uint32_t number = 0;
    for (const std::string_view line : absl::StrSplit(text, '\n')) {
      const auto found = file.lines().find(++number);
      const LineResult result = found == file.lines().end() ? LineResult() : found->second;
      const std::pair<std::string, std::string> parts = absl::StrSplit(line, "  // ");
      const std::string& mark = parts.second;
      INFO(entry.path().string() << ":" << number << ": " << line);
      marked_line_count += mark.empty() ? 0 : 1;
      if (mark == "untyped") {
        CHECK(!result.unknown_reason.empty());
      } else if (!result.unknown_reason.empty()) {
        FAIL_CHECK(result.unknown_reason);
      } else if (mark.starts_with("type: ")) {
        CHECK("type: " + result.type == mark);
      } else if (mark.starts_with("uses: ")) {
        CHECK("uses: " + result.declaration == mark);
      }
    }
  }
  CHECK(marked_line_count > 100);
}

TEST_CASE("Long arithmetic with mixed literals is typed") {
  CHECK(InferValue(Repeat("1 + 2.5 * -3 - ", 300) + "x").type == "Float");
  CHECK(InferValue(Repeat("x * 2 + 1 / 3 * x - ", 300) + "1").type == "Float");
  CHECK(InferValue(Repeat("1 + x * (", 100) + "2" + Repeat(")", 100)).type == "Float");
  CHECK(InferValue("x" + Repeat(".squareRoot()", 400)).type == "Float");
  CHECK(InferValue("[" + Repeat("1, 2.5, ", 5000) + "x]").type == "[Float]");
}

TEST_CASE("Nested closures are typed without exponential backtracking") {
  CHECK(InferValue(Repeat("xs.map { v in let w = v * 2; return ", 20) + "x" + Repeat(" }[0]", 20))
            .type == "Float");
  CHECK(InferValue(Repeat("xs.reduce(0) { a, b in a + b * ", 20) + "x" + Repeat(" }", 20)).type ==
        "Float");
  CHECK(InferValue(Repeat("[0.5].reduce(0) { a, b in let c = b; return a + c * ", 10) + "2" +
                   Repeat(" }", 10))
            .type == "Double");
}

TEST_CASE("An expression past a limit is untyped, and the reason names the limit") {
  // The innermost closure uses every accumulator, so no two typings of it can be shared.
  std::string closures;
  std::string elements = "x";
  for (int level = 0; level < 20; ++level) {
    absl::StrAppend(&closures, "xs.reduce(0) { a", level, ", b in ");
    absl::StrAppend(&elements, ", a", level);
  }
  CHECK_THAT(InferValue(closures + "(" + elements + ").0" + Repeat(" }", 20)).unknown_reason,
             Catch::Matchers::ContainsSubstring("exceeds the limit of"));
}

}  // namespace
}  // namespace derivcheck
