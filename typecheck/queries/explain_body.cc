#include "typecheck/queries/explain_body.h"

#include <algorithm>
#include <limits>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "typecheck/analysis/descriptions.h"
#include "typecheck/autodiff/wrt_set.h"
#include "typecheck/checker_state.h"

namespace derivcheck {
namespace {

std::string RemoveQuotes(std::string_view text) {
  if (absl::ConsumePrefix(&text, "'")) absl::ConsumeSuffix(&text, "'");
  return std::string(text);
}

std::string DescribeDerivativeSource(Sema& sema, const DerivativeSource& source) {
  using Kind = DerivativeSource::Kind;
  if (source.IsFailure()) return "none";
  if (source.Is(Kind::kUnknown)) return absl::StrCat("unverified: ", source.unknown_reason->reason);
  if (source.Is(Kind::kFunctionValue)) return "that of the function value";
  if (!source.Is(Kind::kWitness)) return "generated from its body";
  const DifferentiabilityWitness& witness = *source.witness;
  const ModuleScope& module = sema.modules.GetParentModule(witness.attached_decl());
  return absl::StrCat(witness.is_custom() ? "@derivative" : "@differentiable", " for ",
                      PrintWrt(*witness.original, witness.wrt()),
                      module.embedded != nullptr ? absl::StrCat(" in ", module.name) : "");
}

BodyExplanation ExplainTask(const TaskAnalysis& analysis) {
  Sema& sema = analysis.context.sema;
  const ir::Procedure& procedure = analysis.procedure;
  BodyExplanation explanation{.location = analysis.GetLocation(procedure.anchor),
                              .name = RemoveQuotes(DescribeProcedure(sema, procedure))};
  if (!analysis.errors.empty()) {
    explanation.verdict = Verdict::kInvalid;
    explanation.reason = analysis.errors.front().message;
  } else if (analysis.unknown_reason != nullptr) {
    explanation.verdict = Verdict::kUnverified;
    explanation.reason = analysis.unknown_reason->reason;
  }
  // Without the barriers that errors have added.
  const Activity activity(procedure, analysis.task.config, analysis.spaces,
                          analysis.context.tangents);
  for (ir::ValueId id = 0; id < procedure.values.size(); ++id) {
    const ir::Value& value = procedure.values[id];
    if (ContainsIndex(analysis.task.config.parameters, id))
      explanation.wrt.emplace_back(value.name.empty() ? "_" : value.name);
    if (!value.name.empty() && activity.IsActive(id))
      explanation.active_values.push_back(
          {analysis.GetLocation(value.span), std::string(value.name), DescribeType(analysis, id)});
  }
  for (const ActiveCall& call : analysis.calls) {
    BodyExplanation::Call& row = explanation.active_calls.emplace_back();
    row.location = analysis.GetLocation(call.instruction->origin.anchor);
    row.callee = RemoveQuotes(DescribeCallee(analysis, *call.instruction));
    for (uint32_t index : ListIndices(call.parameters))
      row.active_arguments.push_back(
          RemoveQuotes(DescribeValue(analysis, procedure.GetOperand(*call.instruction, index))));
    row.derivative = DescribeDerivativeSource(sema, call.source);
    if (call.source.Is(DerivativeSource::Kind::kWitness) &&
        !sema.modules.IsEmbedded(call.source.witness->attached_decl()))
      row.derivative_location = call.source.witness->location();
  }
  return explanation;
}

class BodyExplainer : public TaskObserver {
 public:
  BodyExplainer(const ParsedFile& file, Span span) : file_(file), span_(span) {}

  void VisitTask(const TaskAnalysis& analysis, std::vector<Diagnostic>& /*diagnostics*/) override {
    const Span extent = {analysis.procedure.anchor.begin, analysis.procedure.span.end};
    const uint32_t size = extent.end - extent.begin;
    if (analysis.task.unit->file != &file_ || span_.end < extent.begin ||
        extent.end <= span_.begin || size > smallest_size_)
      return;
    if (std::exchange(smallest_size_, size) > size) explanations_.clear();
    explanations_.push_back(ExplainTask(analysis));
  }

  std::vector<BodyExplanation> TakeExplanations() { return std::move(explanations_); }

 private:
  const ParsedFile& file_;
  Span span_;
  uint32_t smallest_size_ = std::numeric_limits<uint32_t>::max();
  std::vector<BodyExplanation> explanations_;
};

}  // namespace

std::vector<BodyExplanation> ExplainBody(Checker& checker, const ParsedFile& file, Span span) {
  Checker::State& state = checker.state();
  if (state.sema.options.skip_bodies) return {};
  std::vector<DeclRange> ranges;
  for (const ParsedFile* other : state.sema.modules.GetParentModule(file).input->files) {
    if (other == &file || state.sema.options.compilation_mode == CompilationMode::kWholeModule)
      ranges.push_back({other});
  }
  BodyExplainer explainer(file, span);
  TaskScheduler(state.analysis, state.conversion_candidates, explainer).Run(ranges);
  return explainer.TakeExplanations();
}

}  // namespace derivcheck
