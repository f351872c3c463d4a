#ifndef DERIVCHECK_PARSE_PLATFORM_H_
#define DERIVCHECK_PARSE_PLATFORM_H_

#include <optional>
#include <string>
#include <string_view>

#include "ast/conditions.h"

// Evaluates the operands of an `#if` condition. The result is nullopt if it is unknown.
namespace derivcheck {

// `#if name`: a flag, `true`, `false` or `$Feature`.
std::optional<bool> EvaluateName(const Conditions& conditions, Name name);

// `#if function(argument)`, where `argument` is the first argument without spaces. An unrecognized
// function is false, since valid code guards it with a version test.
std::optional<bool> EvaluateCall(const Conditions& conditions, Name function,
                                 std::string_view argument);

// A clause that explains why the operand with the source text `operand` is unknown.
std::string DescribeUnknownOperand(const Conditions& conditions, std::string_view operand);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_PLATFORM_H_
