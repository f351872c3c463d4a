#ifndef DERIVCHECK_TOOLS_DOCS_MARKDOWN_H_
#define DERIVCHECK_TOOLS_DOCS_MARKDOWN_H_

#include <string_view>
#include <vector>

namespace derivcheck {

struct CodeBlock {
  std::string_view language;
  std::vector<std::string_view> lines;
};

// The fenced blocks that start at the left margin. Those in a comment count too.
std::vector<CodeBlock> ParseCodeBlocks(std::string_view markdown);

// The path in a line such as `// Lib/a.swift`, or else nothing.
std::string_view ParseFileHeading(std::string_view line);

}  // namespace derivcheck

#endif  // DERIVCHECK_TOOLS_DOCS_MARKDOWN_H_
