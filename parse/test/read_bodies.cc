// Usage: read_bodies [--print] FILE...
// Parses every body, as if the files were one module. Prints the errors, or with --print the syntax
// trees, and then the speed of the body parser. Fails if it prints an error.

#include <algorithm>
#include <ctime>
#include <deque>
#include <fstream>
#include <iostream>
#include <memory>
#include <span>
#include <sstream>
#include <string_view>
#include <vector>

#include "ast/ast_printer.h"
#include "parse/parse.h"
#include "parse/test/all_bodies.h"

int main(int argc, char** argv) {
  using namespace derivcheck;
  const bool prints_trees = argc > 1 && std::string_view(argv[1]) == "--print";
  const Conditions conditions{.can_import = [](Name) { return true; }};
  std::deque<SourceFile> sources;
  std::vector<std::unique_ptr<ParsedFile>> owned_files;
  std::vector<const ParsedFile*> files;
  for (const char* path : std::span(argv + (prints_trees ? 2 : 1), argv + argc)) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    owned_files.push_back(Parse(sources.emplace_back(path, std::move(text).str()), conditions));
    files.push_back(owned_files.back().get());
  }

  OperatorTable operators(files);
  LocalDeclCache local_decls;
  size_t body_count = 0;
  size_t line_count = 0;
  size_t error_count = 0;
  std::clock_t elapsed = 0;
  for (const ParsedFile* file : files) {
    Arena arena;
    const std::clock_t start = std::clock();
    const std::vector<const Body*> bodies = ParseAllBodies(*file, {operators, local_decls, arena});
    elapsed += std::clock() - start;
    body_count += bodies.size();
    for (const Body* body : bodies) {
      line_count += 1 + std::ranges::count(file->source->GetText(body->block->span), '\n');
      if (prints_trees) std::cout << PrintBody(*body);
      if (prints_trees || body->error == nullptr) continue;
      const Position position = file->source->GetPosition(body->error->span.begin);
      std::cout << file->source->path() << ':' << position.line << ':' << position.column << ": "
                << body->error->label << '\n';
      ++error_count;
    }
  }
  std::cerr << body_count << " bodies, " << line_count << " lines, " << error_count << " errors, "
            << 1e9 * static_cast<double>(elapsed) / CLOCKS_PER_SEC / static_cast<double>(line_count)
            << " ns of processor time for each line\n";
  return body_count > 0 && error_count == 0 ? 0 : 1;
}
