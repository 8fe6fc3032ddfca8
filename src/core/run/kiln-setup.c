#include "config.h"

#include "core/run/kiln-setup.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/kiln-paths.h"

G_DEFINE_QUARK (KilnRunError, kiln_run_error)

static void
free_binding (gpointer data)
{
  KilnBinding *binding = data;

  g_free (binding->name);
  g_free (binding->type);
  g_free (binding->value);
  g_free (binding);
}

static gpointer
copy_binding (gconstpointer data, gpointer unused)
{
  const KilnBinding *binding = data;
  KilnBinding *copy = g_new (KilnBinding, 1);

  *copy = (KilnBinding){ g_strdup (binding->name), g_strdup (binding->type),
                         g_strdup (binding->value), binding->is_flag };
  return copy;
}

KilnSetup *
kiln_setup_new (void)
{
  KilnSetup *self = g_new0 (KilnSetup, 1);

  self->arguments = g_ptr_array_new_with_free_func (free_binding);
  self->expectations = g_ptr_array_new_with_free_func (free_binding);
  return self;
}

KilnSetup *
kiln_setup_copy (const KilnSetup *self)
{
  KilnSetup *copy = g_new (KilnSetup, 1);

  *copy = (KilnSetup){
    .name = g_strdup (self->name),
    .kernel = g_strdup (self->kernel),
    .global = g_strdup (self->global),
    .local = g_strdup (self->local),
    .arguments = g_ptr_array_copy (self->arguments, copy_binding, NULL),
    .expectations = g_ptr_array_copy (self->expectations, copy_binding, NULL),
    .tolerance = g_strdup (self->tolerance),
    .repeat = self->repeat,
    .folder = g_strdup (self->folder),
    .strict = self->strict,
  };
  return copy;
}

void
kiln_setup_free (KilnSetup *self)
{
  g_free (self->name);
  g_free (self->kernel);
  g_free (self->global);
  g_free (self->local);
  g_ptr_array_unref (self->arguments);
  g_ptr_array_unref (self->expectations);
  g_free (self->tolerance);
  g_free (self->folder);
  g_free (self);
}

void
kiln_setup_set_text (char **field, const char *text)
{
  g_autofree char *stripped = g_strstrip (g_strdup (text != NULL ? text : ""));

  kiln_take_string (field, *stripped != '\0' ? g_steal_pointer (&stripped) : NULL);
}

static void
move_bindings (GPtrArray *bindings, const char *from, const char *to)
{
  for (guint i = 0; i < bindings->len; i++)
    {
      KilnBinding *binding = bindings->pdata[i];
      g_autofree char *given = NULL;
      g_autofree char *path = NULL;
      g_autofree char *relative = NULL;

      if (binding->value[0] != '@' || binding->value[1] == '\0')
        continue;

      given = kiln_path_expand_home (binding->value + 1);
      path = kiln_path_normalize (given, from);
      if (g_path_is_absolute (given) && kiln_path_below (path, to) == NULL)
        continue;

      relative = kiln_path_relative (path, to);
      kiln_take_string (&binding->value, g_strconcat ("@", relative, NULL));
    }
}

/* Spells the absolute paths that lie in @folder from there, going by their text alone. */
static void
shorten_bindings (GPtrArray *bindings, const char *folder)
{
  for (guint i = 0; i < bindings->len; i++)
    {
      KilnBinding *binding = bindings->pdata[i];
      g_autofree char *given =
          binding->value[0] == '@' ? kiln_path_expand_home (binding->value + 1) : NULL;
      const char *below = given != NULL ? kiln_path_below (given, folder) : NULL;

      if (below != NULL && *below != '\0' && strchr ("/~", *below) == NULL)
        kiln_take_string (&binding->value, g_strconcat ("@", below, NULL));
    }
}

void
kiln_setup_move (KilnSetup *self, const char *folder)
{
  char *to;

  if (folder != NULL && g_strcmp0 (self->folder, folder) == 0)
    {
      shorten_bindings (self->arguments, folder);
      shorten_bindings (self->expectations, folder);
      return;
    }

  to = kiln_path_normalize (folder != NULL ? folder : ".", NULL);
  move_bindings (self->arguments, self->folder, to);
  move_bindings (self->expectations, self->folder, to);
  kiln_take_string (&self->folder, to);
}

void
kiln_bindings_set (GPtrArray *bindings, const char *name, const char *type, const char *value)
{
  KilnBinding *binding = g_new0 (KilnBinding, 1);
  guint index = 0;

  binding->name = g_strdup (name);
  kiln_setup_set_text (&binding->type, type);
  kiln_setup_set_text (&binding->value, value);

  while (index < bindings->len &&
         !g_str_equal (((KilnBinding *) bindings->pdata[index])->name, name))
    index++;
  if (index < bindings->len)
    g_ptr_array_remove_index (bindings, index);

  if (binding->value != NULL)
    g_ptr_array_insert (bindings, index, binding);
  else
    free_binding (binding);
}

gboolean
kiln_bindings_parse (GPtrArray *bindings, const char *text, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (text, "=", 2);
  g_auto (GStrv) left = sides[0] != NULL ? g_strsplit (sides[0], ":", 2) : NULL;

  if (left == NULL || left[0] == NULL || *g_strstrip (left[0]) == '\0' || sides[1] == NULL ||
      *g_strstrip (sides[1]) == '\0')
    {
      g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                   _ ("“%s” needs a parameter’s name, “=” and a value"), text);
      return FALSE;
    }

  kiln_bindings_set (bindings, left[0], left[1], sides[1]);
  return TRUE;
}

const KilnBinding *
kiln_bindings_find (GPtrArray *bindings, const char *name, guint index)
{
  g_autofree char *number = g_strdup_printf ("%u", index);

  for (guint i = bindings->len; i-- > 0;)
    {
      const KilnBinding *binding = bindings->pdata[i];

      if (g_str_equal (binding->name, name) || g_str_equal (binding->name, number))
        return binding;
    }
  return NULL;
}
