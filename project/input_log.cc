#include "project/input_log.h"

#include <algorithm>

namespace derivcheck {
namespace {

InputLog* active_input_log = nullptr;

}  // namespace

InputLog::InputLog() { active_input_log = this; }

InputLog::~InputLog() { active_input_log = nullptr; }

// On an error both calls return a fixed value, so a missing path also has a stable stamp.
InputLog::Stamp InputLog::GetStamp(const std::filesystem::path& path) {
  std::error_code ignored;
  return {std::filesystem::last_write_time(path, ignored),
          std::filesystem::file_size(path, ignored)};
}

void InputLog::Record(const char* path, AccessKind kind) {
  if (active_input_log == nullptr) return;
  const Stamp stamp = GetStamp(path);
  const std::scoped_lock lock(active_input_log->mutex_);
  Entry& entry = active_input_log->entries_.try_emplace(path, Entry{stamp}).first->second;
  entry.was_read |= kind == AccessKind::kContents;
}

bool InputLog::WasRead(const std::string& path) const {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored) &&
         std::ranges::any_of(entries_, [&](const auto& entry) {
           return entry.second.was_read && std::filesystem::equivalent(entry.first, path, ignored);
         });
}

bool InputLog::HasChanged() const {
  return std::ranges::any_of(
      entries_, [](const auto& entry) { return GetStamp(entry.first) != entry.second.stamp; });
}

}  // namespace derivcheck
