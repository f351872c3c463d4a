#include "ast/walker.h"
#include "typecheck/lower/body_lowering.h"

namespace derivcheck {

using ir::Opcode;

void BodyLowering::LowerPattern(const Pattern& pattern, ValueId value,
                                const MatchContext& context) {
  const ir::Origin origin = {pattern.span, pattern.span};
  const auto emit_test = [&] {
    if (context.failure != ir::kNone)
      builder_.Branch(context.failure, origin, {value}, ir::kPatternTest);
  };
  switch (pattern.kind) {
    case PatternKind::kWildcard:
      return;
    case PatternKind::kBinding:
      return BindLocal(*pattern.local, SplitTuple(value, origin));
    case PatternKind::kTyped:
      return LowerPattern(*pattern.base, value, context);
    case PatternKind::kTuple:
      for (uint32_t i = 0; i < pattern.elements.size(); ++i) {
        LowerPattern(*pattern.elements[i].pattern,
                     pattern.elements.size() == 1 ? value : EmitElement(value, i, origin), context);
      }
      return;
    case PatternKind::kOptional:
      emit_test();
      return LowerPattern(*pattern.base, EmitPayload(value, origin, nullptr), context);
    case PatternKind::kEnumCase:
      emit_test();
      for (const PatternElement& element : pattern.elements) {
        const Type type = types_[*element.pattern].type;
        LowerPattern(*element.pattern, EmitPayload(value, origin, type), context);
      }
      return;
    case PatternKind::kCast:
      emit_test();
      if (pattern.base == nullptr) return;
      return LowerPattern(
          *pattern.base, Emit(Opcode::kCast, origin, types_[*pattern.base].type, {value}), context);
    case PatternKind::kBool:
      if (context.switch_keyword.empty()) return emit_test();
      return builder_.Branch(context.failure, {pattern.span, context.switch_keyword}, {value},
                             ir::kBooleanSwitch | ir::kPatternTest);
    case PatternKind::kExpr:
      return emit_test();
  }
}

// Gives each local an address, for bindings that are initialized later or on several paths.
void BodyLowering::AllocateBindings(const Pattern& pattern) {
  ForEachBinding(pattern, [this](const Local& local) {
    if (!HasSlot(local)) AllocateLocal(local);
  });
}

}  // namespace derivcheck
