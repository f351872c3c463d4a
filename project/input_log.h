#ifndef DERIVCHECK_PROJECT_INPUT_LOG_H_
#define DERIVCHECK_PROJECT_INPUT_LOG_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <string>

namespace derivcheck {

// While it exists, records every path that this library reads or tests for existence. At most one
// may exist at a time. Recording at this level means that no kind of input can be missed.
class InputLog {
 public:
  InputLog();
  InputLog(const InputLog&) = delete;
  InputLog& operator=(const InputLog&) = delete;
  ~InputLog();

  enum class AccessKind : uint8_t { kMetadata, kContents };

  // Call this before the access. It is thread-safe, and does nothing if no log exists.
  static void Record(const char* path, AccessKind kind);

  // Whether the contents of the file at `path` were read, under any of its names.
  bool WasRead(const std::string& path) const;
  // Whether a recorded path was created, modified or deleted since its first access.
  bool HasChanged() const;

 private:
  struct Stamp {
    std::filesystem::file_time_type modification_time;
    uintmax_t size = 0;

    friend bool operator==(const Stamp&, const Stamp&) = default;
  };
  struct Entry {
    Stamp stamp;
    bool was_read = false;
  };

  static Stamp GetStamp(const std::filesystem::path& path);

  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_INPUT_LOG_H_
