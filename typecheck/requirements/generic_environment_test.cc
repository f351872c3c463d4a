#include "typecheck/requirements/generic_environment.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "catch2/catch_test_macros.hpp"
#include "typecheck/requirements/minimize.h"

namespace derivcheck {
namespace {

using Kind = Requirement::Kind;

// Provides these declarations:
//
//   protocol Equatable
//   protocol Hashable: Equatable
//   protocol Sequence { associatedtype Element; associatedtype Slice: Sequence
//                       where Slice.Element == Element }
//   struct Int: Hashable
//   struct Array<Element>: Sequence, and Equatable where Element: Equatable
struct EnvironmentFixture : DeclProvider {
  List<const Decl*> GetAllInheritedProtocols(const Decl* protocol) override {
    std::vector<const Decl*> protocols = {protocol};
    if (protocol == &hashable) protocols.push_back(&equatable);
    return types.arena().Copy(protocols);
  }
  List<Requirement> GetProtocolRequirements(const Decl* protocol) override {
    if (protocol != &sequence) return {};
    return types.InternRequirements({MakeConformance(MakeSlice(t), sequence),
                                     MakeSameType(MakeElement(MakeSlice(t)), MakeElement(t))});
  }
  bool HasAssociatedType(const Decl* protocol, Name name) override {
    return protocol == &sequence && (name == "Element" || name == "Slice");
  }
  Type FindProtocolTypeAlias(const Decl*, Name) override { return nullptr; }
  DeclaredConformance FindConformance(Type type, const Decl* protocol) override {
    if (type->IsUnknown()) return {Tristate::NoOrUnknown(type->unknown)};
    if (type == int_type) return {Tristate(protocol != &sequence)};
    if (type->decl != &array_decl || protocol == &hashable) return {};
    if (protocol == &sequence) return {Tristate::Yes()};
    return {Tristate::Yes(), {MakeConformance(type->args[0], equatable)}};
  }
  Type GetMemberType(Type type, Name name) override {
    if (override_member_type) return override_member_type();
    if (type->decl != &array_decl) return types.GetErrorType();
    return name == "Element" ? type->args[0] : name == "Slice" ? type : types.GetErrorType();
  }
  Type GetSuperclass(Type) override { return nullptr; }
  GenericEnvironment& GetEnvironment(List<Requirement> interned) override {
    return environments.try_emplace(interned.data(), types, evaluator, *this, interned)
        .first->second;
  }
  bool MayRefine(const Unknown&, const Decl*) override { return true; }
  bool IsOrderedBefore(const Decl* a, const Decl* b) override { return a->name < b->name; }

  Type MakeElement(Type base) { return types.MakeDependentMember(base, "Element"); }
  Type MakeSlice(Type base) { return types.MakeDependentMember(base, "Slice"); }
  Type MakeArray(Type element) { return types.MakeNominal(&array_decl, {element}); }
  Requirement MakeConformance(Type subject, const Decl& protocol) {
    return {Kind::kConformance, subject, types.MakeNominal(&protocol)};
  }
  static Requirement MakeSameType(Type a, Type b) { return {Kind::kSameType, a, b}; }
  GenericEnvironment MakeEnvironment(std::vector<Requirement> requirements) {
    return {types, evaluator, *this, types.InternRequirements(std::move(requirements))};
  }

