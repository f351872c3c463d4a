#ifndef DERIVCHECK_PARSE_PARSER_H_
#define DERIVCHECK_PARSE_PARSER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "ast/parsed_file.h"
#include "parse/directives.h"
#include "parse/lexer.h"
#include "parse/parse.h"

namespace derivcheck {

// A stack of the lists under construction, with the innermost on top.
template <typename T>
class ScratchStack {
 public:
  size_t size() const { return values_.size(); }
  void Push(const T& value) { values_.push_back(value); }
  std::span<T> From(size_t mark) { return std::span(values_).subspan(mark); }
  void Drop(size_t mark) { values_.resize(mark); }

  // Moves all that was pushed since `mark` into the arena.
  List<T> Take(size_t mark, Arena& arena) {
    const List<T> list = arena.Copy(From(mark));
    Drop(mark);
    return list;
  }

 private:
  absl::InlinedVector<T, 8> values_;
};

// Recursive descent over one file. Each group of methods is defined in the file that heads it.
//
// On a syntax error, Fail replaces the current token by kEnd, so that every loop and caller
// terminates without an error check. The enclosing declaration then calls Recover to resume.
class Parser {
 public:
  // Allocates nodes in `arena`, and records all other results in `file`.
  Parser(ParsedFile& file, Span span, const Conditions& conditions, Arena& arena);

  void ParseFile();

  // Whether ParseFile found an unmatched brace, which makes all nesting unreliable.
  bool found_unpaired_brace() const { return found_unpaired_brace_; }
  bool exceeds_nesting_limit() const { return exceeds_nesting_limit_.has_value(); }
  // Call it before ParseFile, which then uses indentation to identify the unmatched braces.
  void PairBracesByIndentation();

  // Parses the declaration at the start of the span as a member of `parent`, at recursion depth
  // `depth`. Returns null if there is none.
  const Decl* ParseLocalDecl(Decl& parent, int depth);

 protected:
  // parser.cc: tokens, errors and limits.

  struct Cursor {
    Lexer lexer;
    Token token;
    TokenKind previous_kind = TokenKind::kSemicolon;
    Keyword previous_keyword = Keyword::kNone;
    uint32_t previous_end = 0;
  };

  struct Failure {
    Cursor cursor;
    std::string_view expected;
    std::string_view compiler_id;  // Used if the failure is inside a differentiation attribute.
  };

  // The state that speculative parsing must restore.
  struct Checkpoint {
    Cursor cursor;
    size_t type_attributes;
    size_t diagnostics;
  };

  // Counts one level of recursion. Exceeding the limit ends the input permanently.
  class NestingGuard {
   public:
    explicit NestingGuard(Parser& parser);
    ~NestingGuard() { --parser_.depth_; }
    NestingGuard(const NestingGuard&) = delete;
    NestingGuard& operator=(const NestingGuard&) = delete;

   private:
    Parser& parser_;
  };

  void ParseFileScope();
  void CheckInactiveCode(Span span);

  const Token& token() const { return cursor_.token; }
  uint32_t current_offset() const { return token().span.begin; }
  uint32_t previous_end() const { return cursor_.previous_end; }
  Span MakeSpanFrom(uint32_t begin) const { return {begin, std::max(begin, previous_end())}; }
  Span GetSpanAfterPrevious() const { return {previous_end(), previous_end()}; }
  Location GetLocation(Span span) const { return {file_.source, span}; }

  template <typename Kind>
  bool At(Kind kind) const {
    return token().Is(kind);
  }
  template <typename Kind>
  bool AtOnSameLine(Kind kind) const {
    return At(kind) && !token().starts_line;
  }
  template <typename Kind>
  bool Consume(Kind kind) {
    if (!At(kind)) return false;
    Advance();
    return true;
  }
  bool AtName() const { return At(TokenKind::kIdentifier) && !IsReserved(token().keyword); }
  bool AtWord(Name word) const { return At(TokenKind::kIdentifier) && token().text == word; }
  bool AtOpeningBracket() const;
  bool AtClosingBracket() const;
  // Operators are split where the grammar needs it, as in `A<B<C>>?`.
  bool AtPrefix(std::string_view prefix) const {
    return At(TokenKind::kOperator) && token().text.starts_with(prefix);
  }
  bool ConsumePrefix(std::string_view prefix) {
    if (!AtPrefix(prefix)) return false;
    AdvanceTo(current_offset() + static_cast<uint32_t>(prefix.size()));
    return true;
  }
  bool IsFollowedBySpace() const;

  void Advance();
  // Continues at `offset`, as if the current token ended there.
  void AdvanceTo(uint32_t offset);
  Name TakeText();
  Token Peek();
  void HandleUncommonToken();
  void Rewind(const Cursor& cursor);
  Checkpoint Save() const;
  void Restore(const Checkpoint& checkpoint);

