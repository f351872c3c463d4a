#include "typecheck/analysis/tangent_cache.h"

#include <algorithm>

#include "typecheck/sema/storage.h"

namespace derivcheck {
namespace {

Type GetPropertyType(const TangentSpaces& spaces, Type parent, const Decl& property) {
  Sema& sema = spaces.sema();
  return spaces.environment().Reduce(
      sema.types.Substitute(sema.functions.GetVariableType(property), GetTypeArguments(parent)));
}

TangentProperty ComputeTangentProperty(const TangentSpaces& spaces, Type parent,
                                       const Decl& property) {
  using Error = TangentPropertyError;
  Sema& sema = spaces.sema();
  // An inherited property belongs to the tangent of the class that declares it.
  while (parent != nullptr && parent->decl != sema.nominals.GetParentNominal(property))
    parent = parent->IsNominal(DeclKind::kClass) ? sema.inheritance.GetSuperclass(parent) : nullptr;
  if (parent == nullptr) return {};
  TangentProperty result{.property_type = GetPropertyType(spaces, parent, property),
                         .parent_tangent = spaces.GetTangentType(parent)};
  const auto fail = [&](Error error, const Unknown* unknown_reason = nullptr) {
    result.error = unknown_reason == nullptr ? error : Error::kNone;
    result.unknown_reason = unknown_reason;
    return result;
  };
  const Type tangent = result.parent_tangent;
  if (tangent == nullptr || tangent->IsUnknown()) return result;  // The parent's own problem.
  const Type expected = spaces.GetTangentType(result.property_type);
  if (expected == nullptr) return fail(Error::kPropertyNotDifferentiable);
  if (!tangent->IsNominal(DeclKind::kStruct)) return fail(Error::kTangentNotStruct);
  if (tangent->decl->Has(DeclFlag::kImplicit)) return result;

  const List<const Decl*> members = sema.nominals.GetMembers(*tangent->decl).Find(property.name);
  const auto field = std::ranges::find(members, DeclKind::kVar, &Decl::kind);
  if (field == members.end())
    return fail(Error::kMissing,
                sema.nominals.FindHiddenMemberReason(*tangent->decl, property.name));
  const Tristate has_type =
      spaces.environment().AreTypesEqual(GetPropertyType(spaces, tangent, **field), expected);
  if (!has_type.yes()) return fail(Error::kWrongType, has_type.unknown_reason());
  return HasStorage(**field) ? result : fail(Error::kNotStored);
}

}  // namespace

Tristate TangentCache::HasTangent(const TangentSpaces& spaces, Type type) {
  if (type == nullptr)
    return Tristate::NoOrUnknown(spaces.sema().types.MakeUnknown("the type of a value is unknown"));
  const TypeKey key(&spaces.environment(), type);
  if (key == last_differentiable_) return Tristate::Yes();
  auto found = has_tangent_.find(key);
  if (found == has_tangent_.end()) {
    const Type tangent = spaces.GetTangentType(type);
    const Tristate has_tangent = tangent != nullptr && tangent->unknown != nullptr
                                     ? Tristate::NoOrUnknown(tangent->unknown)
                                     : Tristate(tangent != nullptr);
    found = has_tangent_.emplace(key, has_tangent).first;
  }
  if (found->second.yes()) last_differentiable_ = key;
  return found->second;
}

TangentProperty TangentCache::GetTangentProperty(const TangentSpaces& spaces, Type parent,
                                                 const Decl& property) {
  const std::pair key(TypeKey(&spaces.environment(), parent), &property);
  if (const auto found = properties_.find(key); found != properties_.end()) return found->second;
  return properties_.emplace(key, ComputeTangentProperty(spaces, parent, property)).first->second;
}

}  // namespace derivcheck
