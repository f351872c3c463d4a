#include <algorithm>

#include "typecheck/infer/statement_checker.h"
#include "typecheck/sema/sema.h"

// The part of StatementChecker that types patterns.
namespace derivcheck {

// The type that the pattern's annotation demands of `value`, or null. `value` may be null.
Type StatementChecker::FindAnnotatedType(const Pattern& pattern, const Expr* value) {
  if (pattern.Is(PatternKind::kOptional)) {
    const Type wrapped = FindAnnotatedType(*pattern.base, nullptr);
    return wrapped == nullptr ? nullptr : known_.MakeOptional(wrapped);
  }
  if (!pattern.Is(PatternKind::kTyped)) return nullptr;
  const Type type = solver_.ResolveType(*pattern.type);
  if (value == nullptr || type->unknown == nullptr ||
      type->unknown->origin != Unknown::Origin::kOther)
    return type;

  // In `let v: SIMD2 = [x, y]` and `let a: [_] = ...`, the value supplies the generic arguments.
  const Type generic = sema_.resolver.ResolveUnbound(*pattern.type, solver_.context());
  solver_.ResetBudget(*value);
  const Type inferred = solver_.Solve(*value, nullptr).type;
  if (inferred == nullptr || generic->IsUnknown() || !generic->Is(TypeKind::kNominal)) return type;
  if (inferred->decl == generic->decl) return inferred;
  const bool is_literal = value->Is(ExprKind::kArrayLiteral) && generic->args.size() == 1;
  return is_literal ? sema_.types.MakeNominal(generic->decl, {inferred->args[0]}) : type;
}

void StatementChecker::CheckPattern(const Pattern& pattern, Type type,
                                    const Unknown* unknown_reason) {
  if (type != nullptr && type->Has(kHasError)) type = nullptr;
  if (type != nullptr && unknown_reason == nullptr) unknown_reason = type->unknown;
  result_.patterns[pattern.id] = {type};
  switch (pattern.kind) {
    case PatternKind::kWildcard:
    case PatternKind::kBool:
      return;
    case PatternKind::kBinding:
      result_.locals[pattern.local->id] = {.type = type, .unknown_reason = unknown_reason};
      return;
    case PatternKind::kTyped:
      if (const Type annotated = solver_.ResolveType(*pattern.type);
          annotated->unknown == nullptr || type == nullptr)
        type = annotated;
      CheckPattern(*pattern.base, type, nullptr);
      if (pattern.base->local != nullptr) {
        result_.locals[pattern.base->local->id].may_unwrap = IsImplicitlyUnwrapped(*pattern.type);
      }
      return;
    case PatternKind::kOptional:
      return CheckPattern(*pattern.base, type == nullptr ? nullptr : known_.GetWrappedType(type),
                          unknown_reason);
    case PatternKind::kCast:
      if (pattern.base != nullptr) {
        CheckPattern(*pattern.base, solver_.ResolveType(*pattern.type), nullptr);
      }
      return;
    case PatternKind::kTuple: {
      const bool matches = type != nullptr && type->Is(TypeKind::kTuple) &&
                           type->args.size() == pattern.elements.size();
      for (size_t i = 0; i < pattern.elements.size(); ++i) {
        CheckPattern(*pattern.elements[i].pattern,
                     matches ? type->args[i]->GetPlainType() : nullptr, unknown_reason);
      }
      return;
    }
    case PatternKind::kEnumCase:
      return CheckEnumCasePattern(pattern, type, unknown_reason);
    case PatternKind::kExpr: {
      // It is a value of the subject's type, or whatever else `~=` accepts, such as a range.
      solver_.ResetBudget(*pattern.expr);
      const Solution& value = solver_.Solve(*pattern.expr, type);
      solver_.Apply(*pattern.expr, value.ok() ? value : solver_.Solve(*pattern.expr, nullptr));
      return;
    }
  }
}

void StatementChecker::CheckEnumCasePattern(const Pattern& pattern, Type type,
                                            const Unknown* unknown_reason) {
  TypeRelations& relations = solver_.relations();
  // `catch Failure.overflow` names the type, and a case also matches inside an optional.
  if (pattern.type != nullptr && type != nullptr && type->Is(TypeKind::kExistential)) {
    type = solver_.ResolveType(*pattern.type);
  }
  const Decl* enum_case = nullptr;
  while (type != nullptr) {
    const OverloadSet& members =
        solver_.lookup().LookupQualified(relations, type, pattern.name, true, solver_.context());
    for (const List<OverloadChoice> choices : {members.values, members.functions}) {
      for (const OverloadChoice& choice : choices) {
        if (choice.decl->Is(DeclKind::kEnumCase)) enum_case = choice.decl;
      }
    }
    if (!members.empty()) break;
    type = known_.GetWrappedType(type);
  }
  result_.patterns[pattern.id].enum_case = enum_case;

  TypeList payload;
  if (enum_case != nullptr && !pattern.elements.empty()) {
    for (const Parameter& parameter :
         sema_.functions.GetFunction(*enum_case).declared_parameters()) {
      payload.push_back(sema_.types.MakeLabelled(
          parameter.label,
          relations.Reduce(sema_.types.Substitute(parameter.type, GetTypeArguments(type)))));
    }
  }
  // One pattern may take several values as a tuple, and several may take one tuple apart.
  if (pattern.elements.size() == 1 && payload.size() > 1) {
    payload = {sema_.types.MakeTuple(payload)};
  } else if (pattern.elements.size() > 1 && payload.size() == 1) {
    const List<Type> elements = payload[0]->GetPlainType()->args;
    payload.assign(elements.begin(), elements.end());
  }
  const bool matches = payload.size() == pattern.elements.size();
  for (size_t i = 0; i < pattern.elements.size(); ++i) {
    CheckPattern(*pattern.elements[i].pattern, matches ? payload[i]->GetPlainType() : nullptr,
                 unknown_reason);
  }
}

}  // namespace derivcheck
