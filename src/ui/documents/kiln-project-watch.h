#pragma once

#include "ui/documents/kiln-program-list.h"

G_BEGIN_DECLS

/* A KilnProjectWatch reloads the open projects that have no unsaved changes when their files
 * change. Saving one of the others asks first.
 *
 * ::failed (const char *path, const GError *error) if the project stays as it was */
#define KILN_TYPE_PROJECT_WATCH (kiln_project_watch_get_type ())
G_DECLARE_FINAL_TYPE (KilnProjectWatch, kiln_project_watch, KILN, PROJECT_WATCH, GObject)

/* It does not keep @programs alive. */
KilnProjectWatch *kiln_project_watch_new (KilnProgramList *programs);

/* Looks for changes that the system has not announced. */
void kiln_project_watch_look (KilnProjectWatch *self);

G_END_DECLS
