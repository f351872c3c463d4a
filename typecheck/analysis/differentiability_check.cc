#include "typecheck/analysis/differentiability_check.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/limits.h"
#include "typecheck/analysis/call_diagnostics.h"
#include "typecheck/analysis/layout.h"
#include "typecheck/analysis/value_diagnostics.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {

using ir::Opcode;
using ir::ValueId;

namespace {

class DifferentiabilityCheck {
 public:
  explicit DifferentiabilityCheck(TaskAnalysis& analysis)
      : analysis_(analysis),
        sema_(analysis.context.sema),
        procedure_(analysis.procedure),
        activity_(analysis.activity) {}

  void Run() {
    if (procedure_.parameter_count + procedure_.capture_count > kMaxDifferentiatedParameters)
      return MarkLimitExceeded(procedure_.anchor);
    if (std::ranges::find(procedure_.instructions, Opcode::kReturn, &ir::Instruction::opcode) ==
        procedure_.instructions.end())
      return analysis_.errors.push_back(DiagnoseMissingReturn(analysis_));
    for (const ir::Instruction& instruction : procedure_.instructions) {
      if (IsPastErrorLimit()) return;
      CheckInstruction(instruction);
    }
    for (ValueId value = 0; value < procedure_.values.size() && !IsPastErrorLimit(); ++value) {
      if (activity_.IsActive(value)) CheckActiveValue(value);
    }
  }

 private:
  bool IsPastErrorLimit() const { return barrier_count_ >= kMaxValueErrorsPerBody; }

  void MarkUnverified(const Unknown* reason, Span span) {
    if (reason == nullptr || analysis_.unknown_reason != nullptr) return;
    analysis_.unknown_reason = reason;
    analysis_.unknown_span = span;
  }

  void MarkLimitExceeded(Span span) {
    MarkUnverified(sema_.types.MakeUnknown(absl::StrCat("a function exceeds the limit of ",
                                                        kMaxDifferentiatedParameters,
                                                        " parameters, captures or results")),
                   span);
  }

  void RejectValue(ValueId value, Diagnostic diagnostic) {
    analysis_.errors.push_back(std::move(diagnostic));
    ++barrier_count_;
    activity_.AddBarrier(value);
  }

  // An unknown type makes the task unverified, and counts as differentiable.
  bool LacksTangent(ValueId value) {
    const Tristate has_tangent = analysis_.HasTangent(value);
    MarkUnverified(has_tangent.unknown_reason(), procedure_.values[value].span);
    return has_tangent.no();
  }

  void CheckInstruction(const ir::Instruction& instruction) {
    switch (instruction.opcode) {
      case Opcode::kCall:
        // Each error removes some activity, so the call may have become valid or inactive.
        while (!CheckCall(instruction) && !IsPastErrorLimit()) continue;
        return;
      case Opcode::kIterate:
        return CheckIteration(instruction);
      case Opcode::kArray:
        return CheckArrayElements(instruction);
      case Opcode::kOpaque:
        return CheckOpaque(instruction);
      case Opcode::kBranch:
        if (instruction.Has(ir::kBooleanSwitch) &&
            std::exchange(last_boolean_switch_, instruction.origin.anchor) !=
                instruction.origin.anchor)
          analysis_.errors.push_back(DiagnoseBooleanSwitch(analysis_, instruction));
        return;
      default:
        return;
    }
  }

  void CheckOpaque(const ir::Instruction& opaque) {
    const List<ValueId> operands = procedure_.GetOperands(opaque);
    const auto may_be_varied = [&](ValueId value) {
      return activity_.GetVaried(value) != Certainty::kNo;
    };
    const auto may_be_useful = [&](ValueId value) {
      return activity_.GetUseful(value) != Certainty::kNo;
    };
    if (std::ranges::any_of(operands, may_be_varied) &&
        (may_be_useful(opaque.first_result) ||
         std::ranges::any_of(operands.first(opaque.index), may_be_useful)))
      MarkUnverified(opaque.unknown_reason, opaque.origin.anchor);
  }

