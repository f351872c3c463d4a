#ifndef DERIVCHECK_AST_EXPR_H_
#define DERIVCHECK_AST_EXPR_H_

#include <cstdint>

#include "ast/type_repr.h"

namespace derivcheck {

struct Closure;
struct Expr;
struct Local;
struct Stmt;

// Dense within one Body, so that later phases keep their results in arrays.
using ExprId = uint32_t;

enum class ExprKind : uint8_t {
  kError,  // Malformed or unsupported; `text` is the reason.

  kIntegerLiteral,      // `text`, with a leading minus sign if one is attached. Also `#line`.
  kFloatLiteral,        // Likewise.
  kStringLiteral,       // `text` is the literal with its quotes. Also `#file` and `#function`.
  kInterpolatedString,  // `arguments` holds the interpolated expressions.
  kBoolLiteral,         // `text`
  kNilLiteral,
  kRegexLiteral,
  kArrayLiteral,       // `[arguments]`
  kDictionaryLiteral,  // `arguments` holds keys and values alternately.
  kTuple,              // `(arguments)`, unless that is one unlabelled element.
  kParen,              // `(base)`

  kName,            // `text`: an identifier, `self`, `Self`, `$0`, or an operator used as a value.
  kSuper,           // `local` is `self`.
  kDiscard,         // `_`
  kType,            // `type`, for syntax that cannot be an expression: `any P`, `(Float) -> Float`.
  kMember,          // `base.text`. Also `.init`, `.self`, `.Type` and `.0`.
  kImplicitMember,  // `.text`

  kCall,       // `base(arguments)`
  kSubscript,  // `base[arguments]`
  kPrefix,     // The operator `text`, with its operand in `arguments`.
  kPostfix,    // Likewise.
  kBinary,     // Likewise, with two operands.
  kAssign,     // `arguments[0] = arguments[1]`
  kTernary,    // `base ? arguments[0] : arguments[1]`

  kInOut,          // `&base`
  kTry,            // `try base`; these five cover all operands to their right.
  kOptionalTry,    // `try? base`
  kForceTry,       // `try! base`
  kAwait,          // `await base`
  kOwnership,      // `consume base`, `copy base` or `unsafe base`, spelled `text`.
  kForceUnwrap,    // `base!`
  kBindOptional,   // `base?`, within a kOptionalChain.
  kOptionalChain,  // The postfix expression or assignment `base` that a kBindOptional cuts short.

  kCoerce,           // `base as type`
  kConditionalCast,  // `base as? type`
  kForcedCast,       // `base as! type`
  kTypeTest,         // `base is type`

  kClosure,         // `closure`
  kKeyPath,         // `\base`: a postfix expression on a kKeyPathRoot.
  kKeyPathRoot,     // `type`, which is null in `\.name`. Only the first name is read as the type.
  kStatement,       // The `if` or `switch` in `statement`, whose branches end in StmtKind::kThen.
  kMacroExpansion,  // `#text(arguments)`
  kPackExpansion,   // `repeat base`
  kPackElement,     // `each base`
};

struct Argument {
  Name label;  // Empty for none, and for the first trailing closure.
  const Expr* value = nullptr;
};

// Operators are already folded by precedence.
struct Expr {
  ExprKind kind = ExprKind::kError;
  // A kName or kMember written as `text(a:_:)`. `arguments` has the labels, with null values.
  bool is_compound_name = false;
  uint8_t trailing_closure_count = 0;  // The last `arguments` of a kCall or kSubscript.
  ExprId id = 0;
  Span span;
  // The offset of the name, operator, `=`, `?`, `as`, `!` or opening bracket that identifies it.
  uint32_t anchor = 0;
  uint16_t height = 0;  // Of the tree below it, closures included; at most kMaxBodyHeight.
  Name text;
  const Expr* base = nullptr;
  List<Argument> arguments;
  // Also the explicit generic arguments of a kName or kMember, as a kNamed node with no base.
  const TypeRepr* type = nullptr;
  union {
    const Local* local = nullptr;  // What a kName is bound to; null if it is declared elsewhere.
    const Closure* closure;
    const Stmt* statement;
  };

  bool Is(ExprKind other) const { return kind == other; }
};

// Whether the binary operator `name` is spelled like `+=`, and not like a comparison.
inline bool IsCompoundAssignment(Name name) {
  return name.ends_with('=') && name != "==" && name != "!=" && name != "<=" && name != ">=" &&
         name != "===" && name != "!==" && name != "~=";
}

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_EXPR_H_
