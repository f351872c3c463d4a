#ifndef DERIVCHECK_TYPECHECK_INFER_CALL_SOLVER_H_
#define DERIVCHECK_TYPECHECK_INFER_CALL_SOLVER_H_

#include <cstdint>
#include <optional>

#include "typecheck/infer/argument_matching.h"
#include "typecheck/infer/callee_signature.h"
#include "typecheck/infer/type_relations.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

class ExprSolver;

// One overload, applied to arguments with all its type variables bound.
struct CallSolution {
  OverloadChoice choice;
  Type base_type = nullptr;
  TypeList substitutions;
  ParameterBindings parameters;
  Type result = nullptr;
  Type thrown = nullptr;
  Score score;  // Of the arguments, and of the conversion of the result.
};

// Binds the type variables of one overload, and checks its arguments, requirements and result.
//
// The arguments and the expected type propose bindings for each variable, and a depth-first search
// tries them. Variables never outlive one call, so the search needs no undo log.
class CallSolver {
 public:
  // `expr_solver` may be null if each operand has a fixed type or is a scalar literal.
  CallSolver(TypeRelations& relations, ExprSolver* expr_solver, const ModuleScope& from_module,
             const ArgumentList& arguments, Type expected)
      : relations_(relations),
        types_(relations.sema().types),
        expr_solver_(expr_solver),
        from_module_(from_module),
        arguments_(arguments),
        expected_(expected) {}

  // `solution.choice` and `solution.parameters` are inputs. It fills in the rest if it succeeds.
  ConstraintResult Solve(bool is_base_unbound, CallSolution& solution);

 private:
  using VariableSet = uint64_t;

  // A binding is tried only if all those of the earlier tiers have failed.
  enum class Tier : uint8_t { kValue, kLiteralDefault, kLiteralAlternative };
  struct PotentialBinding {
    uint32_t variable = 0;
    Tier tier = Tier::kValue;
    Type type = nullptr;
  };
  using PotentialBindings = absl::InlinedVector<PotentialBinding, 8>;

  void Search(VariableSet unbound);
  bool CheckRequirements(VariableSet newly_bound, VariableSet unbound);
  bool CheckFixedOperands(VariableSet unbound);
  void Evaluate();
  bool HasMismatchInClosure(const ParameterBindings& parameters);
  // Whether the search can skip the later tiers.
  bool HasAcceptedSolution() const {
    return has_solution_ && best_->score < Score(ScoreKind::kMismatchInClosure);
  }
  ConstraintResult CheckOperand(const Operand& operand, Type type, unsigned flags);
  void RecordFailure(const Unknown* reason);

  void CollectBindings(VariableSet unbound, PotentialBindings& bindings);
  void CollectFromExpr(Type pattern, const Expr& expr, VariableSet unbound,
                       PotentialBindings& bindings);
  void CollectFromCollectionLiteral(Type pattern, const Expr& literal, VariableSet unbound,
                                    PotentialBindings& bindings);
  void CollectFromFunction(Type pattern, const Expr& expr, VariableSet unbound,
                           PotentialBindings& bindings);
  void CollectFromType(Type pattern, Type type, Tier tier, VariableSet unbound,
                       PotentialBindings& bindings);
  void AddClosureOperandTypes(TypeList& types);
  void AddLiteralAlternatives(uint32_t variable, PotentialBindings& bindings);

  static VariableSet GetVariables(Type pattern);
  Type Substitute(Type pattern);

  TypeRelations& relations_;
  TypeTable& types_;
  ExprSolver* expr_solver_;
  const ModuleScope& from_module_;
  const ArgumentList& arguments_;
  Type expected_;

  CalleeSignature signature_;
  CallSolution* best_ = nullptr;
  bool has_solution_ = false;
  bool has_literal_binding_ = false;  // A variable is bound to the type of a literal.
  const Unknown* unknown_reason_ = nullptr;
  size_t attempt_count_ = 0;
};

// The type to which the argument of a parameter converts: an autoclosure's is its result.
Type GetArgumentType(Type parameter_type, unsigned flags);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_CALL_SOLVER_H_
