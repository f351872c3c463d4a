// The message and the fix for each kind of Difference.

#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "typecheck/autodiff/edits.h"
#include "typecheck/autodiff/original_match.h"
#include "typecheck/autodiff/wrt_set.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {
namespace {

using Kind = Difference::Kind;

class MismatchExplainer {
 public:
  MismatchExplainer(AttributeCheck& check, const OriginalMatch& match)
      : check_(check),
        sema_(check.sema),
        attached_decl_(check.attached_decl()),
        expected_(*check.checked.expected_original_type),
        match_(match),
        spaces_(check.spaces()),
        permutation_(FindPermutation()) {}

  Diagnostic Run() {
    const std::string name =
        match_.function == nullptr ? std::string(match_.decl->name) : GetFullName(candidate());
    Diagnostic diagnostic = Diagnose<Code::kOriginalMismatch>(
        check_.GetOriginalNameLocation(), name, attached_decl_.name,
        permutation_.empty() ? Explain(match_.differences[0]) : ExplainPermutation());
    diagnostic.notes.push_back(
        MakeNote(sema_, *match_.decl, absl::StrCat("'", name, "' is the closest declaration")));
    // A transpose's parameters differ from the original's, so these edits do not apply to it.
    return IsDerivative() ? WithFix(std::move(diagnostic), std::move(fix_)) : diagnostic;
  }

 private:
  const Function& candidate() const { return *match_.function; }
  std::string PrintOriginalType(Type type) const {
    return TypePrinter(sema_, *match_.decl).Print(type);
  }
  std::string PrintDerivativeType(Type type) const { return spaces_.printer().Print(type); }
  void SetFix(std::string title, std::vector<Edit> edits) {
    // The edits are a complete fix only if no type differs.
    const bool is_complete_fix =
        std::ranges::all_of(match_.differences, [&](const Difference& each) {
          return (each.kind != Kind::kParameterType || !permutation_.empty()) &&
                 each.kind != Kind::kResult;
        });
    fix_ = {std::move(title),
            is_complete_fix && !ReordersTangents() ? Applicability::kUnsafe
                                                   : Applicability::kDisplayOnly,
            std::move(edits)};
  }

  bool IsDerivative() const { return check_.checked.Is(AttributeKind::kDerivative); }
  bool IsSetter() const { return candidate().accessor == AccessorKind::kSet; }
  bool HaveSameTypes(const Parameter& a, const Parameter& b) const {
    return spaces_.environment().AreTypesEqual(a.type, b.type).yes();
  }

  // If the derivative's parameters are a permutation of the original's, returns the derivative's
  // parameter index for each position. Parameters of equal type keep their relative order.
  std::vector<size_t> FindPermutation() const {
    constexpr size_t kMaxReorderedParameters = 32;
    const List<Parameter> derivative_side = expected_.declared_parameters();
    if (!IsDerivative() || derivative_side.size() > kMaxReorderedParameters ||
        std::ranges::count(match_.differences, Kind::kParameterType, &Difference::kind) == 0)
      return {};
    std::vector<size_t> unmatched(derivative_side.size());
    std::iota(unmatched.begin(), unmatched.end(), 0);
    if (IsSetter()) std::ranges::rotate(unmatched, unmatched.end() - 1);
    std::vector<size_t> order;
    for (const Parameter& original_side : candidate().declared_parameters()) {
      const auto next = std::ranges::find_if(
          unmatched, [&](size_t i) { return HaveSameTypes(original_side, derivative_side[i]); });
      if (next == unmatched.end()) return {};
      order.push_back(*next);
      unmatched.erase(next);
    }
    return order;
  }

  // Whether `permutation_` swaps differentiable parameters, whose tangents the linear map's body
  // would still list in the old order.
  bool ReordersTangents() const {
    std::vector<size_t> differentiable = permutation_;
    std::erase_if(differentiable, [&](size_t index) {
      return spaces_.GetTangentType(expected_.parameters[index].type) == nullptr;
    });
    return !std::ranges::is_sorted(differentiable);
  }

  std::string ExplainPermutation() {
    std::vector<Edit> edits;
    for (size_t i = 0; i < permutation_.size(); ++i) {
      if (permutation_[i] != i)
        edits.push_back(Overwrite(attached_decl_, attached_decl_.params[i].span,
                                  attached_decl_.params[permutation_[i]].span));
    }
    if (IsSetter() && permutation_[0] != 0) {
      SetFix("Move the new value first", std::move(edits));
      return absl::StrCat("a setter takes its new value first and the indices after it, so ",
                          DescribeParameter(expected_, permutation_[0]), " must come first");
    }
    SetFix("Reorder the parameters", std::move(edits));
    const auto later = std::ranges::is_sorted_until(permutation_);
    return absl::StrCat("its parameters are in another order, so ",
                        DescribeParameter(expected_, later[-1]), " must come before ",
                        DescribeParameter(expected_, *later));
  }

