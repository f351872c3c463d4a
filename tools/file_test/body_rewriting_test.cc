// Checks that semantics-preserving rewrites of the bodies in each file test give the same results.

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/match.h"
#include "ast/walker.h"
#include "catch2/catch_test_macros.hpp"
#include "tools/file_test/registry.h"
#include "tools/file_test/report_summary.h"
#include "typecheck/checker_state.h"
#include "typecheck/sema/type_printer.h"

namespace derivcheck::file_test {
namespace {

// The text to insert at each offset of a file.
using Insertions = std::map<uint32_t, std::string>;
using BodyRewrite = absl::FunctionRef<void(Checker::State&, const Body&, Insertions&)>;

void CollectInsertions(Checker::State& state, List<const Decl*> decls, BodyRewrite rewrite,
                       Insertions& insertions) {
  for (const Decl* decl : decls) {
    if (decl->IsTypeContext() || decl->IsStorage()) {
      CollectInsertions(state, decl->members, rewrite, insertions);
    } else if (!decl->body.empty() && !decl->Is(DeclKind::kBlock) && !decl->Is(DeclKind::kOther)) {
      Arena arena;
      const Body* body = state.sema.bodies.ParseFunctionBody(*decl, arena);
      if (body != nullptr && body->error == nullptr) rewrite(state, *body, insertions);
    }
  }
}

// No rewrite adds a line, so each diagnostic must stay on its own.
void CheckBodyRewrite(TestCase test, BodyRewrite rewrite) {
  const std::unique_ptr<Workspace> workspace = MakeWorkspace(test);
  std::string rewritten_sources;
  for (TestFile& file : test.files) {
    Insertions insertions;
    const List<const Decl*> decls = workspace->Parsed(file.name)->decls;
    CollectInsertions(workspace->checker().state(), decls, rewrite, insertions);
    for (auto each = insertions.rbegin(); each != insertions.rend(); ++each)
      file.source.insert(each->first, each->second);
    if (!insertions.empty()) rewritten_sources += file.source;
  }
  if (rewritten_sources.empty()) return;
  CAPTURE(rewritten_sources);
  CHECK(CheckAndSummarize(test, Detail::kLines) == Summarize(workspace->Check(), Detail::kLines));
}

// Finds each occurrence of the names that denote only a body's own variables and constants.
class LocalNameFinder {
 public:
  explicit LocalNameFinder(const Body& body) : source_(*body.owner->file->source) {
    for (const Local* local : body.locals) {
      // Accessor blocks are not parsed, so their uses of locals cannot be found.
      if (local->kind == LocalKind::kComputed) return;
      const bool is_closure_parameter = local->kind == LocalKind::kParameter &&
                                        local->owner != nullptr && local->owner->decl == nullptr;
      if (!is_closure_parameter && local->kind != LocalKind::kLet && local->kind != LocalKind::kVar)
        reserved_.insert(local->name);
    }
    for (const Local* local : body.locals) AddOccurrence(local->name, local->span);
    Walk(
        *body.block, [this](const Expr& expr) { return VisitExpr(expr); },
        [this](const Stmt& stmt) { return VisitStmt(stmt); });
    std::erase_if(name_ends_,
                  [this](const auto& entry) { return reserved_.contains(entry.second); });
  }

  const std::map<uint32_t, Name>& name_ends() const { return name_ends_; }

 private:
  void AddOccurrence(Name name, Span span) {
    if (name.empty() || name[0] == '$' || name == "self" || source_.GetText(span) != name)
      reserved_.insert(name);
    name_ends_[span.end] = name;
  }

  bool VisitExpr(const Expr& expr) {
    if (!expr.Is(ExprKind::kName)) return true;
    if (expr.local == nullptr) reserved_.insert(expr.text);
    AddOccurrence(expr.text, expr.span);
    return true;
  }

  // The items of one `case` bind the same local at several locations.
  bool VisitStmt(const Stmt& stmt) {
    for (const CaseClause& clause : stmt.clauses) {
      if (clause.items.size() > 1) {
        ForEachBinding(*clause.items[0].pattern,
                       [this](const Local& local) { reserved_.insert(local.name); });
      }
    }
    return true;
  }

