#include <algorithm>
#include <iterator>
#include <utility>

#include "project/manifest/interpreter.h"

namespace derivcheck::manifest {
namespace {

using Kind = Value::Kind;

Value MakeConditional(Value value, Span origin) {
  if (!value.is_conditional) value.origin = origin;
  value.is_conditional = true;
  return value;
}

}  // namespace

std::optional<Value> Interpreter::EvaluateCollectionProperty(const Value& collection, Name name,
                                                             Span origin) {
  if (name == "lazy") return collection;
  if (collection.Is(Kind::kDictionary) && (name == "keys" || name == "values")) {
    std::vector<Value> elements = heap_.CopyElements(collection);
    for (Value& element : elements) {
      if (!element.Is(Kind::kRecord)) continue;
      const Value part = element.object->elements[name == "keys" ? 0 : 1];
      element = element.is_conditional ? MakeConditional(part, element.origin) : part;
    }
    return heap_.MakeArray(std::move(elements));
  }
  if (!heap_.HasExactElements(collection)) return std::nullopt;
  const List<Value> elements = GetElements(collection);
  if (name == "count") return MakeInt(collection.number);
  if (name == "isEmpty") return MakeBool(elements.empty());
  if (name == "first") return elements.empty() ? MakeNil() : elements.front();
  if (name == "last") return elements.empty() ? MakeNil() : elements.back();
  if (name == "indices")
    return ApplyOperator("..<", MakeInt(0), MakeInt(collection.number), origin);
  return std::nullopt;
}

std::optional<Value> Interpreter::CallCollectionMethod(const Value& collection,
                                                       const Reference& reference) {
  const Name name = reference.name;
  const size_t argument_count = reference.call->arguments.size();
  if (name == "sorted") return SortElements(collection, reference);
  if (name == "joined") return JoinElements(collection, reference);
  if (name == "reduce" && argument_count == 2) return ReduceElements(collection, reference);
  if (argument_count == 0 && (name == "reversed" || name == "enumerated")) {
    std::vector<Value> elements = heap_.CopyElements(collection);
    if (name == "reversed") {
      std::ranges::reverse(elements);
      return heap_.MakeArray(std::move(elements), GetTypeName(collection));
    }
    if (!heap_.HasExactElements(collection)) return std::nullopt;
    int64_t offset = 0;
    for (Value& element : elements)
      element = heap_.MakePair("offset", MakeInt(offset++), "element", element);
    return heap_.MakeArray(std::move(elements));
  }
  if (argument_count != 1) return CallMutatingMethod(collection, reference);

  if (name == "map" || name == "compactMap" || name == "flatMap" || name == "forEach" ||
      name == "mapValues" || name == "compactMapValues") {
    return MapElements(collection, reference);
  }
  if (name == "union") {
    Value result = collection;
    const Value other = Evaluate(*reference.call->arguments[0].value, GetTypeName(collection));
    for (const Value& element :
         heap_.CopyElements(heap_.Concatenate(heap_.MakeArray({}), other, reference.span))) {
      result = InsertUnique(result, element);
    }
    return result;
  }
  if (name == "filter") return FilterElements(collection, reference, true);
  if (name == "first" || name == "last") {
    return EvaluateCollectionProperty(FilterElements(collection, reference, true), name,
                                      reference.span)
        .value_or(Value());
  }
  if (name == "contains" || name == "allSatisfy") {
    const bool is_contains = name == "contains";
    const std::vector<Value> witnesses =
        heap_.CopyElements(FilterElements(collection, reference, is_contains));
    if (witnesses.empty()) return MakeBool(!is_contains);
    return std::ranges::all_of(witnesses, &Value::is_conditional) ? MakeUnknown(witnesses[0].origin)
                                                                  : MakeBool(is_contains);
  }
  if (name == "firstIndex" && heap_.HasExactElements(collection)) {
    const Value predicate = Evaluate(*reference.call->arguments[0].value, GetTypeName(collection));
    int64_t index = 0;
    for (const Value& element : heap_.CopyElements(collection)) {
      const Value matches = TestElement(predicate, element);
      if (ToBool(matches) != false) return ToBool(matches) ? MakeInt(index) : matches;
      ++index;
    }
    return MakeNil();
  }
  return CallMutatingMethod(collection, reference);
}

// `collection` may be unknown.
std::optional<Value> Interpreter::CallMutatingMethod(const Value& collection,
                                                     const Reference& reference) {
  const Name name = reference.name;
  const List<Argument> arguments = reference.call->arguments;
  Name hint = GetTypeName(collection);
  if (hint.empty())
    hint = reference.base_expr != nullptr ? GetTargetHint(*reference.base_expr) : frame_->self_type;
  const bool adds_elements = (name == "append" || name == "insert" || name == "formUnion") &&
                             !arguments.empty() && !collection.Is(Kind::kDictionary);
  if (!adds_elements && !collection.IsCollection()) return std::nullopt;
  Value changed;
  if (adds_elements) {
    Value added = Evaluate(*arguments[0].value, hint);
    const bool is_sequence = arguments[0].label == "contentsOf" || name == "formUnion";
    if (name == "insert" && arguments.size() == 1 && collection.Is(Kind::kArray)) {
      changed = InsertUnique(collection, added);
    } else {
      if (!is_sequence) added = heap_.MakeArray({added}, hint);
      changed = heap_.Concatenate(collection, added, reference.span);
    }
    const Value index = arguments.size() == 2 ? Evaluate(*arguments[1].value) : MakeNil();
    if (index.Is(Kind::kInt) && collection.Is(Kind::kArray) && 0 <= index.number &&
        index.number < collection.number) {
      std::vector<Value> elements = heap_.CopyElements(changed);
      if (heap_.is_exhausted()) return Value();
      std::rotate(elements.begin() + index.number, elements.begin() + collection.number,
                  elements.end());
      changed = heap_.MakeArray(std::move(elements), hint);
    }
  } else if (name == "removeAll" && arguments.empty()) {
    changed = heap_.MakeArray({}, hint);
    changed.kind = collection.kind;
  } else if ((name == "removeAll" || name == "remove") && arguments.size() == 1 &&
             arguments[0].label != "at") {
    changed = FilterElements(collection, reference, false);
  } else if (name == "sort") {
    changed = SortElements(collection, reference);
  } else if (name.starts_with("remove") || name.starts_with("pop") || name == "updateValue") {
    changed = MakeUnknown(reference.span);
  } else {
    return std::nullopt;
  }
  WriteBack(reference.base_expr, changed);
  return Value();
}

Value Interpreter::InsertUnique(const Value& set, const Value& element) {
  const bool is_present = std::ranges::any_of(GetElements(set), [&](const Value& other) {
    return !other.is_conditional && heap_.AreEqual(other, element) == true;
  });
  return is_present || !set.IsCollection() ? set : heap_.Append(set, element);
}

Value Interpreter::VisitElement(const Value& function, Value element, Name hint) {
  const bool is_conditional = std::exchange(element.is_conditional, false);
  std::vector<Value> arguments = {element};
  if (!is_conditional) return CallFunction(function, arguments, hint);
  Value result;
  ExecuteConditionally(element.origin, [&] {
    result = CallFunction(function, arguments, hint);
    return Flow::kNext;
  });
  return result;
}

Value Interpreter::TestElement(const Value& predicate, const Value& element) {
  if (predicate.Is(Kind::kFunction)) return VisitElement(predicate, element);
  return ApplyOperator("==", element, predicate, predicate.origin);
}

Value Interpreter::MapElements(const Value& collection, const Reference& reference) {
  const Name name = reference.name;
  const bool maps_values = name.ends_with("Values");
  const Value function = Evaluate(*reference.call->arguments[0].value);
  std::vector<Value> results;
  for (const Value& element : heap_.CopyElements(collection)) {
    if (maps_values && (!collection.Is(Kind::kDictionary) || !element.Is(Kind::kRecord))) return {};
    const Value result =
        VisitElement(function, maps_values ? element.object->elements[1] : element, reference.hint);
    const bool unwraps = name != "map" && name != "mapValues";
    if (unwraps && result.Is(Kind::kNil)) continue;
    const size_t first = results.size();
    if (name == "flatMap" && result.IsCollection()) {
      std::ranges::copy(heap_.CopyElements(result), std::back_inserter(results));
    } else {
      results.push_back(maps_values
                            ? heap_.MakePair("key", element.object->elements[0], "value", result)
                            : result);
      results.back().is_conditional = unwraps && result.Is(Kind::kUnknown);
    }
    if (!element.is_conditional) continue;
    for (Value& added : std::span(results).subspan(first))
      added = MakeConditional(added, element.origin);
  }
  const Name element_type =
      reference.hint.empty() && !results.empty() ? GetTypeName(results[0]) : reference.hint;
  Value mapped = heap_.MakeArray(std::move(results), element_type);
  if (maps_values) mapped.kind = collection.kind;
  return mapped;
}

Value Interpreter::FilterElements(const Value& collection, const Reference& reference,
                                  bool expected) {
  const Value predicate = Evaluate(*reference.call->arguments[0].value, GetTypeName(collection));
  std::vector<Value> kept;
  for (const Value& element : heap_.CopyElements(collection)) {
    const Value result = TestElement(predicate, element);
    if (!ToBool(result)) kept.push_back(MakeConditional(element, result.origin));
    if (ToBool(result) == expected) kept.push_back(element);
  }
  Value filtered = heap_.MakeArray(std::move(kept), GetTypeName(collection));
  filtered.kind = collection.kind;
  return filtered;
}

Value Interpreter::ReduceElements(const Value& collection, const Reference& reference) {
  const List<Argument> arguments = reference.call->arguments;
  Value result = Evaluate(*arguments[0].value, reference.hint);
  const Value function = Evaluate(*arguments[1].value, reference.hint);
  for (const Value& element : heap_.CopyElements(collection)) {
    std::vector<Value> operands = {result, element};
    const Value returned = CallFunction(function, operands, reference.hint);
    const bool is_in_place = arguments[0].label == "into" && function.Is(Kind::kFunction);
    const Value next = is_in_place ? operands[0] : returned;
    result = element.is_conditional ? heap_.Merge(result, next, element.origin) : next;
  }
  return result;
}

// An insertion sort, which tolerates a predicate that is no strict weak order. Where the order is
// unknown, it keeps the elements in place: no setting that matters depends on it.
Value Interpreter::SortElements(const Value& collection, const Reference& reference) {
  const bool has_predicate = !reference.call->arguments.empty();
  const Value predicate = has_predicate ? Evaluate(*reference.call->arguments[0].value) : Value();
  const auto precedes = [&](const Value& left, const Value& right) {
    std::vector<Value> operands = {left, right};
    return heap_.ConsumeSteps(1) &&
           ToBool(has_predicate ? CallFunction(predicate, operands)
                                : ApplyOperator("<", left, right, reference.span)) == true;
  };
  std::vector<Value> elements = heap_.CopyElements(collection);
  for (size_t next = 1; next < elements.size(); ++next) {
    for (size_t i = next; i > 0 && precedes(elements[i], elements[i - 1]); --i) {
      std::swap(elements[i], elements[i - 1]);
    }
  }
  return heap_.MakeArray(std::move(elements), GetTypeName(collection));
}

Value Interpreter::JoinElements(const Value& collection, const Reference& reference) {
  const bool has_separator = !reference.call->arguments.empty();
  const Value separator =
      has_separator ? Evaluate(*reference.call->arguments[0].value) : heap_.MakeString("");
  const std::vector<Value> elements = heap_.CopyElements(collection);
  if (!heap_.HasExactElements(collection)) return {};
  if (elements.empty()) return has_separator ? heap_.MakeString("") : Value();
  Value joined = elements[0];
  for (const Value& element : std::span(elements).subspan(1)) {
    if (has_separator) joined = ApplyOperator("+", joined, separator, reference.span);
    joined = ApplyOperator("+", joined, element, reference.span);
  }
  return joined;
}

}  // namespace derivcheck::manifest
