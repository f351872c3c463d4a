"""A stand-in for `swift_library`, with the attributes of rules_swift that the aspect reads."""

swift_library = rule(
    implementation = lambda _ctx: [],
    attrs = {
        "copts": attr.string_list(),
        "defines": attr.string_list(),
        "deps": attr.label_list(),
        "local_defines": attr.string_list(),
        "module_name": attr.string(),
        "package_name": attr.string(),
        "private_deps": attr.label_list(),
        "srcs": attr.label_list(allow_files = True),
    },
)
