#include "typecheck/analysis/descriptions.h"

#include <bit>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace derivcheck {
namespace {

constexpr size_t kMaxQuotedBytes = 48;
constexpr size_t kMaxDerivationNotes = 4;

std::string_view DescribeRoot(TaskRoot::Kind kind) {
  switch (kind) {
    case TaskRoot::Kind::kAttribute:
      return "this attribute requires the derivative";
    case TaskRoot::Kind::kInheritedAttribute:
      return "this member witnesses a '@differentiable' requirement, which requires the derivative";
    case TaskRoot::Kind::kDifferential:
      return "this registers only a differential, so swiftc derives the pullback from the body";
    case TaskRoot::Kind::kConversion:
      return "this conversion to a '@differentiable' function type requires the derivative";
  }
  return "";
}

}  // namespace

std::string DescribeFunction(Sema& sema, const Function& function) {
  const Decl& decl = *function.decl;
  const TypePrinter printer(sema, decl);
  std::string text = "'";
  if (function.owner != nullptr)
    absl::StrAppend(&text, sema.nominals.GetQualifiedName(*function.owner), ".");
  absl::StrAppend(&text, decl.name);
  if (!decl.Is(DeclKind::kVar)) {
    std::vector<std::string> parameters;
    const size_t first = function.accessor == AccessorKind::kSet ? 1 : 0;
    for (const Parameter& parameter : function.declared_parameters().subspan(first)) {
      parameters.push_back(absl::StrCat(parameter.label, parameter.label.empty() ? "" : ": ",
                                        parameter.is_inout() ? "inout " : "",
                                        printer.Print(parameter.type),
                                        (parameter.flags & kVariadicParameter) != 0 ? "..." : ""));
    }
    absl::StrAppend(&text, "(", absl::StrJoin(parameters, ", "), ")");
  }
  if (decl.Is(DeclKind::kFunc) && !function.result->IsVoid())
    absl::StrAppend(&text, " -> ", printer.Print(function.result));
  if (function.accessor == AccessorKind::kSet) text += ".set";
  if (function.accessor == AccessorKind::kModify) text += "._modify";
  return text + "'";
}

std::string DescribeCallee(const TaskAnalysis& analysis, const ir::Instruction& instruction) {
  if (instruction.Is(ir::Opcode::kIterate)) return "this loop";
  const ir::Callee& callee = *instruction.callee;
  if (callee.function != nullptr) return DescribeFunction(analysis.context.sema, *callee.function);
  if (callee.kind == ir::CalleeKind::kValue)
    return DescribeValue(analysis, analysis.procedure.GetOperands(instruction).back());
  return callee.kind == ir::CalleeKind::kIntrinsic ? std::string(callee.description)
                                                   : "this closure";
}

std::string DescribeProcedure(Sema& sema, const ir::Procedure& procedure) {
  const Decl& decl = *procedure.decl;
  const bool is_function = procedure.kind <= ir::ProcedureKind::kNestedFunction &&
                           (decl.Is(DeclKind::kAccessor) || !decl.body.empty()) &&
                           !decl.IsStorage();
  if (is_function) return absl::StrCat("'", GetFullName(sema.functions.GetFunction(decl)), "'");
  return procedure.kind == ir::ProcedureKind::kBody ? "this code" : "this closure";
}

std::string DescribeValue(const TaskAnalysis& analysis, ir::ValueId id) {
  const ir::Procedure& procedure = analysis.procedure;
  if (const ir::Instruction* load = procedure.FindDefinition(id, ir::Opcode::kLoad))
    id = procedure.GetOperand(*load);
  const ir::Value& value = procedure.values[id];
  if (!value.name.empty()) return absl::StrCat("'", value.name, "'");
  const std::string_view text = analysis.task.unit->file->source->GetText(value.span);
  const bool is_quotable = !text.empty() && text.size() <= kMaxQuotedBytes &&
                           text.find_first_of("\t\r\n") == std::string_view::npos;
  return is_quotable ? absl::StrCat("'", text, "'") : "this value";
}

std::string DescribeType(const TaskAnalysis& analysis, ir::ValueId value) {
  const Type type = analysis.GetType(value);
  return type == nullptr ? "_" : analysis.spaces.Print(type);
}

Location GetValueLocation(const TaskAnalysis& analysis, ir::ValueId id) {
  const ir::Value& value = analysis.procedure.values[id];
  const ir::Instruction* definition = analysis.procedure.GetDefinition(id);
  const Span span =
      definition == nullptr || !value.name.empty() ? value.span : definition->origin.anchor;
  return analysis.GetLocation(span.empty() ? analysis.procedure.anchor : span);
}

ir::ValueId GetFirstActiveArgument(const TaskAnalysis& analysis, const ActiveCall& call) {
  return analysis.procedure.GetOperand(*call.instruction, std::countr_zero(call.parameters));
}

Diagnostic WithDerivation(Diagnostic diagnostic, const TaskAnalysis& analysis, ir::ValueId value) {
  const ir::Procedure& procedure = analysis.procedure;
  std::vector<ir::ValueId> variables;
  for (; value != ir::kNone; value = analysis.activity.GetSource(value)) {
    if (!procedure.values[value].name.empty() || analysis.activity.GetSource(value) == ir::kNone)
      variables.push_back(value);
  }
  // A long derivation keeps its first steps and its wrt parameter.
  if (variables.size() > kMaxDerivationNotes + 1)
    variables.erase(variables.begin() + kMaxDerivationNotes, variables.end() - 1);
  for (size_t i = 0; i + 1 < variables.size(); ++i) {
    // For a variable, the expression that is assigned says more than the declaration.
    const ir::ValueId source = analysis.activity.GetSource(variables[i]);
    const bool is_assigned =
        procedure.values[variables[i]].is_address && procedure.values[source].name.empty();
    diagnostic.notes.push_back(
        {GetValueLocation(analysis, is_assigned ? source : variables[i]),
         absl::StrCat(DescribeValue(analysis, variables[i]), " is derived from ",
                      DescribeValue(analysis, variables[i + 1]))});
  }
  const Task& task = analysis.task;
  if (!variables.empty()) {
    diagnostic.notes.push_back({GetValueLocation(analysis, variables.back()),
                                absl::StrCat("the derivative is with respect to ",
                                             DescribeValue(analysis, variables.back()))});
  }
  if (task.call.file != nullptr) {
    diagnostic.notes.push_back(
        {task.call, absl::StrCat("this call needs the derivative of ",
                                 DescribeProcedure(analysis.context.sema, procedure))});
  }
  diagnostic.notes.push_back({task.root.location, std::string(DescribeRoot(task.root.kind))});
  return diagnostic;
}

}  // namespace derivcheck
