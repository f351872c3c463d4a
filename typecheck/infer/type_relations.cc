#include "typecheck/infer/type_relations.h"

#include <algorithm>

#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

KnownDecl GetLiteralProtocol(ExprKind kind) {
  switch (kind) {
    case ExprKind::kIntegerLiteral:
      return KnownDecl::kExpressibleByIntegerLiteral;
    case ExprKind::kFloatLiteral:
      return KnownDecl::kExpressibleByFloatLiteral;
    case ExprKind::kBoolLiteral:
      return KnownDecl::kExpressibleByBooleanLiteral;
    case ExprKind::kInterpolatedString:
      return KnownDecl::kExpressibleByStringInterpolation;
    case ExprKind::kStringLiteral:
      // The other string literal protocols refine this one.
      return KnownDecl::kExpressibleByUnicodeScalarLiteral;
    default:
      return KnownDecl::kExpressibleByNilLiteral;
  }
}

KnownDecl GetDefaultLiteralDecl(ExprKind kind) {
  switch (kind) {
    case ExprKind::kIntegerLiteral:
      return KnownDecl::kInt;
    case ExprKind::kFloatLiteral:
      return KnownDecl::kDouble;
    case ExprKind::kBoolLiteral:
      return KnownDecl::kBool;
    case ExprKind::kNilLiteral:
      return KnownDecl::kOptional;
    default:
      return KnownDecl::kString;
  }
}

Type EraseDynamicSelf(TypeTable& types, Type type) {
  if (!type->Has(kHasDynamicSelf)) return type;
  if (type->Is(TypeKind::kDynamicSelf)) return type->args[0];
  return types.TransformArguments(type, [&](Type arg) { return EraseDynamicSelf(types, arg); });
}

}  // namespace

bool IsScalarLiteral(ExprKind kind) {
  return kind >= ExprKind::kIntegerLiteral && kind <= ExprKind::kNilLiteral;
}

Type TypeRelations::Reduce(Type type) {
  if (!type->Has(kHasGenericParam | kHasDependentMember | kHasDynamicSelf)) return type;
  return environment_->Reduce(EraseDynamicSelf(sema_.types, type));
}

Type TypeRelations::FindMemberType(Type base, Name name) {
  const Type member = Reduce(sema_.types.MakeDependentMember(base, name));
  return member->Has(kHasError) ? nullptr : member;
}

Type TypeRelations::FindSuperclass(Type type) {
  const Type superclass = type->IsTypeParameter() ? environment_->GetSuperclassBound(type)
                                                  : sema_.inheritance.GetSuperclass(type);
  return superclass == nullptr ? nullptr : Reduce(superclass);
}

ConstraintResult TypeRelations::CheckEqual(Type a, Type b) {
  if (a->unknown == nullptr && b->unknown == nullptr) {
    if (a == b) return ConstraintResult::Success();
    if (!a->Has(kHasGenericParam) && !b->Has(kHasGenericParam)) return ConstraintResult::Failure();
  }
  return ConstraintResult::FromTristate(environment_->AreTypesEqual(a, b));
}

ConstraintResult TypeRelations::CheckConforms(Type type, const Decl& protocol) {
  if (type->Is(TypeKind::kExistential) && std::ranges::any_of(type->args, [&](Type part) {
        return sema_.inheritance.Refines(*part->decl, protocol);
      })) {
    return ConstraintResult::Success();
  }
  return ConstraintResult::FromTristate(environment_->CheckConformance(type, &protocol));
}

ConstraintResult TypeRelations::CheckRequirement(const Requirement& requirement) {
  if (requirement.kind == Requirement::Kind::kConformance) {
    return CheckConforms(requirement.subject, *requirement.protocol());
  }
  return ConstraintResult::FromTristate(environment_->CheckRequirement(requirement));
}

ConstraintResult TypeRelations::CheckConversion(Type from, Type to) {
  const ConstraintResult equal = CheckEqual(from, to);
  if (equal.holds) return equal;
  const ConstraintResult subtype = CheckSubtype(from, to);
  return subtype.is_mismatch() ? equal : subtype;
}

