// Usage: read_files FILE...
// Prints the parser's diagnostics for the files, and then its throughput. Fails on any diagnostic.

#include <algorithm>
#include <ctime>
#include <deque>
#include <fstream>
#include <iostream>
#include <limits>
#include <span>
#include <sstream>

#include "parse/parse.h"

int main(int argc, char** argv) {
  using derivcheck::SourceFile;
  std::deque<SourceFile> sources;
  size_t bytes = 0;
  for (const char* path : std::span(argv + 1, argv + argc)) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    bytes += sources.emplace_back(path, std::move(text).str()).text().size();
  }

  const derivcheck::Conditions conditions{.can_import = [](derivcheck::Name) { return true; }};
  size_t diagnostic_count = 0;
  for (const SourceFile& source : sources) {
    const auto file = Parse(source, conditions);
    for (const derivcheck::Diagnostic& diagnostic : file->diagnostics) {
      const derivcheck::Position position = source.GetPosition(diagnostic.location.span.begin);
      std::cout << source.path() << ':' << position.line << ':' << position.column << ": "
                << (diagnostic.severity == derivcheck::Severity::kError ? "error: " : "warning: ")
                << diagnostic.message << " [" << diagnostic.compiler_id << "]\n";
      ++diagnostic_count;
    }
  }

  constexpr int kRunCount = 5;
  double best_seconds = std::numeric_limits<double>::max();
  for (int run = 0; run < kRunCount; ++run) {
    const std::clock_t start = std::clock();
    for (const SourceFile& source : sources) Parse(source, conditions);
    best_seconds =
        std::min(best_seconds, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  std::cout << sources.size() << " files, " << bytes << " bytes, " << diagnostic_count
            << " reports, " << static_cast<double>(bytes) / 1e6 / best_seconds
            << " MB per second of processor time\n";
  return bytes > 0 && diagnostic_count == 0 ? 0 : 1;
}
