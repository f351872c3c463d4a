#include "typecheck/queries/stub_plan.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "typecheck/autodiff/linear_map.h"
#include "typecheck/autodiff/original_lookup.h"
#include "typecheck/autodiff/semantic_results.h"
#include "typecheck/autodiff/wrt_set.h"
#include "typecheck/queries/originals.h"
#include "typecheck/queries/source_lookup.h"
#include "typecheck/queries/synthetic_derivative_attribute.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {
namespace {

absl::Status MakeStubError(std::string_view reason) {
  return absl::FailedPreconditionError(reason);
}

absl::Status ConvertCheckFailure(const CheckedAttribute& checked) {
  return MakeStubError(checked.unknown_reason != nullptr ? checked.unknown_reason->reason
                                                         : checked.diagnostics.back().message);
}

// The reason why this kind of declaration cannot have a derivative, or empty.
std::string_view ExplainUnsupportedOriginal(Sema& sema, const Function& original) {
  const Decl& decl = *original.decl;
  if (decl.Has(DeclFlag::kHasParseError)) return "its declaration has a syntax error";
  if (decl.parent != nullptr && !decl.IsMember()) {
    return "it is local; move it to file scope or into a type";
  }
  if (decl.IsMember() && decl.parent->Is(DeclKind::kProtocol)) {
    return "it is a protocol requirement; give a derivative to each implementation";
  }
  if (original.accessor > AccessorKind::kSet) {
    return "of the accessors, only 'get' and 'set' can be differentiated";
  }
  if (HasStorage(decl) && !decl.Has(Modifier::kLazy) && GetPropertyWrappers(sema, decl).empty()) {
    return "it is a stored property, whose derivative the compiler provides";
  }
  if (original.accessor == AccessorKind::kSet && original.owner != nullptr &&
      original.owner->Is(DeclKind::kClass) &&
      sema.options.class_parameters == ClassParameters::kValues) {
    return "swiftc accepts no derivative for the setter of a class";
  }
  return "";
}

absl::StatusOr<std::vector<uint32_t>> ResolveWrt(const Function& original,
                                                 const std::vector<std::string>& entries) {
  std::vector<std::string> names;
  names.reserve(original.parameters.size());
  for (uint32_t i = 0; i < original.parameters.size(); ++i) {
    names.push_back(GetParameterName(original, i));
  }
  std::vector<uint32_t> wrt;
  for (const std::string& entry : entries) {
    uint32_t index = 0;
    if (!absl::SimpleAtoi(entry, &index) || index >= original.declared_parameters().size()) {
      const auto found = std::ranges::find_if(names, [&](const std::string& name) {
        return name == entry || name == absl::StrCat("`", entry, "`");
      });
      if (found == names.end()) {
        return MakeStubError(absl::StrCat("it has no parameter '", entry, "'",
                                          names.empty() ? "" : "; choose among ",
                                          absl::StrJoin(names, ", ")));
      }
      index = static_cast<uint32_t>(found - names.begin());
    }
    if (std::ranges::find(wrt, index) == wrt.end()) wrt.push_back(index);
  }
  std::ranges::sort(wrt);
  return wrt;
}

class StubPlanner {
 public:
  StubPlanner(Checker::State& state, const Function& original, LinearMapKind kind)
      : sema_(state.sema),
        attributes_(state.attributes),
        original_(original),
        signature_(original),
        plan_{&original, kind},
        decl_context_(NameOpaqueParameters()) {}

  absl::StatusOr<StubPlan> Run(Span span, std::vector<uint32_t> wrt) && {
    wrt_ = std::move(wrt);
    if (const CheckedAttribute* attribute = ChooseAttribute(span))
      CopyAttributeConfiguration(*attribute);
    AddMissingRequirements();
    if (absl::Status status = CheckTypes(); !status.ok()) return status;
    if (absl::Status status = ChooseOriginalName(); !status.ok()) return status;
    if (const CheckedAttribute* duplicate = FindExistingDerivative(wrt_)) {
      return MakeStubError(absl::StrCat("'", duplicate->attached_decl->name, "' already gives its ",
                                        GetKindName(plan_.kind),
                                        " for 'wrt: ", PrintWrt(original_, wrt_), "'"));
    }
    const InferredWrt inferred = InferWrtSet(spaces(), signature_);
    if (inferred.unknown_reason != nullptr || inferred.indices != wrt_)
      plan_.wrt = PrintWrt(signature_, wrt_);
    return std::move(plan_);
  }

