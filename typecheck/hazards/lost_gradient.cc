// Compares the data flow of a body with the flow that swiftc differentiates. A write that only the
// first contains is reported if its value can reach a result.

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/limits.h"
#include "ir/control_flow.h"
#include "typecheck/hazards/body_hazard_check.h"
#include "typecheck/hazards/gradient_tracer.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {

using ir::Opcode;
using ir::SearchAction;
using ir::ValueId;

namespace {

class LostGradientCheck {
 public:
  explicit LostGradientCheck(BodyHazardCheck& check)
      : check_(check), analysis_(check.analysis), procedure_(check.procedure) {}

  void Run() {
    // One scan decides what the rest can skip.
    bool has_ignored_projection = false;
    for (const ir::Instruction& instruction : procedure_.instructions) {
      if (instruction.Is(Opcode::kGlobal))
        reads_global_ |= check_.IsGradientUsed(instruction.first_result);
      has_ignored_projection |= IsIgnoredProjection(instruction);
    }
    for (const ir::Instruction& instruction : procedure_.instructions) {
      if (search_count_ >= kMaxHazardSearches) return;
      if (has_ignored_projection) CheckDirectWrites(instruction);
      if (instruction.Is(Opcode::kArray)) CheckArrayElements(instruction);
      if (!instruction.Is(Opcode::kCall)) continue;
      CheckCallEffects(instruction);
      CheckCapturedValues(instruction);
      CheckInitializedProperties(instruction);
    }
  }

 private:
  bool IsIgnoredProjection(const ir::Instruction& instruction) const {
    if (instruction.Is(Opcode::kCall)) return FindAccessedProperty(instruction) != nullptr;
    const bool is_candidate = instruction.Is(Opcode::kGlobal) || instruction.Is(Opcode::kPayload) ||
                              instruction.Is(Opcode::kReferenceField) ||
                              instruction.Has(ir::kNoDerivativeField);
    return is_candidate && procedure_.values[instruction.first_result].is_address;
  }

  void CheckDirectWrites(const ir::Instruction& instruction) {
    std::vector<Effect> writes;
    check_.effects.CollectDirectWrites(check_.GetFrame(), instruction, writes);
    for (const Effect& write : writes) {
      const AccessPath& path = write.path;
      if (write.kind != Effect::Kind::kWrite) continue;
      if (path.global != nullptr || path.Has(kThroughNoDerivative | kThroughUnwrap)) {
        CheckIgnoredWrite(instruction, write);
      } else if (path.Has(kThroughReference)) {
        CheckClassWrite(instruction, write);
      }
    }
  }

  // The class instance whose stored property `instruction` accesses directly; kNone if it goes
  // through an accessor.
  ValueId FindInstance(const ir::Instruction& instruction) const {
    for (ValueId value : procedure_.GetOperands(instruction)) {
      for (; value != ir::kNone && procedure_.values[value].is_address;
           value = procedure_.GetBase(value)) {
        if (const ir::Instruction* field =
                procedure_.FindDefinition(value, Opcode::kReferenceField))
          return procedure_.GetOperand(*field);
      }
    }
    return ir::kNone;
  }

  // swiftc keeps one tangent for each copy of a reference, and never clears it at a write. That is
  // right only if the old value is constant, and the reads use the same copy.
  void CheckClassWrite(const ir::Instruction& instruction, const Effect& write) {
    const ValueId root = write.path.root;
    const ir::Instruction* creation = procedure_.GetDefinition(root);
    if (IsInitializedInstance(root)) return;
    bool is_old_value_varied =
        creation == nullptr ? ContainsIndex(analysis_.task.config.parameters, root)
                            : check_.GetFrame().flow.IsAnyVaried(procedure_.GetOperands(*creation));
    is_old_value_varied |= std::ranges::any_of(
        varied_class_writes_,
        [&](const AccessPath& earlier) { return earlier.Overlaps(write.path); });
    if (!write.is_value_varied && !is_old_value_varied) return;
    ++search_count_;
    varied_class_writes_.push_back(write.path);
    const ValueId instance = FindInstance(instruction);
    const bool is_sound =
        instance != ir::kNone && !is_old_value_varied && !ir::IsInCycle(procedure_, instruction);
    ReportIfRead(instruction, write, is_sound ? instance : ir::kNone);
  }

