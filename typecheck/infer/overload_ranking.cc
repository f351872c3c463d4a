#include "typecheck/infer/overload_ranking.h"

#include <algorithm>

#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

bool IsProtocolExtensionMember(const Function& function) {
  return function.owner != nullptr && function.owner->Is(DeclKind::kProtocol) &&
         function.decl->parent != function.owner;
}

bool IsProtocolRequirement(const Function& function) {
  return function.owner != nullptr && function.decl->parent == function.owner &&
         function.owner->Is(DeclKind::kProtocol);
}

// Whether the extension that declares `a` implies the requirements of the one that declares `b`.
bool IsExtensionAsSpecialized(Sema& sema, const Decl& a, const Decl& b,
                              const ModuleScope& from_module) {
  GenericEnvironment& environment =
      sema.GetEnvironment(sema.signatures.GetGenericSignature(*a.parent).requirements, from_module);
  return std::ranges::all_of(sema.signatures.GetGenericSignature(*b.parent).requirements,
                             [&](const Requirement& requirement) {
                               return environment.CheckRequirement(requirement).yes();
                             });
}

// Parameters that the call leaves to their defaults, or that take any number of arguments.
size_t CountFlexibleParameters(const CallSolution& solution) {
  return std::ranges::count_if(solution.parameters, [](const ParameterBinding& binding) {
    return binding.argument_count == 0 || (binding.flags & kVariadicParameter) != 0;
  });
}

// Whether `a` could forward the arguments of this call to `b`.
bool CanForward(TypeRelations& caller, const ModuleScope& from_module,
                const ArgumentList& arguments, const CallSolution& a, const CallSolution& b) {
  Sema& sema = caller.sema();
  const Function& from = sema.functions.GetFunction(*a.choice.decl);
  const Function& to = sema.functions.GetFunction(*b.choice.decl);
  TypeRelations relations(sema, caller.known(),
                          sema.GetEnvironment(from.signature->requirements, from_module));
  ArgumentList forwarded = arguments;
  for (size_t i = 0; i < a.parameters.size(); ++i) {
    const ParameterBinding& binding = a.parameters[i];
    Type type =
        relations.Reduce(GetArgumentType(from.declared_parameters()[i].type, binding.flags));
    if (from.decl->IsStorage() && (binding.flags & kVariadicParameter) != 0) type = type->args[0];
    for (uint32_t offset = 0; offset < binding.argument_count; ++offset) {
      forwarded.operands[binding.first_argument + offset].fixed_type = type;
    }
  }

  CallSolution target{.choice = {b.choice.decl}, .parameters = b.parameters};
  bool is_base_unbound = false;
  if (to.owner != nullptr) {
    // The `Self` types of two operators are unrelated.
    is_base_unbound = IsOperatorName(to.decl->name) || from.owner == nullptr ||
                      (from.owner != to.owner && !to.owner->Is(DeclKind::kProtocol));
    target.choice.base_type = is_base_unbound ? to.context : relations.Reduce(from.context);
  }
  const ConstraintResult result = CallSolver(relations, nullptr, from_module, forwarded, nullptr)
                                      .Solve(is_base_unbound, target);
  return result.holds && result.score < Score(ScoreKind::kImplicitValueConversion);
}

// swiftc's partial order on declarations.
bool IsAsSpecialized(TypeRelations& relations, const ModuleScope& from_module,
                     const ArgumentList& arguments, const CallSolution& a, const CallSolution& b) {
  Sema& sema = relations.sema();
  const Function& first = sema.functions.GetFunction(*a.choice.decl);
  const Function& second = sema.functions.GetFunction(*b.choice.decl);
  const bool is_second_generic = sema.signatures.HasOwnGenericParams(*second.decl);
  if (sema.signatures.HasOwnGenericParams(*first.decl) != is_second_generic)
    return is_second_generic;

  if (IsProtocolExtensionMember(first) != IsProtocolExtensionMember(second)) {
    return IsProtocolExtensionMember(second);
  }
  if (IsProtocolExtensionMember(first)) {
    const bool is_first_better =
        IsExtensionAsSpecialized(sema, *first.decl, *second.decl, from_module);
    if (is_first_better != IsExtensionAsSpecialized(sema, *second.decl, *first.decl, from_module)) {
      return is_first_better;
    }
  }
  if (IsProtocolRequirement(first) != IsProtocolRequirement(second) && first.owner != nullptr &&
      second.owner != nullptr) {
    return IsProtocolRequirement(second);
  }
  return CanForward(relations, from_module, arguments, a, b);
}

