#include "project/disk.h"

#include <sys/stat.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <iterator>

#include "catch2/catch_test_macros.hpp"
#include "project/disk_path.h"
#include "project/file_transaction.h"
#include "project/path_pattern.h"
#include "project/test/temporary_directory.h"

namespace derivcheck {
namespace {

namespace fs = std::filesystem;

TEST_CASE("A path keeps its spelling, and has a normalized absolute form") {
  const TemporaryDirectory directory;
  directory.Write("a/b/c.swift");
  directory.Link("link", "a/b");
  const DiskPath working_directory = DiskPath::GetWorkingDirectory();
  CHECK((working_directory / "./a/" / "b").spelling == "./a/b");
  CHECK((working_directory / "." / "a").spelling == "a");
  CHECK((working_directory / "a//./b/..").absolute == directory.path() + "/a");
  CHECK((working_directory / "link/..").absolute == directory.path() + "/a");
  CHECK((working_directory / "a").GetParent().GetParent().spelling == "..");
  CHECK((working_directory / "/x").GetParent().spelling == "/");
  CHECK((working_directory / "/x").GetParent().IsRoot());
}

TEST_CASE("A replaced file keeps its permissions and its links") {
  const TemporaryDirectory directory;
  directory.Write("real/a.swift", "old");
  directory.Link("a.swift", "real/a.swift");
  const fs::perms permissions = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions("real/a.swift", permissions);

  REQUIRE(ReplaceFiles({{{"a.swift", "old", "new"}}}).ok());
  CHECK(fs::is_symlink("a.swift"));
  CHECK(directory.Read("real/a.swift") == "new");
  CHECK(fs::status("real/a.swift").permissions() == permissions);
}

TEST_CASE("A read-only file is not replaced") {
  const TemporaryDirectory directory;
  directory.Write("a.swift", "old");
  fs::permissions("a.swift", fs::perms::owner_read);
  CHECK(std::string(ReplaceFiles({{{"a.swift", "old", "new"}}}).message()) ==
        "cannot write 'a.swift': Permission denied");
  CHECK(directory.Read("a.swift") == "old");
}

TEST_CASE("No file is replaced if one has changed") {
  const TemporaryDirectory directory;
  directory.Write("a.swift", "old");
  directory.Write("b.swift", "edited");

  const absl::Status status =
      ReplaceFiles({{{"a.swift", "old", "new"}, {"b.swift", "old", "new"}}});
  CHECK(std::string(status.message()) ==
        "'b.swift' changed after it was read; no file was written");
  CHECK(directory.Read("a.swift") == "old");
  CHECK(directory.Read("b.swift") == "edited");
  CHECK(std::distance(fs::directory_iterator("."), {}) == 2);
}

TEST_CASE("A replaced file keeps its ACL and extended attributes, and inherits none") {
  const TemporaryDirectory directory;
  directory.Write("a.swift", "old");
  directory.Write("b.swift", "old");
  // user::rw-, user:UID:rw-, group::r--, mask::rw-, other::r--
  const uint32_t acl[] = {2,   0x60001, ~0U, 0x60002, getuid(), 0x40004,
                          ~0U, 0x60010, ~0U, 0x40020, ~0U};
  if (setxattr("a.swift", "system.posix_acl_access", acl, sizeof(acl), 0) != 0 ||
      setxattr("a.swift", "user.tag", "1", 1, 0) != 0) {
    SKIP("The file system does not support ACLs and extended attributes");
  }
  REQUIRE(setxattr(".", "system.posix_acl_default", acl, sizeof(acl), 0) == 0);

  REQUIRE(ReplaceFiles({{{"a.swift", "old", "new"}, {"b.swift", "old", "new"}}}).ok());
  CHECK(directory.Read("a.swift") == "new");
  CHECK(getxattr("a.swift", "system.posix_acl_access", nullptr, 0) == ssize_t{sizeof(acl)});
  CHECK(getxattr("a.swift", "user.tag", nullptr, 0) == 1);
  CHECK(getxattr("b.swift", "system.posix_acl_access", nullptr, 0) == -1);
}

TEST_CASE("Another user's writable file in a sticky directory is replaced, and keeps its owner") {
  const TemporaryDirectory directory;
  directory.Write("a.swift", "old text");
  directory.Write("b.swift", "old text");
  if (chown("a.swift", 1001, 1001) != 0 || chown("b.swift", 1000, 1000) != 0)
    SKIP("Changing a file's owner requires root");
  fs::permissions("b.swift", fs::perms::others_write, fs::perm_options::add);
  fs::permissions(".", fs::perms::all | fs::perms::sticky_bit);
  if (fork() == 0) {
    std::_Exit(
        setgid(1001) != 0 || setuid(1001) != 0 ||
        !ReplaceFiles({{{"a.swift", "old text", "new"}, {"b.swift", "old text", "new"}}}).ok());
  }
  int status = -1;
  wait(&status);
  CHECK(status == 0);
  CHECK(directory.Read("a.swift") + directory.Read("b.swift") == "newnew");
  struct stat info{};
  REQUIRE(stat("b.swift", &info) == 0);
  CHECK(info.st_uid == 1000);
}

TEST_CASE("A failed commit restores the files that were already replaced") {
  const TemporaryDirectory directory;
  directory.Write("a.swift", "old");
  directory.Write("b.swift", "old");
  FileTransaction transaction;
  REQUIRE(transaction.Stage({{{"a.swift", "old", "longer"}, {"b.swift", "old", "new"}}}, 1).ok());
  fs::remove("b.swift");
  fs::create_directory("b.swift");
  CHECK(transaction.Commit().message().ends_with("no file was changed"));
  CHECK(directory.Read("a.swift") == "old");
}

TEST_CASE("Conflicting replacements of one file are rejected") {
  const TemporaryDirectory directory;
  directory.Write("a.swift", "old");
  CHECK_FALSE(ReplaceFiles({{{"a.swift", "old", "one"}, {"./a.swift", "old", "two"}}}).ok());
  CHECK(directory.Read("a.swift") == "old");
}

TEST_CASE("Path patterns follow the rules of .gitignore") {
  const DiskPath base = DiskPath() / "/base";
  const auto matches = [&](std::string_view pattern, std::string_view path) {
    return PathPattern(pattern, base).Matches(base / path);
  };
  CHECK(matches("*.pb.swift", "a/b/c.pb.swift"));
  CHECK(matches("*.pb.swift", "/other/c.pb.swift"));
  CHECK(matches("Generated/", "a/Generated/c.swift"));
  CHECK(matches("a/**/c.swift", "a/c.swift"));
  CHECK(matches("a/**/b/c.swift", "a/b/x/b/c.swift"));
  CHECK(matches("./a", "a/c.swift"));
  CHECK(matches("../other/*", "/other/c.swift"));
  CHECK(matches("/base/a", "a/c.swift"));
  CHECK_FALSE(matches("base", "c.swift"));
  CHECK_FALSE(matches("./a", "b/a/c.swift"));
  CHECK_FALSE(matches("a/*.swift", "a/b/c.swift"));
}

}  // namespace
}  // namespace derivcheck
