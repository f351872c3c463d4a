#ifndef DERIVCHECK_GRADCHECK_SOURCE_REWRITING_H_
#define DERIVCHECK_GRADCHECK_SOURCE_REWRITING_H_

#include <span>
#include <string>

#include "ast/parsed_file.h"

namespace derivcheck::gradcheck {

bool IsMainFile(const ParsedFile& file);
bool HasMainType(const ParsedFile& file);

struct RewriteOptions {
  // Replaces `private` with `fileprivate`, so that appended code can name every declaration.
  bool widens_private_access = false;
  // Whether the file is compiled as top-level code, where variables are initialized eagerly.
  bool is_script = false;
};

// Returns the text of `file` without the program's own entry point: its `@main` attribute, its
// top-level statements, and the script variables that no declaration in `module_files` mentions.
// Line numbers are preserved.
std::string RewriteSource(const ParsedFile& file, std::span<const ParsedFile* const> module_files,
                          const RewriteOptions& options);

}  // namespace derivcheck::gradcheck

#endif  // DERIVCHECK_GRADCHECK_SOURCE_REWRITING_H_
