#ifndef DERIVCHECK_PARSE_LOCAL_SCOPES_H_
#define DERIVCHECK_PARSE_LOCAL_SCOPES_H_

#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "ast/body.h"

namespace derivcheck {

// Binds each use of a name to its Local in a single pass. A declaration that is visible before its
// own position rebinds the earlier uses.
class LocalScopes {
 public:
  // A lexical scope, open for the lifetime of this object.
  class Scope {
   public:
    explicit Scope(LocalScopes& scopes);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    LocalScopes& scopes_;
    size_t shadowed_count_;
    uint32_t outer_first_use_;
  };

  LocalScopes() { symbol_indices_.reserve(kInlineCount - 1); }

  // Makes `local` visible from here to the end of the innermost scope.
  void Declare(Local& local);
  // Also visible in the nested functions of the scope that precede it.
  void DeclareVariable(Local& local);
  // Visible in the whole scope.
  void DeclareFunction(Local& local);

  // Sets `name.local`.
  void BindUse(Expr& name);
  Local* Find(Name name) const;
  Local* FindInInnermostScope(Name name) const;

  void EnterNestedFunction() { ++function_depth_; }
  void ExitNestedFunction() { --function_depth_; }

 private:
  static constexpr size_t kInlineCount = 32;

  struct Binding {
    Local* local = nullptr;
    uint16_t scope_depth = 0;
  };
  struct Symbol {
    Binding binding;
    uint32_t last_use = 0;  // An index into `uses_`, whose entry 0 ends each list.
  };
  struct ShadowedBinding {
    uint32_t symbol_index;
    Binding binding;
  };
  struct Use {
    Expr* expr = nullptr;
    uint32_t previous_use = 0;  // Of the same name.
    uint16_t binding_depth = 0;
    uint16_t function_depth = 0;
  };

  uint32_t GetSymbolIndex(Name name);
  Binding FindBinding(Name name) const;
  Symbol& AddBinding(Local& local);

  absl::flat_hash_map<Name, uint32_t> symbol_indices_;
  absl::InlinedVector<Symbol, kInlineCount> symbols_;
  absl::InlinedVector<ShadowedBinding, kInlineCount> shadowed_;
  absl::InlinedVector<Use, 4 * kInlineCount> uses_ = {Use()};
  uint32_t first_use_ = 1;  // Of the innermost scope.
  uint16_t scope_depth_ = 1;
  uint16_t function_depth_ = 0;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_LOCAL_SCOPES_H_
