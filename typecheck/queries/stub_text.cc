#include "typecheck/queries/stub_text.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "parse/lexer.h"
#include "typecheck/autodiff/derivative_attribute.h"
#include "typecheck/autodiff/linear_map.h"
#include "typecheck/sema/access.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {
namespace {

constexpr size_t kMaxLineLength = 100;

// An identifier for an operator, to use in a function name.
std::string GetOperatorName(Name name, bool is_unary) {
  constexpr std::pair<char, std::string_view> kWords[] = {
      {'+', "Add"},    {'-', "Subtract"}, {'*', "Multiply"}, {'/', "Divide"}, {'%', "Remainder"},
      {'=', "Assign"}, {'<', "Less"},     {'>', "Greater"},  {'!', "Not"},    {'&', "And"},
      {'|', "Or"},     {'^', "Caret"},    {'~', "Tilde"},    {'?', "Query"},  {'.', "Dot"}};
  if (is_unary && name == "-") return "Negate";
  std::string word;
  for (const char symbol : name) {
    const auto* found =
        std::ranges::find(kWords, symbol, &std::pair<char, std::string_view>::first);
    if (found == std::end(kWords)) return absl::StrCat("Operator", absl::BytesToHexString(name));
    word += found->second;
  }
  return word;
}

// Also drops the characters that are valid only in a raw identifier.
std::string ToUpperCamelCase(Name name) {
  std::string word;
  bool starts_word = true;
  for (const char c : name) {
    const bool is_kept = absl::ascii_isalnum(c) || c == '_' || !absl::ascii_isascii(c);
    if (is_kept) word += starts_word ? absl::ascii_toupper(c) : c;
    starts_word = !is_kept;
  }
  return word;
}

std::string PrintLabel(Name label) {
  if (label.empty()) return "_";
  const bool is_plain =
      FindKeyword(label) != Keyword::kNone && label != "inout" && label != "var" && label != "let";
  return is_plain ? std::string(label) : PrintIdentifier(label);
}

class StubWriter {
 public:
  StubWriter(Sema& sema, const StubPlan& plan, const StubLayout& layout)
      : sema_(sema),
        plan_(plan),
        layout_(layout),
        original_(*plan.original),
        decl_(*original_.decl),
        explicit_decl_(FindExplicitDecl(original_)),
        opaque_(CollectOpaqueParameters(decl_)),
        access_(GetFormalAccess(sema, original_)) {}

  std::string Write() && {
    for (const std::string& comment : plan_.comment_lines) WriteLine("// " + comment);
    WriteAttributes();
    const std::string head =
        absl::StrCat(PrintModifiers(), "func ", MakeUniqueName(), PrintGenericParams(), "(");
    const std::string parameters = PrintParameters();
    const std::string result =
        absl::StrCat(")", PrintEffects(), " -> (value: ", PrintValueType(), ", ",
                     GetKindName(plan_.kind), ": ", plan_.linear_map, ")");
    const std::string where = PrintWhereClause();
    const std::string ending = absl::StrCat(result, where.empty() ? "" : " ", where, " {");
    if (FitsOnLine(head + parameters + ending) || parameters.empty()) {
      WriteLine(head + parameters + ending);
    } else {
      WriteLine(head);
      WriteLine(layout_.indentation_unit + parameters);
      if (FitsOnLine(ending) || where.empty()) {
        WriteLine(ending);
      } else {
        WriteLine(result);
        WriteLine(where + " {");
      }
    }
    WriteLine(layout_.indentation_unit + "fatalError(\"Not implemented\")");
    WriteLine("}");
    return std::move(text_);
  }

 private:
  std::string_view GetSourceText(Span span) const { return decl_.file->source->GetText(span); }
  bool FitsOnLine(std::string_view line) const {
    return layout_.indentation.size() + line.size() <= kMaxLineLength;
  }
  void WriteLine(std::string_view line) {
    absl::StrAppend(&text_, layout_.indentation, line, "\n");
  }
  bool Has(Modifier modifier) const {
    return decl_.Has(modifier) || (explicit_decl_ != nullptr && explicit_decl_->Has(modifier));
  }