  // A generic function writes its result straight into the array's buffer. That is active, so
  // swiftc differentiates the call even if it is to `withoutDerivative(at:)`.
  void CheckArrayElements(const ir::Instruction& array) {
    if (!activity_.IsActive(array.first_result)) return;
    for (ValueId element : procedure_.GetOperands(array)) {
      const ir::Instruction* call = procedure_.FindDefinition(element, Opcode::kCall);
      if (call == nullptr || !call->callee->is_nonvarying || call->operand_count != 1 ||
          !sema_.modules.IsEmbedded(*call->callee->function->decl) ||
          !activity_.IsVaried(procedure_.GetOperand(*call)))
        continue;
      analysis_.errors.push_back(DiagnoseBarrierElement(analysis_, *call));
    }
  }

  void CheckIteration(const ir::Instruction& iterate) {
    if (!activity_.IsActive(iterate.first_result)) return;
    const ValueId sequence = procedure_.GetOperand(iterate);
    if (LacksTangent(sequence))
      return RejectValue(sequence, DiagnoseArgument(analysis_, iterate, sequence));
    RejectValue(iterate.first_result, DiagnoseIteration(analysis_, iterate));
  }

  // The active value, or element of a tuple, that has no tangent; or kNone.
  ValueId FindActiveWithoutTangent(ValueId value) {
    if (!activity_.IsActive(value)) return ir::kNone;
    const ir::Instruction* tuple = procedure_.FindDefinition(value, Opcode::kTuple);
    if (tuple == nullptr) return LacksTangent(value) ? value : ir::kNone;
    for (ValueId element : procedure_.GetOperands(*tuple)) {
      if (const ValueId found = FindActiveWithoutTangent(element); found != ir::kNone) return found;
    }
    return ir::kNone;
  }

  // Returns false after an error that has changed the activity.
  bool CheckCall(const ir::Instruction& instruction) {
    const ir::Callee& callee = *instruction.callee;
    const List<ValueId> operands = procedure_.GetOperands(instruction);
    ActiveCall call{.instruction = &instruction};
    for (uint32_t i = 0; i < instruction.result_count; ++i) {
      if (activity_.IsActive(instruction.first_result + i)) call.results |= MakeIndexMask(i);
    }
    bool has_active_inout = false;
    const size_t input_count =
        callee.kind == ir::CalleeKind::kValue ? callee.argument_count : operands.size();
    for (size_t i = 0; i < input_count; ++i) {
      const bool is_address = procedure_.values[operands[i]].is_address;
      if (is_address && i >= callee.argument_count) {
        if (call.results == 0 || !IsBoxed(instruction, operands[i]) ||
            !activity_.IsVaried(operands[i]))
          continue;
        RejectValue(operands[i], DiagnoseCapturedVariable(analysis_, operands[i], &instruction));
        return false;
      }
      if (!activity_.IsActive(operands[i])) continue;
      call.parameters |= MakeIndexMask(i);
      has_active_inout |= is_address;
    }
    if (std::max<size_t>(input_count, instruction.result_count) > kMaxDifferentiatedParameters)
      MarkLimitExceeded(instruction.origin.anchor);
    if (call.parameters == 0 || (call.results == 0 && !has_active_inout)) return true;
    if (!CheckCallTypes(call)) return false;

    if (callee.kind == ir::CalleeKind::kValue) {
      const Type type = analysis_.GetType(operands.back());
      if (type == nullptr) return true;
      call.source.kind = type->IsDifferentiableFunction()
                             ? DerivativeSource::Kind::kFunctionValue
                             : DerivativeSource::Kind::kPlainFunctionValue;
    } else {
      call.source = analysis_.context.derivatives.Lookup(callee, call.parameters, analysis_.spaces,
                                                         analysis_.task.is_serialized);
    }
    MarkUnverified(call.source.unknown_reason, instruction.origin.anchor);
    call.error_index = analysis_.errors.size();
    if (call.source.IsFailure()) analysis_.errors.push_back(DiagnoseCall(analysis_, call));
    if (call.source.Is(DerivativeSource::Kind::kSynthesized)) CheckSynthesizedCallee(call);
    analysis_.calls.push_back(call);
    return true;
  }

