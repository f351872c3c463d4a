#include "typecheck/infer/argument_matching.h"

#include <algorithm>

namespace derivcheck {
namespace {

bool IsVariadic(const Param& param) { return param.type->kind == TypeReprKind::kVariadic; }

// Whether the type is written as a function type, perhaps an optional one, that takes a closure.
bool IsWrittenAsFunction(const Param& param) {
  for (const TypeRepr* type = param.type;;) {
    if (type->attribute == TypeAttribute::kAutoclosure) return false;
    if (type->kind == TypeReprKind::kTuple && type->elements.size() == 1) {
      type = type->elements[0].type;
    } else if (type->kind == TypeReprKind::kAttributed || type->kind == TypeReprKind::kOptional) {
      type = type->base;
    } else {
      return type->kind == TypeReprKind::kFunction;
    }
  }
}

// Whether the first trailing closure skips `params[0]` in favour of a later parameter.
bool SkipsTrailingClosure(List<Param> params, const ArgumentList& arguments) {
  if (!IsOmittable(params[0])) return false;
  const List<Param> later = params.subspan(1);
  if (arguments.trailing_closure_count == 1 && !std::ranges::all_of(later, IsOmittable))
    return true;
  // A name may be an alias of a function type, so the last parameter takes the closure regardless.
  return !IsWrittenAsFunction(params[0]) && !later.empty();
}

bool HasFixity(const Decl& callee, CallSyntax syntax) {
  if (syntax == CallSyntax::kPostfixOperator) return callee.Has(Modifier::kPostfix);
  return syntax != CallSyntax::kPrefixOperator || !callee.Has(Modifier::kPostfix);
}

}  // namespace

bool IsOmittable(const Param& param) { return !param.default_value.empty() || IsVariadic(param); }

bool MatchArguments(const Decl& callee, const ArgumentList& arguments,
                    ParameterBindings& bindings) {
  const List<Param> params = callee.params;
  const auto count = static_cast<uint32_t>(arguments.operands.size());
  bindings.clear();
  if (arguments.syntax != CallSyntax::kLabelled) {
    if (params.size() != count || !HasFixity(callee, arguments.syntax)) return false;
    for (uint32_t i = 0; i < count; ++i) bindings.push_back({i, 1});
    return true;
  }

  const uint32_t first_trailing = count - arguments.trailing_closure_count;
  uint32_t next = 0;
  for (size_t i = 0; i < params.size(); ++i) {
    const Param& param = params[i];
    const uint32_t first = next;
    if (next < count &&
        (next == first_trailing ? !SkipsTrailingClosure(params.subspan(i), arguments)
                                : AreNamesEqual(arguments.operands[next].label, param.label))) {
      ++next;
      while (IsVariadic(param) && next < first_trailing && arguments.operands[next].label.empty()) {
        ++next;
      }
    } else if (!IsOmittable(param)) {
      return false;
    }
    bindings.push_back({first, next - first});
  }
  return next == count;
}

}  // namespace derivcheck
