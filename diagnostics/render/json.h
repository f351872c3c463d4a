#ifndef DERIVCHECK_DIAGNOSTICS_RENDER_JSON_H_
#define DERIVCHECK_DIAGNOSTICS_RENDER_JSON_H_

#include <initializer_list>
#include <iterator>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "base/source_file.h"
#include "nlohmann/json.hpp"

namespace derivcheck {

// JSON output. Object members keep their insertion order.
using Json = nlohmann::ordered_json;

struct JsonMember {
  std::string_view key;
  mutable Json value;  // Mutable so that it can be moved out of an initializer list.
};

// Appends `members`, whose keys must be new, to `object`. Use this instead of Json's own
// constructors and operator[], which deep-copy the existing members whenever an object grows.
void AppendJsonMembers(Json& object, std::initializer_list<JsonMember> members);

inline Json MakeJsonObject(std::initializer_list<JsonMember> members) {
  Json object = Json::object();
  AppendJsonMembers(object, members);
  return object;
}

// Returns an array that contains `convert(item)` for each of `items`.
template <typename Range, typename Convert>
Json MakeJsonArray(const Range& items, const Convert& convert) {
  Json::array_t array;
  array.reserve(std::size(items));
  for (const auto& item : items) array.emplace_back(convert(item));
  return array;
}

inline Json MakeStringOrNull(std::string_view text) { return text.empty() ? Json() : Json(text); }

// Return the "file" and "range" values of the JSON report, or null if `location` has no file.
Json MakeFileJson(Location location);
Json MakeRangeJson(Location location);

// Returns `json` on one line. Invalid UTF-8 becomes U+FFFD, and all control characters are escaped.
std::string SerializeJson(const Json& json);

// As SerializeJson(), with `convert(item)` for each of `items` in the member `key`, which must be
// an empty array that occurs once in `document`. It keeps only one element's tree in memory at a
// time.
template <typename Range, typename Convert>
std::string SerializeJsonWithArray(const Json& document, std::string_view key, const Range& items,
                                   const Convert& convert) {
  const std::string outline = SerializeJson(document);
  const std::string opening = absl::StrCat("\"", key, "\":[");
  const size_t array_end = outline.find(opening) + opening.size();
  std::string text = outline.substr(0, array_end);
  for (const auto& item : items)
    absl::StrAppend(&text, text.size() == array_end ? "" : ",", SerializeJson(convert(item)));
  text.append(outline, array_end);
  return text;
}

}  // namespace derivcheck

#endif  // DERIVCHECK_DIAGNOSTICS_RENDER_JSON_H_