  void Expect(TokenKind kind, std::string_view expected);
  void Fail(std::string_view expected, std::string_view compiler_id = "expected_type");
  // Restores the input to the position of the failure, and returns the failure.
  Failure ClearFailure();
  // The location for a missing token: the current token, unless that is on a later line.
  Span GetGapSpan() const;
  void Warn(Span span, std::string_view cause);
  void DiagnoseNestingLimit(Span span);
  void EndInput();

  // recovery.cc: error recovery.

  uint32_t GetIndentation() const;
  bool AtDeclarationAfterAttributes();
  // Whether a line begins a declaration that is no deeper than the current one.
  bool AtOuterDeclaration() { return token().starts_line && AtOuterDeclarationSlow(); }
  bool AtOuterDeclarationSlow();
  // Ends a declaration's header. After an error, skips to its body or to the next declaration.
  void FinishHeader(Decl& decl);
  void Recover(Decl& decl);
  void MarkMemberParseError(const Decl* scope);
  // Also stops at the next declaration, in case the brackets are not closed.
  void SkipPossiblyUnbalancedBrackets();
  // At `{`, or at indented lines in a file that has too few opening braces.
  bool AtBody(const Decl& decl);
  bool AtBlockEnd();
  bool AtUnpairedBraceInHeader();
  bool AtUnpairedBraceInBlock();
  void CloseBlock(uint32_t open);

  // types.cc

  const TypeRepr* NewType(const TypeRepr& fields);
  const TypeRepr* WrapType(TypeReprKind kind, uint32_t begin, const TypeRepr* base);
  const TypeRepr* FailType();
  bool AtTypePrefix();
  const TypeRepr* ParseType();
  const TypeRepr* ParseParameterType();
  const TypeRepr* ParseSpecifiedType(TypeAttribute specifier);
  const TypeRepr* ParseComposition();
  const TypeRepr* ParsePostfixType();
  const TypeRepr* ParsePrimaryType();
  const TypeRepr* ParseNamedType(const TypeRepr* base);
  const TypeRepr* ParseQualifiedName();
  const TypeRepr* ParseBracketedType();
  const TypeRepr* ParseParenthesizedType();
  // Makes a tuple of the elements since `mark`, or a function if an arrow follows.
  const TypeRepr* FinishParenthesizedType(uint32_t begin, size_t mark);
  void LinkParameterAttributes(const TypeRepr& function);
  List<TypeElement> ParseGenericArguments();
  bool AtEffectOrArrow();
  void ParseEffects(Effects& effects, const TypeRepr*& thrown);
  List<RequirementRepr> ParseRequirements();

  // attributes.cc

  bool AtModifier();
  bool AtDifferentiationAttribute();
  // Returns the attributes that apply to an import.
  Import ParseAttributesAndModifiers(Decl& decl);
  void ParseAttribute(Decl& decl, Import& import);
  const TypeRepr* ParseCustomAttributeName();
  void ParseModifier(Decl& decl);
  // Returns whether one of them is not built in.
  bool ParseInnerAttributes();
  bool AtUnavailableEverywhere();
  const TypeRepr* ParseAttributedType();
  // For lookahead: creates no nodes and reports no diagnostics.
  void SkipAttributesAndModifiers();

  // differentiation_attributes.cc

  Attribute ParseDifferentiationAttribute(AttributeKind kind, uint32_t begin);
  // These return false after an error for which the compiler drops the attribute.
  bool ParseDifferentiableArguments(DifferentiationArguments& arguments);
  bool ParseDerivativeOrTransposeArguments(DifferentiationArguments& arguments, AttributeKind kind);
  bool ParseDifferentiabilityKind(Location location, bool& is_linear);
  bool ParseWrtClause(DifferentiationArguments& arguments, AttributeKind kind);
  bool ParseWrtEntry(AttributeKind kind);
  bool ParseAttributeWhereClause(DifferentiationArguments& arguments);
  bool ParseOriginalName(OriginalName& original);
  const TypeRepr* ParseOriginalQualifier();
  void ParseArgumentLabels(OriginalName& original);
  TypeAttribute ParseDifferentiableTypeArguments();
  bool ExpectColonAfter(Name label);
  bool ExpectEndOfArguments();
  void AddParenthesesFix(Span first);
  bool ConsumeCommaBeforeArgument();
  bool RejectMissingComma(std::string_view compiler_id, std::string_view cause);
  bool RejectLabel(std::string_view compiler_id, std::string_view advice);
  bool Reject(Span span, std::string_view compiler_id, std::string_view cause);
  void AddFix(std::string_view title, Span span, std::string_view text,
              Applicability applicability = Applicability::kSafe);
  void ReportMissingReverse(uint32_t at, uint32_t insert_at, std::string_view insertion);
  void ReportSpace(std::string_view compiler_id, std::string_view where);

  // declarations.cc

  // A declaration under construction. Declarations that are closed meanwhile become its members.
  struct OpenDecl {
    Decl& decl;
    Decl* outer;
    size_t mark;
    uint32_t outer_indentation;
    size_t attributed_mark;  // Its index in ParsedFile::attributed_decls, if it is listed.
  };

