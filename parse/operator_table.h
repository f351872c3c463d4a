#ifndef DERIVCHECK_PARSE_OPERATOR_TABLE_H_
#define DERIVCHECK_PARSE_OPERATOR_TABLE_H_

#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "ast/operator_decl.h"
#include "ast/parsed_file.h"

namespace derivcheck {

// The precedence of the standard infix operators and of those that a set of files declares.
class OperatorTable {
 public:
  // A declaration in an earlier file shadows one in a later file, and a standard operator.
  explicit OperatorTable(List<const ParsedFile*> files = {});

  // An operator whose declaration or group is not found gets a group that is ordered only against
  // assignment.
  const PrecedenceGroup& GetInfixPrecedence(Name spelling) const;
  static const PrecedenceGroup& GetAssignmentPrecedence();
  static const PrecedenceGroup& GetTernaryPrecedence();
  static const PrecedenceGroup& GetCastingPrecedence();

  // Which operator of `a left b right c` applies first; kNone if the groups are unordered.
  Associativity GetAssociativity(const PrecedenceGroup& left, const PrecedenceGroup& right);

 private:
  using GroupSet = absl::flat_hash_set<const PrecedenceGroup*>;

  const PrecedenceGroup* FindGroup(Name name) const;
  bool IsHigher(const PrecedenceGroup& higher, const PrecedenceGroup& lower);

  absl::flat_hash_map<Name, const PrecedenceGroup*> groups_;
  absl::flat_hash_map<Name, const PrecedenceGroup*> operators_;
  // The declared relations, from the higher group to the lower ones.
  absl::flat_hash_map<const PrecedenceGroup*, std::vector<const PrecedenceGroup*>> direct_lower_;
  absl::flat_hash_map<const PrecedenceGroup*, GroupSet> transitive_lower_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_OPERATOR_TABLE_H_
