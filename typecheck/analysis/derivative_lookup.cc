#include "typecheck/analysis/derivative_lookup.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "absl/strings/str_cat.h"
#include "typecheck/analysis/unit_cache.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {
namespace {

using SourceKind = DerivativeSource::Kind;

DerivativeSource MakeUnknownSource(const Unknown* reason) {
  return {.kind = SourceKind::kUnknown, .unknown_reason = reason};
}

}  // namespace

const DerivativeLookup::Candidates& DerivativeLookup::GetCandidates(const Function& function,
                                                                    ModuleScope& module) {
  const auto [entry, is_new] = candidates_.try_emplace(std::pair(&function, &module));
  Candidates& candidates = entry->second;
  if (is_new) {
    candidates.witnesses = witnesses_.GetWitnesses(function, module);
    for (const DifferentiabilityWitness& witness : candidates.witnesses)
      candidates.wrt_masks.push_back(MakeIndexMask(witness.wrt()));
  }
  return candidates;
}

DerivativeSource DerivativeLookup::Lookup(const ir::Callee& callee, IndexMask wrt,
                                          const TangentSpaces& caller, bool is_serialized) {
  if (callee.kind == ir::CalleeKind::kIntrinsic) return {SourceKind::kOtherModule};
  const DerivativeSource own_body = {is_serialized ? SourceKind::kNotInlinable : SourceKind::kBody};
  if (callee.function == nullptr) return own_body;

  const Function& function = *callee.function;
  ModuleScope& module = sema_.modules.GetParentModule(caller.decl_context());
  const Candidates& candidates = GetCandidates(function, module);
  // The first of the smallest wrt sets that cover the call, and a pullback if that set has one.
  const DifferentiabilityWitness* best = nullptr;
  IndexMask best_mask = 0;
  for (size_t i = 0; i < candidates.witnesses.size(); ++i) {
    const DifferentiabilityWitness& witness = candidates.witnesses[i];
    const IndexMask mask = candidates.wrt_masks[i];
    if ((wrt & ~mask) != 0) continue;
    const bool is_pullback = witness.Is(DifferentiabilityWitness::Kind::kPullback);
    if (best == nullptr || std::popcount(mask) < std::popcount(best_mask) ||
        (mask == best_mask && is_pullback &&
         !best->Is(DifferentiabilityWitness::Kind::kPullback))) {
      best = &witness;
      best_mask = mask;
    }
  }
  const bool is_dynamic =
      callee.kind == ir::CalleeKind::kRequirement || callee.kind == ir::CalleeKind::kOverridable;
  DerivativeSource source;
  if (best != nullptr) {
    source = is_dynamic ? DerivativeSource{SourceKind::kWitness, best}
                        : CheckRequirements(*best, callee, caller);
    if (!source.IsFailure()) return source;
  } else if (is_dynamic) {
    source = candidates.witnesses.empty()
                 ? DerivativeSource{SourceKind::kUnmarkedMember}
                 : DerivativeSource{SourceKind::kNarrowMember, candidates.witnesses.data()};
  } else {
    source = callee.kind == ir::CalleeKind::kNested
                 ? own_body
                 : LookupBody(function, caller.decl_context(), is_serialized);
  }
  const Unknown* reason = FindUncheckedAttribute(function, module);
  if (reason == nullptr && source.IsFailure() && !is_dynamic)
    reason = FindUnseenDerivative(function, module);
  return reason != nullptr ? MakeUnknownSource(reason) : source;
}

DerivativeSource DerivativeLookup::CheckRequirements(const DifferentiabilityWitness& witness,
                                                     const ir::Callee& callee,
                                                     const TangentSpaces& caller) {
  const List<Requirement> requirements = witness.signature().requirements;
  // The call already satisfies the callee's own requirements.
  if (requirements.empty() ||
      requirements.data() == callee.function->signature->requirements.data())
    return {SourceKind::kWitness, &witness};
  const Types substitutions(callee.substitutions.data(), callee.substitutions.size());
  const Unknown* reason = nullptr;
  for (const Requirement& requirement : requirements) {
    const Tristate holds =
        caller.environment().CheckRequirement(sema_.types.Substitute(requirement, substitutions));
    if (holds.no()) return {SourceKind::kUnmetRequirement, &witness, &requirement};
    if (reason == nullptr) reason = holds.unknown_reason();
  }
  return reason != nullptr ? MakeUnknownSource(reason)
                           : DerivativeSource{SourceKind::kWitness, &witness};
}

