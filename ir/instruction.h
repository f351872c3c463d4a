#ifndef DERIVCHECK_IR_INSTRUCTION_H_
#define DERIVCHECK_IR_INSTRUCTION_H_

#include <cstdint>

#include "ast/function.h"

namespace derivcheck::ir {

// Ids are dense within one Procedure, except ProcedureId, which is dense within one Unit.
using ValueId = uint32_t;
using InstructionId = uint32_t;
using BlockId = uint32_t;
using ProcedureId = uint32_t;

inline constexpr uint32_t kNone = UINT32_MAX;

// An immutable object, or the address of mutable storage.
struct Value {
  Type type = nullptr;  // Null if unknown. For an address, the type that is stored there.
  Name name;            // Of the local that it represents, if any.
  Span span;
  InstructionId definition = kNone;  // kNone for a parameter or capture.
  bool is_address = false;
};

enum class Opcode : uint8_t {
  kConstant,  // A literal, a type or a `let` global.
  kBind,      // (object): names it as a `let`.
  kPhi,       // (objects...): whichever the executed branch produced.

  kAllocate,  // The address of a variable or temporary.
  kGlobal,    // The address of the global or static variable `decl`.
  kLoad,      // (address)
  kStore,     // (object, address)

  // A projection of an address is an address, and of an object an object.
  kField,           // (struct): the stored property `decl`.
  kElement,         // (tuple): element `index`.
  kPayload,         // (enum): the associated value, or the wrapped value of an optional.
  kReferenceField,  // (class instance): the address of the stored property `decl`.

  kTuple,    // (objects...)
  kArray,    // (objects...)
  kEnum,     // (objects...): a case, or an optional that wraps its operand.
  kConvert,  // (object): to an existential, a superclass, a pointer or another function type.
  kCast,     // (object): `as!`, `as?` or `is`.

  kClosure,        // (captures...): procedure `index` as a function value.
  kFunction,       // (self, if bound): `callee` as a function value.
  kDifferentiate,  // (function value): converts it to a `@differentiable` function type.
  kCall,           // See Callee. It has one result for each element of a tuple.

  kIterate,  // (sequence): the iterator of Procedure::loops[index].
  kNext,     // (iterator): its next element.

  // (locals...): code that has no type, for `unknown_reason`. It may read every operand, and write
  // through the first `index`.
  kOpaque,

  // Terminators.
  kJump,
  kBranch,  // (condition, if it has a value)
  kReturn,  // (objects...): one for each element of a tuple.
  kThrow,
  kUnreachable,
};

enum InstructionFlags : uint16_t {
  kNoDerivativeField = 1 << 0,  // kField, kReferenceField: `@noDerivative`, explicit or implied.
  kScriptGlobal = 1 << 1,       // kGlobal: a variable of main.swift.
  kBooleanSwitch = 1 << 2,      // kBranch: a `true` or `false` pattern of a `switch`.
  kLoopCondition = 1 << 3,      // kBranch: the test of a `for` or `while` loop.
  kMayThrow = 1 << 4,           // kCall
  kInOptionalTry = 1 << 5,      // kCall: `try?` handles its error.
  kInDoCatch = 1 << 6,          // kCall: a `catch` clause handles its error.
  kTernary = 1 << 7,            // kPhi: of the operator `?:`.
  kMayHoldFunction = 1 << 8,    // kOpaque: it has a closure, or a value that may be a function.
  kInForceTry = 1 << 9,         // kCall: `try!` handles its error.
  kForcedUnwrap = 1 << 10,      // kPayload: it traps on nil.
  kSmallInteger = 1 << 11,      // kConstant: a number literal with the value `index`.
  kImplicitWrap = 1 << 12,      // kEnum: an implicit conversion to an optional.
  kPatternTest = 1 << 13,       // kBranch: its operand is the subject of a pattern.
};

enum class CalleeKind : uint8_t {
  kDirect,       // `function`, statically dispatched.
  kRequirement,  // The protocol requirement `function`.
  kOverridable,  // The class member `function`, dynamically dispatched.
  kNested,       // The nested function `procedure`.
  kInline,       // `procedure`: an immediately applied closure, or the body of a `defer`.
  kValue,        // The function value in the last operand.
  kIntrinsic,    // A library function that the syntax implies.
};

// The operands of a call are its arguments, in the order of Function::parameters; then the captures
// of `procedure`, or the function value. An `inout` argument and a captured variable are addresses.
// The result of a `_modify` accessor is an address.
struct Callee {
  CalleeKind kind = CalleeKind::kDirect;
  bool is_nonvarying = false;  // `withoutDerivative(at:)`, or marked `@noDerivative`.
  uint32_t argument_count = 0;
  ProcedureId procedure = kNone;
  const Function* function = nullptr;
  List<Type> substitutions;  // For the generic parameters of `function`.
  Name description;          // Of a kIntrinsic, as in "a key path".
};

// Where an instruction comes from in the source.
struct Origin {
  Span span;    // The whole expression.
  Span anchor;  // The name, operator or bracket at which swiftc reports it.
};

struct Instruction {
  Opcode opcode = Opcode::kConstant;
  uint16_t flags = 0;  // InstructionFlags
  uint32_t index = 0;
  uint32_t first_operand = 0;  // An index into Procedure::operands.
  uint32_t operand_count = 0;
  ValueId first_result = 0;
  uint32_t result_count = 0;
  Origin origin;
  union {
    const Decl* decl = nullptr;
    const Callee* callee;
    const Unknown* unknown_reason;
  };

  bool Is(Opcode other) const { return opcode == other; }
  bool Has(InstructionFlags flag) const { return (flags & flag) != 0; }
  bool IsProjection() const {
    return opcode >= Opcode::kField && opcode <= Opcode::kReferenceField;
  }
  bool IsTerminator() const { return opcode >= Opcode::kJump; }
  bool IsModifyCall() const {
    return Is(Opcode::kCall) && callee->function != nullptr &&
           callee->function->accessor == AccessorKind::kModify;
  }
};

}  // namespace derivcheck::ir

#endif  // DERIVCHECK_IR_INSTRUCTION_H_
