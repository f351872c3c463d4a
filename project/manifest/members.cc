#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "project/manifest/interpreter.h"
#include "project/manifest/package_description.h"

namespace derivcheck::manifest {
namespace {

using Kind = Value::Kind;

bool IsStaticMember(const Decl& decl) {
  return decl.Has(Modifier::kStatic) || decl.Is(DeclKind::kEnumCase);
}

bool IsTypeName(Name name) {
  const size_t letter = name.find_first_not_of('_');
  return letter != Name::npos && absl::ascii_isupper(name[letter]);
}

const Decl* FindGetter(const Decl& variable) {
  const auto getter = std::ranges::find(variable.members, AccessorKind::kGet, &Decl::accessor);
  return getter == variable.members.end() ? nullptr : *getter;
}

bool IsStoredProperty(const Decl& decl) {
  return decl.Is(DeclKind::kVar) && !IsStaticMember(decl) && FindGetter(decl) == nullptr;
}

}  // namespace

Value Interpreter::EvaluateReference(const Expr& expr, const Expr* call, Name hint) {
  Reference reference{.name = expr.text,
                      .call = call,
                      .hint = hint,
                      .span = call != nullptr ? call->span : expr.span};
  heap_.ConsumeScanSteps(expr.text);
  if (expr.Is(ExprKind::kImplicitMember)) return EvaluateStaticMember(hint, reference);
  if (expr.Is(ExprKind::kName) && expr.local == nullptr) {
    // `Set<Trait>()`
    if (expr.type != nullptr) reference.hint = GetTypeHint(expr.type);
    const List<const Decl*> globals = declarations_.FindGlobals(expr.text);
    const bool names_function = globals.empty()
                                    ? absl::ascii_ispunct(expr.text[0]) && expr.text[0] != '_'
                                    : globals[0]->Is(DeclKind::kFunc) && frame_->self == nullptr;
    if (call == nullptr && names_function) return MakeFunction(expr, hint);
    return EvaluateUnqualified(reference);
  }
  if (expr.Is(ExprKind::kName)) {
    if (expr.local->kind == LocalKind::kFunction)
      return CallValue(MakeFunction(expr, hint), reference);
    if (const Variable* variable = FindVariable(expr)) return CallValue(variable->value, reference);
    return expr.local->kind == LocalKind::kComputed ? EvaluateUnqualified(reference) : Value();
  }
  if (!expr.Is(ExprKind::kMember)) {
    const Value callee = Evaluate(expr, hint);
    // `[Target]()`
    const bool is_collection_type = callee.IsCollection() && call->arguments.empty();
    if (!is_collection_type) return CallValue(callee, reference);
    const List<Value> types = GetElements(callee);
    Value empty = heap_.MakeArray({}, types.size() == 1 ? types[0].text : hint);
    empty.kind = callee.kind;
    return empty;
  }
  // In a chain such as `.defaults.appending(x)`, the base has the type of the result.
  const Value base = Evaluate(*expr.base, hint);
  if (base.Is(Kind::kType)) return EvaluateStaticMember(base.text, reference);
  reference.base_expr = expr.base;
  return EvaluateInstanceMember(base, reference);
}

Value Interpreter::EvaluateUnqualified(const Reference& reference) {
  const Name name = reference.name;
  const Variable* self = frame_->self;
  if (self != nullptr && (FindField(self->value, name) != nullptr ||
                          SelectInstanceMember(self->value, reference) != nullptr)) {
    return EvaluateInstanceMember(Value(self->value), reference);
  }
  if (const Decl* context = frame_->context) {
    const auto rank_sibling = [&](const Decl& decl) {
      return IsStaticMember(decl) && GetSelfTypeHint(*decl.parent) == GetSelfTypeHint(*context) ? 1
                                                                                                : 0;
    };
    if (const Decl* decl = SelectDecl(declarations_.FindMembers(name), reference, rank_sibling)) {
      return EvaluateDecl(*decl, frame_->self_type, nullptr, reference);
    }
  }
  if (const auto global = globals_.find(name); global != globals_.end()) {
    return CallValue(global->second->value, reference);
  }
  // A global that is stored has no value before its declaration.
  const auto rank_global = [](const Decl& decl) { return decl.body.empty() ? 0 : 1; };
  if (const Decl* decl = SelectDecl(declarations_.FindGlobals(name), reference, rank_global)) {
    return EvaluateDecl(*decl, {}, nullptr, reference);
  }
  if (name == "fatalError" || name == "preconditionFailure" || name == "exit") {
    call_flow_ = Flow::kTrap;
    return {};
  }
  if (name == "print" || name == "assert" || name == "precondition") return MakeNil();
  if (name == "Self") return CallValue(MakeType(frame_->self_type), reference);
  if (name == "getenv" || IsTypeName(name)) return CallValue(MakeType(name), reference);
  if (self != nullptr) return EvaluateInstanceMember(Value(self->value), reference);
  if (frame_->context != nullptr) return EvaluateStaticMember(frame_->self_type, reference);
  return CallUnknown(reference, reference.span);
}

Value Interpreter::EvaluateStaticMember(Name type_name, const Reference& reference) {
  const Name name = reference.name;
  if (name == "init") return Construct(type_name, reference);
  const bool has_arguments = reference.call != nullptr && !reference.call->arguments.empty();
  const bool is_factory =
      has_arguments && IsPackageDescriptionFactory(name, reference.call->arguments[0].label);
  const auto get_rank = [&](const Decl& decl) {
    if (!IsStaticMember(decl)) return 0;
    const Name owner = GetSelfTypeHint(*decl.parent);
    // An overload of a factory calls the factory itself.
    if (is_factory && frame_->context == decl.parent && decl.body.Contains(reference.span.begin))
      return 0;
    if (owner == type_name && !owner.empty()) return 3;
    if (is_factory) return 0;
    const bool is_concrete =
        IsPackageDescriptionType(owner) || declarations_.FindNominal(owner) != nullptr;
    // Without a hint, several candidates are ambiguous.
    if (!is_concrete || type_name.empty()) return 2;
    return reference.call != nullptr || !IsPackageDescriptionType(type_name) ? 1 : 0;
  };
  const List<const Decl*> candidates = declarations_.FindMembers(name);
  if (const Decl* decl = SelectDecl(candidates, reference, get_rank)) {
    const Name owner = GetSelfTypeHint(*decl->parent);
    return EvaluateDecl(*decl, get_rank(*decl) == 2 && !type_name.empty() ? type_name : owner,
                        nullptr, reference);
  }
  if (std::optional<Value> value = EvaluateLibraryStatic(type_name, reference)) return *value;
  if (IsTypeName(name)) return CallValue(MakeType(name), reference);
  const bool is_ambiguous = !is_factory && std::ranges::any_of(candidates, [&](const Decl* decl) {
    return get_rank(*decl) > 0 && !decl->Is(DeclKind::kEnumCase);
  });
  if (is_ambiguous || (!is_factory && !type_name.empty() && !IsPackageDescriptionType(type_name) &&
                       reference.hint != type_name)) {
    return CallUnknown(reference, reference.span);
  }
  return MakeCallRecord(type_name, reference);
}

const Decl* Interpreter::SelectInstanceMember(const Value& base, const Reference& reference) {
  if (base.Is(Kind::kUnknown)) return nullptr;
  const Name type_name = GetTypeName(base);
  const auto get_rank = [&](const Decl& decl) {
    if (IsStaticMember(decl) || ExtendsCollection(*decl.parent) != base.IsCollection()) return 0;
    const Name owner = GetSelfTypeHint(*decl.parent);
    if (owner == type_name) return 2;
    const bool is_concrete = owner == "String" || IsPackageDescriptionType(owner) ||
                             declarations_.FindNominal(owner) != nullptr;
    // A string literal may represent a dependency or a trait.
    const bool may_match = !is_concrete || type_name.empty() ||
                           (type_name == "String" && IsPackageDescriptionType(owner));
    return may_match && !IsStoredProperty(decl) ? 1 : 0;
  };
  return SelectDecl(declarations_.FindMembers(reference.name), reference, get_rank);
}

Value Interpreter::EvaluateInstanceMember(const Value& base, const Reference& reference) {
  const Name name = GetCanonicalLabel(reference.name);
  if (base.Is(Kind::kNil) || name == "self") return base;
  if (name == "init") {
    WriteBack(nullptr, Construct(frame_->self_type, reference));
    return MakeNil();
  }
  if (const Value* field = FindField(base, name)) return CallValue(Value(*field), reference);
  size_t index = 0;
  if (base.Is(Kind::kRecord) && absl::SimpleAtoi(name, &index) &&
      index < base.object->elements.size()) {
    return base.object->elements[index];
  }
  if (const Decl* decl = SelectInstanceMember(base, reference)) {
    return EvaluateDecl(*decl, GetTypeName(base), &base, reference);
  }
  std::optional<Value> result;
  if (base.IsCollection()) {
    result = reference.call != nullptr ? CallCollectionMethod(base, reference)
                                       : EvaluateCollectionProperty(base, name, reference.span);
  } else if (base.Is(Kind::kUnknown)) {
    if (reference.call != nullptr) result = CallMutatingMethod(base, reference);
  } else if ((name == "map" || name == "flatMap") && reference.call != nullptr &&
             reference.call->arguments.size() == 1) {
    result = VisitElement(Evaluate(*reference.call->arguments[0].value), base, reference.hint);
  } else if (base.Is(Kind::kString)) {
    result = EvaluateStringMember(base, reference);
  } else if (base.Is(Kind::kRecord)) {
    result = EvaluateRecordProperty(base, reference);
  }
  if (result) return *result;
  if (reference.call == discarded_expr_ && reference.call != nullptr) {
    // A method whose result is unused is called for its effect on the base.
    WriteBack(reference.base_expr, MakeUnknown(reference.span));
    if (!base.IsCollection() && !declarations_.FindMembers(name).empty()) {
      unknown_writes_.try_emplace("swiftSettings", reference.span);
    }
  }
  return CallUnknown(reference, base.Is(Kind::kUnknown) ? base.origin : reference.span);
}

Value Interpreter::Construct(Name type_name, const Reference& reference) {
  if (reference.call == nullptr) return {};
  const auto get_rank = [&](const Decl& decl) {
    return GetSelfTypeHint(*decl.parent) == type_name && !decl.body.Contains(reference.span.begin)
               ? 1
               : 0;
  };
  const Decl* nominal = declarations_.FindNominal(type_name);
  if (const Decl* initializer =
          SelectDecl(declarations_.FindMembers("init"), reference, get_rank)) {
    const Value instance = nominal != nullptr ? ConstructUserType(*nominal, {}) : Value();
    return EvaluateDecl(*initializer, type_name, &instance, reference);
  }
  if (nominal != nullptr) return ConstructUserType(*nominal, reference);
  if (std::optional<Value> value = ConstructLibraryType(type_name, reference)) return *value;
  if (!IsPackageDescriptionType(type_name)) return CallUnknown(reference, reference.span);
  Reference named = reference;
  named.name = type_name;
  return MakeCallRecord(type_name, named);
}

// With the memberwise initializer, or without a call, with the initial values alone.
Value Interpreter::ConstructUserType(const Decl& nominal, const Reference& reference) {
  const List<Argument> arguments =
      reference.call != nullptr ? reference.call->arguments : List<Argument>();
  if (!heap_.ConsumeSteps(nominal.members.size() * (1 + arguments.size() / 8))) return {};
  if (nominal.Is(DeclKind::kEnum)) {
    if (arguments.size() != 1 || arguments[0].label != "rawValue") return {};
    const Value raw_value = Evaluate(*arguments[0].value);
    for (const Value& enum_case :
         heap_.CopyElements(EvaluateStaticMember(nominal.name, {.name = "allCases"}))) {
      const std::optional<bool> matches =
          heap_.AreEqual(EvaluateInstanceMember(enum_case, {.name = "rawValue"}), raw_value);
      if (matches != false) return matches ? enum_case : Value();
    }
    return MakeNil();
  }
  std::vector<Name> labels;
  std::vector<Value> fields;
  for (const Decl* member : nominal.members) {
    if (!IsStoredProperty(*member)) continue;
    labels.push_back(member->name);
    const auto argument = std::ranges::find(arguments, member->name, &Argument::label);
    if (argument != arguments.end()) {
      fields.push_back(Evaluate(*argument->value, GetTypeHint(member->type)));
    } else if (member->initial_value.empty()) {
      const bool is_optional =
          member->type != nullptr && member->type->kind == TypeReprKind::kOptional;
      fields.push_back(is_optional && !member->Has(Modifier::kLet)
                           ? MakeNil()
                           : Value{.kind = Kind::kUninitialized});
    } else {
      fields.push_back(RunBody(NewFrame(member, nominal.name), GetBody(*member)));
    }
  }
  const Value instance = heap_.MakeRecord({}, nominal.name, std::move(labels), std::move(fields));
  instance.object->is_reference = nominal.Is(DeclKind::kClass);
  instance.object->branch_id = branch_.id;
  return instance;
}

Value Interpreter::MakeCallRecord(Name type_name, const Reference& reference) {
  std::vector<Name> labels;
  std::vector<Value> fields;
  if (reference.call != nullptr) {
    for (const Argument& argument : reference.call->arguments) {
      labels.push_back(GetCanonicalLabel(argument.label));
      fields.push_back(Evaluate(*argument.value, GetFieldTypeHint(type_name, argument.label)));
    }
  }
  const bool is_target = !fields.empty() && !GetTargetType(reference.name).empty() &&
                         (type_name.empty() || type_name == "Target");
  const Value record = heap_.MakeRecord(reference.name, is_target ? "Target" : type_name,
                                        std::move(labels), std::move(fields));
  record.object->is_reference = is_target || reference.name == "Package";
  record.object->branch_id = branch_.id;
  return record;
}

const Decl* Interpreter::SelectDecl(List<const Decl*> decls, const Reference& reference,
                                    absl::FunctionRef<int(const Decl&)> get_rank) {
  const Decl* best = nullptr;
  // Among equal ranks, the compiler prefers the candidate with fewer default arguments.
  std::pair<int, ptrdiff_t> best_score{0, 0};
  std::vector<size_t> parameter_indices;
  for (const Decl* decl : decls) {
    if (!heap_.ConsumeSteps(1 + decl->params.size())) return nullptr;
    const bool is_viable =
        reference.call == nullptr
            ? decl->Is(DeclKind::kVar) || (decl->Is(DeclKind::kEnumCase) && decl->params.empty())
            : decl->Is(DeclKind::kVar) ||
                  MatchArguments(*reference.call, decl->params, parameter_indices);
    if (!is_viable) continue;
    const bool is_called_variable = decl->Is(DeclKind::kVar) && reference.call != nullptr;
    if (is_called_variable && decl->type != nullptr &&
        decl->type->kind != TypeReprKind::kFunction &&
        decl->type->kind != TypeReprKind::kAttributed) {
      continue;
    }
    const std::pair score(get_rank(*decl), -std::ssize(decl->params));
    if (score.first == 0 || (best_score.first > 0 && score < best_score)) continue;
    best = score == best_score ? nullptr : decl;
    best_score = score;
  }
  return best;
}

Value Interpreter::EvaluateDecl(const Decl& decl, Name self_type, const Value* self,
                                const Reference& reference) {
  if (decl.Is(DeclKind::kEnumCase)) return MakeCallRecord(self_type, reference);
  const Decl* function = decl.Is(DeclKind::kVar) ? FindGetter(decl) : &decl;
  if (function == nullptr) return CallValue(EvaluateStoredVariable(decl, self_type), reference);
  const Body* body = GetBody(*function);
  if (body == nullptr || body->error != nullptr) return CallUnknown(reference, reference.span);

  Frame& frame = NewFrame(&decl, self_type);
  if (body->self != nullptr) {
    Variable& variable = frame.variables[body->self];
    variable = {self != nullptr ? *self : MakeType(self_type), branch_.id, self_type};
    if (self != nullptr) frame.self = &variable;
  }
  if (decl.Is(DeclKind::kVar)) return CallValue(RunBody(frame, body), reference);
  const Value result = CallDecl(decl, frame, reference);
  if (frame.self == nullptr) return result;
  if (decl.Is(DeclKind::kInit)) return decl.Has(Modifier::kFailable) ? Value() : frame.self->value;
  if (decl.Has(Modifier::kMutating)) WriteBack(reference.base_expr, frame.self->value);
  return result;
}

Value Interpreter::EvaluateStoredVariable(const Decl& variable, Name self_type) {
  if (const auto found = static_values_.find(&variable); found != static_values_.end()) {
    return found->second;
  }
  const Value value = RunBody(NewFrame(&variable, self_type), GetBody(variable));
  return static_values_[&variable] = value;
}

Value Interpreter::CallDecl(const Decl& function, Frame& frame, const Reference& reference) {
  // A nested function has its syntax in the enclosing body.
  const Body* body = frame.closure == nullptr ? GetBody(function) : nullptr;
  const List<Argument> arguments = reference.call->arguments;
  std::vector<size_t> parameter_indices;
  if (!MatchArguments(*reference.call, function.params, parameter_indices)) {
    return CallUnknown(reference, reference.span);
  }
  std::vector<std::pair<const Expr*, const Variable*>> inout_arguments;
  size_t next = 0;
  for (uint32_t index = 0; index < function.params.size(); ++index) {
    const TypeRepr* type = function.params[index].type;
    Name hint = GetTypeHint(type);
    if (hint == "Self" || hint == "Element") hint = frame.self_type;
    Variable& variable = frame.variables[body != nullptr ? body->parameters[index]
                                                         : frame.closure->parameters[index].local];
    std::vector<Value> values;
    for (; next < arguments.size() && parameter_indices[next] == index; ++next) {
      const Expr& argument = *arguments[next].value;
      values.push_back(Evaluate(argument, hint));
      if (argument.Is(ExprKind::kInOut)) inout_arguments.emplace_back(&argument, &variable);
    }
    if (type->kind == TypeReprKind::kVariadic) {
      variable.value = heap_.MakeArray(std::move(values), hint);
    } else if (values.empty()) {
      Frame& default_frame = NewFrame(&function, frame.self_type);
      default_frame.result_hint = hint;
      variable.value = RunBody(default_frame, GetBody(function, index));
    } else {
      variable.value = values[0];
    }
    variable.branch_id = branch_.id;
    variable.type_hint = hint;
  }
  const Value result = Run(frame, body != nullptr ? *body->block : *frame.closure->body);
  for (const auto& [argument, variable] : inout_arguments) Assign(*argument, variable->value);
  return result;
}

// Returns `function` itself if the reference is not a call.
Value Interpreter::CallValue(const Value& function, const Reference& reference) {
  if (reference.call == nullptr || function.Is(Kind::kNil)) return function;
  if (function.Is(Kind::kType)) return Construct(function.text, reference);
  // An autoclosure's argument has been evaluated already.
  if (!function.Is(Kind::kFunction)) {
    const bool is_autoclosure = !function.Is(Kind::kUnknown) && reference.call->arguments.empty();
    return is_autoclosure ? function : CallUnknown(reference, reference.span);
  }
  const Closure* closure = function.object->closure;
  if (closure != nullptr && closure->decl != nullptr) {
    if (function.object->function->local->next_overload != nullptr)
      return CallUnknown(reference, reference.span);
    Frame& frame = NewClosureFrame(*function.object, GetTypeHint(closure->result));
    return CallDecl(*closure->decl, frame, reference);
  }
  std::vector<Value> arguments;
  for (const Argument& argument : reference.call->arguments) {
    arguments.push_back(Evaluate(*argument.value));
  }
  const Value result = CallFunction(function, arguments, reference.hint);
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Expr& argument = *reference.call->arguments[i].value;
    if (argument.Is(ExprKind::kInOut)) Assign(argument, arguments[i]);
  }
  return result;
}

