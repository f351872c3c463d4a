#include "typecheck/autodiff/differentiable_witnesses.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "typecheck/autodiff/conformance_checker.h"
#include "typecheck/autodiff/differentiable_conformance.h"
#include "typecheck/autodiff/edits.h"
#include "typecheck/autodiff/original_candidates.h"
#include "typecheck/autodiff/semantic_results.h"
#include "typecheck/autodiff/wrt_set.h"
#include "typecheck/sema/access.h"
#include "typecheck/sema/associated_types.h"

namespace derivcheck {
namespace {

using Cause = RejectedWitness::Cause;

class WitnessResolver {
 public:
  WitnessResolver(Sema& sema, AttributeChecker& attributes, ConformanceChecker& conformances,
                  const Decl& context)
      : sema_(sema), attributes_(attributes), conformances_(conformances), context_(context) {}

  WitnessResolution Resolve(const Function& requirement) {
    resolution_ = {&requirement};
    std::vector<const CheckedAttribute*> required =
        attributes_.GetDifferentiableAttributes(requirement);
    for (const CheckedAttribute* attribute : required) MarkUnverified(attribute->unknown_reason);
    std::erase_if(required,
                  [](const CheckedAttribute* attribute) { return !attribute->is_valid(); });
    if (required.empty()) return resolution_;
    if (HasFreeOperatorCandidate(*requirement.decl)) {
      MarkUnverified(sema_.types.MakeUnknown(
          absl::StrCat("the witness of '", requirement.decl->name,
                       "' may be a free function, whose '@differentiable' attribute is not "
                       "compared with the requirement's; make it a static method")));
    }

    for (const Witness& witness : FindWitnesses(sema_, context_, *requirement.decl)) {
      const size_t rejected = resolution_.rejected.size();
      const std::vector<const CheckedAttribute*> available =
          CollectWitnessAttributes(*witness.function);
      for (const CheckedAttribute* attribute : required)
        MatchAttribute(witness, available, *attribute);
      MarkUnverified(witness.unknown_reason);
      if (resolution_.rejected.size() == rejected) {
        resolution_.chosen = witness.function;
        resolution_.is_rejected_during_inference =
            IsRejectedDuringInference(*witness.function->decl, available, required);
        return resolution_;
      }
    }
    // A member of the conforming extension is the likely intended witness, so report it first.
    std::ranges::stable_partition(resolution_.rejected, [&](const RejectedWitness& each) {
      return each.function->decl->parent == &context_;
    });
    // A protocol from a missing module may provide a default implementation.
    for (const Decl* ancestor :
         sema_.lookup.GetLookupContexts(*sema_.nominals.GetSelfNominal(context_))) {
      const Unknown* unknown = AsUnknown(ancestor);
      if (unknown != nullptr && unknown->origin == Unknown::Origin::kImport)
        MarkUnverified(unknown);
    }
    return resolution_;
  }

 private:
  void MarkUnverified(const Unknown* unknown_reason) {
    if (resolution_.unknown_reason == nullptr) resolution_.unknown_reason = unknown_reason;
  }

  // FindWitnesses() returns only members.
  bool HasFreeOperatorCandidate(const Decl& requirement) {
    if (!IsOperatorName(requirement.name)) return false;
    const Decl* nominal = sema_.nominals.GetSelfNominal(context_);
    const auto is_candidate = [&](const Decl* decl) {
      return decl->Is(DeclKind::kFunc) && decl->params.size() == requirement.params.size() &&
             std::ranges::any_of(
                 sema_.functions.GetFunction(*decl).parameters,
                 [&](const Parameter& parameter) { return parameter.type->decl == nominal; });
    };
    const auto is_member = [&](const Witness& witness) { return !witness.is_default(); };
    return std::ranges::none_of(FindWitnesses(sema_, context_, requirement), is_member) &&
           std::ranges::any_of(sema_.modules.LookupTopLevel(sema_.modules.GetParentModule(context_),
                                                            requirement.name),
                               is_candidate);
  }

  bool IsRejectedDuringInference(const Decl& member,
                                 const std::vector<const CheckedAttribute*>& available,
                                 const std::vector<const CheckedAttribute*>& required) {
    if (!sema_.signatures.HasOwnGenericParams(member)) return false;
    const auto is_required = [&](const CheckedAttribute* own) {
      return own->is_valid() && std::ranges::any_of(required, [&](const CheckedAttribute* each) {
               return std::ranges::equal(own->wrt, each->wrt);
             });
    };
    return FindInheritanceFailure(member, false) || std::ranges::any_of(available, is_required);
  }

