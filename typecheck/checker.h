#ifndef DERIVCHECK_TYPECHECK_CHECKER_H_
#define DERIVCHECK_TYPECHECK_CHECKER_H_

#include <memory>
#include <string>
#include <vector>

#include "ast/decl_range.h"
#include "diagnostics/diagnostic.h"
#include "typecheck/analysis/body_findings.h"
#include "typecheck/program.h"

namespace derivcheck {

// Something that could not be checked.
struct Unverified {
  enum class Subject : uint8_t { kAttribute, kConformance, kFunctionType, kBody };

  Location location;
  Subject subject = Subject::kAttribute;
  std::string reason;  // A clause, such as "circular reference to 'Tensor'".
  // The missing modules that may declare the unknown name. Empty for any other reason.
  List<Name> missing_modules;
};

struct FileCheckResult {
  std::vector<Diagnostic> diagnostics;  // Unsorted. Excludes the parser's diagnostics.
  int attributes = 0;
  int bodies = 0;             // Differentiated bodies, including the unverified ones.
  int unverified_bodies = 0;  // Each has at least one kBody entry in `unverified`.
  std::vector<Unverified> unverified;

  // Adds the result of Checker::Check() for another range of the file.
  void Append(FileCheckResult other);
};

// The semantic state of one program, computed on demand. Not thread-safe.
class Checker {
 public:
  // `program` must outlive the checker.
  explicit Checker(const Program& program);
  ~Checker();

  // Checks the declarations in `range`. The result does not depend on earlier calls. Its locations
  // are valid for the lifetime of the checker and the files.
  FileCheckResult Check(const DeclRange& range);
  // Checks the bodies that the attributes and conversions in `range` lead to, in any file. Ranges
  // share that work if they come in the order of their paths and offsets.
  void CheckBodies(const DeclRange& range);
  // The findings of the calls of CheckBodies() since the last call of this.
  BodyFindings TakeBodyFindings();

  const Program& program() const;

  // Used by editor queries. Defined in checker_state.h.
  struct State;
  State& state() { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_CHECKER_H_