  // Copies the availability, SPI and actor attributes, which determine where the original can be
  // used.
  void CopyAttributes() {
    const std::vector<Token> tokens = Lex(*decl_.file->source, {decl_.span.begin, decl_.keyword});
    for (size_t i = 1; i < tokens.size(); ++i) {
      const std::string_view name = tokens[i].text;
      if (!tokens[i - 1].Is(TokenKind::kAt) ||
          (name != "available" && name != "_spi" && name != "MainActor")) {
        continue;
      }
      size_t last = i;
      if (name != "MainActor") {
        while (last + 1 < tokens.size() && !tokens[last].Is(TokenKind::kRightParen)) ++last;
      }
      const std::string_view attribute =
          GetSourceText({tokens[i - 1].span.begin, tokens[last].span.end});
      if (name == "_spi" ? access_ >= Access::kPublic : !absl::StrContains(attribute, "renamed")) {
        WriteLine(attribute);
      }
    }
  }

  void WriteAttributes() {
    CopyAttributes();
    if (IsAlwaysEmitIntoClient(original_)) WriteLine("@_alwaysEmitIntoClient");
    if (access_ >= Access::kInternal && Has(Modifier::kInlinable)) {
      WriteLine("@inlinable");
    } else if (access_ >= Access::kInternal && access_ < Access::kPublic &&
               Has(Modifier::kUsableFromInline)) {
      WriteLine("@usableFromInline");
    }
    WriteLine(absl::StrCat("@derivative(of: ", plan_.original_name,
                           plan_.wrt.empty() ? "" : ", wrt: ", plan_.wrt, ")"));
  }

  std::string PrintModifiers() const {
    const bool is_default =
        layout_.is_in_new_extension
            ? access_ == Access::kInternal
            : decl_.access == Access::kUnspecified && access_ == GetFormalAccess(sema_, decl_);
    std::string text = is_default ? "" : absl::StrCat(GetAccessKeyword(access_), " ");
    if (original_.is_static) text += access_ == Access::kOpen ? "class " : "static ";
    if (original_.is_mutating()) return text + "mutating ";
    return original_.has_self ? text + PrintParameterFlags(original_.parameters.back().flags)
                              : text;
  }

  bool IsNameDeclared(Name name) const {
    if (original_.owner == nullptr) {
      return !sema_.modules.LookupTopLevel(sema_.modules.GetParentModule(decl_), name).empty();
    }
    return std::ranges::any_of(
        sema_.lookup.GetLookupContexts(*original_.owner),
        [&](const Decl* type) { return !sema_.nominals.GetMembers(*type).Find(name).empty(); });
  }

  std::string MakeUniqueName() const {
    const bool is_operator =
        Lexer(*decl_.file->source, decl_.name_span).Next().kind != TokenKind::kIdentifier;
    std::string base_name =
        absl::StrCat(plan_.kind == LinearMapKind::kPullback ? "vjp" : "jvp",
                     original_.accessor == AccessorKind::kSet ? "Set" : "",
                     is_operator ? GetOperatorName(decl_.name, decl_.params.size() == 1)
                                 : ToUpperCamelCase(decl_.name));
    // A distinct name avoids overriding a derivative of the superclass's member.
    if (decl_.Has(Modifier::kOverride) && original_.owner != nullptr) {
      absl::StrAppend(&base_name, "In", ToUpperCamelCase(original_.owner->name));
    }
    std::string name = base_name;
    for (int number = 2; IsNameDeclared(name); ++number)
      name = absl::StrCat(base_name, "_", number);
    return name;
  }

  // Replaces each `some` type with its generic parameter name.
  std::string PrintTypeRepr(const TypeRepr& type) const {
    std::string text;
    uint32_t copied = type.span.begin;
    for (size_t i = 0; i < opaque_.size(); ++i) {
      const Span span = opaque_[i]->span;
      if (span.begin < copied || span.end > type.span.end) continue;
      absl::StrAppend(&text, GetSourceText({copied, span.begin}), plan_.opaque_names[i]);
      copied = span.end;
    }
    return text.append(GetSourceText({copied, type.span.end}));
  }

