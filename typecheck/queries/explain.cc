#include "typecheck/queries/explain.h"

#include <algorithm>
#include <optional>

#include "parse/lexer.h"
#include "typecheck/autodiff/attribute_check.h"
#include "typecheck/autodiff/edits.h"
#include "typecheck/autodiff/linear_map.h"
#include "typecheck/autodiff/wrt_set.h"
#include "typecheck/checker_state.h"

namespace derivcheck {
namespace {

std::string ExplainVerdict(const CheckedAttribute& checked) {
  if (checked.verdict == Verdict::kUnverified) return std::string(checked.unknown_reason->reason);
  if (checked.is_valid()) return "";
  for (const Diagnostic& diagnostic : checked.diagnostics) {
    if (diagnostic.severity == Severity::kError) return diagnostic.message;
  }
  return "the attribute is malformed";
}

void ExplainOriginal(Sema& sema, const Function& original, Explanation& explanation) {
  if (original.owner != nullptr) {
    explanation.original = absl::StrCat(sema.nominals.GetQualifiedName(*original.owner), ".");
  }
  explanation.original += GetFullName(original);
  explanation.original_module = sema.modules.GetParentModule(*original.decl).name;
  if (!sema.modules.IsEmbedded(*original.decl)) {
    explanation.original_location = GetNameLocation(*original.decl);
  }
}

std::string ExplainExcludedParameter(const TangentSpaces& spaces, Type type, bool is_wrt_inferred) {
  if (spaces.environment().Reduce(type)->Is(TypeKind::kTuple)) {
    return "a tuple is included only if 'wrt:' lists it";
  }
  const Tristate is_differentiable = spaces.IsDifferentiable(type);
  if (is_differentiable.no()) return spaces.ExplainNotDifferentiable(type);
  return is_wrt_inferred && is_differentiable.unknown_reason() != nullptr
             ? std::string(is_differentiable.unknown_reason()->reason)
             : "'wrt:' does not list it";
}

bool HasLinearMaps(const TangentSpaces& spaces, const CheckedAttribute& checked) {
  const auto has_tangent = [&](Type type) {
    const Type tangent = spaces.GetTangentType(type);
    return tangent != nullptr && tangent->unknown == nullptr;
  };
  return !checked.Is(AttributeKind::kTranspose) && !checked.results.empty() &&
         std::ranges::all_of(checked.results, has_tangent, &SemanticResult::type) &&
         std::ranges::all_of(checked.wrt, [&](uint32_t index) {
           return has_tangent(checked.expected_original_type->parameters[index].type);
         });
}

void ExplainTypes(Sema& sema, const CheckedAttribute& checked, Explanation& explanation) {
  const Function& signature = *checked.expected_original_type;
  const TangentSpaces spaces(sema, *checked.derivative_signature, *signature.decl);
  const auto parameter = [&](uint32_t index) {
    return Explanation::Value{GetParameterName(signature, index),
                              spaces.Print(signature.parameters[index].type)};
  };
  explanation.is_wrt_inferred = checked.syntax->arguments->wrt.empty();
  for (const uint32_t index : OrderSelfFirst(signature, checked.wrt)) {
    explanation.wrt.push_back(parameter(index));
  }
  for (uint32_t index = 0; index < signature.parameters.size(); ++index) {
    if (std::ranges::find(checked.wrt, index) != checked.wrt.end()) continue;
    explanation.left_out.emplace_back(parameter(index)).reason = ExplainExcludedParameter(
        spaces, signature.parameters[index].type, explanation.is_wrt_inferred);
  }
  for (const SemanticResult& result : checked.results) {
    explanation.results.push_back(result.is_formal()
                                      ? Explanation::Value{"", spaces.Print(result.type)}
                                      : parameter(result.parameter));
  }
  if (!HasLinearMaps(spaces, checked)) return;
  const auto print_linear_map = [&](LinearMapKind kind) {
    return LinearMap(spaces, signature, checked.wrt, checked.results, kind).Print();
  };
  explanation.pullback = print_linear_map(LinearMapKind::kPullback);
  explanation.differential = print_linear_map(LinearMapKind::kDifferential);
}

Explanation ExplainChecked(Sema& sema, const CheckedAttribute& checked) {
  Explanation explanation{MakeLocation(*checked.attached_decl, checked.syntax->span),
                          GetKindName(checked.syntax->kind), checked.verdict,
                          ExplainVerdict(checked)};
  if (checked.original != nullptr) ExplainOriginal(sema, *checked.original, explanation);
  if (checked.derivative_signature != nullptr) {
    const Decl& attached_decl = *checked.attached_decl;
    explanation.signature =
        TypePrinter(sema,
                    attached_decl.Is(DeclKind::kAccessor) ? *attached_decl.parent : attached_decl)
            .PrintMinimalSignature(*checked.derivative_signature);
  }
  if (!checked.wrt.empty()) ExplainTypes(sema, checked, explanation);
  if (checked.setter != nullptr)
    explanation.setter.push_back(ExplainChecked(sema, *checked.setter));
  return explanation;
}

// The offset at which to insert a `wrt:` clause.
std::optional<uint32_t> FindWrtInsertionOffset(const CheckedAttribute& checked) {
  if (checked.Is(AttributeKind::kDerivative)) return checked.syntax->arguments->original.span.end;
  constexpr size_t kKindTokenIndex = 3;  // After `@`, `differentiable` and `(`.
  const std::vector<Token> tokens = Lex(*checked.attached_decl->file->source, checked.syntax->span);
  if (tokens.size() <= kKindTokenIndex || tokens[kKindTokenIndex].Is(Keyword::kWhere) ||
      !tokens[kKindTokenIndex].Is(TokenKind::kIdentifier)) {
    return std::nullopt;
  }
  return tokens[kKindTokenIndex].span.end;
}

}  // namespace

Explanation ExplainAttribute(Checker& checker, AttachedAttribute attached) {
  Checker::State& state = checker.state();
  return ExplainChecked(state.sema, state.attributes.GetCheckedAttribute(*attached.attached_decl,
                                                                         *attached.attribute));
}

std::vector<Edit> MakeInferredWrtEdits(Checker& checker, const ParsedFile& file, Span span) {
  std::vector<Edit> clauses;
  for (const auto& [attached_decl, attribute] : FindAttributesTouching(file, span)) {
    if (!attribute->arguments->wrt.empty()) continue;
    const CheckedAttribute& checked =
        checker.state().attributes.GetCheckedAttribute(*attached_decl, *attribute);
    // A getter and a setter infer different sets, which no one clause gives.
    if (checked.wrt.empty() || checked.setter != nullptr) continue;
    if (const std::optional<uint32_t> offset = FindWrtInsertionOffset(checked)) {
      clauses.push_back(
          InsertAt(*attached_decl, *offset,
                   ", wrt: " + PrintWrt(*checked.expected_original_type, checked.wrt)));
    }
  }
  return clauses;
}

}  // namespace derivcheck
