#include "typecheck/sema/interface_type_resolver.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "typecheck/sema/sema.h"
#include "typecheck/sema/storage.h"
#include "typecheck/sema/wrapped_property_type.h"

namespace derivcheck {
bool HaveSameLabels(const Decl& a, const Decl& b) {
  return std::ranges::equal(a.params, b.params, {}, &Param::label, &Param::label);
}

InterfaceTypeResolver::InterfaceTypeResolver(Sema& sema)
    : sema_(sema), functions_(sema.evaluator), variables_(sema.evaluator) {}

const Function& InterfaceTypeResolver::GetFunction(const Decl& decl, AccessorKind accessor) {
  if (decl.Is(DeclKind::kAccessor)) return GetFunction(*decl.parent, decl.accessor);
  if (decl.IsStorage() && accessor == AccessorKind::kNone) accessor = AccessorKind::kGet;
  Arena& arena = sema_.types.arena();
  const auto fallback = [&](EvaluationFailure failure) {
    Function placeholder = MakePartialFunction(decl, accessor);
    placeholder.result = sema_.MakeFailureType(failure, absl::StrCat("'", decl.name, "'"));
    return arena.New(placeholder);
  };
  return *functions_.Get(
      {&decl, accessor}, [&] { return arena.New(BuildFunction(decl, accessor)); }, fallback);
}

Function InterfaceTypeResolver::MakePartialFunction(const Decl& decl, AccessorKind accessor) {
  Function function{.decl = &decl,
                    .accessor = accessor,
                    .signature = &sema_.signatures.GetGenericSignature(decl)};
  function.thrown = sema_.GetNeverType();
  if (decl.IsMember()) {
    function.owner = sema_.nominals.GetParentNominal(decl);
    function.context = sema_.resolver.GetSelfType(*decl.parent);
    function.is_static = decl.Has(Modifier::kStatic) || decl.Is(DeclKind::kInit);
  }
  return function;
}

void InterfaceTypeResolver::SetParameters(Function& function, std::vector<Parameter> parameters,
                                          bool is_mutating) {
  if (function.context != nullptr && !function.is_static) {
    const Decl& decl = *function.decl;
    unsigned flags = 0;
    if (decl.Has(Modifier::kConsuming)) flags = kConsumingParameter;
    if (decl.Has(Modifier::kBorrowing)) flags = kBorrowingParameter;
    if (is_mutating && !function.owner->Is(DeclKind::kClass)) flags = kInoutParameter;
    parameters.push_back({.name = "self", .type = function.context, .flags = flags});
    function.has_self = true;
  }
  function.parameters = sema_.types.arena().Copy(parameters);
}

Function InterfaceTypeResolver::BuildFunction(const Decl& decl, AccessorKind accessor) {
  Function function = MakePartialFunction(decl, accessor);
  std::vector<Parameter> parameters;
  parameters.reserve(decl.params.size() + 2);
  for (const Param& param : decl.params) {
    Parameter& parameter =
        parameters.emplace_back(sema_.resolver.ResolveParameter(*param.type, decl));
    parameter.label = param.label;
    parameter.name = param.name;
    // An accessor takes a variadic index as an array.
    if (decl.IsStorage() && (parameter.flags & kVariadicParameter) != 0) {
      parameter = {param.label, param.name, sema_.GetStdlibType("Array", {parameter.type})};
    }
  }
  if (decl.Is(DeclKind::kInit) && function.context != nullptr) {
    function.result = decl.Has(Modifier::kFailable)
                          ? sema_.GetStdlibType("Optional", {function.context})
                          : function.context;
  } else if (decl.Is(DeclKind::kVar)) {
    function.result = GetVariableType(decl);
  } else {
    function.result =
        decl.type == nullptr ? sema_.types.GetVoidType() : sema_.resolver.Resolve(*decl.type, decl);
  }

  const Decl* explicit_decl = FindExplicitDecl(function);
  if (explicit_decl != nullptr) {
    function.effects = explicit_decl->effects;
    function.thrown = sema_.resolver.ResolveThrownType(explicit_decl->effects,
                                                       explicit_decl->thrown, *explicit_decl);
  }
  bool is_mutating = decl.Has(Modifier::kMutating);
  if (decl.IsStorage()) is_mutating = IsMutating(sema_, decl, accessor);
  if (accessor == AccessorKind::kSet) {
    const Name name =
        explicit_decl != nullptr && !explicit_decl->name.empty() ? explicit_decl->name : "newValue";
    parameters.insert(parameters.begin(), {.name = name,
                                           .type = function.result,
                                           .flags = GetImplicitEscapingFlag(function.result),
                                           .type_repr = decl.type});
    function.result = sema_.types.GetVoidType();
    if (function.owner != nullptr && function.owner->Is(DeclKind::kProtocol)) {
      GenericEnvironment& environment = sema_.GetDeclEnvironment(*decl.parent);
      is_mutating &= !environment.Reduce(function.context)->IsTypeParameter() ||
                     !environment.IsClass(function.context).yes();
    }
  }
  SetParameters(function, std::move(parameters), is_mutating);
  return function;
}

Type InterfaceTypeResolver::GetVariableType(const Decl& variable) {
  const auto compute = [&] {
    if (variable.type != nullptr) return sema_.resolver.Resolve(*variable.type, variable);
    return InferUnannotatedVariableType(
        sema_, variable, [&] { return sema_.initial_value_typer->InferVariableType(variable); });
  };
  return variables_.Get(&variable, compute, [&](EvaluationFailure failure) {
    return sema_.MakeFailureType(failure, absl::StrCat("the type of '", variable.name, "'"));
  });
}

const Decl* InterfaceTypeResolver::CreateImplicitFunction(Decl decl,
                                                          std::vector<Parameter> parameters,
                                                          Type result) {
  static constexpr TypeRepr kImplicitTypeRepr;
  Arena& arena = sema_.types.arena();
  std::vector<Param> params;
  params.reserve(parameters.size());
  for (const Parameter& parameter : parameters) {
    const Span default_value =
        decl.params.empty() ? Span() : decl.params[params.size()].default_value;
    params.push_back({.label = parameter.label,
                      .name = parameter.name,
                      .type = &kImplicitTypeRepr,
                      .default_value = default_value});
  }
  decl.params = arena.Copy(params);
  const Decl* declared = sema_.CreateImplicitDecl(decl);

  Function function = MakePartialFunction(*declared, AccessorKind::kNone);
  function.result = result;
  SetParameters(function, std::move(parameters), decl.Has(Modifier::kMutating));
  functions_.Set({declared, AccessorKind::kNone}, arena.New(function));
  return declared;
}

const Decl* InterfaceTypeResolver::CreateImplicitVariable(Decl decl, Type type) {
  const Decl* declared = sema_.CreateImplicitDecl(decl);
  variables_.Set(declared, type);
  return declared;
}

}  // namespace derivcheck