ConstraintResult TypeRelations::CheckSubtype(Type from, Type to) {
  if (Type wrapped = known_.GetWrappedType(to)) {
    if (Type from_wrapped = known_.GetWrappedType(from)) {
      const ConstraintResult payload = CheckConversion(from_wrapped, wrapped);
      if (!payload.is_mismatch()) return payload;
    }
    return CheckConversion(from, wrapped).WithPenalty(ScoreKind::kValueToOptional);
  }
  switch (to->kind) {
    case TypeKind::kExistential:
      return CheckErasure(from, to);
    case TypeKind::kFunction:
      return CheckFunctionConversion(from, to);
    case TypeKind::kTuple:
      return CheckTupleConversion(from, to);
    case TypeKind::kMetatype:
      return from->Is(TypeKind::kMetatype) && !known_.Is(to->args[0], KnownDecl::kOptional)
                 ? CheckConversion(from->args[0], to->args[0])
                 : ConstraintResult::Failure();
    case TypeKind::kNominal:
      return CheckNominalConversion(from, to);
    default:
      return ConstraintResult::Failure();
  }
}

ConstraintResult TypeRelations::CheckErasure(Type from, Type existential) {
  ConstraintResult result = ConstraintResult::Success();
  if (existential->bits != 0) {
    result &= ConstraintResult::FromTristate(environment_->IsClass(from));
  } else if (existential->args.empty()) {
    return result.WithPenalty(ScoreKind::kEmptyExistential);
  }
  for (Type part : existential->args) {
    result &= part->IsNominal(DeclKind::kClass) ? CheckConversion(from, part)
                                                : CheckConforms(from, *part->decl);
  }
  return result;
}

// Differentiability is no part of this: whether a function can gain it is the later phases'
// question.
ConstraintResult TypeRelations::CheckFunctionConversion(Type from, Type to) {
  // `(A, B) -> R` serves as `((A, B)) -> R`.
  if (from->Is(TypeKind::kFunction) && from->parameters().size() > 1 &&
      to->parameters().size() == 1) {
    const List<Type> elements = from->parameters();
    from = sema_.types.MakeFunction({sema_.types.MakeTuple({elements.data(), elements.size()})},
                                    from->result(), from->thrown(), from->bits);
  }
  if (!from->Is(TypeKind::kFunction) || from->args.size() != to->args.size() ||
      (from->bits & ~to->bits & kAsyncFunction) != 0 ||
      (to->thrown() == sema_.GetNeverType() && from->thrown() != sema_.GetNeverType())) {
    return ConstraintResult::Failure();
  }
  ConstraintResult result = CheckConversion(from->result(), to->result());
  bool is_exact = from->result() == to->result();
  for (size_t i = 0; i < to->parameters().size() && !result.is_mismatch(); ++i) {
    const Type accepted = from->parameters()[i];
    const Type passed = to->parameters()[i];
    if (((accepted->flags() ^ passed->flags()) & (kInoutParameter | kVariadicParameter)) != 0) {
      return ConstraintResult::Failure();
    }
    is_exact &= accepted->GetPlainType() == passed->GetPlainType();
    result &= (passed->flags() & kInoutParameter) != 0
                  ? CheckEqual(passed->GetPlainType(), accepted->GetPlainType())
                  : CheckConversion(passed->GetPlainType(), accepted->GetPlainType());
  }
  return is_exact ? result : result.WithPenalty(ScoreKind::kFunctionConversion);
}

ConstraintResult TypeRelations::CheckTupleConversion(Type from, Type to) {
  if (!from->Is(TypeKind::kTuple) || from->args.size() != to->args.size()) {
    return ConstraintResult::Failure();
  }
  ConstraintResult result = ConstraintResult::Success();
  for (size_t i = 0; i < to->args.size() && !result.is_mismatch(); ++i) {
    const Name from_label = from->args[i]->label();
    const Name to_label = to->args[i]->label();
    if (!from_label.empty() && !to_label.empty() && from_label != to_label) {
      return ConstraintResult::Failure();
    }
    result &= CheckConversion(from->args[i]->GetPlainType(), to->args[i]->GetPlainType());
  }
  return result;
}

