#include "typecheck/sema/sema.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "typecheck/requirements/minimize.h"

namespace derivcheck {

// Provides the declarations that are visible from one module.
class Sema::ModuleDeclProvider final : public DeclProvider {
 public:
  ModuleDeclProvider(Sema& sema, const ModuleScope& from_module)
      : sema_(sema), from_module_(from_module) {}

  List<const Decl*> GetAllInheritedProtocols(const Decl* protocol) override {
    return sema_.inheritance.GetAllInheritedProtocols(*protocol);
  }
  List<Requirement> GetProtocolRequirements(const Decl* protocol) override {
    return sema_.signatures.GetProtocolRequirements(*protocol);
  }
  bool HasAssociatedType(const Decl* protocol, Name name) override {
    const auto is_match = [&](const Decl* member) {
      return member->Is(DeclKind::kAssociatedType) && AreNamesEqual(member->name, name);
    };
    // Building the member index of a small protocol would cost more than it saves.
    constexpr size_t kMaxLinearSearchSize = 64;
    return std::ranges::any_of(protocol->members.size() <= kMaxLinearSearchSize
                                   ? protocol->members
                                   : sema_.nominals.GetMembers(*protocol).Find(name),
                               is_match);
  }
  Type FindProtocolTypeAlias(const Decl* protocol, Name name) override {
    for (const Decl* member : sema_.nominals.GetMembers(*protocol).Find(name)) {
      if (member->Is(DeclKind::kTypeAlias))
        return sema_.resolver.Specialize(*member, sema_.types.GetGenericParam(0));
    }
    return nullptr;
  }
  DeclaredConformance FindConformance(Type type, const Decl* protocol) override {
    return sema_.conformances.LookupConformance(type, *protocol, from_module_);
  }
  Type GetMemberType(Type type, Name name) override {
    return sema_.member_types.GetMemberType(type, name, from_module_);
  }
  Type GetSuperclass(Type type) override { return sema_.inheritance.GetSuperclass(type); }
  GenericEnvironment& GetEnvironment(List<Requirement> interned) override {
    return sema_.GetEnvironment(interned, from_module_);
  }
  bool MayRefine(const Unknown& unknown, const Decl* protocol) override {
    return sema_.MayRefine(unknown, *protocol, from_module_);
  }
  bool IsOrderedBefore(const Decl* a, const Decl* b) override {
    return GetSortKey(*a) < GetSortKey(*b);
  }

 private:
  std::pair<Name, Name> GetSortKey(const Decl& protocol) {
    return {AsUnknown(&protocol) ? Name() : sema_.modules.GetParentModule(protocol).name,
            protocol.name};
  }

