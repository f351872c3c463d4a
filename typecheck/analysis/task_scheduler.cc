#include "typecheck/analysis/task_scheduler.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/limits.h"
#include "typecheck/analysis/call_diagnostics.h"
#include "typecheck/analysis/differentiability_check.h"

namespace derivcheck {

using ir::Opcode;

namespace {

using WitnessKind = DifferentiabilityWitness::Kind;

TaskRoot MakeTaskRoot(const DifferentiabilityWitness& witness) {
  TaskRoot::Kind kind = TaskRoot::Kind::kAttribute;
  if (witness.Is(WitnessKind::kInherited)) kind = TaskRoot::Kind::kInheritedAttribute;
  if (witness.Is(WitnessKind::kDifferential)) kind = TaskRoot::Kind::kDifferential;
  return {kind, witness.location()};
}

IndexMask GetDifferentiabilityParameters(Type function_type) {
  IndexMask mask = 0;
  for (size_t i = 0; i < function_type->parameters().size(); ++i) {
    if ((function_type->parameters()[i]->flags() & kNoDerivativeParameter) == 0)
      mask |= MakeIndexMask(i);
  }
  return mask;
}

// Whether clients of the module compile the body themselves.
bool IsSerializedBody(Sema& sema, const BodyKey& key) {
  if (key.kind != Body::Kind::kFunction && key.kind != Body::Kind::kDefaultArgument) return false;
  if (key.owner->Is(DeclKind::kDeinit)) return false;
  const Linkage linkage = GetLinkage(sema, sema.functions.GetFunction(*key.owner));
  return linkage >=
         (key.kind == Body::Kind::kFunction ? Linkage::kSymbolAndBody : Linkage::kSymbol);
}

bool NeedsCalleeTask(const DerivativeSource& source) {
  return source.Is(DerivativeSource::Kind::kBody) ||
         source.Is(DerivativeSource::Kind::kNotInlinable);
}

// The order in which MergeBodyFindings() prefers roots.
bool IsOrderedBefore(const TaskScheduler::Root& a, const TaskScheduler::Root& b) {
  return a.file == b.file ? a.GetOffset() < b.GetOffset()
                          : a.file->source->path() < b.file->source->path();
}

}  // namespace

uint32_t TaskScheduler::Root::GetOffset() const {
  if (witness) return witness->location().span.begin;
  return body.owner != nullptr ? body.owner->name_span.begin : 0;
}

BodyFindings TaskScheduler::Run(List<DeclRange> ranges) && {
  CheckRanges(ranges);
  return std::move(*this).Finish();
}

void TaskScheduler::CheckRanges(List<DeclRange> ranges) {
  const std::vector<Root> roots = CollectRoots(ranges);
  if (roots.empty()) return;
  // A shared task must be attributed to the first root that leads to it.
  if (last_root_ && IsOrderedBefore(roots.front(), *last_root_)) ClearTasks();
  for (const Root& root : roots) CheckRoot(root);
  last_root_ = roots.back();
}

BodyFindings TaskScheduler::Finish() && {
  context_.units.Clear();
  return std::move(findings_);
}

void TaskScheduler::ClearTasks() {
  enqueued_.clear();
  config_counts_.clear();
}

std::vector<TaskScheduler::Root> TaskScheduler::CollectRoots(List<DeclRange> ranges) {
  std::vector<Root> roots;
  for (const DeclRange& range : ranges) {
    ModuleScope& module = sema_.modules.GetParentModule(*range.file);
    for (const DifferentiabilityWitness& witness : context_.witnesses.CollectWitnesses(range)) {
      if (NeedsBody(witness, module))
        roots.push_back({range.file, FindOutermostBody(*FindBodyDecl(*witness.original)), witness});
    }
    for (const BodyKey& key : candidates_.FindCandidates(range)) roots.push_back({range.file, key});
  }
  std::ranges::stable_sort(roots, IsOrderedBefore);
  return roots;
}

BodyFindings TaskScheduler::TraceRoot(const Root& root, RootTrace& trace) {
  trace = {};
  trace_ = &trace;
  CheckRoot(root);
  trace_ = nullptr;
  return std::exchange(findings_, {});
}

bool TaskScheduler::TryReplayRoot(const RootTrace& trace) {
  const auto is_enqueued = [this](const TaskKey& key) { return enqueued_.contains(key); };
  if (trace.exceeds_limit || std::ranges::any_of(trace.checked_tasks, is_enqueued)) return false;
  enqueued_.insert(trace.checked_tasks.begin(), trace.checked_tasks.end());
  bool is_valid = std::ranges::all_of(trace.skipped_tasks, is_enqueued);
  for (const TaskKey& key : trace.checked_tasks)
    is_valid &= ++config_counts_[std::get<ProcedureKey>(key)] <= kMaxConfigurationsPerBody;
  if (is_valid) return true;
  for (const TaskKey& key : trace.checked_tasks) {
    enqueued_.erase(key);
    --config_counts_[std::get<ProcedureKey>(key)];
  }
  return false;
}

bool TaskScheduler::NeedsBody(const DifferentiabilityWitness& witness, ModuleScope& module) {
  const Function& original = *witness.original;
  if (witness.Is(WitnessKind::kPullback) || FindBodyDecl(original) == nullptr) return false;
  const bool is_visible = original.decl->file == witness.attached_decl().file ||
                          (sema_.options.compilation_mode == CompilationMode::kWholeModule &&
                           &sema_.modules.GetParentModule(*original.decl) == &module);
  return is_visible &&
         !HasPullbackFor(witness, context_.witnesses.GetWitnesses(original, module)) &&
         !context_.attributes.HasFailedDerivative(original, module);
}

// The limit on configurations applies to each root alone, so that it does not matter which roots
// share a thread. Roots share their tasks and counts until one of them reaches it.
void TaskScheduler::CheckRoot(const Root& root) {
  const size_t finding_count = findings_.findings.size();
  const size_t body_count = findings_.bodies.size();
  const auto clear_tasks_if_over_limit = [this] {
    if (!std::exchange(exceeds_limit_, false)) return false;
    ClearTasks();
    if (trace_ != nullptr) trace_->exceeds_limit = true;
    return true;
  };
  const bool is_alone = enqueued_.empty();
  CheckRootOnce(root);
  if (!clear_tasks_if_over_limit() || is_alone) return;
  findings_.findings.resize(finding_count);
  findings_.bodies.resize(body_count);
  CheckRootOnce(root);
  clear_tasks_if_over_limit();
}

void TaskScheduler::CheckRootOnce(const Root& root) {
  const uint32_t offset = root.GetOffset();
  current_root_ = {root.file->source, {offset, offset}};
  const ParsedFile& file = root.witness ? *root.witness->original->decl->file : *root.file;
  const ir::Unit* unit = context_.units.GetTransientUnit(file, root.body);
  if (unit == nullptr) return;
  if (root.witness) {
    const DifferentiabilityWitness& witness = *root.witness;
    const Span body = FindBodyDecl(*witness.original)->body;
    const auto procedure = std::ranges::find(
        unit->procedures, body.end, [](const ir::Procedure& each) { return each.span.end; });
    if (procedure == unit->procedures.end()) {
      // A nested function within code that has no type.
      findings_.bodies.push_back(
          {current_root_, GetNameLocation(*witness.original->decl),
           sema_.types.MakeUnknown("the enclosing code could not be analyzed"), body});
    } else {
      Enqueue({.unit = unit,
               .procedure_id = static_cast<ir::ProcedureId>(procedure - unit->procedures.begin()),
               .config = {.parameters = MakeIndexMask(witness.wrt()),
                          .signature = &witness.signature()},
               .is_serialized = !witness.is_custom() &&
                                GetLinkage(sema_, *witness.original) >= Linkage::kSymbolAndBody,
               .root = MakeTaskRoot(witness)});
      RunQueue();
    }
  } else {
    CheckConversions(*unit, root.body);
  }
}

void TaskScheduler::CheckConversions(const ir::Unit& unit, const BodyKey& key) {
  for (const ir::Procedure& procedure : unit.procedures) {
    for (const ir::Instruction& instruction : procedure.instructions) {
      if (instruction.Is(Opcode::kDifferentiate)) {
        CheckConversion(unit, procedure, instruction, key);
        RunQueue();
      } else if (instruction.Has(ir::kMayHoldFunction) &&
                 candidates_.MayConvert(*unit.file, instruction.origin.span, key.owner)) {
        RecordBody(unit, procedure, instruction.unknown_reason, instruction.origin.anchor);
      }
    }
  }
}

void TaskScheduler::CheckConversion(const ir::Unit& unit, const ir::Procedure& procedure,
                                    const ir::Instruction& instruction, const BodyKey& key) {
  const Location location = unit.GetLocation(instruction.origin.anchor);
  const Type type = procedure.values[instruction.first_result].type;
  const ir::Instruction* function = procedure.GetDefinition(procedure.GetOperand(instruction));
  while (function != nullptr && function->Is(Opcode::kConvert))
    function = procedure.GetDefinition(procedure.GetOperand(*function));
  if (function == nullptr || (!function->Is(Opcode::kClosure) && !function->Is(Opcode::kFunction)))
    return RecordDiagnostics({Diagnose<Code::kPlainFunctionConversion>(location)});
  if (type->IsLinearFunction())
    return RecordDiagnostics({Diagnose<Code::kLinearConversion>(location)});

  ir::Callee callee;
  bool is_serialized = IsSerializedBody(sema_, key);
  if (function->Is(Opcode::kFunction)) {
    callee = *function->callee;
  } else if (const ir::Procedure& closure = unit.procedures[function->index];
             closure.kind == ir::ProcedureKind::kNestedFunction) {
    callee = {.kind = ir::CalleeKind::kNested,
              .procedure = function->index,
              .function = &sema_.functions.GetFunction(*closure.decl)};
  } else {
    callee = {.kind = ir::CalleeKind::kInline, .procedure = function->index};
  }
  const GenericSignature& signature = sema_.signatures.GetGenericSignature(*procedure.decl);
  const TangentSpaces spaces(sema_, signature, *procedure.decl);
  const AutoDiffConfig config{.parameters = GetDifferentiabilityParameters(type)};
  // swiftc accepts a closure in a default argument, and fails later.
  const bool needs_export =
      is_serialized && (callee.function != nullptr || key.kind == Body::Kind::kFunction);
  const DerivativeSource source =
      context_.derivatives.Lookup(callee, config.parameters, spaces, needs_export);

  std::vector<Diagnostic> diagnostics;
  if (source.IsFailure()) {
    const std::string name =
        callee.function != nullptr ? DescribeFunction(sema_, *callee.function) : "this closure";
    diagnostics.push_back(
        DiagnoseFailedLookup({callee, config.parameters, source, location, name, name}, spaces));
  } else if (source.unknown_reason != nullptr) {
    RecordBody(unit, procedure, source.unknown_reason, location.span);
  }
  observer_.VisitConversion(
      {unit, procedure, instruction, *function, key.kind, is_serialized, source}, diagnostics);
  RecordDiagnostics(std::move(diagnostics));
  if (!NeedsCalleeTask(source)) return;
  const Task caller{.unit = &unit,
                    .config = {.signature = &signature},
                    .root = {TaskRoot::Kind::kConversion, location}};
  EnqueueCallee(callee, config, caller, spaces, {});
}

void TaskScheduler::EnqueueCallee(const ir::Callee& callee, AutoDiffConfig config,
                                  const Task& caller, const TangentSpaces& caller_spaces,
                                  Location call) {
  Task task{
      .unit = caller.unit, .procedure_id = callee.procedure, .root = caller.root, .call = call};
  if (callee.procedure == ir::kNone) {
    task.unit = context_.units.FindUnit(*callee.function);
    task.procedure_id = 0;
    if (task.unit == nullptr) return;
  }
  config.signature = &context_.derivatives.GetCalleeSignature(
      callee, config.parameters, *caller.config.signature, caller_spaces);
  task.config = config;
  Enqueue(task);
}

void TaskScheduler::Enqueue(const Task& task) {
  const ir::Procedure& procedure = task.procedure();
  const AutoDiffConfig& config = task.config;
  const ProcedureKey procedure_key = {procedure.decl,
                                      procedure.span.begin - procedure.decl->span.begin};
  const TaskKey key = {procedure_key, config.parameters, config.results,
                       config.signature->requirements.data(), task.is_serialized};
  const bool is_new = enqueued_.insert(key).second;
  if (trace_ != nullptr) (is_new ? trace_->checked_tasks : trace_->skipped_tasks).push_back(key);
  if (!is_new) return;
  if (++config_counts_[procedure_key] > kMaxConfigurationsPerBody) {
    exceeds_limit_ = true;
    return RecordBody(
        *task.unit, procedure,
        sema_.types.MakeUnknown(absl::StrCat("its callers exceed the limit of ",
                                             kMaxConfigurationsPerBody, " wrt sets for one body")),
        procedure.anchor);
  }
  queue_.push_back(task);
}

void TaskScheduler::RunQueue() {
  for (; !queue_.empty(); queue_.pop_front()) {
    const Task& task = queue_.front();
    TaskAnalysis analysis(context_, task);
    CheckDifferentiability(analysis);
    std::vector<Diagnostic> warnings;
    observer_.VisitTask(analysis, warnings);
    RecordBody(*task.unit, analysis.procedure, analysis.unknown_reason, analysis.unknown_span);
    const size_t first_error = findings_.findings.size();
    RecordDiagnostics(std::move(analysis.errors));
    for (const ActiveCall& call : analysis.calls) {
      if (!call.source.Is(DerivativeSource::Kind::kOtherModule)) continue;
      findings_.findings[first_error + call.error_index].missing_derivative = {
          call.callee().function, call.parameters};
    }
    RecordDiagnostics(std::move(warnings));
    for (const ActiveCall& call : analysis.calls) {
      if (!NeedsCalleeTask(call.source)) continue;
      EnqueueCallee(call.callee(), {call.parameters, call.results}, task, analysis.spaces,
                    analysis.GetLocation(call.instruction->origin.anchor));
    }
  }
}

void TaskScheduler::RecordBody(const ir::Unit& unit, const ir::Procedure& procedure,
                               const Unknown* unknown_reason, Span unknown_span) {
  List<Name> missing_modules;
  if (unknown_reason != nullptr && unknown_reason->origin == Unknown::Origin::kImport)
    missing_modules = sema_.modules.GetMissingImports(sema_.modules.GetParentModule(*unit.file));
  findings_.bodies.push_back({current_root_, unit.GetLocation(procedure.anchor), unknown_reason,
                              unknown_span, missing_modules});
}

void TaskScheduler::RecordDiagnostics(std::vector<Diagnostic> diagnostics) {
  for (Diagnostic& diagnostic : diagnostics)
    findings_.findings.push_back({current_root_, std::move(diagnostic)});
}

}  // namespace derivcheck
