#pragma once

#include "workbench/projects/kiln-roster.h"

G_BEGIN_DECLS

/* A KilnRosterWatch tells whether the programs of a project still cook to the texts of a roster,
 * and still have its options. It follows edits, files on the disk and profiles.
 *
 * :outdated (gboolean) while they do not */
#define KILN_TYPE_ROSTER_WATCH (kiln_roster_watch_get_type ())
G_DECLARE_FINAL_TYPE (KilnRosterWatch, kiln_roster_watch, KILN, ROSTER_WATCH, GObject)

/* @roster has just been made from @program and @texts. */
KilnRosterWatch *
kiln_roster_watch_new (KilnRoster *roster, KilnProgram *program, KilnUnsavedTexts *texts);

gboolean kiln_roster_watch_is_outdated (KilnRosterWatch *self);

G_END_DECLS
