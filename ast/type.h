#ifndef DERIVCHECK_AST_TYPE_H_
#define DERIVCHECK_AST_TYPE_H_

#include <cstdint>
#include <string_view>

#include "ast/decl.h"

namespace derivcheck {

struct TypeNode;

// Types are interned, so two reduced types are equal if and only if their pointers are.
using Type = const TypeNode*;

// A placeholder for a declaration that could not be resolved. A query on a type that contains one
// returns unknown rather than false, and `reason` is reported to the user.
struct Unknown : Decl {
  enum class Origin : uint8_t {
    kImport,      // A missing module or a macro may declare it.
    kLibrary,     // The toolchain has it, but the embedded library does not.
    kUndeclared,  // No module declares it.
    kOther,       // A limit, a cycle or a failed inference. Two uses may be different types.
  };

  Origin origin = Origin::kOther;
  std::string_view reason;
};

inline const Unknown* AsUnknown(const Decl* decl) {
  return decl->Has(DeclFlag::kUnknownDecl) ? static_cast<const Unknown*>(decl) : nullptr;
}

enum class TypeKind : uint8_t {
  // `decl`, with the generic arguments of its enclosing types and then its own. For a protocol,
  // `args` binds its primary associated types.
  kNominal,
  kGenericParam,     // The generic parameter at index `bits`, counting from the outermost.
  kDependentMember,  // `args[0].name`, to be resolved by reduction.
  kTuple,            // `args` holds the elements.
  kLabelled,         // An element of a tuple: `name: args[0]`.
  kFunction,         // `args` holds the result, the thrown type and the parameters.
  kFunctionParam,    // A parameter of type `args[0]` with ParameterFlags in `bits`.
  kMetatype,         // `args[0].Type`
  kExistential,      // `args` holds the protocols and class. `bits` is 1 with `AnyObject`.
  kOpaque,           // `some args[0]`
  kDynamicSelf,      // `Self` in the class `args[0]`.
  kInteger,          // An integer generic argument, whose text is `name`.
  kPack,             // The arguments for a parameter pack.
  kPackExpansion,    // `repeat args[0]`
  kError,            // A type that certainly does not exist, such as `Int.TangentVector`.
};

enum ParameterFlags : uint8_t {
  kInoutParameter = 1 << 0,
  kBorrowingParameter = 1 << 1,
  kConsumingParameter = 1 << 2,
  kVariadicParameter = 1 << 3,
  kAutoclosureParameter = 1 << 4,
  kEscapingParameter = 1 << 5,
  kNoDerivativeParameter = 1 << 6,

  kOwnershipFlags = kBorrowingParameter | kConsumingParameter,
};

enum FunctionFlags : uint8_t {
  kAsyncFunction = 1 << 0,
  kSendableFunction = 1 << 1,
  kDifferentiableFunction = 1 << 2,
  kLinearFunction = 1 << 3,
};

// The kinds of node that a type contains, at any depth.
enum TypeTraits : uint8_t {
  kHasGenericParam = 1 << 0,
  kHasDependentMember = 1 << 1,
  kHasOpaque = 1 << 2,
  kHasDynamicSelf = 1 << 3,
  kHasError = 1 << 4,
};

struct TypeNode {
  TypeKind kind = TypeKind::kError;
  uint8_t traits = 0;
  uint16_t height = 1;
  uint32_t bits = 0;
  uint32_t size = 1;  // The number of nodes, counting shared subtrees repeatedly.
  uint32_t hash = 0;
  const Decl* decl = nullptr;
  Name name;  // For a function type, its calling convention or global actor.
  List<Type> args;
  const Unknown* unknown = nullptr;  // The first Unknown that the type contains, or null.

  bool Is(TypeKind other) const { return kind == other; }
  bool Has(unsigned trait_mask) const { return (traits & trait_mask) != 0; }
  bool IsVoid() const { return kind == TypeKind::kTuple && args.empty(); }
  bool IsUnknown() const { return kind == TypeKind::kNominal && AsUnknown(decl) != nullptr; }
  bool IsNominal(DeclKind decl_kind) const {
    return kind == TypeKind::kNominal && decl->Is(decl_kind);
  }

  // Whether this is a generic parameter or a dependent member rooted in one.
  bool IsTypeParameter() const {
    Type root = this;
    while (root->Is(TypeKind::kDependentMember)) root = root->args[0];
    return root->Is(TypeKind::kGenericParam);
  }

  // Whether this and `other` differ at most in the values of `args`.
  bool HasSameHead(Type other) const {
    return kind == other->kind && bits == other->bits && decl == other->decl &&
           AreNamesEqual(name, other->name) && args.size() == other->args.size();
  }

  bool IsDifferentiableFunction() const {
    return Is(TypeKind::kFunction) && (bits & (kDifferentiableFunction | kLinearFunction)) != 0;
  }
  bool IsLinearFunction() const { return Is(TypeKind::kFunction) && (bits & kLinearFunction) != 0; }

  // Accessors for kFunction. The thrown type of a non-throwing function is `Never`.
  Type result() const { return args[0]; }
  Type thrown() const { return args[1]; }
  List<Type> parameters() const { return args.subspan(2); }

  // Strips the label of a tuple element or the flags of a function parameter.
  Type GetPlainType() const {
    return Is(TypeKind::kLabelled) || Is(TypeKind::kFunctionParam) ? args[0] : this;
  }
  Name label() const { return Is(TypeKind::kLabelled) ? name : Name(); }
  unsigned flags() const { return Is(TypeKind::kFunctionParam) ? bits : 0; }
};
static_assert(sizeof(TypeNode) == 64);

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_TYPE_H_
