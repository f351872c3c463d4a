// Evaluates the input as a Package.swift.

#include "project/manifest.h"

#include <string>

#include "fuzz/fuzzer.h"

namespace derivcheck {

void FuzzOneInput(std::string_view input) {
  const SourceFile source("Package.swift", std::string(input));
  const Manifest manifest =
      ReadManifest(source, {}, {"/package", {"SET=1", "LIST=A,B"}, [](std::string_view path) {
                                  return path.size() % 2 == 0;
                                }});
  for (const ManifestTarget& target : manifest.targets) RequireInFile({&source, target.name_span});
  for (const Diagnostic& diagnostic : manifest.diagnostics) RequireWellFormed(diagnostic);
}

}  // namespace derivcheck
