#ifndef DERIVCHECK_AST_PATTERN_H_
#define DERIVCHECK_AST_PATTERN_H_

#include <cstdint>

#include "ast/expr.h"

namespace derivcheck {

struct Pattern;

using PatternId = uint32_t;

// Plain parentheses, `let` and `var` leave no node.
enum class PatternKind : uint8_t {
  kWildcard,
  kBinding,   // `local`. The items of one `case` share the locals that they bind.
  kTuple,     // `(elements)`
  kTyped,     // `base: type`
  kOptional,  // `base?`, also the implicit one of `if let`, which is outside any kTyped.
  kEnumCase,  // `type.name(elements)`; `type` may be null. It may also name a static property.
  kCast,      // `base as type`, and `is type` with a null `base`.
  kBool,      // `true` or `false`, spelled `name`.
  kExpr,      // `expr`, including `nil`.
};

struct PatternElement {
  Name label;
  const Pattern* pattern = nullptr;
};

struct Pattern {
  PatternKind kind = PatternKind::kWildcard;
  PatternId id = 0;
  Span span;
  Name name;
  const Pattern* base = nullptr;
  List<PatternElement> elements;
  const TypeRepr* type = nullptr;
  const Expr* expr = nullptr;
  const Local* local = nullptr;

  bool Is(PatternKind other) const { return kind == other; }
};

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_PATTERN_H_
