#ifndef DERIVCHECK_STDLIB_LIBRARY_H_
#define DERIVCHECK_STDLIB_LIBRARY_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// The embedded standard library: Swift interface text in constant tables, indexed by name. The
// tables hold offsets and no pointers, so loading the program touches none of their pages.
namespace derivcheck::stdlib {

struct Module;

// A range of one of the tables.
struct Slice {
  uint32_t start;
  uint32_t size;
};

// The declarations that one module has under one qualified name: overloads with their derivatives,
// or a type with its conformances. A type's group has only the members that must be in its body:
// requirements, stored properties, cases and class members. The others are in its member groups. A
// module that only extends another module's type has a group for it too.
struct Group {
  Slice name;
  Slice text;
  Slice members;
};

// Returns null if the module is not embedded. It finds the modules of every platform, so it does
// not evaluate `canImport`.
const Module* FindModule(std::string_view name);

std::string_view GetName(const Module& module);
std::string_view GetName(const Group& group);

// The modules that `module` re-exports directly, as Foundation does Glibc.
std::vector<const Module*> GetReexportedModules(const Module& module);

// Both are sorted by name.
std::span<const Group> GetGroups(const Module& module);
std::span<const Group> GetMemberGroups(const Group& type);

// Both return null if there is no group called `name`.
const Group* FindGroup(const Module& module, std::string_view name);
const Group* FindMemberGroup(const Group& type, std::string_view name);

// Swift source, possibly empty, in which declarations are public by default and each member is
// inside an extension. At least 64 readable bytes follow it, of which the first is NUL.
std::string_view GetText(const Group& group);

// Whether the real module has a declaration called `name` that no group holds. A member's name is
// qualified by the type that declares it: "fopen", "FileHandle", "Date.FormatStyle".
bool IsUnmodelled(const Module& module, std::string_view name);
// The names that start with `prefix` and for which IsUnmodelled() holds.
std::vector<std::string_view> FindUnmodelledNames(const Module& module, std::string_view prefix);

// False if the module's names could not be listed, so that any name may exist.
bool HasCompleteNames(const Module& module);

}  // namespace derivcheck::stdlib

#endif  // DERIVCHECK_STDLIB_LIBRARY_H_
