#include <algorithm>
#include <ranges>
#include <utility>

#include "absl/strings/str_cat.h"
#include "parse/body_parser.h"

namespace derivcheck {
namespace {

bool IsLoop(const Stmt& statement) {
  return statement.Is(StmtKind::kWhile) || statement.Is(StmtKind::kRepeat) ||
         statement.Is(StmtKind::kFor);
}

bool CatchesEveryError(const CaseClause& clause) {
  return std::ranges::any_of(clause.items, [](const CaseItem& item) {
    return item.where_clause == nullptr &&
           (item.pattern->Is(PatternKind::kBinding) || item.pattern->Is(PatternKind::kWildcard));
  });
}

StmtKind GetStatementKind(Keyword keyword) {
  switch (keyword) {
    case Keyword::kIf:
      return StmtKind::kIf;
    case Keyword::kGuard:
      return StmtKind::kGuard;
    case Keyword::kWhile:
      return StmtKind::kWhile;
    case Keyword::kRepeat:
      return StmtKind::kRepeat;
    case Keyword::kFor:
      return StmtKind::kFor;
    case Keyword::kSwitch:
      return StmtKind::kSwitch;
    case Keyword::kDo:
      return StmtKind::kDo;
    case Keyword::kDefer:
      return StmtKind::kDefer;
    case Keyword::kReturn:
      return StmtKind::kReturn;
    case Keyword::kThrow:
      return StmtKind::kThrow;
    case Keyword::kBreak:
      return StmtKind::kBreak;
    case Keyword::kContinue:
      return StmtKind::kContinue;
    case Keyword::kFallthrough:
      return StmtKind::kFallthrough;
    default:
      return StmtKind::kExpr;
  }
}

}  // namespace

Stmt* BodyParser::NewStmt(StmtKind kind) {
  Stmt* statement = arena_.New<Stmt>();
  statement->kind = kind;
  statement->span = token().span;
  return statement;
}

const Stmt* BodyParser::ParseBlock(bool is_function_scope) {
  const uint32_t begin = current_offset();
  Expect(TokenKind::kLeftBrace, "'{'");
  Stmt* block = ParseStatementList(is_function_scope);
  Expect(TokenKind::kRightBrace, "'}'");
  block->span = MakeSpanFrom(begin);
  return block;
}

Stmt* BodyParser::ParseStatementList(bool is_function_scope) {
  const Subtree subtree(*this, /*levels=*/2);
  const LocalScopes::Scope scope(scopes_);
  Stmt* block = NewStmt(StmtKind::kBlock);
  const size_t mark = statements_.size();
  const size_t first_type = block_types_.size();
  for (bool is_separated = true; !AtStatementListEnd();) {
    if (Consume(TokenKind::kSemicolon)) {
      is_separated = true;
      continue;
    }
    if (!is_separated && !token().starts_line) Fail("';' or a line break after the statement");
    ParseBlockItem();
    is_separated = false;
  }
  block->statements = statements_.Take(mark, arena_);
  block->span = MakeSpanFrom(block->span.begin);
  if (!is_function_scope) CheckBlockLocalTypes(first_type, block->span);
  block_types_.Drop(first_type);
  return block;
}

bool BodyParser::AtStatementListEnd() {
  return At(TokenKind::kRightBrace) || At(TokenKind::kEnd) || At(Keyword::kCase) ||
         At(Keyword::kDefault) || (At(TokenKind::kAt) && Peek().text == "unknown");
}

void BodyParser::ParseBlockItem() {
  if (At(TokenKind::kPound)) {
    const Name name = token().text;
    if (name == "#warning" || name == "#error" || name == "#sourceLocation") {
      Advance();
      return At(TokenKind::kLeftParen) ? SkipBrackets() : Fail("'('");
    }
  }
  if (AtDeclaration()) return ParseLocalDeclaration();
  statements_.Push(ParseStatement());
}

Stmt* BodyParser::ParseStatement() {
  const Name label = AtName() && AtLabel() ? TakeLabel() : Name();
  Stmt& statement = *NewStmt(GetStatementKind(token().keyword));
  statement.label = label;
  if (statement.Is(StmtKind::kRepeat) && !Peek().Is(TokenKind::kLeftBrace)) {
    statement.kind = StmtKind::kExpr;
  } else if (statement.Is(StmtKind::kExpr) && AtYield()) {
    statement.kind = StmtKind::kYield;
  }
  if (!statement.Is(StmtKind::kExpr)) Advance();

  if (statement.kind >= StmtKind::kDefer) {
    jump_targets_.Push(&statement);
    ParseCompoundStatement(statement);
    jump_targets_.Drop(jump_targets_.size() - 1);
  } else {
    if (!label.empty()) Fail("a loop, 'if', 'switch' or 'do' after the label");
    ParseSimpleStatement(statement);
  }
  statement.span = MakeSpanFrom(statement.span.begin);
  return &statement;
}

void BodyParser::ParseCompoundStatement(Stmt& statement) {
  switch (statement.kind) {
    case StmtKind::kIf:
      return ParseIf(statement);
    case StmtKind::kGuard:
      return ParseGuard(statement);
    case StmtKind::kFor:
      return ParseFor(statement);
    case StmtKind::kSwitch:
      return ParseSwitch(statement);
    case StmtKind::kDo:
      return ParseDo(statement);
    case StmtKind::kWhile:
      return ParseConditionalBlock(statement);
    case StmtKind::kRepeat:
      statement.body = ParseBlock();
      if (!Consume(Keyword::kWhile)) Fail("'while'");
      statement.expr = ParseExpr();
      return;
    default:
      statement.body = ParseBlock();
  }
}

void BodyParser::ParseSimpleStatement(Stmt& statement) {
  switch (statement.kind) {
    case StmtKind::kBreak:
    case StmtKind::kContinue:
      return ParseJump(statement);
    case StmtKind::kFallthrough:
      return;
    case StmtKind::kReturn:
      if (!AtReturnValue()) return;
      break;
    case StmtKind::kThrow:
      function_->implied_effects.throws = Throws::kThrows;
      break;
    default:
      break;
  }
  statement.expr = ParseExpr();
}

bool BodyParser::AtReturnValue() {
  if (At(TokenKind::kSemicolon) || AtStatementListEnd()) return false;
  if (!token().starts_line) return true;
  // The value may be on the next line, but not beyond a directive.
  const Token next = Lexer(*file_.source, {previous_end(), token().span.end}).Next();
  if (next.span.begin != current_offset() || AtDeclaration()) return false;
  return !BeginsStatement(token().keyword) || At(Keyword::kIf) || At(Keyword::kSwitch);
}

bool BodyParser::AtYield() {
  const AccessorKind accessor = body_.owner->accessor;
  return (accessor == AccessorKind::kRead || accessor == AccessorKind::kModify) &&
         function_->closure == nullptr && AtWord("yield");
}

void BodyParser::ParseJump(Stmt& statement) {
  if (AtName() && !token().starts_line) statement.label = TakeText();
  const auto is_target = [&statement](const Stmt* target) {
    if (!statement.label.empty()) return target->label == statement.label;
    return IsLoop(*target) || (statement.Is(StmtKind::kBreak) && target->Is(StmtKind::kSwitch));
  };
  const auto targets = std::views::reverse(jump_targets_.From(function_->first_jump_target));
  const auto found = std::ranges::find_if(targets, is_target);
  if (found == targets.end() ||
      (statement.Is(StmtKind::kContinue) && !IsLoop(**found) && !(*found)->Is(StmtKind::kDo))) {
    return RejectBody(statement.span, absl::StrCat("'", file_.source->GetText(statement.span),
                                                   "' has no enclosing statement to apply to"));
  }
  statement.target = *found;
}

void BodyParser::ParseConditionalBlock(Stmt& statement) {
  const LocalScopes::Scope scope(scopes_);
  const size_t mark = pending_locals_.size();
  statement.conditions = ParseConditions(kBeforeBlock);
  pending_locals_.Drop(mark);
  statement.body = ParseBlock();
}

// A chain of `else if` is read without recursion.
void BodyParser::ParseIf(Stmt& statement) {
  Subtree subtree(*this, /*levels=*/0);
  for (Stmt* last = &statement;; subtree.AddLevel()) {
    ParseConditionalBlock(*last);
    if (!Consume(Keyword::kElse)) break;
    if (!At(Keyword::kIf)) {
      last->else_body = ParseBlock();
      break;
    }
    Stmt* next = NewStmt(StmtKind::kIf);
    Advance();
    last->else_body = next;
    last = next;
  }
  for (const Stmt* link = statement.else_body; link != nullptr; link = link->else_body) {
    const_cast<Stmt*>(link)->span = MakeSpanFrom(link->span.begin);
  }
}

// The bindings are visible after the statement, but not in its `else` block.
void BodyParser::ParseGuard(Stmt& statement) {
  const size_t mark = pending_locals_.size();
  {
    const LocalScopes::Scope scope(scopes_);
    statement.conditions = ParseConditions(kPlainExpr);
  }
  if (!Consume(Keyword::kElse)) Fail("'else'");
  statement.else_body = ParseBlock();
  DeclarePendingLocals(mark);
}

void BodyParser::ParseFor(Stmt& statement) {
  if (Consume(Keyword::kTry)) function_->implied_effects.throws = Throws::kThrows;
  statement.is_async = Consume(Keyword::kAwait);
  if (statement.is_async) function_->implied_effects.is_async = true;
  if (At(Keyword::kUnsafe) && !Peek().Is(Keyword::kIn) && !AtLabel()) Advance();

  const size_t mark = pending_locals_.size();
  PatternMode mode;
  if (!Consume(Keyword::kCase)) mode.binding_kind = LocalKind::kLet;
  statement.pattern = ParseTypedPattern(mode);
  if (!Consume(Keyword::kIn)) Fail("'in'");
  statement.expr = ParseExpr(kBeforeBlock);

  const LocalScopes::Scope scope(scopes_);
  DeclarePendingLocals(mark);
  if (Consume(Keyword::kWhere)) {
    statement.conditions = {arena_.New(Condition{.expr = ParseExpr(kBeforeBlock)}), 1};
  }
  statement.body = ParseBlock();
}

void BodyParser::ParseSwitch(Stmt& statement) {
  statement.expr = ParseExpr(kBeforeBlock);
  Expect(TokenKind::kLeftBrace, "'{'");
  const size_t mark = case_clauses_.size();
  while (!At(TokenKind::kRightBrace) && !At(TokenKind::kEnd)) {
    const LocalScopes::Scope scope(scopes_);
    const uint32_t begin = current_offset();
    CaseClause clause;
    SkipClosureAttributes();
    if (Consume(Keyword::kDefault)) {
      clause.items = MakeImplicitCaseItem(NewPattern(PatternKind::kWildcard, begin), kPlainExpr);
    } else {
      if (!Consume(Keyword::kCase)) Fail("'case' or 'default'");
      clause.items = ParseCaseItems(kPlainExpr);
    }
    Expect(TokenKind::kColon, "':'");
    clause.body = ParseStatementList();
    clause.span = MakeSpanFrom(begin);
    case_clauses_.Push(clause);
  }
  Expect(TokenKind::kRightBrace, "'}'");
  statement.clauses = case_clauses_.Take(mark, arena_);
}

void BodyParser::ParseDo(Stmt& statement) {
  Effects declared_effects;
  const TypeRepr* thrown = nullptr;
  ParseEffects(declared_effects, thrown);

  Throws& throws = function_->implied_effects.throws;
  const Throws throws_before = throws;
  statement.body = ParseBlock();
  const Throws throws_in_body = std::exchange(throws, throws_before);

  const size_t mark = case_clauses_.size();
  while (At(Keyword::kCatch)) {
    const LocalScopes::Scope scope(scopes_);
    const Span keyword = token().span;
    Advance();
    CaseClause clause;
    if (At(TokenKind::kLeftBrace) || At(Keyword::kWhere)) {
      const Pattern* pattern = MakeBindingPattern("error", keyword, {});
      DeclarePendingLocals(pending_locals_.size() - 1);
      clause.items = MakeImplicitCaseItem(pattern, kBeforeBlock);
    } else {
      clause.items = ParseCaseItems(kBeforeBlock);
    }
    clause.body = ParseBlock();
    clause.span = MakeSpanFrom(keyword.begin);
    case_clauses_.Push(clause);
  }
  statement.clauses = case_clauses_.Take(mark, arena_);
  if (std::ranges::none_of(statement.clauses, CatchesEveryError)) {
    throws = std::max(throws, throws_in_body);
  }
}

List<CaseItem> BodyParser::MakeImplicitCaseItem(const Pattern* pattern, unsigned flags) {
  return {arena_.New(CaseItem{pattern, Consume(Keyword::kWhere) ? ParseExpr(flags) : nullptr}), 1};
}

List<CaseItem> BodyParser::ParseCaseItems(unsigned flags) {
  const size_t mark = case_items_.size();
  PatternMode mode{.expr_flags = flags | kInPattern};
  do {
    const size_t first_local = pending_locals_.size();
    CaseItem item{.pattern = ParseMatchPattern(mode)};
    DeclarePendingLocals(first_local);
    if (Consume(Keyword::kWhere)) item.where_clause = ParseExpr(flags);
    case_items_.Push(item);
    mode.shares_bindings = true;
  } while (Consume(TokenKind::kComma));
  return case_items_.Take(mark, arena_);
}

List<Condition> BodyParser::ParseConditions(unsigned flags) {
  const size_t mark = statement_conditions_.size();
  do {
    const size_t first_local = pending_locals_.size();
    statement_conditions_.Push(ParseCondition(flags));
    for (Local* local : pending_locals_.From(first_local)) scopes_.Declare(*local);
  } while (Consume(TokenKind::kComma));
  return statement_conditions_.Take(mark, arena_);
}

Condition BodyParser::ParseCondition(unsigned flags) {
  if (At(TokenKind::kPound) && (token().text == "#available" || token().text == "#unavailable" ||
                                token().text == "#_hasSymbol")) {
    Advance();
    At(TokenKind::kLeftParen) ? SkipBrackets() : Fail("'('");
    return {};
  }
  const bool unwraps_optional = At(Keyword::kLet) || At(Keyword::kVar);
  if (!unwraps_optional && !Consume(Keyword::kCase)) return {.expr = ParseExpr(flags)};

  const Pattern* pattern = ParseTypedPattern({});
  Condition condition{.pattern = pattern};
  if (unwraps_optional) {
    condition.pattern = NewPattern(PatternKind::kOptional, pattern->span.begin, pattern);
    const Pattern* binding = pattern->Is(PatternKind::kTyped) ? pattern->base : pattern;
    if (!At(TokenKind::kEqual) && binding->Is(PatternKind::kBinding)) {
      // `let x` abbreviates `let x = x`.
      Expr* name = NewExpr(ExprKind::kName, binding->span.begin);
      name->span = binding->span;
      name->anchor = binding->span.begin;
      name->text = binding->name;
      scopes_.BindUse(*name);
      condition.expr = name;
      return condition;
    }
  }
  Expect(TokenKind::kEqual, "'='");
  condition.expr = ParseExpr(flags);
  return condition;
}

}  // namespace derivcheck
