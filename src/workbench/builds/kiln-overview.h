#pragma once

#include "workbench/builds/kiln-program-standing.h"
#include "workbench/builds/kiln-scheduler.h"

G_BEGIN_DECLS

/* A KilnOverview is a GListModel of the KilnProgramStandings of the active program and its
 * siblings. It checks each of them again when an edit, a file on the disk, the options or the
 * devices may have changed its verdict. It is empty while the active program stands alone.
 *
 * :active (KilnProgramStanding) is that of the active program, or NULL
 * :n-broken (guint)
 * :n-unbuilt (guint) counts the programs that are neither broken nor known to build
 * :busy (gboolean) is set while any check is under way or due
 * :paused (gboolean) can be set, to end the checks and put them off while kernels are timed
 * ::errors-changed when kiln_program_standing_get_errors() may give something else for any of them
 */
#define KILN_TYPE_OVERVIEW (kiln_overview_get_type ())
G_DECLARE_FINAL_TYPE (KilnOverview, kiln_overview, KILN, OVERVIEW, GObject)

KilnOverview *kiln_overview_new (KilnScheduler *scheduler, KilnDeviceSelection *devices);

KilnProgramStanding *kiln_overview_get_active (KilnOverview *self);
guint kiln_overview_count_broken (KilnOverview *self);
guint kiln_overview_count_unbuilt (KilnOverview *self);
gboolean kiln_overview_is_busy (KilnOverview *self);

/* Returns the name of the first program that reads the file at @path, or NULL. */
const char *kiln_overview_find_includer (KilnOverview *self, const char *path);

/* Ends the checks until they are resumed, or until something changes a program. */
void kiln_overview_cancel (KilnOverview *self);
void kiln_overview_resume (KilnOverview *self);

G_END_DECLS
