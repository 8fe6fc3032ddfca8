/* This file writes the C that fills, shows and compares arrays on the host. */

#include <string.h>

#include "core/export/kiln-script-c.h"

#define MAX_SHOWN 8

/* This is what malloc() promises. */
#define USUAL_ALIGNMENT 16

void
kiln_c_release (KilnScript *self, const char *function, const char *arguments)
{
  g_string_prepend (self->sections[KILN_SECTION_RELEASES],
                    kiln_script_format (self, "    %s(%s);\n", function, arguments));
}

const char *
kiln_c_spell_type (KilnScript *self, KilnElementType type)
{
  g_autofree char *name = kiln_element_type_to_string (type);

  return kiln_script_format (self, "cl_%s", name);
}

static const char *
spell_element_type (KilnScript *self, KilnElementType type, const KilnScriptStruct *layout)
{
  return layout != NULL ? layout->name : kiln_c_spell_type (self, type);
}

static const char *
store (KilnScript *self, KilnScalar scalar, const char *number)
{
  if (scalar != KILN_SCALAR_HALF)
    return number;
  kiln_script_use (self, "half");
  return kiln_script_format (self, "cl_half_from_float(%s, CL_HALF_RTE)", number);
}

static const char *
load (KilnScript *self, KilnScalar scalar, const char *place)
{
  if (scalar != KILN_SCALAR_HALF)
    return place;
  kiln_script_use (self, "half");
  return kiln_script_format (self, "cl_half_to_float(%s)", place);
}

const char *
kiln_c_spell_number (KilnScript *self, KilnScalar scalar, const char *text)
{
  if (strchr (text, 'n') != NULL)
    {
      kiln_script_use (self, "math");
      return store (self, scalar, *text == 'n' ? "NAN" : *text == '-' ? "-INFINITY" : "INFINITY");
    }
  if (scalar == KILN_SCALAR_LONG && g_ascii_strtoll (text, NULL, 10) == G_MININT64)
    return "CL_LONG_MIN";
  if (scalar == KILN_SCALAR_ULONG)
    return kiln_script_format (self, "%su", text);
  if (scalar == KILN_SCALAR_FLOAT || scalar == KILN_SCALAR_HALF)
    return store (self, scalar, kiln_script_format (self, "%sf", text));
  return text;
}

const char *
kiln_c_spell_struct (KilnScript *self, const KilnScriptStruct *layout, const char *const *values)
{
  g_autoptr (GString) fields = g_string_new (NULL);

  for (guint i = 0; i < layout->n_members; i++)
    if (values[i] != NULL)
      g_string_append_printf (fields, "%s.%s = %s", fields->len > 0 ? ", " : "",
                              layout->members[i].name, values[i]);
  return kiln_script_format (self, "{%s}", fields->str);
}

void
kiln_c_define_struct (KilnScript *self, const KilnScriptStruct *layout)
{
  kiln_script_add (self, "typedef struct __attribute__((packed)) {");
  for (const KilnScriptMember *member = layout->members;
       member < layout->members + layout->n_members; member++)
    {
      g_autoptr (GString) axes = g_string_new (NULL);

      for (guint i = 0; i < member->field.n_axes; i++)
        g_string_append_printf (axes, "[%zu]", member->field.axes[i]);
      kiln_script_add (self, "    %s %s%s;",
                       spell_element_type (self, member->field.type, member->inner), member->name,
                       axes->str);
    }
  kiln_script_add (self, "} %s;", layout->name);
}

/* Loops */

/* A Place is a value of a column, inside the loops that reach all of them. */
typedef struct
{
  GString *path;    /* @path follows an array's name, as in "[i].pos.s[j]". */
  GString *format;  /* @format prints the path, */
  GString *indices; /* from these arguments. */
  guint depth;
  guint64 limit;
} Place;

