package(default_visibility = ["//visibility:public"])

cc_library(
    name = "diagnostics",
    srcs = ["diagnostic.cc"],
    hdrs = ["diagnostic.h"],
    textual_hdrs = glob(["registry/*.def"]),
    deps = [
        "//base",
        "@deps//:absl",
    ],
)

cc_library(
    name = "report",
    srcs = ["report.cc"],
    hdrs = ["report.h"],
    deps = [":diagnostics"],
)

# The pages as one string literal.
genrule(
    name = "pages_text",
    srcs = glob(["pages/*.md"]),
    outs = ["pages_text.cc"],
    cmd = """(
        echo '#include "diagnostics/pages.h"'
        echo 'using namespace std::string_view_literals;'
        echo 'constinit const std::string_view derivcheck::internal::kPagesText = R"pages('
        for file in $(SRCS); do cat $$file; echo; done
        echo '## )pages"sv;'
    ) > $@""",
)

cc_library(
    name = "pages",
    srcs = [
        "pages.cc",
        "pages_text.cc",
    ],
    hdrs = ["pages.h"],
    deps = [
        ":diagnostics",
        "@deps//:absl",
    ],
)

cc_library(
    name = "locations",
    hdrs = ["locations.h"],
    deps = [":diagnostics"],
)
