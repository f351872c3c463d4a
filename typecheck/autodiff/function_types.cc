#include "typecheck/autodiff/function_types.h"

#include <algorithm>

#include "typecheck/autodiff/attribute_check.h"
#include "typecheck/autodiff/edits.h"
#include "typecheck/autodiff/semantic_results.h"
#include "typecheck/autodiff/type_resolution_error.h"

namespace derivcheck {
namespace {

const TypeRepr& StripTypeAttributes(const TypeRepr& type_repr) {
  const TypeRepr* stripped = &type_repr;
  while (stripped->kind == TypeReprKind::kAttributed) stripped = stripped->base;
  return *stripped;
}

class FunctionTypeCheck {
 public:
  FunctionTypeCheck(Sema& sema, const TypeAttributeUse& use, DiagnosticCollector& collector)
      : sema_(sema),
        owner_(*use.owner),
        attributed_(*use.type),
        function_(StripTypeAttributes(*use.type)),
        is_linear_(use.type->attribute == TypeAttribute::kLinear),
        spaces_(sema, sema.signatures.GetGenericSignature(owner_), owner_),
        collector_(collector) {}

  void Run() {
    const TypeResolutionError error =
        FindTypeResolutionError(sema_, spaces_.environment(), function_, owner_);
    if (error.diagnostic) return collector_.diagnostics.push_back(*error.diagnostic);
    unknown_reason_ = error.unknown_reason;
    if (unknown_reason_ == nullptr) {
      CheckParameters();
      CheckResult();
    }
    if (unknown_reason_ != nullptr)
      collector_.unverified_function_types.push_back(
          {GetLocation(attributed_.span), unknown_reason_});
  }

 private:
  Location GetLocation(Span span) const { return MakeLocation(owner_, span); }
  void AddDiagnostic(Diagnostic diagnostic) {
    collector_.diagnostics.push_back(std::move(diagnostic));
  }

  // An unknown type is accepted, and makes the whole function type unverified.
  bool IsAcceptedType(Type type, const TypeRepr& type_repr) {
    const Type tangent = spaces_.GetTangentType(type);
    if (tangent == nullptr) return false;
    Tristate is_accepted =
        tangent->unknown == nullptr ? Tristate::Yes() : Tristate::NoOrUnknown(tangent->unknown);
    if (is_linear_) is_accepted &= spaces_.environment().AreTypesEqual(type, tangent);
    if (unknown_reason_ == nullptr) unknown_reason_ = is_accepted.unknown_reason();
    if (const Type component = is_accepted.yes() ? spaces_.FindUnsoundComponent(type) : nullptr) {
      AddDiagnostic(Diagnose<Code::kUnmetCondition>(GetLocation(type_repr.span), "this type",
                                                    spaces_.ExplainNotDifferentiable(component)));
    }
    return !is_accepted.no();
  }

  std::string ExplainRejectedType(Type type) const {
    return is_linear_ ? spaces_.ExplainNotLinear(type) +
                            ", and '_linear' needs a type that is its own tangent"
                      : spaces_.ExplainNotDifferentiable(type);
  }

  std::string DescribeMissingRequirements(Type type) const {
    const std::string requirements_text = spaces_.PrintMissingRequirements({&type, 1});
    return requirements_text.empty() ? "" : absl::StrCat("; require '", requirements_text, "'");
  }

  void CheckParameters() {
    std::vector<Parameter> rejected_parameters;
    for (const TypeElement& element : function_.elements) {
      const Parameter parameter = sema_.resolver.ResolveParameter(*element.type, owner_);
      if ((parameter.flags & kNoDerivativeParameter) != 0) continue;
      (IsAcceptedType(parameter.type, *element.type) ? accepted_parameters_ : rejected_parameters)
          .push_back(parameter);
    }
    for (const Parameter& parameter : rejected_parameters) {
      const bool can_mark = !accepted_parameters_.empty();
      const TypeRepr* marked = parameter.type_repr;
      while (marked->attribute == TypeAttribute::kInout) marked = marked->base;
      AddDiagnostic(WithFix(
          Diagnose<Code::kFunctionTypeParameter>(
              GetLocation(parameter.type_repr->span), ExplainRejectedType(parameter.type),
              can_mark ? "; mark it '@noDerivative'" : DescribeMissingRequirements(parameter.type)),
          can_mark ? Fix{"Add '@noDerivative'",
                         Applicability::kDisplayOnly,
                         {InsertAt(owner_, marked->span.begin, "@noDerivative ")}}
                   : Fix()));
    }
    if (accepted_parameters_.empty() && rejected_parameters.empty())
      AddDiagnostic(Diagnose<Code::kFunctionTypeWithoutParameters>(GetLocation(function_.span)));
  }

  bool HasResultParameter(ClassParameters rule) const {
    return std::ranges::any_of(accepted_parameters_, [&](const Parameter& each) {
      return IsSemanticResult(spaces_, each, rule);
    });
  }

