#pragma once

#include "core/source/kiln-place.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_SEVERITY_NOTE,
  KILN_SEVERITY_WARNING,
  KILN_SEVERITY_ERROR,
} KilnSeverity;

/* A bad call of a built-in draws a note for each of its dozens of overloads. Those past this many
 * are left to the log. */
#define KILN_MAX_PLACELESS_NOTES 4

/* A KilnDiagnostic is one message. It is reference counted, and read-only once it is in a result. A
 * field that is unknown is NULL or 0. */
typedef struct
{
  KilnSeverity severity;
  char *message;

  /* These fields give the position as a compiler would. @file is @place's path, unless the user's
   * own #line or a foreign log names another. */
  char *file;
  guint line;
  guint column; /* @column counts bytes from 1. */

  /* These fields say where an editor finds the problem. */
  KilnPlace place;
  char *source_line; /* @source_line is the file's line as it was built, in UTF-8. */

  /* These count from 1. The column differs from @column where the source is in a string. */
  guint cooked_line;
  guint cooked_column;

  /* @included_from has the KilnPlace of each #include that leads here, innermost first. */
  GArray *included_from;

  /* If a header was not found, this folder would serve it as an include path. */
  char *header_folder;

  /* If @place is in a dump, this is the same place in the file that the line came from. */
  KilnPlace original;

  /* Somebody else's message is looked for in a program. If it is found, @placed_by names the proof.
   * If not, it may be at @n_candidates lines, and @candidates has a note at the first few. */
  const char *placed_by;
  GPtrArray *candidates;
  guint n_candidates;
} KilnDiagnostic;

KilnDiagnostic *kiln_diagnostic_new (KilnSeverity severity, const char *message);
KilnDiagnostic *kiln_diagnostic_ref (KilnDiagnostic *self);
void kiln_diagnostic_unref (KilnDiagnostic *self);

/* Sets the source line, and works out the character from the column. */
void kiln_diagnostic_set_source_line (KilnDiagnostic *self, const char *line, gsize length);

/* Returns the message without its guess at what was meant, since drivers guess differently for the
 * same fault. */
char *kiln_diagnostic_dup_gist (const KilnDiagnostic *self);
gboolean kiln_diagnostic_has_same_gist (const KilnDiagnostic *self, const KilnDiagnostic *other);

/* Returns an empty array that owns the diagnostics put into it. */
GPtrArray *kiln_diagnostic_array_new (void);

/* Returns "error", "warning" or "note", untranslated. */
const char *kiln_severity_to_string (KilnSeverity severity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnDiagnostic, kiln_diagnostic_unref)

G_END_DECLS
