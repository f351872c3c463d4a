#include "typecheck/infer/overload_resolution.h"

#include <algorithm>
#include <vector>

#include "absl/hash/hash.h"
#include "base/hash.h"
#include "typecheck/infer/overload_ranking.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

// Whether no overload that derivcheck cannot see could be preferred to `solution`.
bool IsExactMatch(Sema& sema, const CallSolution& solution, const Unknown& unknown_reason) {
  // Code that could not be parsed may give a concrete type its own version of a protocol's member.
  const Decl& decl = *solution.choice.decl;
  if (unknown_reason.origin == Unknown::Origin::kOther && decl.IsMember() &&
      sema.nominals.GetParentNominal(decl)->Is(DeclKind::kProtocol))
    return false;
  return !sema.signatures.HasOwnGenericParams(*solution.choice.decl) &&
         solution.score < Score(ScoreKind::kFunctionConversion) &&
         std::ranges::none_of(
             solution.parameters,
             [](const ParameterBinding& binding) {
               return binding.argument_count != 0 && binding.type->Is(TypeKind::kExistential);
             });
}

const CallSolution* FindBestSolution(TypeRelations& relations, const ModuleScope& from_module,
                                     const ArgumentList& arguments,
                                     const std::vector<CallSolution>& viable) {
  const auto is_better = [&](const CallSolution& a, const CallSolution& b) {
    return IsBetterOverload(relations, from_module, arguments, a, b);
  };
  const CallSolution* best = viable.data();
  for (const CallSolution& solution : viable) {
    if (&solution != best && is_better(solution, *best)) best = &solution;
  }
  const bool is_unique = std::ranges::all_of(
      viable, [&](const CallSolution& other) { return &other == best || is_better(*best, other); });
  return is_unique ? best : nullptr;
}

// The toolchain keeps some declarations twice: an old and a new ABI, or a C constant and its
// overlay.
bool IsLibraryRedeclaration(Sema& sema, const Decl& a, const Decl& b) {
  if (!sema.modules.IsEmbedded(a) ||
      &sema.modules.GetParentModule(a) != &sema.modules.GetParentModule(b) ||
      !HaveSameLabels(a, b)) {
    return false;
  }
  const Function& first = sema.functions.GetFunction(a);
  const Function& second = sema.functions.GetFunction(b);
  return first.owner == second.owner && first.result == second.result &&
         (first.owner == nullptr || (a.parent == first.owner) == (b.parent == first.owner)) &&
         first.signature->requirements.data() == second.signature->requirements.data() &&
         std::ranges::equal(first.parameters, second.parameters, {}, &Parameter::type,
                            &Parameter::type);
}

bool IsSameSolution(Sema& sema, const CallSolution& a, const CallSolution& b) {
  return a.substitutions == b.substitutions &&
         (a.choice.decl == b.choice.decl ||
          IsLibraryRedeclaration(sema, *a.choice.decl, *b.choice.decl));
}

}  // namespace

