#ifndef DERIVCHECK_TOOLS_LSP_JSON_MESSAGE_H_
#define DERIVCHECK_TOOLS_LSP_JSON_MESSAGE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "nlohmann/json.hpp"

// Parses client messages, and reads their members without throwing on an unexpected type.
namespace derivcheck::lsp {

inline constexpr size_t kMaxJsonDepth = 64;
inline constexpr size_t kMaxJsonValues = 1'000'000;

// Not the ordered type that output uses, whose linear key lookup makes parsing quadratic.
using JsonInput = nlohmann::json;

absl::StatusOr<JsonInput> ParseJson(std::string_view text);

// Each of these follows `path`, a dot-separated list of keys, from `json`. If a key is missing or
// the value has another type, the result is null, nullopt, false or empty.
const JsonInput& GetMember(const JsonInput& json, std::string_view path);
std::optional<std::string_view> GetString(const JsonInput& json, std::string_view path);
std::optional<int64_t> GetInteger(const JsonInput& json, std::string_view path);
std::span<const JsonInput> GetElements(const JsonInput& json, std::string_view path);
bool IsMemberTrue(const JsonInput& json, std::string_view path);
bool ContainsString(const JsonInput& json, std::string_view path, std::string_view element);

}  // namespace derivcheck::lsp

#endif  // DERIVCHECK_TOOLS_LSP_JSON_MESSAGE_H_
