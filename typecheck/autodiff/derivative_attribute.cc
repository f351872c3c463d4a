#include "typecheck/autodiff/derivative_attribute.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "typecheck/autodiff/edits.h"
#include "typecheck/autodiff/linear_map.h"
#include "typecheck/autodiff/original_lookup.h"
#include "typecheck/autodiff/semantic_results.h"
#include "typecheck/autodiff/wrt_set.h"
#include "typecheck/sema/access.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {
namespace {

class DerivativeCheck {
 public:
  DerivativeCheck(AttributeCheck& check, const ClassWriteQuery& may_write)
      : check_(check),
        may_write_(may_write),
        sema_(check.sema),
        checked_(check.checked),
        attached_decl_(check.attached_decl()) {}

  bool Run() {
    if (!check_.CheckImport() || !check_.CheckAttachedToFunction()) return false;
    checked_.derivative = &sema_.functions.GetFunction(attached_decl_);
    checked_.derivative_signature = checked_.derivative->signature;
    if (!check_.CheckSignatureTypes(*checked_.derivative) || !CheckResultTuple() ||
        !CheckQualifier(check_) || !CheckAccessorKind() || !CheckOriginal(check_) ||
        !CheckStorage() || !check_.CheckOpaqueResult() || !check_.CheckClassMember() ||
        !check_.CheckStatic() || !CheckAccess() || !CheckAlwaysEmit()) {
      return false;
    }
    checked_.expected_original_type =
        UncurryFunctionResult(check_, checked_.expected_original_type);
    return CheckWrtSet(check_) && CheckSemanticResults(check_) && CheckLinearMap();
  }

 private:
  const Function& original() const { return *checked_.original; }

  // The two elements of the result's tuple TypeRepr. Empty if the result type is an alias.
  List<TypeElement> GetResultTupleElements() const {
    const bool is_pair = attached_decl_.type->kind == TypeReprKind::kTuple &&
                         attached_decl_.type->elements.size() == 2;
    return is_pair ? attached_decl_.type->elements : List<TypeElement>();
  }

  // The span of the result tuple's element at `index`, including its label.
  Span GetElementSpan(size_t index) const {
    const TypeElement& element = GetResultTupleElements()[index];
    if (element.label.empty()) return element.type->span;
    const std::string_view text = attached_decl_.file->source->text();
    const uint32_t begin = attached_decl_.file->source->GetSpan(element.label).begin;
    return {begin - (text[begin - 1] == '`'), element.type->span.end};
  }

  Fix MakeLabelFix(size_t index, Name label, Applicability applicability) const {
    if (GetResultTupleElements().empty()) return {};
    const Span old{GetElementSpan(index).begin, GetResultTupleElements()[index].type->span.begin};
    return {absl::StrCat("Label it '", label, ":'"),
            applicability,
            {{check_.GetLocation(old), absl::StrCat(label, ": ")}}};
  }

  Fix MakeSwapElementsFix() const {
    if (GetResultTupleElements().empty()) return {};
    return {"Put 'value:' first",
            Applicability::kUnsafe,
            {Overwrite(attached_decl_, GetElementSpan(0), GetElementSpan(1)),
             Overwrite(attached_decl_, GetElementSpan(1), GetElementSpan(0))}};
  }

  bool CheckResultTuple() {
    const TangentSpaces spaces = check_.spaces();
    Type pair = checked_.derivative->result;
    if (!pair->Is(TypeKind::kTuple)) pair = spaces.environment().Reduce(pair);
    if (pair->IsUnknown()) return check_.MarkUnverified(pair->unknown);
    if (!pair->Is(TypeKind::kTuple) || pair->args.size() != 2) {
      return check_.Reject(Diagnose<Code::kResultNotPair>(
          check_.GetAttributeLocation(), attached_decl_.name,
          pair->IsVoid() ? "nothing" : "'" + spaces.Print(pair) + "'"));
    }
    if (pair->args[0]->label() != "value") {
      const bool is_swapped = pair->args[1]->label() == "value";
      return check_.Reject(WithFix(
          Diagnose<Code::kWrongValueLabel>(
              check_.GetAttributeLocation(),
              is_swapped ? "'value:', with the function after it" : "labelled 'value:'"),
          is_swapped ? MakeSwapElementsFix() : MakeLabelFix(0, "value", Applicability::kUnsafe)));
    }
    const Name label = pair->args[1]->label();
    if (label != GetKindName(LinearMapKind::kPullback) &&
        label != GetKindName(LinearMapKind::kDifferential)) {
      const auto suggests = [&](std::string_view prefix, std::string_view abbreviation) {
        return absl::StartsWithIgnoreCase(label, prefix) || label == abbreviation ||
               absl::StrContains(absl::AsciiStrToLower(attached_decl_.name), abbreviation);
      };
      const bool is_forward = suggests("diff", "jvp");
      // The two kinds can have the same type, and the wrong label then transposes the Jacobian.
      const bool is_guess = is_forward == suggests("pull", "vjp");
      return check_.Reject(WithFix(
          Diagnose<Code::kWrongLinearMapLabel>(check_.GetAttributeLocation()),
          MakeLabelFix(
              1, GetKindName(is_forward ? LinearMapKind::kDifferential : LinearMapKind::kPullback),
              is_guess ? Applicability::kDisplayOnly : Applicability::kUnsafe)));
    }
    checked_.kind = label == GetKindName(LinearMapKind::kPullback) ? LinearMapKind::kPullback
                                                                   : LinearMapKind::kDifferential;
    linear_map_ = pair->args[1]->GetPlainType();
    Function signature = *checked_.derivative;
    signature.result = pair->args[0]->GetPlainType();
    checked_.expected_original_type = sema_.types.arena().New(signature);
    return true;
  }

