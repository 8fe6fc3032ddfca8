#pragma once

#include "cli/commands/kiln-one-launch.h"
#include "cli/output/kiln-json.h"
#include "core/export/kiln-bundle.h"
#include "engine/report/kiln-shared-run.h"

G_BEGIN_DECLS

/* The commands that write a folder for other people share these. */

/* Returns what is wrong with -o, or NULL. @missing is what to say if it names no folder. */
char *kiln_bundle_describe_misuse (const KilnCliArguments *arguments, const char *missing);

KilnSharedRun *kiln_one_launch_share (const KilnOneLaunch *self, const KilnBatch *batch);

/* Complains of the @error that came of preparing @run, and names the files that were left out. */
void kiln_shared_run_complain (const KilnSharedRun *run, KilnBatch *batch, const GError *error);

/* Lists the files, and writes them unless this is a dry run. In place of text it completes and
 * prints @json, if that is not NULL. */
KilnExit kiln_bundle_deliver (const KilnBundle *bundle,
                              const KilnCliArguments *arguments,
                              JsonBuilder *json);

G_END_DECLS
