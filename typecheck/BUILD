package(default_visibility = ["//visibility:public"])

cc_library(
    name = "program",
    srcs = ["library_ast_cache.cc"],
    hdrs = [
        "library_ast_cache.h",
        "program.h",
    ],
    deps = [
        "//ast",
        "//base",
        "//parse",
        "@deps//:absl",
    ],
)

cc_library(
    name = "typecheck",
    srcs = ["checker.cc"],
    hdrs = [
        "checker.h",
        "checker_state.h",
    ],
    deps = [
        ":program",
        "//diagnostics",
        "//typecheck/analysis",
        "//typecheck/autodiff",
        "//typecheck/hazards",
        "//typecheck/infer",
        "//typecheck/sema",
    ],
)
