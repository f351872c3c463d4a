#include "service/workspace.h"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <tuple>

#include "parse/differentiation_use.h"
#include "parse/parse.h"
#include "service/edits.h"
#include "service/ignore_comment.h"
#include "service/parallel.h"
#include "service/platform.h"
#include "service/unverified_aggregator.h"

namespace derivcheck {
namespace {

// Parsing this many bytes takes several times as long as starting a thread.
constexpr size_t kBytesPerThread = size_t{96} << 10;

auto GetConditionsKey(const Options& options) {
  return std::tie(options.language.compiler, options.language_mode, options.os, options.arch,
                  options.flags);
}

auto GetConditionsKey(const Module& module) {
  return std::tie(module.flags, module.language_mode, module.has_unfetched_dependencies,
                  module.unknown_flags, module.module_aliases);
}

}  // namespace

void Workspace::SetOptions(Options options) {
  conditions_changed_ |= GetConditionsKey(options) != GetConditionsKey(options_);
  if (conditions_changed_ || options.language != options_.language) checkers_.reset();
  options_ = std::move(options);
}

void Workspace::SetModule(Module module) {
  checkers_.reset();
  const auto [entry, is_new] = modules_.try_emplace(module.name);
  Module& old = entry->second;
  conditions_changed_ |= is_new;
  if (!is_new && GetConditionsKey(module) != GetConditionsKey(old)) {
    for (auto& [path, file] : files_) {
      if (file.module == &old) file.parsed.reset();
    }
  }
  old = std::move(module);
}

void Workspace::RemoveModule(std::string_view name) {
  const auto found = modules_.find(name);
  if (found == modules_.end()) return;
  checkers_.reset();
  conditions_changed_ = true;
  std::erase_if(files_, [&](const auto& entry) { return entry.second.module == &found->second; });
  modules_.erase(found);
}

const Module* Workspace::FindModule(std::string_view name) const {
  const auto found = modules_.find(name);
  return found == modules_.end() ? nullptr : &found->second;
}

void Workspace::SetFile(std::string_view module, std::string_view path, std::string text) {
  if (FindModule(module) == nullptr) SetModule({.name = std::string(module)});
  const Module* owner = FindModule(module);
  const auto entry = files_.try_emplace(std::string(path)).first;
  File& file = entry->second;
  if (file.module == owner && file.source->text() == text) return;
  auto edited = std::make_unique<SourceFile>(entry->first, std::move(text));
  if (options_.is_incremental && checkers_ != nullptr && file.module == owner &&
      checkers_->TryEditBody(*file.parsed, file.source, edited)) {
    file.may_have_ignore_comments = MayHaveIgnoreComments(file.source->text());
    return;
  }
  checkers_.reset();
  file = {owner, std::move(edited)};
}

void Workspace::RemoveFile(std::string_view path) {
  const auto found = files_.find(path);
  if (found == files_.end()) return;
  checkers_.reset();
  files_.erase(found);
}

const Workspace::File* Workspace::FindFile(std::string_view path) const {
  const auto found = files_.find(path);
  return found == files_.end() ? nullptr : &found->second;
}

const Module* Workspace::ModuleOf(std::string_view path) const {
  const File* file = FindFile(path);
  return file ? file->module : nullptr;
}

const SourceFile* Workspace::Source(std::string_view path) const {
  const File* file = FindFile(path);
  return file ? file->source.get() : nullptr;
}

const ParsedFile* Workspace::Parsed(std::string_view path) {
  ParseChangedFiles();
  const File* file = FindFile(path);
  return file ? file->parsed.get() : nullptr;
}

std::vector<std::string> Workspace::OwnFiles() const {
  std::vector<std::string> paths;
  for (const auto& [path, file] : files_) {
    if (!file.module->is_dependency) paths.push_back(path);
  }
  return paths;
}

std::vector<std::string> Workspace::AllFiles() const {
  const auto paths = std::views::keys(files_);
  return {paths.begin(), paths.end()};
}

std::set<std::string> Workspace::Imports() {
  ParseChangedFiles();
  return CollectImports(AllFiles());
}

std::set<std::string> Workspace::CollectImports(std::span<const std::string> paths) {
  std::vector<File*> unparsed;
  for (const std::string& path : paths) {
    if (File& file = files_.at(path); file.parsed == nullptr) unparsed.push_back(&file);
  }
  ParseFiles(std::move(unparsed));
  std::set<std::string> names;
  for (const std::string& path : paths) {
    for (const Import& import : files_.at(path).parsed->imports) names.emplace(import.module);
  }
  return names;
}

Conditions Workspace::ConditionsOf(const Module& module) const {
  Conditions conditions{
      .compiler = options_.language.compiler,
      .language_mode = module.language_mode.value_or(options_.language_mode),
      .os = options_.os,
      .arch = options_.arch,
      .is_release = options_.is_release,
      .flags = options_.flags,
      .unknown_flags = module.unknown_flags,
      .module_aliases = module.module_aliases,
      .can_import =
          [this, may_be_fetched = module.has_unfetched_dependencies](Name name) {
            if (modules_.contains(name)) return std::optional(true);
            const std::optional<bool> is_provided = IsPlatformModule(options_.os, name);
            return is_provided || may_be_fetched ? is_provided : false;
          },
  };
  std::ranges::copy(module.flags, std::back_inserter(conditions.flags));
  return conditions;
}

void Workspace::ParseChangedFiles() {
  if (checkers_ != nullptr) return;
  if (library_ == nullptr || conditions_changed_) {
    Conditions conditions = ConditionsOf({});
    conditions.flags.clear();
    library_ = std::make_unique<LibraryAstCache>(std::move(conditions));
  }
  std::vector<File*> changed;
  for (auto& [path, file] : files_) {
    if (file.parsed == nullptr || conditions_changed_) changed.push_back(&file);
  }
  ParseFiles(std::move(changed));
  conditions_changed_ = false;
}

void Workspace::ParseFiles(std::vector<File*> files) {
  std::map<const Module*, Conditions> conditions;
  size_t bytes = 0;
  for (const File* file : files) {
    bytes += file->source->text().size();
    if (!conditions.contains(file->module)) conditions[file->module] = ConditionsOf(*file->module);
  }
  // Largest first, so that no thread starts a long file when the others are almost done.
  std::ranges::sort(files, std::greater(),
                    [](const File* file) { return file->source->text().size(); });
  const size_t threads =
      ChooseThreadCount(options_.jobs, std::min(files.size(), bytes / kBytesPerThread));
  ParallelFor(files.size(), threads, [&](size_t index) {
    File& file = *files[index];
    file.parsed = Parse(*file.source, conditions.at(file.module));
    file.may_have_ignore_comments = MayHaveIgnoreComments(file.source->text());
  });
}

CheckerPool& Workspace::checkers() {
  if (checkers_ != nullptr) return *checkers_;
  ParseChangedFiles();
  std::map<std::string_view, std::vector<const ParsedFile*>> by_module;
  for (const auto& [path, file] : files_) by_module[file.module->name].push_back(file.parsed.get());

  Program program{.options = options_.language, .library = library_.get()};
  placeholder_files_.clear();
  for (auto& [name, files] : by_module) {
    const Module& module = *FindModule(name);
    if (module.is_incomplete) {
      files.push_back(&placeholder_files_.emplace_back(
          ParsedFile{.source = &placeholder_source_, .has_parse_error = true}));
    }
    program.modules.push_back({module.name, module.package, std::move(files)});
  }
  checkers_ = std::make_unique<CheckerPool>(std::move(program));
  return *checkers_;
}

Report Workspace::Check(std::span<const std::string> paths,
                        std::vector<Diagnostic> project_diagnostics) {
  CheckerPool& current = checkers();
  std::vector<const File*> files;
  std::vector<const ParsedFile*> trees;
  for (const std::string_view path : std::set<std::string_view>(paths.begin(), paths.end())) {
    if (const File* file = FindFile(path)) trees.push_back(files.emplace_back(file)->parsed.get());
  }
  const auto get_tree = [](const auto& entry) -> const ParsedFile& { return *entry.second.parsed; };
  std::vector<FileCheckResult> results(trees.size());
  // This search reads every file, which an editor's check of one file must not do.
  if (options_.is_incremental || std::ranges::any_of(files_, DeclaresDifferentiation, get_tree) ||
      std::ranges::any_of(files_, MayReferenceDifferentiation, get_tree)) {
    const bool uses_cache = options_.is_incremental && (trees.size() == 1 || options_.jobs == 1);
    results = uses_cache ? current.CheckWithCache(trees) : current.Check(trees, options_.jobs);
  }

  Report report{std::move(project_diagnostics)};
  UnverifiedAggregator aggregator;
  for (size_t i = 0; i < files.size(); ++i) {
    const File& file = *files[i];
    FileCheckResult& result = results[i];
    ++report.summary.files;
    report.summary.attributes += result.attributes;
    report.summary.bodies += result.bodies;
    report.summary.unverified_bodies += result.unverified_bodies;
    std::ranges::copy(file.parsed->diagnostics, std::back_inserter(report.diagnostics));
    std::ranges::move(result.diagnostics, std::back_inserter(report.diagnostics));
    aggregator.AddFile(*file.parsed, *file.module, result.unverified);
  }
  for (const Diagnostic& diagnostic : report.diagnostics) {
    report.summary.unverified += MayHideAttributes(diagnostic.code) ? 1 : 0;
  }
  aggregator.LimitAfterSyntaxError([this] {
    return std::ranges::any_of(std::views::values(files_), [](const File& file) {
      return !file.module->is_dependency &&
             std::ranges::count(file.parsed->diagnostics, Code::kSyntaxNotUnderstood,
                                &Diagnostic::code) > 0;
    });
  });
  aggregator.AppendToReport(report, [this](Name name) { return modules_.contains(name); });
  ApplyIgnoreComments(files, results, report.diagnostics);
  ApplyOptions(report.diagnostics);
  LimitUnverified(report.diagnostics);
  for (Diagnostic& diagnostic : report.diagnostics) PrepareFixes(diagnostic);
  FinalizeReport(report);
  return report;
}

// `results` has an element for each of `files`, which are the files that were checked.
void Workspace::ApplyIgnoreComments(std::span<const File* const> files,
                                    std::span<const FileCheckResult> results,
                                    std::vector<Diagnostic>& diagnostics) const {
  std::map<const SourceFile*, IgnoreComments> comments;
  for (const File* file : files) {
    if (!file->may_have_ignore_comments) continue;
    comments.try_emplace(file->source.get(), *file->source, file->parsed->decls, diagnostics);
  }
  // A diagnostic can be located in a manifest, or in a file that was not checked.
  const auto find_comments = [&](const SourceFile& source) -> IgnoreComments* {
    if (const auto found = comments.find(&source); found != comments.end()) return &found->second;
    const File* file = FindFile(source.path());
    if (file != nullptr && !file->may_have_ignore_comments) return nullptr;
    std::vector<Diagnostic> discarded;
    const List<const Decl*> decls = file ? file->parsed->decls : List<const Decl*>();
    return &comments.try_emplace(&source, source, decls, discarded).first->second;
  };
  std::set<const SourceFile*> files_with_errors;
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    if (diagnostic.severity == Severity::kError) {
      files_with_errors.insert(diagnostic.location.file);
      return false;
    }
    IgnoreComments* file_comments = find_comments(*diagnostic.location.file);
    return file_comments != nullptr && file_comments->Suppress(diagnostic);
  });

  // A comment is known to be unused only if all checks ran to completion on its file.
  if (options_.language.skip_bodies) return;
  for (size_t i = 0; i < files.size(); ++i) {
    const SourceFile* source = files[i]->source.get();
    if (files[i]->may_have_ignore_comments && results[i].unverified.empty() &&
        !files[i]->parsed->has_parse_error && !files_with_errors.contains(source)) {
      comments.at(source).DiagnoseUnused(diagnostics);
    }
  }
}

