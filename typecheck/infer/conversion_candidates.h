#ifndef DERIVCHECK_TYPECHECK_INFER_CONVERSION_CANDIDATES_H_
#define DERIVCHECK_TYPECHECK_INFER_CONVERSION_CANDIDATES_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "ast/body.h"
#include "ast/decl_range.h"
#include "typecheck/infer/differentiable_type_index.h"

namespace derivcheck {

struct Sema;

// Identifies a Body without parsing it. `owner` is null for top-level code.
struct BodyKey {
  Body::Kind kind = Body::Kind::kFunction;
  const Decl* owner = nullptr;
  uint32_t parameter_index = 0;
};

// Selects the bodies that are worth parsing in search of conversions to `@differentiable` function
// types. Such a type reaches an expression only from the expression's own text, from the headers of
// the declarations around it, or from a declaration that it names, so a scan for those is
// conservative.
class ConversionCandidateFinder {
 public:
  explicit ConversionCandidateFinder(Sema& sema) : sema_(sema) {}

  // The outermost bodies in `range` that may contain a conversion.
  std::vector<BodyKey> FindCandidates(const DeclRange& range);
  // Whether such a type may reach the code at `span`, which is in the body of `owner` if that is
  // set.
  bool MayConvert(const ParsedFile& file, Span span, const Decl* owner = nullptr);

 private:
  const DifferentiableTypeIndex& GetIndex();
  void CollectCandidates(List<const Decl*> decls, std::vector<BodyKey>& candidates);
  bool IsTypeInContext(const Decl& member);

  Sema& sema_;
  std::optional<DifferentiableTypeIndex> index_;  // Built on first use.
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_CONVERSION_CANDIDATES_H_