  bool CheckCallTypes(const ActiveCall& call) {
    const ir::Instruction& instruction = *call.instruction;
    const List<ValueId> operands = procedure_.GetOperands(instruction);
    const Type value_type =
        call.callee().kind == ir::CalleeKind::kValue ? analysis_.GetType(operands.back()) : nullptr;
    for (size_t i = 0; i < operands.size(); ++i) {
      if (!ContainsIndex(call.parameters, i)) continue;
      if (value_type != nullptr && value_type->IsDifferentiableFunction() &&
          (value_type->parameters()[i]->flags() & kNoDerivativeParameter) != 0) {
        RejectValue(operands[i], DiagnoseNoDerivativeArgument(analysis_, instruction, i));
        return false;
      }
      if (const ValueId value = FindActiveWithoutTangent(operands[i]); value != ir::kNone) {
        RejectValue(value, DiagnoseArgument(analysis_, instruction, value));
        return false;
      }
    }
    for (ValueId result : ir::GetResults(instruction)) {
      if (!activity_.IsActive(result) || !LacksTangent(result)) continue;
      RejectValue(result, DiagnoseResult(analysis_, call, result));
      return false;
    }
    return true;
  }

  // The pullback of a memberwise initializer, or of a stored property's accessor, uses the
  // corresponding properties of the tangent.
  void CheckSynthesizedCallee(const ActiveCall& call) {
    const Function& function = *call.callee().function;
    const ir::Instruction& instruction = *call.instruction;
    const ValueId argument = GetFirstActiveArgument(analysis_, call);
    const auto check = [&](ValueId parent, const Decl& property) {
      if (HasNoDerivativeAttribute(property)) return;
      const TangentProperty tangent = analysis_.context.tangents.GetTangentProperty(
          analysis_.spaces, analysis_.GetType(parent), property);
      MarkUnverified(tangent.unknown_reason, instruction.origin.anchor);
      if (tangent.error == TangentPropertyError::kNone ||
          tangent.parent_tangent->decl->Has(DeclFlag::kImplicit))
        return;
      Diagnostic error = DiagnoseTangentProperty(analysis_, GetNameLocation(*function.decl),
                                                 argument, property, tangent);
      error.notes.insert(error.notes.begin(), {analysis_.GetLocation(instruction.origin.anchor),
                                               "this use needs the property's tangent"});
      analysis_.errors.push_back(std::move(error));
    };
    if (function.decl->Is(DeclKind::kInit)) {
      for (const Decl* property : GetStoredProperties(*function.owner)) {
        if (!CheckWrappedProperty(call, *property)) return;
        check(instruction.first_result, *property);
      }
    } else if (function.decl->Is(DeclKind::kVar) && function.has_self) {
      check(procedure_.GetOperands(instruction).back(), *function.decl);
    }
  }

  // A memberwise initializer stores the wrapper, for which the tangent has no property.
  bool CheckWrappedProperty(const ActiveCall& call, const Decl& property) {
    const std::vector<const Decl*> wrappers = GetPropertyWrappers(sema_, property);
    const Type type = analysis_.GetType(call.instruction->first_result);
    if (wrappers.empty() || HasNoDerivativeAttribute(property) ||
        analysis_.spaces.GetTangentType(type) == type)
      return true;
    if (const Unknown* unknown = AsUnknown(wrappers[0])) {
      MarkUnverified(unknown, call.instruction->origin.anchor);
    } else {
      analysis_.errors.push_back(DiagnoseWrappedProperty(analysis_, call, property, *wrappers[0]));
    }
    return false;
  }

  // A nested function receives a captured local variable in a heap box, which has no tangent.
  // So does a closure that is converted to a `@differentiable` type.
  bool IsBoxed(const ir::Instruction& user, ValueId address) const {
    if (user.Is(Opcode::kClosure)) {
      return std::ranges::any_of(procedure_.GetUsers(user.first_result),
                                 [this](ir::InstructionId id) {
                                   return procedure_.instructions[id].Is(Opcode::kDifferentiate);
                                 });
    }
    return user.Is(Opcode::kCall) && user.callee->kind == ir::CalleeKind::kNested &&
           procedure_.FindDefinition(address, Opcode::kAllocate) != nullptr &&
           std::ranges::count(procedure_.GetOperands(user).subspan(user.callee->argument_count),
                              address) > 0;
  }

