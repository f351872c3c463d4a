// Rewrites the expectations of the given tests, or of all tests, from the actual diagnostics.

#include <cstdlib>
#include <exception>
#include <filesystem>
#include <iostream>
#include <stdexcept>

#include "project/file_transaction.h"
#include "tools/file_test/test_case.h"

namespace derivcheck::file_test {
namespace {

void UpdateExpectations(const std::string& path) {
  for (const TestCase& test : LoadTests(path)) {
    for (const auto& [file, expected, actual] : RunTest(test)) {
      if (expected == actual) continue;
      const absl::Status status = ReplaceFiles({{{file, expected, actual}}});
      if (!status.ok()) throw std::runtime_error(std::string(status.message()));
      std::cout << "updated " << file << '\n';
    }
  }
}

}  // namespace
}  // namespace derivcheck::file_test

int main(int argc, char** argv) {
  try {
    const char* directory =
        std::getenv(argc > 1 ? "BUILD_WORKING_DIRECTORY" : "BUILD_WORKSPACE_DIRECTORY");
    if (directory != nullptr) std::filesystem::current_path(directory);
    if (argc == 1) derivcheck::file_test::UpdateExpectations("testdata");
    for (int i = 1; i < argc; ++i) derivcheck::file_test::UpdateExpectations(argv[i]);
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
