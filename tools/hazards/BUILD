sh_test(
    name = "programs_test",
    size = "medium",
    srcs = ["run_programs.py"],
    args = ["testdata/hazards"],
    data = ["//testdata:files"],
    tags = ["swiftc"],
)
