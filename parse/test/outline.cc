#include "parse/test/outline.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace derivcheck {
namespace {

using absl::StrAppend;
using absl::StrCat;
using derivcheck::FormatOutline;

// `words` names each value of an enumeration, in order.
template <typename Enum>
std::string GetEnumName(Enum value, std::string_view words) {
  return std::vector<std::string>(absl::StrSplit(words, ' ')).at(static_cast<size_t>(value));
}

std::string FormatOutline(Name label) { return StrCat(label.empty() ? "_" : label, ":"); }

std::string FormatLabelled(Name label, const std::string& text) {
  return label.empty() ? text : StrCat(label, ": ", text);
}

std::string FormatOutline(const TypeElement& element) {
  return FormatLabelled(element.label, FormatOutline(element.type));
}

std::string FormatOutline(const RequirementRepr& requirement) {
  return StrCat(FormatOutline(requirement.subject), requirement.is_same_type ? " == " : ": ",
                FormatOutline(requirement.constraint));
}

std::string FormatOutline(const GenericParam& param) {
  return StrCat(GetEnumName(param.kind, " each: let:"), param.name,
                param.constraint != nullptr ? ": " : "", FormatOutline(param.constraint));
}

std::string FormatOutline(const Param& param) {
  return StrCat(FormatOutline(param.label), FormatOutline(param.name), " ",
                FormatOutline(param.type), param.default_value.empty() ? "" : " = ...");
}

std::string FormatOutline(const WrtEntry& entry) {
  if (entry.kind == WrtEntry::Kind::kIndex) return StrCat("#", entry.index);
  return entry.kind == WrtEntry::Kind::kSelf ? "<self>" : std::string(entry.name);
}

// Empty for an empty list.
template <typename T>
std::string Join(std::string_view open, List<T> items, std::string_view close = "",
                 std::string_view separator = ", ") {
  std::string text;
  for (const T& item : items)
    StrAppend(&text, &item == items.data() ? open : separator, FormatOutline(item));
  return items.empty() ? text : StrCat(text, close);
}

std::string FormatOutline(Effects effects, const TypeRepr* thrown) {
  return StrCat(effects.is_async ? " async" : "", effects.throws == Throws::kNo ? "" : " ",
                GetEnumName(effects.throws, " throws rethrows"), thrown != nullptr ? ":" : "",
                FormatOutline(thrown));
}

std::string FormatOutline(AccessorKind kind) {
  return GetEnumName(kind, " get set read modify address mutableAddress willSet didSet init");
}

std::string FormatOutline(const Attribute& attribute) {
  std::string text =
      StrCat("@", GetEnumName(attribute.kind, "differentiable derivative transpose noDerivative "),
             FormatOutline(attribute.type));
  const DifferentiationArguments* arguments = attribute.arguments;
  if (arguments == nullptr) return text;
  if (arguments->is_malformed) return text + "[malformed]";
  const OriginalName& original = arguments->original;
  if (arguments->is_linear) text += "[linear]";
  if (original.qualifier != nullptr)
    StrAppend(&text, "[in ", FormatOutline(original.qualifier), "]");
  if (!original.name.empty()) StrAppend(&text, "[of ", original.name, "]");
  if (original.has_labels) StrAppend(&text, "[labels", Join(" ", original.labels, "", ""), "]");
  if (original.accessor != AccessorKind::kNone)
    StrAppend(&text, "[", FormatOutline(original.accessor), "]");
  text += Join("[wrt ", arguments->wrt, "]");
  if (arguments->has_where) StrAppend(&text, "[where", Join(" ", arguments->requirements), "]");
  return text;
}

std::string FormatDeclPrefix(const Decl& decl) {
  constexpr std::string_view kAccess = " private fileprivate internal package public open";
  constexpr std::string_view kModifiers =
      "static class mutating nonmutating consuming borrowing final override required "
      "dynamic indirect lazy weak prefix postfix let actor failable unwrapped inlinable "
      "usableFromInline alwaysEmit transparent wrapper marker disfavored dynamicMember "
      "frozen nonvarying unavailable";
  constexpr std::string_view kFlags = "later implicit PARSE-ERROR MEMBER-ERROR";
  std::string text;
  for (const Attribute& attribute : decl.attributes)
    StrAppend(&text, FormatOutline(attribute), " ");
  if (decl.access != Access::kUnspecified) StrAppend(&text, GetEnumName(decl.access, kAccess), " ");
  if (decl.setter_access != Access::kUnspecified) {
    StrAppend(&text, GetEnumName(decl.setter_access, kAccess), "(set) ");
  }
  for (int bit = 0; bit <= static_cast<int>(Modifier::kUnavailable); ++bit) {
    if (decl.Has(static_cast<Modifier>(bit))) StrAppend(&text, GetEnumName(bit, kModifiers), " ");
  }
  for (int bit = 0; bit <= static_cast<int>(DeclFlag::kHasMemberParseError); ++bit) {
    if (decl.Has(static_cast<DeclFlag>(bit))) StrAppend(&text, GetEnumName(bit, kFlags), " ");
  }
  return text;
}

}  // namespace

std::string FormatOutline(const TypeRepr* type) {
  if (type == nullptr) return "";
  const std::string base = FormatOutline(type->base);
  switch (type->kind) {
    case TypeReprKind::kNamed:
    case TypeReprKind::kInteger:
      return StrCat(base, base.empty() ? "" : ".", type->name, Join("<", type->elements, ">"));
    case TypeReprKind::kFunction:
      return StrCat("fn(", Join("", type->elements), ")",
                    FormatOutline(AsFunction(*type)->effects, AsFunction(*type)->thrown), " -> ",
                    base);
    case TypeReprKind::kAttributed:
      return StrCat(
          "@",
          GetEnumName(type->attribute,
                      " inout borrowing consuming escaping autoclosure Sendable convention: "
                      "differentiable linear noDerivative other:"),
          type->attribute == TypeAttribute::kConvention || type->attribute == TypeAttribute::kOther
              ? type->name
              : "",
          "(", base, ")");
    default:
      return StrCat(
          GetEnumName(type->kind,
                      "- tuple - array dictionary inlineArray optional metatype all any some "
                      "without each repeat variadic - - placeholder ERROR"),
          "(", base, Join("", type->elements), ")");
  }
}

std::string FormatOutline(const Decl* decl) {
  std::string text = FormatDeclPrefix(*decl);
  StrAppend(
      &text,
      GetEnumName(decl->kind,
                  "struct class enum protocol extension typealias associatedtype func init deinit "
                  "subscript var  case block expansion other"),
      FormatOutline(decl->accessor), decl->name.empty() ? "" : " ", decl->name);
  if (decl->generics != nullptr) text += Join("<", decl->generics->params, ">");
  StrAppend(&text, Join("(", decl->params, ")"), FormatOutline(decl->effects, decl->thrown),
            Join(" inherits ", decl->inherited), decl->type != nullptr ? " : " : "",
            FormatOutline(decl->type));
  if (decl->generics != nullptr) text += Join(" where ", decl->generics->requirements);
  if (!decl->initial_value.empty())
    StrAppend(&text, " = ", decl->file->source->GetText(decl->initial_value));
  return text + Join(" { ", decl->members, " }", "; ");
}

std::string FormatOutline(const ParsedFile& file) { return Join("", file.decls, "", "; "); }

}  // namespace derivcheck
