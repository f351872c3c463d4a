#include "ir/printer.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace derivcheck::ir {
namespace {

constexpr auto kOpcodeNames = std::to_array<std::string_view>(
    {"constant", "bind",    "phi",     "allocate",        "global",        "load",  "store",
     "field",    "element", "payload", "reference_field", "tuple",         "array", "enum",
     "convert",  "cast",    "closure", "function",        "differentiate", "call",  "iterate",
     "next",     "opaque",  "jump",    "branch",          "return",        "throw", "unreachable"});
static_assert(kOpcodeNames.size() == static_cast<size_t>(Opcode::kUnreachable) + 1);

constexpr auto kCalleeKindNames = std::to_array<std::string_view>(
    {"direct", "requirement", "overridable", "nested", "inline", "value", "intrinsic"});
constexpr auto kProcedureKindNames =
    std::to_array<std::string_view>({"body", "nested_function", "closure", "autoclosure", "defer"});
constexpr auto kFlagNames = std::to_array<std::string_view>(
    {"no_derivative", "script_global", "boolean_switch", "loop_condition", "may_throw",
     "optional_try", "do_catch", "ternary", "may_hold_function"});

class ProcedurePrinter {
 public:
  ProcedurePrinter(const Unit& unit, ProcedureId id, const PrintCallbacks& callbacks)
      : unit_(unit), id_(id), procedure_(unit.procedures[id]), callbacks_(callbacks) {}

  std::string Print() && {
    absl::StrAppend(&text_, kProcedureKindNames[static_cast<size_t>(procedure_.kind)], " @", id_,
                    "(", PrintDefinitions(0, procedure_.parameter_count), ")");
    if (procedure_.capture_count > 0) {
      absl::StrAppend(&text_, " captures(",
                      PrintDefinitions(procedure_.parameter_count, procedure_.capture_count), ")");
    }
    EndLine(procedure_.anchor);

    std::vector<std::pair<InstructionId, BlockId>> layout;
    for (BlockId id = 0; id < procedure_.blocks.size(); ++id) {
      if (!procedure_.blocks[id].empty()) layout.emplace_back(procedure_.blocks[id].begin, id);
    }
    std::ranges::sort(layout);
    for (const auto& [begin, id] : layout) {
      const BasicBlock& block = procedure_.blocks[id];
      absl::StrAppend(&text_, "bb", id, ":\n");
      for (InstructionId i = begin; i < block.end; ++i)
        PrintInstruction(procedure_.instructions[i], block);
    }
    return std::move(text_);
  }

 private:
  std::string PrintDefinitions(ValueId first, uint32_t count) const {
    std::vector<std::string> definitions;
    for (ValueId id = first; id < first + count; ++id) {
      const Value& value = procedure_.values[id];
      definitions.push_back(absl::StrCat(
          "%", id, value.name.empty() ? "" : " ", value.name, value.is_address ? ": *" : ": ",
          value.type == nullptr ? "?" : callbacks_.print_type(value.type),
          callbacks_.annotate_value(id)));
    }
    return absl::StrJoin(definitions, ", ");
  }

  std::string PrintCallee(const Callee& callee) const {
    std::string text = absl::StrCat(" ", kCalleeKindNames[static_cast<size_t>(callee.kind)],
                                    callee.is_nonvarying ? " nonvarying" : "");
    if (callee.procedure != kNone) return absl::StrCat(text, " @", callee.procedure);
    if (callee.function != nullptr)
      return absl::StrCat(text, " ", callbacks_.print_function(*callee.function));
    return callee.description.empty() ? text : absl::StrCat(text, " <", callee.description, ">");
  }

  std::string PrintImmediate(const Instruction& instruction) const {
    switch (instruction.opcode) {
      case Opcode::kGlobal:
      case Opcode::kField:
      case Opcode::kReferenceField:
        return absl::StrCat(" .", instruction.decl->name);
      case Opcode::kElement:
        return absl::StrCat(" .", instruction.index);
      case Opcode::kClosure:
        return absl::StrCat(" @", instruction.index);
      case Opcode::kFunction:
      case Opcode::kCall:
        return PrintCallee(*instruction.callee);
      case Opcode::kOpaque:
        return absl::StrCat(" <", instruction.unknown_reason->reason, ">");
      default:
        return "";
    }
  }

  void PrintInstruction(const Instruction& instruction, const BasicBlock& block) {
    absl::StrAppend(
        &text_, "  ", PrintDefinitions(instruction.first_result, instruction.result_count),
        instruction.result_count > 0 ? " = " : "",
        kOpcodeNames[static_cast<size_t>(instruction.opcode)], PrintImmediate(instruction));
    std::string_view separator = " ";
    for (ValueId operand : procedure_.GetOperands(instruction))
      absl::StrAppend(&text_, std::exchange(separator, ", "), "%", operand);
    for (BlockId successor : block.successors) {
      if (instruction.IsTerminator() && successor != kNone)
        absl::StrAppend(&text_, std::exchange(separator, ", "), "bb", successor);
    }
    for (size_t bit = 0; bit < kFlagNames.size(); ++bit) {
      if ((instruction.flags >> bit & 1) != 0) absl::StrAppend(&text_, " [", kFlagNames[bit], "]");
    }
    EndLine(instruction.origin.anchor);
  }

  void EndLine(Span anchor) {
    if (!anchor.empty()) {
      const Position position = unit_.file->source->GetPosition(anchor.begin);
      absl::StrAppend(&text_, "  // ", position.line, ":", position.column);
    }
    text_ += '\n';
  }

  const Unit& unit_;
  ProcedureId id_;
  const Procedure& procedure_;
  const PrintCallbacks& callbacks_;
  std::string text_;
};

}  // namespace

std::string PrintProcedure(const Unit& unit, ProcedureId id, const PrintCallbacks& callbacks) {
  return ProcedurePrinter(unit, id, callbacks).Print();
}

}  // namespace derivcheck::ir
