#pragma once

#include <adwaita.h>

#include "workbench/projects/kiln-option-form.h"

G_BEGIN_DECLS

/* A KilnOptionList edits the defines, the include paths or the forced includes of a form. */
#define KILN_TYPE_OPTION_LIST (kiln_option_list_get_type ())
G_DECLARE_FINAL_TYPE (KilnOptionList, kiln_option_list, KILN, OPTION_LIST, AdwPreferencesGroup)

/* @form may be NULL. */
void kiln_option_list_set_form (KilnOptionList *self, KilnOptionForm *form, KilnOptionKind kind);

G_END_DECLS
