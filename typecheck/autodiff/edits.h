#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_EDITS_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_EDITS_H_

#include <string_view>
#include <vector>

#include "ast/parsed_file.h"

namespace derivcheck {

// Source edits from which fixes are composed. Each preserves the surrounding formatting.

Edit InsertAt(const Decl& decl, uint32_t offset, std::string_view text);
// Removes `span` and the horizontal whitespace after it.
Edit Remove(const Decl& decl, Span span);

// Replaces `target` with a copy of the text at `source`.
Edit Overwrite(const Decl& decl, Span target, Span source);

// Inserts `attribute` on a separate line if `decl` starts its line.
Edit AddAttribute(const Decl& decl, std::string_view attribute);
// Inserts `modifier` immediately before the introducer keyword.
Edit AddModifier(const Decl& decl, std::string_view modifier);
// Removes each of `modifiers` that `decl` has. Attributes are named without `@`.
std::vector<Edit> RemoveModifiers(const Decl& decl,
                                  std::initializer_list<std::string_view> modifiers);
Edit SetAccess(const Decl& decl, Access access);
Edit AddFirstMember(const Decl& context, std::string_view member);
// Inserts `member` after `sibling`, on a new line if `sibling` starts its line.
Edit AddMemberAfter(const Decl& sibling, std::string_view member);
Edit AddFirstParameter(const Decl& decl, std::string_view parameter);
// Replaces the `throws` clause of a function that has a result type. `effect` is a clause such as
// `throws(E)`, or empty to remove it.
Edit SetThrows(const Decl& decl, std::string_view effect);
// Appends `requirements` to the `where` clause of `decl`, and creates the clause if necessary.
Edit AddRequirements(const Decl& decl, std::string_view requirements);
Edit AddDifferentiationImport(const ParsedFile& file);

// Whether `decl` has a modifier or attribute with exactly that spelling, without `@`.
bool HasExplicitModifier(const Decl& decl, std::string_view modifier);
// The leading whitespace of the line on which `decl` starts.
std::string_view GetIndentation(const Decl& decl);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_EDITS_H_
