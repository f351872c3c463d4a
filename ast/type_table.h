#ifndef DERIVCHECK_AST_TYPE_TABLE_H_
#define DERIVCHECK_AST_TYPE_TABLE_H_

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "ast/generic_signature.h"

namespace derivcheck {

using TypeList = absl::InlinedVector<Type, 6>;
using Types = absl::Span<const Type>;

// Avoids the memcmp call of std::ranges::equal, because most lists have one or two elements.
inline bool HaveSameElements(List<Type> a, List<Type> b) {
  return std::ranges::equal(a, b, [](Type x, Type y) { return x == y; });
}

// Creates, interns and owns types. A type that exceeds kMaxTypeSize or kMaxTypeDepth is replaced by
// an unknown type, so every traversal of a type is bounded.
class TypeTable {
 public:
  TypeTable();

  Type Make(TypeKind kind, Types args, uint32_t bits = 0, Name name = {},
            const Decl* decl = nullptr);

  Type GetVoidType() const { return void_; }
  Type GetErrorType() const { return error_; }
  Type GetGenericParam(size_t index);
  Type MakeNominal(const Decl* decl, Types args = {}) {
    return Make(TypeKind::kNominal, args, 0, {}, decl);
  }
  Type MakeDependentMember(Type base, Name name) {
    return Make(TypeKind::kDependentMember, {base}, 0, name);
  }
  Type MakeLabelled(Name label, Type type) {
    return label.empty() ? type : Make(TypeKind::kLabelled, {type}, 0, label);
  }
  Type MakeFunctionParam(unsigned flags, Type type) {
    return flags == 0 ? type : Make(TypeKind::kFunctionParam, {type}, flags);
  }
  // Returns `Void` for no elements, and the element itself for one.
  Type MakeTuple(Types elements) {
    return elements.size() == 1 ? elements[0]->GetPlainType() : Make(TypeKind::kTuple, elements);
  }
  Type MakeFunction(Types parameters, Type result, Type thrown, unsigned flags = 0, Name name = {});
  Type GetAnyObjectType() { return Make(TypeKind::kExistential, {}, 1); }

  // Unknowns are interned by `reason`.
  const Unknown* GetOrCreateUnknownDecl(Unknown::Origin origin, std::string_view name,
                                        std::string_view reason);
  const Unknown* MakeUnknown(std::string_view reason) {
    return GetOrCreateUnknownDecl(Unknown::Origin::kOther, "_", reason);
  }

  // The first `count` generic parameters.
  TypeList GetGenericParams(size_t count);

  // `type` with `transform` applied to each of its arguments.
  template <typename Transform>
  Type TransformArguments(Type type, Transform transform) {
    TypeList args;
    for (Type arg : type->args) args.push_back(transform(arg));
    if (HaveSameElements(args, type->args)) return type;
    return Make(type->kind, args, type->bits, type->name, type->decl);
  }

  // Replaces generic parameter i with `arguments[i]`, if that exists. Does not reduce the result.
  Type Substitute(Type type, Types arguments);
  Requirement Substitute(const Requirement& requirement, Types arguments) {
    return {requirement.kind, Substitute(requirement.subject, arguments),
            Substitute(requirement.other, arguments)};
  }

  // Removes duplicates from `requirements` and interns the list.
  List<Requirement> InternRequirements(std::vector<Requirement> requirements);

  Arena& arena() { return arena_; }

 private:
  struct NodeHash {
    size_t operator()(Type type) const { return type->hash * size_t{0x9E3779B97F4A7C15} >> 16; }
  };
  struct NodeEqual {
    bool operator()(Type a, Type b) const {
      return a->HasSameHead(b) && HaveSameElements(a->args, b->args);
    }
  };

  Type FindOrInsert(TypeNode node);

  Arena arena_;
  // A direct-mapped cache in front of `types_`. A hit avoids hashing the whole name.
  std::array<Type, 1024> recent_types_ = {};
  absl::flat_hash_set<Type, NodeHash, NodeEqual> types_;
  absl::flat_hash_set<absl::Span<const Requirement>> requirement_lists_;
  absl::flat_hash_map<std::string_view, const Unknown*> unknowns_;
  std::vector<Type> params_;
  Type void_;
  Type error_;
};

inline Types GetTypeArguments(Type type) { return {type->args.data(), type->args.size()}; }

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_TYPE_TABLE_H_
