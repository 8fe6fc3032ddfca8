#pragma once

#include "core/data/kiln-array-file.h"

G_BEGIN_DECLS

/* A format that shows in a file's first bytes. */
typedef struct
{
  KilnArrayFormat format;
  const char *signature;
  const char *phrase; /* for a foreign one: “it is a JPEG picture”, untranslated */
} KilnFileKind;

/* NULL if @head, the start of a file, may well be raw bytes. Other text counts as a table. */
const KilnFileKind *kiln_file_kind_for_content (GBytes *head);

gboolean kiln_file_kind_is_text (GBytes *head);

/* Whether @extension, such as ".jpg" in lower case, promises more than raw bytes. */
gboolean kiln_file_kind_owns_extension (const char *extension);

G_END_DECLS
