load("//toolchain:unity.bzl", "unity_test")

unity_test(
    name = "lsp_test",
    size = "small",
    srcs = [
        "editor.cc",
        "editor.h",
        "random_edits_test.cc",
        "server_test.cc",
    ],
    deps = [
        "//project/test:temporary_directory",
        "//tools/lsp",
        "@deps//:absl",
        "@deps//:catch2_main",
    ],
)

sh_test(
    name = "neovim_test",
    srcs = ["neovim_test.sh"],
    data = [
        "neovim_test.lua",
        "//:derivcheck",
    ],
    tags = [
        "local",
        "swiftc",
    ],
)
