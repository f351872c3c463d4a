#ifndef DERIVCHECK_AST_CHECKED_ATTRIBUTE_H_
#define DERIVCHECK_AST_CHECKED_ATTRIBUTE_H_

#include <cstdint>
#include <vector>

#include "ast/function.h"
#include "diagnostics/diagnostic.h"

namespace derivcheck {

// Indices into Function::parameters in ascending order, so `self` comes last.
using WrtSet = List<uint32_t>;

// A value through which a derivative flows out of a function.
struct SemanticResult {
  static constexpr uint32_t kFormal = UINT32_MAX;

  // The index of the mutated parameter, or kFormal for a returned value.
  uint32_t parameter = kFormal;
  Type type = nullptr;

  bool is_formal() const { return parameter == kFormal; }
};

enum class LinearMapKind : uint8_t { kPullback, kDifferential };

enum class Verdict : uint8_t { kValid, kInvalid, kUnverified };

// The result of checking one `@differentiable`, `@derivative` or `@transpose`. Later phases read
// these fields instead of recomputing them. A check that stops early leaves the remaining fields
// empty.
struct CheckedAttribute {
  const Attribute* syntax = nullptr;
  const Decl* attached_decl = nullptr;

  Verdict verdict = Verdict::kValid;
  const Unknown* unknown_reason = nullptr;  // Set if `verdict` is kUnverified.
  std::vector<Diagnostic> diagnostics;

  // For `@differentiable`, the original's signature plus any `where` clause of the attribute. For
  // `@derivative` and `@transpose`, the signature of `attached_decl`.
  const GenericSignature* derivative_signature = nullptr;
  // The type of `attached_decl`, for `@derivative` and `@transpose`.
  const Function* derivative = nullptr;
  LinearMapKind kind = LinearMapKind::kPullback;  // Used only for `@derivative`.
  const Function* original = nullptr;
  // The original's type in terms of the derivative signature. `wrt` and `results` refer to it.
  const Function* expected_original_type = nullptr;
  WrtSet wrt;
  List<SemanticResult> results;  // The returned values, then the parameters with `self` first.

  // `@differentiable` on a settable property or subscript applies to its setter too.
  const CheckedAttribute* setter = nullptr;

  bool is_valid() const { return verdict == Verdict::kValid; }
  bool Is(AttributeKind other) const { return syntax->kind == other; }
};

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_CHECKED_ATTRIBUTE_H_
