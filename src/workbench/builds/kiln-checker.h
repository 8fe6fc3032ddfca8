#pragma once

#include "workbench/builds/kiln-program-standing.h"
#include "workbench/builds/kiln-scheduler.h"

G_BEGIN_DECLS

/* A KilnChecker gives cooked programs their verdicts with the room that the active one leaves.
 * Clang goes through them all first, on every free core, since it is quick. The chosen devices then
 * have the last word, on one program at a time.
 *
 * ::progressed when a check has ended, so that there is room for another */
#define KILN_TYPE_CHECKER (kiln_checker_get_type ())
G_DECLARE_FINAL_TYPE (KilnChecker, kiln_checker, KILN, CHECKER, GObject)

KilnChecker *kiln_checker_new (KilnScheduler *scheduler, KilnDeviceSelection *devices);

/* Starts as many of the checks that the KilnProgramStandings need as there is room for. */
void kiln_checker_advance (KilnChecker *self, GPtrArray *standings);

/* Ends the checks that are under way. The next kiln_checker_advance() starts them anew. */
void kiln_checker_stop (KilnChecker *self);

/* Gives @standing the verdict of the KilnResults, which have ended their builds of its text. */
void kiln_checker_take_results (KilnProgramStanding *standing, GPtrArray *results);

G_END_DECLS
