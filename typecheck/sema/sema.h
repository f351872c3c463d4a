#ifndef DERIVCHECK_TYPECHECK_SEMA_SEMA_H_
#define DERIVCHECK_TYPECHECK_SEMA_SEMA_H_

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ast/type_table.h"
#include "base/hash.h"
#include "typecheck/evaluator/evaluator.h"
#include "typecheck/program.h"
#include "typecheck/requirements/generic_environment.h"
#include "typecheck/sema/associated_type_index.h"
#include "typecheck/sema/body_loader.h"
#include "typecheck/sema/conformance_lookup.h"
#include "typecheck/sema/derived_member_table.h"
#include "typecheck/sema/generic_signature_resolver.h"
#include "typecheck/sema/inheritance.h"
#include "typecheck/sema/initial_value_typer.h"
#include "typecheck/sema/interface_type_resolver.h"
#include "typecheck/sema/member_type_resolver.h"
#include "typecheck/sema/module_table.h"
#include "typecheck/sema/name_lookup.h"
#include "typecheck/sema/nominal_table.h"
#include "typecheck/sema/overload_index.h"
#include "typecheck/sema/tangent_derivation.h"
#include "typecheck/sema/type_resolver.h"

namespace derivcheck {

inline constexpr Name kTangentVector = "TangentVector";

// Semantic analysis of a program's declarations. Each component computes its results on demand
// through `evaluator`, and reaches the other components through this struct. Sema emits no
// diagnostics: a failure is returned as an Unknown or as the error type.
struct Sema {
  explicit Sema(const Program& program);
  Sema(const Sema&) = delete;
  ~Sema();

  // The environment for the `interned` requirements, with the conformances visible in
  // `from_module`.
  GenericEnvironment& GetEnvironment(List<Requirement> interned, const ModuleScope& from_module);
  GenericEnvironment& GetEnvironment(const GenericSignature& signature, const Decl& from_module) {
    return GetEnvironment(signature.requirements, modules.GetParentModule(from_module));
  }
  GenericEnvironment& GetDeclEnvironment(const Decl& decl) {
    return GetEnvironment(signatures.GetGenericSignature(decl), decl);
  }
  // See MinimizeRequirements().
  List<Requirement> GetMinimalRequirements(const GenericSignature& signature,
                                           const Decl& from_module);

  // The type or protocol `name` of the Swift module, even if another module shadows it.
  const Decl* GetStdlibDecl(Name name);
  Type GetStdlibType(Name name, Types arguments = {});
  const Decl* GetDifferentiableProtocol();
  Type GetNeverType();
  Type GetAnyErrorType();

  // The most common Unknowns.
  const Unknown* GetMissingModuleUnknown(std::string_view name);
  const Unknown* GetUnmodelledUnknown(std::string_view name);
  const Unknown* GetParseErrorUnknown(const Decl& decl);
  // Null unless a syntax error or an unknown `#if` condition may hide a `kind` for `name`.
  const Unknown* FindUndecidedUnknown(UndecidedName::Kind kind, Name name);
  const Unknown* FindUndecidedMemberUnknown(const Decl& nominal, Name name);
  // The fallback of a request for a type. See DescribeFailure() for `subject`.
  Type MakeFailureType(EvaluationFailure failure, std::string_view subject);
  // The unknown member `name` of `base`. If `cause` is null, the Unknown in `base` is the cause.
  Type MakeUnknownMemberType(Type base, Name name, const Unknown* cause);
  // Whether conforming to or inheriting from `unknown` may imply a conformance to `protocol`.
  bool MayRefine(const Unknown& unknown, const Decl& protocol, const ModuleScope& from_module);

  // Discards the lookup results that were computed while extensions were being bound.
  void ClearLookupCaches();

  // Allocates a synthesized member of `decl.parent`, located at the name of that parent.
  const Decl* CreateImplicitDecl(Decl decl);
  // Updates or discards all state that has offsets in `file`, after ReparseInPlace().
  void UpdateOffsets(const ParsedFile& file);

  const Program& program;
  const LanguageOptions& options;
  Evaluator evaluator;
  TypeTable types;
  ModuleTable modules;
  NominalTable nominals;
  InheritanceLookup inheritance;
  ConformanceLookup conformances;
  NameLookup lookup;
  TypeResolver resolver;
  GenericSignatureResolver signatures;
  InterfaceTypeResolver functions;
  DerivedMemberTable derived_members;
  OverloadIndex overloads;
  MemberTypeResolver member_types;
  AssociatedTypeIndex associated_type_index;
  TangentDerivation tangents;
  BodyLoader bodies{modules};
  InitialValueTyper* initial_value_typer = nullptr;  // Must be set before any variable is typed.
  // By extension: the default access level of its members.
  RequestCache<const Decl*, Access, CyclePolicy::kConservativeResult> default_access{evaluator};

 private:
  class ModuleDeclProvider;

  ModuleDeclProvider& GetDeclProvider(const ModuleScope& from_module);
  const Decl* LookupTopLevelType(ModuleScope& module, Name name);

  absl::flat_hash_map<const ModuleScope*, std::unique_ptr<ModuleDeclProvider>> providers_;
  FastHashMap<std::pair<const Requirement*, const ModuleScope*>,
              std::unique_ptr<GenericEnvironment>>
      environments_;
  // Parents precede their members.
  absl::flat_hash_map<const ParsedFile*, std::vector<Decl*>> implicit_decls_;
  const Decl* differentiable_ = nullptr;
  Type never_ = nullptr;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_SEMA_H_
