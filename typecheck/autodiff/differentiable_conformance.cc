#include "typecheck/autodiff/differentiable_conformance.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "parse/lexer.h"
#include "typecheck/autodiff/attribute_check.h"
#include "typecheck/autodiff/edits.h"
#include "typecheck/sema/access.h"
#include "typecheck/sema/storage.h"
#include "typecheck/sema/witnesses.h"

namespace derivcheck {
namespace {

using Role = TangentField::Role;

class ConformanceCheck {
 public:
  ConformanceCheck(Sema& sema, const Decl& context, DiagnosticCollector& collector)
      : sema_(sema),
        context_(context),
        nominal_(*sema.nominals.GetSelfNominal(context)),
        self_(sema.resolver.GetSelfType(context)),
        spaces_(sema, sema.signatures.GetGenericSignature(context), context),
        collector_(collector) {}

  void Run() {
    const ModuleScope& from_module = sema_.modules.GetParentModule(context_);
    Type witness = sema_.member_types.GetExplicitMemberType(
        nominal_, sema_.nominals.GetMembers(nominal_).Find(kTangentVector), from_module);
    if (witness == nullptr)
      witness = sema_.member_types.GetMemberType(self_, kTangentVector, from_module);
    const Type tangent = spaces_.environment().Reduce(witness);
    if (tangent->unknown != nullptr) return MarkUnverified(tangent->unknown);
    if (witness->Is(TypeKind::kError)) {
      return Reject(
          "only a struct or a class has its tangent derived, so declare 'TangentVector' and "
          "'move(by:)'");
    }
    if (tangent->Has(kHasError))
      return MarkUnverified(sema_.types.MakeUnknown("its 'TangentVector' does not resolve"));
    if (!IsDerivedStruct(witness)) {
      if (CheckTangent(tangent)) CheckMove(tangent, /*is_derived=*/false);
    } else if (context_.file == nominal_.file) {
      CheckFields();
      DiagnoseIgnoredMoveAlong(tangent);
    } else {
      CheckMove(tangent, /*is_derived=*/true);
    }
  }

  // Checks only the stored properties, for a conformance that is declared in a different file.
  void RunOnFields() {
    if (IsDerivedStruct(sema_.member_types.GetMemberType(self_, kTangentVector,
                                                         sema_.modules.GetParentModule(context_))))
      CheckFields();
  }

 private:
  bool IsDerivedStruct(Type witness) const {
    return witness->decl != nullptr && witness->decl->Has(DeclFlag::kImplicit) &&
           witness->decl->parent == &context_;
  }

  void MarkUnverified(const Unknown* cause) {
    collector_.unverified_conformances.push_back({GetConformanceLocation(context_), cause});
  }
  void Reject(std::string_view reason) {
    collector_.diagnostics.push_back(Diagnose<Code::kNotDifferentiableType>(
        GetConformanceLocation(context_), sema_.nominals.GetQualifiedName(nominal_), reason));
  }
  // Returns whether `condition` is known to hold.
  template <typename Reason>
  bool RequireOrReject(Tristate condition, const Reason& reason) {
    if (condition.no()) Reject(reason());
    if (condition.unknown_reason() != nullptr) MarkUnverified(condition.unknown_reason());
    return condition.yes();
  }

  bool CheckTangent(Type tangent) {
    GenericEnvironment& environment = spaces_.environment();
    const auto describe_tangent = [&] {
      return absl::StrCat("its tangent '", spaces_.Print(tangent), "' ");
    };
    return RequireOrReject(spaces_.IsDifferentiable(tangent),
                           [&] {
                             return "its tangent must be differentiable too, but " +
                                    spaces_.ExplainNotDifferentiable(tangent);
                           }) &&
           RequireOrReject(
               environment.CheckConformance(tangent, sema_.GetStdlibDecl("AdditiveArithmetic")),
               [&] { return describe_tangent() + "must conform to 'AdditiveArithmetic'"; }) &&
           RequireOrReject(spaces_.IsLinear(tangent), [&] {
             return describe_tangent() + "must be its own tangent, but " +
                    spaces_.ExplainNotLinear(tangent);
           });
  }

