#pragma once

#include "core/tune/kiln-macro-space.h"
#include "workbench/runs/kiln-run-sources.h"

G_BEGIN_DECLS

/* A KilnSweepSources cooks each variant of a set-up from the texts as they were when it first read
 * them, so that an edit cannot change a sweep halfway. It is made on the main loop. Its other calls
 * block, and are for any thread. */
typedef struct _KilnSweepSources KilnSweepSources;

KilnSweepSources *
kiln_sweep_sources_new (KilnProgram *program, KilnUnsavedTexts *texts, const KilnSetup *setup);
void kiln_sweep_sources_free (KilnSweepSources *self);

/* Reads the files and the space. This comes before the calls below. */
gboolean
kiln_sweep_sources_open (KilnSweepSources *self, GCancellable *cancellable, GError **error);

KilnMacroSpace *kiln_sweep_sources_get_space (KilnSweepSources *self);

/* Returns the set-up, in which each step names its program. */
const KilnSetup *kiln_sweep_sources_get_setup (KilnSweepSources *self);

/* Returns a digest of the set-up, its data files and the untuned sources. The space is no part. */
const char *kiln_sweep_sources_get_digest (KilnSweepSources *self);

/* Returns the names of the space's macros that neither a source nor the set-up has. */
const char *const *kiln_sweep_sources_get_idle_macros (KilnSweepSources *self);

/* Cooks the variant at @point, and sets @digest to that of the result. */
KilnRunSources *kiln_sweep_sources_cook (KilnSweepSources *self,
                                         guint64 point,
                                         char **digest,
                                         GCancellable *cancellable,
                                         GError **error);

/* Fails if a data file has been written since the sources were opened. */
gboolean kiln_sweep_sources_check_data (KilnSweepSources *self, GError **error);

G_END_DECLS
