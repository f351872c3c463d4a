#include "parse/local_scopes.h"

#include <utility>

namespace derivcheck {

LocalScopes::Scope::Scope(LocalScopes& scopes)
    : scopes_(scopes),
      shadowed_count_(scopes.shadowed_.size()),
      outer_first_use_(
          std::exchange(scopes.first_use_, static_cast<uint32_t>(scopes.uses_.size()))) {
  ++scopes.scope_depth_;
}

LocalScopes::Scope::~Scope() {
  for (; scopes_.shadowed_.size() > shadowed_count_; scopes_.shadowed_.pop_back()) {
    const ShadowedBinding& shadowed = scopes_.shadowed_.back();
    scopes_.symbols_[shadowed.symbol_index].binding = shadowed.binding;
  }
  scopes_.first_use_ = outer_first_use_;
  --scopes_.scope_depth_;
}

uint32_t LocalScopes::GetSymbolIndex(Name name) {
  const auto [entry, is_new] =
      symbol_indices_.try_emplace(name, static_cast<uint32_t>(symbols_.size()));
  if (is_new) symbols_.emplace_back();
  return entry->second;
}

LocalScopes::Symbol& LocalScopes::AddBinding(Local& local) {
  const uint32_t index = GetSymbolIndex(local.name);
  Symbol& symbol = symbols_[index];
  shadowed_.push_back({index, std::exchange(symbol.binding, {&local, scope_depth_})});
  return symbol;
}

void LocalScopes::Declare(Local& local) { AddBinding(local); }

void LocalScopes::DeclareVariable(Local& local) {
  const Symbol& symbol = AddBinding(local);
  // A redeclaration leaves the earlier uses to the first declaration.
  if (shadowed_.back().binding.scope_depth == scope_depth_) return;
  for (uint32_t index = symbol.last_use; index >= first_use_; index = uses_[index].previous_use) {
    Use& use = uses_[index];
    if (use.expr->local != nullptr || use.function_depth <= function_depth_) continue;
    use.expr->local = &local;
    local.is_used = true;
    use.binding_depth = scope_depth_;
  }
}

void LocalScopes::DeclareFunction(Local& local) {
  Local* first = FindInInnermostScope(local.name);
  if (first != nullptr && first->kind == LocalKind::kFunction) {
    local.next_overload = std::exchange(first->next_overload, &local);
    return;
  }
  // No outer declaration can rebind these uses again, so they leave the list.
  for (Symbol& symbol = AddBinding(local); symbol.last_use >= first_use_;) {
    const Use& use = uses_[symbol.last_use];
    if (use.binding_depth < scope_depth_) {
      use.expr->local = &local;
      local.is_used = true;
    }
    symbol.last_use = use.previous_use;
  }
}

void LocalScopes::BindUse(Expr& name) {
  Symbol& symbol = symbols_[GetSymbolIndex(name.text)];
  name.local = symbol.binding.local;
  if (name.local != nullptr) symbol.binding.local->is_used = true;
  const uint32_t previous = std::exchange(symbol.last_use, static_cast<uint32_t>(uses_.size()));
  uses_.push_back({&name, previous, symbol.binding.scope_depth, function_depth_});
}

LocalScopes::Binding LocalScopes::FindBinding(Name name) const {
  const auto found = symbol_indices_.find(name);
  return found == symbol_indices_.end() ? Binding() : symbols_[found->second].binding;
}

Local* LocalScopes::Find(Name name) const { return FindBinding(name).local; }

Local* LocalScopes::FindInInnermostScope(Name name) const {
  const Binding binding = FindBinding(name);
  return binding.scope_depth == scope_depth_ ? binding.local : nullptr;
}

}  // namespace derivcheck
