#ifndef DERIVCHECK_TYPECHECK_LOWER_BODY_LOWERING_H_
#define DERIVCHECK_TYPECHECK_LOWER_BODY_LOWERING_H_

#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "ir/builder.h"
#include "typecheck/infer/inference_result.h"
#include "typecheck/lower/free_locals.h"
#include "typecheck/lower/member_semantics.h"

namespace derivcheck {

// Lowers one typed body to the IR. The result keeps those distinctions of swiftc's own lowering
// that activity analysis can observe: which values have addresses, which accessor an access calls,
// and where a tuple is split into its elements.
class BodyLowering {
 public:
  BodyLowering(Sema& sema, MemberSemanticsCache& members, ir::Builder& builder,
               const InferenceResult& types, ir::Unit& unit);

  void Run();

 private:
  using ValueId = ir::ValueId;
  using BlockId = ir::BlockId;
  using ValueList = absl::InlinedVector<ValueId, 6>;

  // A procedure is lowered after its parent, so that the builder works on one at a time.
  struct PendingProcedure {
    const Closure* closure = nullptr;
    const Stmt* block = nullptr;
    const Expr* autoclosure = nullptr;
    Type result_type = nullptr;
    std::vector<FreeLocal> captures;
  };
  // The value of a local, which is valid only in `procedure`.
  struct Slot {
    ir::ProcedureId procedure = ir::kNone;
    ValueId value = ir::kNone;
  };
  // A block, with the number of `defer` bodies that are still pending there.
  struct JumpTarget {
    BlockId block = ir::kNone;
    size_t defer_count = 0;
  };
  struct BreakScope {
    const Stmt* stmt;
    JumpTarget break_target;
    JumpTarget continue_target;
  };
  struct ErrorHandler {
    JumpTarget target;
    uint16_t call_flags = 0;
  };
  // Where the branches of an expression meet.
  struct Join {
    JumpTarget target;
    ValueList incoming;
  };
  // The setter call that ends a mutation of computed storage.
  struct Writeback {
    const Expr* expr;
    ValueId temporary;
    ValueList operands;  // The indices, then `self`.
  };
  using Writebacks = std::vector<Writeback>;

  // body_lowering.cc: procedures, locals and primitive instructions.
  ir::ProcedureId DeclareProcedure(ir::ProcedureKind kind, Span span, PendingProcedure pending);
  ir::ProcedureId DeclareClosure(const Expr& expr);
  ir::ProcedureId GetNestedFunction(const Local& local);
  // Returns false if the IR of `block` and its closures exceeds `max_size`.
  bool TryLowerBody(const Stmt& block, size_t max_size);
  void LowerProcedure(ir::ProcedureId id);
  void DeclareParameters(const PendingProcedure& pending);
  void AppendCaptures(ir::ProcedureId id, ir::Origin origin, ValueList& operands);
  ValueId EmitClosure(ir::ProcedureId id, ir::Origin origin, Type type);
  bool IsMutable(const Local& local) const;
  bool HasSlot(const Local& local) const { return slots_[local.id].procedure == current_; }
  void SetSlot(const Local& local, ValueId value);
  ValueId GetLocal(const Local& local, ir::Origin origin);
  void AllocateLocal(const Local& local);
  void BindLocal(const Local& local, ValueId value);
  ValueId Emit(ir::Opcode opcode, ir::Origin origin, Type type, ir::Operands operands = {});
  ValueId EmitTemporary(ValueId value, ir::Origin origin);
  ValueId EmitLoad(ValueId value, ir::Origin origin);
  ValueId EmitLiteral(const Expr& literal, ir::Origin origin, Type type);
  ValueId EmitPayload(ValueId value, ir::Origin origin, Type type, uint16_t flags = 0);
  ValueId EmitElement(ValueId tuple, uint32_t index, ir::Origin origin);
  ValueId SplitTuple(ValueId value, ir::Origin origin);
  ValueId EmitOpaque(const Unknown* reason, ir::Origin origin, List<FreeLocal> locals,
                     bool may_hold_function);
  ValueId EmitOpaqueExpr(const Expr& expr, const Unknown* reason = nullptr);
  ValueId EmitOpaqueOverAllLocals(const Unknown* reason, ir::Origin origin);
  Type GetType(ValueId value) { return builder_.GetValue(value).type; }
  bool IsAddress(ValueId value) { return builder_.GetValue(value).is_address; }
  bool IsOptional(Type type) const { return type != nullptr && type->decl == optional_decl_; }
  static ir::Origin GetOrigin(const Expr& expr);

