#pragma once

#include "core/export/kiln-script-writer.h"

G_BEGIN_DECLS

/* This header joins the two files that write C. These functions are in kiln-script-c-arrays.c. */

const char *kiln_c_spell_type (KilnScript *self, KilnElementType type);
const char *kiln_c_spell_number (KilnScript *self, KilnScalar scalar, const char *text);
const char *
kiln_c_spell_struct (KilnScript *self, const KilnScriptStruct *layout, const char *const *values);
void kiln_c_define_struct (KilnScript *self, const KilnScriptStruct *layout);
void kiln_c_define_array (KilnScript *self, const KilnScriptArray *array);
void kiln_c_show (KilnScript *self, const char *label, const KilnScriptArray *array);
void kiln_c_compare (KilnScript *self, const KilnScriptComparison *comparison);

/* Has the program call @function at its end, before all that was asked for earlier. */
void kiln_c_release (KilnScript *self, const char *function, const char *arguments);

G_END_DECLS
