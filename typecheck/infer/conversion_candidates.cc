#include "typecheck/infer/conversion_candidates.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/strings/ascii.h"
#include "parse/characters.h"
#include "parse/lexer.h"
#include "typecheck/infer/word_search.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

constexpr int kMaxForwardingDepth = 4;  // Of parentheses in the arguments of a call.

const char* SkipSpace(const char* at) {
  while (IsSpace(*at)) ++at;
  return at;
}

// Whether the text at `at`, which follows a function's name, may be a call that starts with
// `label`.
bool MayStartCall(const char* at, Name label) {
  at = SkipSpace(at);
  if (*at != '(') return *at == '{' || *at == '/' || *at == '`';
  at = SkipSpace(at + 1);
  // A comment or a backtick may precede the label, and a trailing closure may replace it.
  // SourceFile pads its text, so the comparison stops at a NUL in time.
  return label.empty() || *at == '/' || *at == '`' || *at == ')' ||
         std::ranges::equal(label, Name(at, strnlen(at, label.size())));
}

// Whether `type` is a differentiable function type whose parameters and result contain no other.
bool IsPlainDifferentiableFunction(const DifferentiableTypeIndex& index, const TypeRepr* type) {
  while (type->kind == TypeReprKind::kAttributed &&
         type->attribute != TypeAttribute::kDifferentiable)
    type = type->base;
  return type->attribute == TypeAttribute::kDifferentiable && !index.IsInType(type->base);
}

// Looks for the words in one span through which a differentiable function type may reach it.
class TriggerSearch {
 public:
  // `params` are those of the enclosing function.
  TriggerSearch(const DifferentiableTypeIndex& index, const SourceFile& source, Span span,
                List<Param> params)
      : index_(index), source_(source), span_(span) {
    for (const Param& param : params) {
      if (index.IsInType(param.type))
        params_.push_back({param.name, IsPlainDifferentiableFunction(index, param.type)});
    }
  }

  bool Run() {
    return HasWordInCode(source_, span_, [this](Name word) { return IsTrigger(word); }) ||
           index_.HasPunctuationTrigger(source_.GetText(span_));
  }

 private:
  // A parameter whose type contains a differentiable function type.
  struct FunctionParam {
    Name name;
    bool is_plain = false;  // See IsPlainDifferentiableFunction().
  };

  const FunctionParam* FindParam(Name word) const {
    const auto found = std::ranges::find_if(
        params_, [word](const FunctionParam& param) { return AreNamesEqual(param.name, word); });
    return found == params_.end() ? nullptr : &*found;
  }

  bool IsTrigger(Name word) {
    const char* const end = word.data() + word.size();
    // Derivatives call such a parameter and pass it on, and neither converts anything.
    if (const FunctionParam* param = FindParam(word)) {
      return !param->is_plain || (word.data() != forwarded_name_ && !IsCallee(word));
    }
    const DifferentiableTypeIndex::Trigger* trigger = index_.FindTrigger(word);
    if (trigger == nullptr) return false;
    const auto starts_call = [end](Name label) { return MayStartCall(end, label); };
    return trigger->is_any_use ||
           (std::ranges::any_of(trigger->first_labels, starts_call) &&
            (!trigger->converts_only_last_argument || !ForwardsParameter(end)));
  }

  // Whether `word` is called by itself, so that it is neither a member nor a declaration.
  bool IsCallee(Name word) const {
    const std::string_view text = source_.text();
    const auto offset = static_cast<size_t>(word.data() - text.data());
    const Name before = absl::StripTrailingAsciiWhitespace(text.substr(0, offset));
    return text.substr(offset + word.size()).starts_with('(') && !before.ends_with("func") &&
           !before.ends_with('.');
  }

  // Whether the last argument of the call whose name ends at `name_end` is only the name of a
  // parameter. If so, it sets `forwarded_name_`.
  bool ForwardsParameter(const char* name_end) {
    if (*name_end != '(' || params_.empty()) return false;
    const std::string_view text = source_.text();
    Lexer lexer(source_, {static_cast<uint32_t>(name_end - text.data()),
                          static_cast<uint32_t>(text.size())});
    Token before_last;
    Token last;
    int depth = 0;
    for (Token token = lexer.Next(); !token.Is(TokenKind::kEnd); token = lexer.Next()) {
      if (token.Is(TokenKind::kLeftParen)) ++depth;
      if (token.Is(TokenKind::kRightParen) && --depth == 0) break;
      // Nested calls would each scan the closure again.
      if (token.Is(TokenKind::kLeftBrace) || depth > kMaxForwardingDepth) return false;
      before_last = std::exchange(last, token);
    }
    // A colon that follows a space may belong to a ternary operator.
    const bool is_argument = (before_last.Is(TokenKind::kColon) && !before_last.follows_space) ||
                             before_last.Is(TokenKind::kComma) ||
                             before_last.Is(TokenKind::kLeftParen);
    if (!is_argument || FindParam(last.text) == nullptr || lexer.Next().Is(TokenKind::kLeftBrace))
      return false;
    forwarded_name_ = last.text.data();
    return true;
  }

