#include "config.h"

#include "core/run/kiln-setup-keys.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-error.h"
#include "core/kiln-keys.h"
#include "core/kiln-regex.h"

#define REPEAT_KEY "Repeat"
#define MAX_REPEAT 1000000

typedef struct
{
  const char *key;
  glong offset;
  guint version; /* This version of the format brought the key. */
} Field;

#define FIELD(name) G_STRUCT_OFFSET (KilnSetup, name)

static const Field texts[] = {
  { "Kernel", FIELD (kernel), 1 },
  { "Program", FIELD (program), 2 },
  { "Global", FIELD (global), 1 },
  { "Local", FIELD (local), 1 },
  { "Offset", FIELD (offset), 2 },
  { "Rounds", FIELD (rounds), 2 },
  { "Loop", FIELD (loop), 2 },
  { "Swap", FIELD (swap), 2 },
  { "Reference", FIELD (reference), 2 },
  { "Tolerance", FIELD (tolerance), 1 },
  { "TimeLimit", FIELD (time_limit), 2 },
  { "Where", FIELD (where), 2 },
  { "TuneTime", FIELD (tune_time), 2 },
};

/* The keys of these fields go on with "NAME" or "NAME:TYPE". */
static const Field lists[] = {
  { "Buffer.", FIELD (buffers), 2 },
  { "Arg.", FIELD (arguments), 1 },
  { "Expect.", FIELD (expectations), 1 },
  { "Tolerance.", FIELD (tolerances), 2 },
  { "CostLimit.", FIELD (cost_limits), 2 },
  { KILN_RECORDED_PREFIX, FIELD (recorded), 2 },
  { "Try.", FIELD (tries), 2 },
};

static const Field *
find_list (const char *key)
{
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    if (g_str_has_prefix (key, lists[i].key))
      return &lists[i];
  return NULL;
}

static const Field *
find_text (const char *key)
{
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    if (g_str_equal (key, texts[i].key))
      return &texts[i];
  return NULL;
}

static gboolean
is_known (const char *key)
{
  return find_list (key) != NULL || find_text (key) != NULL || g_str_equal (key, REPEAT_KEY);
}

static gboolean
read_key (KilnSetup *self, const char *key, char *value, GError **error)
{
  const Field *list = find_list (key), *text = find_text (key);
  g_autofree char *binding = NULL;
  guint64 repeat = 0;

  if (list != NULL)
    {
      binding = g_strconcat (key + strlen (list->key), "=", value, NULL);
      return kiln_bindings_parse (G_STRUCT_MEMBER (GPtrArray *, self, list->offset), binding,
                                  error);
    }

  if (text != NULL)
    kiln_setup_set_text (G_STRUCT_MEMBER_P (self, text->offset), value);
  else if (g_ascii_string_to_unsigned (g_strstrip (value), 10, 0, MAX_REPEAT, &repeat, NULL))
    self->repeat = repeat;
  else
    {
      g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT, _ ("%s needs a number up to %d"), key,
                   MAX_REPEAT);
      return FALSE;
    }
  return TRUE;
}

static KilnSetup *
read_group (GKeyFile *keys, const char *group, GError **error)
{
  g_autoptr (KilnSetup) self = kiln_setup_new ();
  g_auto (GStrv) names = g_key_file_get_keys (keys, group, NULL, NULL);

  for (char **key = names; *key != NULL; key++)
    {
      g_autofree char *value = NULL;

      if (!is_known (*key))
        continue;
      value = kiln_keys_dup_string (keys, group, *key, error);
      if (value == NULL || !read_key (self, *key, value, error))
        return NULL;
    }
  return g_steal_pointer (&self);
}

/* Returns the N of a @group "Step RUN N" that belongs to the @run "Run RUN", or 0. */
static guint
get_step_number (const char *group, const char *run)
{
  g_autofree char *prefix = g_strconcat ("Step", strchr (run, ' '), " ", NULL);
  guint64 number = 0;

  if (g_str_has_prefix (group, prefix))
    g_ascii_string_to_unsigned (group + strlen (prefix), 10, 1, G_MAXINT, &number, NULL);
  return number;
}

static int
compare_steps (gconstpointer a, gconstpointer b)
{
  return (int) (*(KilnSetup *const *) a)->number - (int) (*(KilnSetup *const *) b)->number;
}

GHashTable *
kiln_setup_index_steps (GKeyFile *keys)
{
  GHashTable *index =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  g_auto (GStrv) groups = g_key_file_get_groups (keys, NULL);

  for (char **group = groups; *group != NULL; group++)
    if (g_str_has_prefix (*group, "Step "))
      {
        const char *name = strchr (*group, ' ');
        g_autofree char *run =
            g_strdup_printf ("Run%.*s", (int) (strrchr (name, ' ') - name), name);

        if (!g_hash_table_contains (index, run))
          g_hash_table_insert (index, g_strdup (run), g_ptr_array_new_with_free_func (g_free));
        g_ptr_array_add (g_hash_table_lookup (index, run), g_strdup (*group));
      }
  return index;
}

KilnSetup *
kiln_setup_read_keys (GKeyFile *keys, GHashTable *step_index, const char *group, GError **error)
{
  g_autoptr (KilnSetup) self = read_group (keys, group, error);
  const GPtrArray *steps = g_hash_table_lookup (step_index, group);

  if (self == NULL)
    return NULL;

  for (guint i = 0; steps != NULL && i < steps->len; i++)
    {
      guint number = get_step_number (steps->pdata[i], group);
      KilnSetup *step;

      if (number == 0)
        continue;
      if ((step = read_group (keys, steps->pdata[i], error)) == NULL)
        return NULL;
      step->number = number;
      g_ptr_array_add (self->steps, step);
    }
  g_ptr_array_sort (self->steps, compare_steps);
  return g_steal_pointer (&self);
}

