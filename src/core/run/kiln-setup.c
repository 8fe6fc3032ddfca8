#include "config.h"

#include "core/run/kiln-setup.h"

#include <glib/gi18n-lib.h>
#include <math.h>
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

#define FIELD(name) G_STRUCT_OFFSET (KilnSetup, name)

static const glong texts[] = {
  FIELD (program),   FIELD (kernel),     FIELD (global), FIELD (local), FIELD (offset),
  FIELD (name),      FIELD (rounds),     FIELD (loop),   FIELD (swap),  FIELD (reference),
  FIELD (tolerance), FIELD (time_limit), FIELD (folder), FIELD (where), FIELD (tune_time),
};

static const glong lists[] = { FIELD (arguments),  FIELD (buffers),     FIELD (expectations),
                               FIELD (tolerances), FIELD (cost_limits), FIELD (recorded),
                               FIELD (tries) };

KilnSetup *
kiln_setup_new (void)
{
  KilnSetup *self = g_new0 (KilnSetup, 1);

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    G_STRUCT_MEMBER (GPtrArray *, self, lists[i]) = g_ptr_array_new_with_free_func (free_binding);
  self->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_setup_free);
  return self;
}

static gpointer
copy_step (gconstpointer step, gpointer unused)
{
  return kiln_setup_copy (step);
}

KilnSetup *
kiln_setup_copy (const KilnSetup *self)
{
  KilnSetup *copy = g_memdup2 (self, sizeof *self);

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    G_STRUCT_MEMBER (char *, copy, texts[i]) = g_strdup (G_STRUCT_MEMBER (char *, self, texts[i]));
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    G_STRUCT_MEMBER (GPtrArray *, copy, lists[i]) =
        g_ptr_array_copy (G_STRUCT_MEMBER (GPtrArray *, self, lists[i]), copy_binding, NULL);
  copy->steps = g_ptr_array_copy (self->steps, copy_step, NULL);
  return copy;
}

void
kiln_setup_free (KilnSetup *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (G_STRUCT_MEMBER (char *, self, texts[i]));
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    g_ptr_array_unref (G_STRUCT_MEMBER (GPtrArray *, self, lists[i]));
  g_ptr_array_unref (self->steps);
  g_free (self);
}

KilnSetup *
kiln_setup_add_step (KilnSetup *self)
{
  KilnSetup *step = kiln_setup_new ();
  guint count = self->steps->len;

  step->number = count > 0 ? kiln_setup_get_step (self, count - 1)->number + 1 : 1;
  g_ptr_array_add (self->steps, step);
  return step;
}

guint
kiln_setup_count_steps (const KilnSetup *self)
{
  return MAX (self->steps->len, 1);
}

const KilnSetup *
kiln_setup_get_step (const KilnSetup *self, guint index)
{
  return self->steps->len > 0 ? self->steps->pdata[index] : self;
}

static gboolean
step_takes (const KilnSetup *step, const KilnBinding *binding, const KilnSignature *signature)
{
  guint index;

  if (signature == NULL)
    return kiln_bindings_lookup (step->arguments, binding->name) == NULL;
  return kiln_signature_find (signature, binding->name, &index, NULL) &&
         kiln_bindings_find (step->arguments, signature->parameters[index].name, index) == NULL;
}

KilnSetup *
kiln_setup_dup_launch (const KilnSetup *self, guint index, const KilnSignature *signature)
{
  const KilnSetup *step = kiln_setup_get_step (self, index);
  KilnSetup *launch = kiln_setup_new ();

  launch->program = g_strdup (step->program != NULL ? step->program : self->program);
  launch->kernel = g_strdup (step->kernel != NULL ? step->kernel : self->kernel);
  launch->global = g_strdup (step->global != NULL ? step->global : self->global);
  launch->local = g_strdup (step->local != NULL ? step->local : self->local);
  launch->offset = g_strdup (step->offset != NULL ? step->offset : self->offset);
  launch->number = MAX (step->number, 1);
  launch->folder = g_strdup (self->folder);
  launch->strict = self->strict;

  for (guint i = 0; step != self && i < self->arguments->len; i++)
    if (step_takes (step, self->arguments->pdata[i], signature))
      g_ptr_array_add (launch->arguments, copy_binding (self->arguments->pdata[i], NULL));
  g_ptr_array_extend (launch->arguments, step->arguments, copy_binding, NULL);
  return launch;
}

gboolean
kiln_setup_is_sequence (const KilnSetup *self)
{
  return self->steps->len > 0 || self->rounds != NULL;
}

gboolean
kiln_setup_is_recorded (const KilnSetup *self)
{
  return self->recorded->len > 0;
}

gboolean
kiln_setup_add_try (KilnSetup *self, const char *text, GError **error)
{
  guint n_before = self->tries->len;
  gboolean is_sound = kiln_bindings_parse (self->tries, text, NULL);

  if (is_sound && self->tries->len > n_before)
    return TRUE;

  g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
               is_sound ? _ ("“%s” is for a macro that has its values already.")
                        : _ ("“%s” is not a macro with its values, such as TILE=8,16,32."),
               text);
  return FALSE;
}

void
kiln_setup_forget_sweep (KilnSetup *self)
{
  g_ptr_array_set_size (self->tries, 0);
  g_clear_pointer (&self->where, g_free);
  g_clear_pointer (&self->tune_time, g_free);
}

