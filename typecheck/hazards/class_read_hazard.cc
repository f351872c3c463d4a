// The pullback of a read of a class's stored property starts from the tangent that later uses of
// the instance have accumulated, and then adds that to the instance's tangent again. The conditions
// on basic blocks under which that happens were measured.

#include <algorithm>
#include <utility>
#include <vector>

#include "base/limits.h"
#include "ir/control_flow.h"
#include "typecheck/hazards/body_hazard_check.h"
#include "typecheck/hazards/gradient_tracer.h"

namespace derivcheck {

using ir::Opcode;

namespace {

class ClassReadCheck {
 public:
  explicit ClassReadCheck(BodyHazardCheck& check) : check_(check), procedure_(check.procedure) {}

  void CheckProjection(const ir::Instruction& read) {
    if (search_count_ >= kMaxHazardSearches || !IsActiveRead(read)) return;
    const ir::ValueId instance = procedure_.GetOperand(read);
    if (procedure_.GetUsers(instance).back() == procedure_.GetId(read) ||
        std::ranges::count(reported_, std::pair(instance, read.decl)) > 0)
      return;
    ++search_count_;
    for (ir::InstructionId id : procedure_.GetUsers(instance)) {
      const ir::Instruction& use = procedure_.instructions[id];
      if (&use <= &read) continue;
      // After a write, the hazard is `write-through-class`.
      if (use.Is(Opcode::kReferenceField) && use.decl == read.decl &&
          !GetLoad(use).Is(Opcode::kLoad))
        return;
      if (!ReadsProperty(use, instance, *read.decl)) continue;
      if (++search_count_ > kMaxHazardSearches) return;
      if (!IsCountedTwice(read, use) || !MayReachResult(use, instance) ||
          !MayDependOnParameter(check_.analysis, use.Is(Opcode::kCall) ? use : GetLoad(use)))
        continue;
      reported_.emplace_back(instance, read.decl);
      return check_.Warn(
          Diagnose<Code::kRepeatedClassRead>(check_.GetLocation(read), read.decl->name),
          {{check_.GetLocation(use), "the gradient through this later use is counted twice"}});
    }
  }

 private:
  // The first user of a projection that is no projection itself.
  const ir::Instruction& GetLoad(const ir::Instruction& projection) const {
    const ir::Instruction* user = &projection;
    while (user->IsProjection() && !procedure_.GetUsers(user->first_result).empty())
      user = &procedure_.instructions[procedure_.GetUsers(user->first_result)[0]];
    return *user;
  }

  bool IsActiveRead(const ir::Instruction& instruction) const {
    return instruction.Is(Opcode::kReferenceField) &&
           check_.analysis.activity.IsActive(instruction.first_result) &&
           GetLoad(instruction).Is(Opcode::kLoad);
  }

  bool ReadsProperty(const ir::Instruction& use, ir::ValueId instance, const Decl& property) {
    if (!use.Is(Opcode::kCall)) return use.decl == &property && IsActiveRead(use);
    if (use.callee->is_nonvarying || !check_.IsGradientUsed(use)) return false;
    const AccessPath path =
        ResolveAccessPath(procedure_, instance).Append({.properties = {&property}});
    return std::ranges::any_of(
        check_.effects.GetCallEffects(check_.GetFrame(), use), [&](const Effect& effect) {
          return effect.kind == Effect::Kind::kRead && path.Contains(effect.path);
        });
  }

  bool MayReachResult(const ir::Instruction& use, ir::ValueId instance) const {
    return use.Is(Opcode::kCall) ? MayUseReachResult(check_.analysis, use, instance)
                                 : MayOutputReachResult(check_.analysis, GetLoad(use));
  }

  // The end of the basic block of SIL that contains `instruction`. SIL branches more often.
  const ir::Instruction& FindSilTerminator(const ir::Instruction& instruction) const {
    return *std::ranges::find_if(procedure_.instructions.subspan(procedure_.GetId(instruction)),
                                 [](const ir::Instruction& each) {
                                   return each.IsTerminator() || each.Has(ir::kMayThrow) ||
                                          each.Has(ir::kForcedUnwrap);
                                 });
  }

  bool IsCountedTwice(const ir::Instruction& read, const ir::Instruction& use) const {
    const ir::Instruction& terminator = FindSilTerminator(use);
    // With several `return` statements, SIL's exit block has none of the user's code.
    const bool is_in_exit_block =
        terminator.Is(Opcode::kReturn) &&
        std::ranges::count(procedure_.instructions, Opcode::kReturn, &ir::Instruction::opcode) == 1;
    if (&FindSilTerminator(read) != &terminator)
      return !is_in_exit_block && ir::Dominates(procedure_, read, use);
    if (is_in_exit_block) return true;
    // The tangent comes from the next iteration.
    const ir::InstructionId header = ir::FindLoopHeader(procedure_, read);
    const ir::InstructionId definition = procedure_.values[procedure_.GetOperand(read)].definition;
    return !use.Is(Opcode::kCall) && header != ir::kNone &&
           (definition == ir::kNone || definition < header);
  }

  BodyHazardCheck& check_;
  const ir::Procedure& procedure_;
  size_t search_count_ = 0;
  std::vector<std::pair<ir::ValueId, const Decl*>> reported_;
};

}  // namespace

void CheckClassReads(BodyHazardCheck& check) {
  ClassReadCheck class_reads(check);
  for (const ir::Instruction& instruction : check.procedure.instructions) {
    if (instruction.Is(Opcode::kReferenceField)) class_reads.CheckProjection(instruction);
  }
}

}  // namespace derivcheck
