#ifndef DERIVCHECK_PARSE_DIRECTIVES_H_
#define DERIVCHECK_PARSE_DIRECTIVES_H_

#include <optional>
#include <string_view>
#include <vector>

#include "parse/lexer.h"
#include "parse/parse.h"

namespace derivcheck {

// The branches from an unknown condition to its `#endif`. None of them is parsed.
struct UndecidedRegion {
  Span condition;  // The directive, with its condition.
  std::string_view unknown_operand;
  Span span;
};

// Removes `#if` directives and inactive branches from the token stream, so a directive is allowed
// at any position. It keeps no stack, so the parser may skip a directive or read it twice: an
// `#else` is reached only from the active branch.
class Directives {
 public:
  // A malformed directive, which may have hidden declarations.
  struct ConditionError {
    Span span;
    std::string_view cause;  // Empty if the condition nests past the limit.
  };

  Directives(const SourceFile& source, const Conditions& conditions)
      : text_(source.text()), conditions_(conditions) {}

  // `token` is the last token from `lexer`. Returns the first active token, starting with it.
  Token Resolve(Lexer& lexer, Token token);

  const std::optional<ConditionError>& first_error() const { return first_error_; }

  // In source order. A region inside brackets that the parser skipped is absent.
  const std::vector<UndecidedRegion>& undecided_regions() const { return undecided_regions_; }

  // The inactive regions that contain a differentiation attribute and that the compiler still
  // parses: all except the branches that a version test excludes.
  std::vector<Span> FindInactiveAttributes(const SourceFile& source) const;

 private:
  // Both leave `lexer` at the start of active code.
  void EnterActiveBranch(Lexer& lexer, Token directive);
  void SkipOtherBranches(Lexer& lexer, Token directive);
  // Returns the `#elseif`, `#else` or `#endif` that ends the branch, or kEnd.
  Token SkipBranch(Lexer& lexer, Span directive);
  void RecordError(ConditionError error);

  std::string_view text_;
  const Conditions& conditions_;
  std::optional<ConditionError> first_error_;
  std::vector<UndecidedRegion> undecided_regions_;
  bool skipped_attribute_ = false;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_DIRECTIVES_H_
