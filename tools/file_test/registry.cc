#include "tools/file_test/registry.h"

#include <cstdlib>
#include <exception>
#include <iostream>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "catch2/catch_session.hpp"

namespace derivcheck::file_test {
namespace {

class FunctionInvoker final : public Catch::ITestInvoker {
 public:
  explicit FunctionInvoker(std::function<void()> body) : body_(std::move(body)) {}
  void invoke() const override { body_(); }

 private:
  std::function<void()> body_;
};

std::vector<std::function<void()>>& GetDeferredRegistrations() {
  static std::vector<std::function<void()>> registrations;
  return registrations;
}

}  // namespace

void RegisterTestCase(const std::string& name, const char* tags, Catch::SourceLineInfo location,
                      std::function<void()> body) {
  const Catch::AutoReg registration(Catch::Detail::make_unique<FunctionInvoker>(std::move(body)),
                                    location, {}, {name, tags});
}

DeferredRegistration::DeferredRegistration(void (*register_cases)()) noexcept {
  GetDeferredRegistrations().emplace_back(register_cases);
}

void RegisterForEachFileTest(std::string_view name, const char* tags,
                             Catch::SourceLineInfo location, void (*body)(const TestCase&)) {
  static const std::vector<TestCase> tests = LoadTests("testdata");
  for (const TestCase& test : tests) {
    RegisterTestCase(absl::StrCat(test.path, ": ", name), tags, location,
                     [body, &test] { body(test); });
  }
}

}  // namespace derivcheck::file_test

int main(int argc, char** argv) {
  try {
    for (const auto& register_cases : derivcheck::file_test::GetDeferredRegistrations()) {
      register_cases();
    }
    return Catch::Session().run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
