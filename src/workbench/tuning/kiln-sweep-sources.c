#include "config.h"

#include "workbench/tuning/kiln-sweep-sources.h"

#include <glib/gi18n.h>

#include "core/run/kiln-setup-keys.h"
#include "core/source/kiln-text.h"
#include "core/tune/kiln-macro-use.h"
#include "engine/run/kiln-run-digest.h"

struct _KilnSweepSources
{
  KilnRoster *roster;
  KilnCooker *cooker; /* This one is told the text of each file that it has read. */
  char *root;
  KilnSetup *setup;

  GMutex mutex;
  GHashTable *pinned; /* These are the paths of those files. */

  KilnMacroSpace *space;
  char *data_digest;
  char *digest;
  GStrv idle_macros;
};

KilnSweepSources *
kiln_sweep_sources_new (KilnProgram *program, KilnUnsavedTexts *texts, const KilnSetup *setup)
{
  g_autoptr (GHashTable) unsaved = kiln_unsaved_texts_dup_snapshot (texts);
  KilnSweepSources *self = g_new0 (KilnSweepSources, 1);
  gpointer path, contents;
  GHashTableIter iter;

  self->roster = kiln_roster_new (program, texts);
  self->cooker = kiln_cooker_new ();
  self->root = g_strdup (kiln_program_get_root (program));
  self->setup = kiln_setup_copy (setup);
  self->pinned = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_mutex_init (&self->mutex);

  g_hash_table_iter_init (&iter, unsaved);
  while (g_hash_table_iter_next (&iter, &path, &contents))
    if (contents != NULL)
      {
        kiln_cooker_set_unsaved (self->cooker, path, contents);
        g_hash_table_add (self->pinned, g_strdup (path));
      }
  return self;
}

void
kiln_sweep_sources_free (KilnSweepSources *self)
{
  kiln_roster_unref (self->roster);
  g_object_unref (self->cooker);
  g_free (self->root);
  kiln_setup_free (self->setup);
  g_mutex_clear (&self->mutex);
  g_hash_table_unref (self->pinned);
  g_clear_pointer (&self->space, kiln_macro_space_unref);
  g_free (self->data_digest);
  g_free (self->digest);
  g_strfreev (self->idle_macros);
  g_free (self);
}

/* Returns whether any of the files is new. */
static gboolean
pin_files (KilnSweepSources *self, const KilnRunSources *sources)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_auto (GStrv) paths = kiln_run_sources_dup_files (sources);
  gboolean has_new = FALSE;

  for (char **path = paths; *path != NULL; path++)
    if (g_hash_table_add (self->pinned, g_strdup (*path)))
      {
        g_autoptr (GBytes) contents = kiln_text_read (*path, NULL);

        if (contents != NULL)
          kiln_cooker_set_unsaved (self->cooker, *path, contents);
        has_new |= contents != NULL;
      }
  return has_new;
}

static KilnRunSources *
cook_once (KilnSweepSources *self, guint64 point, GCancellable *cancellable, GError **error)
{
  g_autoptr (KilnOptions) values = kiln_macro_space_dup_options (self->space, point);
  g_autoptr (KilnRoster) roster = NULL;

  /* NVIDIA tells of registers only under this switch, which no other driver gets. */
  kiln_options_add (values, KILN_OPTION_VENDOR_SWITCH, "-cl-nv-verbose", NULL);
  roster = kiln_roster_derive (self->roster, self->cooker, values);
  return kiln_run_sources_cook (roster, self->cooker, self->root, self->setup, cancellable, error);
}

KilnRunSources *
kiln_sweep_sources_cook (KilnSweepSources *self,
                         guint64 point,
                         char **digest,
                         GCancellable *cancellable,
                         GError **error)
{
  KilnRunSources *sources;
  KilnRunTarget target;

  while ((sources = cook_once (self, point, cancellable, error)) != NULL &&
         pin_files (self, sources))
    kiln_run_sources_unref (sources);
  if (sources == NULL)
    return NULL;

  target = kiln_run_sources_get_target (sources, NULL, NULL, 0);
  *digest = kiln_run_target_digest_sources (&target);
  return sources;
}

/* Finding a kernel's program means cooking all the others, which must not be done for each variant.
 */
