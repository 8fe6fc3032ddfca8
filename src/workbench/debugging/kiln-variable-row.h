#pragma once

#include <glib-object.h>

#include "core/trace/kiln-trace-value.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_ROW_VALUE,
  KILN_ROW_FAULT, /* The row is a watch without a value, and its text says why. */
  KILN_ROW_REST,  /* The row stands for the parts that are not listed yet. */
} KilnRowKind;

typedef struct
{
  KilnRowKind kind;
  char *name;
  char *expression; /* This names the value in the frame, unless it @is_shadowed. */
  char *key;        /* This tells the row from all others, at any step. */
  char *text;
  KilnTraceValue value;
  guint depth;

  gboolean is_watch;
  gboolean is_shadowed;
  gboolean has_parts;
  gboolean is_expanded;
  gboolean has_changed; /* The value was another where the user was before. */
} KilnShownVariable;

/* A KilnVariableRow is a row of a KilnVariableList. It stays in its place and takes another
 * variable, which is far cheaper for a view than a new row.
 *
 * ::replaced when it would look different */
#define KILN_TYPE_VARIABLE_ROW (kiln_variable_row_get_type ())
G_DECLARE_FINAL_TYPE (KilnVariableRow, kiln_variable_row, KILN, VARIABLE_ROW, GObject)

const KilnShownVariable *kiln_variable_row_get (KilnVariableRow *self);

/* Takes the strings of @variable. */
void kiln_variable_row_take (KilnVariableRow *self, const KilnShownVariable *variable);

G_END_DECLS
