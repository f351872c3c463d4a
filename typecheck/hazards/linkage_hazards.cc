// Before Swift 6.3, a witness breaks when other modules get more of the original than of its
// derivative, or get no symbol for the original.

#include <algorithm>

#include "typecheck/analysis/differentiability_check.h"
#include "typecheck/autodiff/edits.h"
#include "typecheck/hazards/body_hazard_check.h"
#include "typecheck/hazards/hazard_check.h"

namespace derivcheck {
namespace {

using Kind = DifferentiabilityWitness::Kind;

constexpr Version kSwift59{5, 9};

bool IsSynthesizedAndInlinable(AnalysisContext& context, const DifferentiabilityWitness& witness) {
  ModuleScope& module = context.sema.modules.GetParentModule(witness.attached_decl());
  return !witness.is_custom() &&
         GetLinkage(context.sema, *witness.original) >= Linkage::kSymbolAndBody &&
         !HasPullbackFor(witness, context.witnesses.GetWitnesses(*witness.original, module));
}

// Records `caller` for each function of its module that it calls with an active argument.
void IndexInlinableCaller(HazardCheck& check, const DifferentiabilityWitness& caller) {
  const ir::Unit* unit = check.analysis.units.FindUnit(*caller.original);
  if (unit == nullptr) return;
  const Task task{
      .unit = unit,
      .config = {.parameters = MakeIndexMask(caller.wrt()), .signature = &caller.signature()}};
  TaskAnalysis analysis(check.analysis, task);
  CheckDifferentiability(analysis);
  ModuleTable& modules = check.sema.modules;
  for (const ActiveCall& call : analysis.calls) {
    const Function* callee = call.callee().function;
    if (callee != nullptr && callee != caller.original &&
        &modules.GetParentModule(*callee->decl) == &modules.GetParentModule(*caller.original->decl))
      check.candidate_index.inlinable_callers->try_emplace(callee, caller.original->decl);
  }
}

// An inlinable function of this module whose derivative needs that of `callee`, or null.
const Decl* FindInlinableCaller(HazardCheck& check, const Function& callee) {
  auto& callers = check.candidate_index.inlinable_callers;
  if (!callers) {
    callers.emplace();
    for (const ModuleScope* module : check.sema.modules.sources()) {
      for (const ParsedFile* file : module->input->files) {
        for (const DifferentiabilityWitness& witness :
             check.witness_table.CollectWitnesses({file})) {
          if (IsSynthesizedAndInlinable(check.analysis, witness))
            check.sema.bodies.reads().Pin([&] { IndexInlinableCaller(check, witness); });
        }
      }
    }
  }
  const auto found = callers->find(&callee);
  return found == callers->end() ? nullptr : found->second;
}

// The edits that leave `decl` with `@inlinable` as its only attribute of linkage.
void MakeInlinable(const Decl& decl, std::vector<Edit>& edits) {
  std::vector<Edit> removals = RemoveModifiers(decl, {"_alwaysEmitIntoClient", "usableFromInline"});
  if (!decl.Has(Modifier::kInlinable)) {
    if (removals.empty()) return edits.push_back(AddAttribute(decl, "@inlinable"));
    Edit& first = removals.front();
    const std::string_view removed = decl.file->source->GetText(first.location.span);
    first.text = absl::StrCat("@inlinable", removed.substr(removed.find_last_not_of(" \t") + 1));
  }
  edits.insert(edits.end(), removals.begin(), removals.end());
}

Fix MakeBothInlinable(HazardCheck& check, const DifferentiabilityWitness& derivative) {
  const Decl& original = *derivative.original->decl;
  if (!check.IsInThisModule(original) || original.IsStorage()) return {};
  Fix fix = {"Use '@inlinable' on both", Applicability::kUnsafe};
  MakeInlinable(original, fix.edits);
  MakeInlinable(derivative.attached_decl(), fix.edits);
  return fix;
}

}  // namespace

void CheckEmitIntoClient(HazardCheck& check, const DifferentiabilityWitness& derivative) {
  if (!check.IsBefore(kSwift63)) return;
  const Function& original = *derivative.original;
  const bool is_original_emitted = GetLinkage(check.sema, original) == Linkage::kBodyOnly;
  const Linkage ours = GetLinkage(check.sema, *derivative.attribute->derivative);
  const auto warn = [&](Diagnostic diagnostic) {
    check.Warn(std::move(diagnostic), {check.MakeOriginalNote(derivative)},
               MakeBothInlinable(check, derivative));
  };
  if (is_original_emitted && !check.IsInThisModule(*original.decl)) {
    warn(Diagnose<Code::kEmitIntoClientElsewhere>(
        derivative.location(), GetFullName(original), "module", "every build",
        "make the original '@inlinable', or register the derivative for a wrapper function"));
  } else if (is_original_emitted && ours < Linkage::kSymbolAndBody) {
    warn(Diagnose<Code::kEmitIntoClientOneSided>(derivative.location(), GetFullName(original),
                                                 "original", "crashes swiftc in every build"));
  } else if (is_original_emitted && original.decl->file != &check.file) {
    warn(Diagnose<Code::kEmitIntoClientElsewhere>(derivative.location(), GetFullName(original),
                                                  "file", "a build without '-wmo'",
                                                  "use '@inlinable' on both"));
  } else if (is_original_emitted != (ours == Linkage::kBodyOnly)) {
    warn(Diagnose<Code::kEmitIntoClientOneSided>(derivative.location(), GetFullName(original),
                                                 is_original_emitted ? "original" : "derivative",
                                                 "is an error from Swift 6.3"));
  }
}

void CheckInlinableOriginal(HazardCheck& check, const DifferentiabilityWitness& derivative,
                            const DifferentiabilityWitnesses& all) {
  const Function& original = *derivative.original;
  if (!check.IsBefore(kSwift63) || !derivative.Is(Kind::kPullback) ||
      !check.IsInThisModule(*original.decl) ||
      GetLinkage(check.sema, original) != Linkage::kSymbolAndBody ||
      GetLinkage(check.sema, *derivative.attribute->derivative) >= Linkage::kSymbolAndBody) {
    return;
  }
  const auto warn = [&](std::string_view effect, Note note) {
    Fix fix = {"Mark the derivative '@inlinable'", Applicability::kUnsafe};
    MakeInlinable(derivative.attached_decl(), fix.edits);
    check.Warn(Diagnose<Code::kDerivativeNotInlinable>(derivative.location(), GetFullName(original),
                                                       effect),
               {std::move(note)}, std::move(fix));
  };
  for (const DifferentiabilityWitness& other : all) {
    if (!other.is_custom() && check.witness_table.IsSameWitness(derivative, other))
      return warn("makes clients built with '-O' ignore it",
                  check.witness_table.MakeWitnessNote(other));
  }
  if (const Decl* caller = FindInlinableCaller(check, original))
    warn("crashes swiftc",
         MakeNote(check.sema, *caller, "this inlinable function needs the derivative"));
}

void CheckClientUse(AnalysisContext& context, const Decl& caller, const DerivativeSource& source,
                    Location location, std::vector<Diagnostic>& diagnostics) {
  Sema& sema = context.sema;
  if (sema.options.compiler >= kSwift63 || source.witness == nullptr) return;
  const Function& original = *source.witness->original;
  const ModuleScope& defining_module = sema.modules.GetParentModule(*original.decl);
  if (defining_module.input == nullptr ||
      &defining_module == &sema.modules.GetParentModule(caller) ||
      &defining_module != &sema.modules.GetParentModule(source.witness->attached_decl()))
    return;
  if (GetLinkage(sema, original) == Linkage::kBodyOnly) {
    diagnostics.push_back(Diagnose<Code::kEmitIntoClientUnlinkable>(location, defining_module.name,
                                                                    GetFullName(original)));
  } else if (sema.options.compiler < kSwift59 && !original.signature->params.empty() &&
             IsSynthesizedAndInlinable(context, *source.witness)) {
    diagnostics.push_back(
        Diagnose<Code::kInlinableGenericSpecialized>(location, GetFullName(original)));
  } else {
    return;
  }
  diagnostics.back().notes.push_back(MakeNote(sema, *original.decl, "this is the original"));
}

}  // namespace derivcheck
