#ifndef DERIVCHECK_GRADCHECK_FUNCTION_BUILDER_H_
#define DERIVCHECK_GRADCHECK_FUNCTION_BUILDER_H_

#include <map>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "gradcheck/plan.h"
#include "typecheck/sema/sema.h"

namespace derivcheck::gradcheck {

// The state that the generators share for one module.
struct GeneratorContext {
  GeneratorContext(Sema& sema, ModuleScope& module, ModulePlan& plan)
      : sema(sema),
        module(module),
        plan(plan),
        environment(sema.GetEnvironment(sema.types.InternRequirements({}), module)) {}

  // Substitutes `arguments` for the generic parameters of `type`, and resolves its member types.
  Type Concretize(Type type, Types arguments) const;
  Type GetTangentType(Type type) const;
  bool ConformsTo(Type type, Name stdlib_protocol) const;
  bool IsDifferentiable(Type type) const;
  bool SatisfiesRequirements(List<Requirement> requirements, Types arguments) const;
  // A declaration at the top level of `file`, in which to print types.
  const Decl& GetFileContext();

  Sema& sema;
  ModuleScope& module;
  ModulePlan& plan;
  GenericEnvironment& environment;   // Has no requirements: every generated type is concrete.
  const ParsedFile* file = nullptr;  // The file of the current attribute.
  std::map<const ParsedFile*, const Decl*> file_contexts;
  // Keyed by the text after the name, and the file if the function needs private access.
  std::map<std::pair<std::string, const ParsedFile*>, FunctionId> function_ids;
};

// Builds one GeneratedFunction, and tracks the file and imports that its names need. The first
// failure is kept and returned by Finish(), so callers need not test each step.
class FunctionBuilder {
 public:
  explicit FunctionBuilder(GeneratorContext& context) : context_(context) {}

  std::string PrintType(Type type);
  // In the form that can precede `.member`.
  std::string PrintBaseType(Type type);
  // Records that the function names `decl`. Fails if generated code cannot access it.
  void UseDecl(const Decl& decl);
  void UseSetter(const Decl& property);
  // Returns the name of `callee`, or fails with its status.
  std::string UseFunction(const absl::StatusOr<FunctionId>& callee);
  void Fail(std::string_view reason);

  // `signature` and `body` are the text between the name and the brace, and inside the braces.
  // Functions with equal text are added only once.
  absl::StatusOr<FunctionId> Finish(std::string_view signature, std::string_view body);

  // Set if the signature names user types, whose access level then limits the function's.
  bool has_typed_signature = false;

 private:
  void UseType(Type type);
  void RequireAccess(const Decl& decl, Access access);

  GeneratorContext& context_;
  GeneratedFunction function_;
  absl::Status status_;
};

// The type of the argument that a caller writes for `parameter`.
inline Type GetArgumentType(const Parameter& parameter) {
  return (parameter.flags & kAutoclosureParameter) != 0 && parameter.type->Is(TypeKind::kFunction)
             ? parameter.type->result()
             : parameter.type;
}

// A Swift string literal with the value `text`.
std::string QuoteString(std::string_view text);

// "label: value", or `value` if `label` is empty.
std::string PrintArgument(Name label, std::string_view value);

}  // namespace derivcheck::gradcheck

#endif  // DERIVCHECK_GRADCHECK_FUNCTION_BUILDER_H_
