#include "typecheck/autodiff/transpose_attribute.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "typecheck/autodiff/original_lookup.h"
#include "typecheck/autodiff/wrt_set.h"

namespace derivcheck {
namespace {

class TransposeCheck {
 public:
  explicit TransposeCheck(AttributeCheck& check)
      : check_(check),
        sema_(check.sema),
        checked_(check.checked),
        entries_(check.arguments().wrt),
        is_wrt_self_(!entries_.empty() && entries_[0].kind == WrtEntry::Kind::kSelf) {}

  bool Run() {
    if (!check_.CheckAttachedToFunction() || !CheckModuleImport()) return false;
    checked_.derivative = &sema_.functions.GetFunction(check_.attached_decl());
    checked_.derivative_signature = transpose().signature;
    if (!check_.CheckSignatureTypes(transpose()) || !CheckEntries() || !CheckSelf() ||
        !ComputeOriginalType() ||
        !CheckLinear(checked_.expected_original_type->result, check_.GetAttributeLocation(),
                     "the original's result") ||
        !CheckQualifier(check_) || !CheckOriginal(check_) || !check_.CheckOpaqueResult()) {
      return false;
    }
    const std::vector<uint32_t> ordered_wrt =
        OrderSelfFirst(*checked_.expected_original_type, checked_.wrt);
    for (size_t i = 0; i < ordered_wrt.size(); ++i) {
      if (!CheckLinear(checked_.expected_original_type->parameters[ordered_wrt[i]].type,
                       check_.GetLocation(entries_[i].span), "a parameter in 'wrt:'")) {
        return false;
      }
    }
    return is_wrt_self_ || check_.CheckStatic();
  }

 private:
  const Function& transpose() const { return *checked_.derivative; }

  // The compiler requires the import in no particular file, but crashes if no file of the module
  // has it.
  bool CheckModuleImport() {
    const std::vector<const ParsedFile*>& files =
        sema_.modules.GetParentModule(check_.attached_decl()).input->files;
    return std::ranges::any_of(files,
                               [&](const ParsedFile* file) {
                                 return sema_.modules.GetFileScope(*file).imports_differentiation;
                               }) ||
           check_.CheckImport();
  }

  bool RejectSelf() {
    const Type context = transpose().context;
    return check_.Reject(Diagnose<Code::kTransposeOfSelf>(
        check_.GetAttributeLocation(),
        context == nullptr ? "Self" : check_.spaces().Print(context)));
  }

  bool CheckEntries() {
    if (is_wrt_self_ && transpose().has_self) return RejectSelf();
    if (entries_.empty()) {
      return check_.Reject(Diagnose<Code::kNothingToDifferentiate>(
          check_.GetAttributeLocation(), check_.arguments().original.name,
          "'@transpose' infers nothing, so list the indices in 'wrt:'"));
    }
    std::vector<std::optional<uint32_t>> positions(entries_.size());
    for (size_t i = 0; i < entries_.size(); ++i) {
      if (entries_[i].kind != WrtEntry::Kind::kSelf) positions[i] = entries_[i].index;
    }
    // In a member, the compiler accepts the index of `self`, and then finds no original.
    const size_t parameter_count = transpose().declared_parameters().size() +
                                   (transpose().context != nullptr) + entries_.size() - 1 -
                                   is_wrt_self_;
    for (size_t i = 0; i < entries_.size(); ++i) {
      if (!CheckWrtEntry(check_, i, positions, parameter_count)) return false;
    }
    Type result = transpose().result;
    if (result->Is(TypeKind::kDependentMember) && !result->IsTypeParameter())
      result = check_.spaces().environment().Reduce(result);
    results_ = result->Is(TypeKind::kTuple) ? TypeList(result->args.begin(), result->args.end())
                                            : TypeList{result};
    return !result->IsUnknown() || check_.MarkUnverified(result->unknown);
  }

  bool CheckSelf() {
    if (!is_wrt_self_) return true;
    if (transpose().context == nullptr || results_.empty()) return RejectSelf();
    // The compiler compares the two without any requirements.
    const Type first = results_[0]->GetPlainType();
    const Tristate is_first =
        first->IsTypeParameter()
            ? Tristate(first == transpose().context)
            : sema_
                  .GetEnvironment(sema_.signatures.GetGenericSignature(*transpose().owner),
                                  check_.attached_decl())
                  .AreTypesEqual(first, transpose().context);
    return is_first.yes() ||
           (is_first.no() ? RejectSelf() : check_.MarkUnverified(is_first.unknown_reason()));
  }

  // Computes the original's type: the transpose's results become parameters, and its last parameter
  // becomes the result.
  bool ComputeOriginalType() {
    const List<Parameter> transpose_parameters = transpose().declared_parameters();
    if (transpose_parameters.empty() || results_.size() < entries_.size()) {
      return check_.Reject(Diagnose<Code::kTransposeShape>(
          check_.GetAttributeLocation(), check_.attached_decl().name,
          transpose_parameters.empty() ? "takes nothing" : "returns too few"));
    }
    std::vector<Parameter> parameters(transpose_parameters.begin(), transpose_parameters.end() - 1);
    std::vector<uint32_t> wrt;
    for (size_t i = is_wrt_self_ ? 1 : 0; i < entries_.size(); ++i) {
      const uint32_t index = std::min<uint32_t>(entries_[i].index, parameters.size());
      parameters.insert(parameters.begin() + index, {.type = results_[i]->GetPlainType()});
      wrt.push_back(index);
    }
    Function signature = transpose();
    if (is_wrt_self_) wrt.push_back(parameters.size());
    if (is_wrt_self_) parameters.push_back({.name = "self", .type = signature.context});
    if (signature.has_self) parameters.push_back(signature.parameters.back());
    signature.has_self |= is_wrt_self_;
    signature.parameters = sema_.types.arena().Copy(parameters);
    signature.result = transpose_parameters.back().type;
    // The compiler drops the effects of a member when it computes the original's type.
    if (signature.context != nullptr) signature.thrown = sema_.GetNeverType();
    checked_.expected_original_type = sema_.types.arena().New(signature);
    checked_.wrt = sema_.types.arena().Copy(wrt);
    checked_.results = {sema_.types.arena().New<SemanticResult>({.type = signature.result}), 1};
    return true;
  }

  bool CheckLinear(Type type, Location location, std::string_view description) {
    const TangentSpaces spaces = check_.spaces();
    const Tristate is_linear = spaces.IsLinear(type);
    if (!is_linear.no())
      return is_linear.yes() || check_.MarkUnverified(is_linear.unknown_reason());
    return check_.Reject(
        Diagnose<Code::kNotLinear>(location, description, spaces.ExplainNotLinear(type)));
  }

  AttributeCheck& check_;
  Sema& sema_;
  CheckedAttribute& checked_;
  List<WrtEntry> entries_;
  bool is_wrt_self_;
  TypeList results_;
};

}  // namespace

bool CheckTranspose(AttributeCheck& check) { return TransposeCheck(check).Run(); }

}  // namespace derivcheck
