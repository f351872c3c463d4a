#ifndef DERIVCHECK_TOOLS_QUERY_JSON_RENDER_QUERY_H_
#define DERIVCHECK_TOOLS_QUERY_JSON_RENDER_QUERY_H_

#include <span>
#include <string>

#include "typecheck/queries/explain.h"
#include "typecheck/queries/explain_body.h"
#include "typecheck/queries/explain_type.h"
#include "typecheck/queries/stub.h"

namespace derivcheck {

// Renders query results for all front ends. docs/explain-and-stub.md describes the formats.

// Renders one line for each field of `explanation`, without a heading.
std::string RenderFacts(const Explanation& explanation);
std::string RenderExplanationsText(std::span<const Explanation> explanations);
std::string RenderExplanationsJson(std::span<const Explanation> explanations);
std::string RenderBodyExplanationsText(std::span<const BodyExplanation> explanations);
std::string RenderBodyExplanationsJson(std::span<const BodyExplanation> explanations);
std::string RenderTypeExplanationText(const TypeExplanation& explanation);
std::string RenderTypeExplanationJson(const TypeExplanation& explanation);
std::string RenderPageText(Code code);
std::string RenderPageJson(Code code);
std::string RenderCodeListText();
std::string RenderCodeListJson();
std::string RenderStubJson(const DerivativeStub& stub);

}  // namespace derivcheck

#endif  // DERIVCHECK_TOOLS_QUERY_JSON_RENDER_QUERY_H_
