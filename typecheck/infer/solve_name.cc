#include <algorithm>

#include "absl/strings/numbers.h"
#include "typecheck/infer/expr_solver.h"
#include "typecheck/sema/sema.h"

// The part of ExprSolver that types names and members.
namespace derivcheck {
namespace {

using RefKind = ConcreteDeclRef::Kind;

constexpr ConcreteDeclRef kMetatypeReference{.kind = RefKind::kMetatype};

bool IsWithinNominal(Sema& sema, const Decl& context, const Decl& nominal) {
  for (const Decl* scope = FindEnclosingTypeContext(context); scope != nullptr;
       scope = FindEnclosingTypeContext(*scope)) {
    if (sema.nominals.GetSelfNominal(*scope) == &nominal) return true;
  }
  return false;
}

}  // namespace

const Solution& ExprSolver::SolveName(const NameUse& use) {
  const Expr& name = use.name;
  if (name.Is(ExprKind::kMember)) return SolveMember(use);
  if (name.Is(ExprKind::kImplicitMember)) {
    if (use.expected == nullptr || use.parameters) return MakeFailure(name);
    const Solution& solution = SolveTarget(use, LookupMember(use.expected, name.text, true));
    const Type wrapped = known_.GetWrappedType(use.expected);
    if (solution.ok() || wrapped == nullptr) return solution;
    return SolveTarget(use, LookupMember(wrapped, name.text, true));
  }
  if (name.local != nullptr) return SolveLocal(use);
  // Outside a member, `super` is bound to no `self`.
  return name.Is(ExprKind::kName) ? SolveUnqualified(use) : MakeFailure(name);
}

const Solution& ExprSolver::SolveLocal(const NameUse& use) {
  const Expr& name = use.name;
  const Local& local = *name.local;
  if (local.kind == LocalKind::kFunction) {
    std::vector<OverloadChoice> choices;
    for (const Local* each = &local; each != nullptr; each = each->next_overload) {
      choices.push_back({each->closure->decl});
    }
    const OverloadSet overloads{.functions = choices};
    return SolveTarget(use, {.overloads = &overloads, .nested_function = &local});
  }
  Type type = result_[local].type;
  if (type == nullptr) return MakeFailure(name, result_[local].unknown_reason);
  if (name.Is(ExprKind::kSuper)) {
    const bool is_static = type->Is(TypeKind::kMetatype);
    type = relations_.FindSuperclass(is_static ? type->args[0] : type);
    if (type == nullptr) return MakeFailure(name);
    if (is_static) type = types_.Make(TypeKind::kMetatype, {type});
  }
  Solution& solution = MakeSolution(name, type);
  solution.is_rigid = true;
  solution.may_unwrap = result_[local].may_unwrap;
  return use.call != nullptr ? SolveValueCall(*use.call, solution, use.expected) : solution;
}

ExprSolver::NameTarget ExprSolver::LookupMember(Type base_type, Name name, bool is_static) {
  return {.overloads =
              &caches_.lookup.LookupQualified(relations_, base_type, name, is_static, *context_),
          .base_type = base_type,
          .is_static = is_static};
}

const Solution& ExprSolver::SolveUnqualified(const NameUse& use) {
  const Name name = use.name.text;
  if (IsOperatorName(name)) return SolveUnapplied(use, {});
  const Type self = body_.self == nullptr ? nullptr : result_[*body_.self].type;
  bool has_instance = self != nullptr && !self->Is(TypeKind::kMetatype);
  for (const Decl* scope = FindEnclosingTypeContext(*context_); scope != nullptr;
       scope = FindEnclosingTypeContext(*scope), has_instance = false) {
    const Type base_type =
        has_instance ? self : relations_.Reduce(sema_.resolver.GetSelfType(*scope));
    NameTarget target;
    if (has_instance) target = LookupMember(base_type, name, false);
    target.has_implicit_self = has_instance;
    if (!has_instance || target.overloads->empty()) {
      if (has_instance && target.overloads->incomplete_reason != nullptr) {
        return MakeFailure(use.name, target.overloads->incomplete_reason);
      }
      target = LookupMember(base_type, name, true);
    }
    if (target.overloads->empty()) continue;
    const Solution& solution = SolveTarget(use, target);
    // swiftc looks past the `min` and `max` that a type has from `Sequence`.
    if (solution.ok() || (name != "min" && name != "max")) return solution;
  }
  return SolveTarget(use, {.overloads = &caches_.lookup.LookupTopLevel(name, *context_)});
}

// The types that a base with no fixed type may have: `.zero.squareRoot()` has that of its context,
// `2.squareRoot()` is a `Double`, and in `(0...1).contains(x)` the argument decides.
TypeList ExprSolver::GetAlternativeBaseTypes(const NameUse& use, const Solution& base) {
  TypeList types;
  if (use.expected != nullptr) types.push_back(known_.StripOptionals(use.expected));
  TypeList scalars = {known_.GetType(KnownDecl::kDouble), known_.GetType(KnownDecl::kFloat)};
  for (const Argument& argument : use.call == nullptr ? List<Argument>() : use.call->arguments) {
    if (argument.value->Is(ExprKind::kClosure) || IsScalarLiteral(argument.value->kind)) continue;
    if (Type type = Solve(*argument.value, nullptr).type) scalars.insert(scalars.begin(), type);
  }
  const bool is_array_literal = SkipParentheses(*use.name.base).Is(ExprKind::kArrayLiteral);
  for (Type scalar : scalars) {
    if (base.ok()) {
      types.push_back(known_.ReplaceLiteralDefaults(base.type, scalar));
    } else if (is_array_literal) {
      types.push_back(known_.GetType(KnownDecl::kArray, {scalar}));
    }
  }
  return types;
}

const Solution& ExprSolver::SolveMember(const NameUse& use) {
  const Expr& base_expr = *use.name.base;
  const Solution& base = Solve(base_expr, nullptr);
  if (!base.ok() && base_expr.Is(ExprKind::kName) && base_expr.local == nullptr) {
    if (ModuleScope* module = sema_.lookup.FindModule(base_expr.text, *context_)) {
      return SolveTarget(
          use, {.overloads = &caches_.lookup.LookupInModule(*module, use.name.text, *context_)});
    }
  }
  const Solution& solution = base.ok() ? SolveMemberOfBase(use, base) : base;
  if (solution.ok() || solution.unknown_reason != nullptr || base.is_rigid) return solution;

  for (Type type : GetAlternativeBaseTypes(use, base)) {
    if (type == base.type) continue;
    const Solution& retyped = Solve(base_expr, type);
    if (!retyped.ok() || retyped.type != type) continue;
    if (const Solution& retry = SolveMemberOfBase(use, retyped); retry.ok()) return retry;
  }
  return solution;
}

const Solution& ExprSolver::SolveMemberOfBase(const NameUse& use, const Solution& base) {
  const Expr& expr = use.name;
  const Name name = expr.Is(ExprKind::kSubscript) ? "subscript" : expr.text;
  if (base.may_unwrap) {
    const Solution& solution = SolveMemberOfBase(use, ForceUnwrap(base));
    if (solution.ok() || solution.unknown_reason != nullptr) return solution;
  }
  const Solution* value = nullptr;
  if (base.is_type_expr && (name == "Type" || name == "Protocol")) {
    value = &MakeTypeExpr(expr, base.type);
  } else if (name == "self") {
    Solution& identity = MakeSolution(expr, base.type, {&base});
    identity.reference =
        base.is_type_expr
            ? &kMetatypeReference
            : arena_.New<ConcreteDeclRef>({.kind = RefKind::kIdentity, .self = base.expr});
    identity.is_rigid = true;
    value = &identity;
  } else if (base.type->Is(TypeKind::kTuple)) {
    value = &SolveTupleElement(expr, base);
  }
  if (value != nullptr) {
    return use.call != nullptr && value->ok() ? SolveValueCall(*use.call, *value, use.expected)
                                              : *value;
  }

  const bool is_metatype = base.type->Is(TypeKind::kMetatype);
  const bool is_delegation = !is_metatype && name == "init";
  NameTarget target = LookupMember(is_metatype ? base.type->args[0] : base.type, name,
                                   is_metatype || is_delegation);
  target.base = &base;
  target.is_base_unbound = base.is_unbound;
  target.is_delegation = is_delegation;
  return SolveTarget(use, target);
}

const Solution& ExprSolver::SolveTupleElement(const Expr& expr, const Solution& base) {
  const List<Type> elements = base.type->args;
  uint32_t index = 0;
  if (!absl::SimpleAtoi(expr.text, &index)) {
    index = std::ranges::find(elements, expr.text, &TypeNode::label) - elements.begin();
  }
  if (index >= elements.size() || expr.text.empty()) return MakeFailure(expr);
  Solution& solution = MakeSolution(expr, elements[index]->GetPlainType(), {&base});
  solution.reference = arena_.New<ConcreteDeclRef>(
      {.kind = RefKind::kTupleElement, .index = index, .self = base.expr});
  solution.is_rigid = true;
  return solution;
}

const Solution& ExprSolver::SolveTarget(const NameUse& use, const NameTarget& target) {
  const OverloadSet& overloads = *target.overloads;
  const bool has_only_functions =
      !overloads.functions.empty() && overloads.values.empty() && !overloads.has_type;
  const Solution* failure = nullptr;
  if (use.call != nullptr && !overloads.functions.empty()) {
    failure = &SolveDirectUse(*use.call, target, overloads.functions, use.expected);
    if (failure->ok() || has_only_functions) return *failure;
  }
  if (has_only_functions) return SolveUnapplied(use, target);

  const bool is_plain_value = use.call == nullptr && !use.parameters;
  const Solution& value = overloads.values.empty()
                              ? SolveTypeName(use.name, target)
                              : SolveDirectUse(use.name, target, overloads.values,
                                               is_plain_value ? use.expected : nullptr);
  if (use.call == nullptr) {
    return value.ok() || overloads.functions.empty() ? value : SolveUnapplied(use, target);
  }
  const Solution& call = value.ok() ? SolveValueCall(*use.call, value, use.expected) : value;
  return call.ok() || failure == nullptr ? call : *failure;
}

const Solution& ExprSolver::SolveTypeName(const Expr& expr, const NameTarget& target) {
  const List<TypeElement> arguments =
      expr.type == nullptr ? List<TypeElement>() : expr.type->elements;
  const TypeRepr repr{
      .kind = TypeReprKind::kNamed, .span = expr.span, .name = expr.text, .elements = arguments};
  const Decl* nominal = nullptr;  // If the name is that of a struct, class or enum.
  Type type = nullptr;
  if (expr.Is(ExprKind::kName)) {
    type = sema_.resolver.ResolveUnbound(repr, *context_);
    if (type->IsUnknown()) {
      const bool is_undeclared = type->unknown->origin == Unknown::Origin::kUndeclared;
      return MakeFailure(expr, is_undeclared ? nullptr : type->unknown);
    }
    if (type->Is(TypeKind::kNominal) && AreNamesEqual(type->decl->name, expr.text))
      nominal = type->decl;
    if (nominal != nullptr && arguments.empty() && IsWithinNominal(sema_, *context_, *nominal)) {
      nominal = nullptr;
    } else if (nominal == nullptr && type->Has(kHasGenericParam)) {
      type = sema_.resolver.Resolve(repr, *context_);
    }
    const List<GenericParam> params = sema_.signatures.GetGenericSignature(*context_).params;
    if (type->Is(TypeKind::kGenericParam) && type->bits < params.size() &&
        params[type->bits].kind == GenericParam::Kind::kValue) {
      Solution& value = MakeSolution(expr, known_.GetType(KnownDecl::kInt));
      value.reference = &kMetatypeReference;
      return value;
    }
  } else if (target.base_type == nullptr) {
    const TypeRepr module{
        .kind = TypeReprKind::kNamed, .span = expr.base->span, .name = expr.base->text};
    TypeRepr qualified = repr;
    qualified.base = &module;
    type = sema_.resolver.ResolveUnbound(qualified, *context_);
    if (type->Is(TypeKind::kNominal) && !type->IsUnknown()) nominal = type->decl;
  } else if (target.base != nullptr && target.is_static) {
    const Type base = target.base_type;
    const Decl* member = base->Is(TypeKind::kNominal)
                             ? sema_.lookup.LookupMemberType(*base->decl, expr.text, *context_)
                             : nullptr;
    if (member != nullptr && member->IsNominal()) nominal = member;
    TypeList own;
    for (const TypeElement& argument : arguments) own.push_back(ResolveType(*argument.type));
    if (nominal != nullptr || !target.is_base_unbound) {
      type = member != nullptr ? sema_.resolver.Specialize(*member, base, own)
                               : relations_.FindMemberType(base, expr.text);
    }
  }
  if (nominal != nullptr && arguments.empty() && !nominal->Is(DeclKind::kProtocol) &&
      (target.is_base_unbound || sema_.signatures.HasOwnGenericParams(*nominal))) {
    Solution& unbound = MakeTypeExpr(expr, sema_.resolver.GetSelfType(*nominal));
    unbound.is_unbound = true;
    return unbound;
  }
  if (type != nullptr) type = relations_.Reduce(type);
  if (type == nullptr || type->Has(kHasError)) {
    const Unknown* reason = target.overloads->incomplete_reason;
    if (reason == nullptr && target.base_type != nullptr) {
      reason = caches_.lookup.FindHiddenMemberReason(relations_, target.base_type, expr.text);
    }
    return MakeFailure(expr, reason);
  }
  return type->IsUnknown() ? MakeFailure(expr, type->unknown) : MakeTypeExpr(expr, type);
}

Solution& ExprSolver::MakeTypeExpr(const Expr& expr, Type instance) {
  Solution& solution = MakeSolution(expr, types_.Make(TypeKind::kMetatype, {instance}));
  solution.reference = &kMetatypeReference;
  solution.is_rigid = true;
  solution.is_type_expr = true;
  return solution;
}

}  // namespace derivcheck
