#include "absl/strings/str_split.h"
#include "diagnostics/render/unicode.h"
#include "service/queries.h"
#include "tools/cli/commands.h"
#include "tools/cli/file_argument.h"
#include "tools/query_json/render_query.h"

namespace derivcheck {
namespace {

// A stub contains the user's text, so control characters are escaped for a terminal.
std::string MakePrintableLines(std::string_view text) {
  std::string out;
  for (const std::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    absl::StrAppend(&out, MakePrintable(line), "\n");
  }
  return out;
}

class StubCommand : public Command {
 public:
  void DeclareArguments(Arguments& arguments) override {
    arguments.AddOption("ORIGINAL", original_, "",
                        "NAME, FILE:NAME, or FILE:LINE with any line of the original's header");
    arguments.AddOption(
        "--wrt", wrt_, "LIST",
        "Parameters by name or index, as in self,x (default: those of the original's "
        "@differentiable attribute, or all that can be differentiated)");
    arguments.AddChoice("--kind", kind_, {"vjp", "jvp"},
                        "Return a pullback (vjp, the default) or a differential (jvp)");
    arguments.AddChoice("--format", format_, {"text", "json"}, "The output format (default: text)");
    arguments.AddProjectSettings(settings_);
  }

  ExitCode Run() override {
    file_ = OpenFileArgument(original_, std::move(settings_));
    if (!file_.ok()) return PrintError(file_.status());
    if (!file_->line && file_->decl == nullptr) {
      return PrintError(
          absl::StrCat("add the original's line or name, as in '", original_, ":12'"));
    }
    Workspace& workspace = file_->project->workspace();
    const StubRequest request{
        kind_ == "vjp" ? LinearMapKind::kPullback : LinearMapKind::kDifferential, SplitWrt(wrt_)};
    const absl::StatusOr<DerivativeStub> stub =
        file_->line ? Stub(workspace, file_->path, *file_->line, request)
                    : Stub(workspace, *file_->decl, request);
    if (!stub.ok()) return PrintError(stub.status());
    if (format_ == "json") return Print(RenderStubJson(*stub));
    PrintMessage(absl::StrCat("insert this after line ", stub->insert_after_line,
                              file_->line ? "" : " of " + file_->path,
                              stub->needs_import ? ", and import _Differentiation" : ""));
    return Print(IsStdoutTerminal() ? MakePrintableLines(stub->text) : stub->text);
  }

 private:
  std::string original_;
  std::string wrt_;
  std::string kind_;
  std::string format_;
  std::vector<Assignment> settings_;
  absl::StatusOr<FileArgument> file_;
};

}  // namespace

Subcommand MakeStubSubcommand() {
  return {"stub", "Print a @derivative declaration for a function", std::make_unique<StubCommand>(),
          R"(Examples:
  derivcheck stub Loss.swift:12                     A VJP for the function on line 12
  derivcheck stub Loss.swift:12 --wrt x --kind jvp  A JVP, with respect to x only
  derivcheck stub 'Model.loss(_:)'                  A VJP for a function, by name

No file is changed. The insertion point is printed on standard error.)"};
}

}  // namespace derivcheck
