// Mutations that usually preserve valid syntax, so that inputs reach the checker.

#include <algorithm>
#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "parse/keyword.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace derivcheck {
namespace {

// `$T` represents a capitalized word of the program, `$n` another word, `$e` an expression, `$s` a
// statement and `$x` the text that is replaced.
constexpr std::string_view kTypeForms[] = {
    "$T",
    "$T",
    "$T",
    "$T.$T",
    "$T.TangentVector",
    "TangentVector",
    "Self",
    "[$T]",
    "$T?",
    "$T<$T>",
    "($T, $T)",
    "($T) -> $T",
    "$T & $T",
    "some $T",
    "inout $T",
    "$T.Type",
    "$T...",
    "[$T: $T]",
    "repeat each $T",
    "Swift.$T",
    "()",
    "@differentiable(reverse) ($T) -> $T",
};
constexpr std::string_view kLineForms[] = {
    "typealias $T = $T",
    "typealias $T<$T> = $T<$T>",
    "typealias TangentVector = $T",
    "associatedtype $T: $T where $T == $T.$T",
    "protocol $T: $T { associatedtype $T; @differentiable(reverse) func $n(_ $n: $T) -> $T }",
    "struct $T<$T>: $T, $T { var $n: $T }",
    "class $T: $T { var $n = $T() }",
    "extension $T: $T where $T: $T {}",
    "extension $T.$T where $T == $T { struct $T: Differentiable {} }",
    "@$T var $n = $n($n)",
    "@differentiable(reverse, wrt: ($n, $n) where $T: $T, $T == $T)",
    "@derivative(of: $T.$n)",
    "@derivative(of: $n, wrt: $n)",
    "@transpose(of: $n, wrt: 0)",
    "func $n<$T: $T>(_ $n: $T) -> (value: $T, pullback: ($T) -> $T) { $n.$n = $n($n) }",
    "@inlinable public",
    "private",
};
constexpr std::string_view kExpressionForms[] = {
    "$x",
    "$x",
    "$n",
    "$n",
    "1",
    "2.5",
    "nil",
    "[]",
    "()",
    ".$n",
    ".init($x)",
    "self",
    "super.$n",
    "$T.self",
    "$T.$n",
    "$0",
    "_",
    "+",
    "($x)",
    "($x, $e)",
    "($n: $x, $n: $e).1",
    "[$x, $e]",
    "[$e: $x]",
    "\"\\($x)\"",
    "-$x",
    "&$x",
    "$x!",
    "$x?.$n",
    "$x.$n",
    "$x[$e]",
    "$x[keyPath: \\.$n]",
    "\\$T.$n",
    "$x($e)",
    "$n($x)",
    "$n($n: $x)",
    "$T($x)",
    "$T<$T>($n: $x)",
    "$x * $e",
    "$e + $x",
    "$x ?? $e",
    "$x < $e && $e",
    "$e..<$x",
    "$e ? $x : $e",
    "$x as $T",
    "$x as? $T",
    "$x is $T",
    "try? $x",
    "await $x",
    "{ $x }",
    "{ $s }()",
    "{ [$n] ($n: $T, $n) -> $T in $x }",
    "$x.map { $e }",
    "$x.reduce($e, +)",
    "$x.differentiableReduce($e) { $0 + $e }",
    "gradient(at: $x) { $n in $e }",
    "pullback(at: $x, $e, of: $e)",
    "withoutDerivative(at: $x)",
    "if $e { $x } else { $e }",
    "switch $x { case $e: $e; default: $e }",
};
constexpr std::string_view kStatementForms[] = {
    "$e",
    "$n = $e",
    "$e = $e",
    "$e += $e",
    "($n, _) = $e",
    "let $n = $e",
    "var $n: $T",
    "var ($n, $n): ($T, $T) = $e",
    "lazy var $n = $e",
    "var $n: $T { $e }",
    "let $n: @differentiable(reverse) ($T) -> $T = $e",
    "return",
    "return $e",
    "throw $e",
    "break",
    "continue",
    "fallthrough",
    "yield &$n",
    "fatalError()",
    "self.init($n: $e)",
    "if $e { $s } else { $s }",
    "if let $n = $e, case .$n(let $n, _) = $e { $s }",
    "guard let $n else { $s }",
    "for $n in $e where $e { $s }",
    "for case let ($n, $n)? in $e { $s }",
    "$n: while $e { $s; break $n }",
    "repeat { $s } while $e",
    "switch $e { case let $n as $T, .$n(let $n): $s; default: $s }",
    "do { $s } catch { $s }",
    "defer { $s }",
    "func $n(_ $n: inout $T, $n: $T = $e) -> $T { $s }",
    "struct $T: Differentiable { var $n = $e }",
};

class Mutator {
 public:
  Mutator(std::string_view text, unsigned seed) : text_(text), random_(seed) {
    const auto is_word_byte = [](char c) { return absl::ascii_isalnum(c) || c == '_'; };
    for (auto at = text.begin(); at != text.end();) {
      const auto begin = std::find_if(at, text.end(), is_word_byte);
      at = std::find_if_not(begin, text.end(), is_word_byte);
      const std::string_view word(begin, at);
      if (word.empty() || IsReserved(FindKeyword(word))) continue;
      (absl::ascii_isupper(word[0]) ? types_ : names_).push_back(word);
    }
  }

