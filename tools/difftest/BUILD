filegroup(
    name = "sources",
    srcs = glob([
        "**/*.py",
        "**/*.txt",
    ]),
)

cc_binary(
    name = "dump_references",
    srcs = ["dump_references.cc"],
    deps = [
        "//project:disk",
        "//service",
        "//typecheck",
        "@deps//:absl",
    ],
)

sh_test(
    name = "testdata_test",
    size = "medium",
    srcs = ["run_module.sh"],
    args = [
        "tools.difftest.parity testdata",
        "--checker $(rootpath //:derivcheck)",
    ],
    data = [
        ":sources",
        "//:derivcheck",
        "//testdata:files",
    ],
    tags = ["swiftc"],
)

# The seed is arbitrary. A disagreement fails the test unless the mode's file of known differences lists its kind.
[
    sh_test(
        name = mode.replace("-", "_") + "_test",
        size = "medium",
        srcs = ["run_module.sh"],
        args = [
            "tools.difftest %s --seed 1000 --groups %d" % (mode, groups),
            "--checker $(rootpath //:derivcheck)",
        ] + ["--known tools/difftest/" + file for file in glob(
            ["known_differences/%s.txt" % mode],
            allow_empty = True,
        )],
        data = [
            ":dump_references",
            ":sources",
            "//:derivcheck",
        ],
        tags = ["swiftc"],
    )
    for mode, groups in [
        ("parity", 300),
        ("class-rule", 100),
        ("signatures", 100),
        ("fixes", 100),
        ("stubs", 50),
        ("references", 40),
        ("bodies", 60),
    ]
]

sh_test(
    name = "self_test",
    size = "medium",
    srcs = ["run_module.sh"],
    args = ["tools.difftest.self_test"],
    data = [":sources"],
    tags = ["swiftc"],
)
