#include "typecheck/analysis/value_diagnostics.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "typecheck/autodiff/diagnostic_builders.h"
#include "typecheck/autodiff/edits.h"

namespace derivcheck {
namespace {

// The span of `borrowing` or `consuming` for the parameter `index`, with the blanks after it.
Span FindOwnershipModifier(const Function& function, uint32_t index) {
  if (function.IsSelf(index)) {
    const std::vector<Edit> edits = RemoveModifiers(*function.decl, {"borrowing", "consuming"});
    return edits.empty() ? Span() : edits[0].location.span;
  }
  for (const TypeRepr* type = function.parameters[index].type_repr;
       type != nullptr && type->kind == TypeReprKind::kAttributed; type = type->base) {
    if (type->name == "borrowing" || type->name == "consuming")
      return {type->span.begin, type->base->span.begin};
  }
  return {};
}

Diagnostic MakeTangentPropertyError(const TangentSpaces& spaces, Location location, Name name,
                                    const TangentProperty& tangent) {
  if (tangent.error == TangentPropertyError::kPropertyNotDifferentiable)
    return Diagnose<Code::kActivePropertyWithoutTangent>(location, name,
                                                         spaces.Print(tangent.property_type));
  const std::string parent = spaces.Print(tangent.parent_tangent);
  const std::string expected = spaces.Print(spaces.GetTangentType(tangent.property_type));
  switch (tangent.error) {
    case TangentPropertyError::kTangentNotStruct:
      return Diagnose<Code::kTangentNotStruct>(location, name, parent);
    case TangentPropertyError::kWrongType:
      return Diagnose<Code::kTangentMemberWrongType>(location, name, parent, expected);
    case TangentPropertyError::kNotStored:
      return Diagnose<Code::kTangentMemberNotStored>(location, name, parent);
    default:
      return Diagnose<Code::kTangentMemberMissing>(location, name, parent, expected);
  }
}

}  // namespace

Diagnostic DiagnoseMissingReturn(const TaskAnalysis& analysis) {
  const Span body = analysis.procedure.span;
  return WithDerivation(Diagnose<Code::kBodyNeverReturns>(
                            analysis.GetLocation({body.end - 1, body.end}),
                            DescribeProcedure(analysis.context.sema, analysis.procedure)),
                        analysis, ir::kNone);
}

Diagnostic DiagnoseBooleanSwitch(const TaskAnalysis& analysis, const ir::Instruction& branch) {
  Diagnostic diagnostic =
      Diagnose<Code::kBooleanSwitch>(analysis.GetLocation(branch.origin.anchor));
  diagnostic.notes.push_back(
      {analysis.GetLocation(branch.origin.span), "this is the first such pattern"});
  return WithDerivation(std::move(diagnostic), analysis, ir::kNone);
}

Diagnostic DiagnoseEnum(const TaskAnalysis& analysis, ir::ValueId value) {
  return WithDerivation(
      Diagnose<Code::kActiveEnum>(GetValueLocation(analysis, value), DescribeValue(analysis, value),
                                  DescribeType(analysis, value)),
      analysis, value);
}

Diagnostic DiagnoseValue(const TaskAnalysis& analysis, ir::ValueId value) {
  const bool is_element = analysis.procedure.FindDefinition(value, ir::Opcode::kElement) != nullptr;
  return WithDerivation(
      Diagnose<Code::kNonDifferentiableValue>(
          GetValueLocation(analysis, value),
          absl::StrCat(is_element ? "an element of " : "", DescribeValue(analysis, value)),
          DescribeType(analysis, value)),
      analysis, value);
}

Diagnostic DiagnoseCapturedVariable(const TaskAnalysis& analysis, ir::ValueId variable,
                                    const ir::Instruction* call) {
  Sema& sema = analysis.context.sema;
  const bool is_call = call != nullptr && call->Is(ir::Opcode::kCall);
  const ir::Procedure& captor =
      call != nullptr
          ? analysis.task.unit->procedures[is_call ? call->callee->procedure : call->index]
          : analysis.procedure;
  Diagnostic diagnostic = Diagnose<Code::kActiveCapturedVariable>(
      GetValueLocation(analysis, variable), DescribeValue(analysis, variable),
      captor.kind == ir::ProcedureKind::kNestedFunction ? DescribeProcedure(sema, captor)
                                                        : "a closure");
  // swiftc meets the variable's box as an argument if the call has an active result.
  if (is_call && std::ranges::any_of(ir::GetResults(*call), [&](ir::ValueId result) {
        return analysis.activity.IsActive(result);
      }))
    diagnostic.compiler_id = Describe(Code::kNonDifferentiableArgument).compiler_id;
  diagnostic.notes.push_back({analysis.GetLocation(captor.anchor), "it is captured here"});
  return WithDerivation(std::move(diagnostic), analysis, variable);
}

Diagnostic DiagnoseGlobalWrite(const TaskAnalysis& analysis, ir::ValueId global,
                               const ir::Instruction& write) {
  return WithDerivation(Diagnose<Code::kGlobalWrite>(analysis.GetLocation(write.origin.anchor),
                                                     DescribeValue(analysis, global)),
                        analysis, analysis.activity.GetSource(global));
}

Diagnostic DiagnoseTangentProperty(const TaskAnalysis& analysis, Location location,
                                   ir::ValueId value, const Decl& property,
                                   const TangentProperty& tangent) {
  Diagnostic diagnostic =
      MakeTangentPropertyError(analysis.spaces, location, property.name, tangent);
  if (tangent.parent_tangent->decl != nullptr) {
    diagnostic.notes.push_back(
        MakeNote(analysis.context.sema, *tangent.parent_tangent->decl, "this is the tangent type"));
  }
  return WithDerivation(std::move(diagnostic), analysis, value);
}

std::optional<Diagnostic> DiagnoseOwnership(const TaskAnalysis& analysis, const Function& function,
                                            ir::ValueId parameter) {
  const Span modifier = FindOwnershipModifier(function, parameter);
  if (modifier.empty()) return std::nullopt;
  const ir::Procedure& procedure = analysis.procedure;
  const List<ir::InstructionId> users = procedure.GetUsers(parameter);
  const auto use = std::ranges::find_if(users, [&](ir::InstructionId id) {
    const ir::Instruction& user = procedure.instructions[id];
    return user.result_count == 0 || analysis.activity.IsActive(user.first_result);
  });
  const bool is_borrowed = (function.parameters[parameter].flags & kBorrowingParameter) != 0;
  std::string_view replacement = is_borrowed ? "__shared" : "__owned";
  if (function.IsSelf(parameter)) replacement = is_borrowed ? "nonmutating" : "__consuming";
  Diagnostic diagnostic = Diagnose<Code::kOwnershipParameter>(
      analysis.GetLocation(use != users.end() ? procedure.instructions[*use].origin.anchor
                                              : modifier),
      is_borrowed ? "borrowing" : "consuming", function.parameters[parameter].name, replacement);
  diagnostic.fixes.push_back({absl::StrCat("Write '", replacement, "'"),
                              Applicability::kUnsafe,
                              {{analysis.GetLocation(modifier), absl::StrCat(replacement, " ")}}});
  return WithDerivation(std::move(diagnostic), analysis, parameter);
}

}  // namespace derivcheck
