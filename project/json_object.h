#ifndef DERIVCHECK_PROJECT_JSON_OBJECT_H_
#define DERIVCHECK_PROJECT_JSON_OBJECT_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "nlohmann/json_fwd.hpp"

namespace derivcheck {

// Parses a JSON object whose "version" member, if present, must be 1.
absl::StatusOr<nlohmann::json> ParseVersionedObject(std::string_view text);

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_JSON_OBJECT_H_
