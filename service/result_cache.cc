#include "service/result_cache.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "diagnostics/locations.h"
#include "typecheck/checker_state.h"
#include "typecheck/queries/stub.h"

namespace derivcheck {
namespace {

// The earlier versions of edited files may take this much memory, and that of so many copies of the
// file being edited. Then the next edit starts a new checker, which frees them.
constexpr size_t kHistoryBytes = size_t{8} << 20;
constexpr size_t kHistoryCopies = 16;

auto GetRootKey(const TaskScheduler::Root& root) {
  return std::tuple(root.body.kind, root.body.owner, root.body.parameter_index,
                    root.witness ? root.witness->attribute : nullptr,
                    root.witness ? root.witness->original : nullptr);
}

}  // namespace

struct ResultCache::RootEntry {
  TaskScheduler::Root root;
  bool is_current = false;
  BodyReads reads;
  TaskScheduler::RootTrace trace;
  BodyFindings findings;
};

// A top-level declaration. Its list of roots depends on all the bodies in it.
struct ResultCache::DeclEntry {
  bool is_current = false;
  BodyReads reads;
  FileCheckResult result;
  std::vector<RootEntry> roots;
};

struct ResultCache::FileEntry {
  const ParsedFile* file = nullptr;
  size_t module_index = 0;
  bool is_current = false;
  std::vector<DeclEntry> decls;  // Parallel to the ranges of PartitionFile().
  FileSet contributors;          // A superset of the other files with findings in this one.
};

ResultCache::ResultCache(Checker& checker) : checker_(checker) {
  const std::vector<ModuleInput>& modules = checker.program().modules;
  for (size_t module_index = 0; module_index < modules.size(); ++module_index) {
    for (const ParsedFile* file : modules[module_index].files)
      entries_.push_back({file, module_index});
  }
  stale_files_.resize(modules.size());
  for (FileEntry& entry : entries_) {
    entries_by_file_.emplace(entry.file, &entry);
    entries_by_source_.emplace(entry.file->source, &entry);
    stale_files_[entry.module_index].push_back(&entry);
  }
}

ResultCache::~ResultCache() = default;

FileCheckResult ResultCache::CheckDeclarations(const ParsedFile& file) {
  FileEntry& entry = *entries_by_file_.at(&file);
  UpdateFile(entry);
  FileCheckResult result;
  for (DeclEntry& decl : entry.decls) {
    Relocate(decl.result);
    result.Append(decl.result);
  }
  return result;
}

BodyFindings ResultCache::CheckBodies(List<const ParsedFile*> files) {
  const bool is_whole_module =
      checker_.program().options.compilation_mode == CompilationMode::kWholeModule;
  FileSet root_files;
  absl::flat_hash_set<const SourceFile*> sources;
  for (const ParsedFile* file : files) {
    FileEntry& entry = *entries_by_file_.at(file);
    UpdateFile(entry);
    root_files.insert(&entry);
    sources.insert(file->source);
    if (!is_whole_module) continue;
    for (FileEntry* sibling : std::exchange(stale_files_[entry.module_index], {}))
      UpdateFile(*sibling);
    std::ranges::copy_if(
        entry.contributors, std::inserter(root_files, root_files.end()),
        [&](const FileEntry* other) { return other->module_index == entry.module_index; });
  }

  BodyFindings collected;
  for (FileEntry* entry : root_files) {
    for (DeclEntry& decl : entry->decls) {
      for (RootEntry& root : decl.roots) {
        Relocate(root.findings);
        for (const BodyFindings::Finding& finding : root.findings.findings) {
          if (sources.contains(finding.diagnostic.location.file))
            collected.findings.push_back(finding);
        }
        std::ranges::copy(root.findings.bodies, std::back_inserter(collected.bodies));
      }
    }
  }
  return collected;
}

void ResultCache::UpdateFile(FileEntry& entry) {
  if (std::exchange(entry.is_current, true)) return;
  Checker::State& state = checker_.state();
  TaskScheduler scheduler = state.MakeScheduler();
  const std::vector<DeclRange> ranges = PartitionFile(*entry.file, 0);
  entry.decls.resize(ranges.size());
  for (size_t i = 0; i < ranges.size(); ++i) {
    if (!entry.decls[i].is_current) UpdateDecl(entry, ranges[i], scheduler, entry.decls[i]);
    for (RootEntry& root : entry.decls[i].roots) {
      if (root.is_current && scheduler.TryReplayRoot(root.trace)) continue;
      ++checked_root_count_;
      root.is_current = true;
      root.reads = state.sema.bodies.reads().Capture(
          [&] { root.findings = scheduler.TraceRoot(root.root, root.trace); });
      AddStubFixes(checker_, root.findings);
      IndexReads(entry, root.reads);
      IndexFindings(entry, root.findings);
    }
  }
  state.ClearBodyCaches();
}

void ResultCache::UpdateDecl(FileEntry& entry, const DeclRange& range, TaskScheduler& scheduler,
                             DeclEntry& decl) {
  decl.is_current = true;
  decl.reads =
      checker_.state().sema.bodies.reads().Capture([&] { decl.result = checker_.Check(range); });
  IndexReads(entry, decl.reads);
  if (checker_.program().options.skip_bodies) return;

  std::vector<RootEntry> old_roots = std::exchange(decl.roots, {});
  absl::flat_hash_map<decltype(GetRootKey({})), RootEntry*> old_roots_by_key;
  for (RootEntry& root : old_roots) old_roots_by_key.emplace(GetRootKey(root.root), &root);
  for (const TaskScheduler::Root& root : scheduler.CollectRoots({&range, 1})) {
    const auto old_root = old_roots_by_key.extract(GetRootKey(root));
    decl.roots.push_back(old_root ? std::move(*old_root.mapped()) : RootEntry{root});
  }
}

void ResultCache::IndexReads(FileEntry& reader, List<const Decl*> reads) {
  for (const Decl* owner : reads) {
    if (owner != nullptr && owner->file != reader.file) readers_[owner].insert(&reader);
  }
}

void ResultCache::IndexFindings(FileEntry& entry, const BodyFindings& findings) {
  const auto add = [&](const Location& location) {
    if (location.file == entry.file->source) return;
    const auto found = entries_by_source_.find(location.file);
    if (found != entries_by_source_.end()) found->second->contributors.insert(&entry);
  };
  for (const BodyFindings::Finding& finding : findings.findings) add(finding.diagnostic.location);
  for (const BodyFindings::CheckedBody& body : findings.bodies) add(body.location);
}

bool ResultCache::AcceptsEdit(const Decl& owner, const SourceFile& edited) const {
  BodyLoader& bodies = checker_.state().sema.bodies;
  return !bodies.reads().IsPinned(owner) && !bodies.HasLocalDeclsInInitialValue(*owner.file) &&
         history_.byte_count() + owner.file->source->text().size() <=
             kHistoryBytes + kHistoryCopies * edited.text().size();
}

void ResultCache::ApplyEdit(const Decl& owner, std::unique_ptr<SourceFile> original) {
  const ParsedFile& file = *owner.file;
  FileEntry& entry = *entries_by_file_.at(&file);
  entries_by_source_.erase(original.get());
  entries_by_source_.emplace(file.source, &entry);
  // The closing brace, counted from the end of the text.
  const size_t suffix_size = file.source->text().size() - (owner.body.end - 1);
  const auto suffix_begin = static_cast<uint32_t>(original->text().size() - suffix_size);
  history_.Add(std::move(original), *file.source, suffix_begin);
  checker_.state().ClearBodyCaches();
  checker_.state().sema.UpdateOffsets(file);

  Invalidate(entry, owner);
  if (const auto readers = readers_.extract(&owner)) {
    for (FileEntry* reader : readers.mapped()) Invalidate(*reader, owner);
  }
  if (entry.decls.empty()) return;
  const std::vector<DeclRange> ranges = PartitionFile(file, 0);
  const auto enclosing = std::ranges::find_if(
      ranges, [&](const DeclRange& range) { return range.span.Contains(owner.body.begin); });
  entry.decls[enclosing - ranges.begin()].is_current = false;
}

// Marks `entry` as not current, with the results in it that read the body of `owner`.
void ResultCache::Invalidate(FileEntry& entry, const Decl& owner) {
  if (std::exchange(entry.is_current, false)) stale_files_[entry.module_index].push_back(&entry);
  for (DeclEntry& decl : entry.decls) {
    decl.is_current &= !std::ranges::binary_search(decl.reads, &owner);
    for (RootEntry& root : decl.roots)
      root.is_current &= !std::ranges::binary_search(root.reads, &owner);
  }
}

void ResultCache::Relocate(Diagnostic& diagnostic) const {
  ForEachLocation(diagnostic, [this](Location& location) { history_.Relocate(location); });
}

void ResultCache::Relocate(FileCheckResult& result) const {
  if (history_.empty()) return;
  for (Diagnostic& diagnostic : result.diagnostics) Relocate(diagnostic);
  for (Unverified& unverified : result.unverified) history_.Relocate(unverified.location);
}

void ResultCache::Relocate(BodyFindings& findings) const {
  if (history_.empty()) return;
  for (BodyFindings::Finding& finding : findings.findings) {
    history_.Relocate(finding.root);
    Relocate(finding.diagnostic);
  }
  for (BodyFindings::CheckedBody& body : findings.bodies) {
    Location unknown_location = {body.location.file, body.unknown_span};
    for (Location* location : {&body.root, &body.location, &unknown_location})
      history_.Relocate(*location);
    body.unknown_span = unknown_location.span;
  }
}

}  // namespace derivcheck
