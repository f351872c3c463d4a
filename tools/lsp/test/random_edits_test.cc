#include <malloc.h>

#include <array>
#include <random>

#include "catch2/catch_test_macros.hpp"
#include "project/test/temporary_directory.h"
#include "tools/lsp/test/editor.h"

#ifdef __SANITIZE_ADDRESS__
extern "C" size_t
__sanitizer_get_current_allocated_bytes();  // NOLINT(bugprone-reserved-identifier)
#endif

namespace derivcheck::lsp {
namespace {

struct SampleFile {
  const char* name;
  std::string_view text;
};

constexpr SampleFile kSamples[] = {
    {"types.swift", R"(import _Differentiation
protocol Layer: Differentiable {
  @differentiable(reverse)
  func apply(_ x: Float) -> Float
}
struct Dense: Layer {
  var weight: Float
  @noDerivative var calls: Int
  @differentiable(reverse)
  func apply(_ x: Float) -> Float { weight * x }
}
struct Box<T> {
  var value: T
  subscript(i: Int) -> T {
    get { value }
    set { value = newValue }
  }
}
extension Box: Differentiable where T: Differentiable {}
)"},
    {"functions.swift", R"(import _Differentiation
typealias Real = Double
func scale(_ x: Real, by k: Real) -> Real { x * k }
@differentiable(reverse, wrt: x where T: Differentiable)
func pick<T>(_ x: T, _ n: Int) -> T { x }
)"},
    {"derivatives.swift", R"(import _Differentiation
@derivative(of: scale, wrt: (x, k))
func vjpScale(_ x: Real, by k: Real) -> (value: Real, pullback: (Real) -> (Real, Real)) {
  (x * k, { ($0 * k, $0 * x) })
}
extension Box where T: Differentiable {
  @derivative(of: subscript)
  func vjpAt(_ i: Int) -> (value: T, pullback: (T.TangentVector) -> TangentVector) {
    fatalError()
  }
}
extension Dense {
  @derivative(of: apply, wrt: x)
  func vjpApply(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
}
)"},
};
constexpr size_t kSampleCount = std::size(kSamples);

size_t AllocatedBytes() {
#ifdef __SANITIZE_ADDRESS__
  return __sanitizer_get_current_allocated_bytes();
#else
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#endif
}

// Edits the samples in one long-lived server, and compares it with a new one after every step.
class RandomEditDriver {
 public:
  RandomEditDriver() {
    for (size_t file = 0; file < kSampleCount; ++file) {
      disk_.Write(kSamples[file].name, kSamples[file].text);
      texts_[file] = kSamples[file].text;
      editor_.Open(kSamples[file].name, texts_[file]);
    }
    REQUIRE(editor_.published() == std::map<std::string, std::string>());
  }

  // Returns how many of the steps ended with some diagnostic.
  int Type(int steps) {
    int invalid_count = 0;
    for (int step = 0; step < steps; ++step) {
      const size_t file = Below(kSampleCount);
      Below(3) == 0 ? Revert(file) : EditAtRandom(file);
      AskAtRandom(Below(kSampleCount));
      Editor fresh(disk_.path(), kCapabilities);
      for (size_t each = 0; each < kSampleCount; ++each)
        fresh.Open(kSamples[each].name, texts_[each]);
      INFO(texts_[0] << texts_[1] << texts_[2]);
      REQUIRE(editor_.published() == fresh.published());
      invalid_count += editor_.published().empty() ? 0 : 1;
    }
    return invalid_count;
  }

  size_t BytesAtRest() {
    for (size_t file = 0; file < kSampleCount; ++file) Revert(file);
    return AllocatedBytes();
  }

 private:
  static constexpr std::string_view kCapabilities =
      R"({"workspace":{"didChangeWatchedFiles":{"dynamicRegistration":true}}})";

  size_t Below(size_t limit) { return random_() % limit; }

  std::string GetPosition(size_t file, size_t offset) const {
    const Position position = SourceFile("", texts_[file]).GetPosition(offset);
    return PositionJson(static_cast<int>(position.line) - 1, static_cast<int>(position.column) - 1);
  }
  std::string RangeOf(size_t file, size_t begin, size_t end) const {
    return absl::StrCat(R"({"start":)", GetPosition(file, begin), R"(,"end":)",
                        GetPosition(file, end), "}");
  }

  void Revert(size_t file) {
    texts_[file] = kSamples[file].text;
    if (Below(2) == 0) {
      editor_.Change(kSamples[file].name, texts_[file]);
      return;
    }
    editor_.Close(kSamples[file].name);
    editor_.Open(kSamples[file].name, texts_[file]);
  }

  // Replaces a few bytes, or a few lines, with a piece of some sample.
  void EditAtRandom(size_t file) {
    const size_t longest = Below(3) == 0 ? 120 : 8;
    std::string& text = texts_[file];
    const size_t begin = Below(text.size() + 1);
    const size_t end = std::min(text.size(), begin + Below(longest));
    const std::string_view source = kSamples[Below(kSampleCount)].text;
    const size_t start = Below(source.size());
    const std::string_view piece = source.substr(start, Below(longest));
    editor_.Change(kSamples[file].name, piece, RangeOf(file, begin, end));
    text.replace(begin, end - begin, piece);
  }

  // No question may fail, or change a later result.
  void AskAtRandom(size_t file) {
    const size_t offset = Below(texts_[file].size() + 1);
    const std::string position_params = absl::StrCat(R"("position":)", GetPosition(file, offset),
                                                     R"(,"range":)", RangeOf(file, offset, offset));
    for (const std::string_view method :
         {"hover", "inlayHint", "definition", "references", "codeAction", "completion"}) {
      REQUIRE(editor_.SendRequest(method, kSamples[file].name, position_params)
                  .starts_with(R"({"jsonrpc":"2.0","id":1,"result":)"));
    }
  }

  TemporaryDirectory disk_;
  Editor editor_{disk_.path(), kCapabilities};
  std::array<std::string, kSampleCount> texts_;
  std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed): the test must repeat.
};

void CheckRandomEdits(int steps) {
  constexpr int kWarmUp = 10;
  // The allocator's caches and the buffers of the two ends vary by this much.
  constexpr size_t kSlackBytes = size_t{256} << 10;
  RandomEditDriver typist;
  typist.Type(kWarmUp);
  const size_t before = typist.BytesAtRest();
  CHECK(typist.Type(steps) > steps / 4);
  CHECK(typist.BytesAtRest() <= before + kSlackBytes);
}

TEST_CASE("After random edits the results are those of a new server") { CheckRandomEdits(40); }

// Hidden unless it is named: --test_arg=[long]
TEST_CASE("After 10,000 random edits the results are those of a new server", "[.long]") {
  CheckRandomEdits(10'000);
}

}  // namespace
}  // namespace derivcheck::lsp