  // The method that has the former name of `move(by:)`, `move(along:)`, or null.
  const Decl* FindMoveAlong(Type tangent) {
    for (const Decl* method : sema_.nominals.GetMembers(nominal_).Find("move")) {
      if (!method->Is(DeclKind::kFunc) || method->params.size() != 1 ||
          method->params[0].label != "along" || method->Has(Modifier::kStatic))
        continue;
      const Type offset = sema_.functions.GetFunction(*method).parameters[0].type;
      if (!spaces_.environment().AreTypesEqual(offset, tangent).no()) return method;
    }
    return nullptr;
  }

  // Renaming `method` would break its callers, which may be in other modules, so the fix keeps it.
  Fix MakeForwardingMoveFix(const Decl& method) {
    const Access access =
        std::max(GetFormalAccess(sema_, method), GetFormalAccess(sema_, nominal_));
    const std::string declaration = absl::StrCat(
        access > Access::kInternal
            ? absl::StrCat(GetAccessKeyword(std::min(access, Access::kPublic)), " ")
            : "",
        method.Has(Modifier::kMutating) ? "mutating " : "",
        "func move(by offset: ", method.file->source->GetText(method.params[0].type->span),
        ") { move(along: offset) }");
    return {"Add a 'move(by:)' that calls 'move(along:)'",
            Applicability::kUnsafe,
            {AddMemberAfter(method, declaration)}};
  }

  bool RejectMoveAlong(Type tangent) {
    const Decl* method = FindMoveAlong(tangent);
    if (method == nullptr) return false;
    Reject("the requirement 'move(along:)' is now called 'move(by:)'");
    collector_.diagnostics.back().notes.push_back(MakeNote(sema_, *method, "this is the method"));
    collector_.diagnostics.back().fixes.push_back(MakeForwardingMoveFix(*method));
    return true;
  }

  // Whether the body of `method` calls `move(by:)` on `self`, as a compatibility wrapper does.
  bool ForwardsToMoveBy(const Decl& method) {
    sema_.bodies.reads().Record(&method);
    const std::vector<Token> tokens = Lex(*method.file->source, method.body);
    for (size_t i = 1; i + 2 < tokens.size(); ++i) {
      if (tokens[i].text == "move" && tokens[i + 2].text == "by" &&
          (!tokens[i - 1].Is(TokenKind::kPeriod) || tokens[i - 2].Is(Keyword::kSelf)))
        return true;
    }
    return false;
  }

  // For a conformance whose `move(by:)` can be synthesized or come from `Differentiable`.
  void DiagnoseIgnoredMoveAlong(Type tangent) {
    const Decl* method = FindMoveAlong(tangent);
    if (method == nullptr || ForwardsToMoveBy(*method) ||
        sema_.nominals.FindHiddenMemberReason(nominal_, "move") != nullptr)
      return;
    for (const Witness& witness : sema_.tangents.FindMoveWitnesses(context_)) {
      const Decl& decl = *witness.function->decl;
      if (!decl.Has(DeclFlag::kImplicit) && !sema_.modules.IsEmbedded(decl)) return;
    }
    const bool is_same_file = method->file == context_.file;
    Diagnostic warning = Diagnose<Code::kMoveAlongIgnored>(
        is_same_file ? GetNameLocation(*method) : GetConformanceLocation(context_),
        sema_.nominals.GetQualifiedName(nominal_));
    if (!is_same_file) warning.notes.push_back(MakeNote(sema_, *method, "this is the method"));
    collector_.diagnostics.push_back(WithFix(std::move(warning), MakeForwardingMoveFix(*method)));
  }

  void CheckMove(Type tangent, bool is_derived) {
    // `Differentiable` has a default for a type that is its own tangent.
    if (!nominal_.Is(DeclKind::kClass) && spaces_.environment().AreTypesEqual(tangent, self_).yes())
      return DiagnoseIgnoredMoveAlong(tangent);
    Tristate is_provided =
        Tristate::NoOrUnknown(sema_.nominals.FindHiddenMemberReason(nominal_, "move"));
    for (const Witness& witness : sema_.tangents.FindMoveWitnesses(context_)) {
      is_provided |= witness.unknown_reason == nullptr
                         ? Tristate::Yes()
                         : Tristate::NoOrUnknown(witness.unknown_reason);
    }
    for (const Decl* protocol : sema_.conformances.GetNonStdlibProtocols(nominal_)) {
      is_provided |= Tristate::NoOrUnknown(AsUnknown(protocol));
    }
    if (is_provided.no() && RejectMoveAlong(tangent)) return;
    RequireOrReject(is_provided, [&] {
      return absl::StrCat(is_derived ? "'move(by:)' is derived only in the type's own file"
                                     : "it declares its own tangent",
                          ", so it needs '", nominal_.Is(DeclKind::kClass) ? "" : "mutating ",
                          "func move(by offset: TangentVector)'");
    });
    if (is_provided.no() && context_.file != nominal_.file) {
      collector_.diagnostics.back().compiler_id = "cannot_synthesize_in_crossfile_extension";
    }
  }

