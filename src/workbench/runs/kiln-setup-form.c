#include "config.h"

#include "workbench/runs/kiln-setup-form.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "core/run/kiln-defaults.h"

struct _KilnSetupForm
{
  GObject parent_instance;

  KilnProgram *program;
  GPtrArray *signatures;

  GPtrArray *choices;
  guint n_stored; /* of the choices */
  KilnSetup *setup;
  KilnSignature *signature; /* one of the signatures */
  char *noted_global;       /* until the set-up is edited */
  GError *error;
};

G_DEFINE_FINAL_TYPE (KilnSetupForm, kiln_setup_form, G_TYPE_OBJECT)

enum
{
  CHANGED,
  EDITED,
  SWITCHED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static gboolean
find_choice (KilnSetupForm *self, const char *name, guint *index)
{
  return name != NULL && g_ptr_array_find_with_equal_func (self->choices, name, g_str_equal, index);
}

static void
list_choices (KilnSetupForm *self)
{
  KilnProject *project = kiln_program_get_setups (self->program);
  g_autoptr (GHashTable) covered = g_hash_table_new (NULL, NULL);
  g_auto (GStrv) names = kiln_project_dup_setups (project);

  for (gsize i = 0; names[i] != NULL; i++)
    {
      g_autoptr (KilnSetup) setup = kiln_project_dup_setup (project, names[i], NULL);

      g_ptr_array_add (self->choices, g_strdup (names[i]));
      if (setup != NULL && self->signatures != NULL)
        g_hash_table_add (covered, kiln_signature_choose (self->signatures, setup->kernel, NULL));
    }
  self->n_stored = self->choices->len;

  for (guint i = 0; self->signatures != NULL && i < self->signatures->len; i++)
    {
      const KilnSignature *signature = g_ptr_array_index (self->signatures, i);

      if (!g_hash_table_contains (covered, signature) && !find_choice (self, signature->name, NULL))
        g_ptr_array_add (self->choices, g_strdup (signature->name));
    }
}

static void
load_choice (KilnSetupForm *self, guint index)
{
  KilnProject *project = kiln_program_get_setups (self->program);
  const char *name = g_ptr_array_index (self->choices, index);

  if (index < self->n_stored)
    self->setup = kiln_project_dup_setup (project, name, &self->error);
  if (self->setup == NULL)
    {
      self->setup = kiln_setup_new ();
      self->setup->name = g_strdup (name);
      self->setup->kernel = g_strdup (name);
      self->setup->folder = g_strdup (kiln_project_get_folder (project));
    }
  if (self->signatures != NULL && self->error == NULL)
    self->signature = kiln_signature_choose (self->signatures, self->setup->kernel, &self->error);
}

static void
reload (KilnSetupForm *self, gboolean is_other)
{
  g_autoptr (KilnSetup) old = g_steal_pointer (&self->setup);
  guint index = 0;

  self->signature = NULL;
  g_clear_error (&self->error);
  g_ptr_array_set_size (self->choices, 0);
  if (self->program != NULL)
    list_choices (self);

  if (self->choices->len > 0)
    {
      /* A new kernel must not push aside the one on show. */
      if (!find_choice (self, kiln_program_get_chosen_setup (self->program), &index) && !is_other)
        find_choice (self, old != NULL ? old->name : NULL, &index);
      load_choice (self, index);
    }

  if (is_other ||
      (old != NULL && (self->setup == NULL || !g_str_equal (old->name, self->setup->name))))
    {
      g_clear_pointer (&self->noted_global, g_free);
      g_signal_emit (self, signals[SWITCHED], 0);
    }
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
kiln_setup_form_finalize (GObject *object)
{
  KilnSetupForm *self = KILN_SETUP_FORM (object);

  g_clear_object (&self->program);
  g_clear_pointer (&self->signatures, g_ptr_array_unref);
  g_clear_pointer (&self->setup, kiln_setup_free);
  g_clear_error (&self->error);
  g_free (self->noted_global);
  g_ptr_array_unref (self->choices);

  G_OBJECT_CLASS (kiln_setup_form_parent_class)->finalize (object);
}

static void
kiln_setup_form_class_init (KilnSetupFormClass *klass)
{
  static const char *const names[] = { "changed", "edited", "switched" };

  G_OBJECT_CLASS (klass)->finalize = kiln_setup_form_finalize;

  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                               NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_setup_form_init (KilnSetupForm *self)
{
  self->choices = g_ptr_array_new_null_terminated (1, g_free, TRUE);
}

KilnSetupForm *
kiln_setup_form_new (void)
{
  return g_object_new (KILN_TYPE_SETUP_FORM, NULL);
}

KilnProgram *
kiln_setup_form_get_program (KilnSetupForm *self)
{
  return self->program;
}

void
kiln_setup_form_set_program (KilnSetupForm *self, KilnProgram *program)
{
  if (g_set_object (&self->program, program))
    {
      g_clear_pointer (&self->signatures, g_ptr_array_unref);
      reload (self, TRUE);
    }
  else if (program != NULL && self->setup != NULL &&
           !g_str_equal (self->setup->folder,
                         kiln_project_get_folder (kiln_program_get_setups (program))))
    {
      /* It was saved elsewhere, and its paths start there now. */
      reload (self, TRUE);
    }
}

void
kiln_setup_form_set_signatures (KilnSetupForm *self, GPtrArray *signatures)
{
  g_autoptr (GPtrArray) old = self->signatures;

  self->signatures = signatures != NULL ? g_ptr_array_ref (signatures) : NULL;
  reload (self, FALSE);
}

const char *const *
kiln_setup_form_get_choices (KilnSetupForm *self)
{
  return (const char *const *) self->choices->pdata;
}

void
kiln_setup_form_choose (KilnSetupForm *self, const char *choice)
{
  kiln_program_choose_setup (self->program, choice);
  reload (self, FALSE);
}

const KilnSetup *
kiln_setup_form_get_setup (KilnSetupForm *self)
{
  return self->setup;
}

KilnSignature *
kiln_setup_form_get_signature (KilnSetupForm *self)
{
  return self->signature;
}

const char *
kiln_setup_form_get_error (KilnSetupForm *self)
{
  return self->error != NULL ? self->error->message : NULL;
}

KilnSetup *
kiln_setup_form_dup_launch (KilnSetupForm *self)
{
  KilnSetup *launch = kiln_setup_copy (self->setup);

  for (guint i = launch->arguments->len; self->signature != NULL && i-- > 0;)
    {
      const KilnBinding *argument = g_ptr_array_index (launch->arguments, i);
      guint index;

      if (!kiln_signature_find (self->signature, argument->name, &index, NULL))
        g_ptr_array_remove_index (launch->arguments, i);
    }
  return launch;
}

KilnSetup *
kiln_setup_form_dup_completed (KilnSetupForm *self)
{
  g_autoptr (KilnOptions) options = kiln_program_dup_options (self->program);
  g_autoptr (KilnSetup) launch = kiln_setup_form_dup_launch (self);

  if (self->noted_global != NULL)
    kiln_setup_set_text (&launch->global, self->noted_global);
  return kiln_setup_complete (launch, self->signature, options);
}

void
kiln_setup_form_note_global (KilnSetupForm *self, const char *global)
{
  g_autoptr (KilnSetup) completed = NULL;

  if (self->signature == NULL || self->setup->global != NULL)
    return;

  completed = kiln_setup_form_dup_completed (self);
  if (g_strcmp0 (completed->global, global) == 0)
    return;

  kiln_take_string (&self->noted_global, g_strdup (global));
  g_signal_emit (self, signals[CHANGED], 0);
}

void
kiln_setup_form_edit (KilnSetupForm *self, const KilnSetup *setup)
{
  g_autoptr (GError) error = NULL;

  if (!kiln_program_store_setup (self->program, setup, &error))
    {
      g_clear_error (&self->error);
      self->error = g_steal_pointer (&error);
      g_signal_emit (self, signals[CHANGED], 0);
      return;
    }
  g_clear_pointer (&self->noted_global, g_free);
  kiln_setup_form_choose (self, setup->name);
  g_signal_emit (self, signals[EDITED], 0);
}

gboolean
kiln_setup_form_duplicate (KilnSetupForm *self, const char *name, GError **error)
{
  g_autoptr (KilnSetup) copy = kiln_setup_copy (self->setup);

  kiln_setup_set_text (&copy->name, name);
  if (copy->name == NULL || find_choice (self, copy->name, NULL))
    {
      g_set_error_literal (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                           _ ("A set-up needs a name that no other set-up or kernel has."));
      return FALSE;
    }

  /* The original would no longer be listed for its kernel. */
  if (!kiln_program_store_setup (self->program, self->setup, error) ||
      !kiln_program_store_setup (self->program, copy, error))
    return FALSE;
  kiln_setup_form_choose (self, copy->name);
  return TRUE;
}

gboolean
kiln_setup_form_is_stored (KilnSetupForm *self)
{
  guint index;

  return self->setup != NULL && find_choice (self, self->setup->name, &index) &&
         index < self->n_stored;
}

void
kiln_setup_form_remove (KilnSetupForm *self)
{
  kiln_program_remove_setup (self->program, self->setup->name);
  kiln_program_choose_setup (self->program, self->setup->kernel);
  reload (self, TRUE);
}