bool IsSubclassMember(Sema& sema, const Decl& a, const Decl& b) {
  const Decl* subclass = sema.nominals.GetParentNominal(a);
  const Decl* owner = sema.nominals.GetParentNominal(b);
  if (subclass == nullptr || !subclass->Is(DeclKind::kClass)) return false;
  while ((subclass = sema.inheritance.GetSuperclassDecl(*subclass)) != nullptr) {
    if (subclass == owner) return true;
  }
  return false;
}

// A module's declaration shadows an equal one in a module that it imports, or in Swift.
bool Shadows(Sema& sema, const Decl& a, const Decl& b) {
  const ModuleScope& first = sema.modules.GetParentModule(a);
  const ModuleScope& second = sema.modules.GetParentModule(b);
  return &first != &second && sema.modules.ImportsTransitively(first, second);
}

size_t CountDoubleParameters(KnownTypes& known, const CallSolution& solution) {
  return std::ranges::count_if(solution.parameters, [&](const ParameterBinding& binding) {
    return known.Is(binding.type, KnownDecl::kDouble);
  });
}

}  // namespace

bool IsMoreSpecialized(TypeRelations& relations, const ModuleScope& from_module,
                       const ArgumentList& arguments, const CallSolution& a,
                       const CallSolution& b) {
  // A signature that could not be resolved has no parameters to compare.
  return relations.sema().functions.GetFunction(*b.choice.decl).declared_parameters().size() ==
             b.parameters.size() &&
         IsAsSpecialized(relations, from_module, arguments, a, b) &&
         !IsAsSpecialized(relations, from_module, arguments, b, a);
}

bool IsBetterOverload(TypeRelations& relations, const ModuleScope& from_module,
                      const ArgumentList& arguments, const CallSolution& a, const CallSolution& b) {
  const bool is_first = IsAsSpecialized(relations, from_module, arguments, a, b);
  const bool is_second = IsAsSpecialized(relations, from_module, arguments, b, a);
  if (is_first != is_second) return is_first;
  if (!is_first) {
    // An integer literal that cannot be an `Int` is a `Double`, as in `sqrt(2)`.
    const size_t first_count = CountDoubleParameters(relations.known(), a);
    const size_t second_count = CountDoubleParameters(relations.known(), b);
    if (first_count != second_count) return first_count > second_count;
    // Members of unrelated protocols: a lazy `map` takes a closure that cannot throw, a subtype of
    // the one that an eager `map` takes.
    const bool may_second_throw = b.choice.decl->effects.throws != Throws::kNo;
    if ((a.choice.decl->effects.throws != Throws::kNo) != may_second_throw) return may_second_throw;
  }
  const size_t first_flexible = CountFlexibleParameters(a);
  const size_t second_flexible = CountFlexibleParameters(b);
  if (first_flexible != second_flexible) return first_flexible < second_flexible;
  const bool is_second_failable = b.choice.decl->Has(Modifier::kFailable);
  if (a.choice.decl->Has(Modifier::kFailable) != is_second_failable) return is_second_failable;
  if (a.result != b.result) return false;

  Sema& sema = relations.sema();
  if (IsSubclassMember(sema, *b.choice.decl, *a.choice.decl)) return false;
  return IsSubclassMember(sema, *a.choice.decl, *b.choice.decl) ||
         Shadows(sema, *a.choice.decl, *b.choice.decl);
}

}  // namespace derivcheck
