/* Checks a file that is held in memory, and asks for the derivative that it should have. */

#include <stdio.h>
#include <string.h>

#include "derivcheck.h"

static const char kSource[] =
    "import _Differentiation\n"
    "func cube(_ x: Double) -> Double { x * x * x }\n"
    "@derivative(of: cube)\n"
    "func dCube(_ x: Double) -> (value: Double, pullback: (Float) -> Float) { fatalError() }\n";

static void print_and_free(char* json) {
  fputs(json, stdout);
  derivcheck_free(json);
}

static derivcheck_status run(derivcheck_workspace* workspace) {
  char* json = NULL;
  derivcheck_status status =
      derivcheck_set_file(workspace, "Main", "cube.swift", kSource, strlen(kSource));
  if (status != DERIVCHECK_OK) return status;

  status = derivcheck_check(workspace, NULL, &json);
  if (status != DERIVCHECK_OK) return status;
  print_and_free(json);

  status = derivcheck_stub(workspace, "cube.swift", 2, NULL, "vjp", &json);
  if (status == DERIVCHECK_OK) print_and_free(json);
  return status;
}

int main(void) {
  derivcheck_workspace* workspace = derivcheck_create();
  const derivcheck_status status = run(workspace);
  if (status != DERIVCHECK_OK) fprintf(stderr, "error: %s\n", derivcheck_error(workspace));
  derivcheck_destroy(workspace);
  return status == DERIVCHECK_OK ? 0 : 1;
}
