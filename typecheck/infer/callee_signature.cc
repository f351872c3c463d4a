#include "typecheck/infer/callee_signature.h"

#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

Type ReplaceDynamicSelf(TypeTable& types, Type type, Type base) {
  if (!type->Has(kHasDynamicSelf)) return type;
  if (type->Is(TypeKind::kDynamicSelf)) return base;
  return types.TransformArguments(type,
                                  [&](Type arg) { return ReplaceDynamicSelf(types, arg, base); });
}

// Rewrites `signature` from the generic parameters of its declaration to `substitutions`.
void ApplySubstitutions(Sema& sema, CalleeSignature& signature, const ModuleScope& from_module) {
  const auto substitute = [&](Type& type) {
    type = ResolveConcreteMembers(sema, sema.types.Substitute(type, signature.substitutions),
                                  from_module);
  };
  for (CalleeParameter& parameter : signature.parameters) substitute(parameter.type);
  substitute(signature.result);
  substitute(signature.thrown);
  for (Requirement& requirement : signature.requirements) {
    substitute(requirement.subject);
    substitute(requirement.other);
  }
}

}  // namespace

Type ResolveConcreteMembers(Sema& sema, Type type, const ModuleScope& from_module) {
  if (!type->Has(kHasDependentMember)) return type;
  type = sema.types.TransformArguments(
      type, [&](Type arg) { return ResolveConcreteMembers(sema, arg, from_module); });
  if (!type->Is(TypeKind::kDependentMember) || !type->args[0]->Is(TypeKind::kNominal)) return type;
  return sema.member_types.GetMemberType(type->args[0], type->name, from_module);
}

CalleeSignature OpenOverloadChoice(Sema& sema, const OverloadChoice& choice, bool is_base_unbound,
                                   const ModuleScope& from_module) {
  const Decl& decl = *choice.decl;
  const Function& function = sema.functions.GetFunction(decl);
  TypeTable& types = sema.types;
  const size_t param_count = function.signature->params.size();
  const List<Requirement> requirements = function.signature->requirements;

  CalleeSignature signature{.result = function.result, .thrown = function.thrown};
  signature.requirements.assign(requirements.begin(), requirements.end());
  for (size_t i = 0; i < function.declared_parameters().size(); ++i) {
    const Parameter& parameter = function.declared_parameters()[i];
    // The accessors of a subscript take a variadic index as an array.
    const bool is_variadic_index =
        decl.IsStorage() && decl.params[i].type->kind == TypeReprKind::kVariadic;
    signature.parameters.push_back(
        is_variadic_index ? CalleeParameter{parameter.type->args[0], kVariadicParameter}
                          : CalleeParameter{parameter.type, parameter.flags});
  }
  if (decl.Is(DeclKind::kEnumCase)) signature.result = function.context;

  if (choice.base_type == nullptr) {
    // A nested function shares the generic parameters of the code around it.
    signature.bindings = types.GetGenericParams(sema.signatures.GetOuterGenericParamCount(decl));
    signature.bindings.resize(param_count);
    signature.substitutions = types.GetGenericParams(param_count);
    return signature;
  }

  TypeList outer = sema.resolver.GetContextArguments(choice.base_type, *function.owner);
  if (is_base_unbound) {
    const bool is_nominal = choice.base_type->Is(TypeKind::kNominal);
    const size_t base_count = is_nominal ? choice.base_type->args.size() : 1;
    signature.substitutions = outer;
    for (size_t i = outer.size(); i < param_count; ++i) {
      signature.substitutions.push_back(types.GetGenericParam(base_count + i - outer.size()));
    }
    signature.bindings.resize(base_count + param_count - outer.size());
    signature.base = choice.base_type;
    if (is_nominal && function.owner != choice.base_type->decl) {
      ApplySubstitutions(sema, signature, from_module);
      const List<Requirement> base_requirements =
          sema.signatures.GetGenericSignature(*choice.base_type->decl).requirements;
      signature.requirements.insert(signature.requirements.end(), base_requirements.begin(),
                                    base_requirements.end());
    }
  } else {
    signature.substitutions = types.GetGenericParams(param_count);
    signature.bindings = std::move(outer);
    signature.bindings.resize(param_count);
    signature.bindings.push_back(choice.base_type);
    signature.base = types.GetGenericParam(param_count);
  }

  // An inherited initializer, and a method that returns `Self`, give the subclass.
  signature.result = ReplaceDynamicSelf(types, signature.result, signature.base);
  if (decl.Is(DeclKind::kInit)) {
    signature.result = decl.Has(Modifier::kFailable)
                           ? sema.GetStdlibType("Optional", {signature.base})
                           : signature.base;
  }
  return signature;
}

}  // namespace derivcheck
