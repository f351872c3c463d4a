#ifndef DERIVCHECK_TYPECHECK_PROGRAM_H_
#define DERIVCHECK_TYPECHECK_PROGRAM_H_

#include <string>
#include <vector>

#include "ast/parsed_file.h"
#include "base/language_options.h"
#include "typecheck/library_ast_cache.h"

namespace derivcheck {

struct ModuleInput {
  // A module with the name of an embedded module replaces it.
  std::string name;
  // Modules with the same `package` can access each other's `package` declarations.
  std::string package;
  // In the compiler's input order. Of two duplicate declarations, the later one is reported.
  std::vector<const ParsedFile*> files;
};

// The input of a Checker. The files and `library` must outlive the checker.
struct Program {
  std::vector<ModuleInput> modules;
  LanguageOptions options;
  LibraryAstCache* library = nullptr;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_PROGRAM_H_