Value Interpreter::CallFunction(const Value& function, std::vector<Value>& arguments, Name hint) {
  if (!function.Is(Kind::kFunction) || heap_.is_exhausted()) return MakeUnknown(function.origin);
  const Object& object = *function.object;
  const Expr& expr = *object.function;
  if (expr.Is(ExprKind::kKeyPath)) {
    return arguments.size() == 1 ? EvaluateKeyPath(*expr.base, arguments[0]) : Value();
  }
  std::vector<const Local*> parameters;
  Frame* frame = nullptr;
  const Stmt* block = nullptr;
  if (const Closure* closure = object.closure) {
    if (closure->result != nullptr) hint = GetTypeHint(closure->result);
    frame = &NewClosureFrame(object, hint.empty() ? object.type_name : hint);
    for (const ClosureParameter& parameter : closure->parameters)
      parameters.push_back(parameter.local);
    block = closure->body;
  } else if (const List<const Decl*> decls = declarations_.FindGlobals(expr.text); !decls.empty()) {
    const Body* body = decls.size() == 1 ? GetBody(*decls[0]) : nullptr;
    if (body == nullptr || body->error != nullptr) return MakeUnknown(expr.span);
    frame = &NewFrame(decls[0], {});
    parameters.assign(body->parameters.begin(), body->parameters.end());
    block = body->block;
  } else {
    return arguments.size() == 2 ? ApplyOperator(expr.text, arguments[0], arguments[1], expr.span)
                                 : Value();
  }

  // One tuple may supply all parameters.
  const bool splats =
      arguments.size() == 1 && parameters.size() > 1 && arguments[0].Is(Kind::kRecord);
  const std::vector<Value> values = splats ? arguments[0].object->elements : arguments;
  heap_.ConsumeSteps(values.size() + parameters.size());
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Value value = i < values.size() ? values[i] : MakeUnknown(expr.span);
    frame->variables[parameters[i]] = {value, branch_.id, GetTypeName(value)};
  }
  const Value result = Run(*frame, *block);
  for (size_t i = 0; !splats && i < std::min(parameters.size(), arguments.size()); ++i) {
    arguments[i] = frame->variables[parameters[i]].value;
  }
  return result;
}

