#ifndef DERIVCHECK_AST_PARSED_FILE_H_
#define DERIVCHECK_AST_PARSED_FILE_H_

#include <cstdint>
#include <vector>

#include "ast/conditions.h"
#include "ast/decl.h"
#include "ast/operator_decl.h"
#include "base/arena.h"
#include "base/source_file.h"
#include "diagnostics/diagnostic.h"

namespace derivcheck {

struct Import {
  Name module;  // The first component of the path.
  Name member;  // The declaration named by `import struct Module.Member`.
  bool is_exported = false;
  bool is_testable = false;
  Span span;
};

// A differentiation attribute on a type.
struct TypeAttributeUse {
  const Decl* owner = nullptr;     // The innermost declaration in which it is written.
  const TypeRepr* type = nullptr;  // The kAttributed node.
  // The function type of which it marks a parameter, or null.
  const TypeRepr* parameter_of = nullptr;
};

// A name in code that is not parsed, because of a syntax error or an unknown `#if` condition.
struct UndecidedName {
  enum class Kind : uint8_t {
    kDeclaration,
    kMemberOwner,  // The code may add members to the type of this name.
    kConformance,  // An extension may add a conformance to the type of this name.
    kDerivative,   // The original of a derivative.
  };

  Kind kind = Kind::kDeclaration;
  Name name;
  Span condition;          // The directive, with its condition. Empty for a syntax error.
  bool is_prefix = false;  // A syntax error may have truncated the name.
};

// An attribute that is not built in, and whose name is close to a differentiation attribute's.
struct SimilarAttribute {
  Name name;
  Span name_span;
  Name suggestion;
};

// The declarations in the active `#if` branches of one file. Only ReparseInPlace() changes it
// after parsing.
struct ParsedFile {
  // Empties the file, and keeps all of its memory for the next parse.
  void Rewind() {
    arena.Rewind();
    decls = {};
    has_top_level_code = has_parse_error = false;
    const auto clear = [](auto&... lists) { (lists.clear(), ...); };
    clear(imports, infix_operators, precedence_groups, attributed_decls, inheriting_decls,
          type_attributes, similar_attributes, undecided_names, diagnostics);
  }

  const SourceFile* source = nullptr;
  Conditions conditions;  // Bodies are parsed later, with the same ones.
  Arena arena;
  std::vector<Import> imports;
  List<const Decl*> decls;
  std::vector<InfixOperatorDecl> infix_operators;
  std::vector<PrecedenceGroup> precedence_groups;
  bool has_top_level_code = false;  // There is a statement at file scope.

  // The roots of checking, at any depth and in source order.
  std::vector<const Decl*> attributed_decls;  // With a differentiation attribute.
  std::vector<const Decl*> inheriting_decls;  // Types and extensions with an inheritance clause.
  std::vector<TypeAttributeUse> type_attributes;
  std::vector<SimilarAttribute> similar_attributes;

  std::vector<UndecidedName> undecided_names;

  // A syntax error, a limit or the encoding may have hidden a declaration at file scope.
  bool has_parse_error = false;
  std::vector<Diagnostic> diagnostics;
};

inline Location MakeLocation(const Decl& decl, Span span) { return {decl.file->source, span}; }
inline Location GetNameLocation(const Decl& decl) { return MakeLocation(decl, decl.name_span); }

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_PARSED_FILE_H_
