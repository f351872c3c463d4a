package(
    default_testonly = True,
    default_visibility = ["//visibility:public"],
)

cc_library(
    name = "small_stack",
    hdrs = ["small_stack.h"],
    linkopts = ["-pthread"],
)
