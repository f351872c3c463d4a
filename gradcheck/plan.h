#ifndef DERIVCHECK_GRADCHECK_PLAN_H_
#define DERIVCHECK_GRADCHECK_PLAN_H_

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ast/parsed_file.h"
#include "diagnostics/diagnostic.h"

namespace derivcheck::gradcheck {

// Generated names start with this. The `#sourceLocation` of a function is its name too, so that a
// compiler error can be traced to it.
inline constexpr std::string_view kGeneratedPrefix = "__gradcheck_";

// An index into ModulePlan::functions.
using FunctionId = size_t;

inline std::string GetFunctionName(FunctionId id) {
  return absl::StrCat(kGeneratedPrefix, id, "_");
}

// A top-level Swift function that is appended to a copy of one of the module's files.
struct GeneratedFunction {
  std::string text;
  const ParsedFile* file = nullptr;
  bool needs_private_access = false;  // It names a private declaration of `file`.
  std::set<Name> imports;
  std::set<FunctionId> callees;
};

// One way to obtain a linear map: the custom derivative, or `valueWithPullback` of the original.
struct Route {
  std::string_view kind;  // A case of the runtime's `Gradcheck.Route`.
  FunctionId function = 0;
  std::string build_error;  // If not empty, the route is excluded from the executable.
};

// The check of one attribute at one list of generic arguments.
struct Probe {
  size_t attribute_index = 0;
  std::string name;           // Unique in the module, and independent of line numbers.
  std::string instantiation;  // Such as "T = Double". Empty if nothing is generic.
  FunctionId original = 0;
  std::string setup;  // Statements that describe the parameters and outputs to `probe`.
  std::set<FunctionId> setup_callees;
  std::vector<Route> routes;
};

struct PlannedAttribute {
  Location location;
  std::vector<Code> ignored_codes;
  std::string unverified_reason;  // Empty unless some part of the attribute cannot be run.
};

// The generated code for the selected attributes of one module.
struct ModulePlan {
  std::string module_name;
  bool has_invalid_attribute =
      false;  // The module is then built even without probes, for the error.
  std::vector<PlannedAttribute> attributes;
  std::vector<Probe> probes;
  std::vector<GeneratedFunction> functions;  // A callee precedes its callers.
};

}  // namespace derivcheck::gradcheck

#endif  // DERIVCHECK_GRADCHECK_PLAN_H_