static gboolean
name_programs (KilnSweepSources *self, GError **error)
{
  for (guint i = 0; i < kiln_setup_count_steps (self->setup); i++)
    {
      g_autoptr (KilnSetup) launch = kiln_setup_dup_launch (self->setup, i, NULL);
      const KilnRosterItem *item =
          kiln_roster_find (self->roster, launch->program, launch->kernel, error);

      if (item == NULL)
        return FALSE;
      kiln_setup_set_text (&((KilnSetup *) kiln_setup_get_step (self->setup, i))->program,
                           item->name);
    }
  return TRUE;
}

/* The paths start from the root, so that the text is the same from any working folder. */
static char *
spell_launch (const KilnSetup *setup, GError **error)
{
  g_autoptr (KilnSetup) launch = kiln_setup_copy (setup);
  g_autoptr (GKeyFile) keys = g_key_file_new ();

  kiln_setup_forget_sweep (launch);
  kiln_setup_move (launch, "/");
  return kiln_setup_write_keys (launch, keys, "Run ", error) ? g_key_file_to_data (keys, NULL, NULL)
                                                             : NULL;
}

static gboolean
program_names_macro (KilnCooked *cooked, const KilnOptions *options, const char *name)
{
  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const char *body = strchr (kiln_options_get (options, i)->value, '=');

      if (kiln_code_names_macro (body, name))
        return TRUE;
    }
  return kiln_code_names_macro (g_bytes_get_data (kiln_cooked_get_text (cooked), NULL), name);
}

static gboolean
is_idle (const KilnRunSources *sources, const char *launch, const char *name)
{
  for (guint i = 0; i < sources->others->len; i++)
    {
      const KilnRunSource *other = &g_array_index (sources->others, KilnRunSource, i);

      if (program_names_macro (other->cooked, other->options, name))
        return FALSE;
    }
  return !program_names_macro (sources->cooked, sources->options, name) &&
         !kiln_code_names_macro (launch, name);
}

gboolean
kiln_sweep_sources_open (KilnSweepSources *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GStrvBuilder) idle = g_strv_builder_new ();
  g_autoptr (KilnRunSources) untuned = NULL;
  g_autoptr (KilnRunSources) first = NULL;
  g_autofree char *untuned_digest = NULL;
  g_autofree char *first_digest = NULL;
  g_autofree char *launch = NULL;

  if ((self->space = kiln_macro_space_new (self->setup, error)) == NULL ||
      !name_programs (self, error) || (launch = spell_launch (self->setup, error)) == NULL)
    return FALSE;

  untuned = kiln_sweep_sources_cook (self, KILN_UNTUNED, &untuned_digest, cancellable, error);
  if (untuned == NULL ||
      (first = kiln_sweep_sources_cook (self, 0, &first_digest, cancellable, error)) == NULL ||
      !kiln_macro_space_bind_condition (self->space, first->options, first->cooked, error))
    return FALSE;

  for (guint i = 0; i < self->space->n_axes; i++)
    if (is_idle (untuned, launch, self->space->axes[i].name) &&
        is_idle (first, launch, self->space->axes[i].name))
      g_strv_builder_add (idle, self->space->axes[i].name);
  self->idle_macros = g_strv_builder_end (idle);

  self->data_digest = kiln_setup_digest_files (self->setup);
  self->digest =
      kiln_digest_texts ((const char *[]){ untuned_digest, launch, self->data_digest, NULL });
  return TRUE;
}

KilnMacroSpace *
kiln_sweep_sources_get_space (KilnSweepSources *self)
{
  return self->space;
}

const KilnSetup *
kiln_sweep_sources_get_setup (KilnSweepSources *self)
{
  return self->setup;
}

const char *
kiln_sweep_sources_get_digest (KilnSweepSources *self)
{
  return self->digest;
}

const char *const *
kiln_sweep_sources_get_idle_macros (KilnSweepSources *self)
{
  return (const char *const *) self->idle_macros;
}

gboolean
kiln_sweep_sources_check_data (KilnSweepSources *self, GError **error)
{
  g_autofree char *digest = kiln_setup_digest_files (self->setup);

  if (g_str_equal (digest, self->data_digest))
    return TRUE;

  g_set_error_literal (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                       _ ("One of the set-up’s data files has changed during the sweep."));
  return FALSE;
}