  bool CheckAccessorKind() {
    const OriginalName& name = check_.arguments().original;
    return name.accessor <= AccessorKind::kSet ||
           check_.Reject(
               Diagnose<Code::kUnsupportedAccessor>(check_.GetOriginalNameLocation(), name.name));
  }

  bool IsClassSetter() const {
    return original().accessor == AccessorKind::kSet && original().owner != nullptr &&
           original().owner->Is(DeclKind::kClass);
  }

  bool CheckStorage() {
    const Decl& decl = *original().decl;
    if (HasStorage(decl) && !decl.Has(Modifier::kLazy) &&
        GetPropertyWrappers(sema_, decl).empty()) {
      Diagnostic diagnostic =
          Diagnose<Code::kStoredPropertyOriginal>(check_.GetOriginalNameLocation(), decl.name);
      diagnostic.notes.push_back(MakeNote(sema_, decl, "this is the property"));
      return check_.Reject(std::move(diagnostic));
    }
    if (!IsClassSetter() || sema_.options.class_parameters == ClassParameters::kResults)
      return true;
    return check_.Reject(Diagnose<Code::kClassSetterOriginal>(check_.GetOriginalNameLocation(),
                                                              original().owner->name));
  }

  Fix MakeAccessFix(Access actual, Access expected) const {
    if (expected == Access::kPublic && actual == Access::kInternal) {
      return {"Add '@usableFromInline'",
              Applicability::kUnsafe,
              {AddAttribute(attached_decl_, "@usableFromInline")}};
    }
    std::vector<Edit> edits;
    if (expected < Access::kInternal)
      edits = RemoveModifiers(attached_decl_, {"usableFromInline", "inlinable"});
    if (expected > Access::kPackage) edits = RemoveModifiers(attached_decl_, {"usableFromInline"});
    edits.push_back(SetAccess(attached_decl_, expected));
    return {absl::StrCat("Make it '", GetAccessKeyword(expected), "'"), Applicability::kUnsafe,
            std::move(edits)};
  }

  bool CheckAccess() {
    const Access expected = GetFormalAccess(sema_, original());
    const Access actual = GetFormalAccess(sema_, attached_decl_);
    const bool is_inlinable =
        (actual == Access::kInternal || actual == Access::kPackage) &&
        (IsUsableFromInline(attached_decl_) || sema_.modules.IsEmbedded(attached_decl_));
    if (actual == expected || (expected == Access::kPublic && is_inlinable)) return true;
    Diagnostic diagnostic = Diagnose<Code::kAccessMismatch>(
        check_.GetOriginalNameLocation(), GetFullName(original()), GetAccessKeyword(expected),
        expected == Access::kPublic ? "public or '@usableFromInline'" : GetAccessKeyword(expected),
        GetAccessKeyword(actual));
    diagnostic.notes.push_back(MakeNote(sema_, *original().decl, "this is the original"));
    return check_.Reject(WithFix(std::move(diagnostic), MakeAccessFix(actual, expected)));
  }

  bool CheckAlwaysEmit() {
    const bool is_required = IsAlwaysEmitIntoClient(original());
    if (sema_.options.compiler < Version{6, 3} ||
        is_required == attached_decl_.Has(Modifier::kAlwaysEmitIntoClient))
      return true;
    Diagnostic diagnostic = Diagnose<Code::kAlwaysEmitMismatch>(
        GetNameLocation(attached_decl_), GetFullName(original()), is_required ? "" : "not ",
        is_required ? "be too" : "not be either");
    diagnostic.notes.push_back(MakeNote(sema_, *original().decl, "this is the original"));
    return check_.Reject(
        WithFix(std::move(diagnostic),
                is_required ? Fix{"Add '@_alwaysEmitIntoClient'",
                                  Applicability::kUnsafe,
                                  {AddAttribute(attached_decl_, "@_alwaysEmitIntoClient")}}
                            : Fix{"Remove '@_alwaysEmitIntoClient'", Applicability::kUnsafe,
                                  RemoveModifiers(attached_decl_, {"_alwaysEmitIntoClient"})}));
  }

