#ifndef DERIVCHECK_TYPECHECK_HAZARDS_PART_SET_H_
#define DERIVCHECK_TYPECHECK_HAZARDS_PART_SET_H_

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "ir/procedure.h"

namespace derivcheck {

// The stored properties and elements that lead from a value to a part of it, outermost first. An
// optional has the path of its wrapped value. A path that is too long loses its innermost steps.
class PartPath {
 public:
  using Step = uint32_t;

  static Step MakeElementStep(size_t index) { return static_cast<Step>(index + 1); }
  // An unknown element whose index is at least `min_index`.
  static Step MakeAnyElementStep(size_t min_index = 0) {
    return kAnyElement | MakeElementStep(min_index);
  }
  static Step MakePropertyStep(const Decl& property) { return property.name_span.begin + 1; }

  bool empty() const { return steps_[0] == 0; }
  Step front() const { return steps_[0]; }
  // The path from a value that contains this path's value at `step`.
  PartPath Prepend(Step step) const;
  // The path from the part `step` of this path's value; nothing if the two parts are disjoint.
  std::optional<PartPath> Project(Step step) const;

  auto operator<=>(const PartPath&) const = default;

 private:
  static constexpr Step kAnyElement = Step{1} << 31;

  std::array<Step, 3> steps_ = {};  // Padded with zeros.
};

using PartPaths = absl::InlinedVector<PartPath, 2>;

// A set of parts of the objects and variables of one procedure.
class PartSet {
 public:
  explicit PartSet(const ir::Procedure& procedure) : procedure_(&procedure) {}

  bool empty() const { return parts_.empty(); }
  size_t size() const { return parts_.size(); }

  // The parts within the object `value`, or within the storage at the address `value`.
  PartPaths Get(ir::ValueId value) const;
  // Returns false if `value` is the address of a global, of a class's property or from an accessor.
  // Other code can reach those without naming them.
  [[nodiscard]] bool Add(ir::ValueId value, PartPath path = {});
  // Removes the parts that lie wholly within `value`.
  void Remove(ir::ValueId value);
  // Adds the parts of `other`, and leaves only those that were new in it.
  void TakeNewParts(PartSet& other);

  bool operator==(const PartSet& other) const { return parts_ == other.parts_; }

 private:
  struct Part {
    ir::ValueId root;
    PartPath path;

    auto operator<=>(const Part&) const = default;
  };

  const ir::Procedure* procedure_;
  std::vector<Part> parts_;  // Sorted.
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_HAZARDS_PART_SET_H_
