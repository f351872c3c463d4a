#ifndef DERIVCHECK_TYPECHECK_LIBRARY_AST_CACHE_H_
#define DERIVCHECK_TYPECHECK_LIBRARY_AST_CACHE_H_

#include <memory>
#include <mutex>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "parse/parse.h"

namespace derivcheck {

// The syntax trees of the embedded library. Each is parsed on first use and then shared by all
// checkers. Thread-safe.
class LibraryAstCache {
 public:
  explicit LibraryAstCache(Conditions conditions) : conditions_(std::move(conditions)) {}

  const Conditions& conditions() const { return conditions_; }

  // `text` is a group of `module`, from stdlib::GetText().
  const ParsedFile& GetParsedGroup(std::string_view module, std::string_view text);

 private:
  struct Entry {
    std::unique_ptr<SourceFile> source;
    std::unique_ptr<ParsedFile> parsed;
  };

  Conditions conditions_;
  std::mutex mutex_;
  absl::flat_hash_map<const char*, Entry> entries_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_LIBRARY_AST_CACHE_H_
