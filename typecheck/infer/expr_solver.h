#ifndef DERIVCHECK_TYPECHECK_INFER_EXPR_SOLVER_H_
#define DERIVCHECK_TYPECHECK_INFER_EXPR_SOLVER_H_

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "typecheck/infer/choice_index.h"
#include "typecheck/infer/overload_resolution.h"
#include "typecheck/infer/solution.h"
#include "typecheck/infer/value_lookup.h"

namespace derivcheck {

class StatementChecker;

// What all the bodies of one program share.
struct InferenceCaches {
  explicit InferenceCaches(Sema& sema) : known(sema), lookup(sema), choices(sema) {}

  KnownTypes known;
  ValueLookup lookup;
  ChoiceIndex choices;
  ResolutionCache resolutions;
};

// A closure, key path, or `if` or `switch` expression, with one choice of its input types.
struct ClosureTyping {
  const Expr* expr = nullptr;
  uint32_t scope = 0;  // Distinguishes the solutions of its subexpressions from other typings'.
  List<Type> inputs;   // The type of each declared parameter, with its flags; a key path's root.
  List<const Solution*> captures;
  List<const Expr*> results;  // Of a body with statements; null for a `return` with no value.
};

const Expr& SkipParentheses(const Expr& expr);

// Types the expressions of one body.
//
// Solve() returns the best typing of an expression that converts to a given type. Scores add up
// over subexpressions, so that typing is composed of the best typings of its operands, and
// memoizing by expression and type makes the search polynomial where swiftc's is exponential.
// Solving has no effect on the InferenceResult until Apply() records the chosen typing.
class ExprSolver {
 public:
  ExprSolver(Sema& sema, InferenceCaches& caches, StatementChecker& statements,
             InferenceResult& result, Arena& arena);

  TypeRelations& relations() { return relations_; }
  ValueLookup& lookup() { return caches_.lookup; }
  const Decl& context() const { return *context_; }
  // Names are looked up from `context`, and types are reduced under its generic signature.
  void SetContext(const Decl& context);
  Type ResolveType(const TypeRepr& repr);
  // For a `let` that is declared without a value.
  void AllowAssignment(const Local& local) { is_assignable_[local.id] = true; }

  // Starts the step budget of one statement's expression.
  void ResetBudget(const Expr& root);
  // `expected` may be null.
  const Solution& Solve(const Expr& expr, Type expected);
  // The value of a `return` or of a branch. An implicit one may be `Never`, or be discarded.
  const Solution& SolveResult(const Expr& expr, Type expected, bool is_implicit);
  // Records the typing of `root`, or why it has none. Returns its converted type, or null.
  Type Apply(const Expr& root, const Solution& solution);

  // The queries of CallSolver.
  const Solution& SolveArgument(const Operand& operand, Type type, bool needs_inout);
  // A function name or key path, as a function that takes `parameters`. `result` may be null.
  const Solution& SolveFunctionValue(const Expr& expr, Types parameters, Type result);
  // Visits each value that the closure returns, or null for `Void`, while Solve() sees the
  // closure's parameters with the types `parameters`. Returns why the closure cannot be typed, or
  // null.
  const Unknown* ForEachClosureResult(const Expr& expr, Types parameters,
                                      absl::FunctionRef<void(const Expr*)> visit);
  // Whether the closure `expr` has several statements, one of which has no typing when the closure
  // has the function type `type`. Solve() checks such statements only once it has chosen a type.
  bool HasMismatchInClosure(const Expr& expr, Type type);
  Type GetThrownType(const Closure& closure);

 private:
  struct MemoEntry {
    const MemoEntry* next = nullptr;
    Type expected = nullptr;
    const Solution* solution = nullptr;
  };

  // A name or member, and what the code does with it.
  struct NameUse {
    const Expr& name;
    const Expr* call = nullptr;  // The kCall whose callee it is, or `name` for a subscript.
    Type expected = nullptr;     // Of the call if there is one.
    // Set to use it as a function with these parameters. `expected` is then that of the result.
    std::optional<Types> parameters;

    const Expr& expr() const { return call != nullptr ? *call : name; }
  };

  // The result of looking up a name, and how its declarations are reached.
  struct NameTarget {
    const OverloadSet* overloads = nullptr;
    const Solution* base = nullptr;  // What is written before the dot.
    Type base_type = nullptr;
    bool is_static = false;
    bool is_base_unbound = false;
    bool has_implicit_self = false;
    bool is_delegation = false;
    const Local* nested_function = nullptr;
  };

  // During its lifetime, Solve() uses the inputs of one ClosureTyping.
  class ClosureScope {
   public:
    ClosureScope(ExprSolver& solver, const ClosureTyping& typing);
    ClosureScope(const ClosureScope&) = delete;
    ~ClosureScope();

   private:
    ExprSolver& solver_;
    uint32_t outer_scope_;
    Type outer_key_path_root_;
  };

  // expr_solver.cc
  const MemoEntry*& GetMemoList(const Expr& expr);
  const Solution* FindMemoized(const Expr& expr, Type expected);
  void SolveOperandsIteratively(const Expr& root, Type expected);
  const Solution& SolveInContext(const Expr& expr, Type expected);
  const Solution& Infer(const Expr& expr, Type expected);
  const Solution& Coerce(const Solution& solution, Type expected);
  const Solution& ForceUnwrap(const Solution& solution);
  Solution& MakeSolution(const Expr& expr, Type type,
                         absl::Span<const Solution* const> children = {});
  const Solution& MakeFailure(const Expr& expr, const Unknown* reason = nullptr);
  const Solution& MakeUnsupported(const Expr& expr, std::string_view construct);

