#pragma once

#include "core/cook/kiln-cooker.h"
#include "engine/capture/kiln-recording.h"
#include "engine/report/kiln-redactor.h"

G_BEGIN_DECLS

/* A KilnUnitCopier copies the sources that an application compiled into a capture, with their
 * headers, so that they build there as they did in the application. */
typedef struct
{
  const KilnRecording *recording;
  const KilnRedactor *redactor;

  /* These sets are filled with redacted texts, which they own. */
  GHashTable *copied_headers;
  GHashTable *private_headers;
  GHashTable *unusable_options;

  gboolean *needs_trust; /* This is set if an option is one that Kiln does not know. */
} KilnUnitCopier;

/* Returns the text that the driver got, or NULL if it is lost. */
GBytes *kiln_unit_copier_read_source (const KilnUnitCopier *self, const KilnJournalBuild *build);

/* Returns the options of @build that Kiln can hold, redacted, and without their include paths. */
char *kiln_unit_copier_spell_options (const KilnUnitCopier *self, const KilnJournalBuild *build);

/* Copies what @build compiled into the project's @folder. Returns the path of the file to build,
 * and sets the @options to build it with. All these paths start from the project. */
char *kiln_unit_copier_copy (const KilnUnitCopier *self,
                             const KilnJournalBuild *build,
                             const char *folder,
                             char **options,
                             GError **error);

/* Returns whether a build's @log names a private header, and so may quote it. */
gboolean kiln_unit_copier_is_private_log (const KilnUnitCopier *self, const char *log);

G_END_DECLS
