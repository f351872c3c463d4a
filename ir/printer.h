#ifndef DERIVCHECK_IR_PRINTER_H_
#define DERIVCHECK_IR_PRINTER_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "ir/procedure.h"

namespace derivcheck::ir {

// Supplies the text that needs name lookup.
struct PrintCallbacks {
  absl::FunctionRef<std::string(Type)> print_type;
  absl::FunctionRef<std::string(const Function&)> print_function;
  // Appended to the value where it is defined.
  absl::FunctionRef<std::string(ValueId)> annotate_value;
};

// One line for each instruction, as in `%3: Float = call direct *(_:_:) %0, %1  // 4:12`.
std::string PrintProcedure(const Unit& unit, ProcedureId id, const PrintCallbacks& callbacks);

}  // namespace derivcheck::ir

#endif  // DERIVCHECK_IR_PRINTER_H_
