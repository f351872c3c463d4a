#ifndef DERIVCHECK_PARSE_BODY_PARSER_H_
#define DERIVCHECK_PARSE_BODY_PARSER_H_

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "ast/body.h"
#include "parse/local_scopes.h"
#include "parse/parse_body.h"
#include "parse/parser.h"

namespace derivcheck {

// Recursive descent over one body, on top of the declaration parser's tokens and types. Each group
// of methods is defined in the file that heads it.
//
// There is no error recovery: the compiler differentiates no body that has a syntax error, and the
// names after one could be bound wrongly. The first error ends the input and replaces the tree.
class BodyParser : private Parser {
 public:
  // `scratch_file` collects the diagnostics of the declaration parser, which are discarded.
  BodyParser(ParsedFile& scratch_file, const Body& header, Span span,
             const BodyParseContext& context);

  // Parses the code that `header.kind` and `header.owner` denote.
  const Body& ParseWholeBody();
  // Call it first, for the variables at file scope to become locals.
  void TreatGlobalsAsLocals() { skips_global_decls_ = false; }

 private:
  // body_parser.cc: the entry point, locals, errors and limits.

  // The state of the body itself, or of a closure or nested function in it.
  struct FunctionState {
    Closure* closure = nullptr;
    size_t first_jump_target = 0;
    Effects implied_effects;
    absl::InlinedVector<ClosureParameter, 2> anonymous_parameters;
  };

  // The local declarations of the body itself, or of a nested function in it.
  struct DeclContextState {
    const Decl* owner = nullptr;
    Span span;
    size_t first_member = 0;
    Decl* block = nullptr;  // Created for the first declaration.
  };

  // Counts one level of recursion, and adds `levels` to the height of the nodes parsed within it.
  class Subtree {
   public:
    explicit Subtree(BodyParser& parser, int levels = 1);
    ~Subtree();
    Subtree(const Subtree&) = delete;
    Subtree& operator=(const Subtree&) = delete;

    void AddLevel() { ++levels_; }
    uint16_t GetHeight() const;

   private:
    BodyParser& parser_;
    NestingGuard nesting_;
    int levels_;
    int sibling_height_;
  };

  struct Rejection {
    Span span;
    std::string_view reason;
  };

  void DeclareParameters();
  const Stmt* ParseValueAsBlock();
  std::optional<Rejection> FindRejection();
  Local* NewLocal(LocalKind kind, Name name, Span span);
  // Ends the input for valid code that cannot be represented.
  void RejectBody(Span span, std::string_view reason);
  void CheckHeight(int height);
  // Like Restore, but limits the total size of the text that is read again.
  void Backtrack(const Checkpoint& checkpoint);
  void CountRereadBytes(size_t byte_count);
  // Whether the current token is an identifier that a colon follows.
  bool AtLabel();
  // Consumes `label:`. The result is empty for `_`.
  Name TakeLabel();

  // parse_operators.cc: prefix and infix operators.

  enum ExprFlags : uint8_t {
    kPlainExpr = 0,
    kBeforeBlock = 1,  // A brace starts the statement's block rather than a trailing closure.
    kInPattern = 2,    // `=` ends the expression.
    kInKeyPath = 4,
  };

  // An infix operator whose right operand is not complete.
  struct PendingOperator {
    const PrecedenceGroup* group = nullptr;
    ExprKind kind = ExprKind::kBinary;
    uint32_t offset = 0;
    Name spelling;
    const Expr* left = nullptr;
    const Expr* middle = nullptr;  // Of a ternary operator.
  };

  const Expr* ParseExpr(unsigned flags = kPlainExpr);
  bool IsRightBound() const;
  const PrecedenceGroup* FindInfixPrecedence(unsigned flags) const;
  // Applies the operators since `mark` that precede `next`, or all of them if it is null.
  const Expr* FoldOperators(size_t mark, const Expr* right, const PrecedenceGroup* next);
  const Expr* ApplyOperator(const PendingOperator& pending, const Expr* right);
  const Expr* ParseCast(const Expr* operand);
  const Expr* ParseUnaryExpr(unsigned flags);
  const Expr* ParsePrefixOperator(unsigned flags);
  std::optional<ExprKind> ClassifyPrefixKeyword();
  const Expr* ParseKeywordPrefixExpr(ExprKind kind, unsigned flags);

  // parse_expr.cc: primary and postfix expressions.

  // The node starts at `begin`, and is complete after FinishExpr.
  Expr* NewExpr(ExprKind kind, uint32_t begin, const Expr* base = nullptr);
  Expr* FinishExpr(Expr* expr);
  Expr* WrapExpr(ExprKind kind, const Expr* base);
  Expr* ParseTokenExpr(ExprKind kind);
  Expr* FailExpr();
  List<Argument> MakeOperands(std::initializer_list<const Expr*> operands);
  Expr* ParsePostfixExpr(Expr* expr, unsigned flags);
  Expr* ParsePostfixOperator(Expr* operand);
  Expr* FinishOptionalChain(Expr* expr, unsigned flags);
  Expr* ParseMemberName(ExprKind kind, uint32_t begin, const Expr* base);
  Expr* ParseSelectedMemberName(Expr* member);
  void ParseExplicitGenericArguments(Expr& name);
  Expr* ParseApplication(Expr* callee, unsigned flags);
  bool ParseCompoundName(Expr& name);
  void ParseArgumentList(TokenKind closer);
  Expr* ParsePrimaryExpr(unsigned flags);
  Expr* ParseIdentifierExpr();
  Expr* ParseNameExpr();
  Expr* ParseTypeExpr();
  Expr* ParseParenthesizedExpr();
  Expr* ParseCollectionLiteral();
  Expr* ParseStringLiteral();
  Expr* ParseKeyPath();
  Expr* ParseMacroExpr(unsigned flags);
  Expr* ParseStatementExpr();

