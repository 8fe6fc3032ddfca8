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

/* One message. Reference counted, and read-only once it is in a result. Unknown is NULL or 0. */
typedef struct
{
  KilnSeverity severity;
  char *message;

  /* Where a compiler would say it is. @file is @place's path, unless the user's own #line or a
   * foreign log names another. */
  char *file;
  guint line;
  guint column; /* bytes, from 1 */

  /* Where an editor finds it. */
  KilnPlace place;
  char *source_line;     /* the text that was built, as UTF-8 */
  guint cooked_line;     /* from 1 */
  GArray *included_from; /* KilnPlace of each #include that leads here, innermost first */

  /* If @place is in a dump: the same in the file that it came from. */
  KilnPlace original;
} KilnDiagnostic;

KilnDiagnostic *kiln_diagnostic_new (KilnSeverity severity, const char *message);
KilnDiagnostic *kiln_diagnostic_ref (KilnDiagnostic *self);
void kiln_diagnostic_unref (KilnDiagnostic *self);

/* Also sets the character from the column. */
void kiln_diagnostic_set_source_line (KilnDiagnostic *self, const char *line, gsize length);

/* The message without its guess at what was meant, in which drivers differ for one and the same
 * fault. */
char *kiln_diagnostic_dup_gist (const KilnDiagnostic *self);
gboolean kiln_diagnostic_has_same_gist (const KilnDiagnostic *self, const KilnDiagnostic *other);

/* An empty array that owns the diagnostics put into it. */
GPtrArray *kiln_diagnostic_array_new (void);

/* "error", "warning" or "note", untranslated. */
const char *kiln_severity_to_string (KilnSeverity severity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnDiagnostic, kiln_diagnostic_unref)

G_END_DECLS
