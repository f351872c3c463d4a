#include "parse/parse.h"

#include "base/limits.h"
#include "parse/encoding.h"
#include "parse/parser.h"

namespace derivcheck {
namespace {

std::optional<Diagnostic> DiagnoseUnparsableFile(const SourceFile& source) {
  if (source.text().size() <= kMaxFileBytes) return DiagnoseWideEncoding(source);
  return Diagnose<Code::kLimitExceeded>({&source, {}}, "the size of this file",
                                        absl::StrCat(kMaxFileMebibytes, " MiB"),
                                        "it is not checked");
}

}  // namespace

std::unique_ptr<ParsedFile> Parse(const SourceFile& source, const Conditions& conditions) {
  auto file = std::make_unique<ParsedFile>(ParsedFile{.source = &source, .conditions = conditions});
  if (std::optional<Diagnostic> error = DiagnoseUnparsableFile(source)) {
    file->has_parse_error = true;
    file->diagnostics.push_back(std::move(*error));
    return file;
  }

  const Span whole{0, static_cast<uint32_t>(source.text().size())};
  Parser parser(*file, whole, conditions, file->arena);
  parser.ParseFile();
  if (parser.found_unpaired_brace()) {
    *file = ParsedFile{.source = &source, .conditions = conditions};
    Parser recovering_parser(*file, whole, conditions, file->arena);
    recovering_parser.PairBracesByIndentation();
    recovering_parser.ParseFile();
  }
  if (std::optional<Diagnostic> invalid = DiagnoseInvalidUtf8(source)) {
    file->diagnostics.push_back(std::move(*invalid));
  }
  return file;
}

}  // namespace derivcheck
