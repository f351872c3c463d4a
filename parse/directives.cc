#include "parse/directives.h"

#include <algorithm>
#include <string>

#include "base/limits.h"
#include "parse/body_skipper.h"
#include "parse/platform.h"

namespace derivcheck {
namespace {

bool IsElse(const Token& token) { return token.text == "#elseif" || token.text == "#else"; }

struct ConditionValue {
  bool holds = false;
  bool tests_version = false;
  std::string_view unknown_operand;  // If not empty, the value is unknown and `holds` is false.
};

// Three-valued `||` if `decisive` is true, and `&&` otherwise.
ConditionValue Combine(const ConditionValue& left, const ConditionValue& right, bool decisive) {
  const bool left_is_known = left.unknown_operand.empty();
  const bool right_decides = right.unknown_operand.empty() && right.holds == decisive;
  ConditionValue result = right_decides || (left_is_known && left.holds != decisive) ? right : left;
  result.tests_version = decisive ? left.tests_version && right.tests_version
                                  : left.tests_version || right.tests_version;
  return result;
}

// Parses and evaluates one condition, and leaves the lexer just past it.
class ConditionReader {
 public:
  ConditionReader(Lexer& lexer, const Conditions& conditions)
      : lexer_(lexer), conditions_(conditions) {}

  std::optional<ConditionValue> Read() {
    const ConditionValue condition = ReadDisjunction(0);
    return is_valid_ ? std::optional(condition) : std::nullopt;
  }

  bool is_too_deep() const { return is_too_deep_; }

 private:
  Token Peek() const { return Lexer(lexer_).Next(); }

  ConditionValue Reject() {
    is_valid_ = false;
    return {};
  }

  // Outside parentheses, a line end ends the condition.
  bool ConsumeOperator(std::string_view spelling, int depth) {
    const Token next = Peek();
    if (!is_valid_ || !next.IsOperator(spelling) || (next.starts_line && depth == 0)) return false;
    lexer_.Next();
    return true;
  }

  ConditionValue ReadDisjunction(int depth) {
    ConditionValue any = ReadConjunction(depth);
    while (ConsumeOperator("||", depth)) any = Combine(any, ReadConjunction(depth), true);
    return any;
  }

  ConditionValue ReadConjunction(int depth) {
    ConditionValue all = ReadNegation(depth);
    while (ConsumeOperator("&&", depth)) all = Combine(all, ReadNegation(depth), false);
    return all;
  }

  ConditionValue ReadNegation(int depth) {
    bool is_negated = false;
    while (ConsumeOperator("!", 1)) is_negated = !is_negated;
    ConditionValue operand = ReadOperand(depth);
    if (is_negated && operand.unknown_operand.empty()) operand.holds = !operand.holds;
    return operand;
  }

  ConditionValue ReadOperand(int depth) {
    const Token token = lexer_.Next();
    if (token.Is(TokenKind::kLeftParen)) {
      is_too_deep_ = depth >= kMaxNesting;
      if (is_too_deep_) return Reject();
      const ConditionValue inner = ReadDisjunction(depth + 1);
      return is_valid_ && lexer_.Next().Is(TokenKind::kRightParen) ? inner : Reject();
    }
    if (!token.Is(TokenKind::kIdentifier)) return Reject();
    const Token next = Peek();
    if (next.Is(TokenKind::kLeftParen) && !next.starts_line) return ReadCall(token.text);
    const std::optional<bool> holds = EvaluateName(conditions_, token.text);
    return {.holds = holds.value_or(false), .unknown_operand = holds ? Name() : token.text};
  }

  ConditionValue ReadCall(Name function) {
    lexer_.Next();
    std::string argument;
    bool is_first = true;
    Token token = lexer_.Next();
    for (; !token.Is(TokenKind::kRightParen); token = lexer_.Next()) {
      if (token.Is(TokenKind::kEnd) || token.Is(TokenKind::kPound) ||
          token.Is(TokenKind::kLeftParen)) {
        return Reject();
      }
      is_first = is_first && !token.Is(TokenKind::kComma);
      if (is_first) argument += token.text;
    }
    const std::optional<bool> holds = EvaluateCall(conditions_, function, argument);
    return {holds.value_or(false),
            function == "swift" || function == "compiler" || function == "_compiler_version",
            holds ? Name() : Name(function.begin(), token.text.begin() + 1)};
  }

