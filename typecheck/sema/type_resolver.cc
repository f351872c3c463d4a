#include "typecheck/sema/type_resolver.h"

#include <algorithm>
#include <charconv>
#include <string>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

void CollectOpaqueTypes(const TypeRepr& type_repr, std::vector<const TypeRepr*>& found) {
  if (type_repr.kind == TypeReprKind::kOpaque) found.push_back(&type_repr);
  for (const TypeElement& element : type_repr.elements) CollectOpaqueTypes(*element.type, found);
  if (type_repr.base != nullptr) CollectOpaqueTypes(*type_repr.base, found);
}

unsigned GetParameterFlag(const TypeRepr& type_repr) {
  if (type_repr.kind == TypeReprKind::kVariadic) return kVariadicParameter;
  switch (type_repr.attribute) {
    case TypeAttribute::kInout:
      return kInoutParameter;
    case TypeAttribute::kBorrowing:
      return kBorrowingParameter;
    case TypeAttribute::kConsuming:
      return kConsumingParameter;
    case TypeAttribute::kEscaping:
      return kEscapingParameter;
    case TypeAttribute::kAutoclosure:
      return kAutoclosureParameter;
    case TypeAttribute::kNoDerivative:
      return kNoDerivativeParameter;
    default:
      return 0;
  }
}

size_t GetOwnParamCount(const Decl& decl) {
  return decl.generics == nullptr || decl.Is(DeclKind::kProtocol) ? 0
                                                                  : decl.generics->params.size();
}

// The compiler compares integer arguments as text, after converting a literal that has a radix
// prefix or underscores to decimal. So `0x7` equals `7`, but `007` does not.
Name NormalizeIntegerLiteral(Name literal, Arena& arena) {
  std::string_view unsigned_literal = literal;
  const bool is_negative = absl::ConsumePrefix(&unsigned_literal, "-");
  const std::string text = absl::StrReplaceAll(unsigned_literal, {{"_", ""}});
  std::string_view digits = text;
  const int radix = absl::ConsumePrefix(&digits, "0x")   ? 16
                    : absl::ConsumePrefix(&digits, "0o") ? 8
                    : absl::ConsumePrefix(&digits, "0b") ? 2
                                                         : 10;
  uint64_t magnitude = 0;
  if (digits == unsigned_literal ||
      std::from_chars(digits.data(), digits.data() + digits.size(), magnitude, radix).ec !=
          std::errc()) {
    return literal;
  }
  return arena.CopyText(absl::StrCat(is_negative ? "-" : "", magnitude));
}

// Groups the arguments for the parameter pack of `decl` into one pack type.
TypeList GroupPackArguments(TypeTable& types, const Decl& decl, Types arguments) {
  TypeList packed(arguments.begin(), arguments.end());
  if (GetOwnParamCount(decl) == 0) return packed;
  const List<GenericParam> params = decl.generics->params;
  const auto pack = std::ranges::find(params, GenericParam::Kind::kPack, &GenericParam::kind);
  if (pack == params.end() || arguments.size() + 1 < params.size()) return packed;
  const auto first = pack - params.begin();
  const size_t count = arguments.size() + 1 - params.size();
  const Types elements = arguments.subspan(first, count);
  // `repeat each T` alone is the pack `T` itself.
  const bool is_forwarded_pack = count == 1 && elements[0]->Is(TypeKind::kPackExpansion) &&
                                 elements[0]->args[0]->Is(TypeKind::kGenericParam);
  packed.erase(packed.begin() + first, packed.begin() + first + count);
  packed.insert(packed.begin() + first,
                is_forwarded_pack ? elements[0]->args[0] : types.Make(TypeKind::kPack, elements));
  return packed;
}

}  // namespace

std::vector<const TypeRepr*> CollectOpaqueParameters(const Decl& function) {
  std::vector<const TypeRepr*> found;
  if (!function.Has(DeclFlag::kHasOpaqueParams)) return found;
  for (const Param& param : function.params) CollectOpaqueTypes(*param.type, found);
  return found;
}