  std::string PrintGenericParams() const {
    std::vector<std::string> params;
    if (decl_.generics != nullptr && !decl_.generics->params.empty()) {
      const Span span = decl_.generics->params_span;
      std::string_view own =
          absl::StripAsciiWhitespace(GetSourceText({span.begin + 1, span.end - 1}));
      if (opaque_.empty()) return std::string(GetSourceText(span));
      params.emplace_back(absl::StripSuffix(own, ","));
    }
    for (size_t i = 0; i < opaque_.size(); ++i) {
      params.push_back(absl::StrCat(plan_.opaque_names[i], ": ", PrintTypeRepr(*opaque_[i]->base)));
    }
    return params.empty() ? "" : absl::StrCat("<", absl::StrJoin(params, ", "), ">");
  }

  // The result type or the variable's type, in a form that is valid as a tuple element.
  std::string PrintDeclaredType(Type type) const {
    const TypeRepr* type_repr = decl_.type;
    if (type_repr == nullptr)
      return type->IsVoid() ? "Void" : TypePrinter(sema_, decl_).Print(type);
    while (type_repr->attribute == TypeAttribute::kOther && type_repr->name == "sending") {
      type_repr = type_repr->base;
    }
    std::string text(GetSourceText(type_repr->span));
    if (text.ends_with('!')) text.back() = '?';
    return text;
  }

  std::string PrintValueType() const {
    return original_.accessor == AccessorKind::kSet ? "Void" : PrintDeclaredType(original_.result);
  }

  std::string PrintParameters() const {
    std::vector<std::string> parameters;
    if (original_.accessor == AccessorKind::kSet) {
      const Parameter& value = original_.parameters[0];
      parameters.push_back(absl::StrCat("_ ", PrintIdentifier(value.name), ": ",
                                        PrintParameterFlags(value.flags),
                                        PrintDeclaredType(value.type)));
    }
    for (const Param& param : decl_.params) {
      // The accessors of a variadic subscript take an array.
      const bool is_array =
          param.type->kind == TypeReprKind::kVariadic &&
          (original_.parameters[parameters.size()].flags & kVariadicParameter) == 0;
      std::string text = PrintLabel(param.label);
      if (param.name != param.label) {
        absl::StrAppend(&text, " ", param.name.empty() ? "_" : PrintIdentifier(param.name));
      }
      parameters.push_back(is_array
                               ? absl::StrCat(text, ": [", PrintTypeRepr(*param.type->base), "]")
                               : absl::StrCat(text, ": ", PrintTypeRepr(*param.type)));
    }
    return absl::StrJoin(parameters, ", ");
  }

  std::string PrintEffects() const {
    std::string text = original_.effects.is_async ? " async" : "";
    if (original_.effects.throws == Throws::kRethrows) return text + " rethrows";
    if (original_.effects.throws == Throws::kNo) return text;
    if (explicit_decl_->thrown == nullptr) return text + " throws";
    return absl::StrCat(text, " throws(", GetSourceText(explicit_decl_->thrown->span), ")");
  }

  std::string PrintWhereClause() const {
    std::vector<std::string_view> requirements;
    if (decl_.generics != nullptr) {
      for (const RequirementRepr& own : decl_.generics->requirements) {
        requirements.push_back(GetSourceText({own.subject->span.begin, own.constraint->span.end}));
      }
    }
    requirements.insert(requirements.end(), plan_.requirements.begin(), plan_.requirements.end());
    return requirements.empty() ? "" : "where " + absl::StrJoin(requirements, ", ");
  }

  Sema& sema_;
  const StubPlan& plan_;
  const StubLayout& layout_;
  const Function& original_;
  const Decl& decl_;
  const Decl* explicit_decl_;  // Null for an implicit accessor.
  std::vector<const TypeRepr*> opaque_;
  Access access_;
  std::string text_;
};

}  // namespace

std::string WriteStub(Sema& sema, const StubPlan& plan, const StubLayout& layout) {
  return StubWriter(sema, plan, layout).Write();
}

}  // namespace derivcheck