  OpenDecl Open(DeclKind kind);
  void Close(const OpenDecl& open);
  void CloseUnlessEmpty(const OpenDecl& open);
  // Opens the next of `var a, b` or `case a, b`.
  OpenDecl OpenSibling(const OpenDecl& earlier);
  void TakeAttributes(Decl& decl, size_t mark);
  bool InTypeBody() const { return current_ != nullptr && current_->IsTypeContext(); }
  bool AtIntroducer();
  bool AtDeclaration();
  void ParseDeclaration();
  void ParseNonDeclaration(const OpenDecl& open);
  void ParseName(Decl& decl);
  void ParseImport(Decl& decl, Import import);
  void ParseTypeDeclaration(Decl& decl, DeclKind kind);
  void ParseMembers(Decl& decl);
  void ParseAlias(Decl& decl, DeclKind kind);
  void ParseFunction(Decl& decl, DeclKind kind);
  void ParseOperatorName(Decl& decl);
  void ParseEnumCases(const OpenDecl& first);
  void ParseEnumCase(const OpenDecl& open);
  void ParseOperatorDeclaration(Decl& decl);
  void ParsePrecedenceGroup(Decl& decl);
  void ParseMacroExpansion(Decl& decl);

  // signatures.cc

  enum class Labels : uint8_t { kByDefault, kOnlyIfExplicit, kNever, kPayload };
  // The one or two names before a colon, each empty for `_`.
  struct ParamNames {
    int count = 0;
    Name first;
    Name last;
  };

  void ParseSignature(Decl& decl, Labels labels);
  void ParseGenericParams(Generics& generics);
  void ParseInheritance(Decl& decl);
  void ParseWhereClause(Decl& decl, Generics& generics);
  List<Param> ParseParams(Labels labels);
  Param ParseParam(Labels labels);
  ParamNames ParseParamNames();

  // storage.cc: variables, subscripts and accessors.

  struct BoundName {
    Name name;
    Span span;
    const TypeRepr* type = nullptr;
  };

  void ParseVariables(const OpenDecl& first);
  void ParseBinding(const OpenDecl& open);
  void ParseTuplePattern(Decl& decl);
  void ParsePattern(const TypeRepr* type);
  void ParseSubscript(Decl& decl);
  AccessorKind PeekFirstAccessor();
  bool AtObservers();
  void ParseAccessors(Decl& storage);
  void ParseAccessor();

  // code.cc: skipping statements and expressions, except for the declarations in them.

  bool AtStatementStart();
  void ParseStatements();
  void ParseBody(Decl& decl);
  void SkipCode();
  void SkipGroup();
  void SkipStringLiteral();
  bool TrySkipFast();
  // Regardless of their contents.
  void SkipBrackets();
  Span SkipExpression();
  bool ContinuesExpression(bool needs_operand);
  bool AtLabelledClosure();
  bool AtGenericArguments();

  ParsedFile& file_;
  const ParsedFile* decl_file_ = &file_;  // The value of Decl::file.
  Arena& arena_;
  const Conditions& conditions_;
  std::string_view text_;
  Directives directives_;
  Cursor cursor_;

  std::optional<Failure> failure_;
  std::optional<Span> first_unclosed_;
  std::optional<Span> unclosed_at_end_;  // A comment or literal that runs to the end of the file.
  std::vector<uint32_t> error_offsets_;  // For RecordMalformedLines().
  std::optional<Span> exceeds_nesting_limit_;
  int depth_ = 0;
  int warnings_ = 0;

  Decl* current_ = nullptr;
  Decl* reusable_decl_ = nullptr;  // A discarded declaration, whose memory is reused.
  uint32_t indentation_ = 0;       // Of the innermost declaration that starts a line.
  Name attribute_name_;            // Of the differentiation attribute being read.

  uint32_t last_opaque_type_ = 0;  // The offset of the latest `some`.

  // Brackets that open before these offsets are tokenized, because a fast skip has already failed
  // there. No text is scanned twice, so the time is linear.
  uint32_t fast_skip_code_offset_ = 0;
  uint32_t fast_skip_brackets_offset_ = 0;
  // The result of the last search for the end of generic arguments, cached for the same reason.
  Span angles_;
  bool angles_are_generic_ = false;
  bool found_unpaired_brace_ = false;
  int64_t unclosed_braces_ =
      0;  // The number still to be located by indentation; negative for extra `}`.

  ScratchStack<const Decl*> decls_;
  ScratchStack<Attribute> attributes_;
  ScratchStack<Param> params_;
  ScratchStack<GenericParam> generic_params_;
  ScratchStack<RequirementRepr> requirements_;
  ScratchStack<TypeElement> elements_;
  ScratchStack<const TypeRepr*> inherited_;
  ScratchStack<WrtEntry> wrt_entries_;
  ScratchStack<Name> labels_;
  ScratchStack<BoundName> bound_names_;
};

// The accessor that `word` names, or kNone.
AccessorKind FindAccessor(Name word);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_PARSER_H_
