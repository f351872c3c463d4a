#include "parse/parser.h"

namespace derivcheck {

void Parser::ParseSignature(Decl& decl, Labels labels) {
  Generics generics;
  ParseGenericParams(generics);
  const uint32_t params_begin = current_offset();
  decl.params = ParseParams(labels);
  if (last_opaque_type_ > params_begin) decl.flags.Add(DeclFlag::kHasOpaqueParams);
  ParseEffects(decl.effects, decl.thrown);
  if (Consume(TokenKind::kArrow)) {
    decl.type = ParseType();
  } else if (decl.Is(DeclKind::kSubscript)) {
    Fail("'->'");
    decl.type = FailType();
  }
  const bool is_macro = decl.Is(DeclKind::kOther);
  if (is_macro && Consume(TokenKind::kEqual)) SkipExpression();
  ParseWhereClause(decl, generics);
}

void Parser::ParseGenericParams(Generics& generics) {
  const uint32_t begin = current_offset();
  if (!ConsumePrefix("<")) return;
  const size_t mark = generic_params_.size();
  while (!AtPrefix(">")) {
    if (AtOuterDeclaration()) break;
    ParseInnerAttributes();
    GenericParam param;
    if (Consume(Keyword::kLet)) {
      param.kind = GenericParam::Kind::kValue;
    } else if (At(Keyword::kEach) && Peek().Is(TokenKind::kIdentifier)) {
      param.kind = GenericParam::Kind::kPack;
      Advance();
    }
    if (!AtName() && !At(Keyword::kSelfType)) break;
    param.name = TakeText();
    if (Consume(TokenKind::kColon)) param.constraint = ParseType();
    generic_params_.Push(param);
    if (!Consume(TokenKind::kComma)) break;
  }
  if (!ConsumePrefix(">")) Fail("a generic parameter or '>'");
  generics.params = generic_params_.Take(mark, arena_);
  generics.params_span = MakeSpanFrom(begin);
}

void Parser::ParseInheritance(Decl& decl) {
  if (!Consume(TokenKind::kColon)) return;
  const size_t mark = inherited_.size();
  do {
    if (At(Keyword::kClass) && decl.Is(DeclKind::kProtocol)) {
      inherited_.Push(
          NewType({.kind = TypeReprKind::kNamed, .span = token().span, .name = "AnyObject"}));
      Advance();
    } else {
      inherited_.Push(ParseType());
    }
  } while (Consume(TokenKind::kComma));
  decl.inherited = inherited_.Take(mark, arena_);
}

void Parser::ParseWhereClause(Decl& decl, Generics& generics) {
  const uint32_t begin = current_offset();
  if (Consume(Keyword::kWhere)) {
    generics.requirements = ParseRequirements();
    generics.where_span = MakeSpanFrom(begin);
  }
  if (!generics.params_span.empty() || !generics.where_span.empty()) {
    decl.generics = arena_.New(generics);
  }
}

List<Param> Parser::ParseParams(Labels labels) {
  Expect(TokenKind::kLeftParen, "'('");
  const size_t mark = params_.size();
  while (!At(TokenKind::kRightParen) && !At(TokenKind::kEnd) && !AtOuterDeclaration()) {
    params_.Push(ParseParam(labels));
    if (!Consume(TokenKind::kComma)) break;
  }
  Expect(TokenKind::kRightParen, "',' or ')'");
  return params_.Take(mark, arena_);
}

Param Parser::ParseParam(Labels labels) {
  const uint32_t begin = current_offset();
  Param param{.has_custom_attribute = labels != Labels::kPayload && ParseInnerAttributes()};
  const ParamNames names = ParseParamNames();
  if (names.count == 0 && labels != Labels::kPayload) Fail("a parameter's name and ':'");
  param.name = names.last;
  if (labels != Labels::kNever && (labels != Labels::kOnlyIfExplicit || names.count == 2)) {
    param.label = names.first;
  }
  param.type = ParseParameterType();
  if (Consume(TokenKind::kEqual)) param.default_value = SkipExpression();
  param.span = MakeSpanFrom(begin);
  return param;
}

Parser::ParamNames Parser::ParseParamNames() {
  if (!At(TokenKind::kIdentifier)) return {};
  const auto take_name = [this] {
    const bool is_omitted = At(Keyword::kUnderscore);
    const Name name = TakeText();
    return is_omitted ? Name() : name;
  };
  const Cursor start = cursor_;
  ParamNames names{.count = 1, .first = take_name()};
  names.last = names.first;
  if (At(TokenKind::kIdentifier)) {
    names.count = 2;
    names.last = take_name();
  }
  if (Consume(TokenKind::kColon)) return names;
  Rewind(start);
  return {};
}

}  // namespace derivcheck