TypeResolver::TypeResolver(Sema& sema)
    : sema_(sema), types_(sema.types), aliases_(sema.evaluator) {}

Type TypeResolver::Resolve(const TypeRepr& type_repr, const Decl& context,
                           std::vector<Requirement>* implied) {
  return Resolve(type_repr, ResolutionOptions{context, Mode::kFull, implied});
}

Parameter TypeResolver::ResolveParameter(const TypeRepr& type_repr, const Decl& context,
                                         std::vector<Requirement>* implied) {
  return ResolveParameter(type_repr, ResolutionOptions{context, Mode::kFull, implied});
}

Type TypeResolver::ResolveHead(const TypeRepr& type_repr, const Decl& context) {
  return Resolve(type_repr, ResolutionOptions{context, Mode::kHead});
}

Type TypeResolver::ResolveUnbound(const TypeRepr& type_repr, const Decl& context) {
  return Resolve(type_repr, ResolutionOptions{context, Mode::kUnbound});
}

Type TypeResolver::ResolveThrownType(Effects effects, const TypeRepr* type_repr,
                                     const Decl& context) {
  if (effects.throws == Throws::kNo) return sema_.GetNeverType();
  return type_repr == nullptr ? sema_.GetAnyErrorType() : Resolve(*type_repr, context);
}

const Decl* TypeResolver::ResolveExtendedDecl(const Decl& extension) {
  Type type =
      extension.type == nullptr ? types_.GetErrorType() : ResolveHead(*extension.type, extension);
  if (type->Is(TypeKind::kExistential) && type->args.size() == 1) type = type->args[0];
  return type->Is(TypeKind::kNominal) ? type->decl
                                      : types_.MakeUnknown("the extended type is not known");
}

const Decl* TypeResolver::FindUnboundGenericAlias(const TypeRepr& type_repr, const Decl& context) {
  const TypeRepr* reference = &type_repr;
  const Decl* from = &context;
  for (int depth = 0; depth < kMaxDependencyDepth; ++depth) {
    if (reference == nullptr || reference->kind != TypeReprKind::kNamed ||
        !reference->elements.empty())
      break;
    const Decl* decl = LookupReferencedDecl(*reference, *from);
    if (decl == nullptr || !decl->Is(DeclKind::kTypeAlias)) break;
    if (GetOwnParamCount(*decl) > 0) return decl;
    reference = decl->type;
    from = decl;
  }
  return nullptr;
}

const Decl* TypeResolver::LookupReferencedDecl(const TypeRepr& type_repr, const Decl& context) {
  NameLookup& lookup = sema_.lookup;
  if (type_repr.base == nullptr)
    return lookup.LookupUnqualifiedType(type_repr.name, context, true).decl;
  const Type base = ResolveHead(*type_repr.base, context);
  if (!base->IsUnknown()) {
    return base->decl == nullptr ? nullptr
                                 : lookup.LookupMemberType(*base->decl, type_repr.name, context);
  }
  ModuleScope* module = lookup.FindModule(type_repr.base->name, context);
  return module == nullptr
             ? nullptr
             : lookup.LookupTopLevelType(sema_.modules.CollectExportedModules(*module),
                                         type_repr.name, context);
}

Type TypeResolver::GetSelfType(const Decl& context) {
  const Decl* nominal = sema_.nominals.GetSelfNominal(context);
  if (nominal->Is(DeclKind::kProtocol)) return types_.GetGenericParam(0);
  return types_.MakeNominal(
      nominal, types_.GetGenericParams(sema_.signatures.GetGenericParamCount(*nominal)));
}

Type TypeResolver::Resolve(const TypeRepr& type_repr, const ResolutionOptions& options) {
  const auto fallback = [&](EvaluationFailure failure) {
    const bool is_named = type_repr.kind == TypeReprKind::kNamed;
    return sema_.MakeFailureType(failure,
                                 is_named ? absl::StrCat("'", type_repr.name, "'") : "a type");
  };
  return sema_.evaluator.RunWithDepthLimit([&] { return ResolveByKind(type_repr, options); },
                                           fallback);
}