  // A `@derivative` satisfies a requirement only if it comes from an imported module.
  std::vector<const CheckedAttribute*> CollectWitnessAttributes(const Function& witness) {
    std::vector<const CheckedAttribute*> available =
        attributes_.GetDifferentiableAttributes(witness);
    const ModuleScope& from_module = sema_.modules.GetParentModule(context_);
    for (const CheckedAttribute* derivative :
         attributes_.GetImportedDerivatives(witness, from_module))
      available.push_back(derivative);
    return available;
  }

  // The compiler does not verify the conditions of a concrete type's conformance here.
  bool HasDeclaredConformance(const Witness& witness, const Requirement& requirement) {
    const Type subject = witness.environment->Reduce(requirement.subject);
    return requirement.kind == Requirement::Kind::kConformance && !subject->IsTypeParameter() &&
           sema_.conformances
               .LookupConformance(subject, *requirement.protocol(),
                                  sema_.modules.GetParentModule(context_))
               .exists.yes();
  }

  // For a default implementation, the compiler also checks the requirement with the conformance's
  // first generic parameter substituted for `Self`.
  bool HoldsByPosition(const Witness& witness, const Requirement& requirement) {
    if (!witness.is_default() || sema_.signatures.GetGenericParamCount(context_) == 0) return false;
    TypeList arguments(witness.arguments.size(), sema_.types.GetErrorType());
    arguments[0] = sema_.types.GetGenericParam(0);
    return sema_.GetDeclEnvironment(context_)
        .CheckRequirement(sema_.types.Substitute(requirement, arguments))
        .yes();
  }

  // The first requirement of the attribute's signature that follows neither from the protocol
  // requirement's signature nor from the conformance's conditions.
  std::optional<Requirement> FindUnsatisfiedRequirement(const Witness& witness,
                                                        const CheckedAttribute& available) {
    for (const Requirement& requirement : available.derivative_signature->requirements) {
      const Requirement substituted = sema_.types.Substitute(requirement, witness.arguments);
      const Tristate holds = witness.environment->CheckRequirement(substituted);
      MarkUnverified(holds.unknown_reason());
      if (holds.no() && !HasDeclaredConformance(witness, substituted) &&
          !HoldsByPosition(witness, requirement))
        return requirement;
    }
    return std::nullopt;
  }

  void MatchAttribute(const Witness& witness, const std::vector<const CheckedAttribute*>& available,
                      const CheckedAttribute& required) {
    const Function& function = *witness.function;
    RejectedWitness rejected{&function, &required};
    bool has_superset = false;
    bool is_over_constrained = false;
    for (const CheckedAttribute* attribute : available) {
      MarkUnverified(attribute->unknown_reason);
      if (!attribute->is_valid() || !IsSuperset(attribute->wrt, required.wrt)) continue;
      const bool is_exact = attribute->wrt.size() == required.wrt.size();
      const std::optional<Requirement> unmet = FindUnsatisfiedRequirement(witness, *attribute);
      if (!unmet && is_exact) return;
      has_superset |= !unmet;
      if (unmet && is_exact) {
        is_over_constrained = true;
        rejected.over_constrained = attribute;
        rejected.unmet = unmet;
      }
    }
    // Otherwise the member must inherit the attribute, or have done so in an earlier conformance.
    std::optional<Cause> cause = is_over_constrained
                                     ? Cause::kOverConstrained
                                     : FindInheritanceFailure(*function.decl, has_superset);
    if (cause && !is_over_constrained) {
      if (InheritsDuringInference(*function.decl, has_superset)) return;
      for (const CheckedAttribute* earlier :
           conformances_.GetAttributesInheritedBefore(function, context_)) {
        if (!IsSuperset(earlier->wrt, required.wrt)) continue;
        if (earlier->wrt.size() == required.wrt.size() ||
            !FindInheritanceFailure(*function.decl, true))
          return;
      }
    }
    if (!cause) return;
    rejected.cause = *cause;
    resolution_.rejected.push_back(rejected);
  }

  // The compiler matches a member twice: during associated type inference, which copies the
  // attribute onto it, and then as the witness. The first match fails, so the associated types must
  // be inferable without this member.
  bool InheritsDuringInference(const Decl& member, bool has_superset) {
    if (!has_superset && GetFormalAccess(sema_, member) >= Access::kPublic) return false;
    const std::vector<Name> names =
        FindInferredAssociatedTypes(sema_, context_, *resolution_.requirement);
    return !names.empty() && std::ranges::all_of(names, [&](Name name) {
      const Type inferred_without_member = InferAssociatedType(sema_, context_, name, &member);
      return inferred_without_member->unknown == nullptr &&
             !sema_.GetDeclEnvironment(context_)
                  .AreTypesEqual(inferred_without_member,
                                 InferAssociatedType(sema_, context_, name))
                  .no();
    });
  }

