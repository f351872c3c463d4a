#include "typecheck/sema/type_printer.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "parse/lexer.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

std::string PrintParameterFlags(unsigned flags) {
  constexpr std::pair<unsigned, std::string_view> kFlagKeywords[] = {
      {kInoutParameter, "inout "},
      {kBorrowingParameter, "borrowing "},
      {kConsumingParameter, "consuming "},
      {kNoDerivativeParameter, "@noDerivative "},
      {kAutoclosureParameter, "@autoclosure "},
      {kEscapingParameter, "@escaping "},
  };
  std::string text;
  for (const auto& [flag, keyword] : kFlagKeywords) {
    if ((flags & flag) != 0) text += keyword;
  }
  return text;
}

std::string PrintIdentifier(Name name) {
  if (name.empty()) return "_";
  const bool is_raw = name.find(' ') != Name::npos || absl::ascii_isdigit(name[0]);
  const bool is_reserved = IsReserved(FindKeyword(name)) && name != "Self";
  return is_raw || is_reserved ? absl::StrCat("`", name, "`") : std::string(name);
}

std::string GetFullName(const Function& function) {
  const Decl& decl = *function.decl;
  const bool is_special = decl.Is(DeclKind::kInit) || decl.Is(DeclKind::kSubscript);
  std::string name = is_special ? std::string(decl.name) : PrintIdentifier(decl.name);
  if (!decl.params.empty()) {
    name += "(";
    for (const Param& param : decl.params)
      absl::StrAppend(&name, param.label.empty() ? "_" : param.label, ":");
    name += ")";
  }
  if (function.accessor == AccessorKind::kSet) name += ".set";
  return name;
}

TypePrinter::TypePrinter(Sema& sema, const Decl& decl_context)
    : sema_(sema),
      decl_context_(decl_context),
      params_(sema.signatures.GetGenericSignature(decl_context).params) {}

std::string TypePrinter::Print(Type type) const {
  switch (type->kind) {
    case TypeKind::kNominal:
      return PrintNominal(type);
    case TypeKind::kGenericParam:
      return PrintParam(type->bits);
    case TypeKind::kDependentMember:
      return absl::StrCat(PrintBase(type->args[0]), ".", type->name);
    case TypeKind::kTuple:
      return absl::StrCat("(", PrintList(type->args), ")");
    case TypeKind::kLabelled:
      return absl::StrCat(type->name, ": ", Print(type->args[0]));
    case TypeKind::kFunction:
      return PrintFunction(type);
    case TypeKind::kFunctionParam:
      return absl::StrCat(PrintParameterFlags(type->bits), Print(type->args[0]),
                          (type->bits & kVariadicParameter) != 0 ? "..." : "");
    case TypeKind::kMetatype:
      return absl::StrCat(PrintOperand(type->args[0]), ".Type");
    case TypeKind::kExistential:
      return absl::StrCat(type->args.empty() ? "" : "any ", PrintConstraint(type));
    case TypeKind::kOpaque:
      return absl::StrCat("some ", PrintConstraint(type->args[0]));
    case TypeKind::kDynamicSelf:
      return "Self";
    case TypeKind::kInteger:
      return std::string(type->name);
    case TypeKind::kPack:
      return PrintList(type->args);
    case TypeKind::kPackExpansion:
      return absl::StrCat("repeat ", Print(type->args[0]));
    case TypeKind::kError:
      break;
  }
  return "_";
}

bool TypePrinter::CanPrint(Type type) const {
  if (type->Is(TypeKind::kGenericParam))
    return type->bits < params_.size() && !params_[type->bits].name.empty();
  return std::ranges::all_of(type->args, [&](Type arg) { return CanPrint(arg); });
}

std::string TypePrinter::PrintParam(size_t index) const {
  if (index >= params_.size()) return absl::StrCat("T", index);
  const GenericParam& param = params_[index];
  if (param.name.empty())
    return absl::StrCat("some ", decl_context_.file->source->GetText(param.constraint->span));
  return absl::StrCat(param.kind == GenericParam::Kind::kPack ? "each " : "",
                      PrintIdentifier(param.name));
}

std::string TypePrinter::PrintList(List<Type> types) const {
  return absl::StrJoin(types, ", ", [&](std::string* out, Type type) { *out += Print(type); });
}

std::string TypePrinter::PrintOperand(Type type) const {
  const std::string text = Print(type);
  const bool needs_parentheses =
      type->Is(TypeKind::kFunction) || text.starts_with("any ") || text.starts_with("some ");
  return needs_parentheses ? absl::StrCat("(", text, ")") : text;
}

std::string TypePrinter::PrintBase(Type type) const {
  if (type->args.size() == 1 && type->decl == sema_.GetStdlibDecl("Optional")) {
    return absl::StrCat("Optional<", Print(type->args[0]), ">");
  }
  return PrintOperand(type);
}

