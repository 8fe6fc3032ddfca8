#include "config.h"

#include "core/tune/kiln-macro-space.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/kiln-regex.h"
#include "core/run/kiln-arithmetic.h"
#include "core/run/kiln-source-macros.h"

#define MAX_AXES 32
#define MAX_VALUES 256
#define MAX_SIZE ((guint64) 1 << 62)

static gboolean G_GNUC_PRINTF (2, 3) refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP, format, arguments));
  va_end (arguments);
  return FALSE;
}

static gboolean
add_define (KilnOptions *options, const char *name, const char *value, GError **error)
{
  g_autofree char *define = g_strconcat (name, "=", value, NULL);

  return kiln_options_add (options, KILN_OPTION_DEFINE, define, error);
}

static gboolean
add_value (GPtrArray *values, const char *name, const char *value, GError **error)
{
  g_autoptr (KilnOptions) options = kiln_options_new ();

  if (*value == '\0')
    return refuse (error, _ ("One of the values of %s is empty."), name);
  if (kiln_regex_matches ("^[^\"']*\\w\\s*=[^=]", value, 0))
    return refuse (error, _ ("“%s” is no value of %s. Give each macro by itself."), value, name);
  if (g_ptr_array_find_with_equal_func (values, value, g_str_equal, NULL))
    return refuse (error, _ ("%s has the value %s twice."), name, value);
  if (values->len == MAX_VALUES)
    return refuse (error, _ ("%s has more than %d values."), name, MAX_VALUES);

  g_ptr_array_add (values, g_strdup (value));
  return add_define (options, name, value, error);
}

