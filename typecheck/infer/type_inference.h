#ifndef DERIVCHECK_TYPECHECK_INFER_TYPE_INFERENCE_H_
#define DERIVCHECK_TYPECHECK_INFER_TYPE_INFERENCE_H_

#include <memory>

#include "typecheck/infer/inference_result.h"
#include "typecheck/sema/initial_value_typer.h"

namespace derivcheck {

struct InferenceCaches;
struct Sema;

// Gives the expressions of bodies their types, and resolves their names to declarations. It reports
// nothing: an expression with a type error, like one that depends on missing information, is left
// without a type and with the reason.
class TypeInference final : public InitialValueTyper {
 public:
  // Makes itself the InitialValueTyper of `sema`.
  explicit TypeInference(Sema& sema);
  TypeInference(const TypeInference&) = delete;
  ~TypeInference() override;

  // The result lives in `arena`.
  InferenceResult InferBody(const Body& body, Arena& arena);

  Type InferVariableType(const Decl& variable) override;

 private:
  Sema& sema_;
  std::unique_ptr<InferenceCaches> caches_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_TYPE_INFERENCE_H_
