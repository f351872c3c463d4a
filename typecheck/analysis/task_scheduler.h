#ifndef DERIVCHECK_TYPECHECK_ANALYSIS_TASK_SCHEDULER_H_
#define DERIVCHECK_TYPECHECK_ANALYSIS_TASK_SCHEDULER_H_

#include <deque>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "typecheck/analysis/body_findings.h"
#include "typecheck/analysis/task_analysis.h"

namespace derivcheck {

// A reference to a function that is converted to a `@differentiable` type.
struct Conversion {
  const ir::Unit& unit;
  const ir::Procedure& procedure;
  const ir::Instruction& instruction;  // The kDifferentiate.
  const ir::Instruction& function;     // The kClosure or kFunction.
  Body::Kind body_kind = Body::Kind::kFunction;
  bool is_serialized = false;  // It is in inlinable code or a public default argument.
  DerivativeSource source;
};

// Receives the results of the analysis, and may add diagnostics of its own.
class TaskObserver {
 public:
  virtual ~TaskObserver() = default;

  virtual void VisitTask(const TaskAnalysis& analysis, std::vector<Diagnostic>& diagnostics) = 0;
  virtual void VisitConversion(const Conversion& /*conversion*/,
                               std::vector<Diagnostic>& /*diagnostics*/) {}
};

// Finds the roots in some ranges of declarations, and checks every task that they lead to, once.
// It follows calls with a queue, so the depth of the call graph does not matter.
class TaskScheduler {
 public:
  // A body with an attribute, or one that may contain a conversion.
  struct Root {
    const ParsedFile* file = nullptr;
    BodyKey body;
    std::optional<DifferentiabilityWitness> witness;

    uint32_t GetOffset() const;
  };
  // A procedure, by its declaration and its offset from the start of that, which an edit of another
  // body does not change.
  using ProcedureKey = std::pair<const Decl*, uint32_t>;
  // A procedure and a configuration.
  using TaskKey = std::tuple<ProcedureKey, IndexMask, IndexMask, const Requirement*, bool>;
  // How the findings of one root depend on the roots before it.
  struct RootTrace {
    std::vector<TaskKey> checked_tasks;
    std::vector<TaskKey> skipped_tasks;  // They had been enqueued already.
    bool exceeds_limit = false;
  };

  TaskScheduler(AnalysisContext& context, ConversionCandidateFinder& candidates,
                TaskObserver& observer)
      : context_(context), sema_(context.sema), candidates_(candidates), observer_(observer) {}

  BodyFindings Run(List<DeclRange> ranges) &&;

  // Run() for ranges that arrive one after another. Tasks are checked once while those ascend by
  // path.
  void CheckRanges(List<DeclRange> ranges);
  BodyFindings Finish() &&;

  // The steps of Run(), for a caller that caches the findings of each root. It must pass every
  // root, in order, to TraceRoot() or to a successful TryReplayRoot().
  std::vector<Root> CollectRoots(List<DeclRange> ranges);
  BodyFindings TraceRoot(const Root& root, RootTrace& trace);
  // Treats the tasks in `trace` as checked. Returns false, and does nothing, unless the earlier
  // roots leave exactly those tasks to this root.
  bool TryReplayRoot(const RootTrace& trace);

 private:
  bool NeedsBody(const DifferentiabilityWitness& witness, ModuleScope& module);
  void CheckRoot(const Root& root);
  void CheckRootOnce(const Root& root);
  void ClearTasks();
  void CheckConversions(const ir::Unit& unit, const BodyKey& key);
  void CheckConversion(const ir::Unit& unit, const ir::Procedure& procedure,
                       const ir::Instruction& instruction, const BodyKey& key);
  void EnqueueCallee(const ir::Callee& callee, AutoDiffConfig config, const Task& caller,
                     const TangentSpaces& caller_spaces, Location call);
  void Enqueue(const Task& task);
  void RunQueue();
  void RecordBody(const ir::Unit& unit, const ir::Procedure& procedure,
                  const Unknown* unknown_reason, Span unknown_span);
  void RecordDiagnostics(std::vector<Diagnostic> diagnostics);

  AnalysisContext& context_;
  Sema& sema_;
  ConversionCandidateFinder& candidates_;
  TaskObserver& observer_;
  std::deque<Task> queue_;
  absl::flat_hash_set<TaskKey> enqueued_;
  absl::flat_hash_map<ProcedureKey, size_t> config_counts_;
  bool exceeds_limit_ = false;  // The current root has exceeded kMaxConfigurationsPerBody.
  std::optional<Root> last_root_;
  RootTrace* trace_ = nullptr;  // Set during TraceRoot().
  Location current_root_;       // Orders the findings; see MergeBodyFindings().
  BodyFindings findings_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_ANALYSIS_TASK_SCHEDULER_H_