Type TypeResolver::ResolveByKind(const TypeRepr& type_repr, const ResolutionOptions& options) {
  const auto resolve_base = [&] { return Resolve(*type_repr.base, options.ForNestedType()); };
  switch (type_repr.kind) {
    case TypeReprKind::kNamed:
      if (type_repr.name == "AnyObject") return types_.GetAnyObjectType();
      return type_repr.base == nullptr ? ResolveUnqualified(type_repr, options)
                                       : ResolveQualified(type_repr, options);
    case TypeReprKind::kTuple: {
      TypeList elements;
      for (const TypeElement& element : type_repr.elements) {
        elements.push_back(
            types_.MakeLabelled(element.label, Resolve(*element.type, options.ForNestedType())));
      }
      const bool is_expansion = elements.size() == 1 && elements[0]->Is(TypeKind::kPackExpansion);
      return is_expansion ? types_.Make(TypeKind::kTuple, elements) : types_.MakeTuple(elements);
    }
    case TypeReprKind::kFunction: {
      TypeList parameters;
      for (const TypeElement& element : type_repr.elements) {
        const Parameter parameter = ResolveParameter(*element.type, options.ForNestedType());
        parameters.push_back(types_.MakeFunctionParam(parameter.flags, parameter.type));
      }
      const FunctionTypeRepr& function = *AsFunction(type_repr);
      return types_.MakeFunction(
          parameters, resolve_base(),
          ResolveThrownType(function.effects, function.thrown, options.context),
          function.effects.is_async ? kAsyncFunction : 0);
    }
    case TypeReprKind::kArray:
      return sema_.GetStdlibType("Array", {resolve_base()});
    case TypeReprKind::kOptional:
      return sema_.GetStdlibType("Optional", {resolve_base()});
    case TypeReprKind::kDictionary:
      return sema_.GetStdlibType("Dictionary", ResolveGenericArguments(type_repr, options));
    case TypeReprKind::kInlineArray:
      return sema_.GetStdlibType("InlineArray", ResolveGenericArguments(type_repr, options));
    case TypeReprKind::kMetatype:
      return types_.Make(TypeKind::kMetatype, {resolve_base()});
    case TypeReprKind::kComposition:
      return ResolveComposition(type_repr, options);
    case TypeReprKind::kExistential:
    case TypeReprKind::kPackElement:
    case TypeReprKind::kVariadic:
      return Resolve(*type_repr.base, options);
    case TypeReprKind::kOpaque:
      return ResolveOpaque(type_repr, options);
    case TypeReprKind::kSuppressed:
      return types_.Make(TypeKind::kExistential, {});
    case TypeReprKind::kPackExpansion:
      return types_.Make(TypeKind::kPackExpansion, {resolve_base()});
    case TypeReprKind::kAttributed:
      return ResolveAttributed(type_repr, options);
    case TypeReprKind::kInteger:
      return types_.Make(TypeKind::kInteger, {}, 0,
                         NormalizeIntegerLiteral(type_repr.name, types_.arena()));
    case TypeReprKind::kPlaceholder:
      return types_.MakeNominal(types_.MakeUnknown("a type contains the placeholder '_'"));
    case TypeReprKind::kError:
      break;
  }
  return types_.MakeNominal(types_.MakeUnknown("a type has a syntax error"));
}

Parameter TypeResolver::ResolveParameter(const TypeRepr& type_repr,
                                         const ResolutionOptions& options) {
  Parameter parameter{.type = Resolve(type_repr, options), .type_repr = &type_repr};
  const TypeRepr* part = &type_repr;
  for (; part->kind == TypeReprKind::kAttributed || part->kind == TypeReprKind::kVariadic;
       part = part->base) {
    parameter.flags |= GetParameterFlag(*part);
  }
  return parameter;
}

