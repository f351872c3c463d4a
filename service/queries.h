#ifndef DERIVCHECK_SERVICE_QUERIES_H_
#define DERIVCHECK_SERVICE_QUERIES_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "service/workspace.h"
#include "typecheck/queries/complete.h"
#include "typecheck/queries/explain.h"
#include "typecheck/queries/stub.h"

namespace derivcheck {

// Queries about one file of a workspace. Line numbers start at 1. A result is valid until the
// workspace changes.

// Explains the attributes on `line`, or those of the declaration whose header is on `line`, and
// fails if there are none. Without `line`, explains all attributes of the file.
absl::StatusOr<std::vector<Explanation>> Explain(Workspace& workspace, std::string_view path,
                                                 std::optional<uint32_t> line);

// Generates a derivative for the declaration whose header is on `line`.
absl::StatusOr<DerivativeStub> Stub(Workspace& workspace, std::string_view path, uint32_t line,
                                    const StubRequest& request);

// These two take a declaration in one of the workspace's files instead of a line.
std::vector<Explanation> Explain(Workspace& workspace, const Decl& decl);
absl::StatusOr<DerivativeStub> Stub(Workspace& workspace, const Decl& decl,
                                    const StubRequest& request);

// Splits a clause such as `x`, `self, x` or `(0, 1)` into its entries.
std::vector<std::string> SplitWrt(std::string_view clause);

// Returns the completions at `offset`. This invalidates earlier results of `workspace`.
Completions Complete(Workspace& workspace, const std::string& path, uint32_t offset);

}  // namespace derivcheck

#endif  // DERIVCHECK_SERVICE_QUERIES_H_