  Fix MakeLinearMapTypeFix(const LinearMap& map, std::string_view label,
                           Applicability applicability) const {
    if (GetResultTupleElements().empty() || !map.IsPrintable()) return {};
    const std::string type = map.Print();
    return {absl::StrCat("Write '", type, "'", label),
            applicability,
            {{check_.GetLocation(GetResultTupleElements()[1].type->span), type}}};
  }

  std::string ExplainTypeMismatch(const LinearMap& expected) const {
    const bool is_pullback = checked_.kind == LinearMapKind::kPullback;
    const LinearMap opposite(check_.spaces(), *checked_.expected_original_type, checked_.wrt,
                             checked_.results,
                             is_pullback ? LinearMapKind::kDifferential : LinearMapKind::kPullback);
    if (!check_.spaces().environment().AreTypesEqual(linear_map_, opposite.type()).yes())
      return expected.ExplainDifference(linear_map_);
    return is_pullback ? "it maps the result's tangent to the parameters' tangents, and this is "
                         "the type of a 'differential:'"
                       : "it maps the parameters' tangents to the result's tangent, and this is "
                         "the type of a 'pullback:'";
  }

  Diagnostic DiagnoseTypeMismatch(const LinearMap& expected, std::string_view suffix = "") const {
    const std::string type = expected.Print();
    const std::string reason = absl::StrCat(ExplainTypeMismatch(expected), suffix);
    Diagnostic diagnostic =
        checked_.kind == LinearMapKind::kPullback
            ? Diagnose<Code::kPullbackTypeMismatch>(check_.GetAttributeLocation(), type, reason)
            : Diagnose<Code::kDifferentialTypeMismatch>(check_.GetAttributeLocation(), type,
                                                        reason);
    diagnostic.expected_type = type;
    const Span source_span = GetResultTupleElements().empty()
                                 ? attached_decl_.type->span
                                 : GetResultTupleElements()[1].type->span;
    diagnostic.notes.push_back(
        {check_.GetLocation(source_span),
         absl::StrCat("the ", GetKindName(checked_.kind), "'s type is written here")});
    if (!check_.spaces().printer().CanPrint(expected.type())) {
      diagnostic.notes.push_back(
          {{}, "a 'some' type cannot be named there, so declare a generic parameter for it"});
    }
    return diagnostic;
  }

  bool CheckLinearMap() {
    const TangentSpaces spaces = check_.spaces();
    const Function& signature = *checked_.expected_original_type;
    const LinearMap expected(spaces, signature, checked_.wrt, checked_.results, checked_.kind);
    const Tristate is_expected = spaces.environment().AreTypesEqual(linear_map_, expected.type());
    if (is_expected.unknown_reason() != nullptr)
      return check_.MarkUnverified(is_expected.unknown_reason());

    if (is_expected.yes() && !CheckOwnershipSpelling(expected)) return false;
    const std::vector<SemanticResult> class_results =
        FindSemanticResults(spaces, signature, checked_.wrt, ClassParameters::kResults);
    if (!DescribeClassResults(signature, class_results).empty()) {
      return CheckClassShapes(class_results, is_expected.yes());
    }
    if (is_expected.no()) {
      return check_.Reject(WithFix(DiagnoseTypeMismatch(expected),
                                   MakeLinearMapTypeFix(expected, "", Applicability::kUnsafe)));
    }
    return !IsClassSetter() || check_.Reject(Diagnose<Code::kClassSetterOriginal>(
                                   check_.GetOriginalNameLocation(), original().owner->name));
  }

  // `Type` does not distinguish `__shared` from `borrowing` or `__owned` from `consuming`, but the
  // compiler does in a differential's parameters.
  bool CheckOwnershipSpelling(const LinearMap& expected) {
    const List<TypeElement> pair = GetResultTupleElements();
    for (size_t index = 0; index < expected.inputs().size(); ++index) {
      const LinearMap::Slot& slot = expected.inputs()[index];
      if ((slot.flags & kOwnershipFlags) == 0) continue;
      if (pair.empty() || pair[1].type->kind != TypeReprKind::kFunction) {
        return check_.MarkUnverified(sema_.types.MakeUnknown(
            "a type alias hides the ownership specifiers of its differential"));
      }
      const std::string_view parameter =
          attached_decl_.file->source->GetText(pair[1].type->elements[index].type->span);
      if (parameter.starts_with("__") != expected.PrintSpecifier(slot).starts_with("__")) {
        return check_.Reject(WithFix(
            Diagnose<Code::kDifferentialTypeMismatch>(
                check_.GetAttributeLocation(), expected.Print(),
                "each ownership specifier must be spelled as in the derivative's parameters"),
            MakeLinearMapTypeFix(expected, "", Applicability::kUnsafe)));
      }
    }
    return true;
  }

