#ifndef DERIVCHECK_TOOLS_LSP_LOCATION_CONVERTER_H_
#define DERIVCHECK_TOOLS_LSP_LOCATION_CONVERTER_H_

#include <cstdint>
#include <optional>
#include <string>

#include "base/source_file.h"
#include "diagnostics/render/json.h"
#include "diagnostics/render/unicode.h"
#include "tools/lsp/client_capabilities.h"
#include "tools/lsp/session.h"

namespace derivcheck::lsp {

// Convert an LSP Position or Range to offsets in `file`, or return nullopt if it is malformed. A
// position past the end of its line, or of the file, is clamped.
std::optional<uint32_t> ParsePosition(const SourceFile& file, const JsonInput& position,
                                      Encoding encoding);
std::optional<Span> ParseRange(const SourceFile& file, const JsonInput& range, Encoding encoding);

// Converts locations in one project to LSP structures. It is valid until the project changes.
class LocationConverter {
 public:
  LocationConverter(const Session& session, const ProjectState& state, Encoding encoding)
      : session_(session), state_(state), encoding_(encoding) {}

  std::string GetUri(const SourceFile& file) const { return session_.GetUri(state_, file.path()); }
  Json MakePosition(const SourceFile& file, uint32_t offset);
  Json MakeRange(Location location);
  Json MakeLocation(Location location);
  Json MakeTextEdit(const Edit& edit);

 private:
  const Session& session_;
  const ProjectState& state_;
  Encoding encoding_;
  Utf16Positions utf16_;
};

}  // namespace derivcheck::lsp

#endif  // DERIVCHECK_TOOLS_LSP_LOCATION_CONVERTER_H_