 private:
  TangentSpaces spaces() const { return {sema_, *signature_.signature, decl_context_}; }

  // A linear map cannot name a `some` type, so each becomes a generic parameter. Returns the
  // declaration context in which to print types.
  const Decl& NameOpaqueParameters() {
    const Decl& decl = *original_.decl;
    const std::vector<const TypeRepr*> opaque = CollectOpaqueParameters(decl);
    if (opaque.empty()) return decl;
    Arena& arena = sema_.types.arena();
    Generics generics = decl.generics == nullptr ? Generics() : *decl.generics;
    std::vector<GenericParam> params(generics.params.begin(), generics.params.end());
    for (int number = 1; plan_.opaque_names.size() < opaque.size(); ++number) {
      const Name candidate = arena.CopyText(absl::StrCat("T", number));
      if (!sema_.lookup.LookupUnqualifiedType(candidate, decl, false).empty()) continue;
      params.push_back({.name = candidate, .constraint = opaque[plan_.opaque_names.size()]->base});
      plan_.opaque_names.push_back(candidate);
    }
    generics.params = arena.Copy(params);
    Decl named = decl;
    named.generics = arena.New(generics);
    named.params = {};
    return *arena.New(named);
  }

  const CheckedAttribute* FindExistingDerivative(WrtSet wrt) const {
    for (const CheckedAttribute* other :
         attributes_.GetDerivatives(original_, sema_.modules.GetParentModule(*original_.decl))) {
      if (other->kind == plan_.kind && std::ranges::equal(other->wrt, wrt)) return other;
    }
    return nullptr;
  }

  // The `@differentiable` attribute whose configuration the derivative should match, or null.
  const CheckedAttribute* ChooseAttribute(Span span) const {
    std::vector<const CheckedAttribute*> candidates =
        attributes_.GetDifferentiableAttributes(original_);
    std::erase_if(candidates, [&](const CheckedAttribute* each) {
      return !each->is_valid() || each->expected_original_type != &original_ ||
             !IsSuperset(each->wrt, wrt_);
    });
    if (candidates.empty()) return nullptr;
    return std::ranges::min(candidates, {}, [&](const CheckedAttribute* each) {
      return std::tuple(!std::ranges::equal(each->wrt, wrt_),
                        !OverlapsOrAdjoins(each->syntax->span, span),
                        FindExistingDerivative(each->wrt) != nullptr, each->syntax->span.begin);
    });
  }

  void CopyAttributeConfiguration(const CheckedAttribute& attribute) {
    signature_.signature = attribute.derivative_signature;
    if (wrt_.empty()) wrt_.assign(attribute.wrt.begin(), attribute.wrt.end());
    for (const RequirementRepr& type_repr : attribute.syntax->arguments->requirements) {
      plan_.requirements.emplace_back(attribute.attached_decl->file->source->GetText(
          {type_repr.subject->span.begin, type_repr.constraint->span.end}));
    }
  }

  // Adds the requirements, if there are any, that make `type` differentiable.
  void RequireDifferentiable(Type type) {
    type = spaces().environment().Reduce(type);
    if (type->Is(TypeKind::kTuple)) {
      for (const Type element : type->args) RequireDifferentiable(element->GetPlainType());
      return;
    }
    for (const Requirement& requirement : spaces().GetMissingRequirements(type)) {
      if (spaces().environment().CheckRequirement(requirement).yes()) continue;
      plan_.requirements.push_back(spaces().printer().Print(requirement));
      GenericSignature signature = *signature_.signature;
      std::vector<Requirement> all(signature.requirements.begin(), signature.requirements.end());
      all.push_back(requirement);
      signature.requirements = sema_.types.InternRequirements(std::move(all));
      signature_.signature = sema_.types.arena().New(signature);
    }
  }

