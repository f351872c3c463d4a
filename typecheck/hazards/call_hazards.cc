// Active calls and conversions that crash swiftc or the program.

#include <algorithm>
#include <string_view>

#include "base/limits.h"
#include "ir/control_flow.h"
#include "typecheck/analysis/layout.h"
#include "typecheck/hazards/body_hazard_check.h"
#include "typecheck/hazards/hazard_check.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {

using ir::Opcode;

namespace {

// The first `@noDerivative` stored property, if a differentiable one follows it.
const Decl* FindInteriorNoDerivativeProperty(const Decl& nominal) {
  const Decl* first = nullptr;
  for (const Decl* property : GetStoredProperties(nominal)) {
    if (!HasNoDerivativeAttribute(*property)) {
      if (first != nullptr) return first;
    } else if (first == nullptr) {
      first = property;
    }
  }
  return nullptr;
}

// How the error of an active call is handled, if swiftc 6.3 cannot differentiate that.
std::string_view FindUnsupportedErrorPath(const ir::Procedure& procedure, const ActiveCall& call) {
  const ir::Instruction& instruction = *call.instruction;
  if (ir::IsInCycle(procedure, instruction)) return "in a loop";
  if (call.results == 0) return {};
  if (instruction.Has(ir::kInOptionalTry)) return "under 'try?'";
  if (!instruction.Has(ir::kInDoCatch)) return {};
  const bool is_returned = std::ranges::all_of(
      procedure.GetUsers(instruction.first_result),
      [&](ir::InstructionId id) { return procedure.instructions[id].Is(Opcode::kReturn); });
  const ir::BlockId handler = procedure.blocks[ir::FindBlock(procedure, instruction)].successors[1];
  return !is_returned && ir::CanReachReturn(procedure, handler)
             ? "whose error a 'catch' clause recovers from"
             : "";
}

bool IsForwardModeOperator(Sema& sema, const Function* function) {
  if (function == nullptr || !sema.modules.IsEmbedded(*function->decl)) return false;
  const Name name = function->decl->name;
  return name == "derivative" || name == "differential" || name == "valueWithDerivative" ||
         name == "valueWithDifferential";
}

void CheckForwardMode(AnalysisContext& context, const Conversion& conversion,
                      std::vector<Diagnostic>& diagnostics) {
  const ir::Procedure& procedure = conversion.procedure;
  for (ir::InstructionId id : procedure.GetUsers(conversion.instruction.first_result)) {
    const ir::Instruction& user = procedure.instructions[id];
    if (!user.Is(Opcode::kCall) || !IsForwardModeOperator(context.sema, user.callee->function))
      continue;
    if (const DifferentiabilityWitness* witness = conversion.source.witness) {
      const auto is_differential = [&](const DifferentiabilityWitness& other) {
        return other.Is(DifferentiabilityWitness::Kind::kDifferential) &&
               other.HasSameWrt(*witness);
      };
      ModuleScope& module = context.sema.modules.GetParentModule(*procedure.decl);
      if (std::ranges::any_of(context.witnesses.GetWitnesses(*witness->original, module),
                              is_differential))
        continue;
    }
    Diagnostic warning = Diagnose<Code::kForwardModeTrap>(
        conversion.unit.GetLocation(user.origin.anchor), user.callee->function->decl->name);
    warning.notes.push_back({conversion.unit.GetLocation(conversion.function.origin.anchor),
                             "this function has no registered differential"});
    diagnostics.push_back(std::move(warning));
  }
}

// swiftc wraps a method in a closure, and clients cannot reach the derivative of a closure.
void CheckSerializedConversion(Sema& sema, const Conversion& conversion,
                               std::vector<Diagnostic>& diagnostics) {
  const Function* function =
      conversion.function.Is(Opcode::kFunction) ? conversion.function.callee->function : nullptr;
  if (function != nullptr && function->owner == nullptr) return;
  const Location location = conversion.unit.GetLocation(conversion.function.origin.span);
  Diagnostic warning =
      conversion.body_kind == Body::Kind::kDefaultArgument
          ? Diagnose<Code::kDefaultArgument>(location, function != nullptr ? "method" : "closure")
          : Diagnose<Code::kInlinableMethodConversion>(location);
  warning.notes.push_back(
      function != nullptr
          ? MakeNote(sema, *function->decl, "this is the method")
          : MakeNote(sema, *conversion.procedure.decl, "other modules can call this"));
  diagnostics.push_back(std::move(warning));
}

}  // namespace

