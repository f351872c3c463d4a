#include "gradcheck/source_writer.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gradcheck/function_builder.h"
#include "gradcheck/source_rewriting.h"
#include "typecheck/sema/type_printer.h"

namespace derivcheck::gradcheck {
namespace {

bool IsEnabled(const Route& route) { return route.build_error.empty(); }

void AddWithCallees(const ModulePlan& plan, FunctionId id, std::set<FunctionId>& functions) {
  if (!functions.insert(id).second) return;
  for (const FunctionId callee : plan.functions[id].callees)
    AddWithCallees(plan, callee, functions);
}

// Statements that define `probe` with its enabled routes.
std::string PrintProbe(const ModulePlan& plan, const Probe& probe) {
  std::string text = absl::StrCat("  let probe = Gradcheck.Probe(", QuoteString(probe.name), ", ",
                                  GetFunctionName(probe.original), ")\n", probe.setup);
  for (const Route& route : probe.routes) {
    if (IsEnabled(route))
      absl::StrAppend(&text, "  probe.addRoute(.", route.kind, ", ",
                      GetFunctionName(route.function), ")\n");
  }
  for (const Code code : plan.attributes[probe.attribute_index].ignored_codes) {
    absl::StrAppend(&text, "  probe.ignore(", QuoteString(Describe(code).code), ")\n");
  }
  return text;
}

std::set<FunctionId> CollectEnabledFunctions(const ModulePlan& plan, const Probe& probe) {
  std::set<FunctionId> functions;
  for (const Route& route : probe.routes) {
    if (IsEnabled(route)) functions.merge(CollectFunctions(plan, probe, route));
  }
  return functions;
}

std::string PrintImports(const std::set<Name>& modules) {
  std::string text;
  for (const Name module : modules)
    absl::StrAppend(&text, "import ", PrintIdentifier(module), "\n");
  return text;
}

}  // namespace

std::set<FunctionId> CollectFunctions(const ModulePlan& plan, const Probe& probe,
                                      const Route& route) {
  std::set<FunctionId> functions;
  for (const FunctionId id : {probe.original, route.function}) AddWithCallees(plan, id, functions);
  for (const FunctionId id : probe.setup_callees) AddWithCallees(plan, id, functions);
  return functions;
}

std::string GetRunFunctionName(const ModulePlan& plan) {
  return absl::StrCat(kGeneratedPrefix, "run_", plan.module_name);
}

InstrumentedModule InstrumentModule(const ModulePlan& plan,
                                    std::span<const ParsedFile* const> files,
                                    bool needs_entry_point) {
  std::set<FunctionId> used;
  std::string registry;
  std::string registrations;
  for (size_t index = 0; index < plan.probes.size(); ++index) {
    std::set<FunctionId> functions = CollectEnabledFunctions(plan, plan.probes[index]);
    if (functions.empty()) continue;
    used.merge(functions);
    const std::string name = absl::StrCat(kGeneratedPrefix, "probe", index);
    absl::StrAppend(&registry, "private func ", name, "() -> Gradcheck.Probe {\n",
                    PrintProbe(plan, plan.probes[index]), "  return probe\n}\n");
    absl::StrAppend(&registrations, "  runner.run(", index, ", ", name, ")\n");
  }
  absl::StrAppend(&registry, "public func ", GetRunFunctionName(plan), "() {\n",
                  registrations.empty() ? "" : "  let runner = Gradcheck.Runner()\n", registrations,
                  "}\n");

  struct Addition {
    std::set<Name> imports;
    std::string text;
    bool needs_private_access = false;
  };
  std::map<const ParsedFile*, Addition> additions;
  for (const FunctionId id : used) {
    const GeneratedFunction& function = plan.functions[id];
    Addition& addition = additions[function.file];
    addition.imports.insert(function.imports.begin(), function.imports.end());
    addition.needs_private_access |= function.needs_private_access;
    absl::StrAppend(&addition.text, "#sourceLocation(file: \"", GetFunctionName(id),
                    "\", line: 1)\n", function.text, "#sourceLocation()\n");
  }

  InstrumentedModule module;
  std::optional<size_t> script_index;
  bool has_main_type = false;
  for (size_t index = 0; index < files.size(); ++index) {
    has_main_type |= HasMainType(*files[index]);
    if (IsMainFile(*files[index]) || (!script_index && files[index]->has_top_level_code))
      script_index = index;
  }
  // swiftc compiles a single file as a script.
  if (needs_entry_point && files.size() == 1 && !has_main_type) script_index = 0;
  module.script_index = script_index.value_or(0);
  Addition& entry = additions[files[module.script_index]];
  entry.text += registry;
  if (script_index) {
    module.entry_point = InstrumentedModule::EntryPoint::kScript;
    absl::StrAppend(&entry.text, GetRunFunctionName(plan), "()\n");
  } else if (has_main_type || needs_entry_point) {
    module.entry_point = InstrumentedModule::EntryPoint::kMainType;
    absl::StrAppend(&entry.text, "@main enum ", kGeneratedPrefix, "main { static func main() { ",
                    GetRunFunctionName(plan), "() } }\n");
  }

  for (const ParsedFile* file : files) {
    Addition& addition = additions[file];
    std::string text = RewriteSource(*file, files,
                                     {.widens_private_access = addition.needs_private_access,
                                      .is_script = script_index && file == files[*script_index]});
    if (!addition.text.empty()) {
      addition.imports.insert({"_Differentiation", kRuntimeModule});
      for (const Import& import : file->imports) {
        if (import.member.empty()) addition.imports.erase(import.module);
      }
      absl::StrAppend(&text, "\n", PrintImports(addition.imports), addition.text);
    }
    module.texts.push_back(std::move(text));
  }
  return module;
}

std::string WriteTestFile(const ModulePlan& plan, const SamplingOptions& options,
                          bool imports_module, std::vector<std::string>& omitted_probes) {
  std::set<FunctionId> used;
  std::string tests;
  for (size_t index = 0; index < plan.probes.size(); ++index) {
    const Probe& probe = plan.probes[index];
    std::set<FunctionId> functions = CollectEnabledFunctions(plan, probe);
    if (functions.empty() || std::ranges::any_of(functions, [&](FunctionId id) {
          return plan.functions[id].needs_private_access;
        })) {
      omitted_probes.push_back(probe.name);
      continue;
    }
    used.merge(functions);
    absl::StrAppend(&tests, "\n@Test(", QuoteString(probe.name), ") func checkProbe", index,
                    "() {\n", PrintProbe(plan, probe), "  expectPass(probe)\n}\n");
  }
  std::set<Name> imports = {"Testing", "_Differentiation"};
  std::string functions;
  for (const FunctionId id : used) {
    imports.insert(plan.functions[id].imports.begin(), plan.functions[id].imports.end());
    absl::StrAppend(&functions, "\nprivate ", plan.functions[id].text);
  }
  // The names must differ from those of a later run that instruments the test's own module.
  for (std::string* text : {&tests, &functions})
    absl::StrReplaceAll({{kGeneratedPrefix, "generated_"}}, text);
  return absl::StrCat(
      kTestFileHeader, " Do not edit.\n\n", PrintImports(imports),
      imports_module ? absl::StrCat("@testable import ", PrintIdentifier(plan.module_name), "\n")
                     : "",
      "\n@Suite(.serialized) struct GradcheckTests {\n", tests, R"(
private func expectPass(_ probe: Gradcheck.Probe, sourceLocation: Testing.SourceLocation = #_sourceLocation) {
  let options = Gradcheck.Options(sampleCount: )",
      options.sample_count == 0 ? "nil" : absl::StrCat(options.sample_count),
      ", seed: ", options.seed, ", timeout: ", options.timeout_seconds, R"swift()
  let outcome = Gradcheck.check(probe, options)
  let details = ([outcome.message] + outcome.notes).joined(separator: "\n")
  if outcome.status == "unverified" {
    withKnownIssue { Issue.record("unverified: \(details)", sourceLocation: sourceLocation) }
  } else if outcome.status != "passed" {
    Issue.record("\(outcome.status): \(details)", sourceLocation: sourceLocation)
  }
}
}
)swift",
      functions, "\n// The runtime library.\n\n", kRuntimeSource);
}

}  // namespace derivcheck::gradcheck
