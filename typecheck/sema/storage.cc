#include "typecheck/sema/storage.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

const Decl* FindWriteAccessor(const Decl& storage) {
  for (AccessorKind kind :
       {AccessorKind::kSet, AccessorKind::kModify, AccessorKind::kMutableAddress}) {
    if (const Decl* accessor = FindAccessor(storage, kind)) return accessor;
  }
  return nullptr;
}

bool IsDirectlySettable(const Decl& storage) {
  return HasStorage(storage) ? !storage.Has(Modifier::kLet) : FindWriteAccessor(storage) != nullptr;
}

bool HasMutatingSetter(const Decl& storage) {
  const Decl* write_accessor = FindWriteAccessor(storage);
  return write_accessor == nullptr || !write_accessor->Has(Modifier::kNonmutating);
}

// Whether `attribute` of `decl` is the embedded library's macro `name`.
bool IsLibraryMacro(Sema& sema, const Attribute& attribute, const Decl& decl, Name name) {
  return attribute.kind == AttributeKind::kCustom && attribute.type != nullptr &&
         attribute.type->name == name &&
         sema.resolver.ResolveHead(*attribute.type, decl)->unknown ==
             sema.GetUnmodelledUnknown(name);
}

bool IsObservationTracked(Sema& sema, const Decl& variable) {
  const auto has_macro = [&](const Decl& decl, Name name) {
    return std::ranges::any_of(decl.attributes, [&](const Attribute& attribute) {
      return IsLibraryMacro(sema, attribute, decl, name);
    });
  };
  return variable.parent != nullptr && has_macro(*variable.parent, "Observable") &&
         HasStorage(variable) && !variable.Has(Modifier::kLet) &&
         !variable.Has(Modifier::kStatic) && !has_macro(variable, "ObservationIgnored");
}

}  // namespace

const Decl* FindAccessor(const Decl& storage, AccessorKind kind) {
  const auto found = std::ranges::find(storage.members, kind, &Decl::accessor);
  return found == storage.members.end() ? nullptr : *found;
}

bool HasStorage(const Decl& storage) {
  if (!storage.Is(DeclKind::kVar)) return false;
  return std::ranges::all_of(storage.members, [](const Decl* member) {
    return member->accessor == AccessorKind::kNone || member->accessor == AccessorKind::kWillSet ||
           member->accessor == AccessorKind::kDidSet;
  });
}

std::vector<const Decl*> GetStoredProperties(const Decl& nominal) {
  std::vector<const Decl*> stored;
  for (const Decl* member : nominal.members) {
    if (HasStorage(*member) && !member->Has(Modifier::kStatic) && !member->name.empty()) {
      stored.push_back(member);
    }
  }
  return stored;
}

bool HasNoDerivativeAttribute(const Decl& decl) {
  return std::ranges::find(decl.attributes, AttributeKind::kNoDerivative, &Attribute::kind) !=
         decl.attributes.end();
}

const Decl* FindPropertyWrapper(Sema& sema, const Decl& variable, const Attribute& attribute) {
  if (attribute.kind != AttributeKind::kCustom || attribute.type == nullptr ||
      !HasStorage(variable) || IsLibraryMacro(sema, attribute, variable, "ObservationIgnored")) {
    return nullptr;
  }
  const Type type = sema.resolver.ResolveHead(*attribute.type, variable);
  const bool is_wrapper =
      type->IsUnknown() || (type->decl != nullptr && type->decl->Has(Modifier::kPropertyWrapper));
  return is_wrapper ? type->decl : nullptr;
}

std::vector<const Decl*> GetPropertyWrappers(Sema& sema, const Decl& variable) {
  std::vector<const Decl*> wrappers;
  if (IsObservationTracked(sema, variable)) {
    wrappers.push_back(sema.types.MakeUnknown(
        absl::StrCat("'@Observable' replaces the storage of '", variable.name, "'")));
  }
  for (const Attribute& attribute : variable.attributes) {
    if (const Decl* wrapper = FindPropertyWrapper(sema, variable, attribute))
      wrappers.push_back(wrapper);
  }
  return wrappers;
}

const Decl* FindWrappedValue(Sema& sema, const Decl& wrapper) {
  const List<const Decl*> found = sema.nominals.GetMembers(wrapper).Find("wrappedValue");
  return found.empty() ? nullptr : found[0];
}

Tristate IsSettable(Sema& sema, const Decl& storage) {
  const std::vector<const Decl*> wrappers = GetPropertyWrappers(sema, storage);
  // From the innermost wrapper outward, until a setter does not mutate its wrapper.
  for (size_t i = wrappers.size(); i-- > 0;) {
    const Decl* value = FindWrappedValue(sema, *wrappers[i]);
    if (value == nullptr) {
      const Unknown* unknown = AsUnknown(wrappers[i]);
      return Tristate::NoOrUnknown(unknown != nullptr ? unknown
                                                      : sema.GetParseErrorUnknown(*wrappers[i]));
    }
    if (!IsDirectlySettable(*value)) return Tristate::No();
    if (wrappers[i]->Is(DeclKind::kClass) || !HasMutatingSetter(*value)) break;
  }
  return Tristate(IsDirectlySettable(storage));
}

bool IsMutating(Sema& sema, const Decl& storage, AccessorKind kind) {
  if (kind == AccessorKind::kGet) {
    const Decl* getter = FindAccessor(storage, kind);
    return storage.Has(Modifier::kLazy) || (getter != nullptr && getter->Has(Modifier::kMutating));
  }
  return HasMutatingSetter(storage) &&
         std::ranges::all_of(GetPropertyWrappers(sema, storage), [&](const Decl* wrapper) {
           const Decl* value = FindWrappedValue(sema, *wrapper);
           return !wrapper->Is(DeclKind::kClass) && (value == nullptr || HasMutatingSetter(*value));
         });
}

}  // namespace derivcheck
