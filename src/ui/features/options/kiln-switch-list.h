#pragma once

#include <adwaita.h>

#include "workbench/projects/kiln-option-form.h"

G_BEGIN_DECLS

/* A KilnSwitchList has a row for each switch of the option table, in groups. */
#define KILN_TYPE_SWITCH_LIST (kiln_switch_list_get_type ())
G_DECLARE_FINAL_TYPE (KilnSwitchList, kiln_switch_list, KILN, SWITCH_LIST, AdwBin)

/* Shows the switches of @form, leaving out those of platforms that none of @devices is on. */
void kiln_switch_list_update (KilnSwitchList *self, KilnOptionForm *form, GPtrArray *devices);

G_END_DECLS
