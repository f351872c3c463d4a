#include "project/config.h"

#include <algorithm>
#include <string>
#include <vector>

#include "nlohmann/json.hpp"
#include "project/disk.h"
#include "project/json_object.h"

namespace derivcheck {
namespace {

// Converts `value` to the strings that the equivalent flags would have.
absl::StatusOr<std::vector<std::string>> GetSettingValues(const Setting& setting,
                                                          const nlohmann::json& value) {
  const auto make_type_error = [&](std::string_view what) {
    return absl::InvalidArgumentError(absl::StrCat("'", setting.key, "' must be ", what));
  };
  switch (setting.kind) {
    case Setting::Kind::kSwitch:
      if (!value.is_boolean()) return make_type_error("true or false");
      break;
    case Setting::Kind::kNumber:
      if (!value.is_number_integer()) return make_type_error("an integer");
      break;
    case Setting::Kind::kText:
      if (!value.is_string()) return make_type_error("a string");
      return std::vector{value.get<std::string>()};
    case Setting::Kind::kList:
      if (!value.is_array() ||
          !std::all_of(value.begin(), value.end(),
                       [](const nlohmann::json& item) { return item.is_string(); })) {
        return make_type_error("an array of strings");
      }
      return value.get<std::vector<std::string>>();
  }
  return std::vector{value.dump()};
}

absl::Status ApplyEntry(const std::string& key, const nlohmann::json& value,
                        const DiskPath& directory, Settings& settings) {
  const absl::StatusOr<const Setting*> setting = FindSetting(key);
  if (!setting.ok()) return setting.status();
  const absl::StatusOr<std::vector<std::string>> values = GetSettingValues(**setting, value);
  if (!values.ok()) return values.status();
  absl::Status status;
  for (const std::string& text : *values)
    status.Update(ApplySetting({key, text}, directory, settings));
  return status;
}

}  // namespace

absl::Status ApplyConfig(std::string_view text, const DiskPath& directory, Settings& settings) {
  const absl::StatusOr<nlohmann::json> config = ParseVersionedObject(text);
  if (!config.ok()) return config.status();
  absl::Status status;
  for (const auto& [key, value] : config->items()) {
    if (key != "version" && key != "$schema")
      status.Update(ApplyEntry(key, value, directory, settings));
  }
  return status;
}

absl::Status ApplyNearestConfig(DiskPath directory, Settings& settings) {
  while (GetFileInfo((directory / kConfigName).c_str()).kind == FileKind::kMissing) {
    if (directory.IsRoot()) return absl::OkStatus();
    directory = directory.GetParent();
  }
  return ApplyConfigFile(directory / kConfigName, settings);
}

absl::Status ApplyConfigFile(const DiskPath& file, Settings& settings) {
  const std::string& path = file.spelling;
  const absl::StatusOr<FileContents> contents = ReadFile(path);
  if (!contents.ok()) return contents.status();
  const absl::Status status = ApplyConfig(contents->text, file.GetParent(), settings);
  if (status.ok()) return absl::OkStatus();
  return {status.code(), absl::StrCat(path, ": ", status.message())};
}

}  // namespace derivcheck