  // Returns an empty string to select libFuzzer's own mutations.
  std::string Mutate() {
    if (types_.empty() || names_.empty()) return {};
    const std::vector<std::string_view> lines = absl::StrSplit(text_, '\n');
    const std::string_view line = Pick(lines);
    switch (random_() % 16) {
      case 0:
      case 1:
      case 2:
      case 3:
        return Replace(Pick(types_), Fill(Pick(kTypeForms)));
      case 4:
        return Replace(Pick(names_), Pick(names_));
      case 5:
        return Replace(line, "");
      case 6:
        return Replace(line.substr(0, 0), std::string(Pick(lines)) + "\n");
      case 7:
      case 8:
        return Replace(line.substr(0, 0), Fill(Pick(kLineForms)) + "\n");
      case 9:
      case 10:
      case 11: {
        const std::string_view name = Pick(names_);
        return Replace(name, Fill(Pick(kExpressionForms), name));
      }
      case 12:
      case 13:
        return Replace(line.substr(0, 0), Fill(Pick(kStatementForms)) + "\n");
      default:
        return {};
    }
  }

 private:
  std::string_view Pick(std::span<const std::string_view> choices) {
    return choices[random_() % choices.size()];
  }

  std::string Fill(std::string_view form, std::string_view replaced = {}) {
    std::string text;
    for (size_t i = 0; i < form.size(); ++i) {
      text += form[i] == '$' ? FillPlaceholder(form.substr(i++, 2), replaced)
                             : std::string(form.substr(i, 1));
    }
    return text;
  }

  // A form has fewer than one `$e` or `$s` on average, so the recursion ends.
  std::string FillPlaceholder(std::string_view placeholder, std::string_view replaced) {
    switch (placeholder[1]) {
      case 'T':
        return std::string(Pick(types_));
      case 'n':
        return std::string(Pick(names_));
      case 'x':
        return std::string(replaced);
      case 'e':
        return Fill(Pick(kExpressionForms), Pick(names_));
      case 's':
        return Fill(Pick(kStatementForms));
      default:
        return std::string(placeholder);
    }
  }

  std::string Replace(std::string_view part, std::string_view with) const {
    return std::string(text_).replace(part.data() - text_.data(), part.size(), with);
  }

  std::string_view text_;
  std::minstd_rand random_;
  std::vector<std::string_view> types_;
  std::vector<std::string_view> names_;
};

}  // namespace
}  // namespace derivcheck

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  const std::string text =
      derivcheck::Mutator({reinterpret_cast<char*>(data), size}, seed).Mutate();
  if (text.empty() || text.size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
  std::ranges::copy(text, data);
  return text.size();
}