ConstraintResult TypeRelations::CheckNominalConversion(Type from, Type to) {
  if (to->IsNominal(DeclKind::kClass)) {
    const Type superclass = FindSuperclass(from);
    return superclass == nullptr ? ConstraintResult::Failure() : CheckConversion(superclass, to);
  }
  if (AreNamesEqual(to->decl->name, "AnyHashable") && !known_.GetLibraryName(to).empty()) {
    return CheckConforms(from, *sema_.GetStdlibDecl("Hashable"))
        .WithPenalty(ScoreKind::kFunctionConversion);
  }
  if (!from->Is(TypeKind::kNominal)) return ConstraintResult::Failure();
  if (from->decl == to->decl) {
    if (!known_.Is(to, KnownDecl::kArray) && !known_.Is(to, KnownDecl::kDictionary)) {
      return ConstraintResult::Failure();
    }
    ConstraintResult result = ConstraintResult::Success();
    for (size_t i = 0; i < to->args.size(); ++i) {
      result &= CheckConversion(from->args[i], to->args[i]);
    }
    // The conversion between `Double` and `CGFloat` does not apply to elements.
    if (result.score >= Score(ScoreKind::kImplicitValueConversion)) {
      return ConstraintResult::Failure();
    }
    return result.WithPenalty(ScoreKind::kCollectionUpcast);
  }
  const auto is_cgfloat = [&](Type type) {
    return AreNamesEqual(type->decl->name, "CGFloat") && !known_.GetLibraryName(type).empty();
  };
  if (is_cgfloat(from) && known_.Is(to, KnownDecl::kDouble)) {
    return ConstraintResult::Success().WithPenalty(ScoreKind::kImplicitValueConversion);
  }
  if (is_cgfloat(to) && known_.Is(from, KnownDecl::kDouble)) {
    // swiftc prefers to widen, so narrowing counts twice.
    return ConstraintResult::Success()
        .WithPenalty(ScoreKind::kImplicitValueConversion)
        .WithPenalty(ScoreKind::kImplicitValueConversion);
  }
  return ConstraintResult::Failure();
}

Type TypeRelations::FindPointeeType(Type type) {
  if (type->args.size() != 1) return nullptr;
  const Name name = known_.GetLibraryName(type);
  return name == "UnsafePointer" || name == "UnsafeMutablePointer" ? type->args[0] : nullptr;
}

ConstraintResult TypeRelations::CheckArgumentConversion(Type from, Type to, bool is_inout) {
  const ConstraintResult result =
      is_inout ? ConstraintResult::Failure() : CheckConversion(from, to);
  if (result.holds) return result;
  const Type pointee = FindPointeeType(known_.StripOptionals(to));
  if (pointee == nullptr) return result;
  const bool is_array_of_pointee = known_.Is(from, KnownDecl::kArray) && from->args[0] == pointee;
  if (!is_array_of_pointee && (!is_inout || from != pointee)) return result;
  return ConstraintResult::Success().WithPenalty(ScoreKind::kValueToPointer);
}

Type TypeRelations::GetDefaultLiteralType(ExprKind kind) {
  return kind == ExprKind::kNilLiteral ? nullptr : known_.GetType(GetDefaultLiteralDecl(kind));
}

ConstraintResult TypeRelations::CheckLiteralType(ExprKind kind, Type type) {
  if (known_.Is(type, GetDefaultLiteralDecl(kind))) return ConstraintResult::Success();
  if (type->Is(TypeKind::kExistential)) return ConstraintResult::Failure();
  return CheckConforms(type, *known_.GetDecl(GetLiteralProtocol(kind)))
      .WithPenalty(ScoreKind::kNonDefaultLiteral);
}

ConstraintResult TypeRelations::CheckLiteral(ExprKind kind, Type to, Type& literal_type) {
  literal_type = to;
  const ConstraintResult direct = CheckLiteralType(kind, to);
  if (!direct.is_mismatch() || kind == ExprKind::kNilLiteral) return direct;
  if (Type wrapped = known_.GetWrappedType(to)) {
    return CheckLiteral(kind, wrapped, literal_type).WithPenalty(ScoreKind::kValueToOptional);
  }
  if (!to->Is(TypeKind::kExistential)) return direct;
  literal_type = GetDefaultLiteralType(kind);
  return CheckErasure(literal_type, to);
}

}  // namespace derivcheck
