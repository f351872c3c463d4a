#ifndef DERIVCHECK_TOOLS_LSP_FEATURES_H_
#define DERIVCHECK_TOOLS_LSP_FEATURES_H_

#include <cstdint>
#include <string_view>

#include "tools/lsp/location_converter.h"

namespace derivcheck::lsp {

// A request about one document.
struct Query {
  const FileHandle& file;
  const JsonInput& params;
  Span span;  // The position or range in `params`.
  const ClientCapabilities& client;
  LocationConverter& converter;
};

struct Feature {
  enum class Argument : uint8_t { kPosition, kRange };

  std::string_view method;
  Argument argument;
  Json (*handle)(const Query& query);
};

// Returns null if `method` is not a language feature.
const Feature* FindFeature(std::string_view method);

// Appends the members of ServerCapabilities that announce the features.
void AppendFeatureCapabilities(Json& capabilities, const ClientCapabilities& client);

}  // namespace derivcheck::lsp

#endif  // DERIVCHECK_TOOLS_LSP_FEATURES_H_
