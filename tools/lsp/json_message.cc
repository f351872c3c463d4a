#include "tools/lsp/json_message.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace derivcheck::lsp {
namespace {

// Runs before the parser, because a parser callback makes arrays of objects quadratic.
absl::Status CheckJsonLimits(std::string_view text) {
  const auto make_error = [](size_t limit, std::string_view unit) {
    return absl::InvalidArgumentError(
        absl::StrCat("the message exceeds the limit of ", limit, " ", unit));
  };
  size_t depth = 0;
  size_t value_count = 0;
  bool is_in_string = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      is_in_string = !is_in_string;
    } else if (is_in_string) {
      if (c == '\\') ++i;
    } else if (c == ']' || c == '}') {
      if (depth > 0) --depth;
    } else if (c == '[' || c == '{' || c == ',') {
      if (c != ',' && ++depth > kMaxJsonDepth) return make_error(kMaxJsonDepth, "levels");
      if (++value_count > kMaxJsonValues) return make_error(kMaxJsonValues, "values");
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<JsonInput> ParseJson(std::string_view text) {
  if (absl::Status status = CheckJsonLimits(text); !status.ok()) return status;
  JsonInput json = JsonInput::parse(text, nullptr, /*allow_exceptions=*/false);
  if (json.is_discarded()) return absl::InvalidArgumentError("the message is not valid JSON");
  return absl::StatusOr<JsonInput>(absl::in_place, std::move(json));
}

const JsonInput& GetMember(const JsonInput& json, std::string_view path) {
  static const JsonInput kNull;
  const JsonInput* member = &json;
  for (const std::string_view key : absl::StrSplit(path, '.')) {
    const auto found = member->find(key);
    if (found == member->end()) return kNull;
    member = &*found;
  }
  return *member;
}

std::optional<std::string_view> GetString(const JsonInput& json, std::string_view path) {
  const auto* text = GetMember(json, path).get_ptr<const JsonInput::string_t*>();
  if (text == nullptr) return std::nullopt;
  return *text;
}

std::optional<int64_t> GetInteger(const JsonInput& json, std::string_view path) {
  const JsonInput& member = GetMember(json, path);
  if (!member.is_number_integer() ||
      (member.is_number_unsigned() && !std::in_range<int64_t>(member.get<uint64_t>()))) {
    return std::nullopt;
  }
  return member.get<int64_t>();
}

std::span<const JsonInput> GetElements(const JsonInput& json, std::string_view path) {
  const auto* array = GetMember(json, path).get_ptr<const JsonInput::array_t*>();
  if (array == nullptr) return {};
  return *array;
}

bool IsMemberTrue(const JsonInput& json, std::string_view path) {
  return GetMember(json, path) == JsonInput(true);
}

bool ContainsString(const JsonInput& json, std::string_view path, std::string_view element) {
  return std::ranges::count(GetElements(json, path), JsonInput(element)) > 0;
}

}  // namespace derivcheck::lsp
