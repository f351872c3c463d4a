load("//toolchain:unity.bzl", "unity_library")

package(default_visibility = ["//visibility:public"])

# The Swift runtime library as one string literal.
genrule(
    name = "runtime_source",
    srcs = glob(["runtime/*.swift"]),
    outs = ["runtime_source.cc"],
    cmd = """(
        echo '#include <string_view>'
        echo 'using namespace std::string_view_literals;'
        echo 'namespace derivcheck::gradcheck { extern constinit const std::string_view kRuntimeSource = R"swift('
        for file in $(SRCS); do cat $$file; echo; done
        echo ')swift"sv; }'
    ) > $@""",
)

cc_library(
    name = "runtime",
    srcs = ["runtime_source.cc"],
)

unity_library(
    name = "gradcheck",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        ":runtime",
        "//ast",
        "//diagnostics",
        "//parse",
        "//project",
        "//project:disk",
        "//project:settings",
        "//service",
        "//service:parallel",
        "//typecheck",
        "//typecheck/queries",
        "@deps//:absl",
    ],
)
