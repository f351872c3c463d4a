#include "typecheck/queries/complete.h"

#include <algorithm>
#include <numeric>

#include "absl/container/flat_hash_set.h"
#include "typecheck/autodiff/linear_map.h"
#include "typecheck/autodiff/semantic_results.h"
#include "typecheck/autodiff/tangent_space.h"
#include "typecheck/autodiff/wrt_set.h"
#include "typecheck/checker_state.h"
#include "typecheck/queries/explain.h"
#include "typecheck/queries/originals.h"

namespace derivcheck {
namespace {

constexpr size_t kMaxCompletionItems = 100;

std::string PrintType(Sema& sema, const Function& function) {
  TypeList parameters;
  for (const Parameter& parameter : function.declared_parameters()) {
    parameters.push_back(sema.types.MakeFunctionParam(parameter.flags, parameter.type));
  }
  return TypePrinter(sema, *function.decl)
      .Print(sema.types.MakeFunction(parameters, function.result, function.thrown));
}

void CompleteOriginal(Sema& sema, const ParsedFile& file, uint32_t offset,
                      Completions& completions) {
  const CompletionSite& site = completions.site;
  const Name prefix = file.source->GetText({site.replaced.begin, offset});
  absl::flat_hash_set<std::string> seen;
  for (const OriginalCandidate& candidate :
       FindOriginalCandidates(sema, file, FindInsertionContext(file, site.attribute), prefix)) {
    completions.has_more = completions.choices.size() == kMaxCompletionItems;
    if (completions.has_more) return;
    std::string name = GetUnambiguousName(sema, *candidate.function);
    if (!seen.insert(name).second) continue;
    completions.choices.push_back({std::move(name), PrintType(sema, *candidate.function)});
  }
}

void CompleteWrt(Sema& sema, const ParsedFile& file, Completions& completions) {
  const CompletionSite& site = completions.site;
  const Decl* attached_decl = FindInsertionContext(file, site.attribute).next;
  // A transpose lists its original's parameters, by index.
  if (attached_decl == nullptr || site.is_in_transpose ||
      (!IsCallable(*attached_decl) && !attached_decl->Is(DeclKind::kAccessor))) {
    return;
  }
  const Function& function = sema.functions.GetFunction(*attached_decl);
  const TangentSpaces spaces(sema, *function.signature, *function.decl);
  std::vector<uint32_t> all(function.parameters.size());
  std::iota(all.begin(), all.end(), 0);
  for (const uint32_t index : OrderSelfFirst(function, all)) {
    const Type type = function.parameters[index].type;
    std::string name = GetParameterName(function, index);
    if (std::ranges::count(site.listed, name) > 0) {
      completions.choices.clear();  // Entries must be in declaration order.
    } else if (spaces.GetTangentType(type) != nullptr ||
               !spaces.GetMissingRequirements(type).empty()) {
      completions.choices.push_back({std::move(name), spaces.Print(type)});
    }
  }
}

void CompleteLinearMap(Checker& checker, const ParsedFile& file, Completions& completions) {
  const CompletionSite& site = completions.site;
  for (const AttachedAttribute attached : CollectAttributes(file)) {
    const TypeRepr* result = attached.attached_decl->type;
    if (attached.attribute->kind != AttributeKind::kDerivative || result == nullptr ||
        !result->span.Contains(site.type.begin)) {
      continue;
    }
    const Explanation explanation = ExplainAttribute(checker, attached);
    if (explanation.pullback.empty()) continue;
    Checker::State& state = checker.state();
    const CheckedAttribute& checked =
        state.attributes.GetCheckedAttribute(*attached.attached_decl, *attached.attribute);
    const Function& signature = *checked.expected_original_type;
    const TangentSpaces spaces(state.sema, *checked.derivative_signature, *signature.decl);
    const ClassParameters rule = ChooseClassRule(spaces, *checked.original, signature, checked.wrt,
                                                 state.attributes.class_write_query());
    const LinearMap map(
        spaces, signature, checked.wrt, FindSemanticResults(spaces, signature, checked.wrt, rule),
        site.kind == CompletionSite::Kind::kPullback ? LinearMapKind::kPullback
                                                     : LinearMapKind::kDifferential);
    completions.choices.push_back({map.Print(), "for " + explanation.original});
  }
}

}  // namespace

Completions CompleteAt(Checker& checker, const ParsedFile& file, CompletionSite site,
                       uint32_t offset) {
  Completions completions{std::move(site)};
  switch (completions.site.kind) {
    case CompletionSite::Kind::kOriginal:
      CompleteOriginal(checker.state().sema, file, offset, completions);
      break;
    case CompletionSite::Kind::kWrt:
      CompleteWrt(checker.state().sema, file, completions);
      break;
    case CompletionSite::Kind::kPullback:
    case CompletionSite::Kind::kDifferential:
      CompleteLinearMap(checker, file, completions);
      break;
    case CompletionSite::Kind::kNone:
      break;
  }
  return completions;
}

}  // namespace derivcheck