Type TypeResolver::ResolveAttributed(const TypeRepr& type_repr, const ResolutionOptions& options) {
  const Type type = Resolve(*type_repr.base, options);
  if (!type->Is(TypeKind::kFunction)) return type;
  unsigned flags = type->bits;
  Name name = type->name;
  switch (type_repr.attribute) {
    case TypeAttribute::kLinear:
      flags |= kLinearFunction | kDifferentiableFunction;
      break;
    case TypeAttribute::kDifferentiable:
      flags |= kDifferentiableFunction;
      break;
    case TypeAttribute::kSendable:
      flags |= kSendableFunction;
      break;
    case TypeAttribute::kConvention:
      name = type_repr.name == "swift" ? Name() : type_repr.name;
      break;
    default:
      if (type_repr.name.ends_with("Actor")) name = type_repr.name;
  }
  return types_.Make(TypeKind::kFunction, GetTypeArguments(type), flags, name);
}

Type TypeResolver::ResolveComposition(const TypeRepr& type_repr, const ResolutionOptions& options) {
  TypeList parts;
  uint32_t is_any_object = 0;
  for (const TypeElement& element : type_repr.elements) {
    const Type part = Resolve(*element.type, options);
    if (part->Is(TypeKind::kExistential)) {
      parts.insert(parts.end(), part->args.begin(), part->args.end());
      is_any_object |= part->bits;
    } else if (part->Is(TypeKind::kNominal)) {
      parts.push_back(part);
    }
  }
  std::ranges::stable_sort(parts, {}, [](Type part) { return part->decl->name; });
  parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
  return types_.Make(TypeKind::kExistential, parts, is_any_object);
}

Type TypeResolver::ResolveOpaque(const TypeRepr& type_repr, const ResolutionOptions& options) {
  const std::vector<const TypeRepr*> opaque = CollectOpaqueParameters(options.context);
  const auto found = std::ranges::find(opaque, &type_repr);
  if (found == opaque.end()) {
    return types_.Make(TypeKind::kOpaque, {Resolve(*type_repr.base, options.ForNestedType())});
  }
  return types_.GetGenericParam(sema_.signatures.GetOuterGenericParamCount(options.context) +
                                GetOwnParamCount(options.context) + (found - opaque.begin()));
}

Type TypeResolver::ResolveSelf(const Decl& context) {
  const Decl* scope = &context;
  while (scope != nullptr && !scope->IsTypeContext()) scope = scope->parent;
  if (scope == nullptr) return types_.GetErrorType();
  const Type self = GetSelfType(*scope);
  return self->IsNominal(DeclKind::kClass) ? types_.Make(TypeKind::kDynamicSelf, {self}) : self;
}

Type TypeResolver::ResolveUnqualified(const TypeRepr& type_repr, const ResolutionOptions& options) {
  if (type_repr.name == "Self") return ResolveSelf(options.context);
  if (type_repr.name == "Any") return types_.Make(TypeKind::kExistential, {});
  const Decl& context = options.context;
  const bool is_in_header =
      options.mode == Mode::kHead || (context.Is(DeclKind::kExtension) && context.type != nullptr &&
                                      context.type->span.Contains(type_repr.span.begin));
  const TypeLookupResult found = sema_.lookup.LookupUnqualifiedType(
      type_repr.name, options.context, is_in_header, type_repr.span.begin);
  if (found.param != nullptr) return found.param;
  if (found.decl == nullptr) {
    return MakeUnresolvedType(type_repr, sema_.modules.GetFileScope(*options.context.file).visible,
                              options);
  }
  return ResolveDeclReference(
      *found.decl,
      found.enclosing_context == nullptr ? nullptr : GetSelfType(*found.enclosing_context),
      type_repr, options);
}

