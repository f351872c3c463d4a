#include "typecheck/infer/type_inference.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "parse/lexer.h"
#include "typecheck/infer/statement_checker.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

template <typename T>
std::span<T> MakeSideTable(Arena& arena, size_t size) {
  const std::span<T> table = arena.NewArray<T>(size);
  std::uninitialized_value_construct(table.begin(), table.end());
  return table;
}

// The element of the tuple type `type` that `variable` binds in `let (a, (b, c)) = ...`, or null.
Type FindBoundElement(const Decl& variable, Type type) {
  // The index within each pair of parentheses that is open at the name.
  std::vector<size_t> path;
  for (const Token& token :
       Lex(*variable.file->source, {variable.keyword, variable.name_span.begin})) {
    if (token.Is(TokenKind::kLeftParen)) path.push_back(0);
    if (token.Is(TokenKind::kComma) && !path.empty()) ++path.back();
    if (token.Is(TokenKind::kRightParen) && !path.empty()) path.pop_back();
  }
  for (const size_t index : path) {
    if (type == nullptr || !type->Is(TypeKind::kTuple) || index >= type->args.size())
      return nullptr;
    type = type->args[index]->GetPlainType();
  }
  return type;
}

// In `let lock = NSLock()`, the type is one that the embedded library declares by name only. That
// is enough to determine that it is not differentiable.
Type FindUnmodelledConstructedType(Sema& sema, const Expr& value, const Decl& variable) {
  if (!value.Is(ExprKind::kCall) || !value.base->Is(ExprKind::kName)) return nullptr;
  const Name name = value.base->text;
  // The library's capitalized functions, such as `NSMinX`, have no argument labels.
  const auto is_unlabelled = [](const Argument& argument) { return argument.label.empty(); };
  if (!absl::ascii_isupper(name[0]) || std::ranges::any_of(value.arguments, is_unlabelled))
    return nullptr;
  const Type type = sema.resolver.Resolve({.kind = TypeReprKind::kNamed, .name = name}, variable);
  return type->IsUnknown() && type->unknown->origin == Unknown::Origin::kLibrary ? type : nullptr;
}

}  // namespace

TypeInference::TypeInference(Sema& sema)
    : sema_(sema), caches_(std::make_unique<InferenceCaches>(sema)) {
  sema.initial_value_typer = this;
}

TypeInference::~TypeInference() { sema_.initial_value_typer = nullptr; }

InferenceResult TypeInference::InferBody(const Body& body, Arena& arena) {
  InferenceResult result{.body = &body,
                         .exprs = MakeSideTable<ExprInfo>(arena, body.expr_count),
                         .patterns = MakeSideTable<PatternInfo>(arena, body.pattern_count),
                         .locals = MakeSideTable<LocalInfo>(arena, body.locals.size())};
  StatementChecker(sema_, *caches_, result, arena).CheckBody();
  return result;
}

Type TypeInference::InferVariableType(const Decl& variable) {
  Arena arena;
  const Body* body = sema_.bodies.ParseInitialValue(variable, arena);
  const Unknown* cause = nullptr;
  if (body != nullptr && body->error == nullptr) {
    const InferenceResult result = InferBody(*body, arena);
    const Type type = variable.Has(DeclFlag::kInTuplePattern)
                          ? FindBoundElement(variable, result.result_type)
                          : result.result_type;
    if (type != nullptr) return type;
    if (const Expr* value = body->block->statements[0]->expr) {
      if (Type named = FindUnmodelledConstructedType(sema_, *value, variable)) return named;
      cause = result[*value].unknown_reason;
    }
  }
  // Its origin is not that of `cause`: an unmodelled function may return any type.
  return sema_.types.MakeNominal(sema_.types.MakeUnknown(
      absl::StrCat("the type of '", variable.name, "' is not written and cannot be inferred",
                   cause == nullptr ? "" : ": ", cause == nullptr ? "" : cause->reason)));
}

}  // namespace derivcheck
