#pragma once

#include <adwaita.h>

#include "workbench/runs/kiln-setup-form.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_BINDING_ARGUMENT,
  KILN_BINDING_BUFFER,      /* This is a named buffer. */
  KILN_BINDING_EXPECTATION, /* Its row edits the tolerance too. */
} KilnBindingRole;

/* A KilnBindingRow edits one binding, as “VALUE” or “TYPE=VALUE”. */
#define KILN_TYPE_BINDING_ROW (kiln_binding_row_get_type ())
G_DECLARE_FINAL_TYPE (KilnBindingRow, kiln_binding_row, KILN, BINDING_ROW, GtkBox)

/* Makes @box hold a row for each of the @names, with what @step of the set-up gives it. The rows
 * that it has already stay, so that the user's typing keeps the focus. */
void kiln_binding_rows_show (GtkBox *box,
                             KilnSetupForm *form,
                             KilnBindingRole role,
                             guint step,
                             GPtrArray *names);

G_END_DECLS
