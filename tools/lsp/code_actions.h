#ifndef DERIVCHECK_TOOLS_LSP_CODE_ACTIONS_H_
#define DERIVCHECK_TOOLS_LSP_CODE_ACTIONS_H_

#include <string_view>

#include "tools/lsp/features.h"

namespace derivcheck::lsp {

inline constexpr std::string_view kQuickFix = "quickfix";
inline constexpr std::string_view kRefactor = "refactor";

// For clients without code action literals. Its one argument is a WorkspaceEdit.
inline constexpr std::string_view kApplyEditCommand = "derivcheck.applyEdit";

// Returns the fixes and stubs for the lines that the range of `query` covers.
Json HandleCodeActions(const Query& query);

}  // namespace derivcheck::lsp

#endif  // DERIVCHECK_TOOLS_LSP_CODE_ACTIONS_H_
