#include "service/checker_pool.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "parse/reparse.h"
#include "service/parallel.h"
#include "typecheck/queries/stub.h"

namespace derivcheck {
namespace {

// Checking this weight takes several times as long as constructing a Checker.
constexpr size_t kWeightPerThread = size_t{24} << 10;
// Each checker indexes the whole program, so more would cost more memory than they save time.
constexpr size_t kMaxCheckers = 8;

// A range of this size stays in the CPU cache between passes, and takes a fraction of a
// millisecond.
constexpr uint32_t kBytesPerRange = 16 << 10;

// Estimates the time to check `range` from the length of the declarations where checking starts.
size_t EstimateWeight(const DeclRange& range) {
  size_t bytes = 0;
  for (const Decl* decl : range.attributed_decls()) bytes += decl->span.end - decl->span.begin;
  for (const Decl* decl : range.inheriting_decls()) bytes += decl->header_end - decl->span.begin;
  return bytes;
}

// Returns the index of each thread's first range, followed by `ranges.size()`.
std::vector<size_t> PartitionAmongThreads(const std::vector<const DeclRange*>& ranges, int jobs) {
  if (jobs == 1) return {0, ranges.size()};
  std::vector<size_t> prefix_weights = {0};
  for (const DeclRange* range : ranges)
    prefix_weights.push_back(prefix_weights.back() + EstimateWeight(*range));
  const size_t total = prefix_weights.back();
  const size_t thread_count =
      ChooseThreadCount(jobs, std::min(total / kWeightPerThread, kMaxCheckers));
  std::vector<size_t> bounds = {0};
  for (size_t thread_index = 1; thread_index < thread_count; ++thread_index) {
    const size_t bound =
        std::ranges::lower_bound(prefix_weights, total * thread_index / thread_count) -
        prefix_weights.begin();
    if (bound > bounds.back() && bound < ranges.size()) bounds.push_back(bound);
  }
  bounds.push_back(ranges.size());
  return bounds;
}

// The other files of the modules of `files`. In a whole-module build, they may request derivatives
// of the bodies in `files`.
std::vector<const ParsedFile*> CollectSiblingFiles(const Program& program,
                                                   List<const ParsedFile*> files) {
  if (program.options.compilation_mode != CompilationMode::kWholeModule) return {};
  const absl::flat_hash_set<const ParsedFile*> requested(files.begin(), files.end());
  const auto is_requested = [&](const ParsedFile* file) { return requested.contains(file); };
  std::vector<const ParsedFile*> siblings;
  for (const ModuleInput& module : program.modules) {
    if (std::ranges::any_of(module.files, is_requested))
      std::ranges::remove_copy_if(module.files, std::back_inserter(siblings), is_requested);
  }
  return siblings;
}

// Adds each entry to the result of the file in which it is located, if that is one of `files`.
void DistributeBodyFindings(BodyFindings findings, List<const ParsedFile*> files,
                            std::vector<FileCheckResult>& results) {
  if (findings.bodies.empty() && findings.findings.empty()) return;
  absl::flat_hash_map<const SourceFile*, FileCheckResult*> by_source;
  for (size_t i = 0; i < files.size(); ++i) by_source.emplace(files[i]->source, &results[i]);
  for (BodyFindings::Finding& finding : findings.findings) {
    if (const auto found = by_source.find(finding.diagnostic.location.file);
        found != by_source.end())
      found->second->diagnostics.push_back(std::move(finding.diagnostic));
  }
  for (const BodyFindings::CheckedBody& body : findings.bodies) {
    const auto found = by_source.find(body.location.file);
    if (found == by_source.end()) continue;
    FileCheckResult& result = *found->second;
    ++result.bodies;
    if (body.unknown_reason == nullptr) continue;
    ++result.unverified_bodies;
    result.unverified.push_back({{body.location.file, body.unknown_span},
                                 Unverified::Subject::kBody,
                                 std::string(body.unknown_reason->reason),
                                 body.missing_modules});
  }
}

}  // namespace

Checker& CheckerPool::GetChecker(size_t index) {
  if (checkers_[index] == nullptr) checkers_[index] = std::make_unique<Checker>(program_);
  return *checkers_[index];
}

std::vector<FileCheckResult> CheckerPool::Check(List<const ParsedFile*> files, int jobs) {
  std::vector<DeclRange> ranges;
  const auto add_ranges = [&](List<const ParsedFile*> added) {
    for (const ParsedFile* file : added)
      std::ranges::copy(PartitionFile(*file, kBytesPerRange), std::back_inserter(ranges));
  };
  add_ranges(files);
  std::vector<FileCheckResult> range_results(ranges.size());
  add_ranges(CollectSiblingFiles(program_, files));

  // In the order in which ranges share the most work.
  std::vector<const DeclRange*> order;
  order.reserve(ranges.size());
  for (const DeclRange& range : ranges) order.push_back(&range);
  std::ranges::stable_sort(order, {}, [](const DeclRange* range) -> std::string_view {
    return range->file->source->path();
  });
  const std::vector<size_t> bounds = PartitionAmongThreads(order, jobs);
  WorkStealingQueue queue(bounds);
  const size_t thread_count = bounds.size() - 1;
  checkers_.resize(std::max(checkers_.size(), thread_count));
  std::vector<BodyFindings> body_findings(thread_count);
  ParallelFor(thread_count, thread_count, [&](size_t thread_index) {
    Checker& checker = GetChecker(thread_index);
    while (const std::optional<size_t> next = queue.Take(thread_index)) {
      const DeclRange& range = *order[*next];
      const size_t index = &range - ranges.data();
      if (index < range_results.size()) range_results[index] = checker.Check(range);
      checker.CheckBodies(range);
    }
    body_findings[thread_index] = checker.TakeBodyFindings();
    AddStubFixes(checker, body_findings[thread_index]);
  });

  std::vector<FileCheckResult> results;
  for (size_t i = 0; i < range_results.size(); ++i) {
    FileCheckResult& result = ranges[i].span.begin == 0 ? results.emplace_back() : results.back();
    if (cache_ != nullptr) cache_->Relocate(range_results[i]);
    result.Append(std::move(range_results[i]));
  }
  DistributeBodyFindings(MergeBodyFindings(std::move(body_findings)), files, results);
  return results;
}

std::vector<FileCheckResult> CheckerPool::CheckWithCache(List<const ParsedFile*> files) {
  std::vector<FileCheckResult> results;
  for (const ParsedFile* file : files) results.push_back(GetCache().CheckDeclarations(*file));
  std::vector<BodyFindings> body_findings;
  body_findings.push_back(GetCache().CheckBodies(files));
  DistributeBodyFindings(MergeBodyFindings(std::move(body_findings)), files, results);
  return results;
}

ResultCache& CheckerPool::GetCache() {
  if (cache_ == nullptr) cache_ = std::make_unique<ResultCache>(first());
  return *cache_;
}

bool CheckerPool::TryEditBody(ParsedFile& file, std::unique_ptr<SourceFile>& source,
                              std::unique_ptr<SourceFile>& edited) {
  const Decl* owner = FindEditedBody(file, *edited);
  if (owner == nullptr || !GetCache().AcceptsEdit(*owner, *edited) ||
      !ReparseInPlace(file, *edited, *owner))
    return false;
  checkers_.resize(1);
  cache_->ApplyEdit(*owner, std::exchange(source, std::move(edited)));
  return true;
}

}  // namespace derivcheck
