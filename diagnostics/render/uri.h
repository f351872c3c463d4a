#ifndef DERIVCHECK_DIAGNOSTICS_RENDER_URI_H_
#define DERIVCHECK_DIAGNOSTICS_RENDER_URI_H_

#include <optional>
#include <string>
#include <string_view>

namespace derivcheck {

// Returns the absolute path of a local `file:` URI, or nullopt for any other URI.
std::optional<std::string> ConvertUriToPath(std::string_view uri);

// Returns a `file:` URI for an absolute `path`, and a relative reference for a relative one.
std::string ConvertPathToUri(std::string_view path);

// Returns the same string for all percent-encodings of one `file:` URI. Other URIs are unchanged.
std::string NormalizeUri(std::string_view uri);

}  // namespace derivcheck

#endif  // DERIVCHECK_DIAGNOSTICS_RENDER_URI_H_