DerivativeSource DerivativeLookup::LookupBody(const Function& function, const Decl& caller,
                                              bool is_serialized) {
  const Decl& decl = *function.decl;
  if (&sema_.modules.GetParentModule(decl) != &sema_.modules.GetParentModule(caller))
    return {SourceKind::kOtherModule};
  if (function.accessor == AccessorKind::kGet && FindAccessor(decl, AccessorKind::kRead) != nullptr)
    return {SourceKind::kReadAccessor};
  if (decl.file != caller.file && sema_.options.compilation_mode == CompilationMode::kPerFile)
    return {SourceKind::kOtherFile};
  if (is_serialized) return {SourceKind::kNotInlinable};
  if (FindBodyDecl(function) != nullptr) return {SourceKind::kBody};
  if (decl.Has(DeclFlag::kImplicit) || (HasStorage(decl) && !decl.Has(Modifier::kLazy)))
    return {SourceKind::kSynthesized};
  if (!decl.IsStorage()) return {SourceKind::kNoBody};
  return MakeUnknownSource(sema_.types.MakeUnknown(
      absl::StrCat("the accessors of '", decl.name, "' are not supported")));
}

// An attribute that is invalid or unverified may be meant to supply the derivative.
const Unknown* DerivativeLookup::FindUncheckedAttribute(const Function& function,
                                                        ModuleScope& module) {
  if (function.decl->Has(DeclFlag::kHasParseError))
    return sema_.GetParseErrorUnknown(*function.decl);
  ModuleScope& defining_module = sema_.modules.GetParentModule(*function.decl);
  const bool is_unchecked = !std::ranges::all_of(attributes_.GetDifferentiableAttributes(function),
                                                 &CheckedAttribute::is_valid) ||
                            attributes_.HasFailedDerivative(function, module) ||
                            (&defining_module != &module && defining_module.input != nullptr &&
                             attributes_.HasFailedDerivative(function, defining_module));
  if (!is_unchecked) return nullptr;
  return sema_.types.MakeUnknown(absl::StrCat("a differentiation attribute of '",
                                              GetFullName(function), "' is invalid or unverified"));
}

// Code that is not loaded may register a derivative, or give a member an inherited attribute.
const Unknown* DerivativeLookup::FindUnseenDerivative(const Function& function,
                                                      ModuleScope& module) {
  const bool is_imported = &sema_.modules.GetParentModule(*function.decl) != &module;
  const List<Name> missing = sema_.modules.GetMissingImports(module);
  if (!missing.empty() && (is_imported || function.owner != nullptr)) {
    return sema_.types.GetOrCreateUnknownDecl(
        Unknown::Origin::kImport, "_",
        absl::StrCat("a module that cannot be loaded may register a derivative of '",
                     GetFullName(function), "'"));
  }
  if (const Unknown* undecided =
          sema_.FindUndecidedUnknown(UndecidedName::Kind::kDerivative, function.decl->name))
    return undecided;
  if (!module.may_hide_names) return nullptr;
  return sema_.types.MakeUnknown(absl::StrCat(
      "a syntax error or a macro may hide a derivative of '", GetFullName(function), "'"));
}

const GenericSignature& DerivativeLookup::GetCalleeSignature(
    const ir::Callee& callee, IndexMask wrt, const GenericSignature& caller_signature,
    const TangentSpaces& caller) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): signatures live as long as Sema.
  if (callee.function == nullptr) return caller_signature;
  const Function& function = *callee.function;
  const GenericSignature* signature = function.signature;
  if (signature->params.empty()) return *signature;
  const auto add_requirements = [&](List<Requirement> added) {
    if (added.empty()) return;
    std::vector<Requirement> all(signature->requirements.begin(), signature->requirements.end());
    all.insert(all.end(), added.begin(), added.end());
    signature = sema_.types.arena().New(
        GenericSignature{signature->params, sema_.types.InternRequirements(std::move(all))});
  };

  // swiftc starts from the caller's derivative signature, whose parameters it matches by position.
  TypeList substitutions(callee.substitutions.begin(), callee.substitutions.end());
  substitutions.resize(std::max(substitutions.size(), caller_signature.params.size()),
                       sema_.types.GetErrorType());
  std::vector<Requirement> inherited;
  for (const Requirement& requirement : caller_signature.requirements) {
    const Requirement at_call = sema_.types.Substitute(requirement, substitutions);
    if (!at_call.subject->Has(kHasError) && !at_call.other->Has(kHasError) &&
        caller.environment().CheckRequirement(at_call).yes())
      inherited.push_back(requirement);
  }
  add_requirements(inherited);

  const auto require_tangent = [&](Type type) {
    const TangentSpaces spaces(sema_, *signature, *function.decl);
    if (type->Has(kHasGenericParam)) add_requirements(spaces.GetMissingRequirements(type));
  };
  const auto require_tangents = [&](Type type, Type at_call) {
    if (!type->Is(TypeKind::kTuple)) return require_tangent(type);
    for (size_t i = 0; i < type->args.size() && i < at_call->args.size(); ++i) {
      if (caller.GetTangentType(at_call->args[i]->GetPlainType()) != nullptr)
        require_tangent(type->args[i]->GetPlainType());
    }
  };
  const auto require_if_differentiable = [&](Type type) {
    const Type at_call = sema_.types.Substitute(type, substitutions);
    if (caller.GetTangentType(at_call) != nullptr) require_tangents(type, at_call);
  };
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    if (ContainsIndex(wrt, i)) require_if_differentiable(function.parameters[i].type);
  }
  require_if_differentiable(function.result);
  return *signature;
}

}  // namespace derivcheck
