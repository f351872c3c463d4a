cc_binary(
    name = "dump",
    srcs = ["main.cc"],
    deps = [
        "//ast:ast_printer",
        "//ast:walker",
        "//ir",
        "//project:disk",
        "//service",
        "//typecheck",
        "@deps//:absl",
    ],
)

sh_test(
    name = "golden_test",
    size = "small",
    srcs = ["golden_test.sh"],
    args = ["$(rootpath :dump)"],
    data = [":dump"] + glob(["golden/*"]),
)
