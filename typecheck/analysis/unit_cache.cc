#include "typecheck/analysis/unit_cache.h"

#include <algorithm>
#include <utility>

#include "base/check.h"
#include "ir/verifier.h"
#include "typecheck/lower/body_lowering.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {

const Decl* FindBodyDecl(const Function& function) {
  const Decl* decl = FindExplicitDecl(function);
  return decl == nullptr || decl->body.empty() ? nullptr : decl;
}

BodyKey FindOutermostBody(const Decl& decl) {
  const Decl* owner = &decl;
  while (owner->parent != nullptr && !owner->IsMember() && !owner->Is(DeclKind::kAccessor))
    owner = owner->parent;
  if (owner->Is(DeclKind::kBlock)) return {Body::Kind::kTopLevel, nullptr, 0};
  return {owner->Is(DeclKind::kVar) ? Body::Kind::kInitialValue : Body::Kind::kFunction, owner, 0};
}

const ir::Unit* UnitCache::FindUnit(const Decl* owner) {
  if (owner == nullptr) return nullptr;
  const BodyKey key = FindOutermostBody(*owner);
  return key.owner == owner ? GetUnit(*owner->file, key) : nullptr;
}

UnitCache::Key UnitCache::MakeKey(const ParsedFile& file, const BodyKey& key) {
  return {key.owner != nullptr ? static_cast<const void*>(key.owner) : &file, key.kind,
          key.parameter_index};
}

const ir::Unit* UnitCache::GetUnit(const ParsedFile& file, const BodyKey& key) {
  sema_.bodies.reads().Record(key.owner);
  const Key cache_key = MakeKey(file, key);
  const auto [entry, is_new] = units_.try_emplace(cache_key);
  if (!is_new) return entry->second.get();
  const auto transient = std::ranges::find(transient_units_, cache_key, &TransientUnit::key);
  if (transient == transient_units_.end()) {
    entry->second = LoadUnit(file, key);
  } else {
    entry->second = std::move(transient->unit);
    transient_units_.erase(transient);
  }
  return entry->second.get();
}

const ir::Unit* UnitCache::GetTransientUnit(const ParsedFile& file, const BodyKey& key) {
  sema_.bodies.reads().Record(key.owner);
  const Key cache_key = MakeKey(file, key);
  if (const auto found = units_.find(cache_key); found != units_.end()) return found->second.get();
  const auto transient = std::ranges::find(transient_units_, cache_key, &TransientUnit::key);
  if (transient != transient_units_.end()) return transient->unit.get();
  // Hazards read the bodies of callees, which are often declared just before their caller.
  constexpr size_t kMaxTransientUnits = 8;
  if (transient_units_.size() == kMaxTransientUnits)
    transient_units_.erase(transient_units_.begin());
  transient_units_.push_back({cache_key, LoadUnit(file, key)});
  return transient_units_.back().unit.get();
}

void UnitCache::Clear() {
  units_.clear();
  transient_units_.clear();
}

const Body* UnitCache::ParseBody(const ParsedFile& file, const BodyKey& key, Arena& arena) {
  switch (key.kind) {
    case Body::Kind::kFunction:
      return sema_.bodies.ParseFunctionBody(*key.owner, arena);
    case Body::Kind::kInitialValue:
      return sema_.bodies.ParseInitialValue(*key.owner, arena);
    case Body::Kind::kDefaultArgument:
      return sema_.bodies.ParseDefaultArgument(*key.owner, key.parameter_index, arena);
    case Body::Kind::kTopLevel:
      return sema_.bodies.ParseTopLevelCode(file, arena);
  }
  return nullptr;
}

std::unique_ptr<ir::Unit> UnitCache::LoadUnit(const ParsedFile& file, const BodyKey& key) {
  Arena arena;
  const Body* body = ParseBody(file, key, arena);
  if (body == nullptr) return nullptr;
  const InferenceResult types = inference_.InferBody(*body, arena);
  auto unit = std::make_unique<ir::Unit>();
  BodyLowering(sema_, members_, builder_, types, *unit).Run();
  DERIVCHECK_ASSERT(ir::VerifyUnit(*unit).ok(), "lowering produced invalid IR");
  return unit;
}

}  // namespace derivcheck
