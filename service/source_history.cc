#include "service/source_history.h"

#include <utility>

namespace derivcheck {

void SourceHistory::Add(std::unique_ptr<SourceFile> original, const SourceFile& edited,
                        uint32_t suffix_begin) {
  byte_count_ += sizeof(SourceFile) + original->text().size();
  Version& version = versions_[original.get()];
  version = {std::move(original), &edited, suffix_begin};
}

void SourceHistory::Relocate(Location& location) const {
  for (auto found = versions_.find(location.file); found != versions_.end();
       found = versions_.find(location.file)) {
    const auto& [source, next, suffix_begin] = found->second;
    // Unsigned arithmetic wraps around if the file shrank.
    const auto shift = static_cast<uint32_t>(next->text().size() - source->text().size());
    if (location.span.begin >= suffix_begin) location.span.begin += shift;
    if (location.span.end >= suffix_begin) location.span.end += shift;
    location.file = next;
  }
}

}  // namespace derivcheck
