#include "typecheck/sema/derived_member_table.h"

#include <algorithm>
#include <vector>

#include "typecheck/sema/access.h"
#include "typecheck/sema/sema.h"
#include "typecheck/sema/storage.h"
#include "typecheck/sema/witnesses.h"

namespace derivcheck {
namespace {

bool HasExplicitInit(const Decl& nominal) {
  return std::ranges::find(nominal.members, DeclKind::kInit, &Decl::kind) != nominal.members.end();
}

// Whether a memberwise initializer takes the wrapped value, rather than the wrapper.
bool HasWrappedValueInit(const Decl& wrapper) {
  return !HasExplicitInit(wrapper) || std::ranges::any_of(wrapper.members, [](const Decl* member) {
    return member->Is(DeclKind::kInit) && !member->params.empty() &&
           member->params[0].label == "wrappedValue";
  });
}

// The span of the property's default: its initial value, or its optional type, which implies `nil`.
Span GetDefaultValue(const Decl& property) {
  const bool is_nil = property.initial_value.empty() && !property.Has(Modifier::kLet) &&
                      property.type != nullptr && property.type->kind == TypeReprKind::kOptional;
  return is_nil ? property.type->span : property.initial_value;
}

Type GetTangentFieldType(Sema& sema, const TangentField& field) {
  return field.role == TangentField::Role::kUnknown
             ? sema.types.MakeNominal(field.unknown_reason)
             : sema.types.MakeDependentMember(field.type, kTangentVector);
}

bool IsInTangent(const TangentField& field) {
  return field.role == TangentField::Role::kIncluded || field.role == TangentField::Role::kUnknown;
}

}  // namespace

DerivedMemberTable::DerivedMemberTable(Sema& sema) : sema_(sema), members_(sema.evaluator) {}

List<const Decl*> DerivedMemberTable::GetDerivedMembers(const Decl& nominal, Name name) {
  const bool is_witness = name == "+" || name == "-" || name == "move";
  const bool is_tangent = nominal.Has(DeclFlag::kImplicit);
  const bool is_derivable =
      name == "init" || is_witness || is_tangent ||
      (nominal.Is(DeclKind::kEnum) && (name == "rawValue" || name == "allCases"));
  if (!is_derivable || AsUnknown(&nominal) != nullptr || sema_.modules.IsEmbedded(nominal))
    return {};
  const auto compute = [&] {
    std::vector<const Decl*> derived;
    if (is_witness) {
      derived = {DeriveWitness(nominal, name)};
    } else if (is_tangent) {
      derived = {name == "init" ? DeriveTangentInit(nominal)
                                : DeriveTangentProperty(nominal, name)};
    } else if (nominal.Is(DeclKind::kEnum)) {
      derived = {DeriveEnumMember(nominal, name)};
    } else {
      const Decl* memberwise = DeriveMemberwiseInit(nominal);
      derived = {memberwise, DeriveDefaultInit(nominal, memberwise)};
    }
    std::erase(derived, nullptr);
    return sema_.types.arena().Copy(derived);
  };
  return members_.Get({&nominal, name}, compute);
}

const Decl* DerivedMemberTable::DeriveMemberwiseInit(const Decl& nominal) {
  if (!nominal.Is(DeclKind::kStruct) || HasExplicitInit(nominal)) return nullptr;
  Decl init{
      .kind = DeclKind::kInit, .access = Access::kInternal, .name = "init", .parent = &nominal};
  std::vector<Parameter> parameters;
  std::vector<Param> params;
  for (const Decl* property : GetStoredProperties(nominal)) {
    if (property->Has(Modifier::kLet) && !property->initial_value.empty()) continue;
    Type type = sema_.functions.GetVariableType(*property);
    for (const Decl* wrapper : GetPropertyWrappers(sema_, *property)) {
      if (AsUnknown(wrapper) != nullptr) {
        type = sema_.types.MakeNominal(wrapper);
      } else if (!HasWrappedValueInit(*wrapper)) {
        type = sema_.types.MakeNominal(
            sema_.types.MakeUnknown("the memberwise initializer takes a property wrapper"));
      }
    }
    parameters.push_back({property->name, property->name, type, GetImplicitEscapingFlag(type)});
    params.push_back({.default_value = GetDefaultValue(*property)});
    init.access = std::min(init.access, GetFormalAccess(sema_, *property));
  }
  init.params = params;
  return sema_.functions.CreateImplicitFunction(init, std::move(parameters),
                                                sema_.resolver.GetSelfType(nominal));
}

// A struct's `init()` is needed only where a private property hides the memberwise initializer.
const Decl* DerivedMemberTable::DeriveDefaultInit(const Decl& nominal, const Decl* memberwise) {
  const auto lacks_default = [](const Param& param) { return param.default_value.empty(); };
  const bool is_needed =
      nominal.Is(DeclKind::kClass)
          ? !HasExplicitInit(nominal) && sema_.inheritance.GetSuperclassDecl(nominal) == nullptr
          : memberwise != nullptr && memberwise->access < Access::kInternal &&
                std::ranges::none_of(memberwise->params, lacks_default);
  if (!is_needed) return nullptr;
  return sema_.functions.CreateImplicitFunction(
      {.kind = DeclKind::kInit, .access = Access::kInternal, .name = "init", .parent = &nominal},
      {}, sema_.resolver.GetSelfType(nominal));
}

// `allCases`, and with a raw type `rawValue` and `init?(rawValue:)`, unless they are written.
const Decl* DerivedMemberTable::DeriveEnumMember(const Decl& nominal, Name name) {
  const auto is_explicit = [](const Decl* member) {
    return member->Is(DeclKind::kVar) ||
           (member->params.size() == 1 && member->params[0].label == "rawValue");
  };
  if (std::ranges::any_of(sema_.nominals.GetMembers(nominal).Find(name), is_explicit))
    return nullptr;
  const Type self = sema_.resolver.GetSelfType(nominal);
  Decl member{
      .kind = DeclKind::kVar,
      .access = std::clamp(GetFormalAccess(sema_, nominal), Access::kFilePrivate, Access::kPublic),
      .name = sema_.types.arena().CopyText(name),
      .parent = &nominal};
  if (name == "allCases") {
    const Decl* context = sema_.conformances.FindConformanceContext(
        nominal, *sema_.GetStdlibDecl("CaseIterable"), sema_.modules.GetParentModule(nominal));
    if (context == nullptr) return nullptr;
    member.modifiers.Add(Modifier::kStatic);
    return sema_.functions.CreateImplicitVariable(member, sema_.GetStdlibType("Array", {self}));
  }
  const Type raw =
      nominal.inherited.empty() ? self : sema_.resolver.Resolve(*nominal.inherited[0], nominal);
  if (!raw->IsNominal(DeclKind::kStruct) || raw->IsUnknown()) return nullptr;
  if (name == "rawValue") return sema_.functions.CreateImplicitVariable(member, raw);
  member.kind = DeclKind::kInit;
  member.modifiers.Add(Modifier::kFailable);
  return sema_.functions.CreateImplicitFunction(member, {{"rawValue", "rawValue", raw}},
                                                sema_.GetStdlibType("Optional", {self}));
}

const Decl* DerivedMemberTable::DeriveTangentInit(const Decl& tangent) {
  std::vector<Parameter> parameters;
  for (const TangentField& field : sema_.tangents.GetFields(*tangent.parent)) {
    const Name name = field.property->name;
    if (IsInTangent(field)) parameters.push_back({name, name, GetTangentFieldType(sema_, field)});
  }
  return sema_.functions.CreateImplicitFunction(
      {.kind = DeclKind::kInit, .access = Access::kInternal, .name = "init", .parent = &tangent},
      std::move(parameters), sema_.resolver.GetSelfType(tangent));
}

const Decl* DerivedMemberTable::DeriveTangentProperty(const Decl& tangent, Name name) {
  for (const TangentField& field : sema_.tangents.GetFields(*tangent.parent)) {
    if (field.property->name != name || !IsInTangent(field)) continue;
    return sema_.functions.CreateImplicitVariable(
        {.kind = DeclKind::kVar,
         .access = GetFormalAccess(sema_, *field.property),
         .name = field.property->name,
         .parent = &tangent},
        GetTangentFieldType(sema_, field));
  }
  return nullptr;
}

const Decl* DerivedMemberTable::DeriveWitness(const Decl& nominal, Name name) {
  const bool is_move = name == "move";
  if (!nominal.Is(DeclKind::kStruct) && !(is_move && nominal.Is(DeclKind::kClass))) return nullptr;
  const Decl& protocol =
      is_move ? *sema_.GetDifferentiableProtocol() : *sema_.GetStdlibDecl("AdditiveArithmetic");
  const Decl* context = sema_.conformances.FindConformanceContext(
      nominal, protocol, sema_.modules.GetParentModule(nominal));
  if (context == nullptr || context->file != nominal.file) return nullptr;
  for (const Decl* requirement : protocol.members) {
    if (requirement->name == name && !FindWitnesses(sema_, *context, *requirement).empty())
      return nullptr;
  }

  Decl witness{.kind = DeclKind::kFunc, .name = name, .parent = context};
  witness.access =
      std::clamp(GetFormalAccess(sema_, nominal), Access::kFilePrivate, Access::kPublic);
  witness.modifiers.Add(is_move ? Modifier::kMutating : Modifier::kStatic);
  const Type self = sema_.resolver.GetSelfType(nominal);
  if (is_move) {
    return sema_.functions.CreateImplicitFunction(
        witness, {{"by", "offset", sema_.types.MakeDependentMember(self, kTangentVector)}},
        sema_.types.GetVoidType());
  }
  return sema_.functions.CreateImplicitFunction(witness, {{"", "lhs", self}, {"", "rhs", self}},
                                                self);
}

}  // namespace derivcheck
