#include "typecheck/infer/known_types.h"

#include "stdlib/library.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

constexpr std::array<Name, static_cast<size_t>(KnownDecl::kCount)> kKnownDeclNames = {
    "Array",
    "Bool",
    "Dictionary",
    "Double",
    "Float",
    "Int",
    "KeyPath",
    "Optional",
    "String",
    "WritableKeyPath",
    "ExpressibleByArrayLiteral",
    "ExpressibleByBooleanLiteral",
    "ExpressibleByDictionaryLiteral",
    "ExpressibleByFloatLiteral",
    "ExpressibleByIntegerLiteral",
    "ExpressibleByNilLiteral",
    "ExpressibleByStringInterpolation",
    "ExpressibleByUnicodeScalarLiteral",
};

}  // namespace

const Decl* KnownTypes::GetDecl(KnownDecl known) {
  const auto index = static_cast<size_t>(known);
  if (decls_[index] == nullptr) decls_[index] = sema_.GetStdlibDecl(kKnownDeclNames[index]);
  return decls_[index];
}

Type KnownTypes::GetType(KnownDecl known, Types arguments) {
  return sema_.types.MakeNominal(GetDecl(known), arguments);
}

bool KnownTypes::Is(Type type, KnownDecl known) {
  if (!type->Is(TypeKind::kNominal)) return false;
  const auto index = static_cast<size_t>(known);
  if (decls_[index] != nullptr) return type->decl == decls_[index];
  return AreNamesEqual(type->decl->name, kKnownDeclNames[index]) && type->decl == GetDecl(known);
}

Type KnownTypes::StripOptionals(Type type) {
  while (Type wrapped = GetWrappedType(type)) type = wrapped;
  return type;
}

Type KnownTypes::ReplaceLiteralDefaults(Type type, Type scalar) {
  if (Is(type, KnownDecl::kInt) || Is(type, KnownDecl::kDouble)) return scalar;
  return sema_.types.TransformArguments(
      type, [&](Type arg) { return ReplaceLiteralDefaults(arg, scalar); });
}

Name KnownTypes::GetLibraryName(Type type) {
  if (!type->Is(TypeKind::kNominal) || type->IsUnknown() || type->decl->parent != nullptr)
    return {};
  const bool is_in_library = sema_.modules.GetParentModule(*type->decl).library != nullptr;
  return is_in_library ? type->decl->name : Name();
}

}  // namespace derivcheck
