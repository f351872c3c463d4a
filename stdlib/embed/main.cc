// Usage: embed FILE...
//
// Reads interface files, and prints the C++ definitions of the tables in stdlib/tables.h.

#include <fstream>
#include <iostream>
#include <span>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "stdlib/embed/grouping.h"

namespace derivcheck::stdlib::embed {
namespace {

// The lexer reads past the end of a text.
constexpr size_t kPadding = 64;

Library ReadLibrary(std::span<char*> paths) {
  Library library;
  for (const std::string path : paths) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error("cannot read " + path);
    AddInterface(path, file, library);
  }
  for (const auto& [name, module] : library) {
    for (const std::string& reexport : module.reexports) {
      if (!library.contains(reexport)) throw std::runtime_error("unknown module " + reexport);
    }
  }
  return library;
}

class TableWriter {
 public:
  void AddModule(const std::string& name, const ModuleText& module) {
    modules_ << "{" << AddName(name) << "," << AddGroups(module, {}) << ","
             << AddNames(module.reexports) << "," << AddNames(module.unmodelled_names) << ","
             << std::boolalpha << module.has_complete_names << "},\n";
  }

  void Print(std::ostream& out) const {
    out << "#include \"stdlib/tables.h\"\nnamespace derivcheck::stdlib {\nconst char kText[] = \"";
    for (const char c : text_ + std::string(kPadding, '\0')) {
      switch (c) {
        case '\0':
          out << "\\000";
          break;
        case '\n':
          out << "\\n\"\n\"";
          break;
        case '"':
        case '\\':
        case '?':  // Two would start a trigraph.
          out << '\\' << c;
          break;
        default:
          out << c;
      }
    }
    out << "\";\nconst Slice kNames[] = {\n"
        << names_.str() << "};\nconst Group kGroups[] = {\n"
        << groups_.str() << "};\nconst Module kModules[] = {\n"
        << modules_.str() << "};\n"
        << "const uint32_t kModuleCount = sizeof(kModules) / sizeof(Module);\n}\n";
  }

 private:
  static std::string FormatSlice(size_t start, size_t size) {
    return "{" + std::to_string(start) + "," + std::to_string(size) + "}";
  }

  std::string AddName(const std::string& name) {
    text_ += name;
    return FormatSlice(text_.size() - name.size(), name.size());
  }

  std::string AddGroupText(const std::string& text) {
    std::string slice = AddName(text);
    text_ += '\0';
    return slice;
  }

  std::string AddNames(const std::set<std::string>& names) {
    for (const std::string& name : names) names_ << AddName(name) << ",\n";
    name_count_ += names.size();
    return FormatSlice(name_count_ - names.size(), names.size());
  }

  // Adds the groups directly below `parent`, after their own members. Their names are adjacent in
  // kText, so that a binary search touches few pages.
  std::string AddGroups(const ModuleText& module, const std::vector<std::string>& parent) {
    std::vector<std::pair<std::string, std::string>> children;
    for (auto group = module.groups.upper_bound(parent);
         group != module.groups.end() && group->first.size() > parent.size(); ++group) {
      const auto& [path, text] = *group;
      if (path.size() != parent.size() + 1) continue;
      const std::string text_slice = AddGroupText(text);
      children.emplace_back(path.back(), text_slice + "," + AddGroups(module, path));
    }
    for (const auto& [name, fields] : children) {
      groups_ << "{" << AddName(name) << "," << fields << "},\n";
    }
    group_count_ += children.size();
    return FormatSlice(group_count_ - children.size(), children.size());
  }

  std::string text_;
  std::ostringstream names_;
  std::ostringstream groups_;
  std::ostringstream modules_;
  size_t name_count_ = 0;
  size_t group_count_ = 0;
};

}  // namespace
}  // namespace derivcheck::stdlib::embed

int main(int argc, char** argv) {
  namespace embed = derivcheck::stdlib::embed;
  try {
    embed::TableWriter writer;
    for (const auto& [name, module] : embed::ReadLibrary({argv + 1, argv + argc})) {
      writer.AddModule(name, module);
    }
    writer.Print(std::cout);
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
  return 0;
}
