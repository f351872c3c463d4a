#ifndef DERIVCHECK_TYPECHECK_QUERIES_SOURCE_LOOKUP_H_
#define DERIVCHECK_TYPECHECK_QUERIES_SOURCE_LOOKUP_H_

#include <cstdint>
#include <vector>

#include "ast/parsed_file.h"
#include "typecheck/sema/interface_type_resolver.h"

namespace derivcheck {

// Finds the attributes and declarations at a source location, without type checking.

// A differentiation attribute, and the declaration to which it is attached.
struct AttachedAttribute {
  const Decl* attached_decl = nullptr;
  const Attribute* attribute = nullptr;
};

// Whether the spans overlap or are adjacent, as a cursor is to the word that it ends.
inline bool OverlapsOrAdjoins(Span a, Span b) { return a.begin <= b.end && b.begin <= a.end; }

// In source order.
std::vector<AttachedAttribute> CollectAttributes(const ParsedFile& file);
std::vector<AttachedAttribute> FindAttributesTouching(const ParsedFile& file, Span span);
// The attributes on `line`. If there are none, the attributes of the declarations whose headers
// overlap `line`.
std::vector<AttachedAttribute> FindAttributesOnLine(const ParsedFile& file, uint32_t line);

// The first function, initializer, subscript, variable or accessor whose header, attributes
// included, touches `span`. A stored variable is the last choice. Null if there is none.
const Decl* FindCallableTouching(const ParsedFile& file, Span span);

// The parent of an attribute at some offset, and the declaration to which it would be attached.
// Either may be null.
struct InsertionContext {
  const Decl* parent = nullptr;
  const Decl* next = nullptr;
};
InsertionContext FindInsertionContext(const ParsedFile& file, uint32_t offset);

inline List<const Decl*> GetSiblings(const Decl& decl) {
  return decl.parent == nullptr ? decl.file->decls : decl.parent->members;
}

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_QUERIES_SOURCE_LOOKUP_H_
