#pragma once

#include "core/export/kiln-script.h"

G_BEGIN_DECLS

typedef struct _KilnScriptStruct KilnScriptStruct;

/* A KilnScriptMember is a field of a struct, or a stretch of its padding. */
typedef struct
{
  const char *name;
  KilnField field; /* Padding is an array of bytes, and its @field has no name. */
  const KilnScriptStruct *inner;
} KilnScriptMember;

/* A KilnScriptStruct is a struct whose members leave no gaps. */
struct _KilnScriptStruct
{
  const char *name;
  const KilnRecord *record;
  KilnScriptMember *members;
  guint n_members;
};

/* A KilnScriptArray is a variable of the host program that holds elements as the device has
 * them. */
typedef struct KilnScriptArray
{
  const char *name;
  KilnElementType type;
  const KilnScriptStruct *layout; /* If there is a @layout, it takes the place of @type. */
  guint64 length;
  gboolean is_single; /* The variable is one element, and no array of them. */

  /* The content comes from the @generator, or else from the @file, or else it is the @literal. */
  KilnGenerator generator;
  const struct KilnScriptArray *pattern; /* A fill repeats @pattern, or else the @literal. */
  const char *file;
  const char *literal;
} KilnScriptArray;

/* A KilnScriptColumn is the values of an array that have one type and one tolerance. They are all
 * its values, or those of one field of its structs. */
typedef struct
{
  const KilnScriptMember **path; /* @path leads from the array's struct to the field. */
  guint depth;
  KilnElementType type;
  guint first_value;
} KilnScriptColumn;

/* These declare an array in the script's present section. With @is_argument, a lone element needs
 * no array around it. */
const KilnScriptArray *kiln_script_declare (KilnScript *self,
                                            const char *wish,
                                            const KilnValue *value,
                                            gboolean is_argument);
const KilnScriptArray *
kiln_script_declare_array (KilnScript *self, const char *wish, KilnArray *array);

/* Declares room for @size bytes of elements like those of @model. */
const KilnScriptArray *
kiln_script_declare_room (KilnScript *self, const char *wish, KilnArray *model, guint64 size);

/* Returns an expression that gives one of the @values in each round. It may declare a table of them
 * among the inputs. */
const char *
kiln_script_spell_rounds (KilnScript *self, const char *wish, const gint64 *values, guint n_rounds);

/* Returns such an expression without a table, or NULL if the values follow no simple rule. */
const char *kiln_script_find_rule (KilnScript *self, const gint64 *values, guint n_rounds);

/* Returns KilnScriptColumns. */
GArray *kiln_script_list_columns (KilnScript *self, const KilnScriptArray *array);

/* Returns how many values a vector has room for. */
static inline guint
kiln_script_count_lanes (KilnElementType type)
{
  return type.width == 3 ? 4 : type.width;
}

/* Returns the number at which iota starts again in @array, or 0 if it never gets so far. */
guint64 kiln_script_array_find_wrap (const KilnScriptArray *array);

/* Returns a short literal for @number, which is finite. */
const char *kiln_script_spell_double (KilnScript *self, double number);

G_END_DECLS
