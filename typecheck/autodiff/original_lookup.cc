#include "typecheck/autodiff/original_lookup.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "typecheck/autodiff/original_candidates.h"
#include "typecheck/autodiff/original_match.h"
#include "typecheck/autodiff/original_not_found.h"
#include "typecheck/autodiff/type_resolution_error.h"

namespace derivcheck {
namespace {

class OriginalLookup {
 public:
  explicit OriginalLookup(AttributeCheck& check)
      : check_(check),
        sema_(check.sema),
        attached_decl_(check.attached_decl()),
        name_(check.arguments().original),
        candidates_(check) {}

  bool Run() {
    std::vector<const Function*> viable;
    const Unknown* unknown_reason = nullptr;
    const std::vector<const Decl*> own =
        candidates_.FindCandidates(name_.name, /*include_inherited=*/false);
    if (candidates_.exceeds_candidate_limit()) {
      return check_.MarkUnverified(sema_.types.MakeUnknown(absl::StrCat(
          "more than the limit of ", kMaxCandidates, " overloads may be the original")));
    }
    for (const Decl* candidate : own) {
      const OriginalMatch match = MatchOriginal(check_, *candidate, false);
      if (!match.differences.empty()) continue;
      if (match.unknown_reason == nullptr) viable.push_back(match.function);
      if (unknown_reason == nullptr) unknown_reason = match.unknown_reason;
    }
    if (viable.size() > 1) RemoveShadowed(viable);
    if (viable.size() > 1) return RejectAmbiguous(viable);
    if (viable.size() == 1) {
      check_.checked.original = viable[0];
      return true;
    }
    for (const Decl* decl : own) {
      if (!IsCallable(*decl)) continue;
      const TypeResolutionError error =
          FindTypeResolutionError(sema_, sema_.functions.GetFunction(*decl));
      if (error.diagnostic) return RejectIllFormed(*decl, *error.diagnostic);
      if (unknown_reason == nullptr) unknown_reason = error.unknown_reason;
    }
    if (unknown_reason == nullptr) unknown_reason = FindIncompleteLookupReason();
    if (unknown_reason != nullptr) return check_.MarkUnverified(unknown_reason);
    const std::vector<const Decl*> all =
        candidates_.FindCandidates(name_.name, /*include_inherited=*/true);
    return all.empty() ? RejectOriginalNotFound(check_, candidates_) : RejectClosest(all);
  }

 private:
  // A declaration shadows one with the same name and signature in an imported module.
  bool Shadows(const Function& a, const Function& b) {
    const ModuleScope& defining_module = sema_.modules.GetParentModule(*a.decl);
    const ModuleScope& other = sema_.modules.GetParentModule(*b.decl);
    const bool is_preferred =
        a.decl->Has(Modifier::kUnavailable) != b.decl->Has(Modifier::kUnavailable)
            ? b.decl->Has(Modifier::kUnavailable)
            : &defining_module != &other &&
                  (defining_module.embedded == nullptr || &other == &sema_.modules.swift()) &&
                  sema_.modules.ImportsTransitively(defining_module, other);
    return is_preferred && a.is_static == b.is_static && HaveSameLabels(*a.decl, *b.decl) &&
           a.signature->params.size() == b.signature->params.size() &&
           a.decl->Has(Modifier::kPostfix) == b.decl->Has(Modifier::kPostfix) &&
           ImpliesRequirements(a, b) && ImpliesRequirements(b, a) && HaveSameType(a, b);
  }

  // Two candidates that match one derivative can still differ in labels, flags and effects.
  bool HaveSameType(const Function& a, const Function& b) {
    GenericEnvironment& environment = sema_.GetEnvironment(*a.signature, attached_decl_);
    return a.effects.is_async == b.effects.is_async &&
           environment.AreTypesEqual(a.result, b.result).yes() &&
           std::ranges::equal(a.declared_parameters(), b.declared_parameters(),
                              [&](const Parameter& x, const Parameter& y) {
                                return ((x.flags ^ y.flags) & kVariadicParameter) == 0 &&
                                       environment.AreTypesEqual(x.type, y.type).yes();
                              });
  }

  bool ImpliesRequirements(const Function& a, const Function& b) {
    GenericEnvironment& environment = sema_.GetEnvironment(*a.signature, attached_decl_);
    return std::ranges::all_of(b.signature->requirements, [&](const Requirement& each) {
      return environment.CheckRequirement(each).yes();
    });
  }

  void RemoveShadowed(std::vector<const Function*>& viable) {
    const std::vector<const Function*> all = viable;
    if (all.size() > kMaxExplainedCandidates) return;
    std::erase_if(viable, [&](const Function* hidden) {
      return std::ranges::any_of(
          all, [&](const Function* other) { return other != hidden && Shadows(*other, *hidden); });
    });
    if (viable.empty()) viable = all;
  }

  bool ContainsLocalModuleType(Type type) {
    if (type->decl != nullptr && !type->IsUnknown() &&
        &sema_.modules.GetParentModule(*type->decl) ==
            &sema_.modules.GetParentModule(attached_decl_)) {
      return true;
    }
    return std::ranges::any_of(type->args, [&](Type arg) { return ContainsLocalModuleType(arg); });
  }

  bool RejectIllFormed(const Decl& candidate, const Diagnostic& error) {
    Diagnostic diagnostic = Diagnose<Code::kOriginalMismatch>(
        check_.GetOriginalNameLocation(), candidate.name, attached_decl_.name,
        "in its declaration, " + error.message);
    diagnostic.notes.push_back({error.location, "the type is written here"});
    return check_.Reject(std::move(diagnostic));
  }