  Lexer& lexer_;
  const Conditions& conditions_;
  bool is_valid_ = true;
  bool is_too_deep_ = false;
};

}  // namespace

Token Directives::Resolve(Lexer& lexer, Token token) {
  while (token.Is(TokenKind::kPound)) {
    if (token.text == "#if") {
      EnterActiveBranch(lexer, token);
    } else if (IsElse(token)) {
      SkipOtherBranches(lexer, token);
    } else if (token.text != "#endif") {
      break;
    }
    token = lexer.Next();
    token.starts_line = true;
  }
  return token;
}

void Directives::EnterActiveBranch(Lexer& lexer, Token directive) {
  while (directive.text == "#if" || directive.text == "#elseif") {
    ConditionReader reader(lexer, conditions_);
    const std::optional<ConditionValue> condition = reader.Read();
    if (!condition) {
      RecordError({directive.span, reader.is_too_deep() ? "" : "this condition cannot be parsed"});
    } else if (condition->holds) {
      return;
    } else if (!condition->unknown_operand.empty()) {
      const Span header{directive.span.begin, lexer.offset()};
      SkipOtherBranches(lexer, SkipBranch(lexer, directive.span));
      // Lookahead reads a directive more than once.
      if (undecided_regions_.empty() || undecided_regions_.back().span.end <= header.begin) {
        undecided_regions_.push_back(
            {header, condition->unknown_operand, {header.end, lexer.offset()}});
      }
      return;
    }
    directive = SkipBranch(lexer, directive.span);
  }
}

void Directives::SkipOtherBranches(Lexer& lexer, Token directive) {
  while (IsElse(directive)) directive = SkipBranch(lexer, directive.span);
}

Token Directives::SkipBranch(Lexer& lexer, Span directive) {
  uint32_t at = directive.end;
  for (size_t depth = 0;;) {
    const uint32_t pound = SkipToPound(text_, at);
    skipped_attribute_ = skipped_attribute_ || MentionsDifferentiation(text_, {at, pound});
    lexer.Seek(pound);
    const Token token = lexer.Next();
    if (token.Is(TokenKind::kEnd)) {
      RecordError({directive, "this branch has no '#endif'"});
      return token;
    }
    if (depth == 0 && (token.text == "#endif" || IsElse(token))) return token;
    if (token.text == "#if") ++depth;
    if (token.text == "#endif") --depth;
    at = token.span.end;
  }
}

std::vector<Span> Directives::FindInactiveAttributes(const SourceFile& source) const {
  if (!skipped_attribute_) return {};
  enum class BranchState : uint8_t { kActive, kParsed, kIgnored };
  struct Level {
    BranchState state = BranchState::kActive;
    ConditionValue last;  // The condition that was true, or else the last one that was evaluated.
  };

  std::vector<Span> found;
  std::vector<Level> levels(1);
  Lexer lexer(source, {0, static_cast<uint32_t>(text_.size())});
  for (uint32_t begin = 0, at = 0; at < text_.size(); at = lexer.offset()) {
    lexer.Seek(SkipToPound(text_, at));
    const Token directive = lexer.Next();
    const bool opens = directive.text == "#if";
    if (!opens && (levels.size() == 1 || (!IsElse(directive) && directive.text != "#endif")))
      continue;
    const Span code{begin, directive.span.begin};
    if (levels.back().state == BranchState::kParsed && MentionsDifferentiation(text_, code)) {
      found.push_back(code);
    }

    if (directive.text == "#endif") {
      levels.pop_back();
    } else {
      if (opens) levels.emplace_back();
      Level& level = levels.back();
      const BranchState outer = levels.end()[-2].state;
      ConditionValue condition =
          directive.text == "#else"
              ? ConditionValue{true, level.last.tests_version}
              : ConditionReader(lexer, conditions_).Read().value_or(ConditionValue());
      // In inactive code the compiler evaluates no condition.
      if (outer != BranchState::kActive && directive.text != "#else") condition.holds = false;
      const bool is_chosen = condition.holds && !level.last.holds;
      if (!level.last.holds) level.last = condition;
      const BranchState otherwise =
          level.last.tests_version ? BranchState::kIgnored : BranchState::kParsed;
      level.state = std::max(outer, is_chosen ? BranchState::kActive : otherwise);
    }
    begin = lexer.offset();
  }
  return found;
}

void Directives::RecordError(ConditionError error) {
  if (!first_error_) first_error_ = error;
}

}  // namespace derivcheck
