#pragma once

#include "core/source/kiln-diagnostic.h"
#include "workbench/texts/kiln-edit-log.h"

G_BEGIN_DECLS

/* A KilnOrigin says where some diagnostics come from. The merger borrows the fields, and each may
 * be NULL. */
typedef struct
{
  const char *name;    /* This names the device, or whatever else found them. */
  const char *program; /* This keeps apart the problems of several programs that have no place. */
  gpointer data;       /* @data is the caller's own. */

  /* If the text may have been edited since, these give its revision when they were found. */
  KilnEditLog *edit_log;
  guint64 revision;
} KilnOrigin;

/* A KilnMerged is one problem, however many times it was reported. */
typedef struct
{
  KilnDiagnostic *diagnostic; /* This is the first report. */
  KilnPosition position;      /* This is where that lies in the present text. */
  GPtrArray *notes;   /* These are the KilnDiagnostics that any origin gave with it, each once. */
  GPtrArray *origins; /* @origins holds KilnOrigins. */
} KilnMerged;

/* A KilnMerger gathers the diagnostics of several devices or profiles, so that each problem is told
 * once. */
typedef struct _KilnMerger KilnMerger;

KilnMerger *kiln_merger_new (void);
void kiln_merger_free (KilnMerger *self);

/* Returns the problem of the first error, or NULL. @diagnostics may be NULL. */
const KilnMerged *
kiln_merger_add (KilnMerger *self, GPtrArray *diagnostics, const KilnOrigin *origin);

/* Returns the KilnMerged problems, in the order of their first reports. */
GPtrArray *kiln_merger_get_problems (KilnMerger *self);

/* Returns a string that is equal for two reports of the same problem: those with the same severity,
 * place and gist. @position is where the text of @diagnostic is now. */
char *kiln_merger_dup_key (const KilnDiagnostic *diagnostic, KilnPosition position);

/* Returns where a @place that @origin has reported is now. */
KilnPosition kiln_origin_follow (const KilnOrigin *self, const KilnPlace *place);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnMerger, kiln_merger_free)

G_END_DECLS
