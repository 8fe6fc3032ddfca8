#pragma once

#include "workbench/texts/kiln-edit-log.h"

#include <glib-object.h>

G_BEGIN_DECLS

typedef enum
{
  KILN_PROGRAM_PENDING, /* Nothing has judged the program's present text. */
  KILN_PROGRAM_PARSED,  /* Clang has found no error, and the devices are still to come. */
  KILN_PROGRAM_BUILT,
  KILN_PROGRAM_BROKEN, /* A program stays broken until a check says otherwise. */
} KilnProgramVerdict;

/* A KilnProgramStanding says how one program of a project, or one literal of a host file, fares.
 *
 * :name (char *)
 * :state (guint) is a KilnProgramVerdict
 * :n-errors (guint) */
#define KILN_TYPE_PROGRAM_STANDING (kiln_program_standing_get_type ())
G_DECLARE_FINAL_TYPE (KilnProgramStanding, kiln_program_standing, KILN, PROGRAM_STANDING, GObject)

const char *kiln_program_standing_get_name (KilnProgramStanding *self);
KilnProgramVerdict kiln_program_standing_get_state (KilnProgramStanding *self);
guint kiln_program_standing_count_errors (KilnProgramStanding *self);

/* Returns the name of its KilnProgram. */
const char *kiln_program_standing_get_program (KilnProgramStanding *self);

/* Returns the line of the entry file at which its literal starts, or 0 if it has the whole file. */
guint kiln_program_standing_get_line (KilnProgramStanding *self);
guint kiln_program_standing_get_literal (KilnProgramStanding *self);

/* Returns the KilnDiagnostics that broke it, which are errors and their notes. They are about that
 * @revision of the edit log. */
GPtrArray *kiln_program_standing_get_errors (KilnProgramStanding *self, guint64 *revision);

G_END_DECLS