  // With a class-typed wrt parameter, the two values of ClassParameters expect different types.
  // `has_configured_shape` is true if the linear map has the type that the options select.
  bool CheckClassShapes(List<SemanticResult> class_results, bool has_configured_shape) {
    constexpr std::string_view kAsResults = " (classes as results; swiftc rejects it)";
    constexpr std::string_view kAsValues = " (classes as values; swiftc accepts it)";
    const bool uses_results_rule = sema_.options.class_parameters == ClassParameters::kResults;
    if (has_configured_shape && !uses_results_rule) return true;

    const TangentSpaces spaces = check_.spaces();
    const Function& signature = *checked_.expected_original_type;
    const std::vector<SemanticResult> value_results =
        FindSemanticResults(spaces, signature, checked_.wrt, ClassParameters::kValues);
    const LinearMap inout_shape(spaces, signature, checked_.wrt, class_results, checked_.kind);
    const LinearMap value_shape(spaces, signature, checked_.wrt, value_results, checked_.kind);
    const bool has_value_shape = HasValueShape(spaces, original(), signature, checked_.wrt);
    const bool prefers_values = ChooseClassRule(spaces, original(), signature, checked_.wrt,
                                                may_write_) == ClassParameters::kValues;
    const std::string classes = DescribeClassResults(signature, class_results);
    const Fix use_inout_shape =
        MakeLinearMapTypeFix(inout_shape, kAsResults, Applicability::kDisplayOnly);
    const Fix use_value_shape = has_value_shape
                                    ? MakeLinearMapTypeFix(value_shape, kAsValues,
                                                           prefers_values && !has_configured_shape
                                                               ? Applicability::kUnsafe
                                                               : Applicability::kDisplayOnly)
                                    : Fix();
    const Note rewrite{{}, DescribeStructRewrite(signature, class_results)};

    if (has_configured_shape) {
      Diagnostic diagnostic =
          Diagnose<Code::kClassResultUnsupported>(check_.GetAttributeLocation(), classes);
      if (!prefers_values) diagnostic.notes.push_back(rewrite);
      check_.AddDiagnostic(
          WithFix(std::move(diagnostic), prefers_values ? use_value_shape : Fix()));
      return true;
    }
    if (has_value_shape &&
        spaces.environment().AreTypesEqual(linear_map_, value_shape.type()).yes()) {
      if (prefers_values) return true;
      Diagnostic warning = Diagnose<Code::kClassMutationLost>(
          check_.GetAttributeLocation(), GetKindName(checked_.kind), classes, inout_shape.Print());
      warning.expected_type = inout_shape.Print();
      warning.notes.push_back(rewrite);
      check_.AddDiagnostic(WithFix(std::move(warning), use_inout_shape));
      return true;
    }
    if (prefers_values) {
      const std::string suffix = absl::StrCat("; with classes as results the type is '",
                                              inout_shape.Print(), "', which swiftc rejects");
      return check_.Reject(WithFix(
          WithFix(DiagnoseTypeMismatch(value_shape, suffix), use_value_shape), use_inout_shape));
    }
    Diagnostic diagnostic = DiagnoseTypeMismatch(
        inout_shape, has_value_shape
                         ? absl::StrCat("; swiftc rejects that type and expects '",
                                        value_shape.Print(), "', which loses the mutation")
                         : "; swiftc accepts no derivative here");
    diagnostic.notes.push_back(rewrite);
    return check_.Reject(WithFix(WithFix(std::move(diagnostic), use_inout_shape), use_value_shape));
  }

  AttributeCheck& check_;
  const ClassWriteQuery& may_write_;
  Sema& sema_;
  CheckedAttribute& checked_;
  const Decl& attached_decl_;
  Type linear_map_ = nullptr;  // As the derivative declares it.
};

}  // namespace

bool IsAlwaysEmitIntoClient(const Function& function) {
  const Decl* decl = FindExplicitDecl(function);
  return decl != nullptr && decl->Has(Modifier::kAlwaysEmitIntoClient);
}

bool CheckDerivative(AttributeCheck& check, const ClassWriteQuery& may_write) {
  return DerivativeCheck(check, may_write).Run();
}

}  // namespace derivcheck
