#ifndef DERIVCHECK_TYPECHECK_HAZARDS_EFFECT_ANALYSIS_H_
#define DERIVCHECK_TYPECHECK_HAZARDS_EFFECT_ANALYSIS_H_

#include <cstdint>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "typecheck/hazards/access_path.h"
#include "typecheck/hazards/gradient_flow.h"

namespace derivcheck {

// A read or write of storage that can carry a gradient.
struct Effect {
  enum class Kind : uint8_t {
    kRead,  // Only of a global, or through a reference or a `@noDerivative` property.
    kWrite,
    kUnknownWrite,  // An opaque instruction may write.
  };

  Kind kind = Kind::kWrite;
  AccessPath path;
  bool is_value_varied = false;       // Of a write.
  bool adds_constant = false;         // It is `+=` or `-=`, and its right operand does not vary.
  const Function* mutator = nullptr;  // The function that writes through an `inout` argument.
  Location location;
};

// A procedure with the values that vary in it.
struct FlowFrame {
  const ir::Unit& unit;
  const ir::Procedure& procedure;
  const TangentSpaces& spaces;
  const GradientFlow& flow;
};

// Finds what code really reads and writes, in callees, closures, observers and `defer` bodies too.
class EffectAnalysis {
 public:
  explicit EffectAnalysis(AnalysisContext& context) : context_(context) {}

  // Appends the writes that `instruction` itself performs.
  void CollectDirectWrites(const FlowFrame& frame, const ir::Instruction& instruction,
                           std::vector<Effect>& effects);
  // The effects of the code that `call` runs, on the storage of its caller and on globals.
  std::vector<Effect> GetCallEffects(const FlowFrame& frame, const ir::Instruction& call);
  // The effects of a procedure whose inputs `varied` vary. Each root is an input.
  List<Effect> GetSummary(const ir::Unit& unit, ir::ProcedureId id, IndexMask varied);

  // A cheap test for whether GetCallEffects() can find an effect other than on a global.
  bool MayAffectCaller(const ir::Procedure& procedure, const ir::Instruction& call);
  // Whether `instruction` calls the library's `+=` or `-=` for numbers.
  bool IsAddition(const ir::Instruction& instruction) const;
  // Implements ClassWriteQuery.
  bool MayWriteThroughClass(const Function& original, uint32_t index);

  // The kClosure or kFunction that makes the function value `value`, or null.
  static const ir::Instruction* FindFunctionDefinition(const ir::Procedure& procedure,
                                                       ir::ValueId value);

  void ClearSummaries() { summaries_.clear(); }

 private:
  struct Summary {
    std::vector<Effect> effects;
    BodyReads reads;
  };
  // A procedure that a call runs.
  struct Invocation {
    const ir::Unit* unit = nullptr;
    ir::ProcedureId procedure = 0;
    IndexMask varied = 0;
    // The caller's storage for each input; without a root or global if there is none.
    std::vector<AccessPath> inputs;
  };

  std::vector<Invocation> FindInvocations(const FlowFrame& frame, const ir::Instruction& call);
  std::vector<Effect> ComputeSummary(const Invocation& entry);
  bool ContainsReference(Type type);

  AnalysisContext& context_;
  absl::node_hash_map<std::tuple<const ParsedFile*, uint32_t, IndexMask>, Summary> summaries_;
  absl::flat_hash_map<Type, bool> contains_reference_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_HAZARDS_EFFECT_ANALYSIS_H_