static void
clear_place (Place *self)
{
  g_string_free (self->path, TRUE);
  g_string_free (self->format, TRUE);
  g_string_free (self->indices, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Place, clear_place)

static void
add_loop (KilnScript *self, Place *place, guint64 count, gboolean is_vector)
{
  const char *index = place->depth < 2 ? (place->depth == 0 ? "i" : "j")
                                       : kiln_script_format (self, "j%u", place->depth);

  kiln_script_add (self, "for (size_t %s = 0; %s < %" G_GUINT64_FORMAT "; %s++)", index, index,
                   is_vector ? count : MIN (count, place->limit), index);
  kiln_script_indent (self, 1);
  g_string_append_printf (place->path, is_vector ? ".s[%s]" : "[%s]", index);
  g_string_append (place->format, is_vector ? ".s%zx" : "[%zu]");
  g_string_append_printf (place->indices, ", %s", index);
  place->depth++;
}

/* No loop over an array has more than @limit turns. */
static Place
open_loops (KilnScript *self, guint64 length, const KilnScriptColumn *column, guint64 limit)
{
  Place place = { g_string_new (NULL), g_string_new (NULL), g_string_new (NULL), 0, limit };

  add_loop (self, &place, length, FALSE);
  for (guint i = 0; i < column->depth; i++)
    {
      const KilnScriptMember *member = column->path[i];

      g_string_append_printf (place.path, ".%s", member->name);
      g_string_append_printf (place.format, ".%s", kiln_script_plain (self, member->field.name));
      for (guint axis = 0; axis < member->field.n_axes; axis++)
        add_loop (self, &place, member->field.axes[axis], FALSE);
    }
  if (column->type.width > 1)
    add_loop (self, &place, column->type.width, TRUE);
  return place;
}

static void
close_loops (KilnScript *self, const Place *place)
{
  kiln_script_indent (self, -(int) place->depth);
}

static const char *
spell_value (KilnScript *self,
             const KilnScriptArray *array,
             const KilnScriptColumn *column,
             const Place *place)
{
  return load (self, array->layout != NULL ? column->type.scalar : array->type.scalar,
               kiln_script_format (self, "%s%s", array->name, place->path->str));
}

static const char *
spell_format (KilnScript *self, const char *label, const Place *place)
{
  g_autoptr (GString) format = g_string_new (label);

  g_string_replace (format, "%", "%%", 0);
  return kiln_script_quote (self, g_string_append (format, place->format->str)->str);
}

/* Arrays */

static const char *
spell_generated (KilnScript *self, const KilnScriptArray *array)
{
  KilnScalar scalar = array->type.scalar;
  guint n_bits = kiln_generator_count_random_bits (scalar);
  guint64 wrap = kiln_script_array_find_wrap (array);
  const char *index =
      array->type.width > 1 ? kiln_script_format (self, "%u * i + j", array->type.width) : "i";
  const char *bits;

  if (array->generator.kind == KILN_GENERATOR_IOTA)
    return wrap == 0 ? index
                     : kiln_script_format (self,
                                           array->type.width > 1 ? "(%s) %% %" G_GUINT64_FORMAT
                                                                 : "%s %% %" G_GUINT64_FORMAT,
                                           index, wrap);

  kiln_script_use (self, "random");
  bits = kiln_script_format (self, "random_bits(%" G_GUINT64_FORMAT "u, %s, %u)",
                             array->generator.seed, index, n_bits);
  return kiln_scalar_is_float (scalar) ? kiln_script_format (self, "%s / %u.0", bits, 1U << n_bits)
                                       : bits;
}

static void
generate (KilnScript *self, const KilnScriptArray *array)
{
  gboolean is_fill = array->generator.kind == KILN_GENERATOR_FILL;
  const KilnScriptColumn column = { .type = { array->type.scalar,
                                              is_fill ? 1 : array->type.width } };
  const KilnScriptArray *pattern = array->pattern;
  g_auto (Place) place = open_loops (self, array->length, &column, G_MAXUINT64);
  const char *value = array->literal;

  if (!is_fill)
    value = store (self, array->type.scalar, spell_generated (self, array));
  else if (pattern != NULL && pattern->length == 1)
    value = kiln_script_format (self, "%s[0]", pattern->name);
  else if (pattern != NULL)
    value =
        kiln_script_format (self, "%s[i %% %" G_GUINT64_FORMAT "]", pattern->name, pattern->length);
  kiln_script_add (self, "%s%s = %s;", array->name, place.path->str, value);
  close_loops (self, &place);
}

void
kiln_c_define_array (KilnScript *self, const KilnScriptArray *array)
{
  const char *type = spell_element_type (self, array->type, array->layout);
  const char *size =
      kiln_script_format (self, "%" G_GUINT64_FORMAT " * sizeof *%s", array->length, array->name);

  if (array->generator.kind == KILN_GENERATOR_NONE && array->file == NULL)
    {
      kiln_script_add (self, "%s %s%s = %s;", type, array->name, array->is_single ? "" : "[]",
                       array->literal);
      return;
    }

  if (kiln_element_type_get_size (array->type) > USUAL_ALIGNMENT)
    kiln_script_use (self, "aligned");
  kiln_c_release (self, "free", array->name);
  if (array->file != NULL)
    {
      kiln_script_use (self, "load");
      kiln_script_add (self, "%s *%s = read_file(\"%s\", %s);", type, array->name, array->file,
                       size);
      return;
    }

  kiln_script_add (self, "%s *%s = allocate(%s);", type, array->name, size);
  if (array->generator.kind != KILN_GENERATOR_ZEROS)
    generate (self, array);
}

void
kiln_c_show (KilnScript *self, const char *label, const KilnScriptArray *array)
{
  g_autoptr (GArray) columns = kiln_script_list_columns (self, array);
  guint limit = array->layout != NULL || array->type.width > 1 ? 2 : MAX_SHOWN;

  for (guint i = 0; i < columns->len; i++)
    {
      const KilnScriptColumn *column = &g_array_index (columns, KilnScriptColumn, i);
      KilnScalar scalar = column->type.scalar;
      gboolean is_float = kiln_scalar_is_float (scalar), is_signed = kiln_scalar_is_signed (scalar);
      gboolean is_long = !is_float && kiln_scalar_get_size (scalar) == 8;
      g_auto (Place) place = open_loops (self, array->length, column, limit);
      const char *format = spell_format (self, label, &place);

      kiln_script_add (self, "printf(%.*s = %%%s%s\\n\"%s, %s%s);", (int) strlen (format) - 1,
                       format, is_long ? "ll" : "",
                       is_float    ? "g"
                       : is_signed ? "d"
                                   : "u",
                       place.indices->str,
                       !is_long    ? ""
                       : is_signed ? "(long long) "
                                   : "(unsigned long long) ",
                       spell_value (self, array, column, &place));
      close_loops (self, &place);
    }
}

static const char *
spell_absolute (KilnScript *self, const KilnScriptComparison *comparison)
{
  const char *absolute, *value;
  Place place;

  if (!comparison->shrinks)
    return comparison->absolute;

  kiln_script_add (self, "%slargest = 0;", kiln_script_use (self, "scale") ? "double " : "");
  place = open_loops (self, comparison->expected->length, comparison->column, G_MAXUINT64);
  value = spell_value (self, comparison->expected, comparison->column, &place);
  kiln_script_add (self, "if (isfinite(%s))", value);
  kiln_script_add (self, "    largest = fmax(largest, fabs(%s));", value);
  close_loops (self, &place);
  clear_place (&place);

  absolute = kiln_script_format (self, "%s * scale_of(largest)", comparison->absolute);
  return comparison->ceiling != NULL
             ? kiln_script_format (self, "fmin(%s, %s)", absolute, comparison->ceiling)
             : absolute;
}

void
kiln_c_compare (KilnScript *self, const KilnScriptComparison *comparison)
{
  const KilnScriptColumn *column = comparison->column;
  const char *absolute = spell_absolute (self, comparison);
  g_auto (Place) place = open_loops (self, comparison->actual->length, column, G_MAXUINT64);
  const char *actual = spell_value (self, comparison->actual, column, &place);

  kiln_script_use (self, "math");
  if (column->type.scalar == KILN_SCALAR_DOUBLE)
    kiln_script_use (self, "double");
  if (comparison->is_picture)
    actual = kiln_script_format (self, "clamp_overshoot(%s)", actual);
  kiln_script_add (self, "compare(%s, %s, %s, %s, %s%s);", actual,
                   spell_value (self, comparison->expected, column, &place), comparison->relative,
                   absolute, spell_format (self, comparison->label, &place), place.indices->str);
  close_loops (self, &place);
}
