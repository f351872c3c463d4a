exports_files([
    "LGPL-2.1",
    "expect.sh",
    "install",
    "pack.sh",
    "unpack_and_install.sh",
])

# In `srcs`, because `tools` would build derivcheck a second time.
[genrule(
    name = shell + "_completions",
    srcs = ["//:derivcheck"],
    outs = ["completions." + shell],
    cmd = "$< completions %s >$@" % shell,
    visibility = ["//:__pkg__"],
) for shell in [
    "bash",
    "fish",
    "zsh",
]]

sh_test(
    name = "install_test",
    size = "small",
    srcs = ["install_test.sh"],
    args = ["$(rootpath //:dist)"],
    data = [
        "expect.sh",
        "//:dist",
    ],
    tags = ["no_asan"],
)
