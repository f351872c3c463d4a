#include "parse/body_parser.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/limits.h"
#include "parse/characters.h"
#include "parse/implicit_results.h"
#include "parse/platform.h"

namespace derivcheck {
namespace {

// The name of the parameter that `accessor` has before any indices; empty if it has none.
Name GetAccessorValueName(const Decl& accessor) {
  const bool is_unnamed = accessor.name.empty();
  switch (accessor.accessor) {
    case AccessorKind::kSet:
    case AccessorKind::kWillSet:
    case AccessorKind::kInit:
      return is_unnamed ? "newValue" : accessor.name;
    case AccessorKind::kDidSet:
      return is_unnamed ? "oldValue" : accessor.name;
    default:
      return {};
  }
}

}  // namespace

BodyParser::BodyParser(ParsedFile& scratch_file, const Body& header, Span span,
                       const BodyParseContext& context)
    : Parser(scratch_file, span, header.owner->file->conditions, context.arena),
      body_(*context.arena.New(header)),
      context_(context),
      parsed_file_(*header.owner->file),
      span_(span),
      scratch_decl_{.kind = DeclKind::kBlock},
      skips_global_decls_(header.kind == Body::Kind::kTopLevel),
      decl_context_{.owner = header.owner, .span = span} {
  current_ = &scratch_decl_;
}

const Body& BodyParser::ParseWholeBody() {
  DeclareParameters();
  const size_t parameter_count = locals_.size();
  if (body_.kind == Body::Kind::kFunction) {
    body_.block = ParseBlock(/*is_function_scope=*/true);
    if (!failure_ && !exceeds_nesting_limit_ && HasResultValue(*body_.owner))
      AddImplicitReturns(*body_.block);
  } else if (body_.kind == Body::Kind::kTopLevel) {
    body_.block = ParseStatementList(/*is_function_scope=*/true);
  } else {
    body_.block = ParseValueAsBlock();
  }
  if (!At(TokenKind::kEnd)) Fail("the end of the code");

  if (const std::optional<Rejection> rejection = FindRejection()) {
    body_.error = arena_.New(Stmt{.span = rejection->span, .label = rejection->reason});
    body_.block = arena_.New(Stmt{.kind = StmtKind::kBlock,
                                  .span = span_,
                                  .statements = arena_.Copy(std::span(&body_.error, 1))});
    body_.expr_count = body_.pattern_count = 0;
    locals_.Drop(parameter_count);
  }
  body_.context = FinishDeclContext();
  body_.locals = locals_.Take(0, arena_);
  return body_;
}

void BodyParser::DeclareParameters() {
  const Decl& owner = *body_.owner;
  const Decl& member = owner.Is(DeclKind::kAccessor) ? *owner.parent : owner;
  const auto declare = [this](Name name, Span span) {
    Local* local = NewLocal(LocalKind::kParameter, name, span);
    scopes_.Declare(*local);
    return local;
  };
  if (body_.kind == Body::Kind::kFunction) {
    if (const Name name = GetAccessorValueName(owner); !name.empty())
      declare(name, owner.name_span);
    for (const Param& param : member.params) declare(param.name, param.span);
    body_.parameters = arena_.Copy(locals_.From(0));
  }
  const bool has_self = body_.kind == Body::Kind::kFunction || owner.Has(Modifier::kLazy);
  if (has_self && member.IsMember()) body_.self = declare("self", owner.name_span);
}

const Stmt* BodyParser::ParseValueAsBlock() {
  Stmt* result = NewStmt(StmtKind::kReturn);
  Stmt* block = NewStmt(StmtKind::kBlock);
  result->is_implicit = block->is_implicit = true;
  result->expr = ParseExpr();
  result->span = block->span = span_;
  statements_.Push(result);
  block->statements = statements_.Take(0, arena_);
  return block;
}

std::optional<BodyParser::Rejection> BodyParser::FindRejection() {
  const auto reject = [this](Span span, const auto&... pieces) {
    return Rejection{span, arena_.CopyText(absl::StrCat(pieces...))};
  };
  if (rejection_) return rejection_;
  if (exceeds_nesting_limit_)
    return reject(*exceeds_nesting_limit_, "the nesting exceeds the limit of ", kMaxNesting,
                  " levels");
  if (const std::optional<Directives::ConditionError>& error = directives_.first_error()) {
    return reject(error->span, "an '#if' directive cannot be parsed");
  }
  if (!directives_.undecided_regions().empty()) {
    const UndecidedRegion& region = directives_.undecided_regions().front();
    return reject(region.condition, DescribeUnknownOperand(conditions_, region.unknown_operand));
  }
  if (!failure_) return std::nullopt;
  const Failure failure = ClearFailure();
  return reject(GetGapSpan(), "syntax error: expected ", failure.expected);
}

Local* BodyParser::NewLocal(LocalKind kind, Name name, Span span) {
  Local* local = arena_.New(Local{.kind = kind,
                                  .id = static_cast<LocalId>(locals_.size()),
                                  .name = name,
                                  .span = span,
                                  .owner = function_->closure});
  locals_.Push(local);
  return local;
}

void BodyParser::RejectBody(Span span, std::string_view reason) {
  if (failure_ || exceeds_nesting_limit_) return;
  rejection_ = {span, arena_.CopyText(reason)};
  // Unlike Fail, this survives backtracking.
  DiagnoseNestingLimit(span);
}

void BodyParser::CheckHeight(int height) {
  subtree_height_ = std::max(subtree_height_, std::min(height, kMaxBodyHeight));
  if (height <= kMaxBodyHeight) return;
  RejectBody(GetSpanAfterPrevious(),
             absl::StrCat("the height of the syntax tree exceeds the limit of ", kMaxBodyHeight));
}

BodyParser::Subtree::Subtree(BodyParser& parser, int levels)
    : parser_(parser),
      nesting_(parser),
      levels_(levels),
      sibling_height_(std::exchange(parser.subtree_height_, 0)) {}

BodyParser::Subtree::~Subtree() {
  parser_.CheckHeight(std::max(sibling_height_, parser_.subtree_height_ + levels_));
}

uint16_t BodyParser::Subtree::GetHeight() const {
  return static_cast<uint16_t>(std::min(parser_.subtree_height_ + levels_, kMaxBodyHeight));
}

void BodyParser::Backtrack(const Checkpoint& checkpoint) {
  const uint32_t end = current_offset();
  Restore(checkpoint);
  CountRereadBytes(end - current_offset());
}

void BodyParser::CountRereadBytes(size_t byte_count) {
  reread_bytes_ += byte_count;
  if (reread_bytes_ <= kMaxLookaheadFactor * (span_.end - span_.begin)) return;
  RejectBody(token().span, absl::StrCat("the parser's lookahead exceeds the limit of ",
                                        kMaxLookaheadFactor, " times the size of the body"));
}

bool BodyParser::AtLabel() {
  if (!At(TokenKind::kIdentifier)) return false;
  // The next byte usually decides, which saves lexing a token twice.
  const char* next = text_.data() + token().span.end;
  if (*next == ' ') ++next;
  if (*next == ':') return next[1] != ':';
  const bool is_trivia = IsSpace(*next) || (*next == '/' && (next[1] == '*' || next[1] == '/'));
  return is_trivia && Peek().Is(TokenKind::kColon);
}

Name BodyParser::TakeLabel() {
  const Name label = At(Keyword::kUnderscore) ? Name() : token().text;
  Advance();
  Advance();
  return label;
}

}  // namespace derivcheck
