#include "config.h"

#include "workbench/runs/kiln-setup-form.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "core/run/kiln-defaults.h"
#include "workbench/runs/kiln-remedy.h"
#include "workbench/runs/kiln-setup-choice.h"

struct _KilnSetupForm
{
  GObject parent_instance;

  KilnProgram *program;
  GSignalGroup *program_signals;
  GPtrArray *signatures;
  KilnOptions *options;
  char *nearby_function;

  GPtrArray *choices;
  GPtrArray *kernels; /* for each choice, one of the signatures or NULL */
  guint n_stored;     /* of the choices */

  KilnSetup *setup;
  KilnSignature *signature; /* one of the signatures */
  char *noted_global;       /* until the set-up is edited */
  GError *error;
  KilnRemedy *remedy;
  GPtrArray *suiting; /* the last signatures among which the set-up had its kernel */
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

static KilnSignature *
find_kernel (KilnSetupForm *self, const char *name)
{
  return self->signatures != NULL ? kiln_signature_choose (self->signatures, name, NULL) : NULL;
}

/* Finds the first choice for the kernel @name, which may be NULL. */
static gboolean
find_choice_for (KilnSetupForm *self, const char *name, guint *index)
{
  KilnSignature *kernel = name != NULL ? find_kernel (self, name) : NULL;

  return kernel != NULL && g_ptr_array_find (self->kernels, kernel, index);
}

static void
add_choice (KilnSetupForm *self, const char *name, KilnSignature *kernel)
{
  g_ptr_array_add (self->choices, g_strdup (name));
  g_ptr_array_add (self->kernels, kernel);
}

static void
list_choices (KilnSetupForm *self)
{
  KilnProject *project = kiln_program_get_setups (self->program);
  g_auto (GStrv) names = kiln_project_dup_setups (project);

  for (gsize i = 0; names[i] != NULL; i++)
    {
      g_autoptr (KilnSetup) setup = kiln_project_dup_setup (project, names[i], NULL);

      add_choice (self, names[i], setup != NULL ? find_kernel (self, setup->kernel) : NULL);
    }
  self->n_stored = self->choices->len;

  for (guint i = 0; self->signatures != NULL && i < self->signatures->len; i++)
    {
      KilnSignature *kernel = g_ptr_array_index (self->signatures, i);

      if (!g_ptr_array_find (self->kernels, kernel, NULL) &&
          !find_choice (self, kernel->name, NULL))
        add_choice (self, kernel->name, kernel);
    }
}

static void
match_kernel (KilnSetupForm *self)
{
  g_autoptr (GPtrArray) candidates = g_ptr_array_new ();

  self->signature = kiln_signature_choose (self->signatures, self->setup->kernel, &self->error);
  if (self->signature != NULL)
    {
      g_clear_pointer (&self->suiting, g_ptr_array_unref);
      self->suiting = g_ptr_array_ref (self->signatures);
      self->remedy = kiln_remedy_new_for_arguments (self->setup, self->signature, &self->error);
      return;
    }

  /* A kernel that has a set-up of its own is not the one that was renamed. */
  for (guint i = 0; i < self->signatures->len; i++)
    {
      guint index;

      if (!g_ptr_array_find (self->kernels, self->signatures->pdata[i], &index) ||
          index >= self->n_stored)
        g_ptr_array_add (candidates, self->signatures->pdata[i]);
    }
  self->remedy = kiln_remedy_new_for_kernel (self->setup, candidates, self->suiting);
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
}

/* @shown is the name of the set-up that is on show, which a new kernel must not push aside. */
static guint
pick_choice (KilnSetupForm *self, const char *shown)
{
  guint index = 0;

  if (!find_choice (self, kiln_program_get_chosen_setup (self->program), &index) &&
      (self->n_stored > 0 || !find_choice_for (self, self->nearby_function, &index)))
    find_choice (self, shown, &index);
  return index;
}

static void
reload (KilnSetupForm *self, gboolean is_other)
{
  g_autoptr (KilnSetup) old = g_steal_pointer (&self->setup);

  self->signature = NULL;
  g_clear_error (&self->error);
  g_clear_pointer (&self->remedy, kiln_remedy_free);
  g_ptr_array_set_size (self->choices, 0);
  g_ptr_array_set_size (self->kernels, 0);
  if (self->program != NULL)
    list_choices (self);
  if (self->choices->len > 0)
    load_choice (self, pick_choice (self, old != NULL && !is_other ? old->name : NULL));

  is_other |= old != NULL && (self->setup == NULL || !g_str_equal (old->name, self->setup->name));
  if (is_other)
    {
      g_clear_pointer (&self->noted_global, g_free);
      g_clear_pointer (&self->suiting, g_ptr_array_unref);
    }
  if (self->setup != NULL && self->signatures != NULL && self->error == NULL)
    match_kernel (self);

  if (is_other)
    g_signal_emit (self, signals[SWITCHED], 0);
  g_signal_emit (self, signals[CHANGED], 0);
}

/* The paths of the set-ups start in another folder once the program has been saved there. */
static void
on_program_changed (KilnSetupForm *self)
{
  KilnProject *project = kiln_program_get_setups (self->program);

  if (self->setup != NULL && !g_str_equal (self->setup->folder, kiln_project_get_folder (project)))
    reload (self, TRUE);
}

static void
kiln_setup_form_finalize (GObject *object)
{
  KilnSetupForm *self = KILN_SETUP_FORM (object);

  g_object_unref (self->program_signals);
  g_clear_object (&self->program);
  g_clear_pointer (&self->signatures, g_ptr_array_unref);
  g_clear_pointer (&self->setup, kiln_setup_free);
  g_clear_error (&self->error);
  g_free (self->noted_global);
  g_free (self->nearby_function);
  g_clear_pointer (&self->options, kiln_options_free);
  g_clear_pointer (&self->remedy, kiln_remedy_free);
  g_clear_pointer (&self->suiting, g_ptr_array_unref);
  g_ptr_array_unref (self->choices);
  g_ptr_array_unref (self->kernels);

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
  self->kernels = g_ptr_array_new ();
  self->program_signals = g_signal_group_new (KILN_TYPE_PROGRAM);
  g_signal_group_connect_swapped (self->program_signals, "changed", G_CALLBACK (on_program_changed),
                                  self);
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
  if (!g_set_object (&self->program, program))
    return;

  g_signal_group_set_target (self->program_signals, program);
  g_clear_pointer (&self->signatures, g_ptr_array_unref);
  reload (self, TRUE);
}

void
kiln_setup_form_set_signatures (KilnSetupForm *self,
                                GPtrArray *signatures,
                                const KilnOptions *options)
{
  g_autoptr (GPtrArray) old = self->signatures;

  self->signatures = g_ptr_array_ref (signatures);
  g_clear_pointer (&self->options, kiln_options_free);
  self->options = kiln_options_copy (options);
  reload (self, FALSE);
}

GStrv
kiln_setup_form_dup_kernels (KilnSetupForm *self)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; self->signatures != NULL && i < self->signatures->len; i++)
    g_strv_builder_add (names, ((const KilnSignature *) self->signatures->pdata[i])->name);
  return g_strv_builder_end (names);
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

