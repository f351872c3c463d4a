#ifndef DERIVCHECK_SERVICE_EDITS_H_
#define DERIVCHECK_SERVICE_EDITS_H_

#include <string>
#include <vector>

#include "diagnostics/diagnostic.h"

namespace derivcheck {

// Converts the edits to their files' line endings, and widens each deletion over the whitespace or
// empty line that it would leave. The fixes in a workspace's report are already normalized.
void NormalizeEdits(Fix& fix);

// Returns the text of `file` after `edits`, which must not overlap. Insertions at one offset keep
// their order.
std::string ApplyEdits(const SourceFile& file, std::vector<const Edit*> edits);

}  // namespace derivcheck

#endif  // DERIVCHECK_SERVICE_EDITS_H_
