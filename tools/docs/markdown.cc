#include "tools/docs/markdown.h"

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace derivcheck {

std::vector<CodeBlock> ParseCodeBlocks(std::string_view markdown) {
  std::vector<CodeBlock> blocks;
  bool is_inside = false;
  for (std::string_view line : absl::StrSplit(markdown, '\n')) {
    if (absl::ConsumePrefix(&line, "```")) {
      is_inside = !is_inside;
      if (is_inside) blocks.push_back({line});
    } else if (is_inside) {
      blocks.back().lines.push_back(line);
    }
  }
  return blocks;
}

std::string_view ParseFileHeading(std::string_view line) {
  const bool is_path = absl::ConsumePrefix(&line, "// ") && line.ends_with(".swift") &&
                       line.find(' ') == std::string_view::npos;
  return is_path ? line : std::string_view();
}

}  // namespace derivcheck
