#include "project/config.h"

#include <fstream>

#include "catch2/catch_test_macros.hpp"
#include "nlohmann/json.hpp"

namespace derivcheck {
namespace {

std::string GetConfigError(std::string_view config) {
  Settings settings;
  return std::string(ApplyConfig(config, {}, settings).message());
}

TEST_CASE("A config accepts every kind of setting") {
  Settings settings;
  const absl::Status status = ApplyConfig(
      "\xEF\xBB\xBF"
      R"({"$schema": "x", "version": 1, "compiler-version": "5.10", "define": ["A", "B"],
          "strict": true, "jobs": 3, "module": ["Lib=src/lib"], "ignore": ["missing-module"]})",
      {"root", "/root"}, settings);
  REQUIRE(status.ok());
  CHECK(settings.options.language.compiler == Version{5, 10});
  CHECK(settings.options.flags == std::vector<std::string>{"A", "B"});
  CHECK(settings.options.strict);
  CHECK(settings.options.jobs == 3);
  CHECK(settings.options.ignored == std::vector{Code::kMissingModule});
  CHECK(settings.modules.at(0).path.spelling == "root/src/lib");
}

TEST_CASE("An error in a config names its cause") {
  CHECK(GetConfigError(R"({"compilerVersion": "6.0"})") ==
        "unknown key 'compilerVersion'; the nearest known key is 'compiler-version'");
  CHECK(GetConfigError(R"({"compiler-version": 5.10})") == "'compiler-version' must be a string");
  CHECK(GetConfigError(R"({"compiler-version": "5.7"})")
            .ends_with("the oldest version supported is 5.8"));
  CHECK(GetConfigError(R"({"define": "A"})") == "'define' must be an array of strings");
  CHECK(GetConfigError(R"({"strict": "yes"})") == "'strict' must be true or false");
  CHECK(GetConfigError(R"({"ignore": ["missing-modul"]})")
            .ends_with("the nearest is 'missing-module'"));
  CHECK(
      GetConfigError(R"({"ignore": ["limit-exceeded"]})").ends_with("an error cannot be ignored"));
  CHECK(GetConfigError(R"({"version": 2, "new": 1})").ends_with("reads only \"version\": 1"));
  CHECK(GetConfigError("{\n,}").starts_with("parse error at line 2, column 1"));
  CHECK(GetConfigError(std::string(200'000, '[') + std::string(200'000, ']')) ==
        "expected a JSON object");
}

TEST_CASE("The config's schema agrees with the settings") {
  nlohmann::json properties =
      nlohmann::json::parse(std::ifstream("schemas/config.schema.json"))["properties"];
  CHECK(properties.erase("$schema") + properties.erase("version") == 2);
  CHECK(properties.size() == GetAllSettings().size());
  for (const Setting& setting : GetAllSettings()) {
    const std::string key(setting.key);
    INFO(key);
    REQUIRE(properties.contains(key));
    const std::string types[] = {"boolean", "integer", "string", "array"};
    CHECK(properties[key].value("type", "string") == types[static_cast<size_t>(setting.kind)]);
    for (const nlohmann::json& choice : properties[key]["enum"]) {
      CHECK(GetConfigError(nlohmann::json{{key, choice}}.dump()).empty());
    }
  }
}

}  // namespace
}  // namespace derivcheck
