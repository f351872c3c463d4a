#include "typecheck/autodiff/class_parameters.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "typecheck/autodiff/semantic_results.h"
#include "typecheck/autodiff/wrt_set.h"

namespace derivcheck {
namespace {

std::vector<uint32_t> CollectClassResults(const Function& function, List<SemanticResult> results) {
  std::vector<uint32_t> indices;
  for (const SemanticResult& result : results) {
    if (!result.is_formal() && !function.parameters[result.parameter].is_inout()) {
      indices.push_back(result.parameter);
    }
  }
  return indices;
}

}  // namespace

bool HasValueShape(const TangentSpaces& spaces, const Function& original, const Function& signature,
                   WrtSet wrt) {
  const bool is_class_setter = original.accessor == AccessorKind::kSet &&
                               original.owner != nullptr && original.owner->Is(DeclKind::kClass);
  return !is_class_setter &&
         !FindSemanticResults(spaces, signature, wrt, ClassParameters::kValues).empty();
}

ClassParameters ChooseClassRule(const TangentSpaces& spaces, const Function& original,
                                const Function& signature, WrtSet wrt,
                                const ClassWriteQuery& may_write) {
  if (spaces.sema().options.class_parameters == ClassParameters::kValues)
    return ClassParameters::kValues;
  const std::vector<uint32_t> classes = CollectClassResults(
      signature, FindSemanticResults(spaces, signature, wrt, ClassParameters::kResults));
  // The parameters of an uncurried function result have no counterpart in the original's body.
  const auto is_mutated = [&](uint32_t index) {
    return signature.parameters.size() != original.parameters.size() || may_write(original, index);
  };
  return HasValueShape(spaces, original, signature, wrt) &&
                 std::ranges::none_of(classes, is_mutated)
             ? ClassParameters::kValues
             : ClassParameters::kResults;
}

std::string DescribeClassResults(const Function& function, List<SemanticResult> results) {
  return absl::StrJoin(CollectClassResults(function, results), " and ",
                       [&](std::string* out, uint32_t index) {
                         absl::StrAppend(out, "'", GetParameterName(function, index), "'");
                       });
}

std::string DescribeStructRewrite(const Function& function, List<SemanticResult> results) {
  const auto describe = [&](std::string* out, uint32_t index) {
    const std::string name = DescribeParameter(function, index);
    absl::StrAppend(out, "make the type of ", name, " a struct and ",
                    function.IsSelf(index) ? "this member 'mutating'" : "pass it 'inout'");
  };
  return absl::StrCat("to build with swiftc, ",
                      absl::StrJoin(CollectClassResults(function, results), "; ", describe));
}

}  // namespace derivcheck
