#include "parse/test/all_bodies.h"

#include <cstdint>

namespace derivcheck {
namespace {

void AppendBodies(List<const Decl*> decls, const BodyParseContext& context,
                  std::vector<const Body*>& bodies) {
  for (const Decl* decl : decls) {
    if (decl->Is(DeclKind::kBlock) || decl->Is(DeclKind::kOther)) continue;
    bodies.push_back(ParseInitialValue(*decl, context));
    for (uint32_t index = 0; index < decl->params.size(); ++index) {
      bodies.push_back(ParseDefaultArgument(*decl, index, context));
    }
    if (decl->IsTypeContext() || decl->IsStorage()) {
      AppendBodies(decl->members, context, bodies);
    } else {
      bodies.push_back(ParseFunctionBody(*decl, context));
    }
  }
}

}  // namespace

std::vector<const Body*> ParseAllBodies(const ParsedFile& file, const BodyParseContext& context) {
  std::vector<const Body*> bodies;
  AppendBodies(file.decls, context, bodies);
  if (file.has_top_level_code) bodies.push_back(&ParseTopLevelCode(file, context));
  std::erase(bodies, nullptr);
  return bodies;
}

}  // namespace derivcheck
