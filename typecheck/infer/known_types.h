#ifndef DERIVCHECK_TYPECHECK_INFER_KNOWN_TYPES_H_
#define DERIVCHECK_TYPECHECK_INFER_KNOWN_TYPES_H_

#include <array>
#include <cstdint>

#include "ast/type_table.h"

namespace derivcheck {

struct Sema;

// The declarations of the Swift module on which the language's typing rules depend.
enum class KnownDecl : uint8_t {
  kArray,
  kBool,
  kDictionary,
  kDouble,
  kFloat,
  kInt,
  kKeyPath,
  kOptional,
  kString,
  kWritableKeyPath,
  kExpressibleByArrayLiteral,
  kExpressibleByBooleanLiteral,
  kExpressibleByDictionaryLiteral,
  kExpressibleByFloatLiteral,
  kExpressibleByIntegerLiteral,
  kExpressibleByNilLiteral,
  kExpressibleByStringInterpolation,
  kExpressibleByUnicodeScalarLiteral,
  kCount,
};

// Looks up each KnownDecl on first use, since a lookup parses a part of the embedded library.
class KnownTypes {
 public:
  explicit KnownTypes(Sema& sema) : sema_(sema) {}

  const Decl* GetDecl(KnownDecl known);
  Type GetType(KnownDecl known, Types arguments = {});
  // Whether `type` is an instance of `known`. It loads `known` only if the names match.
  bool Is(Type type, KnownDecl known);

  Type MakeOptional(Type wrapped) { return GetType(KnownDecl::kOptional, {wrapped}); }
  // The payload of an optional type, or null for any other type.
  Type GetWrappedType(Type type) {
    return Is(type, KnownDecl::kOptional) ? type->args[0] : nullptr;
  }
  // `type` without any of its levels of optionality.
  Type StripOptionals(Type type);
  // `type` with `scalar` for each `Int` and `Double` in it, which numeric literals may have put
  // there.
  Type ReplaceLiteralDefaults(Type type, Type scalar);

  // The name of a nominal type that the toolchain declares at file scope; otherwise empty.
  Name GetLibraryName(Type type);

 private:
  Sema& sema_;
  std::array<const Decl*, static_cast<size_t>(KnownDecl::kCount)> decls_ = {};
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_KNOWN_TYPES_H_
