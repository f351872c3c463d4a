#include "project/manifest/value.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"

namespace derivcheck::manifest {

using Kind = Value::Kind;

Value MakeBoolOrUnknown(std::optional<bool> value, Span origin) {
  return value ? MakeBool(*value) : MakeUnknown(origin);
}

std::optional<bool> ToBool(const Value& value) {
  return value.Is(Kind::kBool) ? std::optional(value.number != 0) : std::nullopt;
}

List<Value> GetElements(const Value& collection) {
  if (!collection.IsCollection()) return {};
  return List<Value>(collection.object->elements).first(collection.number);
}

const Value* FindField(const Value& record, Name label) {
  if (!record.Is(Kind::kRecord)) return nullptr;
  const std::vector<Name>& labels = record.object->labels;
  const auto found = std::ranges::find(labels, label);
  return found == labels.end() ? nullptr : &record.object->elements[found - labels.begin()];
}

Name GetTypeName(const Value& value) {
  if (value.Is(Kind::kString)) return "String";
  return value.object != nullptr ? value.object->type_name : Name();
}

bool Heap::ConsumeSteps(size_t step_count) {
  step_count_ += step_count;
  return !is_exhausted();
}

void Heap::ConsumeScanSteps(std::string_view text) {
  constexpr size_t kBytesPerStep = 64;
  ConsumeSteps(text.size() / kBytesPerStep);
}

void Heap::ConsumeScanSteps(const Value& value) {
  constexpr size_t kFieldsPerStep = 16;
  ConsumeScanSteps(value.text);
  if (value.object == nullptr) return;
  ConsumeScanSteps(value.object->type_name);
  ConsumeSteps(value.object->labels.size() / kFieldsPerStep);
}

bool Heap::is_exhausted() const { return step_count_ > kMaxManifestSteps; }

void Heap::Exhaust() { ConsumeSteps(kMaxManifestSteps); }

Object& Heap::NewObject(Name type_name) {
  ConsumeSteps(sizeof(Object) / sizeof(Value));
  return objects_.emplace_back(Object{.type_name = type_name});
}

Value Heap::MakeString(std::string_view text, Span origin) {
  constexpr size_t kBytesPerStep = 32;
  if (!ConsumeSteps(text.size() / kBytesPerStep)) return MakeUnknown(origin);
  return {.kind = Kind::kString, .origin = origin, .text = strings_.CopyText(text)};
}

Value Heap::MakeArray(std::vector<Value> elements, Name element_type) {
  if (!ConsumeSteps(elements.size())) elements = {};
  Object& object = NewObject(element_type);
  object.elements = std::move(elements);
  return {.kind = Kind::kArray,
          .number = static_cast<int64_t>(object.elements.size()),
          .object = &object};
}

Value Heap::MakeRecord(Name name, Name type_name, std::vector<Name> labels,
                       std::vector<Value> fields) {
  ConsumeSteps(fields.size());
  Object& object = NewObject(type_name);
  object.labels = std::move(labels);
  object.elements = std::move(fields);
  return {.kind = Kind::kRecord, .text = name, .object = &object};
}

Value Heap::MakePair(Name first_label, const Value& first, Name second_label, const Value& second) {
  return MakeRecord({}, {}, {first_label, second_label}, {first, second});
}

std::vector<Value> Heap::CopyElements(const Value& collection) {
  const List<Value> elements = GetElements(collection);
  if (!ConsumeSteps(elements.size())) return {};
  return {elements.begin(), elements.end()};
}

bool Heap::HasExactElements(const Value& collection) {
  const List<Value> elements = GetElements(collection);
  return ConsumeSteps(elements.size() / 8) &&
         std::ranges::none_of(elements, &Value::is_conditional);
}

Value Heap::Append(Value collection, const Value& element) {
  if (!ConsumeSteps(1)) return {};
  if (std::cmp_not_equal(collection.number, collection.object->elements.size())) {
    collection.object = MakeArray(CopyElements(collection), GetTypeName(collection)).object;
  }
  collection.object->elements.push_back(element);
  collection.number = static_cast<int64_t>(collection.object->elements.size());
  return collection;
}

Value Heap::Concatenate(Value array, const Value& suffix, Span origin) {
  const auto make_placeholder = [origin](const Value& operand) {
    return Value{.is_conditional = true,
                 .origin = operand.Is(Kind::kUnknown) ? operand.origin : origin};
  };
  if (!array.Is(Kind::kArray)) array = MakeArray({make_placeholder(array)}, GetTypeName(suffix));
  if (!suffix.Is(Kind::kArray)) return Append(array, make_placeholder(suffix));
  for (const Value& element : CopyElements(suffix)) array = Append(array, element);
  return array;
}

Value Heap::LookupEntry(const Value& dictionary, const Value& key) {
  for (const Value& entry : GetElements(dictionary)) {
    if (!entry.Is(Kind::kRecord)) return MakeUnknown(entry.origin);
    const std::optional<bool> matches = AreEqual(entry.object->elements[0], key);
    if (!matches || (*matches && entry.is_conditional)) return MakeUnknown(key.origin);
    if (*matches) return entry.object->elements[1];
  }
  return MakeNil();
}

Value Heap::SetEntry(const Value& dictionary, const Value& key, const Value& value) {
  std::vector<Value> entries = CopyElements(dictionary);
  bool is_known = true;
  std::erase_if(entries, [&](const Value& entry) {
    const std::optional<bool> matches =
        entry.Is(Kind::kRecord) ? AreEqual(entry.object->elements[0], key) : std::nullopt;
    is_known = is_known && matches.has_value();
    return matches.value_or(false);
  });
  if (!is_known) return MakeUnknown(key.origin);
  if (!value.Is(Kind::kNil)) entries.push_back(MakePair("key", key, "value", value));
  Value result = MakeArray(std::move(entries), GetTypeName(dictionary));
  result.kind = Kind::kDictionary;
  return result;
}

Value Heap::SetField(Value record, Name label, const Value& value) {
  if (!record.object->is_reference) {
    const Object& original = *record.object;
    record.object = MakeRecord({}, original.type_name, original.labels, original.elements).object;
  }
  if (const Value* field = FindField(record, label)) {
    *const_cast<Value*>(field) = value;
  } else {
    record.object->labels.push_back(label);
    record.object->elements.push_back(value);
  }
  return record;
}

std::optional<bool> Heap::AreEqual(const Value& left, const Value& right, int depth) {
  if (!ConsumeSteps(1 + left.text.size() / 256) || depth > kMaxNesting) return std::nullopt;
  if (left.Is(Kind::kUnknown) || right.Is(Kind::kUnknown)) return std::nullopt;
  if (left.Is(Kind::kNil) || right.Is(Kind::kNil)) return left.kind == right.kind;
  // A literal may represent a value of another type, as a string does for a dependency.
  if (left.kind != right.kind || left.Is(Kind::kFunction)) return std::nullopt;
  if (left.text != right.text) return false;
  if (left.object == right.object && left.number == right.number) return true;
  if (left.object == nullptr) return false;
  if (left.object->is_reference || right.object->is_reference) return false;
  if (left.Is(Kind::kDictionary) || !HasExactElements(left) || !HasExactElements(right)) {
    return std::nullopt;
  }
  const auto get_children = [](const Value& value) {
    return value.IsCollection() ? GetElements(value) : List<Value>(value.object->elements);
  };
  const List<Value> left_children = get_children(left);
  const List<Value> right_children = get_children(right);
  if (left_children.size() != right_children.size()) return false;
  for (size_t i = 0; i < left_children.size(); ++i) {
    const std::optional<bool> equal = AreEqual(left_children[i], right_children[i], depth + 1);
    if (equal != true) return equal;
  }
  return true;
}

Value Heap::Merge(const Value& first, const Value& second, Span origin) {
  if (first.Is(Kind::kUninitialized)) return second;
  if (second.Is(Kind::kUninitialized)) return first;
  const auto is_array_or_nil = [](const Value& value) {
    return value.Is(Kind::kArray) || value.Is(Kind::kNil);
  };
  if (!is_array_or_nil(first) || !is_array_or_nil(second) ||
      (first.Is(Kind::kNil) && second.Is(Kind::kNil))) {
    return AreEqual(first, second) == true ? first : MakeUnknown(origin);
  }
  // The elements of the common prefix stay unconditional.
  std::vector<Value> merged = CopyElements(first);
  const std::vector<Value> others = CopyElements(second);
  const auto is_identical = [](const Value& a, const Value& b) {
    return a.kind == b.kind && a.is_conditional == b.is_conditional && a.object == b.object &&
           a.number == b.number && a.text == b.text;
  };
  const auto common_count =
      std::ranges::mismatch(merged, others, is_identical).in1 - merged.begin();
  merged.insert(merged.end(), others.begin() + common_count, others.end());
  for (Value& element : std::span(merged).subspan(common_count)) {
    if (!element.is_conditional) element.origin = origin;
    element.is_conditional = true;
  }
  return MakeArray(std::move(merged), GetTypeName(first.Is(Kind::kNil) ? second : first));
}

}  // namespace derivcheck::manifest