static void
add (GPtrArray *pairs, char *key, char *value)
{
  g_ptr_array_add (pairs, key);
  g_ptr_array_add (pairs, value);
}

/* Returns keys and values in turn. */
static GPtrArray *
list_pairs (const KilnSetup *self)
{
  GPtrArray *pairs = g_ptr_array_new_with_free_func (g_free);

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      const char *text = G_STRUCT_MEMBER (const char *, self, texts[i].offset);

      if (text != NULL)
        add (pairs, g_strdup (texts[i].key), g_strdup (text));
    }
  if (self->repeat > 0)
    add (pairs, g_strdup (REPEAT_KEY), g_strdup_printf ("%u", MIN (self->repeat, MAX_REPEAT)));

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      const GPtrArray *bindings = G_STRUCT_MEMBER (GPtrArray *, self, lists[i].offset);

      for (guint j = 0; j < bindings->len; j++)
        {
          const KilnBinding *binding = bindings->pdata[j];

          add (pairs,
               g_strconcat (lists[i].key, binding->name, binding->type != NULL ? ":" : NULL,
                            binding->type, NULL),
               g_strdup (binding->value));
        }
    }

  /* The group must be there even if all is left to the defaults. */
  if (pairs->len == 0)
    add (pairs, g_strdup (texts[0].key), g_strdup (""));
  return pairs;
}

static gboolean
check_pairs (const KilnSetup *self, GError **error)
{
  g_autoptr (GPtrArray) pairs = list_pairs (self);

  for (guint i = 0; i < pairs->len; i += 2)
    if (strpbrk (pairs->pdata[i], "=[]\r\n") != NULL ||
        !g_utf8_validate (pairs->pdata[i], -1, NULL) ||
        !g_utf8_validate (pairs->pdata[i + 1], -1, NULL))
      {
        g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT, _ ("A project file cannot hold “%s”"),
                     (const char *) pairs->pdata[i]);
        return FALSE;
      }
  return TRUE;
}

static void
write_group (const KilnSetup *self, GKeyFile *keys, const char *group)
{
  g_autoptr (GPtrArray) pairs = list_pairs (self);
  g_auto (GStrv) old = g_key_file_get_keys (keys, group, NULL, NULL);
  gboolean is_behind = FALSE;

  for (guint i = 0; i < pairs->len; i += 2)
    {
      /* A buffer's place is its seed. A new key goes to the end, so the later ones must follow it.
       */
      if (g_str_has_prefix (pairs->pdata[i], "Buffer."))
        {
          if (is_behind)
            g_key_file_remove_key (keys, group, pairs->pdata[i], NULL);
          is_behind |= !g_key_file_has_key (keys, group, pairs->pdata[i], NULL);
        }
      g_key_file_set_string (keys, group, pairs->pdata[i], pairs->pdata[i + 1]);
    }
  for (char **key = old; key != NULL && *key != NULL; key++)
    {
      guint i = 0;

      while (i < pairs->len && !g_str_equal (pairs->pdata[i], *key))
        i += 2;
      if (i == pairs->len && is_known (*key))
        g_key_file_remove_key (keys, group, *key, NULL);
    }
}

/* Removes the groups of the steps of @run, except for those in @kept. */
static void
remove_steps (GKeyFile *keys, const char *run, GHashTable *kept)
{
  g_auto (GStrv) groups = g_key_file_get_groups (keys, NULL);

  for (char **group = groups; *group != NULL; group++)
    if (get_step_number (*group, run) > 0 &&
        (kept == NULL || !g_hash_table_contains (kept, *group)))
      g_key_file_remove_group (keys, *group, NULL);
}

gboolean
kiln_setup_write_keys (const KilnSetup *self, GKeyFile *keys, const char *group, GError **error)
{
  g_autoptr (GHashTable) written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean is_new = !g_key_file_has_group (keys, group);

  if (!check_pairs (self, error))
    return FALSE;
  for (guint i = 0; i < self->steps->len; i++)
    if (!check_pairs (self->steps->pdata[i], error))
      return FALSE;

  write_group (self, keys, group);
  for (guint i = 0; i < self->steps->len; i++)
    {
      const KilnSetup *step = self->steps->pdata[i];
      char *name = g_strdup_printf ("Step%s %u", strchr (group, ' '), step->number);

      write_group (step, keys, name);
      g_hash_table_add (written, name);
    }

  /* Writing thousands of new launches must not look at every group for each. */
  if (!is_new)
    remove_steps (keys, group, written);
  return TRUE;
}

void
kiln_setup_remove_keys (GKeyFile *keys, const char *group)
{
  g_key_file_remove_group (keys, group, NULL);
  remove_steps (keys, group, NULL);
}

static gboolean
has_newer_value (GPtrArray *bindings)
{
  for (guint i = 0; i < bindings->len; i++)
    {
      const KilnBinding *binding = bindings->pdata[i];

      if (binding->value[0] != '@' &&
          kiln_regex_matches ("^(null|zeros|iota|random)$|^" KILN_SVM_PREFIX "|^" KILN_SHAPE_PREFIX
                              "|[&|=]|\\broundup\\b|:[0-9]+B$",
                              binding->value, 0))
        return TRUE;
    }
  return FALSE;
}

gboolean
kiln_setup_needs_version_2 (const KilnSetup *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    if (texts[i].version > 1 && G_STRUCT_MEMBER (const char *, self, texts[i].offset) != NULL)
      return TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    if (lists[i].version > 1 && G_STRUCT_MEMBER (GPtrArray *, self, lists[i].offset)->len > 0)
      return TRUE;
  return self->steps->len > 0 || has_newer_value (self->arguments) ||
         has_newer_value (self->expectations);
}
