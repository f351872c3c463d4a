#ifndef DERIVCHECK_PROJECT_MANIFEST_INTERPRETER_H_
#define DERIVCHECK_PROJECT_MANIFEST_INTERPRETER_H_

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "absl/functional/function_ref.h"
#include "parse/parse_body.h"
#include "project/manifest/declarations.h"
#include "project/manifest/host.h"
#include "project/manifest/value.h"

namespace derivcheck::manifest {

struct Variable {
  Value value{.kind = Value::Kind::kUninitialized};
  uint32_t branch_id = 0;  // In which it was declared.
  Name type_hint;
};

// One call of a function or closure, or the top-level code.
struct Frame {
  const Closure* closure = nullptr;
  Frame* parent = nullptr;        // Of the enclosing code, for a closure.
  const Decl* context = nullptr;  // The type or extension, for a member.
  Name self_type;
  Variable* self = nullptr;
  Name result_hint;
  Value result{.kind = Value::Kind::kUninitialized};
  // The targets of the jumps that an unknown condition may have taken; null for `return`.
  std::vector<const Stmt*> possible_exits;
  absl::node_hash_map<const Local*, Variable> variables;
};

// Evaluates the top-level code of a manifest, with no effect outside this object. What it cannot
// evaluate is an unknown value. Under an unknown condition it runs both branches, and each write
// merges the new value with the old one. Each group of methods is defined in the file that heads
// it.
class Interpreter {
 public:
  Interpreter(const ParsedFile& file, const ManifestHost& host);

  // Returns the final value of the variable `package`, which lives as long as this object.
  Value EvaluatePackage();
  bool exceeded_limit() const { return heap_.is_exhausted(); }
  // Why the top-level code could not be parsed, or empty.
  std::string_view parse_failure() const { return parse_failure_; }
  // The first write to the property `name` of an unknown value, which may be any target.
  std::optional<Span> FindUnknownWrite(Name name) const;

 private:
  // statements.cc

  enum class Flow : uint8_t { kNext, kJump, kFallthrough, kTrap };
  // Code that runs only if the unknown condition at `origin` holds; `id` is 0 for all other code.
  struct Branch {
    uint32_t id = 0;
    Span origin;
  };

  // Counts a step and a level of recursion.
  class StepGuard {
   public:
    explicit StepGuard(Interpreter& interpreter);
    ~StepGuard() { --interpreter_.depth_; }
    StepGuard(const StepGuard&) = delete;
    StepGuard& operator=(const StepGuard&) = delete;

   private:
    Interpreter& interpreter_;
  };

  Flow Execute(const Stmt* statement);
  Flow ExecuteBreakable(const Stmt& statement);
  Flow ExecuteBlock(const Stmt& block);
  Flow ExecuteBinding(const Stmt& binding);
  Flow ExecuteFor(const Stmt& loop);
  Flow ExecuteWhile(const Stmt& loop);
  Flow ExecuteLoopBody(const Stmt& loop);
  Flow ExecuteSwitch(const Stmt& statement, const Value& subject, size_t first_clause);
  Flow ExecuteConditionally(Span origin, absl::FunctionRef<Flow()> execute);
  Flow ExecuteBranches(const Value& condition, absl::FunctionRef<Flow()> if_true,
                       absl::FunctionRef<Flow()> if_false);
  Value EvaluateConditions(List<Condition> conditions);
  // Binds the locals of `pattern`, and returns whether it matches.
  Value MatchPattern(const Pattern& pattern, const Value& value, Name hint = {});
  Value MatchElements(const Pattern& pattern, const Value& value);
  Variable& DeclareVariable(const Local& local, const Value& value, Name hint);
  Variable* FindVariable(const Expr& name);
  Value MergeWrite(const Value& old_value, const Value& new_value, uint32_t declaring_branch_id);

  // expressions.cc

  Value Evaluate(const Expr& expr, Name hint = {});
  Value EvaluateUnchecked(const Expr& expr, Name hint);
  Value EvaluateStringLiteral(const Expr& literal);
  Value EvaluateAggregate(const Expr& expr, Name hint);
  Value EvaluateStatementExpr(const Expr& expr, Name hint);
  Value EvaluateTernary(const Expr& expr, Name hint);
  Value EvaluateBinary(const Expr& expr, Name hint);
  Value EvaluateShortCircuit(const Expr& expr, const Value& left, Name hint);
  Value ApplyOperator(Name spelling, const Value& left, const Value& right, Span origin);
  Value EvaluateSubscript(const Expr& expr);
  Value MakeFunction(const Expr& expr, Name result_hint);
  Name GetTargetHint(const Expr& target);
  void Assign(const Expr& target, const Value& value);
  void AssignField(const Expr* base_expr, const Value& base, Name name, const Value& value,
                   Span origin);
  // `base_expr` is null for an implicit `self`.
  void WriteBack(const Expr* base_expr, const Value& value);