std::string TypePrinter::PrintConstraint(Type type) const {
  if (!type->Is(TypeKind::kExistential)) return Print(type);
  std::string text = absl::StrJoin(type->args, " & ",
                                   [&](std::string* out, Type member) { *out += Print(member); });
  if (type->bits != 0) absl::StrAppend(&text, text.empty() ? "" : " & ", "AnyObject");
  return text.empty() ? "Any" : text;
}

std::string TypePrinter::PrintFunction(Type type) const {
  std::string text;
  if ((type->bits & kDifferentiableFunction) != 0) {
    text += (type->bits & kLinearFunction) != 0 ? "@differentiable(_linear) "
                                                : "@differentiable(reverse) ";
  }
  if ((type->bits & kSendableFunction) != 0) text += "@Sendable ";
  if (type->name.ends_with("Actor")) {
    absl::StrAppend(&text, "@", type->name, " ");
  } else if (!type->name.empty()) {
    absl::StrAppend(&text, "@convention(", type->name, ") ");
  }
  absl::StrAppend(&text, "(", PrintList(type->parameters()), ")");
  if ((type->bits & kAsyncFunction) != 0) text += " async";
  if (type->thrown() != sema_.GetNeverType()) text += " throws";
  if (type->thrown() != sema_.GetNeverType() && type->thrown() != sema_.GetAnyErrorType()) {
    absl::StrAppend(&text, "(", Print(type->thrown()), ")");
  }
  return absl::StrCat(text, " -> ", type->result()->IsVoid() ? "Void" : Print(type->result()));
}

std::string TypePrinter::PrintNominal(Type type) const {
  const Decl& decl = *type->decl;
  List<Type> arguments = type->args;
  std::string text;
  if (type->IsUnknown()) {
    if (!type->name.empty()) return absl::StrCat(PrintBase(arguments[0]), ".", type->name);
  } else if (const ModuleScope& defining_module = sema_.modules.GetParentModule(decl);
             decl.parent == nullptr) {
    if (&defining_module == &sema_.modules.swift()) {
      if (decl.name == "Array" && arguments.size() == 1)
        return absl::StrCat("[", Print(arguments[0]), "]");
      if (decl.name == "Dictionary" && arguments.size() == 2)
        return absl::StrCat("[", Print(arguments[0]), ": ", Print(arguments[1]), "]");
      if (decl.name == "Optional" && arguments.size() == 1)
        return absl::StrCat(PrintOperand(arguments[0]), "?");
    }
    const TypeLookupResult found =
        sema_.lookup.LookupUnqualifiedType(decl.name, decl_context_, false);
    if (!found.empty() && found.decl != &decl) text = absl::StrCat(defining_module.name, ".");
  } else {
    const List<Type> outer = arguments.first(
        std::min(arguments.size(), sema_.signatures.GetOuterGenericParamCount(decl)));
    arguments = arguments.subspan(outer.size());
    if (const Decl* owner = sema_.nominals.GetParentNominal(decl)) {
      const Type base = sema_.types.MakeNominal(owner, {outer.data(), outer.size()});
      const Decl* through =
          sema_.lookup.LookupUnqualifiedType(decl.name, decl_context_, false).enclosing_context;
      // In an extension of a nested type, the compiler does not always search the enclosing types.
      const Decl* scope = &decl_context_;
      while (scope != nullptr && scope != through) scope = scope->parent;
      if (is_qualified_ || scope == nullptr || sema_.resolver.GetSelfType(*scope) != base)
        text = absl::StrCat(PrintBase(base), ".");
    }
  }
  text += PrintIdentifier(decl.name);
  return arguments.empty() ? text : absl::StrCat(text, "<", PrintList(arguments), ">");
}

std::string TypePrinter::Print(const Requirement& requirement) const {
  const bool is_same_type = requirement.kind == Requirement::Kind::kSameType;
  return absl::StrCat(Print(requirement.subject), is_same_type ? " == " : ": ",
                      Print(requirement.other));
}

std::string TypePrinter::PrintMinimalSignature(const GenericSignature& signature) const {
  if (signature.params.empty()) return "";
  TypePrinter qualified = *this;
  qualified.is_qualified_ = true;
  std::string text = "<";
  for (size_t i = 0; i < signature.params.size(); ++i)
    absl::StrAppend(&text, i == 0 ? "" : ", ", PrintParam(i));
  std::string_view separator = " where ";
  for (const Requirement& requirement : sema_.GetMinimalRequirements(signature, decl_context_)) {
    const bool is_same_type = requirement.kind == Requirement::Kind::kSameType;
    absl::StrAppend(&text, std::exchange(separator, ", "), qualified.Print(requirement.subject),
                    is_same_type ? " == " : " : ", qualified.Print(requirement.other));
  }
  return text + ">";
}

}  // namespace derivcheck
