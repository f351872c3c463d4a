#ifndef DERIVCHECK_PROJECT_TEST_TEMPORARY_DIRECTORY_H_
#define DERIVCHECK_PROJECT_TEST_TEMPORARY_DIRECTORY_H_

#include <string>
#include <string_view>

namespace derivcheck {

// An empty directory that is the working directory during the lifetime of this object.
class TemporaryDirectory {
 public:
  TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory();

  const std::string& path() const { return path_; }

  // Both create missing parent directories.
  void Write(const std::string& file, std::string_view text = "") const;
  void Link(const std::string& link, const std::string& target) const;
  std::string Read(const std::string& file) const;

 private:
  std::string previous_;
  std::string path_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_TEST_TEMPORARY_DIRECTORY_H_
