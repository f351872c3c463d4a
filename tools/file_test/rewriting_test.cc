// Checks that semantics-preserving rewrites of each file test give the same diagnostic codes.

#include <algorithm>
#include <iterator>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "catch2/catch_test_macros.hpp"
#include "parse/lexer.h"
#include "stdlib/library.h"
#include "tools/file_test/registry.h"
#include "tools/file_test/report_summary.h"

namespace derivcheck::file_test {
namespace {

template <typename Rewrite>
TestCase RewriteFiles(TestCase test, const Rewrite& rewrite) {
  const std::unique_ptr<Workspace> workspace = MakeWorkspace(test);
  for (TestFile& file : test.files) file.source = rewrite(*workspace->Parsed(file.name));
  return test;
}

// Calls `rewrite` with each token and its leading trivia, and concatenates the results.
template <typename Rewrite>
std::string RewriteTokens(const SourceFile& source, const Rewrite& rewrite) {
  std::string text;
  uint32_t end = 0;
  for (const Token& token : Lex(source, {0, static_cast<uint32_t>(source.text().size())})) {
    text += rewrite(source.GetText({end, token.span.begin}), token);
    end = token.span.end;
  }
  return absl::StrCat(text, source.text().substr(end));
}

// Moves whole lines, so comments stay with the declaration below them. An `#if` block moves whole.
std::string ShuffleDeclarations(const ParsedFile& file, std::mt19937& random) {
  const std::string text = absl::StrCat(file.source->text(), "\n");
  std::vector<std::string_view> chunks;
  std::string_view rest = text;
  const auto count_occurrences = [](std::string_view chunk, std::string_view word) {
    int count = 0;
    for (size_t at = 0; (at = chunk.find(word, at)) != std::string_view::npos; ++at) ++count;
    return count;
  };
  for (size_t i = 0; i + 1 < file.decls.size(); ++i) {
    const size_t end = text.find('\n', file.decls[i]->span.end) + 1;
    const std::string_view chunk = rest.substr(0, end - (text.size() - rest.size()));
    if (end > file.decls[i + 1]->span.begin ||
        count_occurrences(chunk, "#if") != count_occurrences(chunk, "#endif")) {
      continue;
    }
    chunks.push_back(chunk);
    rest.remove_prefix(chunk.size());
  }
  chunks.push_back(rest);
  std::ranges::shuffle(chunks, random);
  return absl::StrJoin(chunks, "");
}

// Every identifier in the embedded library. Renaming one could break an override or a witness.
std::set<std::string, std::less<>> CollectLibraryNames() {
  std::set<std::string, std::less<>> words;
  std::vector<stdlib::Group> groups;
  for (const std::string_view name : {"Swift", "_Differentiation", "Glibc", "Foundation"}) {
    std::ranges::copy(stdlib::GetGroups(*stdlib::FindModule(name)), std::back_inserter(groups));
  }
  for (size_t i = 0; i < groups.size(); ++i) {
    const SourceFile source("", SourceFile::Borrowed{stdlib::GetText(groups[i])});
    for (const Token& token : Lex(source, {0, static_cast<uint32_t>(source.text().size())})) {
      if (!words.contains(token.text)) words.emplace(token.text);
    }
    std::ranges::copy(stdlib::GetMemberGroups(groups[i]), std::back_inserter(groups));
  }
  return words;
}

void CollectNames(List<const Decl*> decls, std::set<std::string, std::less<>>& names) {
  for (const Decl* decl : decls) {
    if (decl->IsType() || decl->Is(DeclKind::kFunc)) names.emplace(decl->name);
    CollectNames(decl->members, names);
  }
}

FILE_TEST_CASE("The order of declarations does not change the diagnostics", "[properties]") {
  std::mt19937 random = MakeSeededRandom(test);
  if (std::ranges::any_of(test.files, [](const TestFile& file) {
        return absl::StrContains(file.source, "// order matters:");
      })) {
    return;
  }
  const auto shuffle = [&](const ParsedFile& file) { return ShuffleDeclarations(file, random); };
  CHECK(CheckAndSummarize(RewriteFiles(test, shuffle), Detail::kCodes) ==
        CheckAndSummarize(test, Detail::kCodes));
}

FILE_TEST_CASE("Renaming types and functions does not change the diagnostics", "[properties]") {
  static const std::set<std::string, std::less<>> reserved = CollectLibraryNames();
  std::mt19937 random = MakeSeededRandom(test);
  std::set<std::string, std::less<>> names;
  const std::unique_ptr<Workspace> workspace = MakeWorkspace(test);
  for (const TestFile& file : test.files) CollectNames(workspace->Parsed(file.name)->decls, names);
  std::erase_if(names, [&](const std::string& name) {
    // The language gives `callAsFunction` its meaning by name.
    return reserved.contains(name) || name == "callAsFunction" ||
           workspace->FindModule(name) != nullptr;
  });
  // The prefix changes the sort order of names. Each use gets backticks at random.
  const auto rename = [&](const ParsedFile& file) {
    return RewriteTokens(*file.source, [&](std::string_view trivia, const Token& token) {
      if (!token.Is(TokenKind::kIdentifier) || !token.Is(Keyword::kNone) ||
          !names.contains(token.text)) {
        return absl::StrCat(trivia, file.source->GetText(token.span));
      }
      const std::string_view quote = random() % 2 == 0 ? "`" : "";
      return absl::StrCat(trivia, quote, token.text.size() % 2 == 0 ? "Ω" : "A変", token.text,
                          quote);
    });
  };
  CHECK(CheckAndSummarize(RewriteFiles(test, rename), Detail::kCodes) ==
        Summarize(workspace->Check(), Detail::kCodes));
}

FILE_TEST_CASE("Comments that quote the code do not change the diagnostics", "[properties]") {
  const auto annotate = [&](const ParsedFile& file) {
    return RewriteTokens(*file.source, [&](std::string_view trivia, const Token& token) {
      std::string quote;
      if (trivia == " ") {
        quote = file.source->text().substr(token.span.begin, 200);
        std::erase_if(quote, [](char c) { return !absl::ascii_isalnum(c) && c != '.'; });
        quote = absl::StrCat(" /* ", quote, " */");
      }
      return absl::StrCat(quote, trivia, file.source->GetText(token.span));
    });
  };
  CHECK(CheckAndSummarize(RewriteFiles(test, annotate), Detail::kCodes) ==
        CheckAndSummarize(test, Detail::kCodes));
}

FILE_TEST_CASE("Reformatting does not change the diagnostics", "[properties]") {
  std::mt19937 random = MakeSeededRandom(test);
  const auto reformat = [&](const ParsedFile& file) {
    // An ignore comment applies to one line, so line breaks would change its scope.
    const bool may_break = !absl::StrContains(file.source->text(), "derivcheck:ignore");
    TokenKind previous = TokenKind::kEnd;
    return RewriteTokens(*file.source, [&](std::string_view trivia, const Token& token) {
      const TokenKind before = std::exchange(previous, token.kind);
      const bool is_breakable = before == TokenKind::kComma || before == TokenKind::kLeftBrace ||
                                token.Is(TokenKind::kRightBrace) || token.Is(Keyword::kWhere) ||
                                token.Is(TokenKind::kArrow);
      if (may_break && is_breakable && random() % 2 == 0) {
        return absl::StrCat(trivia, "\n      ", file.source->GetText(token.span));
      }
      if (trivia == " " && random() % 4 == 0) trivia = " /* } @derivative(of: f) /* \" */ */\t";
      return absl::StrCat(trivia, file.source->GetText(token.span));
    });
  };
  CHECK(CheckAndSummarize(RewriteFiles(test, reformat), Detail::kCodes) ==
        CheckAndSummarize(test, Detail::kCodes));
}

}  // namespace
}  // namespace derivcheck::file_test