  void CheckFields() {
    for (const TangentField& field : sema_.tangents.GetFields(context_)) {
      const Decl& property = *field.property;
      const Location location = MakeLocation(
          property,
          {property.Has(DeclFlag::kNonFirstBinding) ? property.keyword : property.span.begin,
           property.name_span.end});
      switch (field.role) {
        case Role::kNotDifferentiable:
          DiagnoseExcludedProperty(
              Diagnose<Code::kPropertyNotDifferentiable>(
                  location, property.name, spaces_.ExplainNotDifferentiable(field.type)),
              property);
          break;
        case Role::kImmutable:
          DiagnoseExcludedProperty(Diagnose<Code::kPropertyIsConstant>(location, property.name),
                                   property);
          break;
        case Role::kImmutableWrapper:
          DiagnoseExcludedProperty(Diagnose<Code::kWrapperIsReadOnly>(location, property.name),
                                   property);
          break;
        case Role::kUnknown:
          collector_.unverified_conformances.push_back({location, field.unknown_reason});
          break;
        default:
          break;
      }
    }
  }

  void DiagnoseExcludedProperty(Diagnostic warning, const Decl& property) {
    // In `var a = 1.0, b = 1`, the attribute would exclude the other bindings too.
    const auto bindings =
        std::ranges::equal_range(sema_.tangents.GetFields(context_), property.keyword, {},
                                 [](const TangentField& field) { return field.property->keyword; });
    const bool affects_other_bindings =
        std::ranges::any_of(bindings, [](const TangentField& other) {
          return other.role == Role::kIncluded || other.role == Role::kUnknown;
        });
    if (!affects_other_bindings) {
      // The property may be meant to have a gradient, or may have one in another build
      // configuration.
      warning.fixes.push_back({"Add '@noDerivative'",
                               Applicability::kDisplayOnly,
                               {InsertAt(property, property.span.begin, "@noDerivative ")}});
    }
    if (warning.code == Code::kPropertyIsConstant) {
      warning.fixes.push_back(
          {"Make it a 'var'",
           Applicability::kDisplayOnly,
           {{MakeLocation(property, {property.keyword, property.keyword + 3}), "var"}}});
    }
    collector_.diagnostics.push_back(std::move(warning));
  }

  Sema& sema_;
  const Decl& context_;
  const Decl& nominal_;
  Type self_;
  TangentSpaces spaces_;
  DiagnosticCollector& collector_;
};

}  // namespace

Location GetConformanceLocation(const Decl& context) {
  if (!context.Is(DeclKind::kExtension) || context.type == nullptr) return GetNameLocation(context);
  return MakeLocation(context, {context.keyword, context.type->span.end});
}

void CheckDifferentiableConformance(Sema& sema, const Decl& context,
                                    DiagnosticCollector& collector) {
  ConformanceCheck(sema, context, collector).Run();
}

void CheckFieldsOfCrossFileConformances(Sema& sema, List<const Decl*> decls,
                                        DiagnosticCollector& collector) {
  for (const Decl* decl : decls) {
    if (!decl->IsTypeContext()) continue;
    CheckFieldsOfCrossFileConformances(sema, decl->members, collector);
    if (!decl->IsNominal() || decl->Is(DeclKind::kProtocol) || !sema.nominals.IsExtended(*decl))
      continue;
    const Decl* context = sema.conformances.FindConformanceContext(
        *decl, *sema.GetDifferentiableProtocol(), sema.modules.GetParentModule(*decl));
    if (context != nullptr && context->file != decl->file &&
        sema.conformances.OwnsConformance(*context, *sema.GetDifferentiableProtocol())) {
      ConformanceCheck(sema, *context, collector).RunOnFields();
    }
  }
}

}  // namespace derivcheck
