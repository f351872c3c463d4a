#ifndef DERIVCHECK_TOOLS_CLI_DIFF_H_
#define DERIVCHECK_TOOLS_CLI_DIFF_H_

#include <string>
#include <string_view>

namespace derivcheck {

// Returns a patch for `git apply` or `patch -p1`. With `for_terminal`, control characters are
// escaped.
std::string MakeUnifiedDiff(std::string_view path, std::string_view before, std::string_view after,
                            bool for_terminal);

}  // namespace derivcheck

#endif  // DERIVCHECK_TOOLS_CLI_DIFF_H_
