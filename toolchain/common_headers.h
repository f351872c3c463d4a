// The standard and third-party headers that tools/compile_for_macos precompiles.
#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <ranges>
#include <set>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "absl/container/node_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
