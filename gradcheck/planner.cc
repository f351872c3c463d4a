#include "gradcheck/planner.h"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <map>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gradcheck/call_generator.h"
#include "gradcheck/instantiation.h"
#include "gradcheck/source_writer.h"
#include "service/ignore_comment.h"
#include "typecheck/autodiff/wrt_set.h"
#include "typecheck/checker_state.h"
#include "typecheck/queries/source_lookup.h"

namespace derivcheck::gradcheck {
namespace {

std::string GetQualifiedName(Sema& sema, const Function& function) {
  if (function.owner == nullptr) return GetFullName(function);
  return absl::StrCat(sema.nominals.GetQualifiedName(*function.owner), ".", GetFullName(function));
}

bool MatchesFilter(Sema& sema, const CheckedAttribute& attribute, const std::string& filter) {
  const std::string pattern = absl::StrCat("*", filter, "*");
  return std::ranges::any_of(
      std::array{attribute.original, attribute.derivative}, [&](const Function* function) {
        return function != nullptr &&
               fnmatch(pattern.c_str(), GetQualifiedName(sema, *function).c_str(), 0) == 0;
      });
}

// Empty if the kind of attribute and function can be run.
std::string_view ExplainUnsupported(const CheckedAttribute& attribute) {
  if (attribute.Is(AttributeKind::kTranspose)) return "gradcheck does not run transposes";
  const Function& signature = *attribute.expected_original_type;
  if (signature.effects.is_async || attribute.original->effects.is_async)
    return "gradcheck does not run 'async' functions";
  if (signature.parameters.size() != attribute.original->parameters.size())
    return "the original returns a function";
  const auto plain_closure_count =
      std::ranges::count_if(signature.parameters, [](const Parameter& parameter) {
        const Type type = GetArgumentType(parameter);
        return type->Is(TypeKind::kFunction) && (type->bits & kDifferentiableFunction) == 0;
      });
  return plain_closure_count > 1
             ? "it takes several closures, which may have to be a function and its derivative"
             : "";
}

class ModulePlanner {
 public:
  ModulePlanner(Sema& sema, ModuleScope& module, ModulePlan& plan)
      : context_(sema, module, plan), samplers_(context_), instantiator_(context_, samplers_) {}

  void AddAttribute(const CheckedAttribute& attribute, std::vector<Code> ignored_codes) {
    context_.file = attribute.attached_decl->file;
    context_.plan.attributes.push_back(
        {MakeLocation(*attribute.attached_decl, attribute.syntax->span), std::move(ignored_codes)});
    for (const CheckedAttribute* accessor : {&attribute, attribute.setter}) {
      if (accessor != nullptr) AddProbes(*accessor);
    }
  }

 private:
  void MarkUnverified(std::string_view reason) {
    std::string& recorded = context_.plan.attributes.back().unverified_reason;
    if (recorded.empty()) recorded = reason;
  }

  void AddProbes(const CheckedAttribute& attribute) {
    if (const std::string_view reason = ExplainUnsupported(attribute); !reason.empty())
      return MarkUnverified(reason);
    const std::vector<TypeList> instantiations = instantiator_.FindInstantiations(
        *attribute.derivative_signature, attribute.original->owner);
    if (instantiations.empty()) {
      MarkUnverified(
          "no candidate type satisfies its generic requirements; declare a conforming type in this "
          "module under '#if GRADCHECK'");
    }
    for (const TypeList& arguments : instantiations) {
      if (const absl::Status status = AddProbe(attribute, arguments); !status.ok())
        MarkUnverified(status.message());
    }
  }

  std::string DescribeInstantiation(const GenericSignature& signature, const TypeList& arguments) {
    std::vector<std::string> bindings;
    for (size_t index = 0; index < arguments.size(); ++index) {
      const Name name = signature.params[index].name;
      bindings.push_back(absl::StrCat(
          name.empty() ? "_" : name, " = ",
          TypePrinter(context_.sema, context_.GetFileContext()).Print(arguments[index])));
    }
    return absl::StrJoin(bindings, ", ");
  }

