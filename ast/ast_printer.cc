#include "ast/ast_printer.h"

#include <iterator>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "ast/parsed_file.h"

namespace derivcheck {
namespace {

// Indexed by kind. A node with an empty name prints as its text alone.
constexpr std::string_view kExprNames[] = {"error",
                                           "",
                                           "",
                                           "",
                                           "interpolation",
                                           "",
                                           "",
                                           "",
                                           "array",
                                           "dictionary",
                                           "tuple",
                                           "paren",
                                           "",
                                           "",
                                           "",
                                           "type",
                                           "member",
                                           "implicit-member",
                                           "call",
                                           "subscript",
                                           "prefix",
                                           "postfix",
                                           "",
                                           "",
                                           "ternary",
                                           "inout",
                                           "try",
                                           "try?",
                                           "try!",
                                           "await",
                                           "ownership",
                                           "force",
                                           "bind",
                                           "chain",
                                           "as",
                                           "as?",
                                           "as!",
                                           "is",
                                           "closure",
                                           "key-path",
                                           "root",
                                           "statement",
                                           "macro",
                                           "repeat",
                                           "each"};
static_assert(std::size(kExprNames) == static_cast<size_t>(ExprKind::kPackElement) + 1);

constexpr std::string_view kPatternNames[] = {"_",         "",     "tuple", "typed", "optional",
                                              "enum-case", "cast", "bool",  "expr"};
static_assert(std::size(kPatternNames) == static_cast<size_t>(PatternKind::kExpr) + 1);

constexpr std::string_view kStmtNames[] = {
    "error", "block", "expr",   "binding",  "function",    "return", "then",
    "throw", "yield", "break",  "continue", "fallthrough", "defer",  "if",
    "guard", "while", "repeat", "for",      "switch",      "do"};
static_assert(std::size(kStmtNames) == static_cast<size_t>(StmtKind::kDo) + 1);

bool PrintsText(const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::kMember:
    case ExprKind::kImplicitMember:
    case ExprKind::kPrefix:
    case ExprKind::kPostfix:
    case ExprKind::kOwnership:
    case ExprKind::kMacroExpansion:
      return true;
    default:
      return false;
  }
}

class AstPrinter {
 public:
  explicit AstPrinter(const SourceFile& source) : source_(source) {}

  std::string Print(const Body& body) && {
    Open("body");
    for (const Local* parameter : body.parameters) Print(parameter);
    Print(body.self);
    Print(body.block);
    Close();
    return std::move(output_) + "\n";
  }

 private:
  void Write(std::string_view word) {
    if (word.empty()) return;
    const bool needs_space = !output_.empty() && output_.back() != ' ' && output_.back() != '\n';
    absl::StrAppend(&output_, needs_space ? " " : "", word);
  }
  void Open(std::string_view name) { Write(absl::StrCat("(", name)); }
  void Close() { output_ += ')'; }
  void StartLine() { absl::StrAppend(&output_, "\n", std::string(2 * depth_, ' ')); }
  void WriteLabel(Name label) {
    if (!label.empty()) Write(absl::StrCat(label, ":"));
  }

  void Print(const Local* local) {
    if (local != nullptr)
      Write(absl::StrCat(local->name.empty() ? "_" : local->name, "#", local->id));
  }
  void Print(const TypeRepr* type) {
    if (type != nullptr) Write(absl::StrCat("<", source_.GetText(type->span), ">"));
  }

