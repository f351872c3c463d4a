#include "stdlib/embed/grouping.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <sstream>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace derivcheck::stdlib::embed {
namespace {

using Path = std::vector<std::string>;

// The word after one of these starts the name of the group. A derivative is in its original's.
constexpr std::array<std::string_view, 11> kNameIntroducers = {
    "struct", "class", "enum", "protocol",  "actor",          "extension",
    "func",   "var",   "let",  "typealias", "@derivative(of:"};

// Splits the dotted name at the start of `word`. An operator is the whole word, less a comma.
Path SplitName(std::string_view word) {
  const auto is_identifier_character = [](unsigned char c) { return std::isalnum(c) || c == '_'; };
  if (word.starts_with('`')) word.remove_prefix(1);
  if (!is_identifier_character(word[0])) return {std::string(word.substr(0, word.find(',')))};
  Path path(1);
  for (const char c : word) {
    if (c == '.') {
      path.emplace_back();
    } else if (is_identifier_character(c)) {
      path.back() += c;
    } else {
      break;
    }
  }
  return path;
}

class InterfaceReader {
 public:
  InterfaceReader(const std::string& file_name, std::istream& input, Library& library)
      : file_name_(file_name), input_(input), library_(library) {}

  void ReadFile() {
    while (ReadLine()) {
      if (line_.starts_with('%')) {
        ReadDirective();
      } else if (line_.starts_with("#if ") && condition_.empty()) {
        condition_ = line_ + "\n";
      } else if (line_ == "#endif" && !condition_.empty()) {
        condition_.clear();
      } else if (line_.starts_with("extension ") && line_.ends_with('{')) {
        ReadExtension();
      } else {
        const Path path = GetDeclaredName();
        AddToGroup(path, ReadDeclaration());
      }
    }
    if (!condition_.empty()) Fail("expected #endif");
  }

 private:
  [[noreturn]] void Fail(const std::string& message) const {
    throw std::runtime_error(file_name_ + ":" + std::to_string(line_number_) + ": " + message);
  }

  // Reads the next line that is not blank or a comment, and removes its indentation.
  bool ReadLine() {
    while (std::getline(input_, line_)) {
      ++line_number_;
      line_.erase(0, line_.find_first_not_of(' '));
      if (!line_.empty() && !line_.starts_with("//")) return true;
    }
    return false;
  }

  // Returns false at the closing brace of the enclosing declaration.
  bool ReadMemberLine() {
    if (!ReadLine()) Fail("expected '}'");
    return line_ != "}";
  }

  ModuleText& GetModule() {
    if (module_ == nullptr) Fail("expected %module");
    return *module_;
  }

  void ReadDirective() {
    std::istringstream words(line_);
    std::string directive;
    std::string word;
    words >> directive;
    if (directive == "%module" && words >> word) {
      module_ = &library_[word];
    } else if (directive == "%reexport") {
      while (words >> word) GetModule().reexports.insert(word);
    } else if (directive == "%incomplete") {
      GetModule().has_complete_names = false;
    } else if (directive == "%unmodelled:" || (directive == "%unmodelled" && words >> word)) {
      const std::string prefix = word.empty() ? "" : word.substr(0, word.size() - 1) + ".";
      while (words >> word) GetModule().unmodelled_names.insert(prefix + word);
    } else {
      Fail("unknown or malformed directive");
    }
  }

  Path GetDeclaredName() const {
    std::istringstream words(line_);
    std::string previous;
    for (std::string word; words >> word; previous = word) {
      Path path = SplitName(word);
      const bool is_modifier = previous == "class" && (word == "func" || word == "var");
      if (std::ranges::count(kNameIntroducers, previous) != 0 && !is_modifier) return path;
      if (path[0] == "init" || path[0] == "subscript") return path;
    }
    Fail("expected a declaration");
  }

  // Returns the current line, and the body that it opens, if any.
  std::string ReadDeclaration() {
    std::string text = line_ + "\n";
    if (!line_.ends_with('{')) return text;
    while (ReadMemberLine()) text += ReadDeclaration();
    return text + "}\n";
  }

  void ReadExtension() {
    const std::string header = line_ + "\n";
    const Path type = GetDeclaredName();
    std::map<std::string, std::string> members;
    while (ReadMemberLine()) {
      std::string& overloads = members[GetDeclaredName()[0]];
      overloads += ReadDeclaration();
    }
    for (const auto& [name, overloads] : members) {
      Path path = type;
      path.push_back(name);
      AddToGroup(std::move(path), header + overloads + "}\n");
    }
  }

  void AddToGroup(Path path, const std::string& text) {
    GetModule().groups[path] += condition_.empty() ? text : condition_ + text + "#endif\n";
    for (path.pop_back(); !path.empty(); path.pop_back()) GetModule().groups.try_emplace(path);
  }

  const std::string& file_name_;
  std::istream& input_;
  Library& library_;
  ModuleText* module_ = nullptr;
  std::string line_;
  int line_number_ = 0;
  std::string condition_;  // The enclosing `#if` line, or empty.
};

}  // namespace

void AddInterface(const std::string& file_name, std::istream& input, Library& library) {
  InterfaceReader(file_name, input, library).ReadFile();
}

}  // namespace derivcheck::stdlib::embed
