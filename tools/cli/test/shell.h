#ifndef DERIVCHECK_TOOLS_CLI_TEST_SHELL_H_
#define DERIVCHECK_TOOLS_CLI_TEST_SHELL_H_

#include <string>
#include <string_view>

#include "project/test/temporary_directory.h"

namespace derivcheck {

// A temporary directory in which tests run shell commands, with derivcheck on the PATH.
class Shell : public TemporaryDirectory {
 public:
  struct Result {
    int status = 0;
    std::string out;
    std::string err;
  };

  Result Run(std::string_view script) const;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TOOLS_CLI_TEST_SHELL_H_