  std::optional<Cause> FindInheritanceFailure(const Decl& member, bool has_superset) {
    if (member.file != context_.file) return Cause::kOtherFile;
    if (has_superset) return std::nullopt;
    if (member.parent != &context_) return Cause::kOtherContext;
    if (GetFormalAccess(sema_, member) >= Access::kPublic) return Cause::kPublic;
    return std::nullopt;
  }

  Sema& sema_;
  AttributeChecker& attributes_;
  ConformanceChecker& conformances_;
  const Decl& context_;
  WitnessResolution resolution_;
};

std::string PrintRequiredAttribute(Sema& sema, const RejectedWitness& rejected) {
  const Function& function = *rejected.function;
  return PrintDifferentiableAttribute({sema, *function.signature, *function.decl}, function,
                                      rejected.required->wrt);
}

// Combines the fixes for a whole conformance, so that applying them takes a single round.
Fix AddRequiredAttributes(Sema& sema, const Decl& context,
                          const std::vector<WitnessResolution>& resolutions) {
  Fix all{.applicability = Applicability::kUnsafe};
  std::set<std::pair<const Function*, std::string>> added;
  for (const WitnessResolution& resolution : resolutions) {
    if (resolution.unknown_reason != nullptr || resolution.chosen != nullptr) continue;
    for (const RejectedWitness& rejected : resolution.rejected) {
      if (rejected.function != resolution.rejected.front().function) break;
      Fix fix = AddRequiredAttribute(sema, context, rejected);
      if (fix.edits.empty() || !added.emplace(rejected.function, fix.title).second) continue;
      all.title = all.edits.empty() ? fix.title : "Add the missing attributes";
      all.edits.push_back(std::move(fix.edits[0]));
    }
  }
  return all;
}

// The compiler infers no associated type from a generic member that has a `@differentiable`.
std::optional<Diagnostic> CheckInference(Sema& sema, const Decl& context, const Decl& protocol,
                                         const WitnessResolution& resolution) {
  const Decl& member = *resolution.chosen->decl;
  if (!resolution.is_rejected_during_inference) return std::nullopt;
  const Decl& nominal = *sema.nominals.GetSelfNominal(context);
  for (Name name : FindInferredAssociatedTypes(sema, context, *resolution.requirement)) {
    const Type inferred_type = InferAssociatedType(sema, context, name);
    if (inferred_type->unknown != nullptr ||
        sema.GetDeclEnvironment(context)
            .AreTypesEqual(inferred_type, InferAssociatedType(sema, context, name, &member))
            .yes())
      continue;
    const bool is_public = GetFormalAccess(sema, nominal) >= Access::kPublic &&
                           GetFormalAccess(sema, protocol) >= Access::kPublic;
    const std::string alias =
        absl::StrCat(is_public ? "public " : "", "typealias ", PrintIdentifier(name), " = ",
                     TypePrinter(sema, context).Print(inferred_type));
    Diagnostic diagnostic = Diagnose<Code::kWitnessNotDifferentiable>(
        GetConformanceLocation(context), sema.nominals.GetQualifiedName(nominal), protocol.name,
        absl::StrCat("swiftc does not infer '", name,
                     "' from a generic '@differentiable' member; add '", alias, "'"));
    diagnostic.notes.push_back(MakeNote(sema, member, "this is the member"));
    // The alias of a generic parameter's own name would refer to itself.
    if (alias.ends_with(absl::StrCat(" = ", name))) return diagnostic;
    return WithFix(std::move(diagnostic), {absl::StrCat("Add '", alias, "'"),
                                           Applicability::kUnsafe,
                                           {AddFirstMember(context, alias)}});
  }
  return std::nullopt;
}

}  // namespace

std::vector<const Decl*> GetDeclaredProtocols(Sema& sema, const Decl& context) {
  std::vector<const Decl*> declared;
  if (sema.nominals.GetSelfNominal(context)->Is(DeclKind::kProtocol)) return declared;
  const auto is_relevant = [&](const Decl* protocol) {
    return protocol->Is(DeclKind::kProtocol) &&
           &sema.modules.GetParentModule(*protocol) != &sema.modules.swift();
  };
  for (const Decl* named : sema.inheritance.GetDirectlyInheritedDecls(context)) {
    if (!is_relevant(named)) continue;
    for (const Decl* protocol : sema.inheritance.GetAllInheritedProtocols(*named)) {
      if (is_relevant(protocol) && std::ranges::find(declared, protocol) == declared.end() &&
          sema.conformances.OwnsConformance(context, *protocol)) {
        declared.push_back(protocol);
      }
    }
  }
  return declared;
}

std::vector<WitnessResolution> ResolveWitnesses(Sema& sema, AttributeChecker& attributes,
                                                ConformanceChecker& conformances,
                                                const Decl& context, const Decl& protocol) {
  std::vector<WitnessResolution> resolutions;
  for (const Decl* member : protocol.members) {
    if (!MayRequireAttribute(*member)) continue;
    WitnessResolution resolution = WitnessResolver(sema, attributes, conformances, context)
                                       .Resolve(sema.functions.GetFunction(*member));
    if (resolution.chosen != nullptr || resolution.unknown_reason != nullptr ||
        !resolution.rejected.empty())
      resolutions.push_back(std::move(resolution));
  }
  return resolutions;
}

std::string ExplainRejection(Sema& sema, const Decl& context, const RejectedWitness& rejected) {
  const std::string name = absl::StrCat("'", GetFullName(*rejected.function), "'");
  if (rejected.cause == Cause::kOverConstrained) {
    return absl::StrCat(
        name, " is differentiable only where '",
        TypePrinter(sema, *rejected.over_constrained->attached_decl).Print(*rejected.unmet),
        "', which ",
        sema.signatures.GetExtensionRequirements(context).empty()
            ? "the conformance does"
            : "the conformance's conditions do",
        " not imply; drop that requirement, or make it a condition of the conformance");
  }
  std::string_view explanation = "a public member does not inherit it from the requirement";
  if (rejected.cause == Cause::kOtherFile)
    explanation = "a member outside the conformance's file must have exactly that attribute";
  if (rejected.cause == Cause::kOtherContext)
    explanation = "it is inherited only in the type or extension that declares the conformance";
  return absl::StrCat(name, " needs '", PrintRequiredAttribute(sema, rejected), "', because ",
                      explanation);
}

Fix AddRequiredAttribute(Sema& sema, const Decl& context, const RejectedWitness& rejected) {
  const Decl& decl = *rejected.function->decl;
  if (rejected.cause == Cause::kOverConstrained ||
      &sema.modules.GetParentModule(decl) != &sema.modules.GetParentModule(context))
    return {};
  const std::string attribute = PrintRequiredAttribute(sema, rejected);
  // If the attribute is already present, it is invalid, and a copy would be invalid too.
  const auto is_same_attribute = [&](const Attribute& each) {
    return decl.file->source->GetText(each.span) == attribute;
  };
  if (std::ranges::any_of(decl.attributes, is_same_attribute) ||
      FindSemanticResults({sema, *rejected.function->signature, decl}, *rejected.function,
                          rejected.required->wrt, sema.options.class_parameters)
          .empty())
    return {};
  // If the protocol has a default implementation, the attribute changes which code runs.
  return {absl::StrCat("Add '", attribute, "'"),
          Applicability::kUnsafe,
          {AddAttribute(decl, attribute)}};
}

void CheckWitnesses(Sema& sema, const Decl& context, const Decl& protocol,
                    const std::vector<WitnessResolution>& resolutions,
                    DiagnosticCollector& collector) {
  std::optional<Diagnostic> diagnostic;
  for (const WitnessResolution& resolution : resolutions) {
    if (resolution.unknown_reason != nullptr)
      collector.unverified_conformances.push_back(
          {GetConformanceLocation(context), resolution.unknown_reason});
    if (resolution.unknown_reason != nullptr) continue;
    if (resolution.chosen != nullptr) {
      if (!diagnostic) diagnostic = CheckInference(sema, context, protocol, resolution);
      continue;
    }
    const RejectedWitness& rejected = resolution.rejected.front();
    const std::string reason = ExplainRejection(sema, context, rejected);
    const bool is_first = !diagnostic;
    if (is_first) {
      diagnostic =
          WithFix(Diagnose<Code::kWitnessNotDifferentiable>(
                      GetConformanceLocation(context),
                      sema.nominals.GetQualifiedName(*sema.nominals.GetSelfNominal(context)),
                      protocol.name, reason),
                  AddRequiredAttributes(sema, context, resolutions));
    }
    diagnostic->notes.push_back(
        MakeNote(sema, *rejected.function->decl, is_first ? "this is the member" : reason));
    diagnostic->notes.push_back(
        MakeNote(sema, *resolution.requirement->decl, "this is the requirement"));
  }
  if (diagnostic) collector.diagnostics.push_back(std::move(*diagnostic));
}

}  // namespace derivcheck
