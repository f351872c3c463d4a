#include "service/queries.h"
#include "tools/cli/commands.h"
#include "tools/cli/file_argument.h"
#include "tools/query_json/render_query.h"
#include "typecheck/queries/decl_search.h"

namespace derivcheck {
namespace {

class ExplainCommand : public Command {
 public:
  void DeclareArguments(Arguments& arguments) override {
    arguments.AddPositionals(
        "SUBJECT", subjects_,
        "FILE:LINE, FILE, the NAME of a type or function, FILE:NAME, or the CODE of a diagnostic");
    arguments.AddFlag("--list", lists_codes_, "List all diagnostic codes");
    arguments.AddChoice("--format", format_, {"text", "json"}, "The output format (default: text)");
    arguments.AddProjectSettings(settings_);
  }

  ExitCode Run() override {
    if (subjects_.size() != (lists_codes_ ? 0U : 1U))
      return PrintError("expected one SUBJECT, or --list");
    if (lists_codes_) return Print(is_json() ? RenderCodeListJson() : RenderCodeListText());
    const std::string& subject = subjects_[0];
    if (const std::optional<Code> code = FindCode(subject)) {
      return Print(is_json() ? RenderPageJson(*code) : RenderPageText(*code));
    }
    file_ = OpenFileArgument(subject, std::move(settings_));
    if (absl::IsNotFound(file_.status()) && subject.find_first_of("./:") == std::string::npos) {
      return PrintError(absl::StrCat(file_.status().message(), "; the nearest diagnostic code is '",
                                     FindClosestCode(subject), "'"));
    }
    return file_.ok() ? ExplainSource() : PrintError(file_.status());
  }

 private:
  bool is_json() const { return format_ == "json"; }

  // Returns the line that the subject names, unless it has attributes, which take precedence.
  std::optional<Span> FindLineWithoutAttributes(const ParsedFile& file) const {
    const uint32_t line = file_->line.value_or(0);
    if (file_->decl != nullptr || line == 0 || line > file.source->GetLineCount() ||
        !FindAttributesOnLine(file, line).empty())
      return std::nullopt;
    return file.source->GetLineSpan(line);
  }

  // Returns the type that the subject refers to, or null.
  const Decl* FindSubjectType() const {
    if (file_->decl != nullptr) return IsConcreteNominal(*file_->decl) ? file_->decl : nullptr;
    const ParsedFile& file = *file_->project->workspace().Parsed(file_->path);
    const std::optional<Span> line = FindLineWithoutAttributes(file);
    return line ? FindNominalByHeader(file, *line) : nullptr;
  }

  std::vector<BodyExplanation> ExplainSubjectBody() const {
    if (file_->decl != nullptr) return {};
    Workspace& workspace = file_->project->workspace();
    const ParsedFile& file = *workspace.Parsed(file_->path);
    const std::optional<Span> line = FindLineWithoutAttributes(file);
    return line ? ExplainBody(workspace.checker(), file, *line) : std::vector<BodyExplanation>();
  }

  ExitCode ExplainSource() const {
    Workspace& workspace = file_->project->workspace();
    if (const Decl* nominal = FindSubjectType()) {
      const TypeExplanation explanation = ExplainType(workspace.checker(), *nominal);
      return Print(is_json() ? RenderTypeExplanationJson(explanation)
                             : RenderTypeExplanationText(explanation));
    }
    if (const std::vector<BodyExplanation> bodies = ExplainSubjectBody(); !bodies.empty())
      return Print(is_json() ? RenderBodyExplanationsJson(bodies)
                             : RenderBodyExplanationsText(bodies));
    const absl::StatusOr<std::vector<Explanation>> explanations =
        file_->decl != nullptr ? Explain(workspace, *file_->decl)
                               : Explain(workspace, file_->path, file_->line);
    if (!explanations.ok()) return PrintError(explanations.status());
    if (is_json()) return Print(RenderExplanationsJson(*explanations));
    if (explanations->empty())
      PrintMessage(absl::StrCat("'", subjects_[0], "' has no attribute to explain"));
    return Print(RenderExplanationsText(*explanations));
  }

  std::vector<std::string> subjects_;
  bool lists_codes_ = false;
  std::string format_;
  std::vector<Assignment> settings_;
  absl::StatusOr<FileArgument> file_;
};

}  // namespace

Subcommand MakeExplainSubcommand() {
  return {"explain", "Explain an attribute, the tangent of a type, or a diagnostic code",
          std::make_unique<ExplainCommand>(), R"(Examples:
  derivcheck explain Loss.swift:12    The attribute, type or body on line 12
  derivcheck explain Loss.swift       Every attribute in the file
  derivcheck explain Model            The TangentVector of a type, property by property
  derivcheck explain missing-reverse  The code in brackets at the end of a diagnostic
  derivcheck explain --list           All codes)"};
}

}  // namespace derivcheck
