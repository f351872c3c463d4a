#ifndef DERIVCHECK_TOOLS_LSP_TRANSPORT_H_
#define DERIVCHECK_TOOLS_LSP_TRANSPORT_H_

#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "project/settings.h"

namespace derivcheck::lsp {

// Runs a server on two file descriptors until the client sends `exit` or disconnects. Returns OK
// only if the client sent `shutdown` first.
absl::Status Serve(int input, int output, std::vector<Assignment> settings,
                   std::string_view version);

}  // namespace derivcheck::lsp

#endif  // DERIVCHECK_TOOLS_LSP_TRANSPORT_H_
