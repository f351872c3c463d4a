#include "diagnostics/render/json.h"

#include <utility>

#include "absl/strings/str_cat.h"

namespace derivcheck {
namespace {

// JSON does not require escapes for DEL and the C1 controls, but terminals interpret them.
std::string EscapeTerminalControls(std::string text) {
  if (text.find('\x7F') == std::string::npos && text.find('\xC2') == std::string::npos) return text;
  std::string escaped;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool is_c1_control = text[i] == '\xC2' && static_cast<unsigned char>(text[i + 1]) < 0xA0;
    if (is_c1_control) ++i;
    if (is_c1_control || text[i] == '\x7F') {
      absl::StrAppend(&escaped, "\\u",
                      absl::Hex(static_cast<unsigned char>(text[i]), absl::kZeroPad4));
    } else {
      escaped += text[i];
    }
  }
  return escaped;
}

Json MakePositionJson(Position position) {
  return MakeJsonObject({{"line", position.line}, {"column", position.column}});
}

}  // namespace

void AppendJsonMembers(Json& object, std::initializer_list<JsonMember> members) {
  Json::object_t& existing = object.get_ref<Json::object_t&>();
  Json::object_t grown;
  grown.reserve(existing.size() + members.size());
  for (auto& [key, value] : existing) grown.emplace_back(key, std::move(value));
  for (const JsonMember& member : members) grown.emplace_back(member.key, std::move(member.value));
  existing.swap(grown);
}

Json MakeFileJson(Location location) {
  return location.file == nullptr ? Json() : Json(location.file->path());
}

Json MakeRangeJson(Location location) {
  if (location.file == nullptr) return nullptr;
  return MakeJsonObject(
      {{"start", MakePositionJson(location.file->GetPosition(location.span.begin))},
       {"end", MakePositionJson(location.file->GetPosition(location.span.end))}});
}

std::string SerializeJson(const Json& json) {
  return EscapeTerminalControls(json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace derivcheck
