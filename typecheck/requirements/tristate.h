#ifndef DERIVCHECK_TYPECHECK_REQUIREMENTS_TRISTATE_H_
#define DERIVCHECK_TYPECHECK_REQUIREMENTS_TRISTATE_H_

#include "ast/type.h"

namespace derivcheck {

// Yes, no, or unknown with a reason. It does not convert to bool, so that a caller cannot mistake
// unknown for no.
class Tristate {
 public:
  explicit Tristate(bool is_yes) : is_yes_(is_yes) {}

  static Tristate Yes() { return Tristate(true); }
  static Tristate No() { return Tristate(false); }
  // Unknown, or no if `unknown_reason` is null.
  static Tristate NoOrUnknown(const Unknown* unknown_reason) {
    Tristate result = No();
    result.unknown_reason_ = unknown_reason;
    return result;
  }

  bool yes() const { return is_yes_; }
  bool no() const { return !is_yes_ && unknown_reason_ == nullptr; }
  const Unknown* unknown_reason() const { return unknown_reason_; }

  Tristate& operator&=(Tristate other) {
    if (yes() || other.no()) *this = other;
    return *this;
  }
  Tristate& operator|=(Tristate other) {
    if (no() || other.yes()) *this = other;
    return *this;
  }

 private:
  bool is_yes_;
  const Unknown* unknown_reason_ = nullptr;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_REQUIREMENTS_TRISTATE_H_
