#include "fuzz/fuzzer.h"

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  derivcheck::FuzzOneInput({reinterpret_cast<const char*>(data), size});
  return 0;
}
