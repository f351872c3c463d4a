#include "ast/type_table.h"

#include <string>
#include <utility>
#include <vector>

#include "ast/type_matching.h"
#include "base/limits.h"
#include "catch2/catch_test_macros.hpp"

namespace derivcheck {
namespace {

struct TypeTableFixture {
  Type MakeArray(Type element) { return types.MakeNominal(&array_decl, {element}); }

  TypeTable types;
  Decl float_decl{.kind = DeclKind::kStruct, .name = "Float"};
  Decl array_decl{.kind = DeclKind::kStruct, .name = "Array"};
  Type float_type = types.MakeNominal(&float_decl);
  Type first_param = types.GetGenericParam(0);
  Type second_param = types.GetGenericParam(1);
};

TEST_CASE_METHOD(TypeTableFixture, "Structurally equal types have the same address") {
  CHECK(MakeArray(float_type) == MakeArray(float_type));
  CHECK(MakeArray(float_type) != MakeArray(first_param));
  const std::string name = "Element";
  CHECK(types.MakeDependentMember(first_param, name) ==
        types.MakeDependentMember(first_param, "Element"));
}

TEST_CASE_METHOD(TypeTableFixture,
                 "Names that share a slot of the recent-type cache stay distinct") {
  const Type first = types.MakeDependentMember(first_param, "Ax");
  const Type second = types.MakeDependentMember(first_param, "Bx");
  CHECK(first != second);
  CHECK(types.MakeDependentMember(first_param, "Ax") == first);
}

TEST_CASE_METHOD(TypeTableFixture, "A tuple of one element is the element without its label") {
  CHECK(types.MakeTuple({}) == types.GetVoidType());
  CHECK(types.MakeTuple({types.MakeLabelled("x", float_type)}) == float_type);
}

TEST_CASE_METHOD(TypeTableFixture, "Traits and unknowns propagate from arguments") {
  const Unknown* unknown = types.MakeUnknown("reason");
  const Type type =
      types.MakeTuple({MakeArray(first_param), MakeArray(types.MakeNominal(unknown))});
  CHECK(type->Has(kHasGenericParam));
  CHECK_FALSE(type->Has(kHasDependentMember | kHasError));
  CHECK(type->unknown == unknown);
  CHECK(types.MakeUnknown("reason") == unknown);
}

TEST_CASE_METHOD(TypeTableFixture, "Substitution is simultaneous and keeps unbound parameters") {
  const Type pair = types.MakeTuple({first_param, second_param});
  CHECK(types.Substitute(pair, {second_param, first_param}) ==
        types.MakeTuple({second_param, first_param}));
  CHECK(types.Substitute(pair, {float_type}) == types.MakeTuple({float_type, second_param}));
}

TEST_CASE_METHOD(TypeTableFixture, "A type that exceeds the depth limit is unknown") {
  Type type = float_type;
  for (int depth = 1; depth < kMaxTypeDepth; ++depth) type = MakeArray(type);
  CHECK(type->unknown == nullptr);
  CHECK(MakeArray(type)->IsUnknown());
}

TEST_CASE_METHOD(TypeTableFixture, "A type that exceeds the size limit is unknown") {
  std::vector<Type> elements(kMaxTypeSize - 1, float_type);
  CHECK(types.MakeTuple(elements)->unknown == nullptr);
  elements.push_back(float_type);
  CHECK(types.MakeTuple(elements)->IsUnknown());
}

TEST_CASE_METHOD(TypeTableFixture, "Requirement lists are interned without duplicates") {
  const Requirement first{Requirement::Kind::kSameType, first_param, float_type};
  const Requirement second{Requirement::Kind::kSameType, second_param, float_type};
  const List<Requirement> interned = types.InternRequirements({first, second, first});
  CHECK(interned.size() == 2);
  std::vector<Requirement> repeated(100, second);
  repeated.front() = first;
  CHECK(types.InternRequirements(repeated).data() == interned.data());
}

TEST_CASE_METHOD(TypeTableFixture, "Matching skips the components whose heads differ") {
  std::vector<std::pair<Type, Type>> bindings;
  MatchTypeParameters(types.MakeTuple({MakeArray(first_param), MakeArray(second_param)}),
                      types.MakeTuple({MakeArray(float_type), float_type}),
                      [&](Type param, Type component) { bindings.emplace_back(param, component); });
  CHECK(bindings == std::vector<std::pair<Type, Type>>{{first_param, float_type}});
}

}  // namespace
}  // namespace derivcheck
