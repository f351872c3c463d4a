// Prints one phase of the body checker for some files, which form one module.
// docs/bodies.md describes the formats.

#include <iostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ast/ast_printer.h"
#include "ast/walker.h"
#include "ir/printer.h"
#include "ir/verifier.h"
#include "project/disk.h"
#include "service/workspace.h"
#include "typecheck/analysis/descriptions.h"
#include "typecheck/checker_state.h"

namespace derivcheck {
namespace {

std::string FormatPosition(const SourceFile& source, uint32_t offset) {
  const Position position = source.GetPosition(offset);
  return absl::StrCat(position.line, ":", position.column);
}

void DumpTypes(Sema& sema, const InferenceResult& types) {
  const Decl& owner = *types.body->owner;
  const TypePrinter printer(sema, owner);
  const auto dump_expr = [&](const Expr& expr) {
    const ExprInfo& info = types[expr];
    const std::string_view text = owner.file->source->GetText(expr.span);
    if (info.type == nullptr && info.unknown_reason == nullptr) return true;
    std::cout << FormatPosition(*owner.file->source, expr.anchor) << " "
              << text.substr(0, text.find('\n')) << " : ";
    if (info.unknown_reason != nullptr) {
      std::cout << "<" << info.unknown_reason->reason << ">\n";
      return false;
    }
    std::cout << printer.Print(info.type);
    if (info.converted_type != nullptr && info.converted_type != info.type)
      std::cout << " as " << printer.Print(info.converted_type);
    const Decl* decl = info.reference != nullptr ? info.reference->decl : nullptr;
    if (decl != nullptr && IsCallable(*decl)) {
      std::cout << " = " << DescribeFunction(sema, sema.functions.GetFunction(*decl))
                << (sema.modules.IsEmbedded(*decl)
                        ? absl::StrCat(" in ", sema.modules.GetParentModule(*decl).name)
                        : absl::StrCat(" at ",
                                       FormatPosition(*decl->file->source, decl->name_span.begin)));
    }
    std::cout << "\n";
    return true;
  };
  Walk(*types.body->block, dump_expr, [](const Stmt&) { return true; });
}

void DumpProcedure(Sema& sema, const ir::Unit& unit, ir::ProcedureId id, const Activity* activity) {
  const TypePrinter printer(sema, *unit.procedures[id].decl);
  const auto annotate = [&](ir::ValueId value) -> std::string {
    if (activity == nullptr) return "";
    if (activity->IsActive(value)) return " {active}";
    if (activity->GetActivity(value) == Certainty::kPossible) return " {possibly active}";
    if (activity->IsVaried(value)) return " {varied}";
    return activity->IsUseful(value) ? " {useful}" : "";
  };
  std::cout << ir::PrintProcedure(
      unit, id,
      {[&](Type type) { return printer.Print(type); },
       [](const Function& function) { return GetFullName(function); }, annotate});
}

// Returns false if the IR of some body is malformed.
bool DumpBodies(Checker::State& state, std::string_view phase, List<const Decl*> decls) {
  bool is_valid = true;
  UnitCache& units = state.analysis.units;
  for (const Decl* decl : decls) {
    if (decl->IsTypeContext() || decl->IsStorage()) {
      is_valid &= DumpBodies(state, phase, decl->members);
      continue;
    }
    Arena arena;
    const bool is_function = IsCallable(*decl) || decl->Is(DeclKind::kAccessor);
    const Body* body = is_function ? state.sema.bodies.ParseFunctionBody(*decl, arena) : nullptr;
    if (body == nullptr) continue;
    std::cout << "// " << GetFullName(state.sema.functions.GetFunction(*decl)) << "\n";
    if (phase == "ast") {
      std::cout << PrintBody(*body);
    } else if (phase == "types") {
      DumpTypes(state.sema, state.inference.InferBody(*body, arena));
    } else if (const ir::Unit* unit = units.FindUnit(decl)) {
      for (ir::ProcedureId id = 0; id < unit->procedures.size(); ++id)
        DumpProcedure(state.sema, *unit, id, nullptr);
      const absl::Status status = ir::VerifyUnit(*unit);
      if (!status.ok()) std::cerr << status << "\n";
      is_valid &= status.ok();
    }
  }
  return is_valid;
}

class ActivityDumper : public TaskObserver {
 public:
  void VisitTask(const TaskAnalysis& analysis, std::vector<Diagnostic>& /*diagnostics*/) override {
    const Activity activity(analysis.procedure, analysis.task.config, analysis.spaces,
                            analysis.context.tangents);
    std::cout << "// " << DescribeProcedure(analysis.context.sema, analysis.procedure) << " wrt";
    for (uint32_t index : ListIndices(analysis.task.config.parameters)) std::cout << " %" << index;
    std::cout << "\n";
    DumpProcedure(analysis.context.sema, *analysis.task.unit, analysis.task.procedure_id,
                  &activity);
  }
};

int Run(std::span<char*> arguments) {
  const std::string_view phase = arguments.empty() ? "" : arguments[0];
  if (arguments.size() < 2 ||
      (phase != "ast" && phase != "types" && phase != "ir" && phase != "activity")) {
    std::cerr << "usage: dump ast|types|ir|activity FILE...\n";
    return 2;
  }
  Workspace workspace;
  for (const std::string path : arguments.subspan(1)) {
    const auto file = ReadFile(path);
    if (!file.ok()) {
      std::cerr << file.status() << "\n";
      return 2;
    }
    workspace.SetFile("Main", path, file->text);
  }
  bool is_valid = true;
  for (const char* path : arguments.subspan(1)) {
    const std::vector<DeclRange> ranges = {{workspace.Parsed(path)}};
    Checker::State& state = workspace.checker().state();
    if (phase == "activity") {
      ActivityDumper dumper;
      TaskScheduler(state.analysis, state.conversion_candidates, dumper).Run(ranges);
    } else {
      is_valid &= DumpBodies(state, phase, ranges[0].decls());
    }
  }
  return is_valid ? 0 : 1;
}

}  // namespace
}  // namespace derivcheck

int main(int argc, char** argv) { return derivcheck::Run({argv + 1, argv + argc}); }