  // members.cc: name lookup and calls.

  // A name, with the arguments that it is called with, if any.
  struct Reference {
    Name name;
    const Expr* call = nullptr;
    const Expr* base_expr = nullptr;  // To which a mutating method writes.
    Name hint;                        // For the result.
    Span span;
  };

  Value EvaluateReference(const Expr& expr, const Expr* call, Name hint);
  Value EvaluateUnqualified(const Reference& reference);
  Value EvaluateStaticMember(Name type_name, const Reference& reference);
  Value EvaluateInstanceMember(const Value& base, const Reference& reference);
  Value Construct(Name type_name, const Reference& reference);
  Value ConstructUserType(const Decl& nominal, const Reference& reference);
  Value MakeCallRecord(Name type_name, const Reference& reference);
  // The only one of `decls` that has the highest positive rank and accepts the labels, or null.
  const Decl* SelectDecl(List<const Decl*> decls, const Reference& reference,
                         absl::FunctionRef<int(const Decl&)> get_rank);
  const Decl* SelectInstanceMember(const Value& base, const Reference& reference);
  Value EvaluateDecl(const Decl& decl, Name self_type, const Value* self,
                     const Reference& reference);
  Value EvaluateStoredVariable(const Decl& variable, Name self_type);
  Value CallDecl(const Decl& function, Frame& frame, const Reference& reference);
  Value CallValue(const Value& function, const Reference& reference);
  // Leaves the final values of the parameters in `arguments`, for those that are `inout`.
  Value CallFunction(const Value& function, std::vector<Value>& arguments, Name hint = {});
  Value EvaluateKeyPath(const Expr& path, const Value& root);
  // Treats the arguments as a function of unknown behavior would.
  Value CallUnknown(const Reference& reference, Span origin);
  Frame& NewFrame(const Decl* decl, Name self_type);
  Frame& NewClosureFrame(const Object& function, Name result_hint);
  Value Run(Frame& frame, const Stmt& block);
  Value RunBody(Frame& frame, const Body* body);
  const Body* GetBody(const Decl& decl, std::optional<uint32_t> parameter_index = std::nullopt);

  // library.cc: the standard library and Foundation. These return nullopt for any other member.

  std::optional<Value> EvaluateLibraryStatic(Name type_name, const Reference& reference);
  std::optional<Value> ConstructLibraryType(Name type_name, const Reference& reference);
  std::optional<Value> EvaluateStringMember(const Value& string, const Reference& reference);
  std::optional<Value> EvaluateRecordProperty(const Value& record, const Reference& reference);
  std::optional<std::string> FormatValue(const Value& value);
  Value GetEnvironment();

  // collections.cc: likewise.

  std::optional<Value> EvaluateCollectionProperty(const Value& collection, Name name, Span origin);
  std::optional<Value> CallCollectionMethod(const Value& collection, const Reference& reference);
  std::optional<Value> CallMutatingMethod(const Value& collection, const Reference& reference);
  Value MapElements(const Value& collection, const Reference& reference);
  // Keeps the elements for which the first argument is, or returns, `expected`.
  Value FilterElements(const Value& collection, const Reference& reference, bool expected);
  // Applies `predicate` if it is a function, and otherwise compares with it.
  Value TestElement(const Value& predicate, const Value& element);
  Value InsertUnique(const Value& set, const Value& element);
  Value ReduceElements(const Value& collection, const Reference& reference);
  Value SortElements(const Value& collection, const Reference& reference);
  Value JoinElements(const Value& collection, const Reference& reference);
  // Calls `function` with `element`, conditionally if the element may be absent.
  Value VisitElement(const Value& function, Value element, Name hint = {});

  const ParsedFile& file_;
  const ManifestHost& host_;
  DeclarationIndex declarations_;
  OperatorTable operators_;
  LocalDeclCache local_decls_;
  Arena syntax_arena_;
  absl::flat_hash_map<std::pair<const Decl*, std::optional<uint32_t>>, const Body*> bodies_;

  std::string_view parse_failure_;

  Heap heap_;
  std::deque<Frame> frames_;
  Frame* frame_ = nullptr;
  absl::flat_hash_map<Name, Variable*> globals_;
  absl::flat_hash_map<const Decl*, Value> static_values_;
  absl::flat_hash_map<Name, Span> unknown_writes_;
  std::optional<Value> environment_;
  Branch branch_;
  uint32_t branch_count_ = 0;
  const Stmt* jump_ = nullptr;            // The statement that caused Flow::kJump.
  Flow call_flow_ = Flow::kNext;          // kTrap once a call has not returned.
  const Expr* discarded_expr_ = nullptr;  // Of the innermost expression statement.
  int depth_ = 0;
};

}  // namespace derivcheck::manifest

#endif  // DERIVCHECK_PROJECT_MANIFEST_INTERPRETER_H_
