#pragma once

#include "core/source/kiln-place.h"

G_BEGIN_DECLS

/* A KilnMention says what a word of a project file names. */
typedef enum
{
  KILN_MENTION_KERNEL,
  KILN_MENTION_PARAMETER,
  KILN_MENTION_TYPE,
  KILN_MENTION_FIELD,
  KILN_MENTION_MACRO,  /* The word is in arithmetic. */
  KILN_MENTION_OPTION, /* The word follows -D or -U. */
  KILN_MENTION_OTHER,  /* The word is in the value of a -D. */
  KILN_MENTION_COMMENT,
} KilnMention;

/* A key of a run can hold for several steps. Its word then comes once for each. */
typedef struct
{
  KilnPosition position;
  const char *start; /* @start points into the text. */
  KilnMention mention;

  /* These are NULL if the set-up leaves them open. */
  char *run;
  char *program;
  char *kernel;
} KilnSetupWord;

/* Returns the KilnSetupWords of a project's @text that spell @name, in order. Names of files,
 * buffers and set-ups are not among them. */
GArray *kiln_setup_words_find (const char *text, const char *name);

G_END_DECLS
