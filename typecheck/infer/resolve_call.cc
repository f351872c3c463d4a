#include <algorithm>
#include <vector>

#include "typecheck/infer/expr_solver.h"
#include "typecheck/sema/sema.h"

// The part of ExprSolver that gathers a call's overloads and chooses among them.
namespace derivcheck {

// First tries the operands at the types that they have without context. If they need no conversion
// then, no other typing can score lower, and the result depends on the types alone, so it is
// cached.
const ResolvedCall& ExprSolver::ResolveCall(const ResolutionCache::Callee& callee, Resolver resolve,
                                            const ArgumentList& arguments, Type expected) {
  ArgumentList fixed = arguments;
  bool is_fixed = true;
  uint64_t flexible_operands = 0;  // By index, modulo 64.
  for (size_t i = 0; i < fixed.operands.size() && is_fixed; ++i) {
    Operand& operand = fixed.operands[i];
    if (operand.fixed_type != nullptr || IsScalarLiteral(operand.expr->kind)) continue;
    const Solution* solution =
        operand.expr->Is(ExprKind::kClosure) ? nullptr : &Solve(*operand.expr, nullptr);
    is_fixed = solution != nullptr && solution->ok() && !solution->may_unwrap;
    if (!is_fixed) break;
    operand.fixed_type = solution->type;
    if (!solution->is_rigid) flexible_operands |= uint64_t{1} << i % 64;
  }

  bool is_cacheable = callee.overloads != nullptr || !callee.operator_name.empty();
  if (is_fixed) {
    const ResolvedCall* call =
        is_cacheable ? caches_.resolutions.Find(callee, fixed, expected) : nullptr;
    if (call == nullptr) {
      const uint64_t provisional_read_count = sema_.evaluator.provisional_read_count();
      call = &resolve(fixed, is_cacheable ? types_.arena() : arena_, is_cacheable);
      if (is_cacheable && sema_.evaluator.provisional_read_count() == provisional_read_count) {
        caches_.resolutions.Insert(callee, fixed, expected, *call, types_.arena());
      }
    }
    const auto is_unconverted = [&](const ParameterBinding& binding) {
      for (uint32_t i = binding.first_argument; i < binding.first_argument + binding.argument_count;
           ++i) {
        if ((flexible_operands >> i % 64 & 1) != 0 &&
            fixed.operands[i].fixed_type != GetArgumentType(binding.type, binding.flags)) {
          return false;
        }
      }
      return true;
    };
    if (flexible_operands == 0 ||
        (call->decl != nullptr && std::ranges::all_of(call->parameters, is_unconverted))) {
      return *call;
    }
  }
  return resolve(arguments, arena_, is_cacheable);
}

const ResolvedCall& ExprSolver::ResolveAmong(List<OverloadChoice> choices, const NameTarget& target,
                                             const ArgumentList& arguments, Type expected) {
  const OverloadCandidates candidates{choices, target.is_base_unbound,
                                      target.overloads->incomplete_reason};
  // The lists of nested functions, and those that are filtered by labels, are not interned.
  const bool is_interned =
      target.nested_function == nullptr && (choices.data() == target.overloads->functions.data() ||
                                            choices.data() == target.overloads->values.data());
  const ResolutionCache::Callee callee{is_interned ? choices.data() : nullptr,
                                       &relations_.environment(), target.is_base_unbound};
  const auto resolve = [&](const ArgumentList& list, Arena& arena, bool&) -> const ResolvedCall& {
    if (!is_interned || choices.size() < ChoiceIndex::kMinChoices)
      return ResolveOverloads(relations_, this, module_, candidates, list, expected, arena);
    const std::vector<OverloadChoice> narrowed = caches_.choices.FindCandidates(choices, list);
    return ResolveOverloads(
        relations_, this, module_,
        {narrowed, candidates.is_base_unbound, candidates.incomplete_reason, true}, list, expected,
        arena);
  };
  return ResolveCall(callee, resolve, arguments, expected);
}

// A member operator has its own type among its operands, so the types that the operands may have
// lead to every overload that can apply, without an index of all operators.
const ResolvedCall& ExprSolver::ResolveOperator(Name name, const ArgumentList& arguments,
                                                Type expected) {
  const OverloadSet& globals = caches_.lookup.LookupTopLevel(name, *context_);
  const auto resolve = [&](const ArgumentList& list, Arena& arena,
                           bool& is_cacheable) -> const ResolvedCall& {
    std::vector<OverloadChoice> choices =
        globals.functions.size() < ChoiceIndex::kMinChoices
            ? std::vector(globals.functions.begin(), globals.functions.end())
            : caches_.choices.FindCandidates(globals.functions, list);
    const Unknown* incomplete_reason = globals.incomplete_reason;
    TypeList bases;
    const auto add_members = [&](Type base) {
      if (base == nullptr || std::ranges::find(bases, base) != bases.end()) return;
      bases.push_back(base);
      const OverloadSet& members = *LookupMember(base, name, true).overloads;
      choices.insert(choices.end(), members.functions.begin(), members.functions.end());
      is_cacheable &= !members.is_context_dependent;
      if (incomplete_reason == nullptr) incomplete_reason = members.incomplete_reason;
      if (incomplete_reason == nullptr && base->IsUnknown()) incomplete_reason = base->unknown;
    };
    const auto choose = [&]() -> const ResolvedCall& {
      return ResolveOverloads(relations_, this, module_, {choices, false, incomplete_reason}, list,
                              expected, arena);
    };

    bool has_flexible_operand = false;
    for (const Operand& operand : list.operands) {
      has_flexible_operand |= operand.fixed_type == nullptr;
      if (operand.fixed_type != nullptr) {
        add_members(operand.fixed_type);
      } else if (!IsScalarLiteral(operand.expr->kind) && !operand.expr->Is(ExprKind::kClosure)) {
        const Solution& solution = Solve(*operand.expr, nullptr);
        add_members(solution.type);
        if (solution.may_unwrap) add_members(solution.type->args[0]);
      }
    }
    if (!has_flexible_operand) return choose();
    if (!bases.empty() && expected == nullptr) {
      if (const ResolvedCall& call = choose(); call.decl != nullptr) return call;
    }
    for (const Operand& operand : list.operands) {
      if (operand.fixed_type == nullptr && IsScalarLiteral(operand.expr->kind)) {
        add_members(relations_.GetDefaultLiteralType(operand.expr->kind));
      }
    }
    if (expected != nullptr) {
      add_members(expected);
      for (Type argument : expected->args) add_members(argument->GetPlainType());
    }
    if (const ResolvedCall& call = choose(); call.decl != nullptr) return call;
    // `2 * vector` may be declared in an extension of a floating-point type.
    add_members(known_.GetType(KnownDecl::kDouble));
    add_members(known_.GetType(KnownDecl::kFloat));
    return choose();
  };
  return ResolveCall({globals.functions.data(), &relations_.environment(), false, name}, resolve,
                     arguments, expected);
}

}  // namespace derivcheck