  // lower_expr.cc
  ValueId LowerValue(const Expr& expr);  // An object of the converted type.
  ValueId LowerExpr(const Expr& expr);   // An object or address of the unconverted type.
  ValueId LowerTypedExpr(const Expr& expr, Type type);
  ValueId LowerReference(const Expr& expr, Type type);
  ValueId LowerCollectionLiteral(const Expr& expr, Type type);
  ValueId LowerTernary(const Expr& expr, Type type);
  ValueId LowerOptionalEvaluation(const Expr& expr, Type type);
  ValueId LowerStatementExpr(const Expr& expr, Type type);
  ValueList LowerValues(List<Argument> arguments);
  ValueId Convert(ValueId value, Type type, ir::Origin origin);
  void JumpToJoin(Join& join, ValueId value);
  ValueId FinishJoin(const Join& join, ir::Origin origin, Type type, uint8_t flags = 0);
  Type GetDeclaredType(const Expr& expr);

  // lower_call.cc
  ValueId LowerOperatorChain(const Expr& expr, Type type);
  ValueId LowerCall(const Expr& expr, Type type);
  ValueId LowerDeclCall(const Expr& expr, Type type);
  ValueId LowerFunctionReference(const Expr& expr, Type type);
  ValueList LowerArguments(const Expr& expr, Writebacks& writebacks);
  ValueId LowerArgument(const Expr& argument, const ParameterBinding& parameter,
                        Writebacks& writebacks);
  ValueId LowerSelf(const Expr& expr, bool is_mutated, Writebacks& writebacks);
  ir::Callee MakeCallee(const Expr& expr, const MemberSemantics& member, const Function& function);
  ValueId EmitCall(ir::Callee callee, ir::Origin origin, ValueList operands, Type type,
                   bool may_throw = false);
  ValueId EmitIntrinsic(Name description, ir::Origin origin, ValueList operands, Type type);

  // lower_storage.cc
  ValueId LowerStorageRead(const Expr& expr, Type type);
  ValueId LowerAddress(const Expr& expr, Writebacks& writebacks);
  ValueId LowerDeclaredAddress(const Expr& expr, Writebacks& writebacks);
  ValueId LowerStorageAddress(const Expr& expr, Writebacks& writebacks);
  void LowerAssignment(const Expr& target, ValueId value, ir::Origin origin);
  ValueId ProjectStorage(const Expr& expr, const MemberSemantics& member, bool is_mutated,
                         Writebacks& writebacks);
  ValueId EmitGlobal(const Decl& variable, ir::Origin origin, Type type);
  bool IsAccessedDirectly(const Expr& expr, const MemberSemantics& member, bool is_mutated) const;
  ValueList LowerAccessorOperands(const Expr& expr, const Function& accessor,
                                  Writebacks& writebacks);
  ValueId EmitGetter(const Expr& expr, ValueList operands, Type type);
  void EmitSetter(const Expr& expr, ValueId value, ValueList operands, ir::Origin origin);
  void EmitWritebacks(Writebacks& writebacks);

  // lower_stmt.cc
  void LowerStmt(const Stmt& stmt);
  void LowerOpaqueStmt(const Stmt& stmt);
  void LowerBlock(const Stmt& block);
  void LowerReturn(const Expr* expr, Span span);
  void LowerIf(const Stmt& stmt);
  void LowerGuard(const Stmt& stmt);
  void LowerLoop(const Stmt& stmt);
  void LowerSwitch(const Stmt& stmt);
  void LowerDo(const Stmt& stmt);
  void LowerClauses(const Stmt& stmt, ValueId subject, BlockId exit);
  void LowerConditions(List<Condition> conditions, BlockId failure, uint8_t branch_flags = 0);
  void LowerJump(const Stmt& stmt);
  JumpTarget CreateTarget() { return {builder_.CreateBlock(), defers_.size()}; }
  void EmitDefers(size_t remaining_count);
  void JumpTo(JumpTarget target);

  // lower_pattern.cc
  struct MatchContext {
    BlockId failure = ir::kNone;  // kNone if the pattern cannot fail.
    Span switch_keyword;          // Empty outside a `switch`.
  };
  void LowerPattern(const Pattern& pattern, ValueId value, const MatchContext& context);
  void AllocateBindings(const Pattern& pattern);

  Sema& sema_;
  MemberSemanticsCache& members_;
  ir::Builder& builder_;
  const InferenceResult& types_;
  const Body& body_;
  ir::Unit& unit_;
  const Decl* optional_decl_;
  const bool is_initializer_;

  std::deque<PendingProcedure> pending_;  // By ProcedureId.
  absl::flat_hash_map<const Local*, ir::ProcedureId> nested_functions_;
  std::vector<Slot> slots_;  // By LocalId.

  // The state of the procedure that is being lowered.
  ir::ProcedureId current_ = 0;
  absl::flat_hash_map<const Decl*, ValueId> script_globals_;
  std::vector<ir::ProcedureId> defers_;
  std::vector<BreakScope> break_scopes_;
  JumpTarget fallthrough_target_;
  ErrorHandler error_handler_;
  BlockId nil_target_ = ir::kNone;  // Of the innermost optional chain.
  Join* statement_join_ = nullptr;  // Of the innermost `if` or `switch` expression.
  std::pair<const Expr*, ValueId> lowered_operand_;  // See LowerOperatorChain().
  int depth_ = 0;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_LOWER_BODY_LOWERING_H_
