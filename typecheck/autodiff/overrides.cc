#include "typecheck/autodiff/overrides.h"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "typecheck/autodiff/edits.h"
#include "typecheck/autodiff/wrt_set.h"
#include "typecheck/sema/access.h"

namespace derivcheck {
namespace {

class OverrideCheck {
 public:
  OverrideCheck(Sema& sema, AttributeChecker& attributes, ConformanceChecker& conformances,
                const Decl& context, DiagnosticCollector& collector)
      : sema_(sema),
        attributes_(attributes),
        conformances_(conformances),
        nominal_(*sema.nominals.GetSelfNominal(context)),
        collector_(collector) {
    if (nominal_.Is(DeclKind::kClass)) {
      for (const Decl* base = sema.inheritance.GetSuperclassDecl(nominal_); base != nullptr;
           base = sema.inheritance.GetSuperclassDecl(*base)) {
        bases_.push_back(base);
      }
    } else if (context.Is(DeclKind::kProtocol)) {
      for (const Decl* base : sema.inheritance.GetAllInheritedProtocols(nominal_)) {
        if (base != &nominal_ && AsUnknown(base) == nullptr &&
            &sema.modules.GetParentModule(*base) != &sema.modules.swift()) {
          bases_.push_back(base);
        }
      }
    }
  }

  bool has_bases() const { return !bases_.empty(); }

  void Check(const Decl& method) {
    const auto [slot, is_new] = required_attributes_.try_emplace(GetOverrideKey(method));
    if (is_new) slot->second = CollectRequiredAttributes(method, slot->first);
    if (slot->second.empty()) return;
    const Function& function = sema_.functions.GetFunction(method);
    std::vector<const CheckedAttribute*> own_attributes =
        attributes_.GetDifferentiableAttributes(function);
    std::erase_if(own_attributes, [](const CheckedAttribute* each) {
      return each->syntax->arguments->is_malformed;
    });
    if (!std::ranges::all_of(own_attributes, &CheckedAttribute::is_valid)) return;
    for (const RequiredAttribute& required : slot->second) {
      const auto covers = [&](const CheckedAttribute* each) {
        return IsSuperset(each->wrt, required.wrt);
      };
      if (std::ranges::none_of(own_attributes, covers))
        DiagnoseMissingAttribute(function, *required.base, required.wrt);
    }
  }

 private:
  // The compiler compares attributes before types, so it does not distinguish methods with the same
  // name, labels, kind, static-ness and generic parameter count.
  using OverrideKey = std::tuple<Name, absl::InlinedVector<Name, 4>, DeclKind, bool, size_t>;
  struct RequiredAttribute {
    const Decl* base;
    WrtSet wrt;
  };

  OverrideKey GetOverrideKey(const Decl& method) {
    const auto labels = std::views::transform(method.params, &Param::label);
    return {method.name,
            {labels.begin(), labels.end()},
            method.kind,
            method.Has(Modifier::kStatic),
            sema_.signatures.GetGenericParamCount(method) -
                sema_.signatures.GetOuterGenericParamCount(method)};
  }

  // Returns one entry for each wrt set of each base type.
  std::vector<RequiredAttribute> CollectRequiredAttributes(const Decl& method,
                                                           const OverrideKey& key) {
    const std::vector<const Decl*> inherited = FindOverriddenCandidates(method, key);
    std::vector<RequiredAttribute> required_attributes;
    for (const Decl* base : inherited) {
      for (const CheckedAttribute* attribute : GetBaseAttributes(*base, method)) {
        const auto is_same = [&](const RequiredAttribute& other) {
          return std::ranges::equal(other.wrt, attribute->wrt) &&
                 sema_.nominals.GetParentNominal(*other.base) ==
                     sema_.nominals.GetParentNominal(*base);
        };
        if (!attribute->is_valid() || std::ranges::any_of(required_attributes, is_same)) continue;
        if (inherited.size() > kMaxCandidates) {
          collector_.unverified_conformances.push_back(
              {GetNameLocation(method), sema_.types.MakeUnknown(absl::StrCat(
                                            "this may override any of more than the limit of ",
                                            kMaxCandidates, " methods"))});
          return {};
        }
        const auto hides = [&](const Decl* other) { return Overrides(*other, *base); };
        if (std::ranges::none_of(inherited, hides))
          required_attributes.push_back({base, attribute->wrt});
      }
    }
    return required_attributes;
  }

