#include "typecheck/hazards/part_set.h"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>

namespace derivcheck {

using ir::Opcode;

namespace {

// An object or variable, and the steps from there to an address within it, innermost first.
struct ProjectedValue {
  ir::ValueId root;
  absl::InlinedVector<PartPath::Step, 4> steps;
  bool is_shared = false;

  std::optional<PartPath> Project(std::optional<PartPath> path) const {
    for (PartPath::Step step : std::views::reverse(steps)) {
      if (path) path = path->Project(step);
    }
    return path;
  }
  PartPath Embed(PartPath path) const {
    for (PartPath::Step step : steps) path = path.Prepend(step);
    return path;
  }
};

ProjectedValue FindRoot(const ir::Procedure& procedure, ir::ValueId value) {
  ProjectedValue projected{value};
  while (procedure.values[projected.root].is_address) {
    const ir::Instruction* definition = procedure.GetDefinition(projected.root);
    if (definition == nullptr || definition->Is(Opcode::kAllocate)) break;
    projected.is_shared |= !definition->IsProjection() || definition->Is(Opcode::kReferenceField);
    if (!definition->IsProjection()) break;
    if (definition->Is(Opcode::kElement)) {
      projected.steps.push_back(PartPath::MakeElementStep(definition->index));
    } else if (!definition->Is(Opcode::kPayload)) {
      projected.steps.push_back(PartPath::MakePropertyStep(*definition->decl));
    }
    projected.root = procedure.GetOperand(*definition);
  }
  return projected;
}

}  // namespace

PartPath PartPath::Prepend(Step step) const {
  PartPath path;
  path.steps_ = {step, steps_[0], steps_[1]};
  return path;
}

std::optional<PartPath> PartPath::Project(Step step) const {
  const auto [low, high] = std::minmax(steps_[0], step);
  const bool may_overlap =
      empty() || low == high || (high >= kAnyElement && low >= high - kAnyElement);
  if (!may_overlap) return std::nullopt;
  PartPath path;
  path.steps_ = {steps_[1], steps_[2], 0};
  return path;
}

PartPaths PartSet::Get(ir::ValueId value) const {
  const ProjectedValue projected = FindRoot(*procedure_, value);
  PartPaths paths;
  for (const Part& part : std::ranges::equal_range(parts_, projected.root, {}, &Part::root)) {
    if (const std::optional<PartPath> path = projected.Project(part.path)) paths.push_back(*path);
  }
  return paths;
}

bool PartSet::Add(ir::ValueId value, PartPath path) {
  const ProjectedValue projected = FindRoot(*procedure_, value);
  const Part part{projected.root, projected.Embed(path)};
  const auto position = std::ranges::lower_bound(parts_, part);
  if (position == parts_.end() || *position != part) parts_.insert(position, part);
  return !projected.is_shared;
}

void PartSet::Remove(ir::ValueId value) {
  const ProjectedValue projected = FindRoot(*procedure_, value);
  const auto candidates = std::ranges::equal_range(parts_, projected.root, {}, &Part::root);
  const auto removed = std::ranges::remove_if(candidates, [&](const Part& part) {
    std::optional<PartPath> path = part.path;
    for (PartPath::Step step : std::views::reverse(projected.steps))
      path = path && !path->empty() ? path->Project(step) : std::nullopt;
    return path.has_value();
  });
  parts_.erase(removed.begin(), removed.end());
}

void PartSet::TakeNewParts(PartSet& other) {
  std::vector<Part> added;
  std::ranges::set_difference(other.parts_, parts_, std::back_inserter(added));
  const auto middle = parts_.insert(parts_.end(), added.begin(), added.end());
  std::ranges::inplace_merge(parts_, middle);
  other.parts_ = std::move(added);
}

}  // namespace derivcheck
