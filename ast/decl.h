#ifndef DERIVCHECK_AST_DECL_H_
#define DERIVCHECK_AST_DECL_H_

#include <algorithm>
#include <cstdint>

#include "ast/attribute.h"
#include "ast/type_repr.h"
#include "base/enum_set.h"

namespace derivcheck {

struct ParsedFile;

enum class DeclKind : uint8_t {
  kStruct,
  kClass,  // Also an actor.
  kEnum,
  kProtocol,
  kExtension,
  kTypeAlias,
  kAssociatedType,
  kFunc,
  kInit,
  kDeinit,
  kSubscript,
  // One for each bound name: `var a, b: Float` gives two, which share their attributes and type. An
  // unnamed one holds a differentiable function type that appears in an expression.
  kVar,
  kAccessor,
  kEnumCase,        // One for each case.
  kBlock,           // A code block that contains local declarations.
  kMacroExpansion,  // A freestanding macro, `#name(...)`, which may declare any name.
  kOther,           // An operator, precedence group or macro, or an import with attributes.
};

// In order of increasing visibility.
enum class Access : uint8_t {
  kUnspecified,
  kPrivate,
  kFilePrivate,
  kInternal,
  kPackage,
  kPublic,
  kOpen,
};

enum class Modifier : uint8_t {
  kStatic,  // `static` or `class`.
  kClass,   // `class`, which allows overriding.
  kMutating,
  kNonmutating,
  kConsuming,
  kBorrowing,
  kFinal,
  kOverride,
  kRequired,
  kDynamic,
  kIndirect,
  kLazy,
  kWeak,
  kPrefix,
  kPostfix,
  kLet,
  kActor,
  kFailable,             // `init?` or `init!`
  kImplicitlyUnwrapped,  // `init!`
  kInlinable,
  kUsableFromInline,
  kAlwaysEmitIntoClient,
  kTransparent,
  kPropertyWrapper,
  kMarker,
  kDisfavoredOverload,
  kDynamicMemberLookup,
  kFrozen,       // Also `@_fixed_layout`.
  kNonvarying,   // `@_semantics("autodiff.nonvarying")`
  kUnavailable,  // `@available(*, unavailable)`
};
using Modifiers = EnumSet<Modifier, uint64_t>;

// Properties that the parser or the checker computes, as opposed to modifiers in the source.
enum class DeclFlag : uint8_t {
  kNonFirstBinding,            // A variable that is not the first of its declaration.
  kImplicit,                   // A getter without `get`, or a synthesized declaration.
  kHasParseError,              // The signature has a syntax error.
  kHasMemberParseError,        // A syntax error may have hidden a member.
  kDependsOnUnknownCondition,  // kHasParseError is set because of an `#if` that is unknown.
  kUnknownDecl,                // The declaration is an Unknown placeholder.
  kHasOpaqueParams,            // A parameter type contains `some`.
  kInTuplePattern,             // A variable that is bound to one element of its initial value.
};
using DeclFlags = EnumSet<DeclFlag, uint16_t>;

struct GenericParam {
  enum class Kind : uint8_t { kType, kPack, kValue };

  Kind kind = Kind::kType;
  Name name;
  const TypeRepr* constraint = nullptr;  // The type after the colon, or null.
};

// The generic parameter list and `where` clause of a declaration. A protocol's parameters are its
// primary associated types.
struct Generics {
  List<GenericParam> params;
  List<RequirementRepr> requirements;
  Span params_span;  // Includes the angle brackets.
  Span where_span;   // Includes the keyword.
};

struct Param {
  Name label;  // The argument label. Empty for `_`, an operand or an unlabelled index.
  Name name;   // Empty for `_`.
  const TypeRepr* type = nullptr;  // Never null. Includes `inout`, `@escaping` and `...`.
  Span span;
  Span default_value;
  bool has_custom_attribute = false;  // A result builder or a property wrapper.
};

struct Decl {
  DeclKind kind = DeclKind::kOther;
  Access access = Access::kUnspecified;
  Access setter_access = Access::kUnspecified;  // `private(set)`
  AccessorKind accessor = AccessorKind::kNone;
  Effects effects;
  DeclFlags flags;
  Modifiers modifiers;
  uint32_t keyword = 0;  // The offset of `func`, `var`, `struct`...

  // Initializers are named `init` and subscripts `subscript`. For a setter, this is the explicit
  // name of its parameter, if any.
  Name name;
  Span name_span;           // The keyword's span if there is no name.
  Span span;                // From the first attribute or modifier to the end.
  uint32_t header_end = 0;  // The end of the last token before the body or initial value.
  Span body;                // Includes the braces.
  Span initial_value;       // The expression after `=`.

  const ParsedFile* file = nullptr;
  const Decl* parent = nullptr;  // Null at file scope.

  List<Attribute> attributes;          // In source order.
  const Generics* generics = nullptr;  // Null without `<...>` and `where`.
  List<const TypeRepr*> inherited;
  List<Param> params;
  // The result type, a variable's annotation, an alias's underlying type, an associated type's
  // default, or the extended type. Null if it is omitted.
  const TypeRepr* type = nullptr;
  const TypeRepr* thrown = nullptr;  // `throws(thrown)`

  // In source order: a type's members; a variable's or subscript's accessors, and a kBlock for an
  // initial value; or the declarations in a body, which are parsed only if the body has a
  // differentiation attribute or declares a type that may be differentiable.
  List<const Decl*> members;

  bool Has(Modifier modifier) const { return modifiers.Has(modifier); }
  bool Has(DeclFlag flag) const { return flags.Has(flag); }
  bool Is(DeclKind other) const { return kind == other; }
  bool IsNominal() const { return kind <= DeclKind::kProtocol; }
  bool IsTypeContext() const { return kind <= DeclKind::kExtension; }
  bool IsType() const { return kind <= DeclKind::kAssociatedType && kind != DeclKind::kExtension; }
  bool IsStorage() const { return kind == DeclKind::kVar || kind == DeclKind::kSubscript; }
  bool IsMember() const { return parent != nullptr && parent->IsTypeContext(); }
};

inline bool HasCustomAttribute(const Decl& decl) {
  return std::ranges::find(decl.attributes, AttributeKind::kCustom, &Attribute::kind) !=
         decl.attributes.end();
}

// The last of `decls`, which are in source order, that starts at or before `offset`; or null.
inline const Decl* FindLastDeclStartingAtOrBefore(List<const Decl*> decls, uint32_t offset) {
  const auto after = std::ranges::upper_bound(decls, offset, {},
                                              [](const Decl* decl) { return decl->span.begin; });
  return after == decls.begin() ? nullptr : after[-1];
}

// The innermost of `decls` and their members that contains `offset`, or null.
inline const Decl* FindInnermostDecl(List<const Decl*> decls, uint32_t offset) {
  for (const Decl* innermost = nullptr;; decls = innermost->members) {
    const Decl* decl = FindLastDeclStartingAtOrBefore(decls, offset);
    if (decl == nullptr || !decl->span.Contains(offset)) return innermost;
    innermost = decl;
  }
}

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_DECL_H_