  void Print(const Expr* expr) {
    if (expr == nullptr) return;
    const bool is_name = expr->Is(ExprKind::kName) || expr->Is(ExprKind::kSuper);
    const std::string_view name = kExprNames[static_cast<size_t>(expr->kind)];
    if (name.empty() && expr->arguments.empty() && expr->type == nullptr) {
      const bool is_bound = is_name && expr->local != nullptr;
      return Write(is_bound ? absl::StrCat(expr->text, "#", expr->local->id) : expr->text);
    }
    Open(name.empty() ? expr->text : name);
    Print(expr->base);
    if (PrintsText(*expr)) Write(expr->text);
    Print(expr->type);
    size_t remaining_count = expr->arguments.size();
    for (const Argument& argument : expr->arguments) {
      if (remaining_count-- == expr->trailing_closure_count) Write("trailing");
      WriteLabel(argument.label.empty() && expr->is_compound_name ? "_" : argument.label);
      Print(argument.value);
    }
    if (expr->Is(ExprKind::kClosure)) Print(expr->closure);
    if (expr->Is(ExprKind::kStatement)) Print(expr->statement);
    Close();
  }

  void Print(const Closure* closure) {
    if (closure == nullptr) return;
    if (closure->is_differentiable) Write("@differentiable");
    for (const Capture& capture : closure->captures) {
      Open(capture.is_weak ? "weak-capture" : "capture");
      Print(capture.local);
      Print(capture.value);
      Close();
    }
    for (const ClosureParameter& parameter : closure->parameters) {
      Print(parameter.local);
      Print(parameter.type);
    }
    if (closure->effects.is_async) Write("async");
    if (closure->effects.throws != Throws::kNo) Write("throws");
    if (closure->result != nullptr) Write("->");
    Print(closure->result);
    Print(closure->body);
  }

  void Print(const Pattern* pattern) {
    if (pattern == nullptr) return;
    if (pattern->Is(PatternKind::kWildcard)) return Write("_");
    if (pattern->Is(PatternKind::kBinding)) {
      Open(pattern->local->kind == LocalKind::kLet ? "let" : "var");
      Print(pattern->local);
      return Close();
    }
    Open(kPatternNames[static_cast<size_t>(pattern->kind)]);
    Print(pattern->base);
    Print(pattern->type);
    Write(pattern->name);
    Print(pattern->expr);
    for (const PatternElement& element : pattern->elements) {
      WriteLabel(element.label);
      Print(element.pattern);
    }
    Close();
  }

  void Print(const CaseClause& clause) {
    ++depth_;
    StartLine();
    Open("case");
    for (const CaseItem& item : clause.items) {
      Print(item.pattern);
      if (item.where_clause != nullptr) Write("where");
      Print(item.where_clause);
    }
    Print(clause.body);
    Close();
    --depth_;
  }

  void Print(const Stmt* statement) {
    if (statement == nullptr) return;
    if (statement->Is(StmtKind::kExpr)) return Print(statement->expr);
    Open(absl::StrCat(statement->is_implicit ? "implicit-" : "",
                      kStmtNames[static_cast<size_t>(statement->kind)]));
    Write(statement->label);
    if (statement->is_async) Write("await");
    if (statement->Is(StmtKind::kBreak) || statement->Is(StmtKind::kContinue)) {
      Write(absl::StrCat("of-", kStmtNames[static_cast<size_t>(statement->target->kind)]));
    } else if (statement->Is(StmtKind::kFunction)) {
      Print(statement->local);
      Print(statement->local->closure);
    }
    Print(statement->pattern);
    Print(statement->expr);
    for (const Condition& condition : statement->conditions) {
      if (condition.pattern != nullptr) Open("match");
      if (condition.expr == nullptr) Write("#available");
      Print(condition.pattern);
      Print(condition.expr);
      if (condition.pattern != nullptr) Close();
    }
    Print(statement->body);
    if (statement->else_body != nullptr) Write("else");
    Print(statement->else_body);
    for (const CaseClause& clause : statement->clauses) Print(clause);
    ++depth_;
    for (const Stmt* child : statement->statements) {
      StartLine();
      Print(child);
    }
    --depth_;
    Close();
  }

  const SourceFile& source_;
  std::string output_;
  size_t depth_ = 0;
};

}  // namespace

std::string PrintBody(const Body& body) {
  return AstPrinter(*body.owner->file->source).Print(body);
}

}  // namespace derivcheck