  Sema& sema_;
  const ModuleScope& from_module_;
};

Sema::Sema(const Program& program)
    : program(program),
      options(program.options),
      modules(program, types.arena()),
      nominals(*this),
      inheritance(*this),
      conformances(*this),
      lookup(*this),
      resolver(*this),
      signatures(*this),
      functions(*this),
      derived_members(*this),
      overloads(*this),
      member_types(*this),
      associated_type_index(*this),
      tangents(*this) {
  nominals.BindSourceExtensions();
  ClearLookupCaches();
}

Sema::~Sema() = default;

void Sema::ClearLookupCaches() {
  inheritance.ClearCache();
  conformances.ClearCache();
  lookup.ClearCache();
  resolver.ClearCache();
}

const Decl* Sema::CreateImplicitDecl(Decl decl) {
  decl.flags.Add(DeclFlag::kImplicit);
  decl.file = decl.parent->file;
  decl.name_span = decl.parent->name_span;
  return implicit_decls_[decl.file].emplace_back(types.arena().New(decl));
}

void Sema::UpdateOffsets(const ParsedFile& file) {
  for (Decl* decl : implicit_decls_[&file]) decl->name_span = decl->parent->name_span;
  lookup.ClearOffsets(file);
  bodies.ClearLocalDecls(file);
}

Sema::ModuleDeclProvider& Sema::GetDeclProvider(const ModuleScope& from_module) {
  std::unique_ptr<ModuleDeclProvider>& provider = providers_[&from_module];
  if (provider == nullptr) provider = std::make_unique<ModuleDeclProvider>(*this, from_module);
  return *provider;
}

GenericEnvironment& Sema::GetEnvironment(List<Requirement> interned,
                                         const ModuleScope& from_module) {
  std::unique_ptr<GenericEnvironment>& environment = environments_[{interned.data(), &from_module}];
  if (environment == nullptr) {
    environment = std::make_unique<GenericEnvironment>(types, evaluator,
                                                       GetDeclProvider(from_module), interned);
  }
  return *environment;
}

List<Requirement> Sema::GetMinimalRequirements(const GenericSignature& signature,
                                               const Decl& from_module) {
  return MinimizeRequirements(types, evaluator,
                              GetDeclProvider(modules.GetParentModule(from_module)),
                              signature.requirements);
}

const Decl* Sema::LookupTopLevelType(ModuleScope& module, Name name) {
  for (const Decl* decl : modules.LookupTopLevel(module, name)) {
    if (decl->IsNominal()) return decl;
  }
  return GetUnmodelledUnknown(name);
}

const Decl* Sema::GetStdlibDecl(Name name) { return LookupTopLevelType(modules.swift(), name); }

Type Sema::GetStdlibType(Name name, Types arguments) {
  const Decl* decl = GetStdlibDecl(name);
  // A source module that replaces Swift may declare the type with other generic parameters.
  if (modules.swift().embedded == nullptr && !decl->Is(DeclKind::kProtocol) &&
      signatures.GetGenericParamCount(*decl) != arguments.size()) {
    decl = GetUnmodelledUnknown(name);
  }
  return types.MakeNominal(decl, arguments);
}

const Decl* Sema::GetDifferentiableProtocol() {
  if (differentiable_ == nullptr)
    differentiable_ = LookupTopLevelType(modules.differentiation(), "Differentiable");
  return differentiable_;
}

Type Sema::GetNeverType() {
  if (never_ == nullptr) never_ = GetStdlibType("Never");
  return never_;
}

Type Sema::GetAnyErrorType() {
  return types.Make(TypeKind::kExistential, {GetStdlibType("Error")});
}

const Unknown* Sema::GetMissingModuleUnknown(std::string_view name) {
  return types.GetOrCreateUnknownDecl(
      Unknown::Origin::kImport, name,
      absl::StrCat("'", name, "' may be declared in a missing module"));
}

const Unknown* Sema::GetUnmodelledUnknown(std::string_view name) {
  return types.GetOrCreateUnknownDecl(
      Unknown::Origin::kLibrary, name,
      absl::StrCat("derivcheck's library does not model '", name, "'"));
}

const Unknown* Sema::FindUndecidedUnknown(UndecidedName::Kind kind, Name name) {
  const Location* condition = modules.FindUndecidedName(kind, name);
  if (condition == nullptr) return nullptr;
  if (condition->span.empty()) {
    return types.MakeUnknown(
        absl::StrCat("'", name, "' may depend on a syntax error in ", condition->file->path()));
  }
  return types.MakeUnknown(absl::StrCat("'", name, "' depends on '",
                                        condition->file->GetText(condition->span), "' in ",
                                        condition->file->path(), ", which cannot be evaluated"));
}

const Unknown* Sema::FindUndecidedMemberUnknown(const Decl& nominal, Name name) {
  if (modules.FindUndecidedName(UndecidedName::Kind::kMemberOwner, nominal.name) == nullptr)
    return nullptr;
  return FindUndecidedUnknown(UndecidedName::Kind::kDeclaration, name);
}

const Unknown* Sema::GetParseErrorUnknown(const Decl& decl) {
  if (decl.Has(DeclFlag::kDependsOnUnknownCondition)) {
    return types.MakeUnknown(
        absl::StrCat("the declaration of '", decl.name,
                     "' depends on an '#if' condition that cannot be evaluated"));
  }
  return types.MakeUnknown(decl.name.empty()
                               ? "the declaration has a syntax error"
                               : absl::StrCat("'", decl.name, "' has a syntax error"));
}

Type Sema::MakeFailureType(EvaluationFailure failure, std::string_view subject) {
  return types.MakeNominal(types.MakeUnknown(DescribeFailure(failure, subject)));
}

Type Sema::MakeUnknownMemberType(Type base, Name name, const Unknown* cause) {
  if (cause == nullptr) cause = base->unknown;
  if (cause == nullptr) {
    return types.MakeNominal(
        types.MakeUnknown(absl::StrCat("derivcheck cannot resolve the member type '", name, "'")));
  }
  // `base` and `name` distinguish unknown members that have the same cause.
  return types.Make(TypeKind::kNominal, {base}, 0, name, cause);
}

bool Sema::MayRefine(const Unknown& unknown, const Decl& protocol, const ModuleScope& from_module) {
  if (AsUnknown(&protocol) != nullptr) return true;
  const ModuleScope& defining_module = modules.GetParentModule(protocol);
  switch (unknown.origin) {
    case Unknown::Origin::kLibrary:
      // The embedded library includes every differentiable type of the modules that it models.
      return &defining_module != &modules.differentiation() && defining_module.library != nullptr;
    case Unknown::Origin::kImport:
      // Imports are acyclic, so a missing module cannot reference its importer's protocols.
      return &defining_module != &from_module || defining_module.may_hide_names;
    default:
      return true;
  }
}

}  // namespace derivcheck
