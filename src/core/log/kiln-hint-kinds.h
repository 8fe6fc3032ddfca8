#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* This matches the ways in which linkers report a missing symbol. The last group that takes part is
 * the symbol, which may be mangled. */
#define KILN_MISSING_SYMBOL                                                                        \
  "(?:unsupported call to function|[Uu]ndefined external function:?|undefined (?:hidden |protected )?symbol:|undefined reference to|Unresolved extern(?:al)? (?:function|variable|reference to)|Cannot find symbol|Symbols not found: \\[|Unrecognized function call:|unresolved external symbol) ['\"`]?(\\w+)|^(\\w+)(?:\\(.*\\))? is undefined$"

#define KILN_ANY_HINT "*"

typedef enum
{
  KILN_IN_ERROR,   /* The pattern is looked for in an error's message. */
  KILN_IN_ANY,     /* It is looked for there, and in the rest of the log. */
  KILN_IN_OPTIONS, /* It is looked for in the options, if the driver has refused them. */
} KilnHintEvidence;

/* A KilnHintKind is a known kind of failure. "{}" in @text stands for what the pattern captures. */
typedef struct
{
  const char *id;
  KilnHintEvidence where;
  const char *pattern;

  /* The error's source line must match @source too, which then does the capturing. */
  const char *source;

  const char *text;

  /* @unless is the ID of an earlier hint that says it better, or KILN_ANY_HINT. */
  const char *unless;

  /* If the cause may be something that the device lacks, these fields give its name, for which
   * "{feature}" stands in @text, and say what to do without it. */
  const char *feature;
  const char *fallback;

  const char *name; /* What is captured must also match @name, once it is demangled. */
} KilnHintKind;

const KilnHintKind *kiln_hint_kind_list (gsize *n_kinds);

G_END_DECLS
