#include "tools/capi/derivcheck.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "absl/functional/function_ref.h"
#include "base/limits.h"
#include "diagnostics/render/render.h"
#include "project/settings.h"
#include "service/queries.h"
#include "tools/query_json/render_query.h"

struct derivcheck_workspace {
  derivcheck::Workspace files;
  std::string error;
  // After an exception, `files` may be inconsistent.
  derivcheck_status fatal = DERIVCHECK_OK;
};

namespace derivcheck {
namespace {

// Converts the result of `call`, or any exception that it throws, to a status.
derivcheck_status RunGuarded(derivcheck_workspace* workspace,
                             absl::FunctionRef<absl::Status(Workspace&)> call) noexcept {
  if (workspace == nullptr) return DERIVCHECK_INVALID_ARGUMENT;
  if (workspace->fatal != DERIVCHECK_OK) return workspace->fatal;
  try {
    const absl::Status status = call(workspace->files);
    workspace->error = status.message();
    if (status.ok()) return DERIVCHECK_OK;
    return absl::IsInvalidArgument(status) ? DERIVCHECK_INVALID_ARGUMENT : DERIVCHECK_NO_ANSWER;
  } catch (const std::bad_alloc&) {
    return workspace->fatal = DERIVCHECK_OUT_OF_MEMORY;
  } catch (...) {
    return workspace->fatal = DERIVCHECK_INTERNAL_ERROR;
  }
}

derivcheck_status RunQuery(
    derivcheck_workspace* workspace, char** json,
    absl::FunctionRef<absl::StatusOr<std::string>(Workspace&)> query) noexcept {
  if (json != nullptr) *json = nullptr;
  return RunGuarded(workspace, [&](Workspace& files) {
    if (json == nullptr) return absl::InvalidArgumentError("'json' is null");
    const absl::StatusOr<std::string> result = query(files);
    if (!result.ok()) return result.status();
    *json = strdup(result->c_str());
    if (*json == nullptr) throw std::bad_alloc();
    return absl::OkStatus();
  });
}

absl::Status RequireText(const char* text, std::string_view name) {
  if (text != nullptr && *text != '\0') return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("'", name, "' is null or empty"));
}

absl::Status RequireFile(const Workspace& files, const char* path) {
  if (absl::Status status = RequireText(path, "path"); !status.ok()) return status;
  if (files.Source(path) != nullptr) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("the workspace has no file '", path, "'"));
}

absl::Status Configure(Workspace& files, const char* key, const char* value) {
  absl::Status status = RequireText(key, "key");
  status.Update(RequireText(value, "value"));
  Settings settings{files.options()};
  if (status.ok()) status = ApplySetting({key, value}, DiskPath(), settings);
  if (!status.ok()) return status;
  if (!settings.modules.empty() || !settings.import_paths.empty() || settings.toolchain ||
      !settings.excluded_paths.empty() || !settings.path_ignores.empty() || settings.baseline) {
    return absl::InvalidArgumentError(absl::StrCat(
        "'", key, "' names a path, and the library reads no files; use derivcheck_set_file()"));
  }
  files.SetOptions(std::move(settings.options));
  return absl::OkStatus();
}

}  // namespace
}  // namespace derivcheck

using derivcheck::RequireFile;
using derivcheck::RequireText;
using derivcheck::RunGuarded;
using derivcheck::RunQuery;
using derivcheck::Workspace;

derivcheck_workspace* derivcheck_create() {
  try {
    auto workspace = std::make_unique<derivcheck_workspace>();
    // The library is single-threaded unless the caller sets `jobs`.
    workspace->files.SetOptions({.jobs = 1, .is_incremental = true});
    return workspace.release();
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

void derivcheck_destroy(derivcheck_workspace* workspace) { delete workspace; }

const char* derivcheck_error(const derivcheck_workspace* workspace) {
  if (workspace == nullptr) return "'workspace' is null";
  if (workspace->fatal == DERIVCHECK_OK) return workspace->error.c_str();
  return workspace->fatal == DERIVCHECK_OUT_OF_MEMORY ? "out of memory" : "internal error";
}

derivcheck_status derivcheck_configure(derivcheck_workspace* workspace, const char* key,
                                       const char* value) {
  return RunGuarded(workspace,
                    [&](Workspace& files) { return derivcheck::Configure(files, key, value); });
}

derivcheck_status derivcheck_set_file(derivcheck_workspace* workspace, const char* module,
                                      const char* path, const char* text, size_t length) {
  return RunGuarded(workspace, [&](Workspace& files) {
    absl::Status status = RequireText(module, "module");
    status.Update(RequireText(path, "path"));
    if (text == nullptr && length > 0) status.Update(absl::InvalidArgumentError("'text' is null"));
    // One byte above the limit is enough for the parser to reject the file.
    const size_t kept_length = std::min(length, derivcheck::kMaxFileBytes + 1);
    if (status.ok()) files.SetFile(module, path, std::string(text, text + kept_length));
    return status;
  });
}

derivcheck_status derivcheck_remove_file(derivcheck_workspace* workspace, const char* path) {
  return RunGuarded(workspace, [&](Workspace& files) {
    absl::Status status = RequireFile(files, path);
    if (!status.ok()) return status;
    const std::string module = files.ModuleOf(path)->name;
    files.RemoveFile(path);
    // Remove an empty module, so that `canImport` becomes false.
    const auto is_in_module = [&](const std::string& other) {
      return files.ModuleOf(other)->name == module;
    };
    if (std::ranges::none_of(files.AllFiles(), is_in_module)) files.RemoveModule(module);
    return status;
  });
}

derivcheck_status derivcheck_check(derivcheck_workspace* workspace, const char* path, char** json) {
  return RunQuery(workspace, json, [&](Workspace& files) -> absl::StatusOr<std::string> {
    if (path == nullptr) return RenderJson(files.Check());
    if (absl::Status status = RequireFile(files, path); !status.ok()) return status;
    return RenderJson(files.CheckFile(path));
  });
}

derivcheck_status derivcheck_explain(derivcheck_workspace* workspace, const char* path,
                                     uint32_t line, char** json) {
  return RunQuery(workspace, json, [&](Workspace& files) -> absl::StatusOr<std::string> {
    if (absl::Status status = RequireFile(files, path); !status.ok()) return status;
    const auto explanations = Explain(files, path, line == 0 ? std::nullopt : std::optional(line));
    if (!explanations.ok()) return explanations.status();
    return RenderExplanationsJson(*explanations);
  });
}

derivcheck_status derivcheck_stub(derivcheck_workspace* workspace, const char* path, uint32_t line,
                                  const char* wrt, const char* kind, char** json) {
  return RunQuery(workspace, json, [&](Workspace& files) -> absl::StatusOr<std::string> {
    if (absl::Status status = RequireFile(files, path); !status.ok()) return status;
    derivcheck::StubRequest request{.wrt = derivcheck::SplitWrt(absl::NullSafeStringView(wrt))};
    if (kind != nullptr && std::strcmp(kind, "vjp") != 0) {
      if (std::strcmp(kind, "jvp") != 0) return absl::InvalidArgumentError("'kind' is vjp or jvp");
      request.kind = derivcheck::LinearMapKind::kDifferential;
    }
    const auto stub = Stub(files, path, line, request);
    if (!stub.ok()) return stub.status();
    return RenderStubJson(*stub);
  });
}

void derivcheck_free(char* json) { std::free(json); }
