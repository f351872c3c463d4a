#ifndef DERIVCHECK_PARSE_PARSE_H_
#define DERIVCHECK_PARSE_PARSE_H_

#include <memory>

#include "ast/conditions.h"
#include "ast/parsed_file.h"

namespace derivcheck {

// Always returns a tree, which `source` must outlive. Different files may be parsed concurrently.
std::unique_ptr<ParsedFile> Parse(const SourceFile& source, const Conditions& conditions);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_PARSE_H_
