#ifndef DERIVCHECK_TYPECHECK_QUERIES_STUB_PLAN_H_
#define DERIVCHECK_TYPECHECK_QUERIES_STUB_PLAN_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "typecheck/checker_state.h"
#include "typecheck/queries/stub.h"

namespace derivcheck {

// The parts of a valid `@derivative` declaration for `original`.
struct StubPlan {
  const Function* original = nullptr;
  LinearMapKind kind = LinearMapKind::kPullback;
  std::string original_name;              // What follows `of:`.
  std::string wrt;                        // What follows `wrt:`; empty if it would be inferred.
  std::vector<Name> opaque_names;         // For the original's `some` parameters, in their order.
  std::vector<std::string> requirements;  // In addition to the original's.
  std::string linear_map;
  std::vector<std::string> comment_lines;  // To print above the declaration.
};

// A `@differentiable` attribute that touches `span` is preferred to the original's others.
absl::StatusOr<StubPlan> PlanStub(Checker::State& state, const Function& original, Span span,
                                  const StubRequest& request);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_QUERIES_STUB_PLAN_H_
