#ifndef DERIVCHECK_TYPECHECK_QUERIES_SYNTHETIC_DERIVATIVE_ATTRIBUTE_H_
#define DERIVCHECK_TYPECHECK_QUERIES_SYNTHETIC_DERIVATIVE_ATTRIBUTE_H_

#include "typecheck/autodiff/attribute_check.h"

namespace derivcheck {

// A `@derivative` attribute with no source text. Queries run single check steps on it, to find out
// how the checker would treat such an attribute on `attached_decl`.
struct SyntheticDerivativeAttribute {
  // `subject` is the original's type that the derivative would imply.
  SyntheticDerivativeAttribute(Sema& sema, const Decl& attached_decl, const Function& subject)
      : attribute{AttributeKind::kDerivative, attached_decl.name_span, &arguments},
        checked{.syntax = &attribute,
                .attached_decl = &attached_decl,
                .derivative_signature = subject.signature,
                .expected_original_type = &subject},
        check(sema, checked) {}
  SyntheticDerivativeAttribute(const SyntheticDerivativeAttribute&) = delete;
  SyntheticDerivativeAttribute& operator=(const SyntheticDerivativeAttribute&) = delete;

  DifferentiationArguments arguments;
  Attribute attribute;
  CheckedAttribute checked;
  AttributeCheck check;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_QUERIES_SYNTHETIC_DERIVATIVE_ATTRIBUTE_H_