  void CheckResult() {
    const TypeRepr& type_repr = *function_.base;
    const Type result = spaces_.environment().Reduce(sema_.resolver.Resolve(type_repr, owner_));
    if (!IsAcceptedType(result, type_repr))
      return AddDiagnostic(Diagnose<Code::kFunctionTypeResult>(
          GetLocation(type_repr.span), ExplainRejectedType(result),
          DescribeMissingRequirements(result)));
    if (!result->IsVoid() || unknown_reason_ != nullptr ||
        HasResultParameter(ClassParameters::kValues))
      return;
    AddDiagnostic(
        HasResultParameter(sema_.options.class_parameters)
            ? Diagnose<Code::kClassResultUnsupported>(GetLocation(type_repr.span), "a parameter")
            : Diagnose<Code::kFunctionTypeWithoutResult>(GetLocation(type_repr.span)));
  }

  Sema& sema_;
  const Decl& owner_;
  const TypeRepr& attributed_;
  const TypeRepr& function_;
  bool is_linear_;
  TangentSpaces spaces_;
  DiagnosticCollector& collector_;
  std::vector<Parameter> accepted_parameters_;
  const Unknown* unknown_reason_ = nullptr;
};

// On a declaration's own parameter, the compiler accepts `@noDerivative` and ignores it.
bool IsOnDeclaredParameter(const TypeAttributeUse& use) {
  for (const Param& param : use.owner->params) {
    for (const TypeRepr* type = param.type; type->kind == TypeReprKind::kAttributed;
         type = type->base) {
      if (type == use.type) return true;
    }
  }
  return false;
}

bool IsOnVariadicParameter(const TypeAttributeUse& use) {
  return use.parameter_of != nullptr &&
         std::ranges::any_of(use.parameter_of->elements, [&](const TypeElement& element) {
           return element.type->kind == TypeReprKind::kVariadic &&
                  element.type->span.Contains(use.type->span.begin);
         });
}

bool IsDifferentiableFunction(const ParsedFile& file, const TypeAttributeUse& use) {
  // Search the preceding attributes for the one that applies to the enclosing function type.
  for (const TypeAttributeUse* other = &use;
       other != file.type_attributes.data() && (other - 1)->owner == use.owner;) {
    --other;
    if (other->type->attribute != TypeAttribute::kNoDerivative &&
        &StripTypeAttributes(*other->type) == use.parameter_of)
      return true;
  }
  return false;
}

}  // namespace

void CheckTypeAttribute(Sema& sema, const TypeAttributeUse& use, DiagnosticCollector& collector) {
  if (use.owner == nullptr || use.owner->Has(DeclFlag::kHasParseError)) return;
  const Decl& owner = *use.owner;
  const bool is_no_derivative = use.type->attribute == TypeAttribute::kNoDerivative;
  const std::string_view name =
      GetKindName(is_no_derivative ? AttributeKind::kNoDerivative : AttributeKind::kDifferentiable);
  const auto diagnose_misplaced = [&](std::string_view compiler_id, std::string_view advice) {
    collector.diagnostics.push_back(WithCompilerId(
        compiler_id,
        Diagnose<Code::kMisplacedAttribute>(MakeLocation(owner, use.type->span), name, advice)));
  };

  if (is_no_derivative && IsOnDeclaredParameter(use)) return;
  if (is_no_derivative && IsOnVariadicParameter(use)) {
    return diagnose_misplaced("attr_not_on_variadic_parameters",
                              "a variadic parameter cannot have it");
  }
  if (is_no_derivative && !IsDifferentiableFunction(*owner.file, use)) {
    return diagnose_misplaced(
        "attr_only_on_parameters_of_differentiable",
        "on a type, it marks only a parameter of a '@differentiable' function type");
  }
  if (!is_no_derivative && StripTypeAttributes(*use.type).kind != TypeReprKind::kFunction) {
    return diagnose_misplaced(sema.options.compiler >= Version{6, 3}
                                  ? "type_attr_requires_function_type"
                                  : "attribute_requires_function_type",
                              "the type after it must be written as a function type");
  }
  const FileScope& scope = sema.modules.GetFileScope(*owner.file);
  if (!scope.imports_differentiation && scope.missing.empty()) {
    return collector.diagnostics.push_back(
        WithCompilerId("differentiable_programming_attr_used_without_required_module",
                       MakeMissingImportDiagnostic(owner, use.type->span, name)));
  }
  if (!is_no_derivative) FunctionTypeCheck(sema, use, collector).Run();
}

void CheckNoDerivative(const Decl& attached_decl, const Attribute& attribute,
                       DiagnosticCollector& collector) {
  const bool is_callable = attached_decl.Is(DeclKind::kFunc) || attached_decl.Is(DeclKind::kInit) ||
                           attached_decl.Is(DeclKind::kDeinit) ||
                           attached_decl.Is(DeclKind::kAccessor);
  if (is_callable || attached_decl.IsStorage() || attached_decl.Has(DeclFlag::kHasParseError))
    return;
  collector.diagnostics.push_back(Diagnose<Code::kMisplacedAttribute>(
      MakeLocation(attached_decl, attribute.span), "noDerivative",
      "it belongs on a property, a function or a subscript"));
}

}  // namespace derivcheck