// The pullback of a memberwise initializer numbers the properties that have tangents as if they
// were all of them.
void CheckMemberwiseCall(BodyHazardCheck& check, const ActiveCall& call) {
  if (!call.source.Is(DerivativeSource::Kind::kSynthesized)) return;
  const Function& function = *call.callee().function;
  const Decl* skipped = function.decl->Is(DeclKind::kInit)
                            ? FindInteriorNoDerivativeProperty(*function.owner)
                            : nullptr;
  if (skipped == nullptr) return;
  const bool is_affected =
      std::ranges::any_of(GetStoredProperties(*function.owner), [&](const Decl* property) {
        const auto parameter =
            std::ranges::find(function.parameters, property->name, &Parameter::name);
        // An assertion in older compilers fails for any active argument.
        return parameter != function.parameters.end() && !HasNoDerivativeAttribute(*property) &&
               ContainsIndex(call.parameters, parameter - function.parameters.begin()) &&
               (property->name_span.begin > skipped->name_span.begin ||
                check.sema.options.compiler < kSwift63);
      });
  if (!is_affected || !IsLoadable(check.sema, check.sema.resolver.GetSelfType(*function.owner)))
    return;
  check.Warn(Diagnose<Code::kMemberwiseInitializer>(check.GetLocation(*call.instruction),
                                                    function.owner->name, skipped->name),
             {MakeNote(check.sema, *skipped, "this property has no tangent, and a later one has")});
}

void CheckThrowingCall(BodyHazardCheck& check, const ActiveCall& call) {
  if (!call.instruction->Has(ir::kMayThrow)) return;
  const Location location = check.GetLocation(*call.instruction);
  const Function* function = call.callee().function;
  if (check.sema.options.compiler < kSwift63) {
    if (function == nullptr || !check.sema.modules.IsEmbedded(*function->decl))
      check.Warn(
          Diagnose<Code::kThrowingCall>(location, DescribeProcedure(check.sema, check.procedure)));
    return;
  }
  if (++check.throwing_call_count > kMaxHazardSearches) return;
  const std::string_view shape = FindUnsupportedErrorPath(check.procedure, call);
  if (shape.empty()) return;
  const bool is_coalescing = function != nullptr && function->decl->name == "??";
  check.Warn(Diagnose<Code::kErrorPathCrash>(
      location, DescribeCallee(check.analysis, *call.instruction), shape,
      is_coalescing ? "use 'if let'"
                    : "move the call into a function of its own that uses 'try!'"));
}

// The pullback has to make a zero tangent for `self`, whose type it cannot name.
void CheckExistentialCall(BodyHazardCheck& check, const ActiveCall& call) {
  const DifferentiabilityWitness* witness = call.source.witness;
  if (call.callee().kind != ir::CalleeKind::kRequirement || witness == nullptr ||
      !witness->original->has_self)
    return;
  const Type self = check.analysis.GetType(check.procedure.GetOperands(*call.instruction).back());
  if (self == nullptr ||
      !ContainsIndex(MakeIndexMask(witness->wrt()), witness->original->self_index()) ||
      (!self->Is(TypeKind::kExistential) && !self->IsNominal(DeclKind::kProtocol)))
    return;
  check.Warn(Diagnose<Code::kExistentialSelfCrash>(check.GetLocation(*call.instruction),
                                                   GetFullName(*witness->original)),
             {check.analysis.context.witnesses.MakeWitnessNote(*witness)});
}

// A vtable has entries only for the derivatives that `@differentiable` declares.
void CheckOverridableCall(BodyHazardCheck& check, const ActiveCall& call) {
  const DifferentiabilityWitness* witness = call.source.witness;
  if (call.callee().kind != ir::CalleeKind::kOverridable || witness == nullptr ||
      !witness->is_custom())
    return;
  const auto is_declared = [&](const DifferentiabilityWitness& other) {
    return !other.is_custom() && other.HasSameWrt(*witness);
  };
  ModuleScope& module = check.sema.modules.GetParentModule(*check.procedure.decl);
  if (std::ranges::any_of(check.analysis.context.witnesses.GetWitnesses(*witness->original, module),
                          is_declared))
    return;
  check.Warn(Diagnose<Code::kOverridableDerivativeOnly>(check.GetLocation(*call.instruction),
                                                        GetFullName(*witness->original)),
             {check.analysis.context.witnesses.MakeWitnessNote(*witness)});
}

void CheckConversionHazards(AnalysisContext& context, const Conversion& conversion,
                            std::vector<Diagnostic>& diagnostics) {
  if (conversion.source.IsFailure() || conversion.source.unknown_reason != nullptr) return;
  CheckForwardMode(context, conversion, diagnostics);
  for (ir::InstructionId id : conversion.procedure.GetUsers(conversion.instruction.first_result)) {
    CheckReduceCall(context, conversion.unit, conversion.procedure,
                    conversion.procedure.instructions[id], diagnostics);
  }
  if (conversion.is_serialized) CheckSerializedConversion(context.sema, conversion, diagnostics);
  CheckClientUse(context, *conversion.procedure.decl, conversion.source,
                 conversion.unit.GetLocation(conversion.function.origin.anchor), diagnostics);
}

}  // namespace derivcheck