void
kiln_setup_form_set_nearby_function (KilnSetupForm *self, const char *name)
{
  if (g_strcmp0 (self->nearby_function, name) == 0)
    return;

  kiln_take_string (&self->nearby_function, g_strdup (name));
  reload (self, FALSE);
}

const char *
kiln_setup_form_get_offered_kernel (KilnSetupForm *self)
{
  guint index;

  return find_choice_for (self, self->nearby_function, &index) &&
                 self->kernels->pdata[index] != self->signature
             ? self->nearby_function
             : NULL;
}

void
kiln_setup_form_choose_kernel (KilnSetupForm *self, const char *kernel)
{
  guint index;

  if (find_choice_for (self, kernel, &index) && self->kernels->pdata[index] != self->signature)
    kiln_setup_form_choose (self, self->choices->pdata[index]);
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

const char *
kiln_setup_form_get_remedy (KilnSetupForm *self)
{
  return self->remedy != NULL ? self->remedy->label : NULL;
}

void
kiln_setup_form_apply_remedy (KilnSetupForm *self)
{
  g_autoptr (KilnRemedy) remedy = g_steal_pointer (&self->remedy);

  g_return_if_fail (remedy != NULL);

  if (self->signature == NULL)
    kiln_setup_form_give_to_kernel (self, remedy->mended->kernel);
  else
    kiln_setup_form_edit (self, remedy->mended);
}

/* A set-up that is called after its kernel takes the new name too. In a project it does not, since
 * scripts may ask for it by its name. */
static gboolean
takes_name_of (KilnSetupForm *self, const char *kernel)
{
  guint index;

  return kiln_program_get_project (self->program) == NULL &&
         g_strcmp0 (self->setup->name, self->setup->kernel) == 0 &&
         !(find_choice (self, kernel, &index) && index < self->n_stored);
}

void
kiln_setup_form_give_to_kernel (KilnSetupForm *self, const char *kernel)
{
  g_autoptr (KilnSetup) setup = kiln_setup_copy (self->setup);

  kiln_setup_set_text (&setup->kernel, kernel);
  if (takes_name_of (self, kernel))
    {
      kiln_setup_set_text (&setup->name, kernel);
      kiln_program_remove_setup (self->program, self->setup->name);
    }
  kiln_setup_form_edit (self, setup);
}

KilnSetup *
kiln_setup_form_dup_launch (KilnSetupForm *self, GError **error)
{
  KilnProject *project = kiln_program_get_setups (self->program);
  g_autoptr (GPtrArray) chosen = NULL;

  if (!kiln_setup_form_is_stored (self))
    return kiln_project_check (project, error) ? kiln_setup_copy (self->setup) : NULL;

  chosen = kiln_choose_setups (project, (const char *[]){ self->setup->name, NULL },
                               (const char *[]){ NULL }, NULL, error);
  return chosen != NULL ? g_ptr_array_steal_index (chosen, 0) : NULL;
}

KilnSetup *
kiln_setup_form_dup_completed (KilnSetupForm *self)
{
  g_autoptr (KilnSetup) launch = kiln_setup_copy (self->setup);

  if (self->noted_global != NULL)
    kiln_setup_set_text (&launch->global, self->noted_global);
  return kiln_setup_complete (launch, self->signature, self->options);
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
