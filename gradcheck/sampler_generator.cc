#include "gradcheck/sampler_generator.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "typecheck/sema/access.h"
#include "typecheck/sema/storage.h"
#include "typecheck/sema/type_printer.h"

namespace derivcheck::gradcheck {
namespace {

// Ends generic types that contain ever larger instantiations of themselves.
constexpr int kMaxSamplerDepth = 32;
constexpr Name kSamplesProperty = "gradcheckSamples";

absl::StatusOr<FunctionId> FinishSampler(FunctionBuilder& builder, std::string_view expression) {
  return builder.Finish("() -> Gradcheck.Sampler", absl::StrCat("  ", expression, "\n"));
}

std::string GetElementLabel(Name label, size_t index) {
  return label.empty() ? absl::StrCat(".", index) : std::string(label);
}

}  // namespace

absl::StatusOr<FunctionId> SamplerGenerator::GetSampler(Type type, Role role) {
  if (const auto found = samplers_.find({type, role}); found != samplers_.end())
    return found->second;
  absl::Status failure = absl::FailedPreconditionError(
      absl::StrCat("cannot construct a value of '",
                   TypePrinter(sema_, context_.GetFileContext()).Print(type), "'"));
  if (depth_ == kMaxSamplerDepth) return failure;
  samplers_.emplace(std::pair(type, role), failure);
  ++depth_;
  absl::StatusOr<FunctionId> sampler = BuildSampler(type, role);
  --depth_;
  if (absl::IsNotFound(sampler.status())) {
    const bool is_extensible = type->Is(TypeKind::kNominal) && role == Role::kValue;
    sampler = absl::FailedPreconditionError(
        absl::StrCat(failure.message(), sampler.status().message(),
                     is_extensible ? absl::StrCat("; declare 'static var ", kSamplesProperty,
                                                  "' on it, with an array of valid values")
                                   : ""));
  }
  return samplers_.at({type, role}) = sampler;
}

std::string SamplerGenerator::PrintSampler(FunctionBuilder& builder, Type type, Role role) {
  return absl::StrCat(builder.UseFunction(GetSampler(type, role)), "()");
}

std::string SamplerGenerator::PrintRecord(FunctionBuilder& builder, Type type, Role role,
                                          const std::vector<Field>& fields, std::string_view body) {
  const std::string name = builder.PrintType(type);
  std::string text = absl::StrCat("Gradcheck.Sampler.record((", name,
                                  ").self) { (fields: Gradcheck.Values) -> Swift.Optional<", name,
                                  "> in ", body, " }");
  for (const Field& field : fields) {
    absl::StrAppend(&text, "\n    .add(", QuoteString(field.label), ", ",
                    PrintSampler(builder, field.type, role), ")");
  }
  return text;
}

std::string SamplerGenerator::PrintFieldArguments(FunctionBuilder& builder,
                                                  const std::vector<Field>& fields,
                                                  const std::vector<Name>& labels) {
  std::vector<std::string> arguments;
  arguments.reserve(fields.size());
  for (size_t index = 0; index < fields.size(); ++index) {
    arguments.push_back(PrintArgument(
        labels[index],
        PrintSampledValue(builder, fields[index].type, absl::StrCat("fields[", index, "]"))));
  }
  return absl::StrJoin(arguments, ", ");
}

std::string SamplerGenerator::PrintSampledValue(FunctionBuilder& builder, Type type,
                                                std::string_view element) {
  const std::string name = builder.PrintType(type);
  if (!type->Is(TypeKind::kFunction)) return absl::StrCat(element, " as ", name);
  return absl::StrCat(builder.UseFunction(BuildClosureFactory(type)), "(", element, ")");
}

absl::StatusOr<FunctionId> SamplerGenerator::BuildSampler(Type type, Role role) {
  FunctionBuilder builder(context_);
  if (type->unknown != nullptr) return absl::FailedPreconditionError(type->unknown->reason);
  switch (type->kind) {
    case TypeKind::kNominal:
      break;
    case TypeKind::kFunction: {
      const Type sample_type = GetClosureSampleType(type);
      return sample_type != nullptr ? GetSampler(sample_type)
                                    : FinishSampler(builder, "Gradcheck.Sampler.function()");
    }
    case TypeKind::kMetatype:
      return FinishSampler(
          builder, PrintRecord(builder, type, role, {},
                               absl::StrCat("(", builder.PrintType(type->args[0]), ").self")));
    case TypeKind::kTuple: {
      std::vector<Field> fields;
      std::vector<Name> labels;
      for (const Type element : type->args) {
        fields.push_back(
            {GetElementLabel(element->label(), fields.size()), element->GetPlainType()});
        labels.push_back(element->label());
      }
      return FinishSampler(
          builder,
          PrintRecord(builder, type, role, fields,
                      absl::StrCat(".some((", PrintFieldArguments(builder, fields, labels), "))")));
    }
    case TypeKind::kExistential: {
      std::vector<Type> candidates = GetModuleTypes();
      candidates.insert(candidates.begin(), sema_.GetStdlibType("Double"));
      for (const Type candidate : candidates) {
        const auto conforms = [&](Type protocol) {
          return context_.environment.CheckConformance(candidate, protocol->decl).yes();
        };
        if (!std::ranges::all_of(type->args, conforms)) continue;
        return FinishSampler(builder,
                             PrintRecord(builder, type, role, {{"", candidate}},
                                         PrintSampledValue(builder, candidate, "fields[0]")));
      }
      return absl::NotFoundError(", because no constructible type of this module conforms");
    }
    default:
      return absl::NotFoundError("");
  }

  if (const List<const Decl*> samples =
          sema_.nominals.GetMembers(*type->decl).Find(kSamplesProperty);
      role == Role::kValue && !samples.empty()) {
    builder.UseDecl(*samples[0]);
    return FinishSampler(
        builder, absl::StrCat("Gradcheck.Sampler.samples { ", builder.PrintBaseType(type), ".",
                              kSamplesProperty, " as [", builder.PrintType(type), "] }"));
  }
  if (sema_.modules.IsEmbedded(*type->decl)) {
    const std::string expression = PrintLibrarySampler(builder, type, role);
    return expression.empty() ? absl::NotFoundError("") : FinishSampler(builder, expression);
  }
  if (type->decl->Is(DeclKind::kEnum)) return BuildEnumSampler(type, role);
  if (role == Role::kTangent || type->decl->Has(DeclFlag::kImplicit)) {
    absl::StatusOr<FunctionId> sampler = BuildFieldwiseTangentSampler(type);
    if (sampler.ok() || type->decl->Has(DeclFlag::kImplicit)) return sampler;
  }
  return BuildInitializerSampler(type, role);
}

bool SamplerGenerator::IsScalar(Type type) {
  return type->decl != nullptr && sema_.modules.IsEmbedded(*type->decl) &&
         context_.ConformsTo(type, "BinaryFloatingPoint");
}

std::string SamplerGenerator::PrintLibrarySampler(FunctionBuilder& builder, Type type, Role role) {
  const Name name = type->decl->name;
  const std::string self = builder.PrintBaseType(type);
  const auto make = [](std::string_view factory, const auto&... arguments) {
    return absl::StrCat("Gradcheck.Sampler.", factory, "(", arguments..., ")");
  };
  if (IsScalar(type)) return make("scalar", self, ".self");
  if (context_.ConformsTo(type, "BinaryInteger")) return make("integer", self, ".self");
  if (name == "Bool") return make("samples", "{ [false, true] }");
  if (name == "String") return make("samples", R"({ ["a", "b", "c", ""] })");
  if (type->args.empty()) return "";

  const Type element = type->args.back();
  const Decl* owner = sema_.nominals.GetParentNominal(*type->decl);
  const auto wrap = [&](std::string label, Type wrapped) {
    return PrintRecord(builder, type, role, {{std::move(label), wrapped}},
                       absl::StrCat(self, "(fields[0] as ", builder.PrintType(wrapped), ")"));
  };
  if (owner == sema_.GetStdlibDecl("Array") && name == "DifferentiableView")
    return wrap("base", sema_.GetStdlibType("Array", {element}));
  if (owner == sema_.GetStdlibDecl("Optional") && name == kTangentVector) {
    return wrap("value", sema_.GetStdlibType("Optional", {context_.GetTangentType(element)}));
  }
  if (owner != nullptr || element->Is(TypeKind::kFunction)) return "";

  const std::string element_name = builder.PrintType(element);
  const auto element_sampler = [&] { return PrintSampler(builder, element, role); };
  // A recursive type ends at an empty collection or nil.
  if ((name == "Optional" || name == "Array") && depth_ > 1 && !GetSampler(element, role).ok()) {
    return PrintRecord(builder, type, role, {}, name == "Array" ? ".some([])" : ".some(nil)");
  }
  if (name == "Array" || name == "ContiguousArray" || name == "Set") {
    return make("list", element_sampler(), ", { (elements: [", element_name, "]) in ", self,
                "(elements) }");
  }
  if (name == "InlineArray") {
    return make("list", element_sampler(), ", count: ", type->args[0]->name, ", { (elements: [",
                element_name, "]) in ", self, " { elements[$0] } }");
  }
  if (name == "ArraySlice") {
    return make("slice", "(", element_name, ").self, ", element_sampler(),
                ", isTangent: ", role == Role::kTangent ? "true" : "false");
  }
  if (name == "Optional") return make("optional", "(", element_name, ").self, ", element_sampler());
  if (name == "Dictionary")
    return make("dictionary", self, ".self, ", PrintSampler(builder, type->args[0], Role::kValue),
                ", ", element_sampler());
  if (context_.ConformsTo(type, "SIMD")) return make("vector", self, ".self, ", element_sampler());
  if (name == "Repeated") {
    return PrintRecord(builder, type, role,
                       {{"repeatedValue", element}, {"count", sema_.GetStdlibType("Int")}},
                       absl::StrCat("Swift.repeatElement(fields[0] as ", element_name,
                                    ", count: Swift.max(fields[1] as Swift.Int, 0))"));
  }
  if (name == "Range" || name == "ClosedRange") {
    return PrintRecord(
        builder, type, role, {{"lowerBound", element}, {"upperBound", element}},
        absl::StrCat("let a: ", element_name, " = fields[0], b: ", element_name,
                     " = fields[1]; return ", self, "(uncheckedBounds: a < b ? (a, b) : (b, a))"));
  }
  return "";
}

absl::StatusOr<FunctionId> SamplerGenerator::BuildEnumSampler(Type type, Role role) {
  FunctionBuilder builder(context_);
  std::string alternatives;
  for (const Decl* member : type->decl->members) {
    if (!member->Is(DeclKind::kEnumCase)) continue;
    std::vector<Field> fields;
    std::vector<Name> labels;
    for (const Param& param : member->params) {
      fields.push_back({GetElementLabel(param.label, fields.size()),
                        context_.Concretize(sema_.resolver.Resolve(*param.type, *member),
                                            GetTypeArguments(type))});
      labels.push_back(param.label);
    }
    FunctionBuilder case_builder(context_);
    const std::string payload =
        fields.empty() ? ""
                       : absl::StrCat("(", PrintFieldArguments(case_builder, fields, labels), ")");
    const absl::StatusOr<FunctionId> sampler = FinishSampler(
        case_builder, PrintRecord(case_builder, type, role, fields,
                                  absl::StrCat(case_builder.PrintBaseType(type), ".",
                                               PrintIdentifier(member->name), payload)));
    if (sampler.ok())
      absl::StrAppend(&alternatives, "\n    .add(", QuoteString(member->name), ", ",
                      builder.UseFunction(sampler), "())");
  }
  if (alternatives.empty())
    return absl::NotFoundError(", because none of its cases can be constructed");
  return FinishSampler(builder, "Gradcheck.Sampler.choice()" + alternatives);
}

absl::StatusOr<FunctionId> SamplerGenerator::BuildFieldwiseTangentSampler(Type type) {
  FunctionBuilder builder(context_);
  std::vector<Field> fields;
  std::string body = absl::StrCat("\n    var value = ", builder.PrintBaseType(type), ".zero");
  const auto add_field = [&](const Decl& property, Type field_type) {
    absl::StrAppend(&body, "\n    value.", PrintIdentifier(property.name), " = fields[",
                    fields.size(), "]");
    fields.push_back({std::string(property.name), field_type});
  };
  if (type->decl->Has(DeclFlag::kImplicit)) {
    for (const TangentField& field : sema_.tangents.GetFields(*type->decl->parent)) {
      if (field.role == TangentField::Role::kUnknown) builder.Fail(field.unknown_reason->reason);
      if (field.role != TangentField::Role::kIncluded) continue;
      builder.UseDecl(*field.property);
      add_field(*field.property,
                context_.GetTangentType(context_.Concretize(field.type, GetTypeArguments(type))));
    }
  } else {
    if (!type->decl->Is(DeclKind::kStruct) || !context_.ConformsTo(type, "AdditiveArithmetic"))
      return absl::NotFoundError("");
    for (const Decl* property : GetStoredProperties(*type->decl)) {
      if (property->Has(Modifier::kLet)) return absl::NotFoundError("");
      builder.UseSetter(*property);
      add_field(*property, context_.Concretize(sema_.functions.GetVariableType(*property),
                                               GetTypeArguments(type)));
    }
  }
  return FinishSampler(
      builder, PrintRecord(builder, type, Role::kTangent, fields, body + "\n    return value\n "));
}

std::vector<const Decl*> SamplerGenerator::CollectInitializers(Type type, Role role) {
  std::vector<const Decl*> initializers;
  // A class that declares no initializer inherits those of its superclass.
  for (const Decl* nominal = type->decl; nominal != nullptr && initializers.empty();
       nominal = sema_.inheritance.GetSuperclassDecl(*nominal)) {
    for (const List<const Decl*> decls : {sema_.derived_members.GetDerivedMembers(*nominal, "init"),
                                          sema_.nominals.GetMembers(*nominal).Find("init")}) {
      initializers.insert(initializers.end(), decls.begin(), decls.end());
    }
  }
  const size_t property_count = GetStoredProperties(*type->decl).size();
  std::ranges::stable_sort(initializers, std::greater(), [&](const Decl* decl) {
    const List<Parameter> parameters = sema_.functions.GetFunction(*decl).parameters;
    const auto differentiable_count =
        std::ranges::count_if(parameters, [&](const Parameter& parameter) {
          return context_.IsDifferentiable(
              context_.Concretize(parameter.type, GetTypeArguments(type)));
        });
    // A private initializer may bypass the validation in the others.
    const bool is_preferred =
        role == Role::kTangent
            ? parameters.size() == property_count
            : decl->Has(DeclFlag::kImplicit) || GetFormalAccess(sema_, *decl) >= Access::kInternal;
    return std::tuple(is_preferred, decl->parent->IsNominal(), differentiable_count,
                      parameters.size());
  });
  return initializers;
}

absl::StatusOr<FunctionId> SamplerGenerator::BuildInitializerCall(Type type, Role role,
                                                                  const Decl& initializer) {
  const Function& function = sema_.functions.GetFunction(initializer);
  const TypeList arguments = sema_.resolver.GetContextArguments(type, *function.owner);
  if (function.signature->params.size() != arguments.size() || function.effects.is_async ||
      initializer.Has(Modifier::kUnavailable) ||
      !context_.SatisfiesRequirements(function.signature->requirements, arguments)) {
    return absl::FailedPreconditionError("an initializer is generic, 'async' or unavailable");
  }
  FunctionBuilder builder(context_);
  builder.UseDecl(initializer);
  std::vector<Field> fields;
  std::vector<Name> labels;
  bool has_differentiable_field = false;
  for (size_t index = 0; index < function.parameters.size(); ++index) {
    const Parameter& parameter = function.parameters[index];
    const Type parameter_type = context_.Concretize(GetArgumentType(parameter), arguments);
    const bool has_default =
        index < initializer.params.size() && !initializer.params[index].default_value.empty();
    if (has_default && !GetSampler(parameter_type, role).ok()) continue;
    if (parameter.is_inout()) builder.Fail("an initializer has an 'inout' parameter");
    fields.push_back({std::string(parameter.name), parameter_type});
    labels.push_back(parameter.label);
    has_differentiable_field |= context_.IsDifferentiable(parameter_type);
  }
  std::string expression =
      PrintRecord(builder, type, role, fields,
                  absl::StrCat(function.effects.throws == Throws::kNo ? "" : "try ",
                               builder.PrintBaseType(type), ".init(",
                               PrintFieldArguments(builder, fields, labels), ")"));
  // Otherwise every sample would have the constant values that the initializer assigns.
  if (role == Role::kValue && !has_differentiable_field && context_.IsDifferentiable(type)) {
    if (const absl::StatusOr<FunctionId> space = GetTangentSpace(type); space.ok()) {
      absl::StrAppend(&expression, "\n    .moveRandomly(", builder.UseFunction(space), "())");
    }
  }
  return FinishSampler(builder, expression);
}

absl::StatusOr<FunctionId> SamplerGenerator::BuildInitializerSampler(Type type, Role role) {
  std::vector<const Decl*> initializers = CollectInitializers(type, role);
  if (initializers.empty() && type->decl->Is(DeclKind::kClass)) {
    // The compiler provides `init()` when every stored property has an initial value.
    initializers.push_back(sema_.types.arena().New(Decl{.kind = DeclKind::kInit,
                                                        .access = Access::kInternal,
                                                        .name = "init",
                                                        .file = type->decl->file,
                                                        .parent = type->decl}));
  }
  std::string reason;
  for (const Decl* initializer : initializers) {
    absl::StatusOr<FunctionId> sampler = BuildInitializerCall(type, role, *initializer);
    if (sampler.ok()) return sampler;
    const std::string_view message = sampler.status().message();
    if (reason.empty()) reason = message.substr(0, message.find("; declare"));
  }
  return absl::NotFoundError(
      absl::StrCat(" (", reason.empty() ? "it has no initializer" : reason, ")"));
}

Type SamplerGenerator::GetClosureSampleType(Type type) {
  const Type result = type->result();
  const bool is_computed =
      IsScalar(result) || result->IsVoid() ||
      std::ranges::count(type->parameters(), result, &TypeNode::GetPlainType) > 0;
  return is_computed ? nullptr : result;
}

absl::StatusOr<FunctionId> SamplerGenerator::BuildClosureFactory(Type type) {
  FunctionBuilder builder(context_);
  builder.has_typed_signature = true;
  const Type result = type->result();
  std::vector<std::string> names;
  std::string scalar = "sample.offset";
  std::string inout_scalar;
  std::string same_type_parameter;
  for (const Type parameter : type->parameters()) {
    const std::string& name = names.emplace_back(absl::StrCat("x", names.size()));
    if (parameter->GetPlainType() == result) same_type_parameter = name;
    if (!IsScalar(parameter->GetPlainType())) continue;
    scalar = absl::StrCat("sample.combine(", scalar, ", ", name, ")");
    if ((parameter->flags() & kInoutParameter) != 0) inout_scalar = name;
  }
  scalar = absl::StrCat("Gradcheck.ScalarFunction.convert(", scalar, ")");

  const Type sample_type = GetClosureSampleType(type);
  std::string body;
  if (sample_type != nullptr) {
    if (sample_type->Is(TypeKind::kFunction)) builder.Fail("a closure parameter returns a closure");
    body = "sample";
  } else if (IsScalar(result)) {
    body = scalar;
  } else if (result->IsVoid()) {
    body = inout_scalar.empty() ? "" : absl::StrCat(inout_scalar, " = ", scalar);
  } else {
    // The identity would hide a derivative that omits the closure's pullback.
    body = context_.ConformsTo(result, "SIMD")
               ? absl::StrCat(same_type_parameter, " * ", same_type_parameter)
               : same_type_parameter;
  }
  return builder.Finish(
      absl::StrCat(
          "(_ sample: ",
          sample_type == nullptr ? "Gradcheck.ScalarFunction" : builder.PrintType(sample_type),
          ") -> ", builder.PrintType(type)),
      absl::StrCat("  return { (", absl::StrJoin(names, ", "), ") in ", body, " }\n"));
}

bool SamplerGenerator::IsElementwise(Type type) {
  if (type->decl == nullptr || !sema_.modules.IsEmbedded(*type->decl)) return false;
  if (type->decl->name == "Array" || type->decl->name == "Optional")
    return IsElementwise(type->args[0]);
  return IsScalar(type) || context_.ConformsTo(type, "SIMD");
}

absl::StatusOr<FunctionId> SamplerGenerator::GetTangentSpace(Type type) {
  FunctionBuilder builder(context_);
  const std::string name = builder.PrintType(type);
  std::string expression;
  if (type->Is(TypeKind::kTuple)) {
    std::vector<std::string> zeros;
    std::string moves;
    for (const Type element : type->args) {
      if (!context_.IsDifferentiable(element->GetPlainType()))
        builder.Fail(absl::StrCat("an element of '", name, "' is not 'Differentiable'"));
      absl::StrAppend(&moves, " $0.", zeros.size(), ".move(by: $1.", zeros.size(), ");");
      zeros.emplace_back(".zero");
    }
    const Type tangent = context_.GetTangentType(type);
    expression = absl::StrCat("Gradcheck.TangentSpace((", name, ").self, ",
                              PrintSampler(builder, tangent, Role::kTangent), ", zero: { (",
                              absl::StrJoin(zeros, ", "), ") as ", builder.PrintType(tangent),
                              " }) {", moves, " }");
  } else if (context_.IsDifferentiable(type)) {
    expression = absl::StrCat("Gradcheck.TangentSpace((", name, ").self, ",
                              PrintSampler(builder, context_.GetTangentType(type), Role::kTangent),
                              ", isElementwise: ", IsElementwise(type) ? "true" : "false", ")");
  } else {
    builder.Fail(absl::StrCat("'", name, "' does not conform to 'Differentiable'"));
  }
  return builder.Finish("() -> Gradcheck.TangentSpace", absl::StrCat("  ", expression, "\n"));
}

void SamplerGenerator::CollectModuleTypes(List<const Decl*> decls) {
  for (const Decl* decl : decls) {
    if (!decl->IsTypeContext() || decl->Is(DeclKind::kProtocol)) continue;
    CollectModuleTypes(decl->members);
    if (!decl->IsNominal()) continue;
    const GenericSignature& signature = sema_.signatures.GetGenericSignature(*decl);
    const TypeList arguments(signature.params.size(), sema_.GetStdlibType("Double"));
    if (context_.SatisfiesRequirements(signature.requirements, arguments))
      module_types_->push_back(sema_.types.MakeNominal(decl, arguments));
  }
}

const std::vector<Type>& SamplerGenerator::GetModuleTypes() {
  if (module_types_) return *module_types_;
  module_types_.emplace();
  for (const ParsedFile* file : context_.module.input->files) CollectModuleTypes(file->decls);
  // Types that cannot be constructed stay as a last resort, so that the error names one of them.
  std::vector<Type> sorted = *module_types_;
  std::ranges::stable_partition(sorted, [&](Type type) { return GetSampler(type).ok(); });
  return *module_types_ = std::move(sorted);
}

}  // namespace derivcheck::gradcheck