Value Interpreter::EvaluateKeyPath(const Expr& path, const Value& root) {
  const StepGuard guard(*this);
  if (path.Is(ExprKind::kKeyPathRoot)) return root;
  if (heap_.is_exhausted() || path.base == nullptr || !path.arguments.empty())
    return MakeUnknown(path.span);
  const Value base = EvaluateKeyPath(*path.base, root);
  return path.Is(ExprKind::kMember)
             ? EvaluateInstanceMember(base, {.name = path.text, .span = path.span})
             : base;
}

Value Interpreter::CallUnknown(const Reference& reference, Span origin) {
  if (reference.call == nullptr) return MakeUnknown(origin);
  for (const Argument& argument : reference.call->arguments) {
    const Value value = Evaluate(*argument.value);
    if (argument.value->Is(ExprKind::kInOut)) Assign(*argument.value, MakeUnknown(origin));
    if (value.Is(Kind::kFunction)) VisitElement(value, {.is_conditional = true, .origin = origin});
    // A function of the manifest that could not be evaluated may change a target that it receives.
    const bool is_declared = !declarations_.FindGlobals(reference.name).empty() ||
                             !declarations_.FindMembers(reference.name).empty();
    if (is_declared && (GetTypeName(value) == "Target" || GetTypeName(value) == "Package")) {
      unknown_writes_.try_emplace("swiftSettings", origin);
    }
  }
  return MakeUnknown(origin);
}

