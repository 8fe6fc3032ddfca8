#pragma once

#include <clang-c/Index.h>
#include <glib.h>

G_BEGIN_DECLS

/* A KilnTexts holds the files of a program as clang reads them. It turns an editor's lines and
 * characters into clang's lines and bytes, and back. */
typedef struct _KilnTexts KilnTexts;

/* A KilnSpot is a place as clang counts it. It borrows from the KilnTexts. */
typedef struct
{
  const char *path;
  guint line;
  guint column;
  const char *text;       /* @text is the whole file, with LF line ends and a NUL. */
  const char *line_start; /* These two point into @text. */
  const char *at;
} KilnSpot;

/* @unsaved is "a(ayay)". This fails if @entry is neither there nor readable. */
KilnTexts *kiln_texts_new (const char *entry, GVariant *unsaved, GError **error);
void kiln_texts_free (KilnTexts *self);

/* Returns the array of struct CXUnsavedFile to give to clang. */
GArray *kiln_texts_get_unsaved (KilnTexts *self);

gboolean kiln_texts_find_spot (KilnTexts *self,
                               const char *path,
                               guint line,
                               guint character,
                               KilnSpot *spot);

/* Returns the editor's line for a location, or 0. */
guint kiln_texts_get_line (KilnTexts *self, CXSourceLocation location);

/* Returns @location as a floating KILN_WIRE_PLACE. */
GVariant *kiln_texts_new_place (KilnTexts *self, CXSourceLocation location);

/* Returns where the identifier that reaches up to @self starts. */
KilnSpot kiln_spot_get_word_start (const KilnSpot *self);
gboolean kiln_is_word_byte (char byte);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnTexts, kiln_texts_free)

G_END_DECLS
