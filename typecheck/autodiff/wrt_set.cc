#include "typecheck/autodiff/wrt_set.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "typecheck/autodiff/linear_map.h"
#include "typecheck/autodiff/typo_correction.h"

namespace derivcheck {
namespace {

std::string JoinWrtEntries(const std::vector<std::string>& entries) {
  return entries.size() == 1 ? entries[0] : absl::StrCat("(", absl::StrJoin(entries, ", "), ")");
}

// The `wrt:` clause, sorted and without duplicates. Empty if an entry names no parameter.
std::string PrintSortedClause(const AttributeCheck& check,
                              List<std::optional<uint32_t>> positions) {
  std::map<int64_t, std::string> by_position;
  for (size_t i = 0; i < positions.size(); ++i) {
    const WrtEntry& entry = check.arguments().wrt[i];
    if (!positions[i] && entry.kind != WrtEntry::Kind::kSelf) return "";
    by_position.emplace(positions[i] ? int64_t{*positions[i]} : -1,
                        check.attached_decl().file->source->GetText(entry.span));
  }
  std::vector<std::string> entries;
  entries.reserve(by_position.size());
  for (auto& [position, text] : by_position) entries.push_back(std::move(text));
  return JoinWrtEntries(entries);
}

template <Code code>
bool RejectOrder(AttributeCheck& check, const WrtEntry& entry,
                 List<std::optional<uint32_t>> positions) {
  const std::string sorted = PrintSortedClause(check, positions);
  if (sorted.empty()) return check.Reject(Diagnose<code>(check.GetLocation(entry.span), ""));
  Diagnostic diagnostic =
      Diagnose<code>(check.GetLocation(entry.span), absl::StrCat("; write 'wrt: ", sorted, "'"));
  // A linear map's body lists its tangents in the old order, which no type error would reveal.
  const bool reorders_tangents =
      !check.checked.Is(AttributeKind::kDifferentiable) && sorted.starts_with('(');
  if (reorders_tangents && check.checked.Is(AttributeKind::kDerivative)) {
    diagnostic.notes.push_back({{},
                                absl::StrCat("the ", GetKindName(check.checked.kind),
                                             "'s tangents must be in that order too")});
  }
  return check.Reject(WithFix(
      std::move(diagnostic),
      RewriteWrt(check, sorted,
                 reorders_tangents ? Applicability::kDisplayOnly : Applicability::kUnsafe)));
}

std::optional<uint32_t> FindParameter(const Function& function, Name name,
                                      Name Parameter::* field) {
  const List<Parameter> declared = function.declared_parameters();
  const auto found = std::ranges::find(declared, name, field);
  if (found == declared.end()) return std::nullopt;
  return static_cast<uint32_t>(found - declared.begin());
}

bool IsProperty(Sema& sema, const Function& method, Name name) {
  return method.has_self && method.owner != nullptr &&
         std::ranges::any_of(sema.nominals.GetMembers(*method.owner).Find(name),
                             [](const Decl* member) { return member->Is(DeclKind::kVar); });
}

bool RejectUnknownName(AttributeCheck& check, const WrtEntry& entry) {
  const Function& signature = *check.checked.expected_original_type;
  std::vector<Name> names;
  for (uint32_t i = 0; i < signature.parameters.size(); ++i) {
    const Name name = signature.IsSelf(i) ? "self" : signature.parameters[i].name;
    if (!name.empty()) names.push_back(name);
  }
  std::string advice;
  Applicability applicability = Applicability::kSafe;
  std::optional<uint32_t> intended_index = FindParameter(signature, entry.name, &Parameter::label);
  if (intended_index) {
    advice = "that is an argument label, and 'wrt:' takes the name after it";
  } else if (intended_index = FindParameter(*check.checked.original, entry.name, &Parameter::name);
             intended_index) {
    advice = "that is the original's name for it, and 'wrt:' takes the derivative's";
  } else if (IsProperty(check.sema, signature, entry.name)) {
    advice = "that is a property, and 'wrt:' takes all properties together";
    intended_index = signature.self_index();
    applicability = Applicability::kUnsafe;
  } else if (const Name similar_name = FindTypoCorrection(entry.name, names);
             !similar_name.empty()) {
    intended_index =
        FindParameter(signature, similar_name, &Parameter::name).value_or(signature.self_index());
    if (signature.parameters.size() > 1) applicability = Applicability::kDisplayOnly;
  } else if (signature.declared_parameters().size() == 1 && !signature.has_self) {
    intended_index = 0;
  }
  const auto diagnose = [&](std::string_view requirements_text) {
    return Diagnose<Code::kWrtUnknownName>(check.GetLocation(entry.span), GetFullName(signature),
                                           entry.name, requirements_text);
  };
  if (!intended_index) {
    return check.Reject(diagnose(
        names.empty() ? "use an index"
                      : absl::StrCat("the choices are '", absl::StrJoin(names, "', '"), "'")));
  }
  const std::string name = GetParameterName(signature, *intended_index);
  return check.Reject(
      WithFix(diagnose(advice.empty() ? absl::StrCat("did you mean '", name, "'?")
                                      : absl::StrCat(advice, ": write '", name, "'")),
              {absl::StrCat("Write '", name, "'"),
               applicability,
               {{check.GetLocation(entry.span), name}}}));
}

bool RejectSelf(AttributeCheck& check, const WrtEntry& entry) {
  const Function& signature = *check.checked.expected_original_type;
  std::string_view kind = signature.is_static ? "static" : "not a method";
  if (signature.decl->Is(DeclKind::kInit)) kind = "an initializer";
  // A derivative's linear map still has a tangent for `self`.
  const Applicability applicability = check.checked.Is(AttributeKind::kDifferentiable)
                                          ? Applicability::kSafe
                                          : Applicability::kDisplayOnly;
  return check.Reject(WithFix(Diagnose<Code::kWrtSelfWithoutInstance>(check.GetLocation(entry.span),
                                                                      GetFullName(signature), kind),
                              RemoveWrtEntry(check, entry, applicability)));
}

// A minimal list of types to constrain so that `function` has a differentiable parameter.
TypeList GetTypesToConstrain(const TangentSpaces& spaces, const Function& function) {
  TypeList types;
  for (const Parameter& parameter : function.declared_parameters()) {
    if (spaces.GetMissingRequirements(parameter.type).empty()) continue;
    if (parameter.type == function.result) return {parameter.type};
    types.push_back(parameter.type);
  }
  if (types.empty() && function.has_self &&
      !spaces.GetMissingRequirements(function.context).empty())
    types.push_back(function.context);
  if (!types.empty()) types.push_back(function.result);
  return types;
}

bool RejectWithRequirementsFix(AttributeCheck& check, const Function& function,
                               Diagnostic diagnostic) {
  return check.Reject(check.AddMissingRequirementsFix(
      std::move(diagnostic), GetTypesToConstrain(check.spaces(), function)));
}

bool CheckHasParameters(AttributeCheck& check, const Function& signature) {
  if (!signature.declared_parameters().empty()) return true;
  const Tristate has_self =
      signature.has_self ? check.spaces().IsDifferentiable(signature.context) : Tristate::No();
  if (!has_self.no()) return has_self.yes() || check.MarkUnverified(has_self.unknown_reason());
  const std::string reason =
      signature.has_self
          ? absl::StrCat(", and ", check.spaces().ExplainNotDifferentiable(signature.context))
          : "";
  return RejectWithRequirementsFix(
      check, signature,
      Diagnose<Code::kNoParameters>(check.GetAttributeLocation(),
                                    GetFullName(*check.checked.original), reason));
}

bool CheckInferredWrtSet(AttributeCheck& check, const Function& signature) {
  const TangentSpaces spaces = check.spaces();
  const InferredWrt inferred = InferWrtSet(spaces, signature);
  if (inferred.unknown_reason != nullptr) return check.MarkUnverified(inferred.unknown_reason);
  check.checked.wrt = check.sema.types.arena().Copy(inferred.indices);
  if (!inferred.indices.empty()) return true;

  std::vector<std::string> reasons;
  for (uint32_t i = 0; i < signature.parameters.size(); ++i) {
    const Type type = signature.parameters[i].type;
    const bool is_tuple = spaces.environment().Reduce(type)->Is(TypeKind::kTuple);
    reasons.push_back(absl::StrCat("for ", DescribeParameter(signature, i), ", ",
                                   is_tuple ? "a tuple is included only if 'wrt:' lists it"
                                            : spaces.ExplainNotDifferentiable(type)));
  }
  return RejectWithRequirementsFix(
      check, signature,
      Diagnose<Code::kNothingToDifferentiate>(check.GetAttributeLocation(),
                                              GetFullName(*check.checked.original),
                                              absl::StrJoin(reasons, "; ")));
}

}  // namespace

Fix RewriteWrt(const AttributeCheck& check, const std::string& clause,
               Applicability applicability) {
  if (check.arguments().wrt.empty()) return {};
  return {absl::StrCat("Write 'wrt: ", clause, "'"),
          applicability,
          {{check.GetLocation(check.arguments().wrt_span), clause}}};
}

Fix RemoveWrtEntry(const AttributeCheck& check, const WrtEntry& entry,
                   Applicability applicability) {
  std::vector<std::string> others;
  for (const WrtEntry& other : check.arguments().wrt) {
    if (&other != &entry)
      others.emplace_back(check.attached_decl().file->source->GetText(other.span));
  }
  return others.empty() ? Fix() : RewriteWrt(check, JoinWrtEntries(others), applicability);
}

bool CheckWrtEntry(AttributeCheck& check, size_t entry, List<std::optional<uint32_t>> positions,
                   size_t count) {
  const WrtEntry& wrt_entry = check.arguments().wrt[entry];
  if (wrt_entry.kind == WrtEntry::Kind::kSelf) {
    return entry == 0 || RejectOrder<Code::kWrtSelfNotFirst>(check, wrt_entry, positions);
  }
  if (*positions[entry] >= count) {
    return check.Reject(Diagnose<Code::kWrtIndexOutOfRange>(
        check.GetLocation(wrt_entry.span), wrt_entry.index,
        absl::StrCat(count, count == 1 ? " parameter" : " parameters")));
  }
  return entry == 0 || positions[entry - 1] < positions[entry] ||
         RejectOrder<Code::kWrtOutOfOrder>(check, wrt_entry, positions);
}

bool CheckWrtSet(AttributeCheck& check) {
  const Function& signature = *check.checked.expected_original_type;
  if (!CheckHasParameters(check, signature)) return false;
  const List<WrtEntry> entries = check.arguments().wrt;
  if (entries.empty()) return CheckInferredWrtSet(check, signature);

  std::vector<std::optional<uint32_t>> positions(entries.size());
  for (size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].kind == WrtEntry::Kind::kIndex) positions[i] = entries[i].index;
    if (entries[i].kind == WrtEntry::Kind::kName)
      positions[i] = FindParameter(signature, entries[i].name, &Parameter::name);
  }
  std::vector<uint32_t> wrt;
  for (size_t i = 0; i < entries.size(); ++i) {
    const bool is_self = entries[i].kind == WrtEntry::Kind::kSelf;
    if (is_self && !signature.has_self) return RejectSelf(check, entries[i]);
    if (!is_self && !positions[i]) return RejectUnknownName(check, entries[i]);
    if (!CheckWrtEntry(check, i, positions, signature.declared_parameters().size())) return false;
    wrt.push_back(positions[i].value_or(signature.self_index()));
  }
  std::ranges::sort(wrt);
  check.checked.wrt = check.sema.types.arena().Copy(wrt);
  return true;
}

