cc_library(
    name = "query_json",
    srcs = ["render_query.cc"],
    hdrs = ["render_query.h"],
    visibility = [
        "//fuzz:__pkg__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//diagnostics:pages",
        "//diagnostics/render",
        "//typecheck/queries",
        "@deps//:absl",
    ],
)