  std::string Explain(const Difference& difference) {
    switch (difference.kind) {
      case Kind::kNotCallable:
        return match_.decl->IsNominal()
                   ? "it is a type; for its initializer, write 'of: init' in an extension of it"
                   : "it is not a function, an initializer, a property or a subscript";
      case Kind::kNoAccessor:
        return match_.decl->IsStorage() ? "it has no setter"
                                        : "it is a function, which has no accessors";
      case Kind::kProtocolRequirement:
        return "it is a protocol requirement; give the derivative to a default in an extension of "
               "the protocol, or to each conforming type's own member";
      case Kind::kOtherType:
        return ExplainContext();
      case Kind::kParameterCount:
        return ExplainCount();
      case Kind::kGenericCount:
        return absl::StrCat(
            "it is generic over '",
            PrintOriginalType(sema_.types.GetGenericParam(expected_.signature->params.size())),
            "', and a derivative must have the same generic parameters, not "
            "concrete types for them");
      case Kind::kRequirement:
        return ExplainRequirements();
      case Kind::kParameterType:
        return ExplainParameter(difference.index);
      case Kind::kInout:
        return ExplainFlag(difference.index, kInoutParameter, TypeAttribute::kInout, "inout");
      case Kind::kEscaping:
        return ExplainFlag(difference.index, kEscapingParameter, TypeAttribute::kEscaping,
                           "@escaping");
      case Kind::kMutating:
        return ExplainMutating();
      case Kind::kResult:
        return ExplainResult();
      case Kind::kThrows:
        return ExplainThrows();
    }
    return "";
  }

  std::string ExplainContext() {
    const Decl* owner = candidate().owner;
    if (owner == nullptr)
      return absl::StrCat("it is a free function, so '", attached_decl_.name, "' must be one too");
    const std::string name = sema_.nominals.GetQualifiedName(*owner);
    return absl::StrCat("it is a member of '", name, "', so '", attached_decl_.name,
                        "' must be declared in an extension of '", name, "'");
  }

  std::string ExplainCount() {
    const List<Parameter> original_side = candidate().declared_parameters();
    const List<Parameter> derivative_side = expected_.declared_parameters();
    std::string text = absl::StrCat("it takes ", original_side.size(),
                                    original_side.size() == 1 ? " parameter" : " parameters",
                                    ", not ", derivative_side.size());
    if (!IsDerivative()) return text;
    if (derivative_side.size() == original_side.size() + 1) {
      const OriginalName& name = check_.arguments().original;
      if (match_.decl->IsStorage() && name.accessor == AccessorKind::kNone &&
          expected_.result->IsVoid() && IsSettable(sema_, *match_.decl).yes()) {
        // A name with an accessor takes no qualifier.
        const std::string setter = GetFullName(candidate()) + ".set";
        SetFix(absl::StrCat("Write 'of: ", setter, "'"), {{check_.GetLocation(name.span), setter}});
        return absl::StrCat("that names the getter; for the setter, write 'of: ", setter, "'");
      }
      if (candidate().has_self &&
          spaces_.environment().AreTypesEqual(derivative_side[0].type, expected_.context).yes())
        return text +
               "; the derivative of an instance member is an instance method, and uses 'self'";
    }
    if (IsSetter() && derivative_side.size() + 1 == original_side.size()) {
      if (spaces_.printer().CanPrint(original_side[0].type)) {
        const std::string added =
            absl::StrCat("_ newValue: ", PrintDerivativeType(original_side[0].type));
        SetFix(absl::StrCat("Add '", added, "'"), {AddFirstParameter(attached_decl_, added)});
      }
      return text + "; a setter takes its new value first";
    }
    return derivative_side.size() < original_side.size()
               ? text + "; a derivative takes them all, even those that are not in 'wrt:'"
               : text;
  }

  std::string ExplainResult() {
    const std::string_view position_description = IsDerivative() ? "'value'" : "the last parameter";
    const auto or_void = [](Type type, const std::string& printed) {
      return type->IsVoid() ? "Void" : printed;
    };
    return absl::StrCat("it returns '",
                        or_void(candidate().result, PrintOriginalType(candidate().result)),
                        "', so ", position_description, " must have that type, not '",
                        or_void(expected_.result, PrintDerivativeType(expected_.result)), "'");
  }

  // A requirement that conflicts with the derivative's own remains unsatisfied after it is added.
  bool AreRequirementsSatisfiable(const std::vector<Requirement>& added) const {
    const List<Requirement> own = sema_.signatures.GetGenericSignature(attached_decl_).requirements;
    std::vector<Requirement> all(own.begin(), own.end());
    all.insert(all.end(), added.begin(), added.end());
    GenericEnvironment& environment =
        sema_.GetEnvironment(sema_.types.InternRequirements(std::move(all)),
                             sema_.modules.GetParentModule(attached_decl_));
    return std::ranges::none_of(
        added, [&](const Requirement& each) { return environment.CheckRequirement(each).no(); });
  }

