load("//integrations/bazel:defs.bzl", "derivcheck_swift_test", "derivcheck_test")
load(":fake_rules_swift.bzl", "swift_library")

derivcheck_test(
    name = "Geometry",
    size = "small",
    srcs = ["vector.swift"],
    defines = ["HAS_VECTOR"],
)

derivcheck_test(
    name = "invalid",
    size = "small",
    srcs = ["invalid.swift"],
    module_name = "Invalid",
    tags = ["manual"],
    deps = [":Geometry"],
)

# Passes only if it sees through `invalid` to Geometry, and does not report on it.
derivcheck_test(
    name = "loss_test",
    size = "small",
    srcs = ["loss.swift"],
    config = "strict.json",
    module_name = "Loss",
    deps = [":invalid"],
)

derivcheck_test(
    name = "no_deps",
    size = "small",
    srcs = ["loss.swift"],
    config = "strict.json",
    tags = ["manual"],
)

swift_library(
    name = "private",
    srcs = ["empty.swift"],
    defines = ["PRIVATE"],
)

swift_library(
    name = "geometry-lib",
    srcs = ["vector.swift"],
    defines = ["HAS_VECTOR"],
    local_defines = ["DEPENDENCY_LOCAL"],
    private_deps = [":private"],
)

swift_library(
    name = "settings",
    srcs = ["settings.swift"],
    copts = [
        "-DFROM_COPTS",
        "-Xcc",
        "-DFOR_CLANG",
    ],
    features = ["swift.enable_v6"],
    local_defines = ["LOCAL"],
    module_name = "Settings",
    deps = [":geometry-lib"],
)

swift_library(
    name = "invalid_library",
    srcs = ["invalid.swift"],
    module_name = "Invalid",
)

derivcheck_swift_test(
    name = "aspect",
    size = "small",
    tags = ["manual"],
    targets = [
        ":invalid_library",
        ":settings",
    ],
)

sh_test(
    name = "failure_test",
    size = "small",
    srcs = ["failure_test.sh"],
    args = [
        "$(rootpath :invalid)",
        "$(rootpath :no_deps)",
        "$(rootpath :aspect)",
    ],
    data = [
        ":aspect",
        ":invalid",
        ":no_deps",
        "//packaging:expect.sh",
    ],
)
