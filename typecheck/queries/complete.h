#ifndef DERIVCHECK_TYPECHECK_QUERIES_COMPLETE_H_
#define DERIVCHECK_TYPECHECK_QUERIES_COMPLETE_H_

#include <string>
#include <vector>

#include "typecheck/checker.h"
#include "typecheck/queries/completion_site.h"

namespace derivcheck {

struct Completions {
  struct Choice {
    std::string text;
    std::string detail;
  };

  CompletionSite site;
  std::vector<Choice> choices;  // Sorted by relevance.
  bool has_more = false;        // A longer prefix would reveal more choices.
};

// For a linear map, `file` must have a placeholder type at `site.type` and a closed result tuple.
Completions CompleteAt(Checker& checker, const ParsedFile& file, CompletionSite site,
                       uint32_t offset);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_QUERIES_COMPLETE_H_