  const DifferentiableTypeIndex& index_;
  const SourceFile& source_;
  Span span_;
  absl::InlinedVector<FunctionParam, 2> params_;
  const char* forwarded_name_ = nullptr;
};

}  // namespace

const DifferentiableTypeIndex& ConversionCandidateFinder::GetIndex() {
  if (!index_) index_.emplace(sema_);
  return *index_;
}

// Whether code in `member` has such a type without naming it: as its result, through a generic
// parameter, or through `self`.
bool ConversionCandidateFinder::IsTypeInContext(const Decl& member) {
  const DifferentiableTypeIndex& index = GetIndex();
  if (index.Contains(member) && (index.IsInType(member.type) || index.IsInGenerics(member)))
    return true;
  for (const Decl* scope = member.parent; scope != nullptr; scope = scope->parent) {
    if (scope->IsTypeContext() && index.Contains(*scope)) return true;
  }
  return false;
}

bool ConversionCandidateFinder::MayConvert(const ParsedFile& file, Span span, const Decl* owner) {
  if (span.end <= span.begin) return false;
  List<Param> params;
  if (owner != nullptr) {
    const Decl& member = owner->Is(DeclKind::kAccessor) ? *owner->parent : *owner;
    // The type of a variable may be inferred, and its accessors receive it.
    if (IsTypeInContext(member) || (member.Is(DeclKind::kVar) && GetIndex().Contains(member)))
      return true;
    if (GetIndex().Contains(member)) params = member.params;
  }
  return TriggerSearch(GetIndex(), *file.source, span, params).Run();
}

void ConversionCandidateFinder::CollectCandidates(List<const Decl*> decls,
                                                  std::vector<BodyKey>& candidates) {
  Span previous_value;  // The names of a tuple pattern share one.
  for (const Decl* decl : decls) {
    const ParsedFile& file = *decl->file;
    for (uint32_t i = 0; i < decl->params.size(); ++i) {
      const Param& param = decl->params[i];
      if (!param.default_value.empty() && MayConvert(file, param.span, decl)) {
        candidates.push_back({Body::Kind::kDefaultArgument, decl, i});
      }
    }
    if (!decl->initial_value.empty() && decl->Is(DeclKind::kVar) &&
        std::exchange(previous_value, decl->initial_value) != decl->initial_value &&
        MayConvert(file, decl->initial_value, decl)) {
      candidates.push_back({Body::Kind::kInitialValue, decl});
    }
    if (decl->IsTypeContext() || decl->IsStorage()) {
      CollectCandidates(decl->members, candidates);
    } else if (!decl->Is(DeclKind::kBlock) && MayConvert(file, decl->body, decl)) {
      candidates.push_back({Body::Kind::kFunction, decl});
    }
  }
}

std::vector<BodyKey> ConversionCandidateFinder::FindCandidates(const DeclRange& range) {
  const ParsedFile& file = *range.file;
  std::vector<BodyKey> candidates;
  if (!sema_.modules.ImportsTransitively(sema_.modules.GetParentModule(file),
                                         sema_.modules.differentiation())) {
    return candidates;
  }
  CollectCandidates(range.decls(), candidates);
  if (!file.has_top_level_code || range.span.begin != 0) return candidates;

  // Top-level code is what lies between the declarations.
  bool may_convert = false;
  uint32_t begin = 0;
  for (const Decl* decl : file.decls) {
    if (decl->Is(DeclKind::kBlock) || decl->name.empty()) continue;
    may_convert = may_convert || MayConvert(file, {begin, decl->span.begin});
    begin = std::max(begin, decl->span.end);
  }
  if (may_convert || MayConvert(file, {begin, static_cast<uint32_t>(file.source->text().size())})) {
    candidates.push_back({Body::Kind::kTopLevel});
  }
  return candidates;
}

}  // namespace derivcheck
