#pragma once

#include "engine/report/kiln-redactor.h"
#include "engine/run/kiln-runner.h"

G_BEGIN_DECLS

/* A KilnSharedRun is a set-up and its programs, in the form that other people may get. It is
 * reference counted, and serves for one export or report. */
typedef struct
{
  /* These KilnRunSources start with the program of each step that names none of the others. */
  GArray *sources;
  KilnCooked *reference;
  KilnSetup *setup;
  char *root;
  double timeout;

  gboolean allows_private;
  gboolean is_screened; /* A source has an #error in the place of a private file. */

  /* These are paths of files from outside the project, and end in NULL. The data files are known
   * only once the export or the report has ended. */
  GPtrArray *outside;
  GPtrArray *withheld;
  GPtrArray *private_data; /* Nothing can be made without these. */
} KilnSharedRun;

/* Copies @target, without its device, and @setup, whose steps name their programs. @root is the
 * project's folder, or NULL for a lone source. It does not touch the disk. */
KilnSharedRun *kiln_shared_run_new (const KilnRunTarget *target,
                                    const KilnSetup *setup,
                                    const char *root,
                                    gboolean allows_private);
KilnSharedRun *kiln_shared_run_ref (KilnSharedRun *self);
void kiln_shared_run_unref (KilnSharedRun *self);

/* Adds the data files to the lists, and fails if one may be private. It blocks. */
gboolean kiln_shared_run_screen_data (KilnSharedRun *self, GError **error);

/* Returns the run without the path of the home folder, and says whether that @has_changed a source
 * or an option. Its sources go by the same indices. */
KilnSharedRun *kiln_shared_run_dup_redacted (const KilnSharedRun *self,
                                             const KilnRedactor *redactor,
                                             gboolean *has_changed);

static inline const KilnRunSource *
kiln_shared_run_get_source (const KilnSharedRun *self, guint index)
{
  return &g_array_index (self->sources, KilnRunSource, index);
}

/* Returns the index of the source that the step at @step launches a kernel of. */
guint kiln_shared_run_find_source (const KilnSharedRun *self, guint step);

/* Returns a target that borrows from @self. */
KilnRunTarget kiln_shared_run_get_target (const KilnSharedRun *self, KilnDevice *device);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnSharedRun, kiln_shared_run_unref)

G_END_DECLS
