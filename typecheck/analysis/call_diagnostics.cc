#include "typecheck/analysis/call_diagnostics.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "typecheck/analysis/rewrites.h"
#include "typecheck/autodiff/wrt_set.h"

namespace derivcheck {
namespace {

// Why a function without a derivative cannot get one from its body.
std::string ExplainInvisibleBody(Sema& sema, const FailedLookup& lookup) {
  const Function* function = lookup.callee.function;
  if (function == nullptr) return "the standard library has no derivative for it";
  if (lookup.source.Is(DerivativeSource::Kind::kNoBody)) return "it has no derivative and no body";
  if (lookup.source.Is(DerivativeSource::Kind::kOtherFile)) {
    return "it has no derivative, and its body is in another file; only a per-file build, such as "
           "a debug build, gives this error";
  }
  return absl::StrCat("it has no such derivative, and its body is in module '",
                      sema.modules.GetParentModule(*function->decl).name, "'");
}

Diagnostic MakeLookupError(const FailedLookup& lookup, const TangentSpaces& caller) {
  using Kind = DerivativeSource::Kind;
  Sema& sema = caller.sema();
  const DerivativeSource& source = lookup.source;
  switch (source.kind) {
    case Kind::kPlainFunctionValue:
      return Diagnose<Code::kOpaqueFunctionValue>(lookup.location, lookup.subject);
    case Kind::kUnmarkedMember:
      return lookup.callee.kind == ir::CalleeKind::kRequirement
                 ? Diagnose<Code::kRequirementNotDifferentiable>(lookup.location, lookup.subject)
                 : Diagnose<Code::kClassMemberNotDifferentiable>(lookup.location, lookup.subject);
    case Kind::kNarrowMember:
      return Diagnose<Code::kMemberWrtTooNarrow>(
          lookup.location, lookup.subject, PrintWrt(*lookup.callee.function, source.witness->wrt()),
          PrintWrt(*lookup.callee.function, ListIndices(lookup.wrt)));
    case Kind::kUnmetRequirement: {
      const List<Type> substitutions = lookup.callee.substitutions;
      const Requirement unmet = sema.types.Substitute(
          *source.unmet_requirement, Types(substitutions.data(), substitutions.size()));
      return Diagnose<Code::kDerivativeRequirementUnmet>(lookup.location, lookup.subject,
                                                         caller.printer().Print(unmet));
    }
    case Kind::kNotInlinable:
      return Diagnose<Code::kDerivativeNotExported>(lookup.location, lookup.subject);
    case Kind::kReadAccessor:
      return Diagnose<Code::kReadAccessor>(lookup.location, lookup.subject);
    default:
      return Diagnose<Code::kCalleeNotDifferentiable>(lookup.location, lookup.subject,
                                                      ExplainInvisibleBody(sema, lookup));
  }
}

std::string ExplainArgumentType(const TaskAnalysis& analysis, const ir::Instruction& user,
                                ir::ValueId argument) {
  const Type type = analysis.GetType(argument);
  if (type->Is(TypeKind::kFunction)) {
    return absl::StrCat("this closure captures ",
                        DescribeValue(analysis, analysis.activity.GetSource(argument)),
                        ", and a closure has no tangent");
  }
  if (user.Is(ir::Opcode::kCall) && user.callee->kind == ir::CalleeKind::kIntrinsic &&
      analysis.procedure.FindDefinition(argument, ir::Opcode::kArray) != nullptr) {
    return absl::StrCat("it contains ",
                        DescribeValue(analysis, analysis.activity.GetSource(argument)),
                        " and its result is used");
  }
  return absl::StrCat("the active argument ", DescribeValue(analysis, argument),
                      " has the non-differentiable type '", DescribeType(analysis, argument), "'");
}

}  // namespace

Diagnostic DiagnoseFailedLookup(const FailedLookup& lookup, const TangentSpaces& caller) {
  Sema& sema = caller.sema();
  Diagnostic diagnostic = MakeLookupError(lookup, caller);
  const Function* function = lookup.callee.function;
  if (function == nullptr || sema.modules.IsEmbedded(*function->decl)) return diagnostic;
  diagnostic.notes.push_back(
      lookup.source.witness != nullptr
          ? Note{lookup.source.witness->location(), "this is the attribute that applies"}
          : MakeNote(sema, *function->decl, absl::StrCat(lookup.callee_name, " is declared here")));
  return WithFix(std::move(diagnostic), MakeAttributeFix(lookup, caller));
}

Diagnostic DiagnoseCall(const TaskAnalysis& analysis, const ActiveCall& call) {
  std::vector<std::string> arguments;
  for (uint32_t index : ListIndices(call.parameters))
    arguments.push_back(
        DescribeValue(analysis, analysis.procedure.GetOperand(*call.instruction, index)));
  const std::string callee = DescribeCallee(analysis, *call.instruction);
  const std::string subject =
      absl::StrCat(callee, " with respect to ", absl::StrJoin(arguments, " and "));
  Diagnostic diagnostic =
      DiagnoseFailedLookup({call.callee(), call.parameters, call.source,
                            analysis.GetLocation(call.instruction->origin.anchor), callee, subject},
                           analysis.spaces);
  return WithDerivation(WithFix(std::move(diagnostic), MakeHigherOrderFix(analysis, call)),
                        analysis, GetFirstActiveArgument(analysis, call));
}

Diagnostic DiagnoseArgument(const TaskAnalysis& analysis, const ir::Instruction& user,
                            ir::ValueId argument) {
  // swiftc reports a constant where its value is formed, and a variable where it is passed.
  const ir::Instruction* binding = analysis.procedure.FindDefinition(argument, ir::Opcode::kBind);
  const ir::ValueId formed =
      binding != nullptr ? analysis.procedure.GetOperand(*binding) : argument;
  const Location location = analysis.procedure.values[formed].name.empty()
                                ? GetValueLocation(analysis, formed)
                                : analysis.GetLocation(user.origin.anchor);
  return WithDerivation(
      Diagnose<Code::kNonDifferentiableArgument>(location, DescribeCallee(analysis, user),
                                                 ExplainArgumentType(analysis, user, argument)),
      analysis, argument);
}

Diagnostic DiagnoseNoDerivativeArgument(const TaskAnalysis& analysis, const ir::Instruction& call,
                                        size_t index) {
  const ir::ValueId argument = analysis.procedure.GetOperand(call, index);
  return WithDerivation(
      Diagnose<Code::kNoDerivativeArgument>(analysis.GetLocation(call.origin.anchor),
                                            DescribeCallee(analysis, call),
                                            DescribeValue(analysis, argument), index + 1),
      analysis, argument);
}

Diagnostic DiagnoseResult(const TaskAnalysis& analysis, const ActiveCall& call,
                          ir::ValueId result) {
  const ir::ValueId argument = GetFirstActiveArgument(analysis, call);
  Diagnostic diagnostic = Diagnose<Code::kNonDifferentiableResult>(
      analysis.GetLocation(call.instruction->origin.anchor),
      DescribeCallee(analysis, *call.instruction), DescribeValue(analysis, argument),
      DescribeType(analysis, result));
  return WithDerivation(
      WithFix(std::move(diagnostic), MakeWithoutDerivativeFix(analysis, *call.instruction)),
      analysis, argument);
}

Diagnostic DiagnoseBarrierElement(const TaskAnalysis& analysis, const ir::Instruction& call) {
  return WithDerivation(
      Diagnose<Code::kCalleeNotDifferentiable>(analysis.GetLocation(call.origin.anchor),
                                               DescribeCallee(analysis, call),
                                               "it is no barrier as an element of an active array "
                                               "literal; bind its result with 'let' first"),
      analysis, analysis.procedure.GetOperand(call));
}

Diagnostic DiagnoseWrappedProperty(const TaskAnalysis& analysis, const ActiveCall& call,
                                   const Decl& property, const Decl& wrapper) {
  Sema& sema = analysis.context.sema;
  const Function& initializer = *call.callee().function;
  Diagnostic diagnostic = Diagnose<Code::kCalleeNotDifferentiable>(
      GetNameLocation(*initializer.decl), DescribeFunction(sema, initializer),
      absl::StrCat(
          "it stores the wrapper of '", property.name,
          "', which the tangent lacks; write the initializer and register a '@derivative'"));
  // The id depends on what swiftc meets first.
  Code cause = Code::kTangentMemberMissing;
  if (sema.conformances.FindConformanceContext(wrapper, *sema.GetDifferentiableProtocol(),
                                               sema.modules.GetParentModule(property)) == nullptr) {
    const auto parameter =
        std::ranges::find(initializer.parameters, property.name, &Parameter::name);
    cause = ContainsIndex(call.parameters, parameter - initializer.parameters.begin())
                ? Code::kNonDifferentiableResult
                : Code::kActivePropertyWithoutTangent;
  }
  diagnostic.compiler_id = Describe(cause).compiler_id;
  diagnostic.notes.push_back(
      {analysis.GetLocation(call.instruction->origin.anchor), "this call needs its derivative"});
  return WithDerivation(std::move(diagnostic), analysis, GetFirstActiveArgument(analysis, call));
}

Diagnostic DiagnoseIteration(const TaskAnalysis& analysis, const ir::Instruction& iterate) {
  const ir::ValueId sequence = analysis.procedure.GetOperand(iterate);
  Diagnostic diagnostic = Diagnose<Code::kActiveIteration>(
      analysis.GetLocation(iterate.origin.anchor), DescribeValue(analysis, sequence));
  return WithDerivation(WithFix(std::move(diagnostic), MakeIndexLoopFix(analysis, iterate)),
                        analysis, sequence);
}

}  // namespace derivcheck
