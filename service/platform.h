#ifndef DERIVCHECK_SERVICE_PLATFORM_H_
#define DERIVCHECK_SERVICE_PLATFORM_H_

#include <optional>
#include <string_view>

namespace derivcheck {

// Whether the toolchain or the SDK provides `module` on the system that `#if os(...)` calls `os`.
// Returns nullopt if it belongs to no known platform, so that only a package can provide it.
std::optional<bool> IsPlatformModule(std::string_view os, std::string_view module);

}  // namespace derivcheck

#endif  // DERIVCHECK_SERVICE_PLATFORM_H_
