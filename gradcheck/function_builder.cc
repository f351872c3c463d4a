#include "gradcheck/function_builder.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "typecheck/sema/access.h"
#include "typecheck/sema/type_printer.h"

namespace derivcheck::gradcheck {

Type GeneratorContext::Concretize(Type type, Types arguments) const {
  if (type->Is(TypeKind::kDynamicSelf)) type = type->args[0];
  return environment.GetCanonicalType(sema.types.Substitute(type, arguments));
}

Type GeneratorContext::GetTangentType(Type type) const {
  if (!type->Is(TypeKind::kTuple)) {
    return environment.GetCanonicalType(sema.types.MakeDependentMember(type, kTangentVector));
  }
  return sema.types.TransformArguments(type, [&](Type element) {
    return sema.types.MakeLabelled(element->label(), GetTangentType(element->GetPlainType()));
  });
}

bool GeneratorContext::ConformsTo(Type type, Name stdlib_protocol) const {
  return environment.CheckConformance(type, sema.GetStdlibDecl(stdlib_protocol)).yes();
}

bool GeneratorContext::IsDifferentiable(Type type) const {
  return environment.CheckConformance(type, sema.GetDifferentiableProtocol()).yes();
}

bool GeneratorContext::SatisfiesRequirements(List<Requirement> requirements,
                                             Types arguments) const {
  return std::ranges::all_of(requirements, [&](const Requirement& requirement) {
    return environment.CheckRequirement(sema.types.Substitute(requirement, arguments)).yes();
  });
}

const Decl& GeneratorContext::GetFileContext() {
  const Decl*& decl = file_contexts[file];
  if (decl == nullptr) decl = sema.types.arena().New(Decl{.file = file});
  return *decl;
}

std::string FunctionBuilder::PrintType(Type type) {
  UseType(type);
  if (type->IsVoid()) return "Swift.Void";
  return TypePrinter(context_.sema, context_.GetFileContext()).Print(type);
}

std::string FunctionBuilder::PrintBaseType(Type type) {
  UseType(type);
  return TypePrinter(context_.sema, context_.GetFileContext()).PrintBase(type);
}

void FunctionBuilder::UseType(Type type) {
  if (type->unknown != nullptr) return Fail(type->unknown->reason);
  if (type->Has(kHasError | kHasGenericParam | kHasOpaque)) {
    return Fail("a type in its signature has no concrete name");
  }
  if (type->decl != nullptr) UseDecl(*type->decl);
  for (const Type argument : type->args) UseType(argument);
}

void FunctionBuilder::UseDecl(const Decl& decl) {
  Sema& sema = context_.sema;
  if (decl.parent != nullptr && !decl.IsMember()) {
    return Fail(absl::StrCat("'", decl.name, "' is local; move it to file scope or into a type"));
  }
  const ModuleScope& module = sema.modules.GetParentModule(decl);
  if (&module != &context_.module && &module != &sema.modules.swift())
    function_.imports.insert(module.name);
  if (module.embedded == nullptr) RequireAccess(decl, GetFormalAccess(sema, decl));
  if (const Decl* owner = sema.nominals.GetParentNominal(decl)) UseDecl(*owner);
}

void FunctionBuilder::UseSetter(const Decl& property) {
  UseDecl(property);
  if (property.setter_access != Access::kUnspecified)
    RequireAccess(property, property.setter_access);
}

void FunctionBuilder::RequireAccess(const Decl& decl, Access access) {
  const bool is_imported = &context_.sema.modules.GetParentModule(decl) != &context_.module;
  if (access >= (is_imported ? Access::kPackage : Access::kInternal)) return;
  if (is_imported || (function_.needs_private_access && function_.file != decl.file)) {
    return Fail(absl::StrCat("'", decl.name, "' is ", GetAccessKeyword(access), " in another ",
                             is_imported ? "module" : "file"));
  }
  function_.needs_private_access = true;
  function_.file = decl.file;
}

std::string FunctionBuilder::UseFunction(const absl::StatusOr<FunctionId>& callee) {
  status_.Update(callee.status());
  if (!callee.ok()) return "";
  function_.callees.insert(*callee);
  return GetFunctionName(*callee);
}

void FunctionBuilder::Fail(std::string_view reason) {
  status_.Update(absl::FailedPreconditionError(reason));
}

absl::StatusOr<FunctionId> FunctionBuilder::Finish(std::string_view signature,
                                                   std::string_view body) {
  if (!status_.ok()) return status_;
  const std::string text = absl::StrCat(signature, " {\n", body, "}\n");
  const auto [entry, is_new] =
      context_.function_ids.try_emplace({text, function_.file}, context_.plan.functions.size());
  if (!is_new) return entry->second;
  function_.text =
      absl::StrCat(has_typed_signature && function_.needs_private_access ? "fileprivate " : "",
                   "func ", GetFunctionName(entry->second), text);
  if (function_.file == nullptr) function_.file = context_.file;
  context_.plan.functions.push_back(std::move(function_));
  return entry->second;
}

std::string QuoteString(std::string_view text) {
  return absl::StrCat(
      "\"",
      absl::StrReplaceAll(
          text, {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}, {"\r", "\\r"}, {"\t", "\\t"}}),
      "\"");
}

std::string PrintArgument(Name label, std::string_view value) {
  return label.empty() ? std::string(value) : absl::StrCat(PrintIdentifier(label), ": ", value);
}

}  // namespace derivcheck::gradcheck
