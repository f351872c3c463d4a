"""C++ targets whose sources compile as one translation unit.

Most of a file's compile time goes on the Abseil, JSON and Catch2 headers, so this builds the
project several times faster. The files of one target share their anonymous namespace.
"""

def _unity_source_impl(ctx):
    source = ctx.actions.declare_file(ctx.label.name + ".cc")
    ctx.actions.write(source, "".join(['#include "%s"  // NOLINT(bugprone-suspicious-include)\n' % f.path for f in ctx.files.srcs]))
    return [DefaultInfo(files = depset([source]))]

_unity_source = rule(
    implementation = _unity_source_impl,
    attrs = {"srcs": attr.label_list(allow_files = [".cc"])},
)

def unity_library(name, srcs, textual_hdrs = [], **kwargs):
    """Like cc_library."""
    sources = [src for src in srcs if src.endswith(".cc")]
    _unity_source(name = name + "_unity", srcs = sources, visibility = ["//visibility:private"])
    native.cc_library(
        name = name,
        srcs = [name + "_unity"] + [src for src in srcs if src not in sources],
        textual_hdrs = textual_hdrs + sources,
        **kwargs
    )

def unity_test(name, srcs, deps, **kwargs):
    """Like cc_test."""
    unity_library(
        name = name + "_cases",
        testonly = True,
        srcs = srcs,
        deps = deps,
        alwayslink = True,
    )
    native.cc_test(name = name, deps = [name + "_cases"], **kwargs)
