#include "config.h"

#include "workbench/symbols/kiln-scope.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"

static void
program_free (KilnScopeProgram *program)
{
  g_free (program->name);
  g_strfreev (program->sources);
  kiln_options_free (program->options);
  g_free (program->reference_of);
  g_strfreev (program->paths);
  g_ptr_array_unref (program->files);
  g_free (program);
}

/* Returns NULL if the project cannot give the options of @profile. */
static KilnScopeProgram *
add_program (KilnScope *self, KilnProgram *program, const char *profile)
{
  g_autofree char *held_back = NULL;
  KilnOptions *options = kiln_program_dup_profile_options (program, profile, &held_back, NULL);
  KilnScopeProgram *item;

  if (options == NULL)
    return NULL;

  item = g_new (KilnScopeProgram, 1);
  *item = (KilnScopeProgram){ g_strdup (kiln_program_get_name (program)),
                              g_strdupv ((GStrv) kiln_program_get_sources (program)), options,
                              .files = g_ptr_array_new () };
  g_ptr_array_add (self->programs, item);
  return item;
}

/* A reference must keep the kernels of the program that it is compared with. */
static void
add_references (KilnScope *self, KilnProgram *program)
{
  KilnProject *project = kiln_program_get_setups (program);
  g_auto (GStrv) names = kiln_project_dup_setups (project);

  for (char **name = names; *name != NULL; name++)
    {
      g_autoptr (KilnSetup) setup = kiln_project_dup_setup (project, *name, NULL);
      g_autoptr (KilnProgram) tested = NULL;
      KilnScopeProgram *item;

      if (setup == NULL || setup->reference == NULL)
        continue;
      if (setup->program != NULL)
        tested = kiln_program_find_sibling (program, setup->program, NULL);
      if ((item = add_program (self, tested != NULL ? tested : program, NULL)) == NULL)
        continue;

      g_strfreev (item->sources);
      item->sources = g_strdupv ((char *[]){ setup->reference, NULL });
      kiln_take_string (&item->name, g_strdup (setup->reference));
      item->reference_of = g_strdup (*name);
    }
}

static void
add_project_text (KilnScope *self, KilnProgram *program)
{
  KilnOpenProject *owner = kiln_program_get_owner (program);
  char *draft = NULL;

  if (self->is_lone)
    draft = kiln_program_dup_lone_setups (program);
  else if (kiln_open_project_is_modified (owner))
    draft = kiln_open_project_dup_draft (owner);

  if (!self->is_lone || draft != NULL)
    self->project_path = g_strdup (kiln_project_get_path (kiln_program_get_setups (program)));
  if (draft != NULL)
    g_hash_table_insert (self->unsaved, g_strdup (self->project_path),
                         g_bytes_new_take (draft, strlen (draft)));
}

KilnScope *
kiln_scope_new (KilnProgram *program, KilnUnsavedTexts *texts, KilnDevice *device)
{
  KilnScope *self = g_atomic_rc_box_new0 (KilnScope);
  KilnProject *project = kiln_program_get_project (program);
  g_autoptr (GPtrArray) siblings = kiln_program_list_siblings (program);
  g_auto (GStrv) profiles = project != NULL ? kiln_project_dup_profiles (project) : NULL;

  self->root = project != NULL ? g_strdup (kiln_program_get_root (program))
                               : g_path_get_dirname (kiln_program_get_entry (program));
  g_set_object (&self->device, device);
  self->programs = g_ptr_array_new_with_free_func ((GDestroyNotify) program_free);
  self->unsaved = kiln_unsaved_texts_dup_snapshot (texts);
  self->is_lone = project == NULL;
  self->has_default_program = project == NULL || kiln_project_has_default_program (project);
  self->files = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_scope_file_free);
  self->files_by_path = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < siblings->len; i++)
    {
      add_program (self, siblings->pdata[i], NULL);
      for (gsize j = 0; profiles != NULL && profiles[j] != NULL; j++)
        if (!g_str_equal (profiles[j], kiln_program_get_profile (program)))
          add_program (self, siblings->pdata[i], profiles[j]);
    }
  add_references (self, program);
  add_project_text (self, program);
  return self;
}

char *
kiln_scope_describe_progress (KilnScope *self)
{
  int n_asked = g_atomic_int_get (&self->progress.n_asked);

  if (n_asked < 2)
    return NULL;
  return g_strdup_printf (_ ("Reading program %d of %d…"),
                          MIN (g_atomic_int_get (&self->progress.n_answered) + 1, n_asked),
                          n_asked);
}

KilnScope *
kiln_scope_ref (KilnScope *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_scope (gpointer data)
{
  KilnScope *self = data;

  g_free (self->root);
  g_clear_object (&self->device);
  g_ptr_array_unref (self->programs);
  g_hash_table_unref (self->unsaved);
  g_free (self->project_path);
  g_hash_table_unref (self->files_by_path);
  g_ptr_array_unref (self->files);
}

void
kiln_scope_unref (KilnScope *self)
{
  g_atomic_rc_box_release_full (self, clear_scope);
}