  // An initializer's writes to `self` are part of making its result.
  bool IsInitializedInstance(ValueId root) const {
    return procedure_.decl->Is(DeclKind::kInit) && procedure_.values[root].name == "self";
  }

  void CheckCallEffects(const ir::Instruction& call) {
    if (call.callee->is_nonvarying) return;  // The user has opted out.
    if (!reads_global_ && !check_.effects.MayAffectCaller(procedure_, call)) return;
    for (const Effect& effect : check_.effects.GetCallEffects(check_.GetFrame(), call)) {
      const bool is_ignored =
          effect.path.global != nullptr || effect.path.Has(kThroughReference | kThroughCapture |
                                                           kThroughObserver | kThroughNoDerivative);
      if (effect.kind == Effect::Kind::kWrite && is_ignored && CheckIgnoredWrite(call, effect))
        return;
    }
  }

  bool CheckIgnoredWrite(const ir::Instruction& instruction, const Effect& write) {
    const AccessPath& path = write.path;
    if (write.adds_constant && !path.Has(kThroughReference)) return false;
    // Overwriting an active value with a constant leaves a gradient that should be zero.
    const bool is_old_value_varied = path.global == nullptr && !path.Has(kThroughNoDerivative) &&
                                     check_.GetFrame().flow.IsVariedAt(path.root, instruction);
    if ((!write.is_value_varied && !is_old_value_varied) || ++search_count_ > kMaxHazardSearches)
      return false;
    return ReportIfRead(instruction, write, ir::kNone);
  }

  // A memberwise initializer stores its argument in a `@noDerivative` property.
  void CheckInitializedProperties(const ir::Instruction& call) {
    const Function* function = call.callee->function;
    if (function == nullptr || !function->decl->Is(DeclKind::kInit) ||
        !function->decl->Has(DeclFlag::kImplicit))
      return;
    for (const Decl* property : function->owner->members) {
      if (!property->Is(DeclKind::kVar) || !HasNoDerivativeAttribute(*property)) continue;
      const auto parameter =
          std::ranges::find(function->parameters, property->name, &Parameter::name);
      if (parameter == function->parameters.end()) continue;
      const ValueId argument =
          procedure_.GetOperand(call, parameter - function->parameters.begin());
      Effect write{.path = {.root = call.first_result,
                            .properties = {property},
                            .flags = kThroughNoDerivative},
                   .is_value_varied = check_.GetFrame().flow.IsVaried(argument),
                   .location = GetValueLocation(analysis_, argument)};
      const ir::Instruction* start = &call;
      for (ir::InstructionId id : procedure_.GetUsers(call.first_result)) {
        if (!procedure_.instructions[id].Is(Opcode::kStore)) continue;
        start = &procedure_.instructions[id];
        write.path =
            ResolveAccessPath(procedure_, procedure_.GetOperand(*start, 1)).Append(write.path);
      }
      CheckIgnoredWrite(*start, write);
    }
  }

  // Reads that use `sound_instance` are differentiated correctly.
  bool ReportIfRead(const ir::Instruction& start, const Effect& write, ValueId sound_instance) {
    std::optional<Location> read;
    ir::FindAfter(procedure_, start, [&](const ir::Instruction& instruction) {
      const List<ValueId> operands = procedure_.GetOperands(instruction);
      const bool is_sound =
          sound_instance != ir::kNone && (FindInstance(instruction) == sound_instance ||
                                          std::ranges::count(operands, sound_instance) > 0);
      if (!is_sound) read = FindRead(instruction, write.path);
      if (read && ++search_count_ <= kMaxHazardSearches &&
          MayOutputReachResult(analysis_, instruction))
        return SearchAction::kAccept;
      read.reset();
      if (!instruction.Is(Opcode::kStore)) return SearchAction::kContinue;
      const AccessPath target = ResolveAccessPath(procedure_, operands[1]);
      return target.Contains(write.path) && !target.Has(kThroughElement)
                 ? SearchAction::kAbandonPath
                 : SearchAction::kContinue;
    });
    if (!read || !MayWriteVary(start, write)) return false;
    Report(start, write, *read);
    return true;
  }

