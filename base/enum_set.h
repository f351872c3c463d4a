#ifndef DERIVCHECK_BASE_ENUM_SET_H_
#define DERIVCHECK_BASE_ENUM_SET_H_

#include <limits>

#include "base/check.h"

namespace derivcheck {

// A set of enumerators, stored as one bit each in the unsigned integer type `Storage`.
template <typename Enum, typename Storage>
class EnumSet {
 public:
  bool Has(Enum value) const { return (bits_ & GetMask(value)) != 0; }
  void Add(Enum value) { bits_ |= GetMask(value); }

 private:
  static Storage GetMask(Enum value) {
    DERIVCHECK_ASSERT(static_cast<int>(value) < std::numeric_limits<Storage>::digits,
                      "the enumerator does not fit in Storage");
    return static_cast<Storage>(Storage{1} << static_cast<int>(value));
  }

  Storage bits_ = 0;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_BASE_ENUM_SET_H_
