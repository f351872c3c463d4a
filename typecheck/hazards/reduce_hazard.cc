// With `-O`, swiftc 6.3 inlines `differentiableReduce` and leaks its closure. It notices, and
// crashes, if the same function has a basic block from which no path returns.

#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

#include "parse/lexer.h"
#include "typecheck/hazards/body_hazard_check.h"
#include "typecheck/hazards/hazard_check.h"

namespace derivcheck {

using ir::Opcode;

namespace {

// Estimates of what the optimizer inlines, measured with callees of increasing size.
constexpr size_t kMaxInlinedInstructions = 24;
constexpr size_t kMaxInlinedDepth = 2;

// Whether the optimizer sees which case the optional `value` has on each path.
bool HasKnownCase(const ir::Procedure& procedure, ir::ValueId value) {
  const ir::Instruction* definition = procedure.GetDefinition(value);
  while (definition != nullptr && definition->Is(Opcode::kBind))
    definition = procedure.GetDefinition(procedure.GetOperand(*definition));
  if (definition != nullptr && definition->Is(Opcode::kLoad))
    return procedure.FindDefinition(procedure.GetOperand(*definition), Opcode::kAllocate) !=
           nullptr;
  return definition != nullptr && (definition->Is(Opcode::kEnum) || definition->Is(Opcode::kPhi));
}

// Rules out most callees without the cost of typing and lowering them.
bool HasShortBody(Sema& sema, const Function& function) {
  constexpr size_t kMaxTokens = 4 * kMaxInlinedInstructions;
  const Decl* owner = FindBodyDecl(function);
  if (owner == nullptr) return false;
  sema.bodies.reads().Record(FindOutermostBody(*owner).owner);
  Lexer lexer(*owner->file->source, owner->body);
  size_t count = 0;
  while (count <= kMaxTokens && !lexer.Next().Is(TokenKind::kEnd)) ++count;
  return count <= kMaxTokens;
}

bool IsDeadEnd(AnalysisContext& context, const ir::Unit& unit, const ir::Procedure& procedure,
               const ir::Instruction& instruction, size_t depth) {
  if (instruction.Has(ir::kForcedUnwrap))
    return !HasKnownCase(procedure, procedure.GetOperand(instruction));
  if (!instruction.Is(Opcode::kCall)) return false;
  if (instruction.Has(ir::kInForceTry)) return true;
  const ir::Callee& callee = *instruction.callee;
  const Name name = GetLibraryCalleeName(context.sema, instruction);
  // With `-O`, `preconditionFailure` is a single instruction.
  if (callee.function != nullptr && callee.function->result == context.sema.GetNeverType())
    return name != "preconditionFailure";
  if (!name.empty()) {
    // A caller of these is too large to be inlined itself.
    const Name owner = callee.function->owner != nullptr ? callee.function->owner->name : Name();
    return depth == 0 &&
           (name == "map" ? owner == "Collection"
                          : (name == "filter" || name == "compactMap" || name == "flatMap") &&
                                owner != "Optional" && owner != "LazySequenceProtocol");
  }
  if (depth == kMaxInlinedDepth) return false;
  const ir::Unit* target = callee.procedure != ir::kNone ? &unit : nullptr;
  if (callee.kind == ir::CalleeKind::kDirect &&
      &context.sema.modules.GetParentModule(*callee.function->decl) ==
          &context.sema.modules.GetParentModule(*procedure.decl) &&
      HasShortBody(context.sema, *callee.function))
    target = context.units.FindUnit(*callee.function);
  if (target == nullptr) return false;
  const ir::Procedure& body =
      target->procedures[callee.procedure != ir::kNone ? callee.procedure : 0];
  return body.instructions.size() <= kMaxInlinedInstructions &&
         std::ranges::any_of(body.instructions, [&](const ir::Instruction& each) {
           return IsDeadEnd(context, *target, body, each, depth + 1);
         });
}

}  // namespace

void CheckReduceCall(AnalysisContext& context, const ir::Unit& unit, const ir::Procedure& procedure,
                     const ir::Instruction& call, std::vector<Diagnostic>& diagnostics) {
  Sema& sema = context.sema;
  // Generic code is not specialized, so nothing is inlined.
  const auto is_inlined_reduce = [&](const ir::Instruction& instruction) {
    return GetLibraryCalleeName(sema, instruction) == "differentiableReduce" &&
           std::ranges::none_of(instruction.callee->substitutions, [](Type type) {
             return type == nullptr || type->IsUnknown() || type->Has(kHasGenericParam);
           });
  };
  if (!is_inlined_reduce(call) || sema.options.compiler < kSwift63 ||
      std::ranges::any_of(std::views::reverse(procedure.instructions.first(procedure.GetId(call))),
                          is_inlined_reduce))
    return;
  const auto dead_end =
      std::ranges::find_if(procedure.instructions, [&](const ir::Instruction& instruction) {
        return IsDeadEnd(context, unit, procedure, instruction, 0);
      });
  if (dead_end == procedure.instructions.end()) return;
  Diagnostic warning = Diagnose<Code::kReduceOptimizerCrash>(unit.GetLocation(call.origin.anchor));
  warning.notes.push_back({unit.GetLocation(dead_end->origin.anchor), "this can trap"});
  diagnostics.push_back(std::move(warning));
}

}  // namespace derivcheck
