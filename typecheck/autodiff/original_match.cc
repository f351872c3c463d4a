#include "typecheck/autodiff/original_match.h"

#include <algorithm>

#include "typecheck/sema/storage.h"

namespace derivcheck {
namespace {

using Kind = Difference::Kind;

class OriginalMatcher {
 public:
  OriginalMatcher(AttributeCheck& check, const Decl& candidate, bool collect_all)
      : check_(check),
        sema_(check.sema),
        expected_(*check.checked.expected_original_type),
        environment_(check.spaces().environment()),
        collect_all_(collect_all),
        match_{&candidate} {}

  OriginalMatch Run() && {
    if (ResolveFunction() && CompareContext() && CompareShape()) CompareTypes();
    if (match_.decl->Has(DeclFlag::kHasParseError)) {
      match_.differences.clear();
      match_.unknown_reason = sema_.GetParseErrorUnknown(*match_.decl);
    }
    return std::move(match_);
  }

 private:
  // Records a difference of `kind` if `matches` is false. Returns false only in that case.
  bool ExpectMatch(Tristate matches, Kind kind, size_t index = 0) {
    if (matches.no()) match_.differences.push_back({kind, index});
    if (match_.unknown_reason == nullptr) match_.unknown_reason = matches.unknown_reason();
    return !matches.no();
  }
  bool ExpectMatch(bool matches, Kind kind, size_t index = 0) {
    return ExpectMatch(Tristate(matches), kind, index);
  }
  bool ShouldStop() const { return !collect_all_ && !match_.differences.empty(); }

  bool ResolveFunction() {
    const Decl& decl = *match_.decl;
    const AccessorKind accessor = check_.arguments().original.accessor;
    const bool is_function = decl.Is(DeclKind::kFunc) || decl.Is(DeclKind::kInit);
    if (!ExpectMatch(is_function || decl.IsStorage(), Kind::kNotCallable)) return false;
    // This rules out most overloads before their types are resolved.
    if (is_function && !collect_all_ &&
        !ExpectMatch(decl.params.size() == expected_.declared_parameters().size(),
                     Kind::kParameterCount)) {
      return false;
    }
    Tristate has_accessor = Tristate(!is_function || accessor == AccessorKind::kNone);
    if (!is_function && accessor == AccessorKind::kSet) has_accessor = IsSettable(sema_, decl);
    if (!ExpectMatch(has_accessor, Kind::kNoAccessor)) return false;
    match_.function = &sema_.functions.GetFunction(decl, accessor);
    return true;
  }

  bool CompareContext() {
    const Function& found = *match_.function;
    if (check_.checked.Is(AttributeKind::kTranspose)) {
      if (found.context == nullptr || expected_.context == nullptr) {
        return ExpectMatch(found.context == expected_.context, Kind::kOtherType);
      }
      return ExpectMatch(environment_.AreTypesEqual(found.context, expected_.context),
                         Kind::kOtherType);
    }
    const bool is_requirement =
        found.decl->IsMember() && found.decl->parent->Is(DeclKind::kProtocol);
    return ExpectMatch(!is_requirement, Kind::kProtocolRequirement) &&
           ExpectMatch(found.owner == expected_.owner, Kind::kOtherType);
  }

  bool CompareShape() {
    const Function& found = *match_.function;
    return ExpectMatch(found.declared_parameters().size() == expected_.declared_parameters().size(),
                       Kind::kParameterCount) &&
           ExpectMatch(found.signature->params.size() <= expected_.signature->params.size(),
                       Kind::kGenericCount);
  }

  // The compiler strips metatypes to match `Self.Type` with `Self`, and does so for every
  // parameter.
  Tristate MatchParameterTypes(Type a, Type b) {
    const auto get_instance_type = [](Type type) {
      while (type->Is(TypeKind::kMetatype)) type = type->args[0];
      return type;
    };
    return environment_.AreTypesEqual(get_instance_type(a), get_instance_type(b));
  }

  Tristate MatchResultTypes(Type a, Type b) {
    const auto remove_labels = [&](Type type) {
      type = environment_.Reduce(type);
      return type->Is(TypeKind::kTuple) ? sema_.types.TransformArguments(
                                              type, [](Type each) { return each->GetPlainType(); })
                                        : type;
    };
    return environment_.AreTypesEqual(remove_labels(a), remove_labels(b));
  }

  void CompareTypes() {
    const Function& found = *match_.function;
    ExpectMatch(found.is_mutating() == expected_.is_mutating(), Kind::kMutating);
    for (size_t i = 0; i < found.declared_parameters().size() && !ShouldStop(); ++i) {
      const Parameter& a = found.parameters[i];
      const Parameter& b = expected_.parameters[i];
      if (ExpectMatch(MatchParameterTypes(a.type, b.type), Kind::kParameterType, i) &&
          ExpectMatch(a.is_inout() == b.is_inout(), Kind::kInout, i) && !a.is_inout() &&
          a.type->Is(TypeKind::kFunction) && b.type->Is(TypeKind::kFunction)) {
        ExpectMatch(((a.flags ^ b.flags) & kEscapingParameter) == 0, Kind::kEscaping, i);
      }
    }
    if (ShouldStop()) return;
    ExpectMatch(MatchResultTypes(found.result, expected_.result), Kind::kResult);
    if (sema_.options.compiler >= Version{6, 3})
      ExpectMatch(environment_.AreTypesEqual(found.thrown, expected_.thrown), Kind::kThrows);

    const List<Requirement> requirements = found.signature->requirements;
    if (requirements.data() == expected_.signature->requirements.data()) return;
    const size_t type_difference_count = match_.differences.size();
    for (size_t i = 0; i < requirements.size() && !ShouldStop(); ++i) {
      ExpectMatch(environment_.CheckRequirement(requirements[i]), Kind::kRequirement, i);
    }
    // An unsatisfied requirement is often the cause of a type difference, so report it first.
    std::ranges::rotate(match_.differences,
                        match_.differences.begin() + static_cast<ptrdiff_t>(type_difference_count));
  }

  AttributeCheck& check_;
  Sema& sema_;
  const Function& expected_;
  GenericEnvironment& environment_;
  bool collect_all_;
  OriginalMatch match_;
};

}  // namespace

int OriginalMatch::GetMismatchScore() const {
  int distance = 0;
  for (const Difference& difference : differences) {
    switch (difference.kind) {
      case Kind::kNotCallable:
        return 100;
      case Kind::kNoAccessor:
      case Kind::kProtocolRequirement:
        return 31;
      case Kind::kOtherType:
        return 30;
      case Kind::kParameterCount:
        return 20;
      case Kind::kGenericCount:
        return 7;
      case Kind::kParameterType:
      case Kind::kResult:
        distance += 3;
        break;
      default:
        distance += 1;
    }
  }
  return std::min(distance, 19);
}

OriginalMatch MatchOriginal(AttributeCheck& check, const Decl& candidate, bool collect_all) {
  return OriginalMatcher(check, candidate, collect_all).Run();
}

}  // namespace derivcheck
