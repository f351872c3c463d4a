#include "diagnostics/render/uri.h"

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace derivcheck {

std::optional<std::string> ConvertUriToPath(std::string_view uri) {
  if (!absl::ConsumePrefix(&uri, "file:")) return std::nullopt;
  if (absl::ConsumePrefix(&uri, "//")) absl::ConsumePrefix(&uri, "localhost");
  std::string path;
  for (size_t i = 0; i < uri.size(); ++i) {
    const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                           absl::ascii_isxdigit(uri[i + 1]) && absl::ascii_isxdigit(uri[i + 2]);
    path += is_escape ? absl::HexStringToBytes(uri.substr(i + 1, 2))[0] : uri[i];
    if (is_escape) i += 2;
  }
  if (!path.starts_with('/') || absl::StrContains(path, '\0')) return std::nullopt;
  return path;
}

std::string ConvertPathToUri(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path) {
    if (absl::ascii_isalnum(c) || absl::StrContains("/-._~", c)) {
      uri += c;
    } else {
      absl::StrAppend(&uri, "%", absl::AsciiStrToUpper(absl::BytesToHexString({&c, 1})));
    }
  }
  return uri;
}

std::string NormalizeUri(std::string_view uri) {
  const std::optional<std::string> path = ConvertUriToPath(uri);
  return path ? ConvertPathToUri(*path) : std::string(uri);
}

}  // namespace derivcheck
