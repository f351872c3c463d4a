#ifndef DERIVCHECK_AST_DECL_RANGE_H_
#define DERIVCHECK_AST_DECL_RANGE_H_

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "ast/parsed_file.h"

namespace derivcheck {

// A contiguous range of top-level declarations, with the matching slice of each ParsedFile list.
struct DeclRange {
  const ParsedFile* file = nullptr;
  Span span = {0, std::numeric_limits<uint32_t>::max()};

  List<const Decl*> decls() const { return Slice<const Decl*>(file->decls); }
  List<const Decl*> attributed_decls() const { return Slice<const Decl*>(file->attributed_decls); }
  List<const Decl*> inheriting_decls() const { return Slice<const Decl*>(file->inheriting_decls); }
  List<TypeAttributeUse> type_attributes() const {
    return Slice<TypeAttributeUse>(file->type_attributes);
  }
  List<SimilarAttribute> similar_attributes() const {
    return Slice<SimilarAttribute>(file->similar_attributes);
  }

 private:
  static uint32_t GetOffset(const SimilarAttribute& attribute) { return attribute.name_span.begin; }
  static uint32_t GetOffset(const Decl* decl) { return decl->span.begin; }
  static uint32_t GetOffset(const TypeAttributeUse& use) { return use.type->span.begin; }

  template <typename T>
  List<T> Slice(List<T> elements) const {
    const auto find_first_at = [elements](uint32_t offset) {
      return std::ranges::lower_bound(elements, offset, {},
                                      [](const T& element) { return GetOffset(element); });
    };
    return {find_first_at(span.begin), find_first_at(span.end)};
  }
};

// Splits `file` between top-level declarations into ranges of about `range_size` bytes.
inline std::vector<DeclRange> PartitionFile(const ParsedFile& file, uint32_t range_size) {
  std::vector<DeclRange> ranges = {{&file}};
  if (file.source->text().size() <= range_size) return ranges;
  for (const Decl* decl : file.decls) {
    if (decl->span.begin <= ranges.back().span.begin + range_size) continue;
    ranges.back().span.end = decl->span.begin;
    ranges.push_back({&file});
    ranges.back().span.begin = decl->span.begin;
  }
  return ranges;
}

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_DECL_RANGE_H_