  // Whether the value that `start` writes, or the one that it replaces, depends on a wrt parameter.
  bool MayWriteVary(const ir::Instruction& start, const Effect& write) const {
    const bool is_addition = check_.effects.IsAddition(start) && !write.path.Has(kThroughReference);
    return MayDependOnParameter(analysis_, start,
                                is_addition ? procedure_.GetOperand(start, 1) : ir::kNone);
  }

  // Where `instruction` reads `path` for a result of the task, if it does.
  std::optional<Location> FindRead(const ir::Instruction& instruction, const AccessPath& path) {
    // Copying what contains such storage does not use its value.
    const bool needs_exact_read =
        path.global != nullptr || path.Has(kThroughReference | kThroughNoDerivative);
    if (instruction.Is(Opcode::kReturn)) {
      const bool is_result = !needs_exact_read && path.root < procedure_.parameter_count &&
                             ContainsIndex(analysis_.task.config.parameters, path.root);
      return is_result ? std::optional(check_.GetLocation(instruction)) : std::nullopt;
    }
    if (!check_.IsGradientUsed(instruction)) return std::nullopt;
    const auto is_read = [&](const AccessPath& other) {
      return needs_exact_read ? path.Contains(other) : path.Overlaps(other);
    };
    if (IsStorageRead(procedure_, instruction)) {
      if (!is_read(ResolveAccessPath(procedure_, instruction.first_result))) return std::nullopt;
      return check_.GetLocation(instruction);
    }
    if (!instruction.Is(Opcode::kCall)) return std::nullopt;
    bool may_reach = path.global != nullptr;
    for (ValueId operand : procedure_.GetOperands(instruction)) {
      const AccessPath other = ResolveAccessPath(procedure_, operand);
      if (procedure_.values[operand].is_address && is_read(other))
        return check_.GetLocation(instruction);
      may_reach |= other.Contains(path);
    }
    if (!needs_exact_read || !may_reach) return std::nullopt;
    for (const Effect& effect : check_.effects.GetCallEffects(check_.GetFrame(), instruction)) {
      if (effect.kind == Effect::Kind::kRead && is_read(effect.path)) return effect.location;
    }
    return std::nullopt;
  }

  // The variable that the code names, and not the value that initializes it.
  std::string DescribeRoot(ValueId root) const {
    for (ir::InstructionId id : procedure_.GetUsers(root)) {
      const ir::Instruction& user = procedure_.instructions[id];
      if (user.Is(Opcode::kBind) && procedure_.values[root].name.empty())
        return DescribeValue(analysis_, user.first_result);
    }
    return DescribeValue(analysis_, root);
  }

  Diagnostic MakeWarning(Location location, const AccessPath& path) const {
    if (path.global != nullptr) return Diagnose<Code::kWriteToGlobal>(location, path.global->name);
    if (path.Has(kThroughNoDerivative)) {
      const auto property = std::ranges::find_if(
          path.properties, [](const Decl* each) { return HasNoDerivativeAttribute(*each); });
      return Diagnose<Code::kWriteToNoDerivative>(
          location, (property != path.properties.end() ? *property : path.properties.back())->name);
    }
    const std::string root = DescribeRoot(path.root);
    if (path.Has(kThroughReference))
      return Diagnose<Code::kWriteThroughClass>(location,
                                                DescribeProcedure(check_.sema, procedure_), root);
    if (path.Has(kThroughCapture)) return Diagnose<Code::kWriteToCapture>(location, root);
    if (path.Has(kThroughObserver)) return Diagnose<Code::kWriteInObserver>(location, root);
    return Diagnose<Code::kWriteThroughOptional>(location, root);
  }

  void Report(const ir::Instruction& start, const Effect& write, Location read) {
    const Span body = analysis_.task.unit->procedures[0].span;
    const bool is_in_body = write.location.file == analysis_.task.unit->file->source &&
                            body.Contains(write.location.span.begin);
    std::vector<Note> notes;
    if (!is_in_body) notes.push_back({write.location, "the call leads to this write"});
    notes.push_back({read, "the result depends on the value that is read here"});
    check_.Warn(MakeWarning(is_in_body ? write.location : check_.GetLocation(start), write.path),
                std::move(notes));
  }