InferredWrt InferWrtSet(const TangentSpaces& spaces, const Function& function) {
  InferredWrt inferred;
  for (uint32_t i = 0; i < function.parameters.size(); ++i) {
    const Tristate is_differentiable = spaces.IsDifferentiable(function.parameters[i].type);
    if (is_differentiable.yes()) inferred.indices.push_back(i);
    if (inferred.unknown_reason == nullptr)
      inferred.unknown_reason = is_differentiable.unknown_reason();
  }
  return inferred;
}

std::vector<uint32_t> OrderSelfFirst(const Function& function, WrtSet wrt) {
  std::vector<uint32_t> ordered(wrt.begin(), wrt.end());
  if (!ordered.empty() && function.IsSelf(ordered.back()))
    std::ranges::rotate(ordered, ordered.end() - 1);
  return ordered;
}

bool IsSuperset(WrtSet larger, WrtSet smaller) { return std::ranges::includes(larger, smaller); }

std::string GetParameterName(const Function& function, uint32_t index) {
  if (function.IsSelf(index)) return "self";
  const Name name = function.parameters[index].name;
  return name.empty() ? absl::StrCat(index) : PrintIdentifier(name);
}

std::string DescribeParameter(const Function& function, uint32_t index) {
  if (!function.IsSelf(index) && function.parameters[index].name.empty())
    return absl::StrCat("the parameter at index ", index);
  return absl::StrCat("'", GetParameterName(function, index), "'");
}

std::string PrintWrt(const Function& function, WrtSet wrt) {
  std::vector<std::string> entries;
  for (uint32_t index : OrderSelfFirst(function, wrt))
    entries.push_back(GetParameterName(function, index));
  return JoinWrtEntries(entries);
}

std::string PrintDifferentiableAttribute(const TangentSpaces& spaces, const Function& function,
                                         WrtSet wrt) {
  TypeList types = {function.result};
  for (uint32_t index : wrt) types.push_back(function.parameters[index].type);
  // A protocol requirement takes no `where`.
  const Decl& decl = *function.decl;
  const std::string requirements = decl.IsMember() && decl.parent->Is(DeclKind::kProtocol)
                                       ? ""
                                       : spaces.PrintMissingRequirements(types);
  const InferredWrt inferred = InferWrtSet(spaces, function);
  const bool is_implied = requirements.empty() && inferred.unknown_reason == nullptr &&
                          std::ranges::equal(inferred.indices, wrt);
  return absl::StrCat("@differentiable(reverse",
                      is_implied ? "" : ", wrt: " + PrintWrt(function, wrt),
                      requirements.empty() ? "" : " where ", requirements, ")");
}

}  // namespace derivcheck
