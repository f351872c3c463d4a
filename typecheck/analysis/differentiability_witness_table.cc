#include "typecheck/analysis/differentiability_witness_table.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "typecheck/autodiff/attribute_check.h"
#include "typecheck/autodiff/derivative_attribute.h"
#include "typecheck/autodiff/linear_map.h"
#include "typecheck/autodiff/wrt_set.h"
#include "typecheck/sema/access.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {
namespace {

using Kind = DifferentiabilityWitness::Kind;

DifferentiabilityWitness MakeWitness(const CheckedAttribute& checked) {
  Kind kind = Kind::kAttribute;
  if (checked.Is(AttributeKind::kDerivative))
    kind = checked.kind == LinearMapKind::kPullback ? Kind::kPullback : Kind::kDifferential;
  return {kind, &checked, checked.original};
}

// An attribute of a function that returns a function describes another type than the original's.
bool RegistersWitness(const CheckedAttribute& checked) {
  return checked.is_valid() && !checked.Is(AttributeKind::kTranspose) &&
         checked.expected_original_type->parameters.size() == checked.original->parameters.size();
}

bool IsVisibleToClients(Sema& sema, const Decl& decl) {
  for (const Decl* scope = &decl; scope != nullptr;
       scope = sema.nominals.GetParentNominal(*scope)) {
    if (AsUnknown(scope) != nullptr) break;
    if (GetFormalAccess(sema, *scope) < Access::kPublic && !IsUsableFromInline(*scope))
      return false;
  }
  return true;
}

}  // namespace

Linkage GetLinkage(Sema& sema, const Function& function) {
  if (IsAlwaysEmitIntoClient(function)) return Linkage::kBodyOnly;
  if (!IsVisibleToClients(sema, *function.decl)) return Linkage::kHidden;
  const auto is_inlinable = [](const Decl* decl) {
    return decl != nullptr &&
           (decl->Has(Modifier::kInlinable) || decl->Has(Modifier::kTransparent));
  };
  const bool has_body = is_inlinable(function.decl) || is_inlinable(FindExplicitDecl(function));
  return has_body ? Linkage::kSymbolAndBody : Linkage::kSymbol;
}

bool HasPullbackFor(const DifferentiabilityWitness& witness,
                    const DifferentiabilityWitnesses& witnesses) {
  return std::ranges::any_of(witnesses, [&](const DifferentiabilityWitness& other) {
    return other.Is(Kind::kPullback) && other.HasSameWrt(witness);
  });
}

std::vector<DifferentiabilityWitness> DifferentiabilityWitnessTable::CollectWitnesses(
    const DeclRange& range) {
  std::vector<DifferentiabilityWitness> found;
  for (const Decl* attached_decl : range.attributed_decls()) {
    for (const Attribute& attribute : attached_decl->attributes) {
      if (!IsDifferentiationAttribute(attribute)) continue;
      const CheckedAttribute& checked = attributes_.GetCheckedAttribute(*attached_decl, attribute);
      if (!RegistersWitness(checked)) continue;
      found.push_back(MakeWitness(checked));
      if (checked.setter != nullptr) found.push_back(MakeWitness(*checked.setter));
    }
  }
  AppendInheritedWitnesses(range.decls(), found);
  return found;
}

DifferentiabilityWitnesses DifferentiabilityWitnessTable::GetWitnesses(const Function& original,
                                                                       ModuleScope& from_module) {
  DifferentiabilityWitnesses found;
  const auto add = [&](List<const CheckedAttribute*> attributes) {
    for (const CheckedAttribute* checked : attributes) {
      if (RegistersWitness(*checked)) found.push_back(MakeWitness(*checked));
    }
  };
  add(attributes_.GetDifferentiableAttributes(original));
  const ModuleScope& defining_module = sema_.modules.GetParentModule(*original.decl);
  if (original.owner != nullptr && defining_module.embedded == nullptr) {
    ComputeInheritedWitnesses(*original.decl->parent);
    if (const auto slot = inherited_.find(&original); slot != inherited_.end())
      found.insert(found.end(), slot->second.begin(), slot->second.end());
  }
  add(attributes_.GetDerivatives(original, from_module));
  add(attributes_.GetImportedDerivatives(original, from_module));
  return found;
}

List<DifferentiabilityWitness> DifferentiabilityWitnessTable::GetRetroactiveWitnesses(
    const ModuleScope& module) {
  const auto [slot, is_new] = retroactive_.try_emplace(&module);
  if (!is_new) return slot->second;
  for (const ParsedFile* file : module.input->files) {
    for (const DifferentiabilityWitness& witness : CollectWitnesses({file})) {
      if (&sema_.modules.GetParentModule(*witness.original->decl) != &module)
        slot->second.push_back(witness);
    }
  }
  return slot->second;
}

