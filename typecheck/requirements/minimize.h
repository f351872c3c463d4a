#ifndef DERIVCHECK_TYPECHECK_REQUIREMENTS_MINIMIZE_H_
#define DERIVCHECK_TYPECHECK_REQUIREMENTS_MINIMIZE_H_

#include "ast/type_table.h"
#include "typecheck/evaluator/evaluator.h"
#include "typecheck/requirements/decl_provider.h"

namespace derivcheck {

// Returns the canonical form of `requirements`: each subject is a reduced type parameter, no
// requirement is implied by the others, and the order is the compiler's. It builds one TermGraph
// for each requirement, so use it only to display a signature.
List<Requirement> MinimizeRequirements(TypeTable& types, Evaluator& evaluator,
                                       DeclProvider& provider, List<Requirement> requirements);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_REQUIREMENTS_MINIMIZE_H_
