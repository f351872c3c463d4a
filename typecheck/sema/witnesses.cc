#include "typecheck/sema/witnesses.h"

#include <algorithm>
#include <functional>

#include "ast/type_matching.h"
#include "typecheck/sema/access.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

// Binds each null entry of `arguments` by matching `pattern` against `type`.
void DeduceGenericArguments(Type pattern, Type type, TypeList& arguments) {
  MatchTypeParameters(pattern, type, [&](Type param, Type component) {
    if (param->Is(TypeKind::kGenericParam) && param->bits < arguments.size() &&
        arguments[param->bits] == nullptr) {
      arguments[param->bits] = component;
    }
  });
}

// Matches candidates against one requirement, with the conforming type substituted for `Self`.
class WitnessMatcher {
 public:
  WitnessMatcher(Sema& sema, const Decl& context, const Decl& requirement)
      : sema_(sema),
        types_(sema.types),
        required_(sema.functions.GetFunction(requirement)),
        self_(sema.resolver.GetSelfType(context)) {
    const GenericSignature& outer = sema.signatures.GetGenericSignature(context);
    TypeList arguments = {self_};
    for (size_t i = 1; i < required_.signature->params.size(); ++i) {
      arguments.push_back(types_.GetGenericParam(outer.params.size() + i - 1));
    }
    List<Requirement> requirements = outer.requirements;
    if (required_.signature->requirements.size() > 1) {
      std::vector<Requirement> all(requirements.begin(), requirements.end());
      for (const Requirement& requirement : required_.signature->requirements.subspan(1)) {
        all.push_back(types_.Substitute(requirement, arguments));
      }
      requirements = types_.InternRequirements(std::move(all));
    }
    environment_ = &sema.GetEnvironment(requirements, sema.modules.GetParentModule(context));
    for (Type type : GetParameterAndResultTypes(required_))
      required_types_.push_back(environment_->Reduce(types_.Substitute(type, arguments)));
  }

  List<const Decl*> FilterCandidates(List<const Decl*> decls) {
    decls =
        sema_.overloads.FilterByTypes(decls, required_types_, AccessorKind::kNone, *environment_);
    // The list is grouped by parent type, so equal ends mean that all have the same `Self`.
    const Decl* parent = decls.empty() ? nullptr : sema_.nominals.GetParentNominal(*decls.front());
    const bool are_defaults = parent != nullptr && parent->Is(DeclKind::kProtocol) &&
                              parent == sema_.nominals.GetParentNominal(*decls.back());
    return are_defaults ? sema_.overloads.FilterByRequirements(decls, *environment_, self_) : decls;
  }

  // Returns a Witness with a null function if `candidate` does not match.
  Witness Match(const Function& candidate) {
    if (!HasCompatibleModifiers(candidate)) return {};
    TypeList types = GetParameterAndResultTypes(candidate);
    if (candidate.result->Is(TypeKind::kDynamicSelf)) types.back() = candidate.context;
    // An initializer returns the conforming type, whichever type declares it.
    if (candidate.decl->Is(DeclKind::kInit)) types.back() = required_types_.back();

    TypeList arguments = sema_.resolver.GetContextArguments(self_, *candidate.owner);
    const size_t compared_count = types.size() - candidate.decl->Is(DeclKind::kInit);
    arguments.resize(candidate.signature->params.size(), nullptr);
    for (size_t i = 0; i < compared_count; ++i)
      DeduceGenericArguments(types[i], required_types_[i], arguments);
    std::ranges::replace(arguments, Type(), types_.GetErrorType());

    Tristate matches = Tristate::Yes();
    for (size_t i = 0; i < compared_count && !matches.no(); ++i) {
      matches &=
          environment_->AreTypesEqual(types_.Substitute(types[i], arguments), required_types_[i]);
    }
    for (const Requirement& requirement : candidate.signature->requirements) {
      if (!matches.no())
        matches &= environment_->CheckRequirement(types_.Substitute(requirement, arguments));
    }
    if (candidate.decl->Has(DeclFlag::kHasParseError))
      matches = Tristate::NoOrUnknown(sema_.GetParseErrorUnknown(*candidate.decl));
    if (matches.no()) return {};
    return {&candidate, matches.unknown_reason(), std::move(arguments), environment_};
  }

 private:
  bool HasCompatibleModifiers(const Function& candidate) {
    constexpr unsigned kExactFlags = kInoutParameter | kVariadicParameter | kAutoclosureParameter;
    const auto get_exact_flags = [](const Parameter& parameter) {
      return parameter.flags & kExactFlags;
    };
    const Decl& decl = *candidate.decl;
    return std::ranges::equal(candidate.declared_parameters(), required_.declared_parameters(), {},
                              get_exact_flags, get_exact_flags) &&
           (required_.is_mutating() || !candidate.is_mutating()) &&
           (required_.effects.is_async || !candidate.effects.is_async) &&
           (required_.thrown != sema_.GetNeverType() || candidate.thrown == sema_.GetNeverType()) &&
           (required_.decl->Has(Modifier::kFailable) || !decl.Has(Modifier::kFailable)) &&
           required_.decl->Has(Modifier::kPostfix) == decl.Has(Modifier::kPostfix);
  }

  Sema& sema_;
  TypeTable& types_;
  const Function& required_;
  Type self_;
  GenericEnvironment* environment_;
  TypeList required_types_;  // The parameter types, then the result type.
};

template <typename Filter>
std::vector<const Decl*> FindCandidates(Sema& sema, const Decl& context, const Decl& requirement,
                                        const Filter& filter) {
  std::vector<const Decl*> candidates;
  for (const List<const Decl*> overloads :
       sema.lookup.LookupMembers(*sema.nominals.GetSelfNominal(context), requirement.name)) {
    const List<const Decl*> members =
        filter(sema.overloads.FilterByMatchingLabels(overloads, requirement));
    for (const Decl* member : members) {
      if (member->kind == requirement.kind && !member->parent->Is(DeclKind::kProtocol) &&
          !member->Has(Modifier::kUnavailable) &&
          member->Has(Modifier::kStatic) == requirement.Has(Modifier::kStatic) &&
          HaveSameLabels(*member, requirement) && IsAccessible(sema, *member, context)) {
        candidates.push_back(member);
      }
    }
  }
  return candidates;
}

}  // namespace

std::vector<const Decl*> FindWitnessCandidates(Sema& sema, const Decl& context,
                                               const Decl& requirement) {
  return FindCandidates(sema, context, requirement, std::identity());
}

std::vector<Witness> FindWitnesses(Sema& sema, const Decl& context, const Decl& requirement) {
  std::vector<Witness> witnesses;
  WitnessMatcher matcher(sema, context, requirement);
  const auto filter = [&](List<const Decl*> decls) { return matcher.FilterCandidates(decls); };
  for (const Decl* candidate : FindCandidates(sema, context, requirement, filter)) {
    Witness witness = matcher.Match(sema.functions.GetFunction(*candidate));
    if (witness.function != nullptr) witnesses.push_back(std::move(witness));
  }
  return witnesses;
}

}  // namespace derivcheck
