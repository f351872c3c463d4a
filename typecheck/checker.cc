#include "typecheck/checker.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "typecheck/autodiff/attribute_checker.h"
#include "typecheck/autodiff/differentiable_conformance.h"
#include "typecheck/autodiff/differentiable_witnesses.h"
#include "typecheck/autodiff/function_types.h"
#include "typecheck/autodiff/misspelled_attributes.h"
#include "typecheck/autodiff/non_nominal_extension.h"
#include "typecheck/autodiff/overrides.h"
#include "typecheck/checker_state.h"

namespace derivcheck {
namespace {

class DeclRangeChecker {
 public:
  DeclRangeChecker(Sema& sema, AttributeChecker& attributes, ConformanceChecker& conformances,
                   const DeclRange& range)
      : sema_(sema), attributes_(attributes), conformances_(conformances), range_(range) {}

  FileCheckResult Run() && {
    const Decl* previous_top_level = nullptr;
    for (const Decl* attached_decl : range_.attributed_decls()) {
      const Decl& top_level = GetTopLevelDecl(*attached_decl);
      if (std::exchange(previous_top_level, &top_level) != &top_level) {
        if (std::optional<Diagnostic> error = DiagnoseNonNominalExtension(sema_, top_level)) {
          collector_.diagnostics.push_back(*std::move(error));
        }
      }
      CheckAttributes(*attached_decl);
    }
    for (const TypeAttributeUse& use : range_.type_attributes())
      CheckTypeAttribute(sema_, use, collector_);
    CheckAttributeNames();
    for (const Decl* context : range_.inheriting_decls()) {
      CheckConformances(*context);
      CheckOverrides(sema_, attributes_, conformances_, *context, collector_);
    }
    CheckFieldsOfCrossFileConformances(sema_, range_.decls(), collector_);
    for (const Decl* decl : range_.decls()) {
      if (decl->Is(DeclKind::kExtension) && decl->inherited.empty())
        CheckOverrides(sema_, attributes_, conformances_, *decl, collector_);
    }
    for (const auto& [location, reason] : collector_.unverified_conformances)
      AddUnverified(Unverified::Subject::kConformance, location, *reason);
    for (const auto& [location, reason] : collector_.unverified_function_types)
      AddUnverified(Unverified::Subject::kFunctionType, location, *reason);
    result_.diagnostics = std::move(collector_.diagnostics);
    return std::move(result_);
  }

 private:
  void CheckAttributes(const Decl& attached_decl) {
    for (const Attribute& attribute : attached_decl.attributes) {
      if (attribute.kind == AttributeKind::kNoDerivative)
        CheckNoDerivative(attached_decl, attribute, collector_);
      if (!IsDifferentiationAttribute(attribute)) continue;
      const CheckedAttribute& checked = attributes_.GetCheckedAttribute(attached_decl, attribute);
      collector_.diagnostics.insert(collector_.diagnostics.end(), checked.diagnostics.begin(),
                                    checked.diagnostics.end());
      ++result_.attributes;
      if (checked.verdict == Verdict::kUnverified) {
        AddUnverified(Unverified::Subject::kAttribute, MakeLocation(attached_decl, attribute.span),
                      *checked.unknown_reason);
      }
    }
  }

  void CheckAttributeNames() {
    for (const SimilarAttribute& attribute : range_.similar_attributes()) {
      const Tristate is_undeclared = IsUndeclaredAttribute(sema_, *range_.file, attribute);
      if (is_undeclared.no()) continue;
      ++result_.attributes;
      if (is_undeclared.yes()) {
        collector_.diagnostics.push_back(DiagnoseMisspelledAttribute(*range_.file, attribute));
      } else {
        AddUnverified(Unverified::Subject::kAttribute, {range_.file->source, attribute.name_span},
                      *is_undeclared.unknown_reason());
      }
    }
  }

  void CheckConformances(const Decl& context) {
    if (!context.Is(DeclKind::kProtocol)) {
      for (const Decl* inherited : sema_.inheritance.GetDirectlyInheritedDecls(context)) {
        const Unknown* reason = sema_.inheritance.FindIncompleteHierarchyReason(
            inherited->Is(DeclKind::kClass) ? context : *inherited);
        if (reason == nullptr) continue;
        AddUnverified(Unverified::Subject::kConformance, GetConformanceLocation(context), *reason);
        return;
      }
    }
    for (const auto& [protocol, resolutions] : conformances_.GetCheckedConformances(context)) {
      if (protocol == sema_.GetDifferentiableProtocol())
        CheckDifferentiableConformance(sema_, context, collector_);
      CheckWitnesses(sema_, context, *protocol, resolutions, collector_);
    }
  }

  void AddUnverified(Unverified::Subject subject, Location location, const Unknown& reason) {
    Unverified& unverified =
        result_.unverified.emplace_back(Unverified{location, subject, std::string(reason.reason)});
    if (reason.origin != Unknown::Origin::kImport) return;
    // Prefer the file's own missing imports, which are the most likely cause.
    const FileScope& scope = sema_.modules.GetFileScope(*range_.file);
    unverified.missing_modules = scope.missing.empty()
                                     ? sema_.modules.GetMissingImports(*scope.module)
                                     : List<Name>(scope.missing);
  }

  Sema& sema_;
  AttributeChecker& attributes_;
  ConformanceChecker& conformances_;
  const DeclRange& range_;
  DiagnosticCollector collector_;
  FileCheckResult result_;
};

}  // namespace

void FileCheckResult::Append(FileCheckResult other) {
  attributes += other.attributes;
  std::ranges::move(other.diagnostics, std::back_inserter(diagnostics));
  std::ranges::move(other.unverified, std::back_inserter(unverified));
}

Checker::Checker(const Program& program) : state_(std::make_unique<State>(program)) {}

Checker::~Checker() = default;

const Program& Checker::program() const { return state_->sema.program; }

void Checker::CheckBodies(const DeclRange& range) {
  if (program().options.skip_bodies) return;
  if (!state_->scheduler) state_->scheduler.emplace(state_->MakeScheduler());
  state_->scheduler->CheckRanges({&range, 1});
}

BodyFindings Checker::TakeBodyFindings() {
  if (!state_->scheduler) return {};
  BodyFindings findings = std::move(*state_->scheduler).Finish();
  state_->scheduler.reset();
  return findings;
}

FileCheckResult Checker::Check(const DeclRange& range) {
  FileCheckResult result =
      DeclRangeChecker(state_->sema, state_->attributes, state_->conformances, range).Run();
  state_->hazards.Check(range, result.diagnostics);
  return result;
}

}  // namespace derivcheck
