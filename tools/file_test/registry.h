#ifndef DERIVCHECK_TOOLS_FILE_TEST_REGISTRY_H_
#define DERIVCHECK_TOOLS_FILE_TEST_REGISTRY_H_

#include <functional>
#include <string>
#include <string_view>

#include "catch2/catch_test_macros.hpp"
#include "tools/file_test/test_case.h"

// Registers a Catch2 test case for each input under testdata/, so that one can be run alone.
namespace derivcheck::file_test {

// Registers `body` as the Catch2 test case `name`.
void RegisterTestCase(const std::string& name, const char* tags, Catch::SourceLineInfo location,
                      std::function<void()> body);

// A static instance makes main() call `register_cases` before Catch2 starts.
struct DeferredRegistration {
  explicit DeferredRegistration(void (*register_cases)()) noexcept;
};

// Registers "PATH: `name`" for each file test.
void RegisterForEachFileTest(std::string_view name, const char* tags,
                             Catch::SourceLineInfo location, void (*body)(const TestCase&));

}  // namespace derivcheck::file_test

// NOLINTBEGIN(bugprone-throwing-static-initialization): the constructor is noexcept.
// Like TEST_CASE, but runs once for each file test, which the body receives as `test`.
#define FILE_TEST_CASE(name, tags) \
  DERIVCHECK_FILE_TEST_CASE(name, tags, INTERNAL_CATCH_UNIQUE_NAME(FileTestBody))
#define DERIVCHECK_FILE_TEST_CASE(name, tags, body)                                  \
  void body(const TestCase& test);                                                   \
  const DeferredRegistration INTERNAL_CATCH_UNIQUE_NAME(kRegistration)(              \
      [] { RegisterForEachFileTest(name, tags, CATCH_INTERNAL_LINEINFO, (body)); }); \
  void body(const TestCase& test)
// NOLINTEND(bugprone-throwing-static-initialization)

#endif  // DERIVCHECK_TOOLS_FILE_TEST_REGISTRY_H_
