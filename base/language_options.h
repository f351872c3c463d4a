#ifndef DERIVCHECK_BASE_LANGUAGE_OPTIONS_H_
#define DERIVCHECK_BASE_LANGUAGE_OPTIONS_H_

#include <compare>
#include <cstdint>

namespace derivcheck {

struct Version {
  int major = 0;
  int minor = 0;
  int patch = 0;

  friend auto operator<=>(const Version&, const Version&) = default;
};

inline constexpr Version kOldestCompiler{5, 8};
inline constexpr Version kDefaultCompiler{6, 3};

// Determines which function bodies the compiler can differentiate without an attribute.
enum class CompilationMode : uint8_t {
  kPerFile,      // Those in the same file, as in a debug `swift build`.
  kWholeModule,  // Those in the same module.
};

enum class ClassParameters : uint8_t {
  kResults,  // A class-typed wrt parameter is a semantic result, as if it were `inout`.
  kValues,   // The compiler's rule: it is an ordinary parameter.
};

// The settings that affect semantic checking, as opposed to parsing.
struct LanguageOptions {
  Version compiler = kDefaultCompiler;
  ClassParameters class_parameters = ClassParameters::kResults;
  bool skip_bodies = false;  // Check declarations only.
  CompilationMode compilation_mode = CompilationMode::kPerFile;

  friend bool operator==(const LanguageOptions&, const LanguageOptions&) = default;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_BASE_LANGUAGE_OPTIONS_H_
