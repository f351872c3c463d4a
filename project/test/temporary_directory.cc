#include "project/test/temporary_directory.h"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace derivcheck {

namespace fs = std::filesystem;

namespace {

fs::path CreateParentDirectories(const fs::path& path) {
  fs::create_directories(path.parent_path());
  return path;
}

}  // namespace

TemporaryDirectory::TemporaryDirectory()
    : previous_(fs::current_path()),
      path_(fs::canonical(fs::temp_directory_path()) / "derivcheck-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
  fs::current_path(path_);
}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  fs::current_path(previous_, ignored);
  fs::remove_all(path_, ignored);
}

void TemporaryDirectory::Write(const std::string& file, std::string_view text) const {
  std::ofstream(CreateParentDirectories(fs::path(path_) / file), std::ios::binary) << text;
}

void TemporaryDirectory::Link(const std::string& link, const std::string& target) const {
  fs::create_symlink(target, CreateParentDirectories(fs::path(path_) / link));
}

std::string TemporaryDirectory::Read(const std::string& file) const {
  std::ostringstream text;
  text << std::ifstream(fs::path(path_) / file, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace derivcheck
