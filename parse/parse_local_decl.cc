#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "parse/body_parser.h"
#include "parse/characters.h"
#include "parse/implicit_results.h"

namespace derivcheck {
namespace {

// The declaration that starts at `offset` among `decls` or their members, or null.
const Decl* FindDeclStartingAt(List<const Decl*> decls, uint32_t offset) {
  for (const Decl* decl = FindLastDeclStartingAtOrBefore(decls, offset); decl != nullptr;
       decl = FindLastDeclStartingAtOrBefore(decl->members, offset)) {
    if (decl->span.begin == offset) return decl;
  }
  return nullptr;
}

// Whether `name` occurs in `function` outside `block` and outside comments. A literal counts if it
// has an interpolation. `block` may itself be in a literal, so lexing cannot start at its end.
bool MentionsNameOutside(const SourceFile& source, Span function, Span block, Name name) {
  const auto contains_name = [&](Span span) {
    const Span before{span.begin, std::clamp(block.begin, span.begin, span.end)};
    const Span after{std::clamp(block.end, span.begin, span.end), span.end};
    return absl::StrContains(source.GetText(before), name) ||
           absl::StrContains(source.GetText(after), name);
  };
  return contains_name(function) &&
         std::ranges::any_of(Lex(source, function), [&](const Token& token) {
           const bool is_interpolated =
               token.Is(TokenKind::kString) && absl::StrContains(token.text, '\\');
           return (is_interpolated || token.text == name) && contains_name(token.span);
         });
}

}  // namespace

void BodyParser::ParseLocalDeclaration() {
  const bool is_global = body_.kind == Body::Kind::kTopLevel && depth_ == 1;
  if (is_global && skips_global_decls_) return ParseDeclaration();

  const Checkpoint start = Save();
  bool is_computed = false;
  if (!IsIntroducer(token().keyword)) {
    scratch_decl_.modifiers = {};
    ParseAttributesAndModifiers(scratch_decl_);
    is_computed = scratch_decl_.Has(Modifier::kLazy) || scratch_decl_.Has(Modifier::kWeak) ||
                  HasCustomAttribute(scratch_decl_);
  }
  if (At(Keyword::kLet) || At(Keyword::kVar)) {
    return ParseLocalVariables(start.cursor.token.span.begin, is_computed);
  }
  const bool is_function = At(Keyword::kFunc);
  Restore(start);
  if (is_global) return ParseDeclaration();

  const Decl* decl = LoadLocalDecl();
  if (decl == nullptr || decl->Has(DeclFlag::kHasParseError) || (!is_function && !decl->IsType())) {
    return Fail("a valid local declaration");
  }
  GetContextBlock();
  context_members_.Push(decl);
  if (is_function) return ParseNestedFunction(*decl);
  block_types_.Push(decl);
  AdvanceTo(decl->span.end);
}

void BodyParser::ParseLocalVariables(uint32_t begin, bool is_computed) {
  const PatternMode mode{.binding_kind = At(Keyword::kLet) ? LocalKind::kLet : LocalKind::kVar};
  Advance();
  // In `var a, b: Float`, the type also applies to the preceding names that stand alone.
  absl::InlinedVector<Stmt*, 2> untyped;
  for (;; begin = current_offset()) {
    const size_t mark = pending_locals_.size();
    Stmt* binding = NewStmt(StmtKind::kBinding);
    binding->pattern = ParseTypedPattern(mode);
    if (Consume(TokenKind::kEqual)) binding->expr = ParseExpr();
    const bool has_accessors = At(TokenKind::kLeftBrace);
    if (has_accessors) SkipBrackets();
    binding->span = MakeSpanFrom(begin);

    if ((is_computed || has_accessors) && pending_locals_.size() == mark + 1) {
      Local* local = pending_locals_.From(mark)[0];
      local->kind = LocalKind::kComputed;
      binding->kind = StmtKind::kFunction;
      binding->local = local;
    } else if (binding->expr == nullptr && binding->pattern->Is(PatternKind::kBinding)) {
      untyped.push_back(binding);
    } else if (binding->pattern->Is(PatternKind::kTyped)) {
      for (Stmt* earlier : untyped) {
        Pattern* typed = NewPattern(PatternKind::kTyped, begin, earlier->pattern);
        typed->span = earlier->pattern->span;
        typed->type = binding->pattern->type;
        earlier->pattern = typed;
      }
      untyped.clear();
    }
    statements_.Push(binding);
    const Pattern* untyped_pattern =
        binding->pattern->Is(PatternKind::kTyped) ? binding->pattern->base : binding->pattern;
    for (Local* local : pending_locals_.From(mark)) {
      if (local == untyped_pattern->local && binding->Is(StmtKind::kBinding))
        local->initializer = binding->expr;
      scopes_.DeclareVariable(*local);
    }
    pending_locals_.Drop(mark);
    if (!Consume(TokenKind::kComma)) return;
  }
}

void BodyParser::ParseNestedFunction(const Decl& decl) {
  if (decl.body.empty()) return Fail("a function with a body");
  if (ClassifyByte(decl.name[0]) == CharClass::kOperator) {
    return RejectBody(decl.name_span, "a local operator function is not supported");
  }
  Closure& closure = *arena_.New(Closure{.decl = &decl,
                                         .parent = function_->closure,
                                         .has_parameter_clause = true,
                                         .effects = decl.effects,
                                         .result = decl.type});
  Local* function = NewLocal(LocalKind::kFunction, decl.name, decl.name_span);
  function->closure = &closure;
  scopes_.DeclareFunction(*function);
  Stmt* statement = NewStmt(StmtKind::kFunction);
  statement->span = decl.span;
  statement->local = function;
  statements_.Push(statement);

  const LocalScopes::Scope scope(scopes_);
  FunctionState state{.closure = &closure, .first_jump_target = jump_targets_.size()};
  FunctionState* outer_function = std::exchange(function_, &state);
  const DeclContextState outer_context = std::exchange(
      decl_context_, {.owner = &decl, .span = decl.body, .first_member = context_members_.size()});
  scopes_.EnterNestedFunction();

  const size_t mark = closure_parameters_.size();
  for (const Param& param : decl.params) {
    Local* local = NewLocal(LocalKind::kParameter, param.name, param.span);
    scopes_.Declare(*local);
    closure_parameters_.Push({local, param.type});
  }
  closure.parameters = closure_parameters_.Take(mark, arena_);
  AdvanceTo(decl.body.begin);
  closure.body = ParseBlock(/*is_function_scope=*/true);
  if (!failure_ && !exceeds_nesting_limit_ && HasResultValue(decl))
    AddImplicitReturns(*closure.body);
  closure.context = FinishDeclContext();

  scopes_.ExitNestedFunction();
  decl_context_ = outer_context;
  function_ = outer_function;
}

const Decl* BodyParser::LoadLocalDecl() {
  if (At(TokenKind::kEnd)) return nullptr;
  if (const Decl* decl = FindDeclStartingAt(parsed_file_.decls, current_offset())) return decl;
  const Decl*& cached = context_.local_decls.by_file[&parsed_file_].decls[current_offset()];
  if (cached == nullptr) {
    Parser parser(file_, {current_offset(), span_.end}, conditions_, context_.local_decls.arena);
    const Decl* decl = parser.ParseLocalDecl(GetContextBlock(), depth_);
    if (parser.exceeds_nesting_limit()) {
      DiagnoseNestingLimit(token().span);
      return nullptr;
    }
    cached = decl;
  }
  return cached;
}

Decl& BodyParser::GetContextBlock() {
  if (decl_context_.block != nullptr) return *decl_context_.block;
  const Span span = decl_context_.span;
  Decl*& block =
      context_.local_decls.by_file[&parsed_file_].contexts[{decl_context_.owner, span.begin}];
  if (block == nullptr) {
    block = context_.local_decls.arena.New<Decl>({.kind = DeclKind::kBlock,
                                                  .span = span,
                                                  .body = span,
                                                  .file = &parsed_file_,
                                                  .parent = decl_context_.owner});
  }
  return *(decl_context_.block = block);
}

const Decl* BodyParser::FinishDeclContext() {
  Decl* block = decl_context_.block;
  if (block == nullptr) return decl_context_.owner;
  if (block->members.empty()) {
    block->members =
        context_.local_decls.arena.Copy(context_members_.From(decl_context_.first_member));
  }
  context_members_.Drop(decl_context_.first_member);
  return block;
}

// A function has one context for all of its local types, so lookup would find a type outside the
// block that declares it.
void BodyParser::CheckBlockLocalTypes(size_t mark, Span block) {
  const Span function = decl_context_.span;
  for (const Decl* type : block_types_.From(mark)) {
    CountRereadBytes(function.end - function.begin);
    if (failure_ || exceeds_nesting_limit_) return;
    if (MentionsNameOutside(*file_.source, function, block, type->name)) {
      RejectBody(type->name_span, absl::StrCat("the name of the local type '", type->name,
                                               "' is also used outside its block"));
    }
  }
}

}  // namespace derivcheck
