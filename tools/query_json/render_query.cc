#include "tools/query_json/render_query.h"

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "diagnostics/pages.h"
#include "diagnostics/render/json.h"
#include "diagnostics/render/render.h"
#include "diagnostics/render/unicode.h"

namespace derivcheck {
namespace {

using Values = std::span<const Explanation::Value>;

std::string_view GetVerdictName(Verdict verdict) {
  constexpr std::string_view kNames[] = {"valid", "invalid", "unverified"};
  return kNames[static_cast<size_t>(verdict)];
}

std::string FormatValue(const Explanation::Value& value) {
  return value.name.empty() ? value.type : absl::StrCat(value.name, ": ", value.type);
}

std::string FormatValues(Values values) {
  return absl::StrJoin(values, ", ", [](std::string* out, const Explanation::Value& value) {
    *out += FormatValue(value);
  });
}

// Appends nothing if `text` is empty.
void AppendRow(std::string& out, std::string_view indentation, std::string_view title,
               std::string_view text) {
  if (!text.empty())
    absl::StrAppendFormat(&out, "%s%-14s%s\n", indentation, title, MakePrintable(text));
}

std::string_view GetTangentKindName(TypeExplanation::TangentKind kind) {
  constexpr std::string_view kNames[] = {"synthesized", "self", "declared",
                                         "inherited",   "none", "unverified"};
  return kNames[static_cast<size_t>(kind)];
}

std::string_view GetPropertyStatusName(TypeExplanation::Property::Status status) {
  constexpr std::string_view kNames[] = {"included", "excluded", "unverified"};
  return kNames[static_cast<size_t>(status)];
}

Json MakeLocationJson(Location location) {
  if (location.file == nullptr) return nullptr;
  return MakeJsonObject({{"file", MakeFileJson(location)}, {"range", MakeRangeJson(location)}});
}

void AppendFacts(std::string& out, const Explanation& facts, std::string_view indentation) {
  const auto append_row = [&](std::string_view title, std::string_view text) {
    AppendRow(out, indentation, title, text);
  };
  append_row(GetVerdictName(facts.verdict), facts.reason);
  if (!facts.original.empty()) {
    append_row("original",
               facts.original_location.file == nullptr
                   ? absl::StrCat(facts.original, " in ", facts.original_module)
                   : absl::StrCat(facts.original, " at ", FormatLocation(facts.original_location)));
  }
  append_row("wrt", FormatValues(facts.wrt) + (facts.is_wrt_inferred ? " (inferred)" : ""));
  for (const Explanation::Value& value : facts.left_out) {
    append_row("left out", absl::StrCat(FormatValue(value), " (", value.reason, ")"));
  }
  append_row("results", FormatValues(facts.results));
  append_row("signature", facts.signature);
  append_row("pullback", facts.pullback);
  append_row("differential", facts.differential);
  for (const Explanation& setter : facts.setter) AppendFacts(out += '\n', setter, indentation);
}

// Returns the source text of the attribute at `location`, on one line.
std::string FormatAttributeSource(Location location) {
  return absl::StrJoin(absl::StrSplit(location.file->GetText(location.span),
                                      absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty()),
                       " ");
}

Json MakeValuesJson(Values values) {
  return MakeJsonArray(values, [](const Explanation::Value& value) {
    Json json = MakeJsonObject({{"name", MakeStringOrNull(value.name)}, {"type", value.type}});
    if (!value.reason.empty()) AppendJsonMembers(json, {{"reason", value.reason}});
    return json;
  });
}

// Returns `object` with the members that describe `facts` appended.
Json AppendFactsJson(Json object, const Explanation& facts) {
  Json original;
  if (!facts.original.empty()) {
    original = MakeJsonObject({{"name", facts.original},
                               {"module", facts.original_module},
                               {"file", MakeFileJson(facts.original_location)},
                               {"range", MakeRangeJson(facts.original_location)}});
  }
  AppendJsonMembers(object, {
                                {"verdict", GetVerdictName(facts.verdict)},
                                {"reason", MakeStringOrNull(facts.reason)},
                                {"original", std::move(original)},
                                {"wrt", MakeValuesJson(facts.wrt)},
                                {"wrt_inferred", facts.is_wrt_inferred},
                                {"left_out", MakeValuesJson(facts.left_out)},
                                {"results", MakeValuesJson(facts.results)},
                                {"derivative_generic_signature", MakeStringOrNull(facts.signature)},
                                {"pullback", MakeStringOrNull(facts.pullback)},
                                {"differential", MakeStringOrNull(facts.differential)},
                                {"setter", facts.setter.empty()
                                               ? Json()
                                               : AppendFactsJson(Json::object(), facts.setter[0])},
                            });
  return object;
}

Json MakeExplanationJson(const Explanation& explanation) {
  const Location location = explanation.location;
  return AppendFactsJson(
      MakeJsonObject({{"attribute", explanation.attribute},
                      {"line", location.file->GetPosition(location.span.begin).line},
                      {"file", MakeFileJson(location)},
                      {"range", MakeRangeJson(location)}}),
      explanation);
}

std::string RenderVersionedJson(std::initializer_list<JsonMember> members) {
  Json document = MakeJsonObject({{"version", 1}});
  AppendJsonMembers(document, members);
  return SerializeJson(document) + '\n';
}

}  // namespace

std::string RenderFacts(const Explanation& explanation) {
  std::string out;
  AppendFacts(out, explanation, "");
  return out;
}

std::string RenderExplanationsText(std::span<const Explanation> explanations) {
  std::string out;
  for (const Explanation& each : explanations) {
    absl::StrAppend(&out, out.empty() ? "" : "\n", MakePrintable(FormatLocation(each.location)),
                    ": ", MakePrintable(FormatAttributeSource(each.location)), "\n");
    AppendFacts(out, each, "  ");
  }
  return out;
}

std::string RenderExplanationsJson(std::span<const Explanation> explanations) {
  return RenderVersionedJson({{"attributes", MakeJsonArray(explanations, MakeExplanationJson)}});
}

std::string RenderBodyExplanationsText(std::span<const BodyExplanation> explanations) {
  std::string out;
  for (const BodyExplanation& body : explanations) {
    absl::StrAppend(
        &out, out.empty() ? "" : "\n",
        MakePrintable(absl::StrCat(FormatLocation(body.location), ": the body of ", body.name)),
        "\n");
    AppendRow(out, "  ", GetVerdictName(body.verdict), body.reason);
    AppendRow(out, "  ", "wrt", absl::StrJoin(body.wrt, ", "));
    AppendRow(out, "  ", "active",
              absl::StrJoin(body.active_values, ", ",
                            [](std::string* text, const BodyExplanation::Value& value) {
                              absl::StrAppend(text, value.name, ": ", value.type);
                            }));
    for (const BodyExplanation::Call& call : body.active_calls) {
      const Position position = call.location.file->GetPosition(call.location.span.begin);
      AppendRow(out, "  ", absl::StrCat("call ", position.line, ":", position.column, " "),
                absl::StrCat(call.callee, "; derivative: ", call.derivative,
                             call.derivative_location.file == nullptr
                                 ? ""
                                 : " at " + FormatLocation(call.derivative_location)));
    }
  }
  return out;
}

std::string RenderBodyExplanationsJson(std::span<const BodyExplanation> explanations) {
  const auto make_value = [](const BodyExplanation::Value& value) {
    return MakeJsonObject({{"name", value.name},
                           {"type", value.type},
                           {"location", MakeLocationJson(value.location)}});
  };
  const auto make_call = [](const BodyExplanation::Call& call) {
    return MakeJsonObject({{"callee", call.callee},
                           {"location", MakeLocationJson(call.location)},
                           {"active_arguments", call.active_arguments},
                           {"derivative", call.derivative},
                           {"derivative_location", MakeLocationJson(call.derivative_location)}});
  };
  const auto make_body = [&](const BodyExplanation& body) {
    return MakeJsonObject({{"name", body.name},
                           {"location", MakeLocationJson(body.location)},
                           {"verdict", GetVerdictName(body.verdict)},
                           {"reason", MakeStringOrNull(body.reason)},
                           {"wrt", body.wrt},
                           {"active_values", MakeJsonArray(body.active_values, make_value)},
                           {"active_calls", MakeJsonArray(body.active_calls, make_call)}});
  };
  return RenderVersionedJson({{"bodies", MakeJsonArray(explanations, make_body)}});
}

std::string RenderTypeExplanationText(const TypeExplanation& explanation) {
  std::string out =
      MakePrintable(absl::StrCat(FormatLocation(explanation.location), ": ", explanation.name)) +
      '\n';
  const std::string_view kind = GetTangentKindName(explanation.kind);
  AppendRow(out, "  ", "tangent",
            explanation.tangent_type.empty()
                ? absl::StrCat(kind, " (", explanation.reason, ")")
                : absl::StrCat(explanation.tangent_type, " (", kind, ")"));
  for (const TypeExplanation::Property& property : explanation.properties) {
    AppendRow(
        out, "  ", GetPropertyStatusName(property.status),
        absl::StrCat(
            property.name, property.type.empty() ? "" : ": ", property.type, " (",
            property.reason.empty() ? "tangent: " + property.tangent_type : property.reason, ")"));
  }
  return out;
}

std::string RenderTypeExplanationJson(const TypeExplanation& explanation) {
  const auto make_property = [](const TypeExplanation::Property& property) {
    return MakeJsonObject({{"name", property.name},
                           {"type", MakeStringOrNull(property.type)},
                           {"status", GetPropertyStatusName(property.status)},
                           {"tangent_type", MakeStringOrNull(property.tangent_type)},
                           {"reason", MakeStringOrNull(property.reason)}});
  };
  return RenderVersionedJson({
      {"type", explanation.name},
      {"file", MakeFileJson(explanation.location)},
      {"range", MakeRangeJson(explanation.location)},
      {"tangent_kind", GetTangentKindName(explanation.kind)},
      {"tangent_type", MakeStringOrNull(explanation.tangent_type)},
      {"reason", MakeStringOrNull(explanation.reason)},
      {"properties", MakeJsonArray(explanation.properties, make_property)},
  });
}

std::string RenderPageText(Code code) {
  return absl::StrCat("# ", Describe(code).code, "\n\n", DescribeSeverity(code), "\n\n",
                      GetPage(code));
}

std::string RenderPageJson(Code code) {
  const Descriptor& descriptor = Describe(code);
  return RenderVersionedJson({{"code", descriptor.code},
                              {"severity", GetSeverityName(descriptor.severity)},
                              {"compiler_id", MakeStringOrNull(descriptor.compiler_id)},
                              {"page", GetPage(code)}});
}

std::string RenderStubJson(const DerivativeStub& stub) {
  return RenderVersionedJson({{"text", stub.text},
                              {"insert_after_line", stub.insert_after_line},
                              {"needs_import", stub.needs_import}});
}

std::string RenderCodeListText() {
  std::string out;
  for (const Code code : GetSortedCodes()) {
    absl::StrAppendFormat(&out, "%-34s %-7s  %s\n", Describe(code).code,
                          GetSeverityName(Describe(code).severity), GetPageSummary(code));
  }
  return out;
}

std::string RenderCodeListJson() {
  const auto make_entry = [](Code code) {
    const Descriptor& descriptor = Describe(code);
    return MakeJsonObject({{"code", descriptor.code},
                           {"severity", GetSeverityName(descriptor.severity)},
                           {"compiler_id", MakeStringOrNull(descriptor.compiler_id)},
                           {"summary", GetPageSummary(code)}});
  };
  return RenderVersionedJson({{"codes", MakeJsonArray(GetSortedCodes(), make_entry)}});
}

}  // namespace derivcheck
