#include "gradcheck/call_generator.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "typecheck/autodiff/linear_map.h"
#include "typecheck/autodiff/original_candidates.h"
#include "typecheck/autodiff/wrt_set.h"

namespace derivcheck::gradcheck {
namespace {

constexpr std::string_view kCallSignature =
    "(_ _input: Gradcheck.Values, _ _output: Gradcheck.Values) throws";
constexpr std::string_view kLinearMapOpening =
    "  return { (_input: Gradcheck.Values, _output: Gradcheck.Values) in\n";
// The largest arity of the standard library's `valueWithPullback`.
constexpr size_t kMaxPullbackArity = 3;

// Combines `elements` into a balanced binary tree, printing a node as `opening` LEFT, RIGHT
// `closing`.
std::string JoinAsPairs(std::span<const std::string> elements, std::string_view opening,
                        std::string_view closing) {
  if (elements.size() == 1) return elements[0];
  const size_t middle = elements.size() / 2;
  return absl::StrCat(opening, JoinAsPairs(elements.first(middle), opening, closing), ", ",
                      JoinAsPairs(elements.subspan(middle), opening, closing), closing);
}

// The path to the element at `index` in a tree of `count` elements, such as ".first.second".
std::string GetPairPath(size_t index, size_t count) {
  if (count == 1) return "";
  const size_t middle = count / 2;
  return index < middle ? ".first" + GetPairPath(index, middle)
                        : ".second" + GetPairPath(index - middle, count - middle);
}

// Whether another declaration that a call can find has the name and labels of `callee`.
bool IsOverloaded(Sema& sema, const Function& callee) {
  const Decl& decl = *callee.decl;
  const auto is_overload = [&](const Decl* other) {
    return other != &decl && HaveSameLabels(*other, decl);
  };
  if (callee.owner == nullptr) {
    return std::ranges::any_of(
        sema.modules.LookupTopLevel(sema.modules.GetParentModule(decl), decl.name), is_overload);
  }
  // A conforming type's own member is preferred to one in a protocol extension.
  if (callee.owner->Is(DeclKind::kProtocol)) return decl.parent->Is(DeclKind::kExtension);
  return !sema.modules.IsEmbedded(decl) &&
         std::ranges::any_of(sema.nominals.GetMembers(*callee.owner).Find(decl.name), is_overload);
}

}  // namespace

CallGenerator::CallGenerator(GeneratorContext& context, SamplerGenerator& samplers,
                             const CheckedAttribute& attribute, TypeList arguments)
    : context_(context),
      samplers_(samplers),
      attribute_(attribute),
      signature_(*attribute.expected_original_type),
      arguments_(std::move(arguments)) {
  for (const Parameter& parameter : signature_.parameters) {
    parameter_types_.push_back(context_.Concretize(GetArgumentType(parameter), arguments_));
    argument_names_.push_back(absl::StrCat("_argument", argument_names_.size()));
  }
  const auto add_parameter = [&](uint32_t index) {
    outputs_.push_back(
        {DescribeParameter(signature_, index), parameter_types_[index], argument_names_[index]});
  };
  const bool returns_tuple =
      std::ranges::count_if(attribute.results, &SemanticResult::is_formal) > 1;
  for (const SemanticResult& result : attribute.results) {
    if (!result.is_formal()) {
      add_parameter(result.parameter);
    } else if (returns_tuple) {
      outputs_.push_back({absl::StrCat("element ", outputs_.size(), " of the result"),
                          context_.Concretize(result.type, arguments_),
                          absl::StrCat("_result.", outputs_.size())});
    } else {
      outputs_.push_back({"the result", context_.Concretize(result.type, arguments_), "_result"});
    }
  }
  for (uint32_t index = 0; index < signature_.parameters.size(); ++index) {
    if (signature_.parameters[index].is_inout() &&
        !std::ranges::binary_search(attribute.wrt, index))
      add_parameter(index);
  }
}

std::string CallGenerator::PrintArgumentBindings(FunctionBuilder& builder, bool is_mutable) {
  std::string text;
  for (size_t index = 0; index < parameter_types_.size(); ++index) {
    absl::StrAppend(&text,
                    is_mutable && signature_.parameters[index].is_inout() ? "  var " : "  let ",
                    argument_names_[index], " = ",
                    samplers_.PrintSampledValue(builder, parameter_types_[index],
                                                absl::StrCat("_input[", index, "]")),
                    "\n");
  }
  return text;
}

std::string CallGenerator::PrintCall(FunctionBuilder& builder, const Function& callee,
                                     const std::vector<std::string>& arguments) {
  const Decl& decl = *callee.decl;
  builder.UseDecl(decl);
  if (decl.Is(DeclKind::kFunc) && IsOperatorName(decl.name)) {
    if (decl.params.size() == 2)
      return absl::StrCat(arguments[0], " ", decl.name, " ", arguments[1]);
    return decl.Has(Modifier::kPostfix) ? absl::StrCat(arguments[0], decl.name)
                                        : absl::StrCat(decl.name, arguments[0]);
  }
  const bool is_setter = callee.accessor == AccessorKind::kSet;
  if (is_setter) builder.UseSetter(decl);
  std::vector<std::string> list;
  for (size_t index = is_setter; index < callee.declared_parameters().size(); ++index) {
    const Parameter& parameter = callee.parameters[index];
    list.push_back(
        PrintArgument(parameter.label, (parameter.is_inout() ? "&" : "") + arguments[index]));
  }
  // The last of `arguments` is `self`, or the metatype of a static member.
  std::string text = callee.context == nullptr ? "" : arguments.back();
  if (decl.Is(DeclKind::kSubscript)) {
    absl::StrAppend(&text, "[", absl::StrJoin(list, ", "), "]");
  } else {
    absl::StrAppend(&text, text.empty() ? "" : ".",
                    decl.Is(DeclKind::kInit) ? "init" : PrintIdentifier(decl.name));
    if (!decl.Is(DeclKind::kVar)) absl::StrAppend(&text, "(", absl::StrJoin(list, ", "), ")");
  }
  return is_setter ? absl::StrCat("(", text, " = ", arguments[0], ")") : text;
}

absl::StatusOr<FunctionId> CallGenerator::BuildGenericWrapper(const Function& callee, Type result,
                                                              TypeList& wrapper_arguments) {
  Sema& sema = context_.sema;
  const GenericSignature& signature = *attribute_.derivative_signature;
  GenericEnvironment& environment = sema.GetEnvironment(signature, *attribute_.attached_decl);
  // Swift rejects a generic parameter that a requirement makes concrete or equal to another.
  std::vector<GenericParam> params;
  TypeList renumbered = arguments_;

  for (size_t index = 0; index < arguments_.size(); ++index) {
    const Type param = sema.types.GetGenericParam(index);
    if (signature.params[index].kind != GenericParam::Kind::kType ||
        environment.GetCanonicalType(param) != param)
      continue;
    renumbered[index] = sema.types.GetGenericParam(params.size());
    params.push_back({.name = sema.types.arena().CopyText(absl::StrCat("_T", index))});
    wrapper_arguments.push_back(arguments_[index]);
  }
  if (params.empty()) return absl::NotFoundError("the signature is fully concrete");

  const Generics generics{.params = sema.types.arena().Copy(params)};
  const TypePrinter printer(
      sema, *sema.types.arena().New(Decl{.kind = DeclKind::kFunc,
                                         .file = context_.file,
                                         .generics = sema.types.arena().New(generics)}));
  FunctionBuilder builder(context_);
  builder.has_typed_signature = true;
  const auto rename = [&](Type type) {
    builder.PrintType(context_.Concretize(type, arguments_));
    return sema.types.Substitute(type, renumbered);
  };
  const auto print = [&](Type type) {
    return printer.Print(rename(environment.GetCanonicalType(type)));
  };

  std::vector<std::string> names;
  std::vector<std::string> parameters;
  for (size_t index = 0; index < parameter_types_.size(); ++index) {
    const Parameter& parameter = signature_.parameters[index];
    parameters.push_back(
        absl::StrCat("_ ", argument_names_[index], ": ", parameter.is_inout() ? "inout " : "",
                     parameter_types_[index]->Is(TypeKind::kFunction) ? "@escaping " : "",
                     print(GetArgumentType(parameter))));
  }
  for (const GenericParam& param : params) {
    names.emplace_back(param.name);
    parameters.push_back(absl::StrCat("_: ", param.name, ".Type"));
  }
  std::vector<std::string> requirements;
  for (const Requirement& requirement :
       sema.GetMinimalRequirements(signature, *attribute_.attached_decl)) {
    // An eliminated parameter is already replaced by its canonical type.
    const auto is_eliminated = [&](Type type) {
      return type->Is(TypeKind::kGenericParam) && environment.GetCanonicalType(type) != type;
    };
    if (is_eliminated(requirement.subject) || is_eliminated(requirement.other)) continue;
    const Requirement renamed{requirement.kind, rename(requirement.subject),
                              rename(requirement.other)};
    if (renamed.subject->Has(kHasGenericParam)) requirements.push_back(printer.Print(renamed));
  }
  std::vector<std::string> call_arguments = argument_names_;
  if (callee.is_static) call_arguments.push_back(absl::StrCat("(", print(signature_.context), ")"));
  const bool throws = callee.effects.throws != Throws::kNo;
  const std::string call = PrintCall(builder, callee, call_arguments);
  return builder.Finish(
      absl::StrCat("<", absl::StrJoin(names, ", "), ">(", absl::StrJoin(parameters, ", "), ")",
                   throws ? " throws" : "", " -> ", print(result),
                   requirements.empty() ? "" : " where ", absl::StrJoin(requirements, ", ")),
      absl::StrCat("  return ", throws ? "try " : "", call, "\n"));
}

std::string CallGenerator::PrintCallStatement(FunctionBuilder& builder, const Function& callee,
                                              std::string_view try_keyword) {
  const Type result = &callee == attribute_.derivative ? callee.result : signature_.result;
  std::vector<std::string> arguments = argument_names_;
  std::string call;
  if (!arguments_.empty() && IsOverloaded(context_.sema, callee)) {
    TypeList wrapper_arguments;
    if (const absl::StatusOr<FunctionId> wrapper =
            BuildGenericWrapper(callee, result, wrapper_arguments);
        wrapper.ok()) {
      for (size_t index = 0; index < arguments.size(); ++index) {
        if (signature_.parameters[index].is_inout()) arguments[index].insert(0, "&");
      }
      for (const Type type : wrapper_arguments)
        arguments.push_back(absl::StrCat("(", builder.PrintType(type), ").self"));
      builder.UseDecl(*callee.decl);
      call = absl::StrCat(builder.UseFunction(wrapper), "(", absl::StrJoin(arguments, ", "), ")");
    }
  }
  if (call.empty()) {
    if (callee.is_static)
      arguments.push_back(
          builder.PrintBaseType(context_.Concretize(signature_.context, arguments_)));
    call = PrintCall(builder, callee, arguments);
  }
  const Type concrete_result = context_.Concretize(result, arguments_);
  return absl::StrCat(concrete_result->IsVoid() ? "let _" : "let _result", ": ",
                      builder.PrintType(concrete_result), " = ",
                      callee.effects.throws == Throws::kNo ? "" : try_keyword, call, "\n");
}

std::string CallGenerator::PrintOutputs(std::string_view result_name) {
  std::string text;
  for (const Output& output : outputs_) {
    absl::StrAppend(&text, "  _output.append(",
                    absl::StrReplaceAll(output.expression, {{"_result", result_name}}), ")\n");
  }
  return text;
}

absl::StatusOr<FunctionId> CallGenerator::BuildOriginalCall() {
  FunctionBuilder builder(context_);
  std::string body = PrintArgumentBindings(builder, /*is_mutable=*/true);
  absl::StrAppend(&body, "  ", PrintCallStatement(builder, *attribute_.original, "try "),
                  PrintOutputs("_result"));
  return builder.Finish(kCallSignature, body);
}

absl::StatusOr<FunctionId> CallGenerator::BuildDerivativeCall() {
  FunctionBuilder builder(context_);
  std::string body = PrintArgumentBindings(builder, /*is_mutable=*/true);
  absl::StrAppend(&body, "  ", PrintCallStatement(builder, *attribute_.derivative, "try "),
                  PrintOutputs("_result.0"), "  let _map = _result.1\n", kLinearMapOpening);

  // The linear map's slots list `self` first, and keep `inout` tangents among the inputs.
  const TangentSpaces spaces(context_.sema, *attribute_.derivative_signature,
                             *attribute_.attached_decl);
  const LinearMap map(spaces, signature_, attribute_.wrt, attribute_.results, attribute_.kind);
  const bool is_pullback = attribute_.kind == LinearMapKind::kPullback;
  std::vector<std::string> results(is_pullback ? attribute_.wrt.size() : attribute_.results.size());
  const auto find_wrt_index = [&](const LinearMap::Slot& slot) {
    return static_cast<size_t>(std::ranges::find(attribute_.wrt, slot.parameter) -
                               attribute_.wrt.begin());
  };
  const auto find_result_index = [&](const LinearMap::Slot& slot, size_t slot_index) {
    if (slot.parameter == SemanticResult::kFormal) return slot_index;
    return static_cast<size_t>(
        std::ranges::find(attribute_.results, slot.parameter, &SemanticResult::parameter) -
        attribute_.results.begin());
  };
  std::vector<std::string> tangents;
  for (const LinearMap::Slot& slot : map.inputs()) {
    const size_t slot_index = tangents.size();
    const std::string name = absl::StrCat("_tangent", slot_index);
    const bool is_inout = (slot.flags & kInoutParameter) != 0;
    absl::StrAppend(&body, is_inout ? "    var " : "    let ", name, ": ",
                    builder.PrintType(context_.Concretize(slot.tangent, arguments_)), " = _input[",
                    is_pullback ? find_result_index(slot, slot_index) : find_wrt_index(slot),
                    "]\n");
    if (is_inout)
      results[is_pullback ? find_wrt_index(slot) : find_result_index(slot, slot_index)] = name;
    tangents.push_back(is_inout ? "&" + name : name);
  }
  absl::StrAppend(&body, map.outputs().empty() ? "    " : "    let _image = ", "_map(",
                  absl::StrJoin(tangents, ", "), ")\n");
  for (size_t index = 0; index < map.outputs().size(); ++index) {
    const LinearMap::Slot& slot = map.outputs()[index];
    results[is_pullback ? find_wrt_index(slot) : index] =
        map.outputs().size() == 1 ? "_image" : absl::StrCat("_image.", index);
  }
  for (const std::string& result : results)
    absl::StrAppend(&body, "    _output.append(", result, ")\n");
  return builder.Finish(absl::StrCat(kCallSignature, " -> Gradcheck.LinearMap"), body + "  }\n");
}

absl::StatusOr<FunctionId> CallGenerator::BuildValueWithPullbackCall() {
  FunctionBuilder builder(context_);
  std::string body = PrintArgumentBindings(builder, /*is_mutable=*/false);

  // A tuple is not `Differentiable`, so each element of a tuple parameter is a separate input.
  std::vector<std::string> inputs;
  std::vector<std::string> input_types;
  std::vector<std::pair<size_t, size_t>> input_ranges;
  for (const uint32_t index : attribute_.wrt) {
    const Type type = parameter_types_[index];
    const bool is_tuple = type->Is(TypeKind::kTuple);
    input_ranges.emplace_back(inputs.size(), is_tuple ? type->args.size() : 1);
    for (size_t element = 0; element < input_ranges.back().second; ++element) {
      inputs.push_back(is_tuple ? absl::StrCat(argument_names_[index], ".", element)
                                : argument_names_[index]);
      input_types.push_back(
          builder.PrintType(is_tuple ? type->args[element]->GetPlainType() : type));
    }
  }
  const size_t input_count = inputs.size();
  const bool is_packed = input_count > kMaxPullbackArity;
  if (is_packed) {
    inputs = {JoinAsPairs(inputs, "Gradcheck.Pair(", ")")};
    input_types = {JoinAsPairs(input_types, "Gradcheck.Pair<", ">")};
  }
  // The value or the gradient of the wrt parameter at `position`, given those of the inputs.
  const auto print_parameter = [&](size_t position, std::string_view prefix) {
    const auto [first, count] = input_ranges[position];
    std::vector<std::string> elements;
    for (size_t index = first; index < first + count; ++index) {
      elements.push_back(absl::StrCat(prefix, is_packed ? 0 : index,
                                      is_packed ? GetPairPath(index, input_count) : ""));
    }
    return absl::StrCat("(", absl::StrJoin(elements, ", "), ")");
  };

  std::vector<std::string> results;
  std::vector<std::string> result_types;
  std::vector<std::string> cotangents;
  for (size_t index = 0; index < attribute_.results.size(); ++index) {
    results.push_back(outputs_[index].expression);
    result_types.push_back(builder.PrintType(outputs_[index].type));
    cotangents.push_back(absl::StrCat("_input[", index, "]"));
  }
  std::vector<std::string> closure_parameters;
  std::vector<std::string> gradients;
  for (size_t index = 0; index < inputs.size(); ++index) {
    closure_parameters.push_back(absl::StrCat("_x", index, ": ", input_types[index]));
    gradients.push_back(absl::StrCat("_gradient", index));
  }
  absl::StrAppend(&body, "  let (_value, _pullback) = _Differentiation.valueWithPullback(at: ",
                  absl::StrJoin(inputs, ", "), ") { (", absl::StrJoin(closure_parameters, ", "),
                  ") -> ", JoinAsPairs(result_types, "Gradcheck.Pair<", ">"), " in\n");
  for (uint32_t index = 0; index < parameter_types_.size(); ++index) {
    const auto position =
        static_cast<size_t>(std::ranges::find(attribute_.wrt, index) - attribute_.wrt.begin());
    const bool is_wrt = position < attribute_.wrt.size();
    const bool is_inout = signature_.parameters[index].is_inout();
    if (!is_wrt && !is_inout) continue;
    absl::StrAppend(&body, is_inout ? "    var " : "    let ", argument_names_[index], ": ",
                    builder.PrintType(parameter_types_[index]), " = ",
                    is_wrt ? print_parameter(position, "_x") : argument_names_[index], "\n");
  }
  absl::StrAppend(&body, "    ", PrintCallStatement(builder, *attribute_.original, "try! "),
                  "    return ", JoinAsPairs(results, "Gradcheck.Pair(", ")"), "\n  }\n");
  for (size_t index = 0; index < results.size(); ++index)
    absl::StrAppend(&body, "  _output.append(_value", GetPairPath(index, results.size()), ")\n");
  absl::StrAppend(&body, kLinearMapOpening, "    let (", absl::StrJoin(gradients, ", "),
                  ") = _pullback(", JoinAsPairs(cotangents, ".make(", ")"), ")\n");
  for (size_t position = 0; position < attribute_.wrt.size(); ++position) {
    absl::StrAppend(
        &body, "    _output.append(", print_parameter(position, "_gradient"), " as ",
        builder.PrintType(context_.GetTangentType(parameter_types_[attribute_.wrt[position]])),
        ")\n");
  }
  return builder.Finish(absl::StrCat(kCallSignature, " -> Gradcheck.LinearMap"), body + "  }\n");
}

}  // namespace derivcheck::gradcheck
