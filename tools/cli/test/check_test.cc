#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "catch2/catch_test_macros.hpp"
#include "tools/cli/test/shell.h"

namespace derivcheck {
namespace {

std::string Source(std::string_view arguments) {
  return absl::StrCat("import _Differentiation\n@differentiable", arguments,
                      "\nfunc f(_ x: Float) -> Float { x }\n");
}

// Its report is larger than a pipe's buffer.
std::string MakeSourceWithManyWarnings() {
  std::string text = "import _Differentiation\n";
  for (int i = 0; i < 600; ++i) {
    absl::StrAppend(&text, "@differentiable\nfunc f", i, "(_ x: Float) -> Float { x }\n");
  }
  return text;
}

TEST_CASE("The exit status distinguishes errors from warnings") {
  const Shell shell;
  shell.Write("good/a.swift", Source("(reverse)"));
  shell.Write("old/a.swift", Source(""));
  shell.Write("bad/a.swift", Source("(_forward)"));

  const Shell::Result good = shell.Run("cd good; derivcheck check");
  CHECK(good.status == 0);
  CHECK(good.out == "Checked 1 attribute and 1 body in 1 file: 0 errors, 0 warnings.\n");
  CHECK(good.err.empty());
  const Shell::Result bad = shell.Run("derivcheck check bad");
  CHECK(bad.status == 1);
  CHECK(bad.out.starts_with("bad/a.swift:2:17: error: "));
  CHECK(shell.Run("derivcheck check old").status == 0);
  CHECK(shell.Run("derivcheck check --warnings-as-errors old").status == 1);
  CHECK(shell.Run("derivcheck check --warnings-as-errors --ignore missing-reverse old").status ==
        0);

  shell.Write("derivcheck.json", R"({"version": 1, "warnings-as-errors": true})");
  CHECK(shell.Run("derivcheck check old").status == 1);
  CHECK(shell.Run("derivcheck check old --warnings-as-errors=false").status == 0);
}

TEST_CASE("A run that cannot start prints the cause and no report") {
  const Shell shell;
  shell.Write("src/a.swift", Source(""));
  shell.Write("empty/notes.txt");
  for (const auto& [arguments, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"", "expected a command"},
           {"check --colour", "--colour"},
           {"check --format xml", "xml"},
           {"check --jobs 0", "invalid value '0' for 'jobs'"},
           {"check --module src", "expected NAME=PATH"},
           {"check -D A=1", "has no value"},
           {"check --os Plan9", "expected one of Linux, macOS"},
           {"check --unsafe-fixes", "needs --fix or --diff"},
           {"check --diff --format json", "takes no --format"},
           {"check --diff --output json=a", "takes no --output"},
           {"check --output report.json", "expected FORMAT=FILE"},
           {"check --output xml=a", "expected FORMAT=FILE"},
           {"check --output json=src/a.swift", "does not replace a Swift file"},
           {"check --output json=a --output junit=a", "named twice"},
           {"check --config absent.json", "cannot read 'absent.json'"},
           {"check empty", "no Swift files in 'empty'"},
           {"check src 'absent\x1b'", "cannot read 'absent\\u{1b}'"},
       }) {
    const Shell::Result result = shell.Run(absl::StrCat("derivcheck ", arguments));
    INFO(arguments << " gave " << result.err);
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    CHECK(absl::StrContains(result.err, cause));
  }
}

TEST_CASE("Flags that repeat take one value each") {
  const Shell shell;
  shell.Write("src/a.swift", "#if A && B\n" + Source("") + "#endif\n");
  shell.Write("other.swift");
  CHECK(shell.Run("derivcheck check -DA -D B src").out.ends_with("1 file: 0 errors, 1 warning.\n"));
}

TEST_CASE("A path is not reinterpreted") {
  const Shell shell;
  shell.Write("[a,b]/c d.swift", Source(""));
  shell.Write("-x.swift", Source(""));
  CHECK(shell.Run("derivcheck check '[a,b]'").out.starts_with("[a,b]/c d.swift:2:"));
  CHECK(shell.Run("derivcheck check -- -x.swift").out.starts_with("-x.swift:2:"));
}

TEST_CASE("Each format can be chosen, and help is printed") {
  const Shell shell;
  shell.Write("a.swift", Source(""));
  CHECK(shell.Run("derivcheck check --format json").out.starts_with(R"({"version":1,)"));
  CHECK(
      absl::StrContains(shell.Run("derivcheck check --format sarif").out, R"("version":"2.1.0")"));
  CHECK(shell.Run("derivcheck check --format=github").out.starts_with("::warning file=a.swift,"));
  CHECK(shell.Run("derivcheck --version").out.starts_with("derivcheck "));
  CHECK(absl::StrContains(shell.Run("derivcheck check --help").out, "--class-parameters"));
}

TEST_CASE("--output saves what --format prints") {
  const Shell shell;
  shell.Write("src/a.swift", Source("(_forward)"));
  shell.Write("a=b.json", std::string(100'000, ' '));
  const Shell::Result result =
      shell.Run("derivcheck check --output json=a=b.json --output junit=r.xml src");
  CHECK(result.status == 1);
  CHECK(result.out.starts_with("src/a.swift:2:17: error: "));
  CHECK(shell.Read("a=b.json") == shell.Run("derivcheck check --format json src").out);
  CHECK(shell.Read("r.xml") == shell.Run("derivcheck check --format junit src").out);

  const Shell::Result failed = shell.Run("derivcheck check --output json=absent/r.json src");
  CHECK(failed.status == 2);
  CHECK(failed.out == result.out);
  CHECK(failed.err.starts_with("derivcheck: error: cannot write 'absent/r.json': "));
}

TEST_CASE("--diff previews what --fix writes") {
  const Shell shell;
  shell.Write("a.swift", Source("(_forward)"));
  CHECK(shell.Run("derivcheck check --fix").status == 1);

  const Shell::Result preview = shell.Run("derivcheck check --fix --diff --unsafe-fixes");
  CHECK(preview.status == 1);
  CHECK(
      absl::StrContains(preview.out, "\n-@differentiable(_forward)\n+@differentiable(reverse)\n"));
  CHECK(preview.err == "derivcheck: would apply 1 fix in 1 file\n");
  CHECK(shell.Read("a.swift") == Source("(_forward)"));

  const Shell::Result fixed = shell.Run("derivcheck check --fix --unsafe-fixes");
  CHECK(fixed.status == 0);
  CHECK(fixed.err == "derivcheck: applied 1 fix in 1 file\n");
  CHECK(shell.Read("a.swift") == Source("(reverse)"));
}

TEST_CASE("A closed pipe prints no error, and does not change the exit status") {
  const Shell shell;
  shell.Write("a.swift", MakeSourceWithManyWarnings());
  const Shell::Result result =
      shell.Run("(derivcheck check --warnings-as-errors; echo $? >status) | true");
  CHECK(result.err.empty());
  CHECK(shell.Read("status") == "1\n");
}

TEST_CASE("A write above the file size limit fails the run, and loses no data") {
  const Shell shell;
  shell.Write("src/a.swift", Source(""));
  shell.Write("src/b.swift", MakeSourceWithManyWarnings());

  const Shell::Result report = shell.Run("ulimit -f 1; derivcheck check >report");
  CHECK(report.status == 2);
  CHECK(report.err.starts_with("derivcheck: error: cannot write the output: "));

  const Shell::Result fix = shell.Run("ulimit -f 1; derivcheck check --fix");
  CHECK(fix.status == 2);
  CHECK(fix.err.starts_with("derivcheck: error: cannot write 'src/b.swift': "));
  CHECK(shell.Read("src/a.swift") == Source(""));
  CHECK(shell.Read("src/b.swift") == MakeSourceWithManyWarnings());
  CHECK(shell.Run("ls -A src").out == "a.swift\nb.swift\n");
}

TEST_CASE("Killing --fix leaves each file either unchanged or fully fixed") {
  const Shell shell;
  const std::string padding = "//" + std::string(size_t{256} << 10, '.') + "\n";
  const auto get_path = [](int index) { return absl::StrCat("src/", index, ".swift"); };
  constexpr int kFiles = 24;
  // Once while new contents are being written, and once while they replace the old files.
  for (const char* moment : {"ls -A src | grep -q '^[.]'", "! cmp -s old src/0.swift"}) {
    shell.Run("rm -rf src");
    shell.Write("old", padding + Source(""));
    for (int i = 0; i < kFiles; ++i) shell.Write(get_path(i), padding + Source(""));
    shell.Run(absl::StrCat("derivcheck check --fix src & until ", moment,
                           " || ! kill -0 $!; do :; done; kill -9 $!; wait"));
    for (int i = 0; i < kFiles; ++i) {
      const std::string text = shell.Read(get_path(i));
      CHECK((text == padding + Source("") || text == padding + Source("(reverse)")));
    }
    CHECK(
        shell.Run("derivcheck check --fix src").out.ends_with("24 files: 0 errors, 0 warnings.\n"));
  }
}

TEST_CASE("A file that cannot be read is named, and no report is printed") {
  const Shell shell;
  shell.Write("a.swift", Source(""));
  // The superuser can read any file, but not a link to itself.
  shell.Link("b.swift", "b.swift");
  const Shell::Result result = shell.Run("derivcheck check");
  CHECK(result.status == 2);
  CHECK(result.out.empty());
  CHECK(result.err.starts_with("derivcheck: error: cannot read 'b.swift': "));
}

TEST_CASE("A file above the size limit is rejected, and the others are checked") {
  const Shell shell;
  shell.Write("a.swift", Source(""));
  shell.Write("huge.swift");
  std::filesystem::resize_file("huge.swift", uintmax_t{5} << 30);
  const Shell::Result result = shell.Run("derivcheck check");
  CHECK(result.status == 1);
  CHECK(result.out.size() < 4000);
  CHECK(absl::StrContains(result.out, "[limit-exceeded]"));
  CHECK(absl::StrContains(result.out, "[missing-reverse]"));
}

}  // namespace
}  // namespace derivcheck
