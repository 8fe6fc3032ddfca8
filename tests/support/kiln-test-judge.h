#pragma once

#include "core/cook/kiln-cooker.h"
#include "kiln-test-folder.h"

G_BEGIN_DECLS

/* Returns the options of @string, which must be valid. */
KilnOptions *kiln_test_options_new (const char *string);

/* Cooks @entry with an option string whose paths are relative to the entry's folder. */
KilnCooked *kiln_test_cook (const char *entry, const char *options);
const char *kiln_test_get_text (KilnCooked *cooked);

typedef enum
{
  KILN_JUDGED_SAME,
  KILN_JUDGED_OBJECTS,     /* one of Kiln's checks stopped the cooked source */
  KILN_JUDGED_ORIGINAL_BAD /* the original does not preprocess either */
} KilnJudgement;

/* Has clang preprocess @entry and, alone in a folder, @cooked. Fails the test if they give other
 * tokens, or give them at another file and line. */
KilnJudgement kiln_test_judge (const char *entry, KilnCooked *cooked, const char *options);

G_END_DECLS
