#include <filesystem>

#include "absl/strings/str_join.h"
#include "catch2/catch_test_macros.hpp"
#include "project/discover.h"
#include "project/test/temporary_directory.h"

namespace derivcheck {
namespace {

using Strings = std::vector<std::string>;

std::string MakeManifest(std::string_view arguments, std::string_view tools = "6.0") {
  return absl::StrCat("// swift-tools-version:", tools,
                      "\nimport PackageDescription\nlet package = Package(name: \"P\", ", arguments,
                      ")\n");
}

Projects Open(Strings paths = {}, std::vector<Assignment> settings = {}) {
  absl::StatusOr<Projects> projects = OpenProjects({std::move(paths), std::move(settings)});
  INFO(projects.status().message());
  REQUIRE(projects.ok());
  return *std::move(projects);
}

std::string GetOpenError(Strings paths, std::vector<Assignment> settings = {}) {
  return std::string(OpenProjects({std::move(paths), std::move(settings)}).status().message());
}

// "Module:path" for each file that is reported on.
std::string FormatReportedFiles(const Projects& projects) {
  Strings files;
  for (const auto& project : projects) {
    for (const std::string& path : project->files()) {
      files.push_back(project->workspace().ModuleOf(path)->name + ":" + path);
    }
  }
  return absl::StrJoin(files, " ");
}

bool IsLoaded(const Projects& projects, std::string_view path) {
  return projects[0]->workspace().Source(path) != nullptr;
}

TEST_CASE("Standalone files form one module, each file once") {
  const TemporaryDirectory directory;
  for (const char* path : {"src/b.swift", "src/deep/a b.swift", "src/.hidden/c.swift",
                           "src/Guide.docc/d.swift", "src/notes.txt"}) {
    directory.Write(path);
  }
  directory.Link("src/deep/loop", "..");
  directory.Link("src/alias", "deep");
  directory.Link("src/broken", "nowhere");
  directory.Link("src/other.swift", "b.swift");
  CHECK(FormatReportedFiles(Open()) == "main:src/b.swift main:src/deep/a b.swift");
  CHECK(FormatReportedFiles(Open({"./src/b.swift", "src/deep/../b.swift", "src/other.swift"})) ==
        "main:./src/b.swift");
}

TEST_CASE("A path that cannot be used is named") {
  const TemporaryDirectory directory;
  directory.Write("notes.txt");
  directory.Write("src/a.swift");
  directory.Write("empty/notes.txt");
  directory.Link("cycle/self.swift", "self.swift");
  CHECK(GetOpenError({"absent"}) == "cannot read 'absent': No such file or directory");
  CHECK(GetOpenError({"notes.txt"}) == "'notes.txt' is not a Swift file");
  CHECK(GetOpenError({"cycle"}).starts_with("cannot read 'cycle/self.swift': "));
  CHECK(GetOpenError({}, {{"module", "A=empty"}}) == "no Swift files in 'empty', for module 'A'");
  CHECK(GetOpenError({}, {{"module", "A=src"}, {"module", "B=./src"}}) ==
        "'./src' is given for both module 'A' and module 'B'");
  CHECK(GetOpenError({"src"}, {{"import-path", "absent"}})
            .starts_with("cannot import from 'absent'"));
  CHECK(GetOpenError({"src"}, {{"toolchain", "src"}}).starts_with("'src' is not a toolchain"));
}

TEST_CASE("A file belongs to the nearest named module") {
  const TemporaryDirectory directory;
  for (const char* path : {"app/a.swift", "app/b.swift", "app/lib/l.swift", "standalone.swift"}) {
    directory.Write(path);
  }
  const std::vector<Assignment> modules = {{"module", "App=app"}, {"module", "Lib=app/lib"}};
  const std::string all = "App:app/a.swift App:app/b.swift Lib:app/lib/l.swift";
  CHECK(FormatReportedFiles(Open({}, modules)) == all);
  CHECK(FormatReportedFiles(Open({"standalone.swift"}, modules)) == all + " main:standalone.swift");

  const Projects part = Open({"app/b.swift"}, modules);
  CHECK(FormatReportedFiles(part) == "App:app/b.swift");
  CHECK(IsLoaded(part, "app/a.swift"));
  CHECK_FALSE(IsLoaded(part, "app/lib/l.swift"));
}

void WritePackage(const TemporaryDirectory& directory) {
  directory.Write("p/Package.swift", MakeManifest(R"(
    dependencies: [.package(path: "../local"), .package(url: "r", from: "1.0.0")],
    targets: [
      .target(name: "my-lib", dependencies: ["Local", .product(name: "All", package: "r")],
              exclude: ["Old"], swiftSettings: [.define("FAST")]),
      .target(name: "One", path: "Shared", sources: ["one.swift", "absent.swift"]),
      .target(name: "Two", path: "Shared", sources: ["two"]),
      .target(name: "CShim"),
      .testTarget(name: "LibTests"),
    ])"));
  directory.Write("p/Sources/my-lib/a.swift", "import Local");
  for (const char* path : {"p/Sources/my-lib/Package.swift", "p/Sources/my-lib/Old/old.swift",
                           "p/Shared/one.swift", "p/Shared/two/two.swift", "p/Shared/unused.swift",
                           "p/Sources/CShim/shim.c", "p/Tests/LibTests/t.swift",
                           "p/Scripts/s.swift", "p/.build/checkouts/r/Sources/Remote/r.swift",
                           "p/.build/checkouts/r/Sources/Unused/u.swift"}) {
    directory.Write(path);
  }
  directory.Write("p/.build/checkouts/r/Package.swift",
                  MakeManifest(R"(targets: [.target(name: "Remote"), .target(name: "Unused")])"));
  directory.Write("local/Package.swift", MakeManifest(R"(dependencies: [.package(path: "../p")],
    products: [.library(name: "Local", targets: ["Local"])], targets: [.target(name: "Local")])",
                                                      "5.9"));
  directory.Write("local/Sources/l.swift", "@_exported import Remote");
}

TEST_CASE("A package is reported on by target, and dependencies are read if imported") {
  const TemporaryDirectory directory;
  WritePackage(directory);
  std::filesystem::current_path("p");
  const Projects projects = Open();
  CHECK(FormatReportedFiles(projects) ==
        "One:Shared/one.swift Two:Shared/two/two.swift my_lib:Sources/my-lib/Package.swift "
        "my_lib:Sources/my-lib/a.swift LibTests:Tests/LibTests/t.swift");
  CHECK(IsLoaded(projects, "../local/Sources/l.swift"));
  CHECK(IsLoaded(projects, ".build/checkouts/r/Sources/Remote/r.swift"));
  CHECK_FALSE(IsLoaded(projects, ".build/checkouts/r/Sources/Unused/u.swift"));

  Project& project = *projects[0];
  Workspace& workspace = project.workspace();
  const Conditions conditions = workspace.ConditionsOf(*workspace.FindModule("my_lib"));
  CHECK(conditions.flags == Strings{"SWIFT_PACKAGE", "DEBUG", "FAST"});
  CHECK(conditions.language_mode == 6);
  CHECK(conditions.can_import("CShim") == true);
  CHECK(conditions.can_import("Unused") == true);
  CHECK(workspace.FindModule("Local")->language_mode == 5);
  CHECK(workspace.FindModule("Local")->package != workspace.FindModule("One")->package);

  CHECK(project.GetModuleForPath(DiskPath::GetWorkingDirectory() / "Shared/two/new.swift") ==
        "Two");
  workspace.SetFile("Two", "Shared/two/new.swift", "import Unused");
  CHECK(project.LoadImports().ok());
  CHECK(IsLoaded(projects, ".build/checkouts/r/Sources/Unused/u.swift"));
}

TEST_CASE("A path in a package loads its module, and is all that is reported on") {
  const TemporaryDirectory directory;
  WritePackage(directory);
  const Projects file = Open({"p/Sources/my-lib/a.swift"});
  CHECK(FormatReportedFiles(file) == "my_lib:p/Sources/my-lib/a.swift");
  CHECK(IsLoaded(file, "p/Sources/my-lib/Package.swift"));
  CHECK(IsLoaded(file, "p/.build/checkouts/r/Sources/Remote/r.swift"));
  CHECK_FALSE(IsLoaded(file, "p/Shared/one.swift"));

  CHECK(FormatReportedFiles(Open({"p/Shared"})) ==
        "One:p/Shared/one.swift Two:p/Shared/two/two.swift");
  CHECK(FormatReportedFiles(Open({"p/Scripts"})) == "main:p/Scripts/s.swift");
  CHECK(FormatReportedFiles(Open({"p/Package.swift"})) == FormatReportedFiles(Open({"p"})));
  std::filesystem::current_path("p/Shared/two");
  CHECK(FormatReportedFiles(Open()) == "Two:two.swift");
}

TEST_CASE("Attributes outside every target are reported") {
  const TemporaryDirectory directory;
  directory.Write("Package.swift",
                  MakeManifest(R"(targets: [.target(name: "Lib", exclude: ["Old"])])"));
  directory.Write("Nested/Package.swift", MakeManifest(""));
  directory.Write("Scripts/plain.swift", "print(1)");
  for (const char* path : {"Sources/Lib/a.swift", "Sources/Lib/Old/b.swift", "Sources/c.swift",
                           "Nested/Sources/d.swift"}) {
    directory.Write(path, "#if NEVER\n@differentiable(reverse) func f() {}\n#endif");
  }
  const auto get_unchecked_notes = [](Strings paths) {
    const Projects projects = Open(std::move(paths));
    Strings notes;
    for (const Diagnostic& diagnostic : projects[0]->Check().diagnostics) {
      CHECK(diagnostic.code == Code::kOutsideTargets);
      for (const Note& note : diagnostic.notes) notes.push_back(note.message);
    }
    return notes;
  };
  CHECK(get_unchecked_notes({}) ==
        Strings{"'Nested/Sources/d.swift' is not checked", "'Sources/c.swift' is not checked"});
  CHECK(get_unchecked_notes({"Sources"}) == Strings{"'Sources/c.swift' is not checked"});
  CHECK(get_unchecked_notes({"Sources", "Sources/c.swift"}).empty());
  CHECK(get_unchecked_notes({"Sources/Lib"}).empty());
}

TEST_CASE("Each package in a directory is a separate project") {
  const TemporaryDirectory directory;
  for (const std::string root : {"a", "b"}) {
    directory.Write(root + "/Package.swift", MakeManifest(R"(targets: [.target(name: "Lib")])"));
    directory.Write(root + "/Sources/Lib/l.swift");
  }
  directory.Write("s.swift");
  const Projects projects = Open();
  CHECK(projects.size() == 3);
  CHECK(FormatReportedFiles(projects) ==
        "main:s.swift Lib:a/Sources/Lib/l.swift Lib:b/Sources/Lib/l.swift");
}

TEST_CASE("Computed targets fall back to the conventional layout, with a note") {
  const TemporaryDirectory directory;
  directory.Write("Package.swift", MakeManifest(R"(targets: [
    .target(name: "Known", path: "Sources/Elsewhere"), .target(name: "Gone")] + more())"));
  for (const char* path : {"Sources/Elsewhere/a.swift", "Sources/B/b.swift", "Tests/T/t.swift"}) {
    directory.Write(
        path, "import _Differentiation\ntypealias F = @differentiable(reverse) (Float) -> Float");
  }
  const Projects projects = Open();
  CHECK(FormatReportedFiles(projects) ==
        "B:Sources/B/b.swift Known:Sources/Elsewhere/a.swift T:Tests/T/t.swift");
  const Report report = projects[0]->Check();
  REQUIRE(report.diagnostics.size() == 2);
  CHECK(report.diagnostics[0].code == Code::kTargetNotFound);
  CHECK(report.diagnostics[1].code == Code::kManifestComputed);
}

TEST_CASE("The manifest for the compiler's version is chosen") {
  const TemporaryDirectory directory;
  directory.Write("Package.swift", MakeManifest(R"(targets: [.target(name: "New")])"));
  directory.Write("Package@swift-5.9.swift",
                  MakeManifest(R"(targets: [.target(name: "Old")])", "5.9"));
  directory.Write("Sources/a.swift");
  CHECK(FormatReportedFiles(Open()) == "New:Sources/a.swift");
  CHECK(FormatReportedFiles(Open({}, {{"compiler-version", "5.10"}})) == "Old:Sources/a.swift");
}

TEST_CASE("Interfaces are read if imported, but C overlays stay embedded") {
  const TemporaryDirectory directory;
  const std::string library = "tc/usr/lib/swift/linux/";
  const std::string file = ".swiftmodule/aarch64-unknown-linux-gnu.swiftinterface";
  directory.Write("a.swift", "import Flat\nimport Glibc\nimport Mixed");
  directory.Write("i/Flat.swiftinterface",
                  "// swift-module-flags: -swift-version 6 -enable-experimental-feature "
                  "Lifetimes\nimport Nested");
  directory.Write("i/Mixed.swiftinterface", "@_exported import Mixed\n");
  directory.Write("i/Nested" + file);
  directory.Write("i/Nested.swiftmodule/aarch64-apple-macos.swiftinterface");
  directory.Write("i/Binary.swiftmodule");
  for (const char* name : {"Swift", "Glibc", "Cxx"})
    directory.Write(absl::StrCat(library, name, file));
  const Projects projects = Open(
      {"a.swift"}, {{"import-path", "i"}, {"toolchain", "tc"}, {"os", "Linux"}, {"arch", "arm64"}});
  const Workspace& workspace = projects[0]->workspace();
  CHECK(FormatReportedFiles(projects) == "main:a.swift");
  CHECK(IsLoaded(projects, "i/Nested" + file));
  CHECK(IsLoaded(projects, library + "Swift" + file));
  CHECK_FALSE(IsLoaded(projects, library + "Glibc" + file));
  CHECK_FALSE(IsLoaded(projects, library + "Cxx" + file));
  CHECK(workspace.FindModule("Flat")->language_mode == 6);
  CHECK(workspace.FindModule("Flat")->flags == std::vector<std::string>{"$Lifetimes"});
  CHECK(workspace.FindModule("Mixed")->is_incomplete);
  CHECK(workspace.ConditionsOf({}).can_import("Binary") == true);
}

TEST_CASE("The nearest config applies, and flags come after it") {
  const TemporaryDirectory directory;
  directory.Write("derivcheck.json",
                  R"({"define": ["A"], "compiler-version": "6.0", "module": ["Lib=lib"]})");
  directory.Write("lib/l.swift");
  directory.Write("src/a.swift", "import Lib");
  std::filesystem::current_path("src");
  const Projects projects = Open({}, {{"define", "B"}, {"compiler-version", "6.2"}});
  CHECK(FormatReportedFiles(projects) == "main:a.swift");
  CHECK(IsLoaded(projects, "../lib/l.swift"));
  CHECK(projects[0]->workspace().options().flags == Strings{"A", "B"});
  CHECK(projects[0]->workspace().options().language.compiler == Version{6, 2});

  directory.Write("derivcheck.json", R"({"stirct": true})");
  CHECK(GetOpenError({}) ==
        "../derivcheck.json: unknown key 'stirct'; the nearest known key is 'strict'");
}

}  // namespace
}  // namespace derivcheck
