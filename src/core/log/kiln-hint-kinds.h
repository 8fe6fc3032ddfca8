#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define KILN_ANY_HINT "*"

typedef enum
{
  KILN_IN_ERROR,   /* The pattern is looked for in an error's message. */
  KILN_IN_ANY,     /* It is looked for there, and in the rest of the log. */
  KILN_IN_OPTIONS, /* It is looked for in the options, if the driver has refused them. */
} KilnHintEvidence;

/* A KilnHintKind is a known kind of failure. "{}" in @text stands for what the pattern captures. */
typedef struct /* NOLINT(*.Padding): the fields are in the order in which a row reads well. */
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

  /* These patterns are looked for in all that is known: the first messages, the rest of the log
   * and the options. The one must match, and the other must not. */
  const char *needs;
  const char *veto;

  const char *options;    /* If the options are known, they must match this. */
  const char *line_veto;  /* The error's source line must not match this. */
  gboolean needs_silence; /* No error may have a line. */
} KilnHintKind;

const KilnHintKind *kiln_hint_kind_list (gsize *n_kinds);

G_END_DECLS
