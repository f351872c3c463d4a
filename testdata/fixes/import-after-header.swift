// The import goes below a file's header, and above a declaration's own comment. /*

/* A licence, /* nested */

   with an empty line. */

/** The documentation,

    also with one. */
@differentiable(reverse)  //~ error[missing-import]: '@differentiable' needs 'import _Differentiation' in this file  //~ fix[safe]: Import _Differentiation
func square(_ x: Float) -> Float { x * x }
