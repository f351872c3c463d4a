#include "typecheck/library_ast_cache.h"

#include "absl/strings/str_cat.h"

namespace derivcheck {

const ParsedFile& LibraryAstCache::GetParsedGroup(std::string_view module, std::string_view text) {
  std::unique_lock lock(mutex_);
  if (const auto found = entries_.find(text.data()); found != entries_.end())
    return *found->second.parsed;
  // Two threads may parse the same group, which costs less than blocking one of them.
  lock.unlock();
  Entry entry{
      std::make_unique<SourceFile>(absl::StrCat("<", module, ">"), SourceFile::Borrowed{text})};
  entry.parsed = Parse(*entry.source, conditions_);
  lock.lock();
  return *entries_.try_emplace(text.data(), std::move(entry)).first->second.parsed;
}

}  // namespace derivcheck
