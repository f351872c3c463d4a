#ifndef DERIVCHECK_DIAGNOSTICS_RENDER_UNICODE_H_
#define DERIVCHECK_DIAGNOSTICS_RENDER_UNICODE_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/source_file.h"
#include "base/utf8.h"

namespace derivcheck {

inline constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

// Appends `text` with control characters escaped, so that a terminal displays it on one line.
// Returns the display width in columns.
size_t AppendPrintable(std::string& out, std::string_view text);
std::string MakePrintable(std::string_view text);

// Converts offsets to positions whose columns count UTF-16 code units. Each file is scanned once,
// so many lookups on one long line are not quadratic. The files must outlive this object.
class Utf16Positions {
 public:
  Position GetPosition(const SourceFile& file, uint32_t offset);

 private:
  // The byte count minus the UTF-16 unit count of the text up to `offset`, which is the end of a
  // multi-byte scalar.
  struct Utf16OffsetDelta {
    uint32_t offset = 0;
    uint32_t bytes = 0;
  };

  std::map<const SourceFile*, std::vector<Utf16OffsetDelta>> tables_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_DIAGNOSTICS_RENDER_UNICODE_H_
