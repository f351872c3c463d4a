#include <filesystem>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "project/manifest/interpreter.h"
#include "project/manifest/package_description.h"

namespace derivcheck::manifest {
namespace {

using Kind = Value::Kind;

// The full name of a member, such as `split(separator:)` or `isEmpty`.
std::string GetSignature(Name name, const Expr* call) {
  std::string signature(name);
  if (call == nullptr) return signature;
  signature += '(';
  for (const Argument& argument : call->arguments) {
    absl::StrAppend(&signature, argument.label.empty() ? "_" : argument.label, ":");
  }
  return signature += ')';
}

}  // namespace

Value Interpreter::GetEnvironment() {
  if (environment_) return *environment_;
  std::vector<Value> entries;
  for (const std::string_view entry : host_.environment) {
    const std::pair<Name, Name> pair = absl::StrSplit(entry, absl::MaxSplits('=', 1));
    entries.push_back(heap_.MakePair("key", heap_.MakeString(pair.first), "value",
                                     heap_.MakeString(pair.second)));
  }
  environment_ = heap_.MakeArray(std::move(entries));
  environment_->kind = Kind::kDictionary;
  return *environment_;
}

std::optional<Value> Interpreter::EvaluateLibraryStatic(Name type_name,
                                                        const Reference& reference) {
  const Name name = reference.name;
  if (name == "self") return MakeType(type_name);
  if (name == "none" && reference.call == nullptr) return MakeNil();
  if (name == "some" && reference.call != nullptr && reference.call->arguments.size() == 1) {
    return Evaluate(*reference.call->arguments[0].value, type_name);
  }
  if (type_name == "Context" || type_name == "ProcessInfo" || type_name == "FileManager") {
    if (name == "processInfo" || name == "default") return MakeType(type_name);
    if (name == "environment") return GetEnvironment();
    if (name == "packageDirectory" || name == "currentDirectoryPath") {
      return heap_.MakeString(host_.package_directory);
    }
    if (GetSignature(name, reference.call) == "fileExists(atPath:)" && host_.file_exists) {
      // A system call costs as much time as this many steps.
      constexpr size_t kStepsPerSystemCall = 100;
      const Value path = Evaluate(*reference.call->arguments[0].value);
      if (path.Is(Kind::kString) && heap_.ConsumeSteps(kStepsPerSystemCall)) {
        return MakeBool(host_.file_exists(path.text));
      }
    }
    return CallUnknown(reference, reference.span);
  }
  const Decl* nominal = declarations_.FindNominal(type_name);
  if (name != "allCases" || nominal == nullptr) return std::nullopt;
  std::vector<Value> cases;
  for (const Decl* member : nominal->members) {
    if (!heap_.ConsumeSteps(1)) break;
    if (member->Is(DeclKind::kEnumCase))
      cases.push_back(heap_.MakeRecord(member->name, type_name, {}, {}));
  }
  return heap_.MakeArray(std::move(cases), type_name);
}

std::optional<Value> Interpreter::ConstructLibraryType(Name type_name, const Reference& reference) {
  const List<Argument> arguments = reference.call->arguments;
  if (arguments.empty()) {
    if (type_name == "String") return heap_.MakeString("");
    if (type_name == "ProcessInfo" || type_name == "FileManager") return MakeType(type_name);
    // A hint names the element type, and no type in PackageDescription has an empty initializer.
    if (IsPackageDescriptionType(type_name) || type_name.empty())
      return heap_.MakeArray({}, type_name);
    if (type_name == "Array" || type_name == "Set") return heap_.MakeArray({}, reference.hint);
    return std::nullopt;
  }
  const Name label = arguments[0].label;
  const bool is_conversion = label.empty() || label == "stringLiteral" || label == "describing" ||
                             label == "cString" || label == "fileURLWithPath" ||
                             label == "filePath";
  if (!is_conversion || (arguments.size() > 1 && type_name != "URL")) return std::nullopt;

  const Value operand = Evaluate(*arguments[0].value, reference.hint);
  if (operand.Is(Kind::kUnknown) || label == "stringLiteral") return operand;
  if (type_name == "getenv") return heap_.LookupEntry(GetEnvironment(), operand);
  if (operand.IsCollection() && type_name != "String") {
    Value array = heap_.MakeArray({}, GetTypeName(operand));
    for (const Value& element : heap_.CopyElements(operand)) {
      array = type_name == "Set" ? InsertUnique(array, element) : heap_.Append(array, element);
    }
    return array;
  }
  const std::optional<std::string> text = FormatValue(operand);
  if (!text) return Value();
  if (type_name == "String" || type_name == "URL" || type_name == "NSString")
    return heap_.MakeString(*text);
  if (type_name == "Bool")
    return *text == "true" || *text == "false" ? MakeBool(*text == "true") : MakeNil();
  int64_t number = 0;
  if (type_name == "Int" || type_name == "UInt" || type_name == "Int64" || type_name == "UInt64") {
    return absl::SimpleAtoi(*text, &number) ? MakeInt(number) : MakeNil();
  }
  return Value();
}

std::optional<std::string> Interpreter::FormatValue(const Value& value) {
  if (!heap_.ConsumeSteps(value.text.size() / 32)) return std::nullopt;
  if (value.Is(Kind::kInt)) return absl::StrCat(value.number);
  if (value.Is(Kind::kBool)) return value.number != 0 ? "true" : "false";
  if (value.Is(Kind::kString)) return std::string(value.text);
  if (!value.Is(Kind::kRecord) || declarations_.FindNominal(GetTypeName(value)) == nullptr)
    return std::nullopt;
  const Reference description{.name = "description"};
  if (SelectInstanceMember(value, description) != nullptr) {
    const Value text = EvaluateInstanceMember(value, description);
    return text.Is(Kind::kString) ? FormatValue(text) : std::nullopt;
  }
  const bool is_plain_case = !value.text.empty() && value.object->elements.empty();
  return is_plain_case ? std::optional(std::string(value.text)) : std::nullopt;
}

std::optional<Value> Interpreter::EvaluateStringMember(const Value& string,
                                                       const Reference& reference) {
  const std::string_view text = string.text;
  const std::string signature = GetSignature(reference.name, reference.call);
  if (!heap_.ConsumeSteps(text.size() / 8)) return Value();
  if (signature == "isEmpty") return MakeBool(text.empty());
  if (signature == "description" || signature == "path" || signature == "path()") return string;
  if (signature == "lowercased()") return heap_.MakeString(absl::AsciiStrToLower(text));
  if (signature == "uppercased()") return heap_.MakeString(absl::AsciiStrToUpper(text));
  if (signature == "lastPathComponent")
    return heap_.MakeString(std::filesystem::path(text).filename().native());
  if (signature == "deletingLastPathComponent()") {
    return heap_.MakeString(std::filesystem::path(text).parent_path().native());
  }
  if (reference.call == nullptr || reference.call->arguments.empty()) return std::nullopt;

  const Value operand = Evaluate(*reference.call->arguments[0].value);
  if (signature == "append(_:)" || signature == "append(contentsOf:)") {
    WriteBack(reference.base_expr, ApplyOperator("+", string, operand, reference.span));
    return MakeNil();
  }
  if (!operand.Is(Kind::kString) || !heap_.ConsumeSteps(text.size() * operand.text.size() / 256))
    return std::nullopt;
  const std::string_view other = operand.text;
  if (signature == "hasPrefix(_:)" || signature == "starts(with:)")
    return MakeBool(text.starts_with(other));
  if (signature == "hasSuffix(_:)") return MakeBool(text.ends_with(other));
  if (signature == "contains(_:)") return MakeBool(absl::StrContains(text, other));
  if (signature == "appending(_:)") return ApplyOperator("+", string, operand, reference.span);
  if (reference.name == "appendingPathComponent" || signature == "appending(path:)") {
    return heap_.MakeString(absl::StrCat(text, "/", other));
  }
  if (signature == "split(separator:)" || signature == "components(separatedBy:)") {
    Value pieces = heap_.MakeArray({}, "String");
    for (const std::string_view piece : absl::StrSplit(text, other)) {
      if (!piece.empty() || reference.name != "split")
        pieces = heap_.Append(pieces, heap_.MakeString(piece));
    }
    return pieces;
  }
  if (signature == "replacingOccurrences(of:with:)" || signature == "replacing(_:with:)") {
    const Value replacement = Evaluate(*reference.call->arguments[1].value);
    if (!replacement.Is(Kind::kString) ||
        !heap_.ConsumeSteps(text.size() * replacement.text.size() / 32))
      return Value();
    return heap_.MakeString(absl::StrReplaceAll(text, {{other, replacement.text}}));
  }
  return std::nullopt;
}

std::optional<Value> Interpreter::EvaluateRecordProperty(const Value& record,
                                                         const Reference& reference) {
  const Name name = GetCanonicalLabel(reference.name);
  if (reference.call != nullptr) return std::nullopt;
  if (name == "rawValue") {
    const auto rank_case = [&record](const Decl& decl) {
      if (!decl.Is(DeclKind::kEnumCase)) return 0;
      return decl.parent->name == GetTypeName(record) ? 2 : 1;
    };
    const Decl* enum_case = SelectDecl(declarations_.FindMembers(record.text), {}, rank_case);
    if (enum_case == nullptr || enum_case->parent->inherited.empty()) return std::nullopt;
    if (!enum_case->initial_value.empty())
      return RunBody(NewFrame(nullptr, {}), GetBody(*enum_case));
    return enum_case->parent->inherited[0]->name == "String" ? heap_.MakeString(record.text)
                                                             : Value();
  }
  if (GetTypeName(record) != "Target" && GetTypeName(record) != "Package") return std::nullopt;
  if (name == "type") return heap_.MakeRecord(GetTargetType(record.text), "TargetType", {}, {});
  if (name == "isTest") return MakeBool(record.text == "testTarget");
  // The default of an argument that was omitted.
  if (name == "dependencies" || name == "exclude" || name == "targets" || name == "products" ||
      name == "traits") {
    return heap_.MakeArray({}, GetFieldTypeHint({}, name));
  }
  const bool is_optional =
      name == "path" || name == "sources" || !GetFieldTypeHint({}, name).empty();
  return is_optional ? std::optional(MakeNil()) : std::nullopt;
}

}  // namespace derivcheck::manifest
