#include <algorithm>
#include <future>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "catch2/catch_test_macros.hpp"
#include "tools/capi/derivcheck.h"

namespace {

using absl::StrContains;
using Owned = std::unique_ptr<derivcheck_workspace, decltype(&derivcheck_destroy)>;

Owned Create() { return {derivcheck_create(), derivcheck_destroy}; }

std::string Taken(char* json) {
  std::string text = json == nullptr ? "" : json;
  derivcheck_free(json);
  return text;
}

derivcheck_status Set(const Owned& workspace, const char* module, const char* path,
                      std::string_view text) {
  return derivcheck_set_file(workspace.get(), module, path, text.data(), text.size());
}

std::string Checked(const Owned& workspace, const char* path = nullptr) {
  char* json = nullptr;
  derivcheck_check(workspace.get(), path, &json);
  return Taken(json);
}

constexpr std::string_view kLibrary =
    "public func scale(_ x: [Float], by k: Float) -> Float { k }\n";

std::string Client(std::string_view returned) {
  return absl::StrCat(
      "import _Differentiation\nimport Lib\n@derivative(of: scale, wrt: k)\n"
      "public func vjp(_ x: [Float], by k: Float) -> (value: Float, pullback: (Float) -> ",
      returned, ") { fatalError() }\n");
}

TEST_CASE("Files are set, replaced and removed across modules") {
  const Owned workspace = Create();
  REQUIRE(Set(workspace, "Lib", "lib.swift", kLibrary) == DERIVCHECK_OK);
  Set(workspace, "App", "app.swift", Client("Double"));
  CHECK(StrContains(Checked(workspace), R"("expected_type":"(Float) -> Float")"));
  CHECK(StrContains(Checked(workspace, "lib.swift"), R"("errors":0)"));
  Set(workspace, "App", "app.swift", Client("Float"));
  CHECK(StrContains(Checked(workspace), R"("diagnostics":[])"));

  REQUIRE(derivcheck_remove_file(workspace.get(), "lib.swift") == DERIVCHECK_OK);
  const Owned fresh = Create();
  Set(fresh, "App", "app.swift", Client("Float"));
  CHECK(Checked(workspace) == Checked(fresh));
  CHECK(StrContains(Checked(workspace), R"("errors":0,"warnings":1)"));
  REQUIRE(derivcheck_configure(workspace.get(), "strict", "true") == DERIVCHECK_OK);
  CHECK(StrContains(Checked(workspace), R"("errors":1)"));
}

TEST_CASE("Explanations and stubs are JSON") {
  const Owned workspace = Create();
  Set(workspace, "Lib", "lib.swift", kLibrary);
  Set(workspace, "App", "app.swift", Client("Float"));
  char* json = nullptr;
  REQUIRE(derivcheck_explain(workspace.get(), "app.swift", 0, &json) == DERIVCHECK_OK);
  CHECK(StrContains(Taken(json), R"json("name":"scale(_:by:)","module":"Lib")json"));
  REQUIRE(derivcheck_stub(workspace.get(), "lib.swift", 1, "k", "jvp", &json) == DERIVCHECK_OK);
  CHECK(StrContains(Taken(json), "differential: (Float) -> Float"));
  CHECK(derivcheck_explain(workspace.get(), "app.swift", 1, &json) == DERIVCHECK_NO_ANSWER);
  CHECK(json == nullptr);
  CHECK(StrContains(derivcheck_error(workspace.get()), "app.swift:1: there is no"));
}

TEST_CASE("A bad argument is named, and changes nothing") {
  const Owned owner = Create();
  derivcheck_workspace* workspace = owner.get();
  Set(owner, "Lib", "lib.swift", kLibrary);
  const std::string before = Checked(owner);
  const auto is_rejected = [&](derivcheck_status status, std::string_view word) {
    return status == DERIVCHECK_INVALID_ARGUMENT && StrContains(derivcheck_error(workspace), word);
  };
  char* json = nullptr;
  CHECK(is_rejected(derivcheck_set_file(workspace, nullptr, "a", "", 0), "'module'"));
  CHECK(is_rejected(derivcheck_set_file(workspace, "M", "a", nullptr, 1), "'text'"));
  CHECK(is_rejected(derivcheck_remove_file(workspace, "other.swift"), "'other.swift'"));
  CHECK(is_rejected(derivcheck_check(workspace, nullptr, nullptr), "'json'"));
  CHECK(is_rejected(derivcheck_explain(workspace, nullptr, 1, &json), "'path'"));
  CHECK(is_rejected(derivcheck_stub(workspace, "lib.swift", 1, nullptr, "x", &json), "'kind'"));
  CHECK(is_rejected(derivcheck_configure(workspace, "strct", "true"), "'strict'"));
  CHECK(is_rejected(derivcheck_configure(workspace, "toolchain", "swift"), "reads no files"));
  CHECK(derivcheck_check(nullptr, nullptr, &json) == DERIVCHECK_INVALID_ARGUMENT);
  CHECK(Checked(owner) == before);
  CHECK(std::string(derivcheck_error(workspace)).empty());
}

// `--config=tsan` runs this under ThreadSanitizer.
TEST_CASE("Separate workspaces on separate threads share nothing") {
  const auto run_checks = [] {
    const Owned workspace = Create();
    derivcheck_configure(workspace.get(), "jobs", "2");
    // Large enough to be parsed on two threads.
    const std::string padding(size_t{200} << 10, '\n');
    Set(workspace, "Lib", "lib.swift", absl::StrCat(kLibrary, padding));
    std::string answers;
    for (const std::string_view returned : {"Double", "Float", "[Float]"}) {
      Set(workspace, "App", "app.swift", Client(returned));
      answers += Checked(workspace);
      char* json = nullptr;
      derivcheck_explain(workspace.get(), "app.swift", 3, &json);
      answers += Taken(json);
      derivcheck_stub(workspace.get(), "lib.swift", 1, nullptr, nullptr, &json);
      answers += Taken(json);
    }
    return answers;
  };
  std::vector<std::future<std::string>> threads(4);
  std::ranges::generate(threads, [&] { return std::async(std::launch::async, run_checks); });
  const std::string alone = run_checks();
  CHECK(StrContains(alone, "vjpScale"));
  for (std::future<std::string>& thread : threads) CHECK(thread.get() == alone);
}

}  // namespace
