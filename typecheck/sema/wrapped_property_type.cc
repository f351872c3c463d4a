#include "typecheck/sema/wrapped_property_type.h"

#include "absl/strings/str_cat.h"
#include "typecheck/sema/sema.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {
namespace {

// The declared type of `wrappedValue`, in terms of the generic parameters of `wrapper`, or null.
Type GetWrappedValueType(Sema& sema, const Decl& wrapper) {
  const Decl* wrapped_value = FindWrappedValue(sema, wrapper);
  return wrapped_value == nullptr ? nullptr : sema.functions.GetVariableType(*wrapped_value);
}

// Whether the generic `wrapper` leaves the type of the initial value unchanged. `pattern` is the
// type of its `wrappedValue`.
bool PreservesInitialValueType(Sema& sema, const Decl& variable, const Attribute& attribute,
                               const Decl& wrapper, Type pattern, Type initial_value_type) {
  if (!pattern->Is(TypeKind::kGenericParam)) return pattern->HasSameHead(initial_value_type);
  // The arguments of the attribute may give a numeric literal another type than its default.
  const bool has_arguments = attribute.span.end > attribute.type->span.end;
  if (has_arguments && (initial_value_type == sema.GetStdlibType("Int") ||
                        initial_value_type == sema.GetStdlibType("Double"))) {
    return false;
  }
  TypeList arguments = sema.types.GetGenericParams(pattern->bits + 1);
  arguments.back() = initial_value_type;
  for (const Requirement& requirement : sema.signatures.GetGenericSignature(wrapper).requirements) {
    if (requirement.subject == pattern &&
        !sema.GetDeclEnvironment(variable)
             .CheckRequirement(sema.types.Substitute(requirement, arguments))
             .yes()) {
      return false;
    }
  }
  return true;
}

const Unknown* MakeWrapperUnknown(Sema& sema, const Decl& variable, const Decl& wrapper) {
  return sema.types.MakeUnknown(absl::StrCat("cannot infer the type of '", variable.name,
                                             "' through '@", wrapper.name, "'; add an annotation"));
}

}  // namespace

Type InferUnannotatedVariableType(Sema& sema, const Decl& variable,
                                  absl::FunctionRef<Type()> infer_initial_value_type) {
  // The state after each wrapper, from the outermost inward.
  const Attribute* wrapper_attribute = nullptr;
  const Decl* wrapper = nullptr;
  Type pattern = nullptr;
  Type value_type = nullptr;  // Null while generic arguments remain to be inferred.
  for (const Attribute& attribute : variable.attributes) {
    const Decl* decl = FindPropertyWrapper(sema, variable, attribute);
    if (decl == nullptr) continue;
    if (AsUnknown(decl) != nullptr)
      return sema.types.MakeNominal(MakeWrapperUnknown(sema, variable, *decl));
    wrapper_attribute = &attribute;
    wrapper = decl;
    pattern = GetWrappedValueType(sema, *wrapper);
    if (pattern == nullptr) return sema.types.MakeNominal(sema.GetParseErrorUnknown(*wrapper));
    // Resolving a generic wrapper without its arguments gives an unknown type.
    const Type wrapper_type = value_type != nullptr && value_type->decl == wrapper
                                  ? value_type
                                  : sema.resolver.Resolve(*attribute.type, variable);
    if (wrapper_type->decl == wrapper) {
      value_type = sema.types.Substitute(pattern, GetTypeArguments(wrapper_type));
    } else {
      value_type = pattern->Has(kHasGenericParam) ? nullptr : pattern;
    }
  }
  if (value_type != nullptr) return value_type;
  const Type initial_value_type = infer_initial_value_type();
  if (wrapper == nullptr || initial_value_type->IsUnknown() ||
      PreservesInitialValueType(sema, variable, *wrapper_attribute, *wrapper, pattern,
                                initial_value_type)) {
    return initial_value_type;
  }
  return sema.types.MakeNominal(MakeWrapperUnknown(sema, variable, *wrapper));
}

}  // namespace derivcheck