  // swiftc differentiates a call of a function value with respect to its arguments only.
  void CheckCapturedValues(const ir::Instruction& call) {
    const ir::Callee& callee = *call.callee;
    const bool is_value = callee.kind == ir::CalleeKind::kValue;
    if ((!is_value && callee.procedure == ir::kNone) || !check_.IsGradientUsed(call)) return;
    const GradientFlow& flow = check_.GetFrame().flow;
    const ir::Instruction* function = &call;
    if (is_value) {
      ValueId value = procedure_.GetOperands(call).back();
      if (!flow.IsVaried(value)) return;
      while ((function = EffectAnalysis::FindFunctionDefinition(procedure_, value)) == nullptr) {
        if (flow.GetSource(value) == value) return;
        value = flow.GetSource(value);
      }
    }
    const List<ValueId> captures =
        procedure_.GetOperands(*function).subspan(is_value ? 0 : callee.argument_count);
    for (size_t i = 0; i < captures.size(); ++i) {
      if (!flow.IsVaried(captures[i]) || (!is_value && !procedure_.values[captures[i]].is_address))
        continue;
      if (!function->Is(Opcode::kFunction)) {
        const ir::Procedure& closure =
            analysis_.task.unit->procedures[is_value ? function->index : callee.procedure];
        if (!GradientFlow(analysis_.context, analysis_.spaces, closure,
                          MakeIndexMask(closure.parameter_count + i))
                 .IsResultVaried())
          continue;
      }
      if (++search_count_ > kMaxHazardSearches || !MayOutputReachResult(analysis_, call)) return;
      if (!MayDependOnParameter(analysis_, *function, captures[i])) continue;
      std::vector<Note> notes;
      if (is_value) notes.push_back({check_.GetLocation(*function), "it is captured here"});
      return check_.Warn(Diagnose<Code::kCaptureTreatedAsConstant>(
                             check_.GetLocation(call), DescribeValue(analysis_, captures[i])),
                         std::move(notes));
    }
  }

  void CheckArrayElements(const ir::Instruction& array) {
    if (!check_.IsGradientUsed(array.first_result)) return;
    for (ValueId element : procedure_.GetOperands(array)) {
      const ir::Instruction* call = FindDroppedElementCall(procedure_, element);
      if (call == nullptr || !check_.GetFrame().flow.IsVaried(element) ||
          ++search_count_ > kMaxHazardSearches || !MayOutputReachResult(analysis_, *call) ||
          !MayDependOnParameter(analysis_, *call))
        continue;
      check_.Warn(Diagnose<Code::kArrayElementDropped>(check_.GetLocation(*call),
                                                       DescribeCallee(analysis_, *call)),
                  {{check_.GetLocation(array), "the result depends on this array"}});
    }
  }

  BodyHazardCheck& check_;
  const TaskAnalysis& analysis_;
  const ir::Procedure& procedure_;
  bool reads_global_ = false;
  size_t search_count_ = 0;
  std::vector<AccessPath> varied_class_writes_;
};

}  // namespace

bool BodyHazardCheck::IsGradientUsed(const ir::Instruction& instruction) const {
  const auto is_used = [this](ValueId value) { return IsGradientUsed(value); };
  if (instruction.Is(Opcode::kReturn) || std::ranges::any_of(ir::GetResults(instruction), is_used))
    return true;
  List<ValueId> operands = procedure.GetOperands(instruction);
  if (instruction.Is(Opcode::kCall)) operands = operands.first(instruction.callee->argument_count);
  return (instruction.Is(Opcode::kCall) || instruction.Is(Opcode::kStore)) &&
         std::ranges::any_of(operands, [&](ValueId value) {
           return procedure.values[value].is_address && is_used(value);
         });
}

void CheckLostGradients(BodyHazardCheck& check) { LostGradientCheck(check).Run(); }

}  // namespace derivcheck
