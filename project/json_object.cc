#include "project/json_object.h"

#include "absl/strings/str_cat.h"
#include "nlohmann/json.hpp"

namespace derivcheck {

absl::StatusOr<nlohmann::json> ParseVersionedObject(std::string_view text) {
  constexpr int kFileVersion = 1;
  nlohmann::json object;
  try {
    object = nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    // The message starts with the library's error id in brackets, and may quote the input.
    constexpr size_t kMaxErrorLength = 300;
    const std::string_view message = error.what();
    return absl::InvalidArgumentError(message.substr(message.find("] ") + 2, kMaxErrorLength));
  }
  if (!object.is_object()) return absl::InvalidArgumentError("expected a JSON object");
  if (object.contains("version") && object["version"] != kFileVersion) {
    return absl::InvalidArgumentError(
        absl::StrCat("this release of derivcheck reads only \"version\": ", kFileVersion));
  }
  return object;
}

}  // namespace derivcheck
