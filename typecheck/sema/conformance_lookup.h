#ifndef DERIVCHECK_TYPECHECK_SEMA_CONFORMANCE_LOOKUP_H_
#define DERIVCHECK_TYPECHECK_SEMA_CONFORMANCE_LOOKUP_H_

#include <list>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "typecheck/evaluator/request_cache.h"
#include "typecheck/requirements/decl_provider.h"
#include "typecheck/sema/module_table.h"

namespace derivcheck {

struct Sema;

// Finds the declared conformances of concrete types. It does not check conditional requirements;
// GenericEnvironment::CheckConformance() does.
class ConformanceLookup {
 public:
  explicit ConformanceLookup(Sema& sema);

  // The protocols to which `nominal` conforms in any module, excluding those of its superclass.
  List<const Decl*> GetAllProtocols(const Decl& nominal);
  // The subset of GetAllProtocols() whose conformances are declared outside the Swift module.
  List<const Decl*> GetNonStdlibProtocols(const Decl& nominal) {
    return GetConformanceTable(nominal, /*is_stdlib=*/false).protocols;
  }

  // The declaration or extension of `nominal` that declares its conformance to `protocol`, or null.
  const Decl* FindConformanceContext(const Decl& nominal, const Decl& protocol,
                                     const ModuleScope& from_module);
  // Whether `context` declares the conformance, rather than another extension or a superclass.
  bool OwnsConformance(const Decl& context, const Decl& protocol);

  // `type` is not a type parameter. Inherited and implicit conformances are included.
  DeclaredConformance LookupConformance(Type type, const Decl& protocol,
                                        const ModuleScope& from_module);

  // Whether NameLookup::GetLookupContexts() has every source protocol to which `nominal` conforms.
  bool HasCompleteConformances(const Decl& nominal);

  void ClearCache();

 private:
  // The Swift module's conformances have a separate table. Building it parses many library
  // protocols, and a lookup of another module's protocol does not need it.
  struct ConformanceTable {
    std::vector<const Decl*> protocols;
    // By protocol: the contexts that declare the conformance, in order of precedence.
    absl::flat_hash_map<const Decl*, absl::InlinedVector<const Decl*, 2>> contexts;
  };

  const ConformanceTable& GetConformanceTable(const Decl& nominal, bool is_stdlib);
  ConformanceTable BuildConformanceTable(const Decl& nominal, bool is_stdlib);
  bool HasImplicitConformance(const Decl& nominal, const Decl& protocol);
  bool MayBeImplicitlyBitwiseCopyable(Type type, const Decl& protocol,
                                      const ModuleScope& from_module);
  const Unknown* FindUnknownReason(Type type, const Decl& protocol, const ModuleScope& from_module);

  Sema& sema_;
  RequestCache<const Decl*, List<const Decl*>, CyclePolicy::kPlaceholderResult> protocols_;
  RequestCache<std::pair<const Decl*, bool>, const ConformanceTable*,
               CyclePolicy::kPlaceholderResult>
      tables_;
  std::list<ConformanceTable> table_storage_;
  ConformanceTable empty_table_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_CONFORMANCE_LOOKUP_H_