  TypeTable types;
  Evaluator evaluator;
  Decl equatable{.kind = DeclKind::kProtocol, .name = "Equatable"};
  Decl hashable{.kind = DeclKind::kProtocol, .name = "Hashable"};
  Decl sequence{.kind = DeclKind::kProtocol, .name = "Sequence"};
  Decl int_decl{.kind = DeclKind::kStruct, .name = "Int"};
  Decl array_decl{.kind = DeclKind::kStruct, .name = "Array"};
  Type int_type = types.MakeNominal(&int_decl);
  Type t = types.GetGenericParam(0);
  Type u = types.GetGenericParam(1);
  std::function<Type()> override_member_type;
  std::map<const Requirement*, GenericEnvironment> environments;
};

TEST_CASE_METHOD(EnvironmentFixture, "A conformance implies the inherited protocols") {
  GenericEnvironment environment = MakeEnvironment({MakeConformance(t, hashable)});
  CHECK(environment.CheckConformance(t, &equatable).yes());
  CHECK(environment.CheckConformance(t, &sequence).no());
  CHECK(environment.CheckConformance(u, &equatable).no());
}

TEST_CASE_METHOD(EnvironmentFixture, "Recursive associated types reduce to the shortest path") {
  GenericEnvironment environment = MakeEnvironment({MakeConformance(t, sequence)});
  CHECK(environment.Reduce(MakeElement(MakeSlice(MakeSlice(MakeSlice(t))))) == MakeElement(t));
  CHECK(environment.AreTypesEqual(MakeSlice(MakeSlice(t)), MakeSlice(t)).no());
  CHECK(environment.Reduce(MakeElement(MakeElement(t))) == types.GetErrorType());
}

TEST_CASE_METHOD(EnvironmentFixture, "Isolated parameters share an environment and stay distinct") {
  const Type v = types.GetGenericParam(2);
  GenericEnvironment environment =
      MakeEnvironment({MakeConformance(t, sequence), MakeConformance(u, sequence),
                       MakeConformance(v, sequence), MakeSameType(MakeElement(v), int_type)});
  CHECK(environment.Reduce(MakeElement(MakeSlice(u))) == MakeElement(u));
  CHECK(environment.Reduce(MakeElement(MakeElement(MakeArray(v)))) == int_type);
  CHECK(environment.AreTypesEqual(MakeElement(t), MakeElement(u)).no());
  CHECK(environment.CheckConformance(MakeSlice(u), &sequence).yes());
  CHECK(environment.CheckConformance(MakeElement(u), &hashable).no());
  CHECK(environments.size() == 2);
}

TEST_CASE_METHOD(EnvironmentFixture, "The conflict of an isolated parameter names that parameter") {
  const Requirement conformance = MakeConformance(u, sequence);
  GenericEnvironment environment = MakeEnvironment({conformance, MakeSameType(u, int_type)});
  CHECK(environment.FindConflict() == conformance);
}

TEST_CASE_METHOD(EnvironmentFixture, "Equal types have equal members") {
  GenericEnvironment environment =
      MakeEnvironment({MakeConformance(t, sequence), MakeConformance(u, sequence),
                       MakeSameType(MakeSlice(t), MakeSlice(u))});
  CHECK(environment.AreTypesEqual(MakeElement(t), MakeElement(u)).yes());
  CHECK(environment.AreTypesEqual(t, u).no());
}

TEST_CASE_METHOD(EnvironmentFixture, "A concrete binding determines members and arguments") {
  GenericEnvironment environment =
      MakeEnvironment({MakeConformance(t, sequence), MakeSameType(t, MakeArray(u)),
                       MakeSameType(MakeElement(t), int_type)});
  CHECK(environment.Reduce(u) == int_type);
  CHECK(environment.Reduce(t) == MakeArray(int_type));
  CHECK_FALSE(environment.FindConflict().has_value());
}

TEST_CASE_METHOD(EnvironmentFixture, "Conditional requirements are checked and implied") {
  GenericEnvironment environment = MakeEnvironment({MakeConformance(MakeArray(t), equatable)});
  CHECK(environment.CheckConformance(t, &equatable).yes());
  CHECK(environment.CheckConformance(MakeArray(MakeArray(t)), &equatable).yes());
  CHECK(environment.CheckConformance(MakeArray(u), &equatable).no());
}

TEST_CASE_METHOD(EnvironmentFixture, "A concrete type that fails a requirement is a conflict") {
  const Requirement conformance = MakeConformance(t, sequence);
  GenericEnvironment environment = MakeEnvironment({conformance, MakeSameType(t, int_type)});
  CHECK(environment.FindConflict() == conformance);
}

TEST_CASE_METHOD(EnvironmentFixture, "An unknown protocol changes a negative result to unknown") {
  const Unknown* unknown = types.GetOrCreateUnknownDecl(Unknown::Origin::kImport, "P", "missing");
  GenericEnvironment environment = MakeEnvironment({MakeConformance(t, *unknown)});
  CHECK(environment.CheckConformance(t, &equatable).unknown_reason() == unknown);
  CHECK(environment.CheckConformance(u, &equatable).no());
}

TEST_CASE_METHOD(EnvironmentFixture, "A type that contains itself reduces to an unknown type") {
  GenericEnvironment environment = MakeEnvironment({MakeSameType(t, MakeArray(t))});
  CHECK(environment.Reduce(t)->unknown != nullptr);
}

TEST_CASE_METHOD(EnvironmentFixture, "A provisional fact does not outlive its query") {
  GenericEnvironment environment =
      MakeEnvironment({MakeSameType(t, MakeElement(MakeArray(int_type)))});
  override_member_type = [&] {
    evaluator.MarkProvisional();
    return types.MakeNominal(types.MakeUnknown("cycle"));
  };
  CHECK(environment.Reduce(t)->IsUnknown());
  override_member_type = nullptr;
  CHECK(environment.Reduce(t) == int_type);
}

TEST_CASE_METHOD(EnvironmentFixture, "Earlier queries do not change the result of a query") {
  const std::vector<Requirement> requirements = {
      MakeConformance(t, sequence), MakeConformance(u, sequence),
      MakeSameType(MakeSlice(MakeSlice(t)), MakeSlice(u)),
      MakeConformance(MakeElement(MakeSlice(u)), hashable)};
  const std::vector<Type> queries = {MakeElement(t), MakeElement(u), MakeSlice(MakeSlice(t)),
                                     MakeSlice(t), MakeElement(MakeSlice(MakeSlice(u)))};
  const auto run_query = [&](GenericEnvironment& environment, Type type) {
    return std::pair{environment.GetCanonicalType(type),
                     environment.CheckConformance(type, &equatable).yes()};
  };
  std::vector<size_t> order = {0, 1, 2, 3, 4};
  do {
    GenericEnvironment shared = MakeEnvironment(requirements);
    for (const size_t index : order) {
      GenericEnvironment fresh = MakeEnvironment(requirements);
      REQUIRE(run_query(shared, queries[index]) == run_query(fresh, queries[index]));
    }
  } while (std::ranges::next_permutation(order).found);
}

TEST_CASE_METHOD(EnvironmentFixture, "Minimization removes implied requirements") {
  const List<Requirement> minimal = MinimizeRequirements(
      types, evaluator, *this,
      types.InternRequirements({MakeConformance(MakeElement(MakeSlice(t)), hashable),
                                MakeConformance(MakeSlice(t), sequence),
                                MakeConformance(MakeElement(t), equatable),
                                MakeConformance(t, sequence)}));
  CHECK(std::vector(minimal.begin(), minimal.end()) ==
        std::vector{MakeConformance(t, sequence), MakeConformance(MakeElement(t), hashable)});
}

}  // namespace
}  // namespace derivcheck
