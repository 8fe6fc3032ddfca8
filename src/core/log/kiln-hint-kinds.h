#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* How linkers say it. The last group that takes part is the symbol, which may be mangled. */
#define KILN_MISSING_SYMBOL                                                                        \
  "(?:unsupported call to function|[Uu]ndefined external function:?|undefined (?:hidden |protected )?symbol:|undefined reference to|Unresolved extern(?:al)? (?:function|variable|reference to)|Cannot find symbol|Symbols not found: \\[|Unrecognized function call:|unresolved external symbol) ['\"`]?(\\w+)|^(\\w+)(?:\\(.*\\))? is undefined$"

#define KILN_ANY_HINT "*"

typedef enum
{
  KILN_IN_ERROR,   /* an error's message */
  KILN_IN_ANY,     /* that, or the rest of the log */
  KILN_IN_OPTIONS, /* the options, if the driver has refused them */
} KilnHintEvidence;

/* A known kind of failure. "{}" in @text stands for what the pattern captures. */
typedef struct
{
  const char *id;
  KilnHintEvidence where;
  const char *pattern;
  const char *source; /* which the error's source line must match too, and then captures */
  const char *text;
  const char *unless; /* the ID of an earlier hint that says it better, or KILN_ANY_HINT */

  /* Where the cause may be something that the device lacks: its name, for which "{feature}" stands
   * in @text, and what to do without it. */
  const char *feature;
  const char *fallback;

  const char *name; /* which what is captured must match too, once it is demangled */
} KilnHintKind;

const KilnHintKind *kiln_hint_kind_list (gsize *n_kinds);

G_END_DECLS
