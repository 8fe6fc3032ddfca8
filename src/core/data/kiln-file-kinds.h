#pragma once

#include "core/data/kiln-array-file.h"

G_BEGIN_DECLS

/* A KilnFileKind is a format that shows in a file's first bytes. */
typedef struct
{
  KilnArrayFormat format;
  const char *signature;

  /* For a foreign format, @phrase is untranslated text such as “it is a JPEG picture”. */
  const char *phrase;
} KilnFileKind;

/* Returns the format that @head, the start of a file, shows. Returns NULL if it may well be raw
 * bytes. Other text counts as a table. */
const KilnFileKind *kiln_file_kind_for_content (GBytes *head);

gboolean kiln_file_kind_is_text (GBytes *head);

/* Returns whether @extension, such as ".jpg" in lower case, promises more than raw bytes. */
gboolean kiln_file_kind_owns_extension (const char *extension);

G_END_DECLS