Type TypeResolver::ResolveQualified(const TypeRepr& type_repr, const ResolutionOptions& options) {
  const TypeRepr& qualifier = *type_repr.base;
  Type base = Resolve(qualifier, ResolutionOptions{options.context, options.mode, options.implied});
  if (base->IsUnknown() && qualifier.kind == TypeReprKind::kNamed && qualifier.base == nullptr) {
    if (ModuleScope* module = sema_.lookup.FindModule(qualifier.name, options.context)) {
      const std::vector<ModuleScope*> modules = sema_.modules.CollectExportedModules(*module);
      const Decl* decl = sema_.lookup.LookupTopLevelType(modules, type_repr.name, options.context);
      return decl == nullptr ? MakeUnresolvedType(type_repr, modules, options)
                             : ResolveDeclReference(*decl, nullptr, type_repr, options);
    }
    const std::vector<Name>& missing = sema_.modules.GetFileScope(*options.context.file).missing;
    if (std::ranges::find(missing, qualifier.name) != missing.end())
      return MakeUnresolvedType(type_repr, {}, options);
  }
  if (base->Is(TypeKind::kDynamicSelf)) base = base->args[0];

  const bool is_protocol = base->Is(TypeKind::kExistential) && base->args.size() == 1;
  if (const Decl* nominal = is_protocol ? base->args[0]->decl : base->decl) {
    if (const Decl* member =
            sema_.lookup.LookupMemberType(*nominal, type_repr.name, options.context)) {
      return ResolveDeclReference(*member, base, type_repr, options);
    }
    // Only a nominal type can be extended or inherited from.
    if (options.mode == Mode::kHead)
      return sema_.MakeUnknownMemberType(base, type_repr.name, nullptr);
  }
  if (!type_repr.elements.empty())
    return sema_.MakeUnknownMemberType(base, type_repr.name, nullptr);
  return types_.MakeDependentMember(base, type_repr.name);
}

Type TypeResolver::MakeUnresolvedType(const TypeRepr& type_repr, List<ModuleScope*> modules,
                                      const ResolutionOptions& options) {
  const Name name = type_repr.name;
  const Unknown* unknown = sema_.lookup.FindHiddenTopLevelReason(modules, name);
  const bool is_missing = !sema_.modules.GetFileScope(*options.context.file).missing.empty();
  if (is_missing && unknown != sema_.GetUnmodelledUnknown(name))
    unknown = sema_.GetMissingModuleUnknown(name);
  // The name may be a member that an enclosing type inherits from an unknown type.
  for (const Decl* scope = options.context.parent; scope != nullptr && unknown == nullptr;
       scope = scope->parent) {
    if (!scope->IsTypeContext() || options.mode == Mode::kHead) continue;
    for (const Decl* ancestor :
         sema_.lookup.GetLookupContexts(*sema_.nominals.GetSelfNominal(*scope))) {
      const Unknown* hidden = sema_.nominals.FindHiddenMemberReason(*ancestor, name);
      if (hidden != nullptr) return sema_.MakeUnknownMemberType(GetSelfType(*scope), name, hidden);
    }
  }
  if (unknown == nullptr) {
    unknown = types_.GetOrCreateUnknownDecl(Unknown::Origin::kUndeclared, name,
                                            absl::StrCat("there is no type named '", name, "'"));
  }
  return types_.MakeNominal(unknown, options.mode == Mode::kHead
                                         ? TypeList()
                                         : ResolveGenericArguments(type_repr, options));
}

TypeList TypeResolver::ResolveGenericArguments(const TypeRepr& type_repr,
                                               const ResolutionOptions& options) {
  TypeList arguments;
  for (const TypeElement& element : type_repr.elements) {
    arguments.push_back(Resolve(*element.type, options.ForNestedType()));
  }
  return arguments;
}

bool TypeResolver::IsInsideNominal(const Decl& context, const Decl& nominal) {
  for (const Decl* scope = &context; scope != nullptr; scope = scope->parent) {
    if (scope->Is(DeclKind::kExtension)) scope = sema_.nominals.GetSelfNominal(*scope);
    if (scope == &nominal) return true;
  }
  return false;
}

