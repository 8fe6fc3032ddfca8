#pragma once

#include "engine/devices/kiln-device.h"
#include "workbench/problems/kiln-merger.h"

G_BEGIN_DECLS

/* A KilnProblem is an error or a warning, with its notes and all the devices that gave it.
 *
 * ::moved when an edit has changed its position
 * ::replaced when it has become another problem */
#define KILN_TYPE_PROBLEM (kiln_problem_get_type ())
G_DECLARE_FINAL_TYPE (KilnProblem, kiln_problem, KILN, PROBLEM, GObject)

/* @n_devices is how many devices are chosen. @rank is the place of its program in the project. */
KilnProblem *kiln_problem_new (const KilnMerged *merged, guint n_devices, guint rank);
guint kiln_problem_get_rank (KilnProblem *self);

/* Names a program other than the active one that has the problem. */
void kiln_problem_add_program (KilnProblem *self, const char *name);

/* Returns the first of those names, or NULL. */
const char *kiln_problem_get_other_program (KilnProblem *self);

void kiln_problem_add_device (KilnProblem *self, KilnDevice *device);

/* Names who found it, other than a device's build: "clang", say. */
void kiln_problem_set_finder (KilnProblem *self, const char *finder);

/* Trades contents with @other, for which nothing is emitted. */
void kiln_problem_become (KilnProblem *self, KilnProblem *other);
void kiln_problem_follow_edit (KilnProblem *self, const KilnEdit *edit);

const KilnDiagnostic *kiln_problem_get_diagnostic (KilnProblem *self);
KilnSeverity kiln_problem_get_severity (KilnProblem *self);

/* Returns NULL for a problem with no place in the user's files. */
const char *kiln_problem_get_path (KilnProblem *self);
KilnPosition kiln_problem_get_position (KilnProblem *self);

/* The array owns its KilnDevices. */
GPtrArray *kiln_problem_get_devices (KilnProblem *self);

/* Returns whether it is worth saying which devices gave it, even where room is short. */
gboolean kiln_problem_has_rival_devices (KilnProblem *self);

/* The first returns text such as "weights.h:12:7", and the second "all 3 devices", "PoCL, Clover"
 * or "4 programs". What is unknown is empty. */
char *kiln_problem_dup_location (KilnProblem *self);
char *kiln_problem_dup_device_names (KilnProblem *self);

/* Returns the notes, one a line. */
char *kiln_problem_dup_notes_text (KilnProblem *self);

/* Returns all that is known, in a sentence for a screen reader. */
char *kiln_problem_dup_description (KilnProblem *self);

G_END_DECLS
