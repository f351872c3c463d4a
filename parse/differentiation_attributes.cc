#include <charconv>
#include <memory>

#include "parse/parser.h"

// The arguments of `@differentiable`, `@derivative` and `@transpose`. Only here are syntax errors
// reported as errors, each with the compiler's diagnostic id and line.
namespace derivcheck {
namespace {

constexpr std::string_view kOldWrtLabel = "withRespectTo";
constexpr std::string_view kParenthesesAdvice =
    "list several parameters in parentheses, as in 'wrt: (x, y)'";

// The compiler parses an index as a C integer literal, without underscores.
std::optional<uint32_t> ReadIndex(std::string_view digits) {
  int base = digits.size() > 1 && digits[0] == '0' ? 8 : 10;
  if (digits.starts_with("0x") || digits.starts_with("0b") || digits.starts_with("0o")) {
    base = digits[1] == 'x' ? 16 : digits[1] == 'b' ? 2 : 8;
    digits.remove_prefix(2);
  }
  uint32_t index = 0;
  const char* end = std::to_address(digits.end());
  const std::from_chars_result read =
      std::from_chars(std::to_address(digits.begin()), end, index, base);
  return read.ec == std::errc() && read.ptr == end ? std::optional(index) : std::nullopt;
}

bool NamesAccessor(const Token& token) {
  return token.Is(TokenKind::kIdentifier) && !token.Is(Keyword::kInit) &&
         FindAccessor(token.text) != AccessorKind::kNone;
}

// Before `@derivative`, these named a derivative inside `@differentiable`.
bool IsOldDerivativeLabel(Name word) { return word == "vjp" || word == "jvp"; }
constexpr std::string_view kOldDerivativeAdvice =
    "remove it, and mark the function that it names with '@derivative(of:)'";

}  // namespace

Attribute Parser::ParseDifferentiationAttribute(AttributeKind kind, uint32_t begin) {
  if (token().follows_space) ReportSpace("attr_extra_whitespace_after_at", "after '@'");
  attribute_name_ = TakeText();
  if (kind == AttributeKind::kNoDerivative) return {kind, MakeSpanFrom(begin)};

  DifferentiationArguments arguments;
  if (AtOnSameLine(TokenKind::kLeftParen)) {
    if (token().follows_space) ReportSpace("attr_extra_whitespace_before_lparen", "before '('");
    const Cursor open = cursor_;
    Advance();
    arguments.is_malformed = kind == AttributeKind::kDifferentiable
                                 ? !ParseDifferentiableArguments(arguments)
                                 : !ParseDerivativeOrTransposeArguments(arguments, kind);
    if (arguments.is_malformed) {
      Rewind(open);
      SkipPossiblyUnbalancedBrackets();
    }
  } else if (kind == AttributeKind::kDifferentiable) {
    ReportMissingReverse(previous_end(), previous_end(), "(reverse)");
  } else {
    arguments.is_malformed = true;
    Reject(GetGapSpan(), "attr_expected_lparen",
           "name the original in parentheses, as in '(of: f)'");
  }
  return {kind, MakeSpanFrom(begin), arena_.New(arguments)};
}

bool Parser::ParseDifferentiableArguments(DifferentiationArguments& arguments) {
  constexpr std::string_view kExpectedLabel = "attr_differentiable_expected_label";
  constexpr std::string_view kAdvice = "only 'wrt:' and then a 'where' clause may follow the kind";
  const auto at_end = [this] { return At(TokenKind::kRightParen) || At(Keyword::kWhere); };

  bool needs_wrt = false;
  if (AtName() && !AtWord("wrt") && !AtWord(kOldWrtLabel)) {
    if (!ParseDifferentiabilityKind(GetLocation(GetGapSpan()), arguments.is_linear)) return false;
    needs_wrt = At(TokenKind::kComma);
    if (AtWord("wrt"))
      return RejectMissingComma("attr_expected_rparen", "',' must follow the kind");
    if (needs_wrt && !ConsumeCommaBeforeArgument()) return false;
  } else {
    if (At(Keyword::kWhere)) {
      ReportMissingReverse(previous_end(), current_offset(), "reverse ");
    } else if (AtName() ||
               !(token().starts_line || at_end() || At(TokenKind::kComma) || At(TokenKind::kEnd))) {
      ReportMissingReverse(previous_end(), current_offset(), "reverse, ");
    } else {
      ReportMissingReverse(previous_end(), previous_end(), "reverse");
    }
    if (AtWord(kOldWrtLabel))
      return RejectLabel(Describe(Code::kWithRespectToLabel).compiler_id, "");
    needs_wrt = !at_end();
  }

  if (needs_wrt) {
    if (!AtWord("wrt")) return RejectLabel(kExpectedLabel, kAdvice);
    if (!ParseWrtClause(arguments, AttributeKind::kDifferentiable)) return false;
    if (At(TokenKind::kComma)) {
      if (!ConsumeCommaBeforeArgument()) return false;
      if (AtWord("wrt")) return ExpectEndOfArguments();
      if (AtWord("reverse")) {
        Reject(token().span, kExpectedLabel, "the kind must come before 'wrt:'");
        AddFix("Remove it here", {arguments.wrt_span.end, token().span.end}, "");
        return false;
      }
      RejectLabel(kExpectedLabel, kParenthesesAdvice);
      AddParenthesesFix(arguments.wrt_span);
      return false;
    }
  }
  if (At(Keyword::kWhere) && !ParseAttributeWhereClause(arguments)) return false;
  return ExpectEndOfArguments();
}

bool Parser::ParseDerivativeOrTransposeArguments(DifferentiationArguments& arguments,
                                                 AttributeKind kind) {
  if (!AtWord("of")) {
    const bool is_bare_name = AtName() && !Peek().Is(TokenKind::kColon);
    Reject(GetGapSpan(), "attr_missing_label", "its first argument must be labelled 'of:'");
    if (is_bare_name) AddFix("Add 'of:'", {current_offset(), current_offset()}, "of: ");
    return false;
  }
  if (!ExpectColonAfter("of") || !ParseOriginalName(arguments.original)) return false;
  if (Consume(TokenKind::kRightParen)) return true;
  if (!At(TokenKind::kComma)) {
    return RejectMissingComma("expected_separator",
                              At(TokenKind::kPeriod)
                                  ? "a name takes a qualifier or an accessor but not both, as in "
                                    "'Type.f' or 'property.set'"
                                  : "',' or ')' must follow the name of the original");
  }
  if (!ConsumeCommaBeforeArgument()) return false;
  if (!AtWord("wrt"))
    return RejectLabel("attr_expected_label", "only 'wrt:' may follow the original");
  if (!ParseWrtClause(arguments, kind)) return false;
  if (!At(TokenKind::kComma) || Peek().Is(TokenKind::kRightParen)) return ExpectEndOfArguments();
  Reject(GetSpanAfterPrevious(), "attr_expected_rparen", kParenthesesAdvice);
  Advance();
  AddParenthesesFix(arguments.wrt_span);
  return false;
}

// After `wrt: first,` without parentheses. Consumes all further entries.
void Parser::AddParenthesesFix(Span first) {
  if (file_.source->GetText(first).starts_with('(')) return;
  do {
    if (!AtName() && !At(TokenKind::kInteger) && !At(Keyword::kSelf)) return;
    Advance();
  } while (Consume(TokenKind::kComma));
  if (!At(TokenKind::kRightParen) && !At(Keyword::kWhere)) return;
  AddFix("Add parentheses", {first.begin, first.begin}, "(");
  file_.diagnostics.back().fixes.back().edits.push_back({GetLocation(GetSpanAfterPrevious()), ")"});
}

bool Parser::ParseDifferentiabilityKind(Location location, bool& is_linear) {
  const Span span = token().span;

  const Name word = TakeText();
  is_linear = word == "_linear";
  if (is_linear || word == "reverse") return true;

  if (word == "_forward") {
    file_.diagnostics.push_back(Diagnose<Code::kForwardModeUnsupported>(location));
  } else {
    const std::string_view advice = word == "linear"             ? "write '_linear'"
                                    : IsOldDerivativeLabel(word) ? kOldDerivativeAdvice
                                                                 : "write 'reverse'";
    file_.diagnostics.push_back(
        Diagnose<Code::kUnknownDifferentiabilityKind>(location, word, advice));
  }
  if (word == "linear") {
    AddFix("Write '_linear'", span, "_linear");
  } else if (!At(TokenKind::kColon)) {
    AddFix("Write 'reverse'", span, "reverse", Applicability::kUnsafe);
  }
  return false;
}

bool Parser::ParseWrtClause(DifferentiationArguments& arguments, AttributeKind kind) {
  if (!ExpectColonAfter("wrt")) return false;
  const uint32_t begin = current_offset();
  const size_t mark = wrt_entries_.size();
  const bool is_list = Consume(TokenKind::kLeftParen);
  bool is_valid = ParseWrtEntry(kind);
  while (is_valid && is_list && !Consume(TokenKind::kRightParen)) {
    if (!Consume(TokenKind::kComma)) {
      is_valid = Reject(token().span, "attr_expected_comma", "',' or ')' must follow a parameter");
    } else if (!At(TokenKind::kRightParen)) {
      is_valid = ParseWrtEntry(kind);
    }
  }
  arguments.wrt = wrt_entries_.Take(mark, arena_);
  arguments.wrt_span = MakeSpanFrom(begin);
  return is_valid;
}

bool Parser::ParseWrtEntry(AttributeKind kind) {
  const bool takes_names = kind != AttributeKind::kTranspose;
  const std::optional<uint32_t> index =
      At(TokenKind::kInteger) ? ReadIndex(token().text) : std::nullopt;
  if (index) {
    wrt_entries_.Push({.kind = WrtEntry::Kind::kIndex, .index = *index, .span = token().span});
  } else if (At(Keyword::kSelf)) {
    wrt_entries_.Push({.kind = WrtEntry::Kind::kSelf, .span = token().span});
  } else if (AtName() && takes_names) {
    wrt_entries_.Push({.name = token().text, .span = token().span});
  } else {
    Diagnostic& diagnostic = file_.diagnostics.emplace_back(Diagnose<Code::kInvalidWrtEntry>(
        GetLocation(At(TokenKind::kInteger) ? token().span : GetGapSpan()),
        takes_names ? "a parameter's name, its index or 'self'"
                    : "a parameter's index or 'self' in '@transpose'"));
    if (AtName()) diagnostic.compiler_id = "diff_params_clause_expected_parameter_unnamed";
    return false;
  }
  Advance();
  return true;
}

bool Parser::ParseAttributeWhereClause(DifferentiationArguments& arguments) {
  Advance();
  arguments.has_where = true;
  arguments.requirements = ParseRequirements();
  if (exceeds_nesting_limit_) return false;
  if (!failure_) return true;
  const Failure failure = ClearFailure();
  Reject(failure.compiler_id == "expected_type" ? GetGapSpan() : token().span, failure.compiler_id,
         absl::StrCat("its 'where' clause needs ", failure.expected));
  // The compiler keeps a clause with no requirement at all, and rejects it again later.
  return arguments.requirements.empty() && At(TokenKind::kRightParen);
}

bool Parser::ParseOriginalName(OriginalName& original) {
  const uint32_t begin = current_offset();
  original.qualifier = ParseOriginalQualifier();
  if (!At(TokenKind::kIdentifier) && !At(TokenKind::kOperator)) {
    if (!exceeds_nesting_limit_) {
      file_.diagnostics.push_back(Diagnose<Code::kMissingOriginalName>(GetLocation(GetGapSpan())));
    }
    return false;
  }
  original.name_span = token().span;
  original.name = TakeText();
  if (At(TokenKind::kLeftParen)) ParseArgumentLabels(original);
  if (At(TokenKind::kPeriod) && NamesAccessor(Peek())) {
    Advance();
    original.accessor = FindAccessor(TakeText());
  }
  original.span = MakeSpanFrom(begin);
  return true;
}

// Parses up to the last period that no accessor follows.
const TypeRepr* Parser::ParseOriginalQualifier() {
  const Checkpoint start = Save();
  const TypeRepr* qualifier = nullptr;
  while (AtName() || At(Keyword::kSelfType) || At(Keyword::kAnyType)) {
    if (qualifier != nullptr && (AtWord("Type") || AtWord("Protocol"))) break;
    const Checkpoint component = Save();
    const TypeRepr* longer = ParseNamedType(qualifier);
    if (Consume(TokenKind::kPeriod) || ConsumePrefix(".")) {
      qualifier = longer;
      continue;
    }
    Restore(component);
    if (Peek().Is(TokenKind::kColonColon)) {
      const Token module = token();
      Advance();
      Advance();
      if (qualifier != nullptr) return qualifier;
      return NewType({.kind = TypeReprKind::kNamed, .span = module.span, .name = module.text});
    }
    break;
  }
  const bool has_name = At(TokenKind::kIdentifier) || At(TokenKind::kOperator);
  if (has_name && !NamesAccessor(token())) return qualifier;
  Restore(start);
  return nullptr;
}

void Parser::ParseArgumentLabels(OriginalName& original) {
  const Cursor start = cursor_;
  const size_t mark = labels_.size();
  Advance();
  while (At(TokenKind::kIdentifier) && Peek().Is(TokenKind::kColon)) {
    labels_.Push(At(Keyword::kUnderscore) ? Name() : token().text);
    Advance();
    Advance();
  }
  original.has_labels = Consume(TokenKind::kRightParen);
  if (!original.has_labels) {
    labels_.Drop(mark);
    Rewind(start);
  }
  original.labels = labels_.Take(mark, arena_);
}

// Returns kOther for an attribute that the compiler drops.
TypeAttribute Parser::ParseDifferentiableTypeArguments() {
  if (token().follows_space) ReportSpace("attr_extra_whitespace_after_at", "after '@'");
  attribute_name_ = TakeText();
  const Cursor start = cursor_;

  // The parenthesis may instead begin the function type, as in `@differentiable (Float) -> Float`.
  bool has_kind = false;
  if (AtOnSameLine(TokenKind::kLeftParen)) {
    Advance();
    if (AtName() && !(token().keyword != Keyword::kNone && AtTypePrefix())) {
      Advance();
      if (At(TokenKind::kLeftParen)) {
        Reject(token().span, "attr_expected_rparen", "')' must follow the kind");
        AddFix("Add ')'", GetSpanAfterPrevious(), ")");
        return TypeAttribute::kOther;
      }
      has_kind = Consume(TokenKind::kRightParen) && !AtEffectOrArrow();
    }
    Rewind(start);
  }
  if (!has_kind) {
    ReportMissingReverse(previous_end(), previous_end(),
                         token().follows_space ? "(reverse)" : "(reverse) ");
    return TypeAttribute::kDifferentiable;
  }

  if (token().follows_space) ReportSpace("attr_extra_whitespace_before_lparen", "before '('");
  Advance();
  bool is_linear = false;
  const bool is_valid = ParseDifferentiabilityKind(GetLocation(token().span), is_linear);
  Advance();
  if (!is_valid) return TypeAttribute::kOther;
  return is_linear ? TypeAttribute::kLinear : TypeAttribute::kDifferentiable;
}

// At the label.
bool Parser::ExpectColonAfter(Name label) {
  Advance();
  if (Consume(TokenKind::kColon)) return true;
  Reject(GetGapSpan(), "expected_colon_after_label", absl::StrCat("':' must follow '", label, "'"));
  if (!At(TokenKind::kColonColon)) AddFix("Add ':'", GetSpanAfterPrevious(), ":");
  return false;
}

bool Parser::ExpectEndOfArguments() {
  return Consume(TokenKind::kRightParen) || Reject(GetSpanAfterPrevious(), "attr_expected_rparen",
                                                   "its arguments must end here, with ')'");
}

bool Parser::RejectMissingComma(std::string_view compiler_id, std::string_view cause) {
  Reject(GetSpanAfterPrevious(), compiler_id, cause);
  if (AtWord("wrt")) AddFix("Add ','", GetSpanAfterPrevious(), ",");
  return false;
}

bool Parser::ConsumeCommaBeforeArgument() {
  const Span comma = token().span;
  Advance();
  const bool at_where = At(Keyword::kWhere) && attribute_name_ == "differentiable";
  if (!at_where && !At(TokenKind::kRightParen)) return true;
  Reject(token().span, "unexpected_separator",
         at_where ? "no comma may come before 'where'" : "no comma may come before ')'");
  AddFix("Remove the comma", comma, at_where && !token().follows_space ? " " : "");
  return false;
}

bool Parser::RejectLabel(std::string_view compiler_id, std::string_view advice) {
  if (AtWord(kOldWrtLabel)) {
    file_.diagnostics.emplace_back(Diagnose<Code::kWithRespectToLabel>(GetLocation(token().span)))
        .compiler_id = compiler_id;
    AddFix("Write 'wrt:'", token().span, "wrt");
    return false;
  }
  if (!IsOldDerivativeLabel(token().text)) return Reject(token().span, compiler_id, advice);
  return Reject(token().span, compiler_id,
                absl::StrCat("'", token().text, ":' is obsolete; ", kOldDerivativeAdvice));
}

bool Parser::Reject(Span span, std::string_view compiler_id, std::string_view cause) {
  file_.diagnostics
      .emplace_back(Diagnose<Code::kMalformedAttribute>(GetLocation(span), attribute_name_, cause))
      .compiler_id = compiler_id;
  return false;
}

void Parser::AddFix(std::string_view title, Span span, std::string_view text,
                    Applicability applicability) {
  file_.diagnostics.back().fixes.push_back(
      {std::string(title), applicability, {{GetLocation(span), std::string(text)}}});
}

void Parser::ReportMissingReverse(uint32_t at, uint32_t insert_at, std::string_view insertion) {
  file_.diagnostics.push_back(Diagnose<Code::kMissingReverse>(GetLocation({at, at})));
  AddFix("Add 'reverse'", {insert_at, insert_at}, insertion);
}

void Parser::ReportSpace(std::string_view compiler_id, std::string_view where) {
  if (conditions_.compiler < Version{6}) return;
  const Span space{previous_end(), current_offset()};
  Diagnostic& diagnostic =
      file_.diagnostics.emplace_back(Diagnose<Code::kSpaceInAttribute>(GetLocation(space), where));
  diagnostic.compiler_id = compiler_id;
  if (conditions_.language_mode >= 6) diagnostic.severity = Severity::kError;
  // Removing the space would remove a comment in it too.
  if (file_.source->GetText(space).find('/') == std::string_view::npos)
    AddFix("Remove the space", space, "");
}

}  // namespace derivcheck
