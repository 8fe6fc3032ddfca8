#pragma once

#include <clang-c/Index.h>
#include <glib.h>

G_BEGIN_DECLS

/* A KilnTexts holds the files of a program as clang reads them. It turns an editor's lines and
 * characters into clang's lines and bytes, and back. */
typedef struct _KilnTexts KilnTexts;

/* A KilnClangSpot is a place as clang counts it. It borrows from the KilnTexts. */
typedef struct
{
  const char *path;
  guint line;
  guint column;
  const char *text;       /* @text is the whole file, with LF line ends and a NUL. */
  const char *line_start; /* These two point into @text. */
  const char *at;
  gboolean is_in_host; /* The place is in the program around an embedded kernel. */
} KilnClangSpot;

/* @arguments are clang's, and @unsaved is "a(ayay)". This fails if @entry is neither there nor
 * readable. */
KilnTexts *
kiln_texts_new (const char *entry, const char *const *arguments, GVariant *unsaved, GError **error);
void kiln_texts_free (KilnTexts *self);

/* Returns the array of struct CXUnsavedFile to give to clang. */
GArray *kiln_texts_get_unsaved (KilnTexts *self);

/* Says whether the entry file is a host program. clang reads all its literals as one program, and
 * without their escapes, so it finds errors that are not there. */
gboolean kiln_texts_has_host (KilnTexts *self);

gboolean kiln_texts_find_spot (KilnTexts *self,
                               const char *path,
                               guint line,
                               guint character,
                               KilnClangSpot *spot);

/* Returns the editor's line for a location, or 0. */
guint kiln_texts_get_line (KilnTexts *self, CXSourceLocation location);

/* Returns @location as a floating KILN_WIRE_PLACE. */
GVariant *kiln_texts_new_place (KilnTexts *self, CXSourceLocation location);

/* Returns where the identifier that reaches up to @self starts. */
KilnClangSpot kiln_clang_spot_get_word_start (const KilnClangSpot *self);
gboolean kiln_is_word_byte (char byte);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnTexts, kiln_texts_free)

G_END_DECLS
