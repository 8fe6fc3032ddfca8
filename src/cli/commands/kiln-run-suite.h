#pragma once

#include "cli/commands/kiln-batch.h"
#include "core/run/kiln-setup.h"

G_BEGIN_DECLS

/* A KilnSuite is what the command line asks to run of one file. */
typedef struct
{
  char *name;
  GError *error; /* If there is an @error, the fields below do not count. */

  GPtrArray *inputs; /* @inputs has a KilnInput for each profile. */
  GPtrArray *setups; /* These KilnSetups are under the flags. There may be none. */
  guint n_left_out;
} KilnSuite;

/* Returns a KilnSuite for each file of the command line, and for each project in its folders. */
GPtrArray *kiln_suites_load (KilnBatch *batch);

/* Fails if the suites have nothing to run, or if a --setup or a -k has chosen nothing in any. */
gboolean kiln_suites_check (GPtrArray *suites, const KilnCliArguments *arguments, GError **error);

/* Returns "Small", or "Small (Release)" if the suite has several profiles. */
char *kiln_suite_dup_title (const KilnSuite *self, const KilnInput *input, const KilnSetup *setup);

G_END_DECLS
