#include "parse/differentiation_use.h"

#include <algorithm>
#include <string_view>

#include "parse/byte_search.h"
#include "parse/characters.h"

namespace derivcheck {
namespace {

bool NamesDifferentiableProtocol(const TypeRepr* type) {
  return type != nullptr &&
         (type->name == "Differentiable" || NamesDifferentiableProtocol(type->base) ||
          std::ranges::any_of(type->elements, NamesDifferentiableProtocol, &TypeElement::type));
}

bool IsDifferentialOperatorName(Name word) {
  static constexpr Name kSuffixes[] = {"erivative", "ifferential",       "radient",
                                       "ullback",   "differentiableMap", "differentiableReduce"};
  return (word.starts_with("valueWith") || word.starts_with('d') || word.starts_with('g') ||
          word.starts_with('p')) &&
         std::ranges::any_of(kSuffixes, [word](Name suffix) { return word.ends_with(suffix); });
}

bool CallsDifferentialOperator(std::string_view text) {
  // Each name contains one of `v.t.v`, `f.r.n`, `r.d.e` and `u.l.a`, which are rare elsewhere.
  const auto may_be_in_name = [](auto byte) {
    const auto first = byte(0);
    const auto third = byte(2);
    const auto fifth = byte(4);
    return (first == '\0') | ((first == 'v') & (third == 't') & (fifth == 'v')) |
           ((first == 'f') & (third == 'r') & (fifth == 'n')) |
           ((first == 'r') & (third == 'd') & (fifth == 'e')) |
           ((first == 'u') & (third == 'l') & (fifth == 'a'));
  };
  for (const char* at = text.data();; ++at) {
    at = FindFirst(at, may_be_in_name);
    if (at >= text.data() + text.size()) return false;
    const char* begin = at;
    while (begin > text.data() && IsWordByte(begin[-1])) --begin;
    while (IsWordByte(*at)) ++at;
    const char* next = at;
    while (IsBlank(*next)) ++next;
    const bool is_call = *next == '(' || *next == '{' || *next == '/' || *next == '`';
    const bool is_attribute = begin > text.data() && begin[-1] == '@';
    if (is_call && !is_attribute && IsDifferentialOperatorName({begin, at})) return true;
    if (at == text.data() + text.size()) return false;
  }
}

}  // namespace

bool DeclaresDifferentiation(const ParsedFile& file) {
  return !file.attributed_decls.empty() || !file.type_attributes.empty() ||
         !file.similar_attributes.empty() ||
         std::ranges::count(file.imports, "_Differentiation", &Import::module) > 0;
}

bool MayReferenceDifferentiation(const ParsedFile& file) {
  const auto conforms = [](const Decl* decl) {
    return std::ranges::any_of(decl->inherited, NamesDifferentiableProtocol);
  };
  return std::ranges::any_of(file.inheriting_decls, conforms) ||
         CallsDifferentialOperator(file.source->text());
}

}  // namespace derivcheck
