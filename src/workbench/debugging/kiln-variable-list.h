#pragma once

#include "workbench/debugging/kiln-debugger.h"
#include "workbench/debugging/kiln-variable-row.h"

G_BEGIN_DECLS

/* A KilnVariableList holds the watches and then the variables of a debugger's frame, as a
 * GListModel of KilnVariableRows. The parts of an expanded row follow it. What is expanded outlasts
 * any step and any record. */
#define KILN_TYPE_VARIABLE_LIST (kiln_variable_list_get_type ())
G_DECLARE_FINAL_TYPE (KilnVariableList, kiln_variable_list, KILN, VARIABLE_LIST, GObject)

KilnVariableList *kiln_variable_list_new (KilnDebugger *debugger);

/* The answer lasts until the next move or change of the list. */
const KilnShownVariable *kiln_variable_list_get (KilnVariableList *self, guint position);

/* Expanding a KILN_ROW_REST lists more parts. */
void kiln_variable_list_expand (KilnVariableList *self, guint position, gboolean expanded);

void kiln_variable_list_add_watch (KilnVariableList *self, const char *expression);
void kiln_variable_list_remove_watch (KilnVariableList *self, const char *expression);

G_END_DECLS
