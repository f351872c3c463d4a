#ifndef DERIVCHECK_TYPECHECK_SEMA_BODY_LOADER_H_
#define DERIVCHECK_TYPECHECK_SEMA_BODY_LOADER_H_

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "ast/body.h"
#include "parse/parse_body.h"
#include "typecheck/sema/body_read_log.h"
#include "typecheck/sema/module_table.h"

namespace derivcheck {

// Parses bodies with the operators that are visible in their file; see parse/parse_body.h. Nodes go
// in `arena`. Local declarations and Body::context live as long as this object.
class BodyLoader {
 public:
  explicit BodyLoader(ModuleTable& modules) : modules_(modules) {}

  // These return null if there is no such code.
  const Body* ParseFunctionBody(const Decl& function_or_accessor, Arena& arena);
  // See BodyParseContext::skips_trailing_closures. The result must not be typed.
  const Body* ParseWithoutTrailingClosures(const Decl& function_or_accessor, Arena& arena);
  const Body* ParseInitialValue(const Decl& variable, Arena& arena);
  const Body* ParseDefaultArgument(const Decl& function, uint32_t parameter_index, Arena& arena);
  // Without the file's declarations.
  const Body* ParseTopLevelCode(const ParsedFile& file, Arena& arena);

  BodyReadLog& reads() { return reads_; }

  // Whether an initial value in `file` has local declarations, which its inferred type may refer
  // to.
  bool HasLocalDeclsInInitialValue(const ParsedFile& file) const;
  // Makes the next parse of each body in `file` create its local declarations again.
  void ClearLocalDecls(const ParsedFile& file) {
    local_decls_.by_file.erase(&file);
    partial_local_decls_.by_file.erase(&file);
  }

 private:
  using FileList = std::vector<const ParsedFile*>;

  BodyParseContext MakeContext(const ParsedFile& file, Arena& arena);
  const FileList& GetFilesWithOperators(const ModuleScope& module);

  ModuleTable& modules_;
  BodyReadLog reads_;
  LocalDeclCache local_decls_;
  LocalDeclCache partial_local_decls_;  // Of the bodies that are parsed without trailing closures.
  absl::flat_hash_map<const ModuleScope*, FileList> files_with_operators_;
  // Files that see the same operator declarations share a table.
  absl::node_hash_map<FileList, OperatorTable> operator_tables_;
  absl::flat_hash_map<const ParsedFile*, OperatorTable*> operator_table_by_file_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_BODY_LOADER_H_
