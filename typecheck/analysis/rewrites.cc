#include "typecheck/analysis/rewrites.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "typecheck/autodiff/edits.h"
#include "typecheck/autodiff/wrt_set.h"

namespace derivcheck {
namespace {

Fix WithImport(Fix fix, Sema& sema, const ParsedFile& file) {
  if (!sema.modules.GetFileScope(file).imports_differentiation)
    fix.edits.insert(fix.edits.begin(), AddDifferentiationImport(file));
  return fix;
}

bool IsStdlibType(Sema& sema, Type type, Name name) {
  return type != nullptr && type->Is(TypeKind::kNominal) && type->decl == sema.GetStdlibDecl(name);
}

// Whether a value of `type` is piecewise constant in any real input, so that it has no gradient.
bool IsDiscrete(Sema& sema, const TangentSpaces& spaces, Type type) {
  if (IsStdlibType(sema, type, "Range") || IsStdlibType(sema, type, "Optional"))
    return IsDiscrete(sema, spaces, type->args[0]);
  return IsStdlibType(sema, type, "Bool") ||
         spaces.environment().CheckConformance(type, sema.GetStdlibDecl("BinaryInteger")).yes();
}

bool IsShapeQuery(Sema& sema, const Function* function) {
  if (function == nullptr || !sema.modules.IsEmbedded(*function->decl)) return false;
  const Name name = function->decl->name;
  return name == "count" || name == "indices" || name == "isEmpty" || name == "startIndex" ||
         name == "endIndex";
}

// Whether `value` is a constant or a stored property of one, so that evaluating it again is free
// of effects and gives the same value.
bool IsImmutablePath(const ir::Procedure& procedure, ir::ValueId value) {
  while (const ir::Instruction* field = procedure.FindDefinition(value, ir::Opcode::kField))
    value = procedure.GetOperand(*field);
  return !procedure.values[value].name.empty() && !procedure.values[value].is_address;
}

}  // namespace

Fix MakeWithoutDerivativeFix(const TaskAnalysis& analysis, const ir::Instruction& call) {
  Sema& sema = analysis.context.sema;
  const ParsedFile& file = *analysis.task.unit->file;
  const Span span = call.origin.span;
  const std::string_view text = file.source->GetText(span);
  const Function* function = call.callee->function;
  // The edit would split an optional chain, or wrap the target of an assignment.
  if (call.result_count != 1 || absl::StrContains(text, "?.") || absl::StrContains(text, "?[") ||
      call.IsModifyCall() || (function != nullptr && function->is_mutating()))
    return {};
  Applicability applicability = Applicability::kDisplayOnly;
  if (IsDiscrete(sema, analysis.spaces, analysis.GetType(call.first_result)))
    applicability = IsShapeQuery(sema, function) ? Applicability::kSafe : Applicability::kUnsafe;
  return WithImport({applicability == Applicability::kDisplayOnly
                         ? "Wrap it in 'withoutDerivative(at:)', which discards its gradient"
                         : "Wrap it in 'withoutDerivative(at:)'",
                     applicability,
                     {{analysis.GetLocation({span.begin, span.begin}), "withoutDerivative(at: "},
                      {analysis.GetLocation({span.end, span.end}), ")"}}},
                    sema, file);
}

Fix MakeHigherOrderFix(const TaskAnalysis& analysis, const ActiveCall& call) {
  Sema& sema = analysis.context.sema;
  const Function* function = call.callee().function;
  if (function == nullptr || !function->has_self || !sema.modules.IsEmbedded(*function->decl))
    return {};
  const List<ir::ValueId> operands = analysis.procedure.GetOperands(*call.instruction);
  const bool is_map = function->decl->name == "map" && operands.size() == 2;
  const bool is_reduce = function->decl->name == "reduce" && operands.size() == 3 &&
                         function->parameters[0].label.empty();
  if ((!is_map && !is_reduce) || !IsStdlibType(sema, analysis.GetType(operands.back()), "Array"))
    return {};

  // Only a closure or a function's name converts to a `@differentiable` type.
  ir::ValueId transform = operands[operands.size() - 2];
  if (const ir::Instruction* conversion =
          analysis.procedure.FindDefinition(transform, ir::Opcode::kConvert))
    transform = analysis.procedure.GetOperand(*conversion);
  const ir::Instruction* definition = analysis.procedure.GetDefinition(transform);
  if (definition == nullptr ||
      (!definition->Is(ir::Opcode::kClosure) && !definition->Is(ir::Opcode::kFunction)))
    return {};
  const std::string name = is_map ? "differentiableMap" : "differentiableReduce";
  return WithImport({absl::StrCat("Call '", name, "'"),
                     Applicability::kUnsafe,
                     {{analysis.GetLocation(call.instruction->origin.anchor), name}}},
                    sema, *analysis.task.unit->file);
}

Fix MakeIndexLoopFix(const TaskAnalysis& analysis, const ir::Instruction& iterate) {
  Sema& sema = analysis.context.sema;
  const ir::Procedure& procedure = analysis.procedure;
  const ir::Loop& loop = procedure.loops[iterate.index];
  const ir::ValueId sequence = procedure.GetOperand(iterate);
  if (!loop.has_simple_pattern || !IsStdlibType(sema, analysis.GetType(sequence), "Array") ||
      !IsImmutablePath(procedure, sequence))
    return {};
  const ParsedFile& file = *analysis.task.unit->file;
  const SourceFile& source = *file.source;
  const std::string_view element = source.GetText(loop.pattern);
  const std::string_view array = source.GetText(iterate.origin.span);
  // `let values = values[index]` would refer to itself.
  if (element.starts_with('`') || array.substr(0, array.find('.')) == element) return {};
  std::string index = absl::StrCat(element, "Index");
  for (int suffix = 2; absl::StrContains(source.GetText(procedure.span), index); ++suffix)
    index = absl::StrCat(element, "Index", suffix);

  const uint32_t body = loop.body_begin + 1;
  const std::string binding = absl::StrCat("let ", element, " = ", array, "[", index, "]");
  const std::string_view rest = source.text().substr(body);
  const std::string_view gap = rest.substr(0, rest.find_first_not_of(" \t\r\n"));
  const size_t line_end = gap.find_last_of("\r\n");
  const std::string insertion = line_end == std::string_view::npos
                                    ? absl::StrCat(" ", binding, ";")
                                    : absl::StrCat("\n", gap.substr(line_end + 1), binding);
  return WithImport({"Loop over the indices",
                     Applicability::kUnsafe,
                     {{analysis.GetLocation(loop.pattern), index},
                      {analysis.GetLocation(iterate.origin.span),
                       absl::StrCat("withoutDerivative(at: ", array, ".indices)")},
                      {analysis.GetLocation({body, body}), insertion}}},
                    sema, file);
}

Fix MakeAttributeFix(const FailedLookup& lookup, const TangentSpaces& caller) {
  using Kind = DerivativeSource::Kind;
  Sema& sema = caller.sema();
  const Function& function = *lookup.callee.function;
  const Decl& decl = *function.decl;
  const bool needs_attribute =
      lookup.source.Is(Kind::kOtherFile) || lookup.source.Is(Kind::kNotInlinable) ||
      lookup.source.Is(Kind::kUnmarkedMember) || lookup.source.Is(Kind::kNarrowMember);
  if (!needs_attribute || decl.Has(DeclFlag::kImplicit) || function.accessor > AccessorKind::kGet ||
      lookup.callee.kind == ir::CalleeKind::kNested ||
      &sema.modules.GetParentModule(decl) != &sema.modules.GetParentModule(caller.decl_context()))
    return {};
  const std::string attribute = PrintDifferentiableAttribute(
      TangentSpaces(sema, *function.signature, decl), function, ListIndices(lookup.wrt));
  // Witnesses and overrides would have to repeat the attribute.
  const bool is_direct = lookup.callee.kind == ir::CalleeKind::kDirect;
  return WithImport({absl::StrCat("Add '", attribute, "' to '", GetFullName(function), "'"),
                     is_direct ? Applicability::kUnsafe : Applicability::kDisplayOnly,
                     {AddAttribute(decl, attribute)}},
                    sema, *decl.file);
}

}  // namespace derivcheck
