#ifndef DERIVCHECK_TOOLS_FILE_TEST_TEST_CASE_H_
#define DERIVCHECK_TOOLS_FILE_TEST_TEST_CASE_H_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "service/workspace.h"

// The format is described in testdata/README.md. A malformed test throws std::runtime_error.
namespace derivcheck::file_test {

struct TestFile {
  std::string module;
  std::string name;  // Relative to the test, such as "Main/a.swift".
  std::string path;
  std::string contents_on_disk;
  std::string source;                // Without its expectations.
  std::optional<std::string> fixed;  // The contents of its ".fixed" file.
};

struct TestCase {
  std::string path;
  Options options;
  std::vector<TestFile> files;
};

// The tests at or below `path`, or the test that contains `path`, sorted by path.
std::vector<TestCase> LoadTests(const std::string& path);

std::unique_ptr<Workspace> MakeWorkspace(const TestCase& test);

// The contents of a file on disk, and the contents that the checker's results imply.
struct FileComparison {
  std::string path;
  std::string expected;
  std::string actual;
};

std::vector<FileComparison> RunTest(const TestCase& test);

}  // namespace derivcheck::file_test

#endif  // DERIVCHECK_TOOLS_FILE_TEST_TEST_CASE_H_
