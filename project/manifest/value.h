#ifndef DERIVCHECK_PROJECT_MANIFEST_VALUE_H_
#define DERIVCHECK_PROJECT_MANIFEST_VALUE_H_

#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>
#include <vector>

#include "ast/body.h"

namespace derivcheck::manifest {

struct Frame;
struct Object;

// A dynamically typed value. An optional is `nil` or its wrapped value.
struct Value {
  enum class Kind : uint8_t {
    kUnknown,
    kUninitialized,
    kNil,  // Also `()`.
    kBool,
    kInt,
    kString,      // Also a URL.
    kArray,       // Also a set or a range.
    kDictionary,  // The elements are tuples of a key and a value.
    // A tuple, an enum case or an instance. `text` names the case or the PackageDescription
    // factory.
    kRecord,
    kType,      // Named `text`.
    kFunction,  // A closure, an operator, a key path or a name that is not yet called.
  };

  Kind kind = Kind::kUnknown;
  // As an element of an array: it was added under an unknown condition, so it may be absent. If it
  // is also unknown, it represents any number of elements.
  bool is_conditional = false;
  Span origin;  // The expression that created it, or that made it unknown or conditional.
  // The value of a kBool or kInt, or else the number of elements. Arrays share a prefix of one
  // Object, so that appending takes constant time.
  int64_t number = 0;
  std::string_view text;
  Object* object = nullptr;

  bool Is(Kind other) const { return kind == other; }
  bool IsCollection() const { return Is(Kind::kArray) || Is(Kind::kDictionary); }
};

struct Object {
  Name type_name;             // Of a record, or of an array's elements. Empty if not known.
  bool is_reference = false;  // Assignment to a field changes it in place.
  uint32_t branch_id = 0;     // The Interpreter's branch in which it was created.
  std::vector<Value> elements;
  std::vector<Name> labels;  // Of a record's elements.

  // Of a kFunction.
  const Expr* function = nullptr;
  const Closure* closure = nullptr;
  Frame* frame = nullptr;
};

inline Value MakeUnknown(Span origin) { return {.origin = origin}; }
inline Value MakeNil() { return {.kind = Value::Kind::kNil}; }
inline Value MakeBool(bool value) { return {.kind = Value::Kind::kBool, .number = value ? 1 : 0}; }
inline Value MakeInt(int64_t value) { return {.kind = Value::Kind::kInt, .number = value}; }
inline Value MakeType(Name name) { return {.kind = Value::Kind::kType, .text = name}; }
Value MakeBoolOrUnknown(std::optional<bool> value, Span origin);
std::optional<bool> ToBool(const Value& value);

// Of a collection. It is invalidated by appending to any array that shares the Object.
List<Value> GetElements(const Value& collection);
// Null unless `record` is a record with such a field.
const Value* FindField(const Value& record, Name label);
Name GetTypeName(const Value& value);

// Owns all values, and limits the time and memory that they take.
class Heap {
 public:
  // Returns false once the step limit is exceeded.
  bool ConsumeSteps(size_t step_count);
  // These charge for comparing or hashing a text, and for searching the fields of a record.
  void ConsumeScanSteps(std::string_view text);
  void ConsumeScanSteps(const Value& value);
  bool is_exhausted() const;
  void Exhaust();

  Object& NewObject(Name type_name);
  Value MakeString(std::string_view text, Span origin = {});
  Value MakeArray(std::vector<Value> elements, Name element_type = {});
  Value MakeRecord(Name name, Name type_name, std::vector<Name> labels, std::vector<Value> fields);
  Value MakePair(Name first_label, const Value& first, Name second_label, const Value& second);

  // These return a changed copy.
  Value Append(Value collection, const Value& element);
  Value Concatenate(Value array, const Value& suffix, Span origin);
  Value SetEntry(const Value& dictionary, const Value& key, const Value& value);
  // Changes a reference in place.
  Value SetField(Value record, Name label, const Value& value);

  // A copy of the elements that stays valid.
  std::vector<Value> CopyElements(const Value& collection);
  // Whether every element is certainly present.
  bool HasExactElements(const Value& collection);
  Value LookupEntry(const Value& dictionary, const Value& key);
  std::optional<bool> AreEqual(const Value& left, const Value& right, int depth = 0);
  // A value that describes both, because of the unknown condition at `origin`.
  Value Merge(const Value& first, const Value& second, Span origin);

 private:
  std::deque<Object> objects_;
  Arena strings_;
  size_t step_count_ = 0;
};

}  // namespace derivcheck::manifest

#endif  // DERIVCHECK_PROJECT_MANIFEST_VALUE_H_
