#ifndef DERIVCHECK_TOOLS_CAPI_DERIVCHECK_H_
#define DERIVCHECK_TOOLS_CAPI_DERIVCHECK_H_

/* The C interface of derivcheck. docs/embedding.md describes it, and the JSON that it returns.
 *
 * A workspace holds Swift files in memory; nothing here reads or writes the disk. One workspace is
 * for one thread at a time, and separate workspaces share nothing. Strings are UTF-8, end in NUL
 * unless a length is given, and are copied: none needs to outlive its call. */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct derivcheck_workspace derivcheck_workspace;

/* NOLINTNEXTLINE(performance-enum-size): C cannot specify an underlying type. */
typedef enum derivcheck_status {
  DERIVCHECK_OK = 0,
  /* A null pointer, an unknown setting or file, or an invalid value. */
  DERIVCHECK_INVALID_ARGUMENT = 1,
  /* The line has no attribute to explain, or no stub can be generated for it. */
  DERIVCHECK_NO_ANSWER = 2,
  /* After either of these, every call on the workspace returns the same status. Destroy it. */
  DERIVCHECK_OUT_OF_MEMORY = 3,
  DERIVCHECK_INTERNAL_ERROR = 4
} derivcheck_status;

/* Returns null if memory has run out. */
derivcheck_workspace* derivcheck_create(void);
/* Does nothing with null. Results that were returned stay valid. */
void derivcheck_destroy(derivcheck_workspace* workspace);

/* Returns the error message of the last call, or an empty string. Never null. The workspace owns
 * the text, until its next call. */
const char* derivcheck_error(const derivcheck_workspace* workspace);

/* Applies a setting as `derivcheck check --KEY=VALUE` would. Settings that name paths are rejected.
 */
derivcheck_status derivcheck_configure(derivcheck_workspace* workspace, const char* key,
                                       const char* value);

/* Adds or replaces a file of `module`, which other modules can then import. `path` is only a name.
 */
derivcheck_status derivcheck_set_file(derivcheck_workspace* workspace, const char* module,
                                      const char* path, const char* text, size_t length);
derivcheck_status derivcheck_remove_file(derivcheck_workspace* workspace, const char* path);

/* Each of these sets `*json` to a document that the caller releases with derivcheck_free(), or to
 * null if it fails. Lines count from 1. */

/* The report on one file, or with a null `path` on all. Diagnostics do not fail the call. */
derivcheck_status derivcheck_check(derivcheck_workspace* workspace, const char* path, char** json);

/* The attributes on `line`, or with 0 all those of the file. */
derivcheck_status derivcheck_explain(derivcheck_workspace* workspace, const char* path,
                                     uint32_t line, char** json);

/* A derivative of the declaration on `line`. `wrt` is a list such as "self,x", and `kind` is "vjp"
 * or "jvp"; null gives the default of either. */
derivcheck_status derivcheck_stub(derivcheck_workspace* workspace, const char* path, uint32_t line,
                                  const char* wrt, const char* kind, char** json);

/* Does nothing with null. */
void derivcheck_free(char* json);

#ifdef __cplusplus
}
#endif

#endif  // DERIVCHECK_TOOLS_CAPI_DERIVCHECK_H_
