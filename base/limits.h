#ifndef DERIVCHECK_BASE_LIMITS_H_
#define DERIVCHECK_BASE_LIMITS_H_

#include <cstddef>

// docs/limits.md documents each limit.
namespace derivcheck {

inline constexpr size_t kMaxFileMebibytes = 64;
inline constexpr size_t kMaxFileBytes = kMaxFileMebibytes << 20;

// The nesting depth of brackets, declarations, types and expressions. It bounds the height of the
// syntax tree, so that recursive passes fit in a 512 KiB stack.
inline constexpr int kMaxNesting = 256;

// The height of the syntax tree of one body. Each operator in a chain, each member access or call
// in a chain and each `else if` adds a level.
inline constexpr int kMaxBodyHeight = 1000;
// The body parser reads at most this many times the size of a body to resolve ambiguities.
inline constexpr size_t kMaxLookaheadFactor = 64;
// The number of parameters `$0`, `$1`... of one closure.
inline constexpr size_t kMaxAnonymousParameters = 64;

// The subexpression typings that the solver may try for one statement, and their nesting. Chains of
// operators, members and calls do not nest.
inline constexpr size_t kMinSolverSteps = 20'000;
inline constexpr size_t kSolverStepsPerByte = 20;
inline constexpr int kMaxSolverDepth = 100;
// The bindings that the solver may try for the generic parameters of one overload.
inline constexpr size_t kMaxBindingAttempts = 1000;

// The instructions and operands in the IR of one body. Only nested tuples, captures and `defer`
// make the IR grow faster than the text.
inline constexpr size_t kMinIrSize = 200'000;
inline constexpr size_t kIrSizePerByte = 4;
inline constexpr size_t kMaxIrSize = 2'000'000;  // Bounds the memory for a body of any size.
// The nested functions of one body. Finding the captures of each visits all that it calls.
inline constexpr size_t kMaxNestedFunctions = 1000;

// The parameters and captures of one differentiated function, and the results of one call.
inline constexpr size_t kMaxDifferentiatedParameters = 64;
// The wrt sets for which one attribute or conversion may need the derivative of one body.
inline constexpr size_t kMaxConfigurationsPerBody = 1024;
// The errors about active values after which the check of one body stops.
inline constexpr size_t kMaxValueErrorsPerBody = 100;
// The searches of one body's control flow graph that each hazard may start.
inline constexpr size_t kMaxHazardSearches = 100;
// The steps, and the depth of callees, of one search that follows a value.
inline constexpr size_t kMaxTraceSteps = 20000;
inline constexpr size_t kMaxTraceDepth = 4;
// The callees, and the reads and writes, that the effects of one call take into account.
inline constexpr size_t kMaxEffectCallees = 32;
inline constexpr size_t kMaxEffects = 256;

// The depth and node count of a type after alias expansion.
inline constexpr int kMaxTypeDepth = 256;
inline constexpr unsigned kMaxTypeSize = 10'000;

// The depth and stack usage of nested requests, such as those for a chain of aliases.
inline constexpr int kMaxDependencyDepth = 400;
#if defined(__SANITIZE_ADDRESS__) || !defined(__OPTIMIZE__)
inline constexpr size_t kMaxDependencyStackBytes = size_t{2} << 20;
#else
inline constexpr size_t kMaxDependencyStackBytes = size_t{256} << 10;
#endif

// The number of protocols that one protocol inherits, directly or not.
inline constexpr size_t kMaxRefinedProtocols = 256;

// The number of requirements that a signature infers from the types that it references.
inline constexpr size_t kMaxInferredRequirements = 512;

// The number of requirements above which minimization keeps redundant ones.
inline constexpr size_t kMaxMinimizedRequirements = 128;

// The number of overloads that remain as candidates for one original after filtering, and the
// number of inherited methods with one name and argument labels.
inline constexpr size_t kMaxCandidates = 512;

// The number of passes that bind extensions of types declared in other extensions.
inline constexpr int kMaxExtensionRounds = 8;

// The number of facts derived from one generic signature.
inline constexpr size_t kMaxRequirementSteps = 400'000;

// The number of steps and of reduction passes in one GenericEnvironment query.
inline constexpr size_t kMaxQuerySteps = 20'000;
inline constexpr int kMaxReductions = 16;

// The number of directories searched for Swift files outside a package's targets.
inline constexpr size_t kMaxUntargetedDirectories = 1000;

// The steps of evaluating one manifest, which also bound its memory, and the depth of recursion.
inline constexpr size_t kMaxManifestSteps = 2'000'000;
inline constexpr int kMaxManifestDepth = 200;

inline constexpr int kMaxSyntaxWarningsPerFile = 5;
inline constexpr size_t kMaxUnverifiedAfterSyntaxError = 5;
inline constexpr int kMaxUnverifiedWarningsPerFile = 100;
inline constexpr size_t kMaxMessageBytes = 4096;

}  // namespace derivcheck

#endif  // DERIVCHECK_BASE_LIMITS_H_
