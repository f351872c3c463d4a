load("//toolchain:unity.bzl", "unity_library")

package(default_visibility = ["//visibility:public"])

unity_library(
    name = "disk",
    srcs = [
        "disk.cc",
        "disk_path.cc",
        "file_transaction.cc",
        "input_log.cc",
        "path_pattern.cc",
        "walk.cc",
    ],
    hdrs = [
        "disk.h",
        "disk_path.h",
        "file_transaction.h",
        "input_log.h",
        "path_pattern.h",
        "walk.h",
    ],
    deps = [
        "//base",
        "//service:parallel",
        "@deps//:absl",
    ],
)

cc_library(
    name = "settings",
    srcs = ["settings.cc"],
    hdrs = ["settings.h"],
    deps = [
        ":disk",
        "//base",
        "//service",
        "@deps//:absl",
    ],
)

unity_library(
    name = "project",
    srcs = [
        "baseline.cc",
        "config.cc",
        "discover.cc",
        "interfaces.cc",
        "interfaces.h",
        "json_object.cc",
        "json_object.h",
        "manifest.cc",
        "module_list.cc",
        "module_list.h",
        "package.cc",
        "package_graph.cc",
        "package_graph.h",
        "package_layout.cc",
        "package_layout.h",
        "project.cc",
        "untargeted_files.cc",
        "untargeted_files.h",
    ],
    hdrs = [
        "baseline.h",
        "config.h",
        "discover.h",
        "manifest.h",
        "module_sources.h",
        "package.h",
        "project.h",
    ],
    deps = [
        ":disk",
        ":settings",
        "//ast",
        "//base",
        "//diagnostics",
        "//diagnostics/render",
        "//parse",
        "//project/manifest:interpreter",
        "//service",
        "//service:parallel",
        "//stdlib",
        "@deps//:absl",
        "@deps//:json",
    ],
)