  // parse_closure.cc

  bool AtObserverBlock();
  bool AtTrailingClosure(unsigned flags);
  // Pushes them on `expr_arguments_`, and returns their number.
  uint8_t ParseTrailingClosures(unsigned flags);
  Expr* ParseTrailingClosure();
  Expr* ParseClosure();
  bool AtClosureSignature();
  // Returns whether one of them is `@differentiable`.
  bool SkipClosureAttributes();
  void ParseClosureSignature(Closure& closure, FunctionState& outer);
  void ParseCaptureList(Closure& closure, FunctionState& outer);
  ClosureParameter ParseClosureParameter(bool is_parenthesized);
  const Local* GetAnonymousParameter(const Expr& name);

  // parse_pattern.cc

  struct PatternMode {
    std::optional<LocalKind> binding_kind;  // Set inside `let` or `var`.
    bool shares_bindings = false;           // With an earlier item of the same `case`.
    unsigned expr_flags = kInPattern;
  };

  Pattern* NewPattern(PatternKind kind, uint32_t begin, const Pattern* base = nullptr);
  Pattern* MakeBindingPattern(Name name, Span span, PatternMode mode);
  // The locals that these bind go on `pending_locals_`, and are not visible yet.
  const Pattern* ParseMatchPattern(PatternMode mode);
  const Pattern* ParseTypedPattern(PatternMode mode);
  // Returns null if the text must be read again as an expression.
  const Pattern* ParseStructuralPattern(PatternMode mode);
  const Pattern* ParseEnumCasePattern(PatternMode mode);
  List<PatternElement> ParsePatternElements(PatternMode mode);
  const Pattern* ConvertToPattern(const Expr& expr);
  bool AtPatternEnd() const;
  void DeclarePendingLocals(size_t mark);

  // parse_stmt.cc

  Stmt* NewStmt(StmtKind kind);
  // A kBlock of the statements up to a closing brace, a `case` label or the end of the input.
  Stmt* ParseStatementList(bool is_function_scope = false);
  const Stmt* ParseBlock(bool is_function_scope = false);
  // Pushes any number of statements on `statements_`.
  void ParseBlockItem();
  bool AtStatementListEnd();
  Stmt* ParseStatement();
  void ParseCompoundStatement(Stmt& statement);
  void ParseSimpleStatement(Stmt& statement);
  bool AtReturnValue();
  bool AtYield();
  void ParseJump(Stmt& statement);
  void ParseConditionalBlock(Stmt& statement);
  void ParseIf(Stmt& statement);
  void ParseGuard(Stmt& statement);
  void ParseFor(Stmt& statement);
  void ParseSwitch(Stmt& statement);
  void ParseDo(Stmt& statement);
  List<CaseItem> ParseCaseItems(unsigned flags);
  List<CaseItem> MakeImplicitCaseItem(const Pattern* pattern, unsigned flags);
  // The locals that they bind are declared, and also stay on `pending_locals_`.
  List<Condition> ParseConditions(unsigned flags);
  Condition ParseCondition(unsigned flags);

  // parse_local_decl.cc

  void ParseLocalDeclaration();
  void ParseLocalVariables(uint32_t begin, bool is_computed);
  void ParseNestedFunction(const Decl& decl);
  // Returns the declaration that starts at the current token, without consuming it.
  const Decl* LoadLocalDecl();
  Decl& GetContextBlock();
  // Returns the value for Body::context or Closure::context.
  const Decl* FinishDeclContext();
  void CheckBlockLocalTypes(size_t mark, Span block);

  Body& body_;
  const BodyParseContext& context_;
  const ParsedFile& parsed_file_;
  Span span_;
  Decl scratch_decl_;
  bool skips_global_decls_;
  std::optional<Rejection> rejection_;
  int subtree_height_ = 0;  // The greatest among the nodes of the innermost Subtree.
  size_t reread_bytes_ = 0;

  LocalScopes scopes_;
  FunctionState outermost_function_;
  FunctionState* function_ = &outermost_function_;
  DeclContextState decl_context_;

  ScratchStack<const Local*> locals_;
  ScratchStack<Local*> pending_locals_;
  ScratchStack<const Decl*> context_members_;
  ScratchStack<const Decl*> block_types_;
  ScratchStack<const Stmt*> jump_targets_;
  ScratchStack<const Stmt*> statements_;
  ScratchStack<PendingOperator> pending_operators_;
  ScratchStack<Argument> expr_arguments_;
  ScratchStack<PatternElement> pattern_elements_;
  ScratchStack<Condition> statement_conditions_;
  ScratchStack<CaseItem> case_items_;
  ScratchStack<CaseClause> case_clauses_;
  ScratchStack<Capture> captures_;
  ScratchStack<ClosureParameter> closure_parameters_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_BODY_PARSER_H_