GPtrArray *
kiln_setup_list_bindings (const KilnSetup *self)
{
  GPtrArray *all = g_ptr_array_new ();

  g_ptr_array_add (all, self->arguments);
  g_ptr_array_add (all, self->buffers);
  g_ptr_array_add (all, self->expectations);
  for (guint i = 0; i < self->steps->len; i++)
    g_ptr_array_add (all, kiln_setup_get_step (self, i)->arguments);
  return all;
}

static void
add_data_file (GStrvBuilder *paths, const KilnBinding *binding, const char *folder)
{
  const char *spelt = kiln_binding_get_path (binding);
  g_autofree char *given = spelt != NULL ? kiln_path_expand_home (spelt) : NULL;
  g_autofree char *path = NULL;

  if (given == NULL)
    return;

  path = g_path_is_absolute (given) || folder == NULL ? g_strdup (given)
                                                      : g_build_filename (folder, given, NULL);
  g_strv_builder_add (paths, path);
}

GStrv
kiln_setup_dup_data_files (const KilnSetup *self)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autoptr (GPtrArray) all = kiln_setup_list_bindings (self);

  for (guint i = 0; i < all->len; i++)
    for (guint j = 0; j < ((GPtrArray *) all->pdata[i])->len; j++)
      add_data_file (paths, ((GPtrArray *) all->pdata[i])->pdata[j], self->folder);
  return g_strv_builder_end (paths);
}

gboolean
kiln_setup_read_time_limit (const KilnSetup *self, double *seconds, GError **error)
{
  static const struct
  {
    const char *name;
    double seconds;
  } units[] = { { "", 1 },      { "s", 1 },     { "ms", 1e-3 },
                { "us", 1e-6 }, { "µs", 1e-6 }, { "μs", 1e-6 } };
  char *unit = NULL;

  *seconds = self->time_limit != NULL ? g_ascii_strtod (self->time_limit, &unit) : 0;
  if (unit == NULL)
    return TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (units) && isfinite (*seconds) && *seconds > 0; i++)
    if (g_str_equal (unit + strspn (unit, " "), units[i].name))
      {
        *seconds *= units[i].seconds;
        return TRUE;
      }
  g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
               _ ("“%s” is not a time limit: give a time such as 0.5s, 20ms or 100us"),
               self->time_limit);
  return FALSE;
}

void
kiln_setup_set_text (char **field, const char *text)
{
  g_autofree char *stripped = g_strstrip (g_strdup (text != NULL ? text : ""));

  kiln_take_string (field, *stripped != '\0' ? g_steal_pointer (&stripped) : NULL);
}

const char *
kiln_binding_get_path (const KilnBinding *self)
{
  const char *value =
      self->value +
      (g_str_has_prefix (self->value, KILN_SVM_PREFIX) ? strlen (KILN_SVM_PREFIX) : 0);

  if (g_str_has_prefix (value, KILN_SHAPE_PREFIX) && strstr (value, ":@") != NULL)
    value = strstr (value, ":@") + 1;
  return value[0] == '@' && value[1] != '\0' ? value + 1 : NULL;
}

/* Returns @path as it is spelt from @to, or NULL if it stays as it is. Without a move, only an
 * absolute path in that folder changes, going by its text alone. */
static char *
respell (const char *path, const char *from, const char *to, gboolean moves)
{
  g_autofree char *given = kiln_path_expand_home (path);
  g_autofree char *whole = moves ? kiln_path_normalize (given, from) : NULL;
  const char *below = kiln_path_below (moves ? whole : given, to);

  if (moves)
    return g_path_is_absolute (given) && below == NULL ? NULL : kiln_path_relative (whole, to);
  return below != NULL && *below != '\0' && strchr ("/~", *below) == NULL ? g_strdup (below) : NULL;
}

/* @path is the end of the text in @field, or NULL. */
static void
respell_end (char **field, const char *path, const char *from, const char *to, gboolean moves)
{
  g_autofree char *other = path != NULL ? respell (path, from, to, moves) : NULL;

  if (other != NULL)
    kiln_take_string (field, g_strdup_printf ("%.*s%s", (int) (path - *field), *field, other));
}

void
kiln_setup_move (KilnSetup *self, const char *folder)
{
  g_autoptr (GPtrArray) all = kiln_setup_list_bindings (self);
  gboolean moves = folder == NULL || g_strcmp0 (self->folder, folder) != 0;
  char *to = moves ? kiln_path_normalize (folder != NULL ? folder : ".", NULL) : g_strdup (folder);

  for (guint i = 0; i < all->len; i++)
    for (guint j = 0; j < ((GPtrArray *) all->pdata[i])->len; j++)
      {
        KilnBinding *binding = ((GPtrArray *) all->pdata[i])->pdata[j];

        respell_end (&binding->value, kiln_binding_get_path (binding), self->folder, to, moves);
      }
  respell_end (&self->reference, self->reference, self->folder, to, moves);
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
kiln_bindings_lookup (GPtrArray *bindings, const char *name)
{
  for (guint i = 0; i < bindings->len; i++)
    if (g_str_equal (((const KilnBinding *) bindings->pdata[i])->name, name))
      return bindings->pdata[i];
  return NULL;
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
