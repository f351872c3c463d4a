#ifndef DERIVCHECK_PARSE_PARSE_BODY_H_
#define DERIVCHECK_PARSE_PARSE_BODY_H_

#include <cstdint>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "ast/body.h"
#include "ast/parsed_file.h"
#include "parse/operator_table.h"

namespace derivcheck {

// Owns the local declarations that no ParsedFile has. Later phases identify a declaration by its
// address, so each parse of one body must give the same ones.
struct LocalDeclCache {
  struct FileDecls {
    absl::flat_hash_map<uint32_t, const Decl*> decls;  // By start offset.
    // The values of Body::context, by the owner and the start offset of the body.
    absl::flat_hash_map<std::pair<const Decl*, uint32_t>, Decl*> contexts;
    const Decl* top_level_owner = nullptr;
  };

  Arena arena;
  absl::flat_hash_map<const ParsedFile*, FileDecls> by_file;
};

struct BodyParseContext {
  OperatorTable& operators;
  LocalDeclCache& local_decls;
  Arena& arena;                          // Receives the nodes of the Body.
  bool skips_trailing_closures = false;  // They are left with no parameters and an empty body.
};

// These return null only if there is no such code; see Body::error. A nested function is a part of
// the body that contains it: parsed alone, the names that it captures are not bound.
const Body* ParseFunctionBody(const Decl& function_or_accessor, const BodyParseContext& context);
const Body* ParseInitialValue(const Decl& variable, const BodyParseContext& context);
const Body* ParseDefaultArgument(const Decl& function, uint32_t parameter_index,
                                 const BodyParseContext& context);

// The statements at file scope, without the file's declarations.
const Body& ParseTopLevelCode(const ParsedFile& file, const BodyParseContext& context);
// The same, with the variables at file scope as locals.
const Body& ParseScript(const ParsedFile& file, const BodyParseContext& context);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_PARSE_BODY_H_
