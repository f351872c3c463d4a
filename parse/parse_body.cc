#include "parse/parse_body.h"

#include "parse/body_parser.h"

namespace derivcheck {
namespace {

const Body& RunBodyParser(const Body& header, Span span, const BodyParseContext& context,
                          bool globals_are_locals = false) {
  ParsedFile scratch_file{.source = header.owner->file->source};
  BodyParser parser(scratch_file, header, span, context);
  if (globals_are_locals) parser.TreatGlobalsAsLocals();
  return parser.ParseWholeBody();
}

const Body& ParseFileScopeCode(const ParsedFile& file, const BodyParseContext& context,
                               bool globals_are_locals) {
  const Span span{0, static_cast<uint32_t>(file.source->text().size())};
  const Decl*& owner = context.local_decls.by_file[&file].top_level_owner;
  if (owner == nullptr) {
    owner = context.local_decls.arena.New<Decl>(
        {.kind = DeclKind::kBlock, .span = span, .body = span, .file = &file});
  }
  return RunBodyParser({.kind = Body::Kind::kTopLevel, .owner = owner}, span, context,
                       globals_are_locals);
}

}  // namespace

const Body* ParseFunctionBody(const Decl& function_or_accessor, const BodyParseContext& context) {
  if (function_or_accessor.body.empty()) return nullptr;
  return &RunBodyParser({.owner = &function_or_accessor}, function_or_accessor.body, context);
}

const Body* ParseInitialValue(const Decl& variable, const BodyParseContext& context) {
  if (variable.initial_value.empty()) return nullptr;
  return &RunBodyParser({.kind = Body::Kind::kInitialValue, .owner = &variable},
                        variable.initial_value, context);
}

const Body* ParseDefaultArgument(const Decl& function, uint32_t parameter_index,
                                 const BodyParseContext& context) {
  const Span span = function.params[parameter_index].default_value;
  if (span.empty()) return nullptr;
  return &RunBodyParser({.kind = Body::Kind::kDefaultArgument,
                         .owner = &function,
                         .parameter_index = parameter_index},
                        span, context);
}

const Body& ParseTopLevelCode(const ParsedFile& file, const BodyParseContext& context) {
  return ParseFileScopeCode(file, context, /*globals_are_locals=*/false);
}

const Body& ParseScript(const ParsedFile& file, const BodyParseContext& context) {
  return ParseFileScopeCode(file, context, /*globals_are_locals=*/true);
}

}  // namespace derivcheck