const ResolvedCall& ResolveOverloads(TypeRelations& relations, ExprSolver* expr_solver,
                                     const ModuleScope& from_module,
                                     const OverloadCandidates& candidates,
                                     const ArgumentList& arguments, Type expected, Arena& arena) {
  Sema& sema = relations.sema();
  CallSolver solver(relations, expr_solver, from_module, arguments, expected);
  std::vector<CallSolution> viable;     // Those with the lowest score.
  std::vector<CallSolution> undecided;  // Those that may or may not apply.
  const Unknown* unknown_reason = candidates.incomplete_reason;
  size_t matching_count = 0;
  const auto attempt = [&](const OverloadChoice& choice) {
    CallSolution solution{.choice = choice};
    if (!MatchArguments(*choice.decl, arguments, solution.parameters)) return;
    ++matching_count;
    const ConstraintResult result = solver.Solve(candidates.is_base_unbound, solution);
    if (!result.holds) {
      if (unknown_reason == nullptr) unknown_reason = result.unknown_reason;
      if (!result.is_mismatch()) undecided.push_back(std::move(solution));
      return;
    }
    if (!viable.empty() && viable[0].score < solution.score) return;
    if (!viable.empty() && solution.score < viable[0].score) viable.clear();
    if (std::ranges::none_of(
            viable, [&](const auto& each) { return IsSameSolution(sema, each, solution); })) {
      viable.push_back(std::move(solution));
    }
  };

  // swiftc skips the generic overloads of an operator once a non-generic one applies.
  const auto is_deferred = [&](const OverloadChoice& choice) {
    return arguments.is_operator() && sema.signatures.GetGenericParamCount(*choice.decl) > 0;
  };
  for (const OverloadChoice& choice : candidates.choices) {
    if (!is_deferred(choice)) attempt(choice);
  }
  if (viable.empty() || viable[0].score >= Score(ScoreKind::kFunctionConversion)) {
    for (const OverloadChoice& choice : candidates.choices) {
      if (is_deferred(choice)) attempt(choice);
    }
  }

  const CallSolution* best =
      viable.empty() ? nullptr : FindBestSolution(relations, from_module, arguments, viable);
  const auto outranks = [&](const CallSolution& other) {
    return best->score < Score(ScoreKind::kNonDefaultLiteral) &&
           IsMoreSpecialized(relations, from_module, arguments, *best, other);
  };
  const bool is_certain =
      best != nullptr &&
      (unknown_reason == nullptr || IsExactMatch(sema, *best, *unknown_reason) ||
       (candidates.incomplete_reason == nullptr && std::ranges::all_of(undecided, outranks)));
  if (!is_certain) {
    return *arena.New<ResolvedCall>({.unknown_reason = unknown_reason});
  }
  return *arena.New<ResolvedCall>(
      {.decl = best->choice.decl,
       .base_type = best->base_type,
       .substitutions = arena.Copy(best->substitutions),
       .parameters = arena.Copy(best->parameters),
       .result = best->result,
       .thrown = best->thrown,
       .is_disfavored = best->choice.decl->Has(Modifier::kDisfavoredOverload),
       .is_result_fixed = !arguments.is_operator() && !candidates.is_base_unbound &&
                          !candidates.is_narrowed && matching_count == 1 &&
                          !sema.signatures.HasOwnGenericParams(*best->choice.decl)});
}

size_t ResolutionCache::KeyHash::operator()(const Key& key) const {
  uint64_t hash = CombineHash(reinterpret_cast<uintptr_t>(key.callee.overloads),
                              reinterpret_cast<uintptr_t>(key.expected) << 8);
  hash = CombineHash(hash, reinterpret_cast<uintptr_t>(key.callee.environment));
  for (const char each : key.callee.operator_name) hash = hash * 31 + static_cast<uint8_t>(each);
  for (const OperandKey& operand : key.operands) {
    hash = CombineHash(hash, operand.shape);
    if (!operand.label.empty()) hash = CombineHash(hash, absl::Hash<Name>()(operand.label));
  }
  return hash;
}

bool ResolutionCache::KeyEqual::operator()(const Key& a, const Key& b) const {
  return a.callee.overloads == b.callee.overloads && a.callee.environment == b.callee.environment &&
         a.callee.is_base_unbound == b.callee.is_base_unbound && a.expected == b.expected &&
         a.syntax == b.syntax && AreNamesEqual(a.callee.operator_name, b.callee.operator_name) &&
         std::ranges::equal(a.operands, b.operands, [](const OperandKey& x, const OperandKey& y) {
           return x.shape == y.shape && AreNamesEqual(x.label, y.label);
         });
}

ResolutionCache::OperandKeys ResolutionCache::MakeOperandKeys(const ArgumentList& arguments) {
  OperandKeys keys;
  for (const Operand& operand : arguments.operands) {
    // Types are aligned, which leaves the lowest bit free.
    const uintptr_t shape = operand.fixed_type != nullptr
                                ? reinterpret_cast<uintptr_t>(operand.fixed_type)
                                : static_cast<uintptr_t>(operand.expr->kind) << 1;
    keys.push_back({operand.label, shape | static_cast<uintptr_t>(operand.is_inout)});
  }
  return keys;
}

const ResolvedCall* ResolutionCache::Find(const Callee& callee, const ArgumentList& arguments,
                                          Type expected) const {
  const OperandKeys operands = MakeOperandKeys(arguments);
  const auto found = calls_.find(Key{callee, expected, arguments.syntax, operands});
  return found == calls_.end() ? nullptr : found->second;
}

void ResolutionCache::Insert(const Callee& callee, const ArgumentList& arguments, Type expected,
                             const ResolvedCall& call, Arena& arena) {
  calls_.try_emplace(
      Key{callee, expected, arguments.syntax, arena.Copy(MakeOperandKeys(arguments))}, &call);
}

}  // namespace derivcheck