/* An @item is one value, or a range such as "1..8". */
static gboolean
add_item (GPtrArray *values, const char *name, const char *item, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (item, "..", 2);
  gint64 first, last;

  if (strstr (item, "..") == NULL)
    return add_value (values, name, item, error);
  if (!g_ascii_string_to_signed (ends[0], 10, G_MININT, G_MAXINT, &first, NULL) ||
      !g_ascii_string_to_signed (ends[1], 10, first, G_MAXINT, &last, NULL))
    return refuse (error, _ ("“%s” is no range of whole numbers, such as 1..8."), item);

  for (gint64 number = first; number <= last; number++)
    {
      g_autofree char *value = g_strdup_printf ("%" G_GINT64_FORMAT, number);

      if (!add_value (values, name, value, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_axis (KilnMacroAxis *axis, const KilnBinding *binding, GError **error)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_auto (GStrv) items = kiln_arithmetic_split (binding->value);

  if (binding->type != NULL || !kiln_regex_matches ("^[A-Za-z_][A-Za-z0-9_]*$", binding->name, 0))
    return refuse (error, _ ("“%s%s%s” is not the name of a macro."), binding->name,
                   binding->type != NULL ? ":" : "", binding->type != NULL ? binding->type : "");
  for (char **item = items; *item != NULL; item++)
    if (!add_item (values, binding->name, g_strstrip (*item), error))
      return FALSE;

  axis->name = g_strdup (binding->name);
  axis->n_values = values->len;
  axis->values = (GStrv) g_ptr_array_free (g_steal_pointer (&values), FALSE);
  return TRUE;
}

static gboolean
read_axes (KilnMacroSpace *self, GPtrArray *tries, GError **error)
{
  if (tries->len == 0)
    return refuse (error, _ ("There is nothing to try. Name a macro with its values, such as "
                             "TILE=8,16,32."));
  if (tries->len > MAX_AXES)
    return refuse (error, _ ("A sweep can have at most %d macros."), MAX_AXES);

  self->n_axes = tries->len;
  self->axes = g_new0 (KilnMacroAxis, self->n_axes);
  for (guint i = 0; i < self->n_axes; i++)
    if (!read_axis (&self->axes[i], tries->pdata[i], error))
      return FALSE;

  self->size = 1;
  for (guint i = self->n_axes; i-- > 0;)
    {
      self->axes[i].stride = self->size;
      if (!g_uint64_checked_mul (&self->size, self->size, self->axes[i].n_values) ||
          self->size > MAX_SIZE)
        return refuse (error, _ ("The values have too many combinations to count."));
    }
  return TRUE;
}

KilnMacroSpace *
kiln_macro_space_new (const KilnSetup *setup, GError **error)
{
  g_autoptr (KilnMacroSpace) self = g_atomic_rc_box_new0 (KilnMacroSpace);

  self->condition = g_strdup (setup->where);
  self->bound = g_strdup (setup->where);
  return read_axes (self, setup->tries, error) ? g_steal_pointer (&self) : NULL;
}

KilnMacroSpace *
kiln_macro_space_ref (KilnMacroSpace *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  KilnMacroSpace *self = data;

  for (guint i = 0; i < self->n_axes; i++)
    {
      g_free (self->axes[i].name);
      g_strfreev (self->axes[i].values);
    }
  g_free (self->axes);
  g_free (self->condition);
  g_free (self->bound);
}

void
kiln_macro_space_unref (KilnMacroSpace *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static gboolean
has_axis (const KilnMacroSpace *self, const char *name)
{
  for (guint i = 0; i < self->n_axes; i++)
    if (g_strcmp0 (self->axes[i].name, name) == 0)
      return TRUE;
  return FALSE;
}

static KilnOptions *
dup_without_axes (const KilnMacroSpace *self, const KilnOptions *options)
{
  KilnOptions *rest = kiln_options_new ();

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const KilnOption *option = kiln_options_get (options, i);
      g_autofree char *name = kiln_option_dup_macro_name (option);

      if (!has_axis (self, name))
        kiln_options_add (rest, option->kind, option->value, NULL);
    }
  return rest;
}

static char *
expand_at (const KilnMacroSpace *self,
           guint64 point,
           const KilnOptions *options,
           KilnCooked *cooked)
{
  g_autoptr (KilnOptions) all = dup_without_axes (self, options);
  g_autoptr (KilnOptions) values = kiln_macro_space_dup_options (self, point);
  g_autoptr (KilnOptions) scope = NULL;
  g_autoptr (KilnOptions) rest = NULL;

  kiln_options_extend (all, values);
  scope = kiln_source_macros_dup_scope (all, cooked);
  rest = dup_without_axes (self, scope);
  return kiln_arithmetic_expand (self->condition, rest);
}

gboolean
kiln_macro_space_bind_condition (KilnMacroSpace *self,
                                 const KilnOptions *options,
                                 KilnCooked *cooked,
                                 GError **error)
{
  g_autoptr (KilnOptions) given = dup_without_axes (self, options);
  g_autofree char *without_source = NULL;

  if (self->condition == NULL)
    return TRUE;

  without_source = kiln_arithmetic_expand (self->condition, given);
  kiln_take_string (&self->bound, expand_at (self, 0, options, cooked));
  if (g_str_equal (self->bound, without_source))
    return TRUE;

  for (guint i = 0; i < self->n_axes; i++)
    for (guint place = 1; place < self->axes[i].n_values; place++)
      {
        g_autofree char *other =
            expand_at (self, kiln_macro_space_move (self, 0, i, place), options, cooked);

        if (!g_str_equal (other, self->bound))
          return refuse (error,
                         _ ("The condition names a macro that the source defines under a test of "
                            "%s. Write it without that macro."),
                         self->axes[i].name);
      }
  return TRUE;
}

gboolean
kiln_macro_space_test (const KilnMacroSpace *self,
                       guint64 point,
                       gboolean *is_wanted,
                       GError **error)
{
  g_autoptr (KilnOptions) options = NULL;
  g_autofree char *values = NULL;
  gint64 truth = 1;

  if (self->bound == NULL ||
      kiln_arithmetic_evaluate (self->bound, options = kiln_macro_space_dup_options (self, point),
                                &truth, error))
    {
      *is_wanted = truth != 0;
      return TRUE;
    }

  values = kiln_macro_space_describe (self, point);
  /* Translators: values such as “TILE=16 ROWS=4”; the cause follows */
  g_prefix_error (error, _ ("The condition cannot be tested for %s: "), values);
  return FALSE;
}

guint
kiln_macro_space_get_place (const KilnMacroSpace *self, guint64 point, guint axis)
{
  return point / self->axes[axis].stride % self->axes[axis].n_values;
}

guint64
kiln_macro_space_move (const KilnMacroSpace *self, guint64 point, guint axis, guint place)
{
  guint64 stride = self->axes[axis].stride;

  return point - kiln_macro_space_get_place (self, point, axis) * stride + place * stride;
}

const char *
kiln_macro_space_get_value (const KilnMacroSpace *self, guint64 point, guint axis)
{
  return self->axes[axis].values[kiln_macro_space_get_place (self, point, axis)];
}

KilnOptions *
kiln_macro_space_dup_options (const KilnMacroSpace *self, guint64 point)
{
  KilnOptions *options = kiln_options_new ();

  for (guint i = 0; point != KILN_UNTUNED && i < self->n_axes; i++)
    add_define (options, self->axes[i].name, kiln_macro_space_get_value (self, point, i), NULL);
  return options;
}

char *
kiln_macro_space_describe (const KilnMacroSpace *self, guint64 point)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->n_axes; i++)
    g_string_append_printf (text, "%s%s=%s", i > 0 ? " " : "", self->axes[i].name,
                            kiln_macro_space_get_value (self, point, i));
  return g_string_free (text, FALSE);
}

GVariant *
kiln_macro_space_pack (const KilnMacroSpace *self, guint64 point)
{
  GVariantBuilder values = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));

  for (guint i = 0; point != KILN_UNTUNED && i < self->n_axes; i++)
    g_variant_builder_add (&values, "{ss}", self->axes[i].name,
                           kiln_macro_space_get_value (self, point, i));
  return g_variant_builder_end (&values);
}

gboolean
kiln_macro_space_unpack (const KilnMacroSpace *self, GVariant *values, guint64 *point)
{
  *point = KILN_UNTUNED;
  if (g_variant_n_children (values) != self->n_axes)
    return g_variant_n_children (values) == 0;

  *point = 0;
  for (const KilnMacroAxis *axis = self->axes; axis < self->axes + self->n_axes; axis++)
    {
      const char *value = NULL;
      guint place = 0;

      g_variant_lookup (values, axis->name, "&s", &value);
      while (place < axis->n_values && g_strcmp0 (axis->values[place], value) != 0)
        place++;
      if (place == axis->n_values)
        return FALSE;
      *point += place * axis->stride;
    }
  return TRUE;
}
