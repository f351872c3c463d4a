// Hazards of a differentiability witness that two files or two modules emit.

#include <algorithm>
#include <set>

#include "absl/container/flat_hash_map.h"
#include "typecheck/autodiff/edits.h"
#include "typecheck/autodiff/linear_map.h"
#include "typecheck/hazards/hazard_check.h"

namespace derivcheck {
namespace {

using Kind = DifferentiabilityWitness::Kind;

void DiagnoseDuplicateInModules(HazardCheck& check, Location location,
                                const DifferentiabilityWitness& first,
                                const DifferentiabilityWitness& second, std::vector<Note> notes) {
  ModuleTable& modules = check.sema.modules;
  check.Warn(Diagnose<Code::kDerivativeInTwoModules>(
                 location, modules.GetParentModule(first.attached_decl()).name,
                 modules.GetParentModule(second.attached_decl()).name,
                 GetKindName(first.attribute->kind), GetFullName(*first.original)),
             std::move(notes));
}

void DiagnoseDuplicateInFiles(HazardCheck& check, const DifferentiabilityWitness& derivative,
                              const DifferentiabilityWitness& other) {
  // The linker merges the copies of an `@_alwaysEmitIntoClient` witness without an error.
  const bool is_merged = GetLinkage(check.sema, *derivative.original) == Linkage::kBodyOnly;
  if (is_merged && check.IsBefore(kSwift63)) return;
  std::string_view effect = is_merged ? "may ignore this one" : "fails with duplicate symbols";
  if (derivative.Is(Kind::kDifferential)) effect = "fails";
  std::string_view workaround = "move this derivative to the other file";
  Fix fix;
  if (other.Is(Kind::kAttribute)) {
    workaround =
        "move this derivative to the original's file, or remove the '@differentiable' attribute";
    fix = {"Remove the '@differentiable' attribute",
           Applicability::kDisplayOnly,
           {Remove(other.attached_decl(), other.attribute->syntax->span)}};
  }
  check.Warn(Diagnose<Code::kDerivativeInTwoFiles>(
                 derivative.location(), GetFullName(*derivative.original), effect, workaround),
             {check.witness_table.MakeWitnessNote(other)}, std::move(fix));
}

bool ImportsModule(const ParsedFile& file, const ModuleScope& module) {
  return std::ranges::find(file.imports, module.name, &Import::module) != file.imports.end();
}

// If one of the two modules imports the other, the warning is reported in the importer.
void CheckSiblingModules(HazardCheck& check, ModuleScope& earlier, const ModuleScope& later,
                         const Import& import) {
  ModuleTable& modules = check.sema.modules;
  if (modules.ImportsTransitively(earlier, later) || modules.ImportsTransitively(later, earlier))
    return;
  const ParsedFile* first_importing_file =
      *std::ranges::find_if(check.module.input->files, [&](const ParsedFile* file) {
        return ImportsModule(*file, earlier) && ImportsModule(*file, later);
      });
  if (first_importing_file != &check.file) return;
  for (const DifferentiabilityWitness& second :
       check.witness_table.GetRetroactiveWitnesses(later)) {
    for (const DifferentiabilityWitness& first :
         check.witness_table.GetWitnesses(*second.original, earlier)) {
      if (first.kind != second.kind ||
          &modules.GetParentModule(first.attached_decl()) != &earlier ||
          !check.witness_table.IsSameWitness(first, second))
        continue;
      DiagnoseDuplicateInModules(check, {check.file.source, import.span}, first, second,
                                 {check.witness_table.MakeWitnessNote(first),
                                  check.witness_table.MakeWitnessNote(second)});
    }
  }
}

}  // namespace

void CheckDuplicateWitness(HazardCheck& check, const DifferentiabilityWitness& derivative,
                           const DifferentiabilityWitnesses& all) {
  for (const DifferentiabilityWitness& other : all) {
    if (other.attached_decl().file == &check.file ||
        !check.witness_table.IsSameWitness(derivative, other))
      continue;
    if (!check.IsInThisModule(other.attached_decl())) {
      if (other.kind == derivative.kind)
        DiagnoseDuplicateInModules(check, derivative.location(), other, derivative,
                                   {check.witness_table.MakeWitnessNote(other)});
    } else if (!other.Is(Kind::kDifferential)) {
      DiagnoseDuplicateInFiles(check, derivative, other);
    }
  }
}

void CheckImportedDuplicates(HazardCheck& check) {
  if (check.file.imports.size() < 2) return;
  const std::vector<ModuleScope*>& visible = check.sema.modules.GetFileScope(check.file).visible;
  std::vector<std::pair<ModuleScope*, const Import*>> sources;
  for (const Import& import : check.file.imports) {
    const auto module = std::ranges::find(visible, import.module, &ModuleScope::name);
    if (module != visible.end() && *module != &check.module && (*module)->input != nullptr)
      sources.emplace_back(*module, &import);
  }
  if (sources.size() < 2) return;
  absl::flat_hash_map<const Function*, std::vector<size_t>> sources_by_original;
  for (size_t later = 0; later < sources.size(); ++later) {
    std::set<size_t> conflicting_sources;
    for (const DifferentiabilityWitness& witness :
         check.witness_table.GetRetroactiveWitnesses(*sources[later].first)) {
      std::vector<size_t>& registering = sources_by_original[witness.original];
      conflicting_sources.insert(registering.begin(), registering.end());
      registering.push_back(later);
    }
    conflicting_sources.erase(later);
    for (const size_t earlier : conflicting_sources)
      CheckSiblingModules(check, *sources[earlier].first, *sources[later].first,
                          *sources[later].second);
  }
}

}  // namespace derivcheck
