#ifndef DERIVCHECK_SERVICE_IGNORE_COMMENT_H_
#define DERIVCHECK_SERVICE_IGNORE_COMMENT_H_

#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "ast/decl.h"
#include "diagnostics/diagnostic.h"

namespace derivcheck {

// A fast test that is false only if `text` has no ignore comment.
bool MayHaveIgnoreComments(std::string_view text);

// The `// derivcheck:ignore CODE` comments of one file.
class IgnoreComments {
 public:
  // `top_level_decls` are those of `file`. Appends a warning for each invalid code to
  // `diagnostics`.
  IgnoreComments(const SourceFile& file, List<const Decl*> top_level_decls,
                 std::vector<Diagnostic>& diagnostics);

  // Returns whether a comment names the code of `diagnostic`, and marks each such comment as used.
  // A comment applies on the diagnostic's line, among the attributes of the declaration whose
  // header contains the diagnostic, and in the comment lines directly above either.
  bool Suppress(const Diagnostic& diagnostic);

  // Appends a note for each code that suppressed nothing.
  void DiagnoseUnused(std::vector<Diagnostic>& diagnostics) const;

 private:
  struct Entry {
    Span span;  // Of the code.
    // Set if the entry suppressed a diagnostic, or may do so in another run.
    bool is_used = false;
  };

  // `arguments` is the text after the directive, and points into the file.
  void ParseArguments(std::string_view arguments, bool is_conditional,
                      std::vector<Diagnostic>& diagnostics);
  Location GetLocation(std::string_view text) const;

  const SourceFile& file_;
  List<const Decl*> top_level_decls_;
  std::multimap<std::pair<Code, uint32_t>, Entry> entries_;  // Keyed by code and line.
};

}  // namespace derivcheck

#endif  // DERIVCHECK_SERVICE_IGNORE_COMMENT_H_
