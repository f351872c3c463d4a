#include "parse/operator_table.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>

namespace derivcheck {
namespace {

// Indices into kStandardGroups. Those up to kShiftGroup are in increasing order of precedence.
enum StandardGroup : uint8_t {
  kAssignmentGroup,
  kArrowGroup,
  kTernaryGroup,
  kDisjunctionGroup,
  kConjunctionGroup,
  kComparisonGroup,
  kNilCoalescingGroup,
  kCastingGroup,
  kRangeGroup,
  kAdditionGroup,
  kMultiplicationGroup,
  kShiftGroup,
  kDefaultGroup,
  kUndeclaredGroup,
};

constexpr PrecedenceGroup kStandardGroups[] = {
    {"AssignmentPrecedence", Associativity::kRight, /*is_assignment=*/true},
    {"FunctionArrowPrecedence", Associativity::kRight},
    {"TernaryPrecedence", Associativity::kRight},
    {"LogicalDisjunctionPrecedence", Associativity::kLeft},
    {"LogicalConjunctionPrecedence", Associativity::kLeft},
    {"ComparisonPrecedence"},
    {"NilCoalescingPrecedence", Associativity::kRight},
    {"CastingPrecedence"},
    {"RangeFormationPrecedence"},
    {"AdditionPrecedence", Associativity::kLeft},
    {"MultiplicationPrecedence", Associativity::kLeft},
    {"BitwiseShiftPrecedence"},
    {"DefaultPrecedence"},
    {},
};

struct StandardOperator {
  Name spelling;
  StandardGroup group;
};

// The most frequent come first.
constexpr StandardOperator kStandardOperators[] = {
    {"*", kMultiplicationGroup},  {"+", kAdditionGroup},      {"-", kAdditionGroup},
    {"/", kMultiplicationGroup},  {"+=", kAssignmentGroup},   {"==", kComparisonGroup},
    {"<", kComparisonGroup},      {">", kComparisonGroup},    {"..<", kRangeGroup},
    {"&&", kConjunctionGroup},    {"||", kDisjunctionGroup},  {"!=", kComparisonGroup},
    {"<=", kComparisonGroup},     {">=", kComparisonGroup},   {"-=", kAssignmentGroup},
    {"*=", kAssignmentGroup},     {"/=", kAssignmentGroup},   {"??", kNilCoalescingGroup},
    {"%", kMultiplicationGroup},  {"...", kRangeGroup},       {"&", kMultiplicationGroup},
    {"&*", kMultiplicationGroup}, {"&+", kAdditionGroup},     {"&-", kAdditionGroup},
    {"|", kAdditionGroup},        {"^", kAdditionGroup},      {"<<", kShiftGroup},
    {">>", kShiftGroup},          {"&<<", kShiftGroup},       {"&>>", kShiftGroup},
    {"===", kComparisonGroup},    {"!==", kComparisonGroup},  {"~=", kComparisonGroup},
    {"%=", kAssignmentGroup},     {"&*=", kAssignmentGroup},  {"&+=", kAssignmentGroup},
    {"&-=", kAssignmentGroup},    {"<<=", kAssignmentGroup},  {">>=", kAssignmentGroup},
    {"&<<=", kAssignmentGroup},   {"&>>=", kAssignmentGroup}, {"&=", kAssignmentGroup},
    {"^=", kAssignmentGroup},     {"|=", kAssignmentGroup},   {"~>", kDefaultGroup},
    {".==", kComparisonGroup},    {".!=", kComparisonGroup},  {".<", kComparisonGroup},
    {".<=", kComparisonGroup},    {".>", kComparisonGroup},   {".>=", kComparisonGroup},
    {".&", kConjunctionGroup},    {".^", kDisjunctionGroup},  {".|", kDisjunctionGroup},
    {".&=", kAssignmentGroup},    {".^=", kAssignmentGroup},  {".|=", kAssignmentGroup},
};

bool IsInStandardChain(const PrecedenceGroup* group) {
  return std::greater_equal()(group, &kStandardGroups[kAssignmentGroup]) &&
         std::less_equal()(group, &kStandardGroups[kShiftGroup]);
}

// The standard group directly below `group`, or null.
const PrecedenceGroup* FindStandardLowerGroup(const PrecedenceGroup* group) {
  if (group == &kStandardGroups[kDefaultGroup]) return &kStandardGroups[kTernaryGroup];
  if (group == &kStandardGroups[kUndeclaredGroup]) return &kStandardGroups[kAssignmentGroup];
  return IsInStandardChain(group) && group != kStandardGroups ? group - 1 : nullptr;
}

}  // namespace

OperatorTable::OperatorTable(List<const ParsedFile*> files) {
  for (const ParsedFile* file : files) {
    for (const PrecedenceGroup& group : file->precedence_groups) {
      // The interface of the Swift module declares the standard groups again.
      if (FindGroup(group.name) == nullptr) groups_.emplace(group.name, &group);
    }
  }
  for (const auto& [name, group] : groups_) {
    for (const Name lower : group->higher_than) {
      if (const PrecedenceGroup* found = FindGroup(lower)) direct_lower_[group].push_back(found);
    }
    for (const Name higher : group->lower_than) {
      if (const PrecedenceGroup* found = FindGroup(higher)) direct_lower_[found].push_back(group);
    }
  }
  for (const ParsedFile* file : files) {
    for (const InfixOperatorDecl& decl : file->infix_operators) {
      const PrecedenceGroup* group = decl.precedence_group.empty()
                                         ? &kStandardGroups[kDefaultGroup]
                                         : FindGroup(decl.precedence_group);
      operators_.emplace(decl.name, group != nullptr ? group : &kStandardGroups[kUndeclaredGroup]);
    }
  }
}

const PrecedenceGroup* OperatorTable::FindGroup(Name name) const {
  if (const auto declared = groups_.find(name); declared != groups_.end()) return declared->second;
  const PrecedenceGroup* standard =
      std::ranges::find(kStandardGroups, name, &PrecedenceGroup::name);
  return standard != std::end(kStandardGroups) ? standard : nullptr;
}

const PrecedenceGroup& OperatorTable::GetInfixPrecedence(Name spelling) const {
  if (!operators_.empty()) {
    const auto declared = operators_.find(spelling);
    if (declared != operators_.end()) return *declared->second;
  }
  for (const StandardOperator& standard : kStandardOperators) {
    if (standard.spelling[0] == spelling[0] && standard.spelling == spelling) {
      return kStandardGroups[standard.group];
    }
  }
  return kStandardGroups[kUndeclaredGroup];
}

const PrecedenceGroup& OperatorTable::GetAssignmentPrecedence() {
  return kStandardGroups[kAssignmentGroup];
}

const PrecedenceGroup& OperatorTable::GetTernaryPrecedence() {
  return kStandardGroups[kTernaryGroup];
}

const PrecedenceGroup& OperatorTable::GetCastingPrecedence() {
  return kStandardGroups[kCastingGroup];
}

Associativity OperatorTable::GetAssociativity(const PrecedenceGroup& left,
                                              const PrecedenceGroup& right) {
  if (&left == &right) return left.associativity;
  if (IsInStandardChain(&left) && IsInStandardChain(&right)) {
    return &left > &right ? Associativity::kLeft : Associativity::kRight;
  }
  if (IsHigher(left, right)) return Associativity::kLeft;
  return IsHigher(right, left) ? Associativity::kRight : Associativity::kNone;
}

bool OperatorTable::IsHigher(const PrecedenceGroup& higher, const PrecedenceGroup& lower) {
  const auto [entry, is_new] = transitive_lower_.try_emplace(&higher);
  GroupSet& reached = entry->second;
  if (!is_new) return reached.contains(&lower);

  std::vector<const PrecedenceGroup*> worklist = {&higher};
  const auto visit = [&](const PrecedenceGroup* group) {
    if (group != nullptr && reached.insert(group).second) worklist.push_back(group);
  };
  while (!worklist.empty()) {
    const PrecedenceGroup* group = worklist.back();
    worklist.pop_back();
    visit(FindStandardLowerGroup(group));
    const auto declared = direct_lower_.find(group);
    if (declared != direct_lower_.end()) std::ranges::for_each(declared->second, visit);
  }
  return reached.contains(&lower);
}

}  // namespace derivcheck