void DifferentiabilityWitnessTable::AppendInheritedWitnesses(
    List<const Decl*> decls, std::vector<DifferentiabilityWitness>& found) {
  for (const Decl* decl : decls) {
    if (decl->members.empty() || decl->Is(DeclKind::kProtocol)) continue;
    AppendInheritedWitnesses(decl->members, found);
    if (!decl->IsTypeContext()) continue;
    ComputeInheritedWitnesses(*decl);
    if (const auto slot = inherited_within_.find(decl); slot != inherited_within_.end())
      found.insert(found.end(), slot->second.begin(), slot->second.end());
  }
}

// A member inherits only from a conformance in its own file.
void DifferentiabilityWitnessTable::ComputeInheritedWitnesses(const Decl& context) {
  const ParsedFile& file = *context.file;
  if (file.inheriting_decls.empty() || context.Is(DeclKind::kProtocol)) return;
  const auto get_value_type = [](const Decl* owner) {
    return owner->Is(DeclKind::kStruct) || owner->Is(DeclKind::kEnum) ? owner : nullptr;
  };
  const Decl* value_type = get_value_type(sema_.nominals.GetSelfNominal(context));
  if (!searched_.emplace(&file, value_type).second) return;
  for (const Decl* conformance_context : value_type != nullptr
                                             ? sema_.nominals.GetDeclAndExtensions(*value_type)
                                             : file.inheriting_decls) {
    if (conformance_context->file != &file || conformance_context->inherited.empty()) continue;
    for (const CheckedConformance& conformance :
         conformances_.GetCheckedConformances(*conformance_context)) {
      for (const WitnessResolution& resolution : conformance.resolutions) {
        if (resolution.unknown_reason == nullptr && resolution.chosen != nullptr &&
            resolution.chosen->decl->file == &file &&
            get_value_type(resolution.chosen->owner) == value_type)
          AddInheritedWitnesses(resolution);
      }
    }
  }
}

void DifferentiabilityWitnessTable::AddInheritedWitnesses(const WitnessResolution& resolution) {
  const std::vector<const CheckedAttribute*> own =
      attributes_.GetDifferentiableAttributes(*resolution.chosen);
  for (const CheckedAttribute* required :
       conformances_.GetInheritableAttributes(*resolution.requirement, *resolution.chosen)) {
    const auto is_same = [&](WrtSet wrt) { return std::ranges::equal(wrt, required->wrt); };
    if (!RegistersWitness(*required) || std::ranges::any_of(own, is_same, &CheckedAttribute::wrt))
      continue;
    DifferentiabilityWitnesses& known = inherited_[resolution.chosen];
    if (std::ranges::any_of(known, is_same, &DifferentiabilityWitness::wrt)) continue;
    known.push_back({Kind::kInherited, required, resolution.chosen});
    inherited_within_[resolution.chosen->decl->parent].push_back(known.back());
  }
}

std::optional<Requirement> DifferentiabilityWitnessTable::FindExtraRequirement(
    const DifferentiabilityWitness& stricter, const DifferentiabilityWitness& other) {
  const List<Requirement> requirements = stricter.signature().requirements;
  if (requirements.data() == other.signature().requirements.data()) return std::nullopt;
  GenericEnvironment& environment = sema_.GetEnvironment(other.signature(), other.attached_decl());
  for (const Requirement& requirement : requirements) {
    if (environment.CheckRequirement(requirement).no()) return requirement;
  }
  return std::nullopt;
}

bool DifferentiabilityWitnessTable::IsSameWitness(const DifferentiabilityWitness& a,
                                                  const DifferentiabilityWitness& b) {
  return a.original == b.original && a.HasSameWrt(b) && !FindExtraRequirement(a, b) &&
         !FindExtraRequirement(b, a);
}

Note DifferentiabilityWitnessTable::MakeWitnessNote(const DifferentiabilityWitness& witness) {
  std::string description = "this attribute requests a derivative";
  if (witness.Is(Kind::kInherited)) {
    description = absl::StrCat("this member inherits '@differentiable' from '",
                               witness.attribute->original->owner->name, "'");
  } else if (witness.is_custom()) {
    description = absl::StrCat("a ", GetKindName(witness.attribute->kind), " is registered",
                               sema_.modules.IsEmbedded(witness.attached_decl()) ? "" : " here");
  }
  Note note = MakeNote(sema_, witness.attached_decl(),
                       absl::StrCat(description, " with respect to '",
                                    PrintWrt(*witness.original, witness.wrt()), "'"));
  if (note.location.file != nullptr) note.location = witness.location();
  return note;
}

}  // namespace derivcheck
