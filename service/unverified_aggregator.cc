#include "service/unverified_aggregator.h"

#include <algorithm>
#include <functional>
#include <iterator>

#include "base/limits.h"

namespace derivcheck {
namespace {

constexpr size_t kMaxExamples = 3;

// Indexed by Unverified::Subject.
constexpr std::string_view kSubjectNames[] = {"attribute", "conformance", "function type", "body"};

std::string FormatSubjectCounts(std::span<const int> counts) {
  std::string text;
  for (size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] == 0) continue;
    absl::StrAppend(&text, text.empty() ? "" : " and ", FormatCount(counts[i], kSubjectNames[i]));
  }
  return text;
}

std::string GetMissingModuleAdvice(std::string_view name, bool is_declared, bool may_be_fetched) {
  const std::string flag = absl::StrCat("--module ", name, "=PATH");
  if (is_declared) {
    return "it has no Swift source or interface, so declare what you use of it in a Swift file "
           "and add " +
           flag;
  }
  return absl::StrCat(may_be_fetched ? "run 'swift package resolve', or " : "",
                      "supply its sources with ", flag, " or its interface with -I DIR");
}

}  // namespace

bool MayHideAttributes(Code code) {
  return code == Code::kSyntaxNotUnderstood || code == Code::kUnknownCondition ||
         code == Code::kTargetNotFound || code == Code::kManifestComputed ||
         code == Code::kOutsideTargets;
}

bool FailsStrictMode(Code code) {
  return MayHideAttributes(code) || code == Code::kMissingModule || code == Code::kUnverified ||
         code == Code::kUnverifiedBody || code == Code::kClassResultUnsupported;
}

void UnverifiedAggregator::AddFile(const ParsedFile& file, const Module& module,
                                   std::vector<Unverified> items) {
  files_.push_back(&file);
  std::ranges::stable_sort(items, {},
                           [](const Unverified& item) { return item.location.span.begin; });
  for (const Unverified& item : items) {
    const auto subject = static_cast<size_t>(item.subject);
    const bool is_body = item.subject == Unverified::Subject::kBody;
    attribute_count_ += item.subject == Unverified::Subject::kAttribute ? 1 : 0;
    Diagnostic diagnostic =
        is_body ? Diagnose<Code::kUnverifiedBody>(item.location, "this body is", item.reason)
                : Diagnose<Code::kUnverified>(item.location, kSubjectNames[subject], item.reason);
    if (item.missing_modules.empty()) {
      individual_diagnostics_.push_back(std::move(diagnostic));
      continue;
    }
    auto& [modules, group] = list_groups_[{item.missing_modules.data(),
                                           is_body ? Code::kUnverifiedBody : Code::kMissingModule}];
    modules = item.missing_modules;
    ++group.counts[subject];
    group.may_be_fetched |= module.has_unfetched_dependencies;
    if (group.examples.size() < kMaxExamples)
      group.examples.emplace(item_count_++, Note{item.location, diagnostic.message});
  }
}

void UnverifiedAggregator::LimitAfterSyntaxError(absl::FunctionRef<bool()> has_syntax_error) {
  const size_t count = individual_diagnostics_.size();
  if (count <= kMaxUnverifiedAfterSyntaxError || !has_syntax_error()) return;
  individual_diagnostics_.resize(kMaxUnverifiedAfterSyntaxError);
  individual_diagnostics_.back().notes.push_back(
      {{},
       absl::StrCat(
           FormatCount(static_cast<int>(count - kMaxUnverifiedAfterSyntaxError), "more location"),
           " left unverified; fix the syntax errors first")});
}

void UnverifiedAggregator::AppendToReport(Report& report,
                                          absl::FunctionRef<bool(Name)> is_declared) {
  report.summary.unverified += attribute_count_;
  std::ranges::move(individual_diagnostics_, std::back_inserter(report.diagnostics));
  if (list_groups_.empty()) return;

  std::map<std::pair<Name, Code>, MissingModuleGroup> groups;
  for (const auto& [key, list_group] : list_groups_) {
    for (const Name name : list_group.modules) {
      MissingModuleGroup& group = groups[{name, key.second}];
      std::ranges::transform(group.counts, list_group.group.counts, group.counts.begin(),
                             std::plus<>());
      group.may_be_fetched |= list_group.group.may_be_fetched;
      group.examples.insert(list_group.group.examples.begin(), list_group.group.examples.end());
      while (group.examples.size() > kMaxExamples)
        group.examples.erase(std::prev(group.examples.end()));
    }
  }

  std::map<Name, Location> first_imports;
  for (const ParsedFile* file : files_) {
    for (const Import& import : file->imports) {
      first_imports.try_emplace(import.module, Location{file->source, import.span});
    }
  }
  for (auto& [key, group] : groups) {
    const auto [name, code] = key;
    // A module that another module re-exports has no import in these files.
    const Location location =
        first_imports.try_emplace(name, group.examples.begin()->second.location).first->second;
    const std::string subjects = FormatSubjectCounts(group.counts);
    const std::string advice =
        GetMissingModuleAdvice(name, is_declared(name), group.may_be_fetched);
    Diagnostic& diagnostic = report.diagnostics.emplace_back(
        code == Code::kMissingModule
            ? Diagnose<Code::kMissingModule>(location, name, subjects, advice)
            : Diagnose<Code::kUnverifiedBody>(
                  location, subjects + " left",
                  absl::StrCat("cannot load module '", name, "'; ", advice)));
    for (auto& [order, example] : group.examples) diagnostic.notes.push_back(std::move(example));
  }
}

void LimitUnverified(std::vector<Diagnostic>& diagnostics) {
  if (diagnostics.size() <= kMaxUnverifiedWarningsPerFile) return;
  struct Counter {
    int count = 0;
    size_t last_kept_index = 0;
  };
  std::map<std::pair<const SourceFile*, Code>, Counter> counters;
  size_t kept_count = 0;
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    if (diagnostic.code == Code::kUnverified || diagnostic.code == Code::kUnverifiedBody) {
      Counter& counter = counters[{diagnostic.location.file, diagnostic.code}];
      if (++counter.count > kMaxUnverifiedWarningsPerFile) return true;
      counter.last_kept_index = kept_count;
    }
    ++kept_count;
    return false;
  });
  for (const auto& [key, counter] : counters) {
    if (counter.count <= kMaxUnverifiedWarningsPerFile) continue;
    diagnostics[counter.last_kept_index].notes.push_back(
        {{},
         absl::StrCat(counter.count - kMaxUnverifiedWarningsPerFile,
                      " more locations in this file are unverified, above the limit of ",
                      kMaxUnverifiedWarningsPerFile, " reports")});
  }
}

}  // namespace derivcheck
