#include "ast/type_table.h"

#include <algorithm>

#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "base/check.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/remove_duplicates.h"

namespace derivcheck {
namespace {

uint8_t GetKindTraits(TypeKind kind) {
  switch (kind) {
    case TypeKind::kGenericParam:
      return kHasGenericParam;
    case TypeKind::kDependentMember:
      return kHasDependentMember;
    case TypeKind::kOpaque:
      return kHasOpaque;
    case TypeKind::kDynamicSelf:
      return kHasDynamicSelf;
    case TypeKind::kError:
      return kHasError;
    default:
      return 0;
  }
}

}  // namespace

TypeTable::TypeTable() : void_(Make(TypeKind::kTuple, {})), error_(Make(TypeKind::kError, {})) {}

Type TypeTable::Make(TypeKind kind, Types args, uint32_t bits, Name name, const Decl* decl) {
  DERIVCHECK_ASSERT(std::ranges::find(args, nullptr) == args.end(), "a type argument is null");
  DERIVCHECK_ASSERT((kind == TypeKind::kNominal) == (decl != nullptr),
                    "exactly the nominal types have a declaration");
  DERIVCHECK_ASSERT(kind != TypeKind::kFunction || args.size() >= 2,
                    "a function type needs a result and a thrown type");
  uint64_t hash =
      CombineHash(uint64_t{bits} << 8 | static_cast<uint64_t>(kind),
                  name.empty() ? reinterpret_cast<uintptr_t>(decl)
                               : (name.size() << 8 | static_cast<uint8_t>(name.back())) << 40);
  for (Type arg : args) hash = CombineHash(hash, reinterpret_cast<uintptr_t>(arg));
  Type& recent = recent_types_[hash % recent_types_.size()];
  if (recent != nullptr && recent->kind == kind && recent->bits == bits && recent->decl == decl &&
      HaveSameElements(recent->args, args) && AreNamesEqual(recent->name, name)) {
    return recent;
  }
  if (!name.empty()) hash = CombineHash(hash, absl::Hash<Name>()(name));
  return recent = FindOrInsert({.kind = kind,
                                .bits = bits,
                                .hash = static_cast<uint32_t>(hash),
                                .decl = decl,
                                .name = name,
                                .args = args});
}

Type TypeTable::FindOrInsert(TypeNode node) {
  if (const auto found = types_.find(&node); found != types_.end()) return *found;

  node.traits = GetKindTraits(node.kind);
  if (node.decl != nullptr) node.unknown = AsUnknown(node.decl);
  for (Type arg : node.args) {
    node.traits |= arg->traits;
    node.height = std::max<uint16_t>(node.height, arg->height + 1);
    node.size = std::min<uint32_t>(node.size + arg->size, kMaxTypeSize + 1);
    if (node.unknown == nullptr) node.unknown = arg->unknown;
  }
  if (node.size > kMaxTypeSize || node.height > kMaxTypeDepth) {
    return MakeNominal(MakeUnknown(absl::StrCat("a type exceeds the limit of ", kMaxTypeSize,
                                                " nodes or ", kMaxTypeDepth, " levels")));
  }
  node.args = arena_.Copy(node.args);
  return *types_.insert(arena_.New(node)).first;
}

Type TypeTable::GetGenericParam(size_t index) {
  while (params_.size() <= index) {
    params_.push_back(Make(TypeKind::kGenericParam, {}, static_cast<uint32_t>(params_.size())));
  }
  return params_[index];
}

TypeList TypeTable::GetGenericParams(size_t count) {
  if (count > 0) GetGenericParam(count - 1);
  return {params_.begin(), params_.begin() + static_cast<ptrdiff_t>(count)};
}

Type TypeTable::MakeFunction(Types parameters, Type result, Type thrown, unsigned flags,
                             Name name) {
  TypeList args = {result, thrown};
  args.insert(args.end(), parameters.begin(), parameters.end());
  return Make(TypeKind::kFunction, args, flags, name);
}

const Unknown* TypeTable::GetOrCreateUnknownDecl(Unknown::Origin origin, std::string_view name,
                                                 std::string_view reason) {
  if (const auto found = unknowns_.find(reason); found != unknowns_.end()) return found->second;
  auto* unknown = arena_.New<Unknown>();
  unknown->kind = DeclKind::kStruct;
  unknown->flags.Add(DeclFlag::kUnknownDecl);
  unknown->name = arena_.CopyText(name);
  unknown->origin = origin;
  unknown->reason = arena_.CopyText(reason);
  unknowns_.emplace(unknown->reason, unknown);
  return unknown;
}

Type TypeTable::Substitute(Type type, Types arguments) {
  if (!type->Has(kHasGenericParam)) return type;
  if (type->Is(TypeKind::kGenericParam)) {
    return type->bits < arguments.size() ? arguments[type->bits] : type;
  }
  if (type->Is(TypeKind::kPackExpansion) &&
      std::ranges::any_of(arguments, [](Type arg) { return arg->Is(TypeKind::kPack); })) {
    return MakeNominal(MakeUnknown("derivcheck does not expand parameter packs"));
  }
  return TransformArguments(type, [&](Type arg) { return Substitute(arg, arguments); });
}

List<Requirement> TypeTable::InternRequirements(std::vector<Requirement> requirements) {
  if (requirements.empty()) return {};
  RemoveDuplicates(requirements);
  const absl::Span<const Requirement> key(requirements);
  return *requirement_lists_.lazy_emplace(
      key, [&](const auto& construct) { construct(arena_.Copy(key).data(), key.size()); });
}

}  // namespace derivcheck