  std::string ExplainRequirements() {
    std::vector<Requirement> unmet;
    for (const Difference& difference : match_.differences) {
      if (difference.kind == Kind::kRequirement)
        unmet.push_back(candidate().signature->requirements[difference.index]);
    }
    const std::string text = spaces_.Print(unmet);
    const auto has_name = [&](const Requirement& each) {
      return spaces_.printer().CanPrint(each.subject) && spaces_.printer().CanPrint(each.other);
    };
    if (std::ranges::all_of(unmet, has_name) && AreRequirementsSatisfiable(unmet))
      SetFix(absl::StrCat("Require '", text, "'"), {AddRequirements(attached_decl_, text)});
    return absl::StrCat("it requires '", text, "', which '", attached_decl_.name,
                        "' must require too");
  }

  std::string DescribeOriginalParameter(size_t index) const {
    return absl::StrCat(candidate().parameters[index].name.empty() ? "" : "its parameter ",
                        DescribeParameter(candidate(), index));
  }

  std::string ExplainParameter(size_t index) {
    const Parameter& original_side = candidate().parameters[index];
    const List<Parameter> derivative_side = expected_.declared_parameters();
    const bool is_generic = original_side.type->Has(kHasGenericParam) &&
                            !derivative_side[index].type->Has(kHasGenericParam);
    return absl::StrCat(DescribeOriginalParameter(index), " is ",
                        is_generic ? "the generic '" : "'", PrintOriginalType(original_side.type),
                        "', not '", PrintDerivativeType(derivative_side[index].type), "'");
  }

  std::string ExplainFlag(size_t index, unsigned flag, TypeAttribute attribute,
                          std::string_view specifier) {
    const bool is_needed = (candidate().parameters[index].flags & flag) != 0;
    const TypeRepr* type_repr = expected_.parameters[index].type_repr;
    if (is_needed && type_repr != nullptr) {
      SetFix(absl::StrCat("Add '", specifier, "'"),
             {InsertAt(attached_decl_, type_repr->span.begin, absl::StrCat(specifier, " "))});
    }
    for (; !is_needed && type_repr != nullptr; type_repr = type_repr->base) {
      if (type_repr->attribute != attribute) continue;
      SetFix(absl::StrCat("Remove '", specifier, "'"),
             {Remove(attached_decl_, {type_repr->span.begin, type_repr->base->span.begin})});
      break;
    }
    return absl::StrCat(DescribeOriginalParameter(index), " is ", is_needed ? "'" : "not '",
                        specifier, "', and the derivative's must match");
  }

  std::string ExplainMutating() {
    if (!candidate().is_mutating()) {
      SetFix("Remove 'mutating'", RemoveModifiers(attached_decl_, {"mutating"}));
      return absl::StrCat("it does not mutate 'self', so '", attached_decl_.name,
                          "' must not be 'mutating'");
    }
    std::vector<Edit> edits =
        RemoveModifiers(attached_decl_, {"static", "nonmutating", "borrowing", "consuming"});
    edits.push_back(AddModifier(attached_decl_, "mutating"));
    SetFix("Add 'mutating'", std::move(edits));
    return absl::StrCat("it mutates 'self', so '", attached_decl_.name, "' must be 'mutating'");
  }

  std::string ExplainThrows() {
    if (candidate().thrown == sema_.GetNeverType()) {
      if (IsDerivative()) SetFix("Remove 'throws'", {SetThrows(attached_decl_, "")});
      return absl::StrCat("it does not throw, so '", attached_decl_.name,
                          "' must not throw either");
    }
    std::string effect = candidate().effects.throws == Throws::kRethrows ? "rethrows" : "throws";
    if (candidate().thrown != sema_.GetAnyErrorType())
      absl::StrAppend(&effect, "(", PrintDerivativeType(candidate().thrown), ")");
    if (IsDerivative())
      SetFix(absl::StrCat("Write '", effect, "'"), {SetThrows(attached_decl_, effect)});
    return absl::StrCat("it is declared '", effect, "', so '", attached_decl_.name,
                        "' must be too");
  }

  AttributeCheck& check_;
  Sema& sema_;
  const Decl& attached_decl_;
  const Function& expected_;
  const OriginalMatch& match_;
  TangentSpaces spaces_;
  std::vector<size_t> permutation_;
  Fix fix_;
};

}  // namespace

Diagnostic ExplainMismatch(AttributeCheck& check, const OriginalMatch& match) {
  return MismatchExplainer(check, match).Run();
}

}  // namespace derivcheck