void Workspace::ApplyOptions(std::vector<Diagnostic>& diagnostics) const {
  const auto fails_strict_mode = [&](Code code) {
    return options_.strict && FailsStrictMode(code);
  };
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    if (diagnostic.severity == Severity::kError) return false;
    const bool is_selected = options_.selected.empty() || fails_strict_mode(diagnostic.code) ||
                             std::ranges::count(options_.selected, diagnostic.code) > 0;
    if (!is_selected || std::ranges::count(options_.ignored, diagnostic.code) > 0) return true;
    if (!options_.is_suppressed) return false;
    const File* file = FindFile(diagnostic.location.file->path());
    return options_.is_suppressed(diagnostic, file ? file->parsed.get() : nullptr);
  });
  for (Diagnostic& diagnostic : diagnostics) {
    if (fails_strict_mode(diagnostic.code) ||
        (options_.warnings_as_errors && diagnostic.severity == Severity::kWarning)) {
      diagnostic.severity = Severity::kError;
    }
  }
}

void Workspace::PrepareFixes(Diagnostic& diagnostic) const {
  // A fix may edit other files, but not those of a dependency or of the embedded library.
  const auto is_editable = [&](const Edit& edit) {
    if (edit.location.file == diagnostic.location.file) return true;
    const File* file = FindFile(edit.location.file->path());
    return file != nullptr && file->source.get() == edit.location.file &&
           !file->module->is_dependency;
  };
  std::erase_if(diagnostic.fixes, [&](const Fix& fix) {
    return fix.edits.empty() || !std::ranges::all_of(fix.edits, is_editable);
  });
  for (Fix& fix : diagnostic.fixes) NormalizeEdits(fix);
}

}  // namespace derivcheck
