#ifndef DERIVCHECK_TOOLS_LSP_CLIENT_CAPABILITIES_H_
#define DERIVCHECK_TOOLS_LSP_CLIENT_CAPABILITIES_H_

#include <cstdint>

#include "tools/lsp/json_message.h"

namespace derivcheck::lsp {

// The unit of a position's `character` member.
enum class Encoding : uint8_t { kUtf16, kUtf8 };

struct ClientCapabilities {
  Encoding encoding = Encoding::kUtf16;
  bool prefers_markdown = false;
  bool pulls_diagnostics = false;  // If set, diagnostics of open documents are not pushed.
  bool refreshes_diagnostics = false;
  bool watches_files = false;
  bool accepts_code_action_literals = false;  // If not set, code actions are sent as commands.
};

inline ClientCapabilities ParseClientCapabilities(const JsonInput& json) {
  return {
      .encoding = ContainsString(json, "general.positionEncodings", "utf-8") ? Encoding::kUtf8
                                                                             : Encoding::kUtf16,
      .prefers_markdown = ContainsString(json, "textDocument.hover.contentFormat", "markdown"),
      .pulls_diagnostics = !GetMember(json, "textDocument.diagnostic").is_null(),
      .refreshes_diagnostics = IsMemberTrue(json, "workspace.diagnostics.refreshSupport"),
      .watches_files = IsMemberTrue(json, "workspace.didChangeWatchedFiles.dynamicRegistration"),
      .accepts_code_action_literals =
          !GetMember(json, "textDocument.codeAction.codeActionLiteralSupport").is_null(),
  };
}

}  // namespace derivcheck::lsp

#endif  // DERIVCHECK_TOOLS_LSP_CLIENT_CAPABILITIES_H_
