#include "parse/attribute_names.h"

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "base/edit_distance.h"

namespace derivcheck {
namespace {

constexpr Name kBuiltIn[] = {"GKInspectable",
                             "IBAction",
                             "IBDesignable",
                             "IBInspectable",
                             "IBOutlet",
                             "IBSegueAction",
                             "LLDBDebuggerFunction",
                             "NSApplicationMain",
                             "NSCopying",
                             "NSManaged",
                             "Sendable",
                             "UIApplicationMain",
                             "abi",
                             "attached",
                             "autoclosure",
                             "available",
                             "backDeployed",
                             "c",
                             "concurrent",
                             "const",
                             "constInitialized",
                             "convention",
                             "derivative",
                             "differentiable",
                             "discardableResult",
                             "dynamicCallable",
                             "dynamicMemberLookup",
                             "escaping",
                             "exclusivity",
                             "export",
                             "freestanding",
                             "frozen",
                             "globalActor",
                             "implementation",
                             "inlinable",
                             "inline",
                             "isolated",
                             "lifetime",
                             "main",
                             "noDerivative",
                             "nonexhaustive",
                             "nonisolated",
                             "nonobjc",
                             "objc",
                             "objcMembers",
                             "preconcurrency",
                             "propertyWrapper",
                             "reasync",
                             "requires_stored_property_inits",
                             "resultBuilder",
                             "rethrows",
                             "retroactive",
                             "safe",
                             "section",
                             "sensitive",
                             "specialized",
                             "storageRestrictions",
                             "testable",
                             "transpose",
                             "unchecked",
                             "unknown",
                             "unsafe",
                             "unsafe_no_objc_tagged_pointer",
                             "usableFromInline",
                             "used",
                             "warn_unqualified_access"};
static_assert(std::ranges::is_sorted(kBuiltIn));

}  // namespace

Name FindSimilarDifferentiationAttribute(Name name) {
  // The former names of `@derivative` and `@transpose`.
  if (name == "differentiating") return "derivative";
  if (name == "transposing") return "transpose";
  const std::string lowercase = absl::AsciiStrToLower(name);
  // `@noDerivative` is two edits away from `@derivative`.
  if (lowercase.starts_with('n') && IsWithinEditDistance(lowercase, "noderivative", 2))
    return "noDerivative";
  if (IsWithinEditDistance(lowercase, "derivative", 2)) return "derivative";
  if (IsWithinEditDistance(lowercase, "differentiable", 2)) return "differentiable";
  return IsWithinEditDistance(lowercase, "transpose", 1) ? "transpose" : Name();
}

bool IsBuiltInAttribute(Name name) {
  // Underscored attributes change between compiler versions, and types rarely have such names.
  const size_t letter = name.find_first_not_of('_');
  if (letter != 0 && letter != Name::npos && name[letter] >= 'a' && name[letter] <= 'z')
    return true;
  return std::ranges::binary_search(kBuiltIn, name);
}

}  // namespace derivcheck
