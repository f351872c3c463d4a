#ifndef DERIVCHECK_DIAGNOSTICS_PAGES_H_
#define DERIVCHECK_DIAGNOSTICS_PAGES_H_

#include <string>
#include <string_view>

#include "diagnostics/diagnostic.h"

namespace derivcheck {

// The cause and the cure of a diagnostic, with a wrong and a right example, in Markdown with no
// heading. The sources are in diagnostics/pages/, and tools/docs/pages_test.cc gives their form.
std::string_view PageOf(Code code);

// One sentence of Markdown: the severity, and whether the compiler gives it too.
std::string KindOf(Code code);

namespace internal {

// Made by the build. Every page follows its heading, and a last heading has no page.
extern const std::string_view kPagesText;

}  // namespace internal

}  // namespace derivcheck

#endif  // DERIVCHECK_DIAGNOSTICS_PAGES_H_