  void CheckActiveValue(ValueId id) {
    const ir::Value& value = procedure_.values[id];
    const ir::Instruction* definition = procedure_.GetDefinition(id);
    if (value.type != nullptr && value.type->IsNominal(DeclKind::kEnum) &&
        !value.type->IsUnknown() && value.type->decl != sema_.GetStdlibDecl("Optional"))
      return RejectValue(id, DiagnoseEnum(analysis_, id));
    if (definition == nullptr) {
      if (value.is_address && procedure_.IsCapture(id))
        return RejectValue(id, DiagnoseCapturedVariable(analysis_, id, nullptr));
      CheckOwnership(id);
    } else if (definition->Is(Opcode::kField) || definition->Is(Opcode::kReferenceField)) {
      return CheckProperty(*definition);
    } else if (definition->Is(Opcode::kAllocate)) {
      if (!CheckBoxing(id)) return;
    } else if (definition->Has(ir::kScriptGlobal)) {
      if (const ir::Instruction* write = FindWrite(id))
        return RejectValue(id, DiagnoseGlobalWrite(analysis_, id, *write));
    } else if (value.is_address) {
      return;
    }
    if (LacksTangent(id)) RejectValue(id, DiagnoseValue(analysis_, id));
  }

  bool CheckBoxing(ValueId address) {
    for (ir::InstructionId user : procedure_.GetUsers(address)) {
      if (!IsBoxed(procedure_.instructions[user], address)) continue;
      Diagnostic error =
          DiagnoseCapturedVariable(analysis_, address, &procedure_.instructions[user]);
      RejectValue(address, std::move(error));
      return false;
    }
    return true;
  }

  void CheckProperty(const ir::Instruction& projection) {
    const TangentProperty tangent = analysis_.context.tangents.GetTangentProperty(
        analysis_.spaces, analysis_.GetType(procedure_.GetOperand(projection)), *projection.decl);
    MarkUnverified(tangent.unknown_reason, projection.origin.anchor);
    if (tangent.error == TangentPropertyError::kNone) return;
    RejectValue(projection.first_result,
                DiagnoseTangentProperty(analysis_, analysis_.GetLocation(projection.origin.anchor),
                                        projection.first_result, *projection.decl, tangent));
  }

  void CheckOwnership(ValueId parameter) {
    if (procedure_.kind > ir::ProcedureKind::kNestedFunction || procedure_.IsCapture(parameter))
      return;
    const Function& function = sema_.functions.GetFunction(*procedure_.decl);
    if (parameter >= function.parameters.size()) return;
    const unsigned flags = function.parameters[parameter].flags;
    // swiftc wraps such a value in a move-only type, unless it is borrowed by address.
    if ((flags & kOwnershipFlags) == 0 ||
        ((flags & kBorrowingParameter) != 0 && !IsLoadable(sema_, analysis_.GetType(parameter))))
      return;
    if (std::optional<Diagnostic> error = DiagnoseOwnership(analysis_, function, parameter))
      analysis_.errors.push_back(*std::move(error));
  }

  // The first store to `address` or to a part of it, or call that takes it `inout`; or null.
  const ir::Instruction* FindWrite(ValueId address) const {
    for (ir::InstructionId id : procedure_.GetUsers(address)) {
      const ir::Instruction& user = procedure_.instructions[id];
      if (user.Is(Opcode::kStore) || user.Is(Opcode::kCall)) return &user;
      const ir::Instruction* write = user.IsProjection() ? FindWrite(user.first_result) : nullptr;
      if (write != nullptr) return write;
    }
    return nullptr;
  }

  TaskAnalysis& analysis_;
  Sema& sema_;
  const ir::Procedure& procedure_;
  Activity& activity_;
  size_t barrier_count_ = 0;
  Span last_boolean_switch_;
};

}  // namespace

void CheckDifferentiability(TaskAnalysis& analysis) { DifferentiabilityCheck(analysis).Run(); }

}  // namespace derivcheck