  // Adds the fewest requirements that make the result and some parameter differentiable.
  void AddMissingRequirements() {
    RequireDifferentiable(original_.result);
    if (wrt_.empty()) {
      for (const Parameter& parameter : original_.parameters) {
        if (parameter.is_inout() && original_.result->IsVoid())
          RequireDifferentiable(parameter.type);
      }
      if (!InferWrtSet(spaces(), signature_).indices.empty()) return;
      for (const Parameter& parameter : original_.parameters) RequireDifferentiable(parameter.type);
    }
    for (const uint32_t index : wrt_) RequireDifferentiable(original_.parameters[index].type);
  }

  absl::Status CheckTypes() {
    SyntheticDerivativeAttribute synthetic(sema_, decl_context_, signature_);
    synthetic.checked.original = &original_;
    synthetic.checked.wrt = wrt_;
    AttributeCheck& check = synthetic.check;
    if (!check.CheckOpaqueResult() || !check.CheckClassMember() ||
        (wrt_.empty() && !CheckWrtSet(check)) || !CheckSemanticResults(check)) {
      return ConvertCheckFailure(synthetic.checked);
    }
    const std::vector<uint32_t> wrt(synthetic.checked.wrt.begin(), synthetic.checked.wrt.end());
    const std::vector<SemanticResult> results = FindSemanticResults(
        spaces(), signature_, wrt,
        ChooseClassRule(spaces(), original_, signature_, wrt, attributes_.class_write_query()));
    plan_.linear_map = LinearMap(spaces(), signature_, wrt, results, plan_.kind).Print();
    if (const std::string classes = DescribeClassResults(signature_, results); !classes.empty()) {
      plan_.comment_lines = {
          absl::StrCat("swiftc rejects this type, which keeps mutations through ", classes, ";"),
          absl::StrCat(DescribeStructRewrite(signature_, results), ".")};
    }
    wrt_ = wrt;
    return absl::OkStatus();
  }

  // Argument labels are added only if the base name is ambiguous.
  absl::Status ChooseOriginalName() {
    const Decl& decl = *original_.decl;
    std::vector<Name> labels;
    labels.reserve(decl.params.size());
    for (const Param& param : decl.params) labels.push_back(param.label);
    const bool is_setter = original_.accessor == AccessorKind::kSet;

    absl::Status status;
    for (const bool has_labels : {false, true}) {
      SyntheticDerivativeAttribute synthetic(sema_, decl, signature_);
      synthetic.arguments.original = {
          .name = decl.name,
          .has_labels = has_labels && !labels.empty(),
          .accessor = is_setter ? AccessorKind::kSet : AccessorKind::kNone,
          .labels = labels,
          .name_span = decl.name_span,
          .span = decl.name_span};
      if (!CheckOriginal(synthetic.check)) {
        status = ConvertCheckFailure(synthetic.checked);
      } else if (synthetic.checked.original != &original_) {
        status = MakeStubError("another declaration shadows it");
      } else {
        plan_.original_name = has_labels ? GetFullName(original_) : GetBaseName(original_);
        return absl::OkStatus();
      }
    }
    return status;
  }

  Sema& sema_;
  AttributeChecker& attributes_;
  const Function& original_;
  Function signature_;  // The original under the derivative's signature.
  StubPlan plan_;
  const Decl& decl_context_;
  std::vector<uint32_t> wrt_;
};

}  // namespace

absl::StatusOr<StubPlan> PlanStub(Checker::State& state, const Function& original, Span span,
                                  const StubRequest& request) {
  const std::string_view rejection_reason = ExplainUnsupportedOriginal(state.sema, original);
  if (!rejection_reason.empty()) return MakeStubError(rejection_reason);
  absl::StatusOr<std::vector<uint32_t>> wrt = ResolveWrt(original, request.wrt);
  if (!wrt.ok()) return wrt.status();
  return StubPlanner(state, original, request.kind).Run(span, *std::move(wrt));
}

}  // namespace derivcheck
