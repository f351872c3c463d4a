#include "typecheck/lower/member_semantics.h"

#include <algorithm>

#include "typecheck/sema/storage.h"

namespace derivcheck {

MemberSemantics MemberSemanticsCache::GetSemantics(const Decl& decl) {
  if (const auto found = semantics_.find(&decl); found != semantics_.end()) return found->second;
  MemberSemantics semantics{.function = &sema_.functions.GetFunction(decl),
                            .dispatch = GetDispatch(decl),
                            .is_nonvarying = IsNonvarying(decl)};
  if (decl.IsStorage()) {
    const auto has_accessor = [&](AccessorKind kind) {
      return FindAccessor(decl, kind) != nullptr;
    };
    semantics.is_stored = HasStorage(decl) && semantics.dispatch != ir::CalleeKind::kRequirement;
    semantics.has_observers =
        has_accessor(AccessorKind::kWillSet) || has_accessor(AccessorKind::kDidSet);
    semantics.has_wrapper = decl.Has(Modifier::kLazy) || !GetPropertyWrappers(sema_, decl).empty();
    semantics.has_modify = has_accessor(AccessorKind::kModify);
    semantics.assigns_by_modify = semantics.has_modify && !has_accessor(AccessorKind::kSet);
  }
  semantics_.emplace(&decl, semantics);
  return semantics;
}

ir::CalleeKind MemberSemanticsCache::GetDispatch(const Decl& decl) {
  if (!decl.IsMember()) return ir::CalleeKind::kDirect;
  const Decl& context = *decl.parent;
  if (context.Is(DeclKind::kProtocol)) return ir::CalleeKind::kRequirement;
  const bool is_overridable = context.Is(DeclKind::kClass) && !context.Has(Modifier::kFinal) &&
                              !context.Has(Modifier::kActor) && !decl.Has(Modifier::kFinal) &&
                              !decl.Has(Modifier::kLet) && !decl.Is(DeclKind::kInit) &&
                              (!decl.Has(Modifier::kStatic) || decl.Has(Modifier::kClass));
  return is_overridable ? ir::CalleeKind::kOverridable : ir::CalleeKind::kDirect;
}

bool MemberSemanticsCache::IsNonvarying(const Decl& decl) {
  const Decl* getter = decl.IsStorage() ? FindAccessor(decl, AccessorKind::kGet) : nullptr;
  return HasNoDerivativeAttribute(decl) || decl.Has(Modifier::kNonvarying) ||
         (getter != nullptr && IsNonvarying(*getter)) ||
         (HasStorage(decl) && !sema_.modules.IsEmbedded(decl) &&
          IsExcludedFromDerivedTangent(decl));
}

bool MemberSemanticsCache::IsExcludedFromDerivedTangent(const Decl& property) {
  if (!property.IsMember() || property.Has(Modifier::kStatic)) return false;
  const Decl& nominal = *property.parent;
  if (!nominal.IsNominal() || nominal.Has(DeclFlag::kImplicit)) return false;
  const Decl* context = sema_.conformances.FindConformanceContext(
      nominal, *sema_.GetDifferentiableProtocol(), sema_.modules.GetParentModule(nominal));
  if (context == nullptr) return false;
  const Type tangent = sema_.GetDeclEnvironment(*context).Reduce(
      sema_.types.MakeDependentMember(sema_.resolver.GetSelfType(*context), kTangentVector));
  if (!tangent->IsNominal(DeclKind::kStruct) || !tangent->decl->Has(DeclFlag::kImplicit))
    return false;
  const List<TangentField> fields = sema_.tangents.GetFields(*context);
  const auto field = std::ranges::lower_bound(
      fields, property.name_span.begin, {},
      [](const TangentField& each) { return each.property->name_span.begin; });
  return field != fields.end() && field->property == &property &&
         field->role != TangentField::Role::kIncluded &&
         field->role != TangentField::Role::kUnknown;
}

}  // namespace derivcheck
