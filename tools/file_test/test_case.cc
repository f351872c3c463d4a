#include "tools/file_test/test_case.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <stdexcept>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "diagnostics/render/unicode.h"
#include "project/disk.h"
#include "project/settings.h"
#include "project/walk.h"
#include "service/edits.h"
#include "service/fix.h"

namespace derivcheck::file_test {
namespace {

constexpr std::string_view kMarker = "//~";
constexpr std::string_view kOptionsPrefix = "// options:";
constexpr std::string_view kFixedSuffix = ".fixed";

void ThrowIfError(const absl::Status& status, std::string_view path) {
  if (!status.ok()) throw std::runtime_error(absl::StrCat(path, ": ", status.message()));
}

std::string ReadFileOrThrow(const std::string& path) {
  absl::StatusOr<FileContents> contents = ReadFile(path);
  ThrowIfError(contents.status(), path);
  return std::move(contents->text);
}

std::string RemoveExpectations(std::string_view text) {
  std::string source;
  for (size_t offset; (offset = text.find(kMarker)) != std::string_view::npos;) {
    source += text.substr(0, offset);
    source.erase(source.find_last_not_of(' ') + 1);
    text.remove_prefix(std::min(text.find_first_of("\r\n", offset), text.size()));
  }
  return source.append(text);
}

void ReadOptions(const TestFile& file, Settings& settings) {
  for (std::string_view line : absl::StrSplit(file.source, absl::ByAnyChar("\r\n"))) {
    if (!absl::ConsumePrefix(&line, kOptionsPrefix)) continue;
    const std::vector<std::string_view> words = absl::StrSplit(line, ' ', absl::SkipEmpty());
    for (size_t i = 0; i < words.size(); ++i) {
      const auto short_form = std::ranges::find(GetAllSettings(), words[i], &Setting::short_flag);
      const absl::StatusOr<const Setting*> setting =
          short_form != GetAllSettings().end() ? &*short_form
                                               : FindSetting(absl::StripPrefix(words[i], "--"));
      ThrowIfError(setting.status(), file.path);
      std::string value = "true";
      if ((*setting)->kind != Setting::Kind::kSwitch) value = ++i < words.size() ? words[i] : "";
      ThrowIfError(ApplySetting({std::string((*setting)->key), value}, {}, settings), file.path);
    }
  }
}

bool IsDirectoryTest(const DiskPath& directory) {
  return GetFileInfo((directory / "Main").c_str()).kind == FileKind::kDirectory;
}

// The enclosing directory that contains Main/, or `file` itself for a single-file test.
DiskPath GetTestRoot(const DiskPath& file) {
  for (DiskPath directory = file.GetParent(); !directory.IsRoot() && directory.name() != "testdata";
       directory = directory.GetParent()) {
    if (IsDirectoryTest(directory)) return directory;
  }
  return file;
}

std::vector<DiskPath> ListSwiftFiles(const DiskPath& root) {
  absl::StatusOr<std::vector<DiskPath>> files =
      FindSwiftFiles(root, [](const DiskPath&) { return true; });
  ThrowIfError(files.status(), root.spelling);
  std::ranges::sort(*files, {}, &DiskPath::absolute);
  return *std::move(files);
}

TestCase LoadTest(const DiskPath& root) {
  TestCase test{root.spelling};
  Settings settings;
  for (const DiskPath& path : ListSwiftFiles(root)) {
    TestFile file{"Main", std::string(path.name()), path.spelling, ReadFileOrThrow(path.spelling)};
    if (path.absolute != root.absolute) {
      file.name = path.absolute.substr(root.absolute.size() + 1);
      file.module = file.name.substr(0, file.name.find('/'));
    }
    if (file.module == file.name)
      throw std::runtime_error(file.path + " is not in a module directory");
    file.source = RemoveExpectations(file.contents_on_disk);
    const std::string fixed = absl::StrCat(file.path, kFixedSuffix);
    if (GetFileInfo(fixed.c_str()).kind == FileKind::kFile) file.fixed = ReadFileOrThrow(fixed);
    ReadOptions(file, settings);
    test.files.push_back(std::move(file));
  }
  if (!settings.modules.empty() || !settings.import_paths.empty() || settings.toolchain) {
    throw std::runtime_error(test.path + ": a file test's options cannot name paths");
  }
  test.options = settings.options;
  return test;
}

// The `//~` comments for a report, as insertions at line ends.
class ExpectationComments {
 public:
  ExpectationComments(const Workspace& workspace, const Report& report) {
    for (const Diagnostic& diagnostic : report.diagnostics) {
      Add(diagnostic.location,
          absl::StrCat(GetSeverityName(diagnostic.severity), "[", Describe(diagnostic.code).code,
                       "]"),
          diagnostic.message);
      for (const Note& note : diagnostic.notes) {
        const SourceFile* file = note.location.file;
        const bool is_in_test = file != nullptr && workspace.Source(file->path()) == file;
        Add(is_in_test ? note.location : diagnostic.location, "note", note.message);
      }
      for (const Fix& fix : diagnostic.fixes) {
        Add(diagnostic.location, absl::StrCat("fix[", GetApplicabilityName(fix.applicability), "]"),
            fix.title);
      }
    }
  }

  std::string ApplyTo(const SourceFile& file) const {
    std::vector<const Edit*> file_edits;
    for (const Edit& edit : edits_) {
      if (edit.location.file == &file) file_edits.push_back(&edit);
    }
    return ApplyEdits(file, std::move(file_edits));
  }

 private:
  void Add(Location location, std::string_view label, std::string_view text) {
    const uint32_t end =
        location.file->GetLineSpan(location.file->GetPosition(location.span.begin).line).end;
    edits_.push_back({{location.file, {end, end}},
                      absl::StrCat("  ", kMarker, " ", label, ": ", MakePrintable(text))});
  }

  std::vector<Edit> edits_;
};

}  // namespace

std::vector<TestCase> LoadTests(const std::string& path) {
  std::map<std::string, DiskPath> roots;
  for (const DiskPath& file : ListSwiftFiles(DiskPath::GetWorkingDirectory() / path)) {
    const DiskPath root = GetTestRoot(file);
    roots.emplace(root.absolute, root);
  }
  if (roots.empty()) throw std::runtime_error("no tests in " + path);
  std::vector<TestCase> tests;
  tests.reserve(roots.size());
  for (const auto& [location, root] : roots) tests.push_back(LoadTest(root));
  return tests;
}

std::unique_ptr<Workspace> MakeWorkspace(const TestCase& test) {
  auto workspace = std::make_unique<Workspace>();
  workspace->SetOptions(test.options);
  for (const TestFile& file : test.files) {
    workspace->SetModule({file.module, "test"});
    workspace->SetFile(file.module, file.name, file.source);
  }
  return workspace;
}

std::vector<FileComparison> RunTest(const TestCase& test) {
  const std::unique_ptr<Workspace> workspace = MakeWorkspace(test);
  const ExpectationComments comments(*workspace, workspace->Check());
  std::vector<FileComparison> comparisons;
  comparisons.reserve(test.files.size());
  for (const TestFile& file : test.files) {
    comparisons.push_back(
        {file.path, file.contents_on_disk, comments.ApplyTo(*workspace->Source(file.name))});
  }
  for (const TestFile& file : test.files) {
    if (!file.fixed) continue;
    ApplyFixes(*workspace, workspace->OwnFiles(), true);
    comparisons.push_back({absl::StrCat(file.path, kFixedSuffix), *file.fixed,
                           std::string(workspace->Source(file.name)->text())});
  }
  return comparisons;
}

}  // namespace derivcheck::file_test