  // The reason why the original may exist although no candidate matches, or null.
  const Unknown* FindIncompleteLookupReason() {
    // No other module can have a declaration that names one of this module's types.
    const Function& signature = *check_.checked.expected_original_type;
    const bool uses_local_type =
        ContainsLocalModuleType(signature.result) ||
        (signature.owner != nullptr &&
         ContainsLocalModuleType(sema_.types.MakeNominal(signature.owner))) ||
        std::ranges::any_of(signature.parameters, [&](const Parameter& each) {
          return ContainsLocalModuleType(each.type);
        });
    ModuleScope* defining_module = &sema_.modules.GetParentModule(attached_decl_);
    const Unknown* hidden =
        candidates_.nominal() != nullptr
            ? sema_.nominals.FindHiddenMemberReason(*candidates_.nominal(), name_.name)
        : uses_local_type
            ? sema_.lookup.FindHiddenTopLevelReason({&defining_module, 1}, name_.name)
            : sema_.lookup.FindHiddenTopLevelReason(candidates_.GetSearchedModules(), name_.name);
    if (hidden != nullptr) return hidden;
    const bool is_any_missing =
        candidates_.nominal() != nullptr
            ? !sema_.modules.GetMissingImports(*defining_module).empty()
            : !sema_.modules.GetFileScope(*attached_decl_.file).missing.empty();
    return is_any_missing && !uses_local_type ? sema_.GetMissingModuleUnknown(name_.name) : nullptr;
  }

  bool RejectAmbiguous(const std::vector<const Function*>& viable) {
    const bool differ_in_labels = !HaveSameLabels(*viable[0]->decl, *viable[1]->decl);
    const auto same_labels = std::ranges::find_if(
        viable, [&](const Function* each) { return HaveSameLabels(*each->decl, attached_decl_); });
    const std::string name = GetFullName(same_labels == viable.end() ? *viable[0] : **same_labels);
    Diagnostic diagnostic = Diagnose<Code::kOriginalAmbiguous>(
        check_.GetOriginalNameLocation(), viable.size(), name_.name,
        differ_in_labels ? absl::StrCat("give the argument labels, as in 'of: ", name, "'")
                         : "swiftc does not prefer the more specialized one, so rename one or "
                           "relax this function's constraints");
    constexpr size_t kMaxCandidateNotes = 4;
    for (const Function* each :
         std::span(viable).first(std::min(viable.size(), kMaxCandidateNotes))) {
      diagnostic.notes.push_back(
          MakeNote(sema_, *each->decl, absl::StrCat("'", GetFullName(*each), "' matches")));
    }
    if (differ_in_labels && same_labels != viable.end())
      diagnostic.fixes.push_back(MakeRenameOriginalFix(check_, name));
    return check_.Reject(std::move(diagnostic));
  }

  bool RejectClosest(const std::vector<const Decl*>& candidates) {
    const auto get_rank = [&](const OriginalMatch& match) {
      return std::pair(match.GetMismatchScore(),
                       match.decl->params.size() != attached_decl_.params.size());
    };
    OriginalMatch closest;
    for (const Decl* candidate : candidates) {
      OriginalMatch match = MatchOriginal(check_, *candidate, true);
      if (match.differences.empty()) continue;
      if (closest.decl == nullptr || get_rank(match) < get_rank(closest))
        closest = std::move(match);
    }
    if (closest.decl != nullptr) return check_.Reject(ExplainMismatch(check_, closest));
    return check_.MarkUnverified(
        sema_.types.MakeUnknown("cannot determine which inherited member is the original"));
  }

  AttributeCheck& check_;
  Sema& sema_;
  const Decl& attached_decl_;
  const OriginalName& name_;
  OriginalCandidateLookup candidates_;
};

}  // namespace

bool CheckQualifier(AttributeCheck& check) {
  const TypeRepr* qualifier = check.arguments().original.qualifier;
  if (qualifier == nullptr || FindQualifyingModule(check) != nullptr) return true;
  const TypeResolutionError error = FindTypeResolutionError(
      check.sema, check.spaces().environment(), *qualifier, check.attached_decl());
  if (error.unknown_reason != nullptr) return check.MarkUnverified(error.unknown_reason);
  std::optional<Diagnostic> diagnostic = error.diagnostic;
  TypeResolver& resolver = check.sema.resolver;
  if (!diagnostic && resolver.Resolve(*qualifier, check.attached_decl()) !=
                         resolver.ResolveUnbound(*qualifier, check.attached_decl())) {
    diagnostic = WithCompilerId(
        "generic_type_requires_arguments",
        Diagnose<Code::kUnknownType>(
            check.GetLocation(qualifier->span),
            absl::StrCat("'", check.attached_decl().file->source->GetText(qualifier->span),
                         "' needs its generic arguments here; a derivative in an "
                         "extension of that type needs no qualifier")));
  }
  if (!diagnostic) return true;
  check.Reject(*diagnostic);
  if (!check.checked.Is(AttributeKind::kTranspose)) return false;
  // For `@transpose`, the compiler continues and reports a failed lookup too.
  const OriginalName& original = check.arguments().original;
  return check.Reject(Diagnose<Code::kOriginalNotFound>(
      check.GetOriginalNameLocation(),
      absl::StrCat("function '", original.name, "' with that qualifier"), ""));
}

bool CheckOriginal(AttributeCheck& check) { return OriginalLookup(check).Run(); }

}  // namespace derivcheck