Type TypeResolver::ResolveDeclReference(const Decl& decl, Type base, const TypeRepr& type_repr,
                                        const ResolutionOptions& options) {
  const size_t own_count = GetOwnParamCount(decl);
  const bool has_arguments = !type_repr.elements.empty() && options.mode != Mode::kHead;
  // With `typealias Vector = Array`, each use supplies the generic arguments.
  if (decl.Is(DeclKind::kTypeAlias) && own_count == 0 && decl.type != nullptr &&
      (has_arguments || options.mode != Mode::kFull) && decl.type->kind == TypeReprKind::kNamed &&
      decl.type->elements.empty() && !decl.IsMember()) {
    const Type named = Resolve(
        *decl.type,
        ResolutionOptions{decl, options.mode == Mode::kHead ? Mode::kHead : Mode::kUnbound});
    if (!has_arguments) return named;
    if (named->Is(TypeKind::kNominal) && GetOwnParamCount(*named->decl) > 0) {
      return ResolveDeclReference(*named->decl, nullptr, type_repr, options);
    }
  }
  if (has_arguments)
    return Specialize(decl, base,
                      GroupPackArguments(types_, decl, ResolveGenericArguments(type_repr, options)),
                      options.implied);
  if (own_count == 0) return Specialize(decl, base, {}, options.implied);
  if (options.mode == Mode::kFull &&
      (type_repr.base != nullptr || !IsInsideNominal(options.context, decl))) {
    return types_.MakeNominal(
        types_.MakeUnknown(absl::StrCat("'", decl.name, "' is missing its generic arguments")));
  }
  const size_t outer_count = sema_.signatures.GetOuterGenericParamCount(decl);
  const TypeList params = types_.GetGenericParams(outer_count + own_count);
  return Specialize(decl, base, Types(params).subspan(outer_count));
}

TypeList TypeResolver::GetContextArguments(Type base, const Decl& owner) {
  if (owner.Is(DeclKind::kProtocol)) return {base};
  for (Type type = base; type != nullptr; type = sema_.inheritance.GetSuperclass(type)) {
    if (type->decl == &owner) return {type->args.begin(), type->args.end()};
  }
  return types_.GetGenericParams(sema_.signatures.GetGenericParamCount(owner));
}

Type TypeResolver::Specialize(const Decl& decl, Type base, Types own_arguments,
                              std::vector<Requirement>* implied) {
  if (decl.Is(DeclKind::kAssociatedType)) {
    return base == nullptr ? types_.GetErrorType() : types_.MakeDependentMember(base, decl.name);
  }
  if (decl.Is(DeclKind::kProtocol)) {
    // Every differentiable type conforms to these.
    const bool is_implicit_protocol =
        decl.Has(Modifier::kMarker) &&
        (decl.name == "Copyable" || decl.name == "Escapable" || decl.name == "SendableMetatype");
    return types_.Make(
        TypeKind::kExistential,
        is_implicit_protocol ? TypeList() : TypeList{types_.MakeNominal(&decl, own_arguments)});
  }
  if (own_arguments.size() != GetOwnParamCount(decl)) {
    return types_.MakeNominal(types_.MakeUnknown(
        absl::StrCat("'", decl.name, "' has the wrong number of generic arguments")));
  }
  TypeList arguments =
      base != nullptr && decl.IsMember()
          ? GetContextArguments(base, *sema_.nominals.GetParentNominal(decl))
          : types_.GetGenericParams(sema_.signatures.GetOuterGenericParamCount(decl));
  arguments.insert(arguments.end(), own_arguments.begin(), own_arguments.end());
  if (decl.IsNominal()) return types_.MakeNominal(&decl, arguments);

  if (implied != nullptr && !arguments.empty()) {
    for (const Requirement& requirement : sema_.signatures.GetGenericSignature(decl).requirements) {
      implied->push_back(types_.Substitute(requirement, arguments));
    }
  }
  const auto compute = [&] {
    return decl.type == nullptr || decl.Has(DeclFlag::kHasParseError)
               ? types_.MakeNominal(sema_.GetParseErrorUnknown(decl))
               : Resolve(*decl.type, decl);
  };
  const auto fallback = [&](EvaluationFailure failure) {
    return sema_.MakeFailureType(failure, absl::StrCat("'", decl.name, "'"));
  };
  return types_.Substitute(aliases_.Get(&decl, compute, fallback), arguments);
}

}  // namespace derivcheck