  // solve_literal.cc
  const Solution& SolveScalarLiteral(const Expr& expr, Type expected);
  const Solution& SolveCollectionLiteral(const Expr& expr, Type expected);
  const Solution& SolveTuple(const Expr& expr, Type expected);
  const Solution* SolveAsTypeSugar(const Expr& expr);
  Type JoinTypes(absl::Span<const Expr* const> exprs);

  // solve_operation.cc
  const Solution& SolveAssignment(const Expr& expr);
  const Solution& SolveTernary(const Expr& expr, Type expected);
  const Solution& SolveUnwrap(const Expr& expr, Type expected);
  const Solution& SolveOptionalResult(const Expr& expr, Type expected);
  const Solution& SolveCast(const Expr& expr);
  const Solution& SolveMacroExpansion(const Expr& expr);
  bool IsImmutable(const Solution& solution);

  // solve_name.cc
  const Solution& SolveName(const NameUse& use);
  const Solution& SolveLocal(const NameUse& use);
  const Solution& SolveUnqualified(const NameUse& use);
  const Solution& SolveMember(const NameUse& use);
  TypeList GetAlternativeBaseTypes(const NameUse& use, const Solution& base);
  const Solution& SolveMemberOfBase(const NameUse& use, const Solution& base);
  const Solution& SolveTupleElement(const Expr& expr, const Solution& base);
  const Solution& SolveTarget(const NameUse& use, const NameTarget& target);
  const Solution& SolveTypeName(const Expr& expr, const NameTarget& target);
  Solution& MakeTypeExpr(const Expr& expr, Type instance);
  NameTarget LookupMember(Type base_type, Name name, bool is_static);

  // solve_call.cc
  const Solution& SolveCall(const Expr& expr, Type expected);
  const Solution& SolveOperator(const Expr& expr, Type expected);
  const Solution& SolveSubscript(const Expr& expr, Type expected);
  const Solution& SolveKeyPathApplication(const Expr& expr, const Solution& base);
  const Solution& SolveValueCall(const Expr& call, const Solution& callee, Type expected);
  const Solution& SolveConstruction(const Expr& call, const Solution& type, Type expected);
  const Solution& SolveDirectUse(const Expr& expr, const NameTarget& target,
                                 List<OverloadChoice> choices, Type expected);
  const Solution& SolveUnapplied(const NameUse& use, const NameTarget& target);
  std::optional<TypeList> FindOnlyParameterTypes(const NameUse& use, const NameTarget& target);
  const Solution& MakeApplication(const Expr& expr, const ArgumentList& arguments,
                                  const ResolvedCall& call, const NameTarget& target);

  // resolve_call.cc
  using Resolver = absl::FunctionRef<const ResolvedCall&(const ArgumentList&, Arena&, bool&)>;
  const ResolvedCall& ResolveCall(const ResolutionCache::Callee& callee, Resolver resolve,
                                  const ArgumentList& arguments, Type expected);
  const ResolvedCall& ResolveAmong(List<OverloadChoice> choices, const NameTarget& target,
                                   const ArgumentList& arguments, Type expected);
  const ResolvedCall& ResolveOperator(Name name, const ArgumentList& arguments, Type expected);

  // solve_closure.cc
  const Solution& SolveClosure(const Expr& expr, Type expected);
  const Solution& SolveClosureWithParameters(const Expr& expr, const Types* parameters,
                                             Type result);
  const Solution& SolveKeyPath(const Expr& expr, Type expected);
  const Solution& SolveKeyPathFrom(const Expr& expr, Type root, Type value);
  const Solution& SolveStatementExpr(const Expr& expr, Type expected);
  // The locals that `expr` uses and does not declare.
  List<const Local*> GetOuterLocals(const Expr& expr);
  ClosureTyping& GetClosureTyping(const Expr& expr, Types inputs);
  const Solution* BindClosureParameters(const Expr& expr, const Types* parameters,
                                        ClosureTyping*& typing);
  List<const Expr*> CollectResults(ClosureTyping& typing);
  Type InferResultType(ClosureTyping& typing, const Unknown*& unknown_reason);
  void ApplyClosure(const Solution& solution);

  // apply_solution.cc
  void ApplySuccess(const Solution& root);
  const Unknown* ExplainFailure(const Solution& failure);

  Sema& sema_;
  TypeTable& types_;
  InferenceCaches& caches_;
  KnownTypes& known_;
  StatementChecker& statements_;
  InferenceResult& result_;
  const Body& body_;
  Arena& arena_;
  const ModuleScope& module_;
  const Decl* context_;
  TypeRelations relations_;

  std::span<const MemoEntry*> memo_;                             // By ExprId.
  std::span<bool> is_assignable_;                                // By LocalId.
  absl::flat_hash_map<uint64_t, const MemoEntry*> scoped_memo_;  // By scope and ExprId.
  uint32_t scope_ = 0;
  uint32_t scope_count_ = 0;
  Type key_path_root_ = nullptr;
  // By expression, and the types of its inputs and then of its outer locals.
  absl::flat_hash_map<std::pair<const Expr*, Types>, ClosureTyping*> closure_typings_;
  absl::flat_hash_map<const Expr*, List<const Local*>> outer_locals_;
  // The typing whose statements `result_` holds, if their results were inferred.
  absl::flat_hash_map<const Expr*, const ClosureTyping*> recorded_typings_;
  int depth_ = 0;
  size_t step_count_ = 0;
  size_t step_limit_ = 0;
  size_t mismatch_count_ =
      0;  // The calls of Apply() for an expression that certainly has no typing.
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_EXPR_SOLVER_H_