Frame& Interpreter::NewFrame(const Decl* decl, Name self_type) {
  heap_.ConsumeSteps(2 * sizeof(Frame) / sizeof(Value));
  Frame& frame = frames_.emplace_back();
  frame.self_type = self_type;
  if (decl == nullptr) return frame;
  frame.context = decl->IsMember() ? decl->parent : nullptr;
  frame.result_hint = GetTypeHint(decl->type);
  return frame;
}

Frame& Interpreter::NewClosureFrame(const Object& function, Name result_hint) {
  Frame& frame = NewFrame(nullptr, function.frame->self_type);
  frame.closure = function.closure;
  frame.parent = function.frame;
  frame.context = function.frame->context;
  frame.self = function.frame->self;
  frame.result_hint = result_hint;
  return frame;
}

Value Interpreter::Run(Frame& frame, const Stmt& block) {
  Frame* caller = std::exchange(frame_, &frame);
  const Branch caller_branch = branch_;
  if (Execute(&block) == Flow::kTrap && frame.possible_exits.empty()) call_flow_ = Flow::kTrap;
  branch_ = caller_branch;
  frame_ = caller;
  return frame.result.Is(Kind::kUninitialized) ? MakeNil() : frame.result;
}

Value Interpreter::RunBody(Frame& frame, const Body* body) {
  return body == nullptr || body->error != nullptr ? Value() : Run(frame, *body->block);
}

const Body* Interpreter::GetBody(const Decl& decl, std::optional<uint32_t> parameter_index) {
  const auto [entry, is_new] = bodies_.try_emplace({&decl, parameter_index});
  if (!is_new) return entry->second;
  const BodyParseContext context{operators_, local_decls_, syntax_arena_};
  if (parameter_index) return entry->second = ParseDefaultArgument(decl, *parameter_index, context);
  return entry->second = decl.Is(DeclKind::kVar) || decl.Is(DeclKind::kEnumCase)
                             ? ParseInitialValue(decl, context)
                             : ParseFunctionBody(decl, context);
}

}  // namespace derivcheck::manifest