  absl::Status AddProbe(const CheckedAttribute& attribute, const TypeList& arguments) {
    CallGenerator calls(context_, samplers_, attribute, arguments);
    Probe probe{.attribute_index = context_.plan.attributes.size() - 1,
                .instantiation = DescribeInstantiation(*attribute.derivative_signature, arguments)};
    absl::Status status;
    const auto print_call = [&](const absl::StatusOr<FunctionId>& function) {
      status.Update(function.status());
      probe.setup_callees.insert(function.value_or(0));
      return GetFunctionName(function.value_or(0)) + "()";
    };
    for (uint32_t index = 0; index < calls.parameter_types().size(); ++index) {
      const Type type = calls.parameter_types()[index];
      const std::string sampler = print_call(samplers_.GetSampler(type));
      absl::StrAppend(&probe.setup, "  probe.addParameter(",
                      QuoteString(GetParameterName(*attribute.expected_original_type, index)), ", ",
                      sampler, ", ",
                      std::ranges::binary_search(attribute.wrt, index)
                          ? print_call(samplers_.GetTangentSpace(type))
                          : "nil",
                      ")\n");
    }
    for (size_t index = 0; index < calls.outputs().size(); ++index) {
      const CallGenerator::Output& output = calls.outputs()[index];
      absl::StrAppend(&probe.setup, "  probe.addOutput(", QuoteString(output.description), ", ",
                      index < attribute.results.size()
                          ? print_call(samplers_.GetTangentSpace(output.type))
                          : "nil",
                      ")\n");
    }
    if (!status.ok()) return status;
    const absl::StatusOr<FunctionId> original = calls.BuildOriginalCall();
    if (!original.ok()) return original.status();
    probe.original = *original;

    const auto add_route = [&](std::string_view kind, const absl::StatusOr<FunctionId>& function) {
      status.Update(function.status());
      if (function.ok()) probe.routes.push_back({kind, *function});
    };
    const bool is_differential =
        attribute.derivative != nullptr && attribute.kind == LinearMapKind::kDifferential;
    if (attribute.derivative != nullptr)
      add_route(is_differential ? "differential" : "pullback", calls.BuildDerivativeCall());
    // `valueWithPullback` never uses a differential, and rejects a closure over an enum.
    const bool has_enum_input =
        attribute.derivative != nullptr && std::ranges::any_of(attribute.wrt, [&](uint32_t index) {
          const Type type = calls.parameter_types()[index];
          return type->IsNominal(DeclKind::kEnum) &&
                 type->decl != context_.sema.GetStdlibDecl("Optional");
        });
    if (!is_differential && !has_enum_input)
      add_route("compiler", calls.BuildValueWithPullbackCall());

    probe.name =
        GetQualifiedName(context_.sema, attribute.derivative != nullptr ? *attribute.derivative
                                                                        : *attribute.original);
    if (!probe.instantiation.empty()) absl::StrAppend(&probe.name, " where ", probe.instantiation);
    if (const int count = ++name_counts_[probe.name]; count > 1)
      absl::StrAppend(&probe.name, " #", count);
    context_.plan.probes.push_back(std::move(probe));
    return status;
  }

  GeneratorContext context_;
  SamplerGenerator samplers_;
  Instantiator instantiator_;
  absl::flat_hash_map<std::string, int> name_counts_;
};

std::vector<Code> FindIgnoredCodes(IgnoreComments& comments, Location location) {
  std::vector<Code> codes;
  for (const Code code : kGradcheckCodes) {
    if (comments.Suppress({.code = code, .severity = Severity::kError, .location = location}))
      codes.push_back(code);
  }
  return codes;
}

}  // namespace

Plan MakePlan(Workspace& workspace, std::span<const std::string> paths, const std::string& filter) {
  Checker::State& state = workspace.checker().state();
  Plan plan;
  std::map<Name, std::vector<const ParsedFile*>> files_by_module;
  for (const std::string& path : paths) {
    const ParsedFile* file = workspace.Parsed(path);
    // The attributes of a generated test file are those of the runtime library.
    if (file->source->text().starts_with(kTestFileHeader)) {
      plan.excluded_count += static_cast<int>(CollectAttributes(*file).size());
    } else if (!file->attributed_decls.empty())
      files_by_module[state.sema.modules.GetFileScope(*file).module->name].push_back(file);
  }
  for (const auto& [name, files] : files_by_module) {
    ModulePlan module{.module_name = std::string(name)};
    ModulePlanner planner(state.sema, *state.sema.modules.GetFileScope(*files[0]).module, module);
    for (const ParsedFile* file : files) {
      // The check of the workspace reports invalid comments.
      std::vector<Diagnostic> comment_diagnostics;
      IgnoreComments comments(*file->source, file->decls, comment_diagnostics);
      for (const auto& [decl, syntax] : CollectAttributes(*file)) {
        const CheckedAttribute& attribute = state.attributes.GetCheckedAttribute(*decl, *syntax);
        module.has_invalid_attribute |= attribute.verdict == Verdict::kInvalid;
        if (!attribute.is_valid()) continue;
        if (MatchesFilter(state.sema, attribute, filter)) {
          planner.AddAttribute(attribute,
                               FindIgnoredCodes(comments, MakeLocation(*decl, syntax->span)));
        } else {
          ++plan.excluded_count;
        }
      }
    }
    if (!module.attributes.empty() || module.has_invalid_attribute)
      plan.modules.push_back(std::move(module));
  }
  return plan;
}

}  // namespace derivcheck::gradcheck
