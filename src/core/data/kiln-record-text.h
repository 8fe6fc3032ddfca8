#pragma once

#include "core/data/kiln-record.h"

G_BEGIN_DECLS

/* Names the value at @index as a kernel would after a dot: "mass" or "corners[2].x". */
char *kiln_record_dup_value_name (const KilnRecord *self, guint index);

/* Returns the names of the fields, with commas. */
char *kiln_record_list_fields (const KilnRecord *self);

/* Returns the struct at @data as a set-up spells it: "{pos=(1, 2, 3), mass=2}". */
char *kiln_record_format (const KilnRecord *self, gconstpointer data);

/* Returns a struct of zeros for the user to fill in, such as "{w=0, h=0, weights={0}}". */
char *kiln_record_dup_zero (const KilnRecord *self);

/* Returns the type of the field's items, such as "float3". */
char *kiln_field_dup_type_name (const KilnField *self);

/* Returns translated text such as "Body has 32 bytes: float4 pos at 0, float mass at 16, 12 bytes
 * of padding". With @in_lines, each field and each gap has a line of its own. */
char *kiln_record_describe (const KilnRecord *self, gboolean in_lines);

G_END_DECLS
