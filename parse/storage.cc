#include "parse/parser.h"

namespace derivcheck {
namespace {

// Without an experimental feature, these are ordinary names at the start of a getter.
bool IsExperimentalAccessor(Name word) {
  return word == "read" || word == "modify" || word == "borrow" || word == "mutate";
}

}  // namespace

AccessorKind FindAccessor(Name word) {
  if (word == "get") return AccessorKind::kGet;
  if (word == "set") return AccessorKind::kSet;
  if (word == "_read" || word == "read" || word == "borrow") return AccessorKind::kRead;
  if (word == "_modify" || word == "modify" || word == "mutate") return AccessorKind::kModify;
  if (word == "unsafeAddress") return AccessorKind::kAddress;
  if (word == "unsafeMutableAddress") return AccessorKind::kMutableAddress;
  if (word == "willSet") return AccessorKind::kWillSet;
  if (word == "didSet") return AccessorKind::kDidSet;
  if (word == "init") return AccessorKind::kInit;
  return AccessorKind::kNone;
}

void Parser::ParseVariables(const OpenDecl& first) {
  first.decl.kind = DeclKind::kVar;
  if (At(Keyword::kLet)) first.decl.modifiers.Add(Modifier::kLet);
  Advance();
  ParseBinding(first);

  // In `var a, b: Float`, the type also applies to the preceding names without a type or a value.
  const auto is_bare_name = [](const Decl& decl) {
    return decl.type == nullptr && decl.span.end == decl.name_span.end;
  };
  std::vector<Decl*> untyped;
  for (Decl* last = &first.decl; Consume(TokenKind::kComma);) {
    if (is_bare_name(*last)) untyped.push_back(last);
    const OpenDecl next = OpenSibling(first);
    last = &next.decl;

    ParseBinding(next);
    if (is_bare_name(*last)) continue;
    for (Decl* decl : untyped) decl->type = last->type;
    untyped.clear();
  }
}

void Parser::ParseBinding(const OpenDecl& open) {
  Decl& decl = open.decl;
  const size_t mark = bound_names_.size();
  const bool is_tuple = At(TokenKind::kLeftParen);
  if (is_tuple) {
    ParseTuplePattern(decl);
    decl.flags.Add(DeclFlag::kInTuplePattern);
  } else {
    if (!Consume(Keyword::kUnderscore)) ParseName(decl);
    if (Consume(TokenKind::kColon)) decl.type = ParseType();
  }
  decl.header_end = previous_end();

  if (Consume(TokenKind::kEqual)) {
    const OpenDecl block = Open(DeclKind::kBlock);
    const Span value = SkipExpression();
    CloseUnlessEmpty(block);
    decl.initial_value = value;
  }
  if (!At(TokenKind::kComma)) FinishHeader(decl);
  if (At(TokenKind::kLeftBrace)) ParseAccessors(decl);
  Close(open);

  for (const BoundName& bound : bound_names_.From(mark)) {
    const auto bind = [&bound](Decl& variable) {
      variable.name = bound.name;
      variable.name_span = bound.span;
      variable.type = bound.type;
    };
    if (decl.name.empty()) {
      bind(decl);
      continue;
    }
    const OpenDecl sibling = OpenSibling(open);
    bind(sibling.decl);
    sibling.decl.header_end = decl.header_end;
    sibling.decl.initial_value = decl.initial_value;
    sibling.decl.flags.Add(DeclFlag::kInTuplePattern);

    Close(sibling);
  }
  bound_names_.Drop(mark);
}

// The type comes after the pattern, so the pattern is read twice.
void Parser::ParseTuplePattern(Decl& decl) {
  const size_t mark = bound_names_.size();
  const Cursor start = cursor_;
  ParsePattern(nullptr);
  if (!Consume(TokenKind::kColon)) return;
  decl.type = ParseType();
  if (failure_) return;
  const Cursor end = cursor_;
  bound_names_.Drop(mark);
  Rewind(start);
  ParsePattern(decl.type);
  Rewind(end);
}

void Parser::ParsePattern(const TypeRepr* type) {
  const NestingGuard nesting(*this);
  if (Consume(Keyword::kUnderscore)) return;
  if (AtName()) {
    bound_names_.Push({token().text, token().span, type});
    return Advance();
  }
  Expect(TokenKind::kLeftParen, "a name");
  for (size_t index = 0; !At(TokenKind::kRightParen) && !At(TokenKind::kEnd); ++index) {
    if (At(TokenKind::kIdentifier) && Peek().Is(TokenKind::kColon)) {
      Advance();
      Advance();
    }
    const bool has_element =
        type != nullptr && type->kind == TypeReprKind::kTuple && index < type->elements.size();
    const bool only_parentheses = index == 0 && Peek().Is(TokenKind::kRightParen);
    ParsePattern(only_parentheses ? type : has_element ? type->elements[index].type : nullptr);
    if (!Consume(TokenKind::kComma)) break;
  }
  Expect(TokenKind::kRightParen, "',' or ')'");
}

void Parser::ParseSubscript(Decl& decl) {
  decl.kind = DeclKind::kSubscript;
  decl.name = TakeText();
  ParseSignature(decl, Labels::kOnlyIfExplicit);
  FinishHeader(decl);
  if (At(TokenKind::kLeftBrace)) ParseAccessors(decl);
}

// At `{`. Returns kNone if the braces contain statements.
AccessorKind Parser::PeekFirstAccessor() {
  const Cursor start = cursor_;
  Advance();
  const uint32_t first = current_offset();
  SkipAttributesAndModifiers();
  AccessorKind kind = At(TokenKind::kIdentifier) ? FindAccessor(token().text) : AccessorKind::kNone;
  if (kind != AccessorKind::kNone && current_offset() == first) {
    const Token next = Peek();
    const bool is_requirement =
        current_->parent != nullptr && current_->parent->Is(DeclKind::kProtocol);
    const bool is_operand = next.Is(TokenKind::kPeriod) || next.Is(TokenKind::kOperator) ||
                            next.Is(TokenKind::kLeftBracket) || text_[current_offset()] == '`';
    if (is_operand || (IsExperimentalAccessor(token().text) && !is_requirement)) {
      kind = AccessorKind::kNone;
    }
  }
  Rewind(start);
  return kind;
}

// After an initial value, any other braces are a trailing closure.
bool Parser::AtObservers() {
  const AccessorKind kind = PeekFirstAccessor();
  return kind == AccessorKind::kWillSet || kind == AccessorKind::kDidSet ||
         kind == AccessorKind::kInit;
}

void Parser::ParseAccessors(Decl& storage) {
  const uint32_t begin = current_offset();
  storage.body = token().span;
  if (PeekFirstAccessor() == AccessorKind::kNone) {
    const OpenDecl getter = Open(DeclKind::kAccessor);
    getter.decl.accessor = AccessorKind::kGet;
    getter.decl.flags.Add(DeclFlag::kImplicit);
    getter.decl.header_end = storage.header_end;
    ParseBody(getter.decl);
    Close(getter);
  } else {
    const NestingGuard nesting(*this);
    Advance();
    while (!AtBlockEnd()) {
      if (!Consume(TokenKind::kSemicolon)) ParseAccessor();
    }
    CloseBlock(begin);
  }
  storage.body = MakeSpanFrom(begin);
}

void Parser::ParseAccessor() {
  const OpenDecl open = Open(DeclKind::kAccessor);
  Decl& decl = open.decl;
  ParseAttributesAndModifiers(decl);
  decl.keyword = current_offset();
  decl.name_span = token().span;
  if (At(TokenKind::kIdentifier)) decl.accessor = FindAccessor(token().text);
  if (decl.accessor == AccessorKind::kNone) {
    decl.kind = DeclKind::kOther;
    Fail("an accessor");
  }
  Advance();
  if (Consume(TokenKind::kLeftParen)) {
    if (!Consume(Keyword::kUnderscore)) ParseName(decl);
    Expect(TokenKind::kRightParen, "')'");
  }
  ParseEffects(decl.effects, decl.thrown);
  decl.header_end = previous_end();
  Recover(decl);
  if (At(TokenKind::kLeftBrace)) ParseBody(decl);
  Close(open);
}

}  // namespace derivcheck
