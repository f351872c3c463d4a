#include "service/unverified_aggregator.h"

#include "catch2/catch_test_macros.hpp"

namespace derivcheck {
namespace {

TEST_CASE("Bodies that depend on one missing module produce one note") {
  const SourceFile source("a.swift", "import Absent");
  const ParsedFile file{.source = &source};
  const Name missing_modules[] = {"Absent"};
  std::vector<Unverified> items(5,
                                {{&source, {}}, Unverified::Subject::kBody, "r", missing_modules});
  items.push_back({{&source, {}}, Unverified::Subject::kBody, "it has a type error"});
  UnverifiedAggregator aggregator;
  aggregator.AddFile(file, {}, items);
  Report report;
  aggregator.AppendToReport(report, [](Name) { return false; });

  REQUIRE(report.diagnostics.size() == 2);
  CHECK(report.diagnostics[0].message == "this body is unverified: it has a type error");
  CHECK(report.diagnostics[1].message.starts_with("5 bodies left unverified: cannot load module"));
  CHECK(report.diagnostics[1].severity == Severity::kNote);
  CHECK(report.summary.unverified == 0);
}

}  // namespace
}  // namespace derivcheck
