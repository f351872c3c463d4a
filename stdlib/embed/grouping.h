#ifndef DERIVCHECK_STDLIB_EMBED_GROUPING_H_
#define DERIVCHECK_STDLIB_EMBED_GROUPING_H_

#include <istream>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace derivcheck::stdlib::embed {

struct ModuleText {
  // By qualified name. Every prefix of a key is a key too.
  std::map<std::vector<std::string>, std::string> groups;
  std::set<std::string> reexports;
  std::set<std::string> unmodelled_names;
  bool has_complete_names = true;
};

using Library = std::map<std::string, ModuleText>;

// Adds each declaration of an interface file to the group of its qualified name.
// docs/standard-library.md describes the format. Throws std::runtime_error if it is malformed.
void AddInterface(const std::string& file_name, std::istream& input, Library& library);

}  // namespace derivcheck::stdlib::embed

#endif  // DERIVCHECK_STDLIB_EMBED_GROUPING_H_