  const SourceFile& source_;
  std::set<Name> reserved_;
  std::map<uint32_t, Name> name_ends_;
};

FILE_TEST_CASE("Renaming locals does not change the results", "[properties]") {
  CheckBodyRewrite(test, [](Checker::State&, const Body& body, Insertions& insertions) {
    const LocalNameFinder finder(body);
    for (const auto& [offset, name] : finder.name_ends()) insertions[offset] = "Ω";
  });
}

FILE_TEST_CASE("Adding parentheses does not change the results", "[properties]") {
  std::mt19937 random = MakeSeededRandom(test);
  CheckBodyRewrite(test, [&](Checker::State&, const Body& body, Insertions& insertions) {
    const auto parenthesize = [&](const Expr* expr) {
      // swiftc rejects parentheses around these.
      if (expr == nullptr || expr->Is(ExprKind::kInOut) || expr->Is(ExprKind::kStatement) ||
          expr->Is(ExprKind::kPackExpansion) || random() % 2 == 0)
        return;
      insertions[expr->span.begin] += '(';
      insertions[expr->span.end].insert(0, ")");
    };
    const auto visit_expr = [&](const Expr& expr) {
      if (expr.Is(ExprKind::kAssign)) parenthesize(expr.arguments[1].value);
      if (expr.Is(ExprKind::kBinary) || expr.Is(ExprKind::kCall) || expr.Is(ExprKind::kSubscript) ||
          expr.Is(ExprKind::kTernary) || expr.Is(ExprKind::kArrayLiteral) ||
          expr.Is(ExprKind::kTuple)) {
        for (size_t i = 0; i + expr.trailing_closure_count < expr.arguments.size(); ++i)
          parenthesize(expr.arguments[i].value);
      }
      return true;
    };
    Walk(*body.block, visit_expr, [&](const Stmt& stmt) {
      if (stmt.Is(StmtKind::kBinding) || stmt.Is(StmtKind::kReturn)) parenthesize(stmt.expr);
      return true;
    });
  });
}

FILE_TEST_CASE("Annotating locals with their types does not change the results", "[properties]") {
  std::mt19937 random = MakeSeededRandom(test);
  CheckBodyRewrite(test, [&](Checker::State& state, const Body& body, Insertions& insertions) {
    Arena arena;
    const InferenceResult types = state.inference.InferBody(body, arena);
    const TypePrinter printer(state.sema, *body.context);
    const auto visit_stmt = [&](const Stmt& stmt) {
      if (stmt.Is(StmtKind::kBinding) && stmt.expr != nullptr &&
          stmt.pattern->Is(PatternKind::kBinding) && random() % 4 != 0) {
        const Type type = types[*stmt.pattern->local].type;
        if (type != nullptr && type->unknown == nullptr && printer.CanPrint(type))
          insertions[stmt.pattern->span.end] = ": " + printer.Print(type);
      }
      // A nested function may have generic parameters that `printer` does not know.
      return !stmt.Is(StmtKind::kFunction);
    };
    Walk(*body.block, [](const Expr&) { return true; }, visit_stmt);
  });
}

// Exchanges the text of the functions among the top-level declarations, and within each type.
void AppendShuffledFunctions(const SourceFile& source, List<const Decl*> decls,
                             std::mt19937& random, uint32_t& offset, std::string& text) {
  std::vector<Span> functions;
  for (const Decl* decl : decls) {
    if (decl->Is(DeclKind::kFunc)) functions.push_back(decl->span);
  }
  std::ranges::shuffle(functions, random);
  for (const Decl* decl : decls) {
    if (decl->IsTypeContext()) AppendShuffledFunctions(source, decl->members, random, offset, text);
    if (!decl->Is(DeclKind::kFunc)) continue;
    absl::StrAppend(&text, source.GetText({offset, decl->span.begin}),
                    source.GetText(functions.back()));
    functions.pop_back();
    offset = decl->span.end;
  }
}

FILE_TEST_CASE("The order of functions and methods does not change the results", "[properties]") {
  std::mt19937 random = MakeSeededRandom(test);
  const std::unique_ptr<Workspace> workspace = MakeWorkspace(test);
  TestCase shuffled = test;
  for (TestFile& file : shuffled.files) {
    // Comments and malformed code do not move with a function.
    const ParsedFile& parsed = *workspace->Parsed(file.name);
    if (absl::StrContains(file.source, "// order matters:") ||
        absl::StrContains(file.source, "derivcheck:ignore") || !parsed.diagnostics.empty())
      return;
    uint32_t offset = 0;
    file.source.clear();
    AppendShuffledFunctions(*parsed.source, parsed.decls, random, offset, file.source);
    file.source += parsed.source->text().substr(offset);
  }
  CHECK(CheckAndSummarize(shuffled, Detail::kCodes) ==
        Summarize(workspace->Check(), Detail::kCodes));
}

}  // namespace
}  // namespace derivcheck::file_test
