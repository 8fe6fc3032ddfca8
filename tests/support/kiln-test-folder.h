#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A temporary folder that is removed with all that it holds. */
typedef struct
{
  char *path;
  GPtrArray *strings;
} KilnTestFolder;

KilnTestFolder *kiln_test_folder_new (void);
void kiln_test_folder_free (KilnTestFolder *self);

/* These return the file's path, which the folder owns. Writing creates the folders above it. */
const char *kiln_test_folder_get (KilnTestFolder *self, const char *name);
const char *kiln_test_folder_write (KilnTestFolder *self, const char *name, const char *text);
const char *kiln_test_folder_write_bytes (KilnTestFolder *self,
                                          const char *name,
                                          const void *bytes,
                                          gsize length);

#define kiln_assert_contains(text, part)                                                           \
  G_STMT_START                                                                                     \
  {                                                                                                \
    const char *whole_ = (text), *part_ = (part);                                                  \
    if (whole_ == NULL || strstr (whole_, part_) == NULL)                                          \
      g_error ("%s: no “%s” in “%s”", G_STRLOC, part_, whole_ ? whole_ : "(null)");                \
  }                                                                                                \
  G_STMT_END

void kiln_test_folder_write_script (KilnTestFolder *self, const char *name, const char *commands);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnTestFolder, kiln_test_folder_free)

G_END_DECLS