  std::vector<const CheckedAttribute*> GetBaseAttributes(const Decl& base, const Decl& method) {
    const Decl& owner = *sema_.nominals.GetParentNominal(base);
    const bool may_be_witness =
        owner.Is(DeclKind::kClass) &&
        std::ranges::any_of(sema_.conformances.GetNonStdlibProtocols(owner),
                            [](const Decl* protocol) {
                              return std::ranges::any_of(protocol->members, [](const Decl* member) {
                                return MayRequireAttribute(*member);
                              });
                            });
    if (base.attributes.empty() && !may_be_witness) return {};
    const Function& function = sema_.functions.GetFunction(base);
    std::vector<const CheckedAttribute*> required =
        attributes_.GetDifferentiableAttributes(function);
    if (may_be_witness) {
      for (const CheckedAttribute* implicit :
           conformances_.GetAttributesInheritedBefore(function, method))
        required.push_back(implicit);
    }
    return required;
  }

  std::vector<const Decl*> FindOverriddenCandidates(const Decl& method, const OverrideKey& key) {
    std::vector<const Decl*> inherited;
    for (const Decl* base : bases_) {
      const List<const Decl*> named = sema_.nominals.GetMembers(*base).Find(method.name);
      for (const Decl* member : sema_.overloads.FilterByMatchingLabels(named, method)) {
        if (IsCallable(*member) && GetOverrideKey(*member) == key &&
            (base->Is(DeclKind::kClass) || member->parent == base) &&
            IsAccessible(sema_, *member, method)) {
          inherited.push_back(member);
        }
      }
    }
    return inherited;
  }

  // Whether `derived` overrides `base`, which is then no longer a candidate.
  bool Overrides(const Decl& derived, const Decl& base) {
    const Function& a = sema_.functions.GetFunction(derived);
    const Function& b = sema_.functions.GetFunction(base);
    const List<const Decl*> lookup_contexts = sema_.lookup.GetLookupContexts(*a.owner);
    if (a.owner == b.owner || std::ranges::find(lookup_contexts, b.owner) == lookup_contexts.end())
      return false;
    TypeList arguments = sema_.resolver.GetContextArguments(a.context, *b.owner);
    for (size_t i = sema_.signatures.GetOuterGenericParamCount(derived);
         i < a.signature->params.size(); ++i) {
      arguments.push_back(sema_.types.GetGenericParam(i));
    }
    GenericEnvironment& environment = sema_.GetDeclEnvironment(derived);
    const bool is_overload =
        !derived.Has(Modifier::kOverride) &&
        environment.AreTypesEqual(a.result, sema_.types.Substitute(b.result, arguments)).no();
    return !is_overload &&
           std::ranges::equal(a.declared_parameters(), b.declared_parameters(),
                              [&](const Parameter& x, const Parameter& y) {
                                return !environment
                                            .AreTypesEqual(
                                                x.type, sema_.types.Substitute(y.type, arguments))
                                            .no();
                              });
  }

  void DiagnoseMissingAttribute(const Function& function, const Decl& base, WrtSet wrt) {
    const Decl& method = *function.decl;
    const TangentSpaces spaces(sema_, *function.signature, method);
    const std::string attribute = PrintDifferentiableAttribute(spaces, function, wrt);
    Diagnostic diagnostic = Diagnose<Code::kOverrideNotDifferentiable>(
        GetNameLocation(method), GetFullName(function), attribute,
        sema_.nominals.GetParentNominal(base)->name);
    diagnostic.notes.push_back(MakeNote(sema_, base, "this is the inherited method"));
    const auto can_be_differentiable = [&](Type type) {
      return spaces.GetTangentType(type) != nullptr ||
             (!method.parent->Is(DeclKind::kProtocol) &&
              !spaces.PrintMissingRequirements({&type, 1}).empty());
    };
    if (can_be_differentiable(function.result) && std::ranges::all_of(wrt, [&](uint32_t index) {
          return can_be_differentiable(function.parameters[index].type);
        })) {
      // The attribute may take precedence over a custom derivative with a larger wrt set.
      diagnostic.fixes.push_back({absl::StrCat("Add '", attribute, "'"),
                                  Applicability::kUnsafe,
                                  {AddAttribute(method, attribute)}});
    }
    collector_.diagnostics.push_back(std::move(diagnostic));
  }

  Sema& sema_;
  AttributeChecker& attributes_;
  ConformanceChecker& conformances_;
  const Decl& nominal_;
  DiagnosticCollector& collector_;
  std::vector<const Decl*> bases_;
  absl::flat_hash_map<OverrideKey, std::vector<RequiredAttribute>> required_attributes_;
};

}  // namespace

void CheckOverrides(Sema& sema, AttributeChecker& attributes, ConformanceChecker& conformances,
                    const Decl& context, DiagnosticCollector& collector) {
  if (context.members.empty()) return;
  OverrideCheck check(sema, attributes, conformances, context, collector);
  if (!check.has_bases()) return;
  for (const Decl* member : context.members) {
    if ((member->Is(DeclKind::kFunc) || member->Is(DeclKind::kInit)) &&
        !member->Has(DeclFlag::kHasParseError))
      check.Check(*member);
  }
}

}  // namespace derivcheck
