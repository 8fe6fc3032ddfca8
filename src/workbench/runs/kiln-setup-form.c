#include "config.h"

#include "workbench/runs/kiln-setup-form.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "core/project/kiln-capture-keys.h"
#include "workbench/runs/kiln-setup-choice.h"
#include "workbench/runs/kiln-setup-form-private.h"
#include "workbench/runs/sequences/kiln-setup-programs.h"

G_DEFINE_FINAL_TYPE (KilnSetupForm, kiln_setup_form, G_TYPE_OBJECT)

enum
{
  CHANGED,
  EDITED,
  SWITCHED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
kernels_clear (ProgramKernels *kernels)
{
  g_clear_pointer (&kernels->signatures, g_ptr_array_unref);
  g_clear_pointer (&kernels->options, kiln_options_free);
}

static void
kernels_free (gpointer kernels)
{
  kernels_clear (kernels);
  g_free (kernels);
}

static gboolean
find_choice (KilnSetupForm *self, const char *name, guint *index)
{
  return name != NULL && g_ptr_array_find_with_equal_func (self->choices, name, g_str_equal, index);
}

static KilnSignature *
find_kernel (KilnSetupForm *self, const char *name)
{
  return self->own.signatures != NULL ? kiln_signature_choose (self->own.signatures, name, NULL)
                                      : NULL;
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

/* A sequence stands in for the kernel that it is called after, and for no other. */
static KilnSignature *
find_kernel_of (KilnSetupForm *self, const KilnSetup *setup)
{
  return find_kernel (self, setup->steps->len > 0 ? setup->name : setup->kernel);
}

/* Another program's set-up may have the kernel's name. */
static void
add_kernel_choice (KilnSetupForm *self, KilnSignature *kernel, GStrv stored)
{
  g_autofree char *longer =
      g_strdup_printf ("%s (%s)", kernel->name, kiln_program_get_name (self->program));
  const char *name = g_strv_contains ((const char *const *) stored, kernel->name)
                         ? g_strdelimit (longer, "[]", '_')
                         : kernel->name;

  if (!g_ptr_array_find (self->kernels, kernel, NULL) && !find_choice (self, kernel->name, NULL) &&
      !g_strv_contains ((const char *const *) stored, name))
    add_choice (self, name, kernel);
}

static void
add_stored_choice (KilnSetupForm *self, const char *name, gboolean is_shown)
{
  g_autoptr (KilnSetup) setup =
      kiln_project_dup_setup (kiln_program_get_setups (self->program), name, NULL);

  if (setup == NULL || is_shown || kiln_setup_is_for (setup, self->program, self->own.signatures))
    add_choice (self, name, setup != NULL ? find_kernel_of (self, setup) : NULL);
}

/* A capture has too many set-ups to read them all at every change, but it lists their programs and
 * kernels. Those that the user has had on show may have been edited since, and are left out. */
static void
index_launches (KilnSetupForm *self)
{
  KilnCapture *capture = self->program != NULL
                             ? kiln_project_get_capture (kiln_program_get_setups (self->program))
                             : NULL;

  if (capture == self->capture)
    return;

  g_hash_table_remove_all (self->launches);
  g_clear_pointer (&self->capture, kiln_capture_unref);
  self->capture = capture != NULL ? kiln_capture_ref (capture) : NULL;
  for (guint i = 0; capture != NULL && i < capture->launches->len; i++)
    {
      KilnRecordedLaunch *launch = capture->launches->pdata[i];

      if (launch->program != NULL)
        g_hash_table_insert (self->launches, launch->setup, launch);
    }
}

/* @shown is the name of the set-up that is on show, which stays even if an edit takes it to another
 * program. */
static void
list_choices (KilnSetupForm *self, const char *shown)
{
  KilnProject *project = kiln_program_get_setups (self->program);
  g_auto (GStrv) names = kiln_project_dup_setups (project);

  for (gsize i = 0; names[i] != NULL; i++)
    {
      const KilnRecordedLaunch *launch = g_hash_table_lookup (self->launches, names[i]);

      if (launch == NULL)
        add_stored_choice (self, names[i], g_strcmp0 (names[i], shown) == 0);
      else if (g_str_equal (launch->program, kiln_program_get_name (self->program)))
        add_choice (self, names[i], find_kernel (self, launch->kernel));
    }
  self->n_stored = self->choices->len;

  for (guint i = 0; self->own.signatures != NULL && i < self->own.signatures->len; i++)
    add_kernel_choice (self, self->own.signatures->pdata[i], names);
}

static void
match_kernel (KilnSetupForm *self, GPtrArray *signatures)
{
  g_autoptr (GPtrArray) candidates = g_ptr_array_new ();

  self->signature = kiln_signature_choose (signatures, self->setup->kernel, &self->error);
  if (self->signature != NULL)
    {
      g_clear_pointer (&self->suiting, g_ptr_array_unref);
      self->suiting = g_ptr_array_ref (signatures);
      self->remedy = kiln_remedy_new_for_arguments (self->setup, self->signature, &self->error);
      return;
    }

  /* A kernel that has a set-up of its own is not the one that was renamed. */
  for (guint i = 0; i < signatures->len; i++)
    {
      guint index;

      if (!g_ptr_array_find (self->kernels, signatures->pdata[i], &index) ||
          index >= self->n_stored)
        g_ptr_array_add (candidates, signatures->pdata[i]);
    }
  self->remedy = kiln_remedy_new_for_kernel (self->setup, candidates, self->suiting);
}

static void
load_choice (KilnSetupForm *self, guint index)
{
  KilnProject *project = kiln_program_get_setups (self->program);
  const char *name = g_ptr_array_index (self->choices, index);
  const KilnSignature *kernel = g_ptr_array_index (self->kernels, index);

  if (index < self->n_stored)
    self->setup = kiln_project_dup_setup (project, name, &self->error);
  if (self->setup == NULL)
    {
      self->setup = kiln_setup_new ();
      self->setup->name = g_strdup (name);
      self->setup->kernel = g_strdup (kernel != NULL ? kernel->name : name);
      self->setup->program = g_strdup (kiln_program_get_name_for_setup (self->program));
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
  const char *shown = old != NULL && !is_other ? old->name : NULL;
  const ProgramKernels *kernels;

  self->signature = NULL;
  g_clear_error (&self->error);
  g_clear_pointer (&self->remedy, kiln_remedy_free);
  g_ptr_array_set_size (self->choices, 0);
  g_ptr_array_set_size (self->kernels, 0);
  index_launches (self);
  if (old != NULL && !is_other)
    g_hash_table_remove (self->launches, old->name);
  if (self->program != NULL)
    list_choices (self, shown);
  if (self->choices->len > 0)
    load_choice (self, pick_choice (self, shown));

  is_other |= old != NULL && (self->setup == NULL || !g_str_equal (old->name, self->setup->name));
  if (is_other)
    {
      g_ptr_array_set_size (self->noted_globals, 0);
      g_clear_pointer (&self->suiting, g_ptr_array_unref);
    }
  kernels = kiln_setup_form_find_kernels (self, KILN_WHOLE_RUN);
  if (kernels != NULL && self->setup->steps->len == 0 && self->error == NULL)
    match_kernel (self, kernels->signatures);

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
  kernels_clear (&self->own);
  g_hash_table_unref (self->others);
  g_clear_pointer (&self->setup, kiln_setup_free);
  g_clear_error (&self->error);
  g_ptr_array_unref (self->noted_globals);
  g_free (self->nearby_function);
  g_clear_pointer (&self->remedy, kiln_remedy_free);
  g_clear_pointer (&self->suiting, g_ptr_array_unref);
  g_ptr_array_unref (self->choices);
  g_ptr_array_unref (self->kernels);
  g_hash_table_unref (self->launches);
  g_clear_pointer (&self->capture, kiln_capture_unref);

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
  self->launches = g_hash_table_new (g_str_hash, g_str_equal);
  self->noted_globals = g_ptr_array_new_with_free_func (g_free);
  self->others = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, kernels_free);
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

static void
put_other (KilnSetupForm *self, const char *program, ProgramKernels kernels)
{
  g_hash_table_insert (self->others, g_strdup (program), g_memdup2 (&kernels, sizeof kernels));
}

gboolean
kiln_setup_form_stays_with (KilnSetupForm *self, KilnProgram *program)
{
  const ProgramKernels *kernels =
      program != NULL ? g_hash_table_lookup (self->others, kiln_program_get_name (program)) : NULL;

  return program != NULL && self->program != NULL && self->setup != NULL &&
         kiln_program_get_owner (program) == kiln_program_get_owner (self->program) &&
         kiln_setup_form_is_stored (self) &&
         kiln_setup_is_for (self->setup, program, kernels != NULL ? kernels->signatures : NULL);
}

void
kiln_setup_form_set_program (KilnSetupForm *self, KilnProgram *program)
{
  gboolean stays;

  if (self->program == program)
    return;

  stays = kiln_setup_form_stays_with (self, program);
  if (!stays)
    g_hash_table_remove_all (self->others);
  else if (self->own.signatures != NULL)
    put_other (self, kiln_program_get_name (self->program),
               (ProgramKernels){ g_steal_pointer (&self->own.signatures),
                                 g_steal_pointer (&self->own.options) });
  kernels_clear (&self->own);

  g_set_object (&self->program, program);
  g_signal_group_set_target (self->program_signals, program);
  if (stays)
    kiln_program_choose_setup (program, self->setup->name);
  reload (self, !stays);
}

void
kiln_setup_form_set_signatures (KilnSetupForm *self,
                                GPtrArray *signatures,
                                const KilnOptions *options)
{
  ProgramKernels old = self->own;

  self->own = (ProgramKernels){ g_ptr_array_ref (signatures), kiln_options_copy (options) };
  reload (self, FALSE);
  kernels_clear (&old);
}

void
kiln_setup_form_set_other_signatures (KilnSetupForm *self,
                                      const char *program,
                                      GPtrArray *signatures,
                                      const KilnOptions *options)
{
  put_other (self, program,
             (ProgramKernels){ g_ptr_array_ref (signatures), kiln_options_copy (options) });
  reload (self, FALSE);
}

gboolean
kiln_setup_form_has_other_signatures (KilnSetupForm *self,
                                      const char *program,
                                      const KilnOptions *options)
{
  const ProgramKernels *kernels = g_hash_table_lookup (self->others, program);

  return kernels != NULL && kiln_options_equal (kernels->options, options);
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
                 !kiln_setup_form_launches (self, self->kernels->pdata[index])
             ? self->nearby_function
             : NULL;
}

void
kiln_setup_form_choose_kernel (KilnSetupForm *self, const char *kernel)
{
  guint index;

  if (find_choice_for (self, kernel, &index) &&
      !kiln_setup_form_launches (self, self->kernels->pdata[index]))
    kiln_setup_form_choose (self, self->choices->pdata[index]);
}

const KilnSetup *
kiln_setup_form_get_setup (KilnSetupForm *self)
{
  return self->setup;
}

gboolean
kiln_setup_form_is_recorded (KilnSetupForm *self)
{
  return self->setup != NULL && kiln_setup_get_recording (self->setup).number > 0;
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
  g_ptr_array_set_size (self->noted_globals, 0);
  kiln_setup_form_choose (self, setup->name);
  g_signal_emit (self, signals[EDITED], 0);
}

static KilnSetup *
copy_as (KilnSetupForm *self, const char *name, GError **error)
{
  g_autoptr (KilnSetup) copy = kiln_setup_copy (self->setup);
  g_auto (GStrv) stored = kiln_project_dup_setups (kiln_program_get_setups (self->program));

  kiln_setup_set_text (&copy->name, name);
  if (copy->name != NULL && !find_choice (self, copy->name, NULL) &&
      !g_strv_contains ((const char *const *) stored, copy->name))
    return g_steal_pointer (&copy);

  g_set_error_literal (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                       _ ("A set-up needs a name that no other set-up or kernel has."));
  return NULL;
}

gboolean
kiln_setup_form_duplicate (KilnSetupForm *self, const char *name, GError **error)
{
  g_autoptr (KilnSetup) copy = copy_as (self, name, error);

  /* The original would no longer be listed for its kernel. */
  if (copy == NULL || !kiln_program_store_setup (self->program, self->setup, error) ||
      !kiln_program_store_setup (self->program, copy, error))
    return FALSE;
  kiln_setup_form_choose (self, copy->name);
  return TRUE;
}

gboolean
kiln_setup_form_rename (KilnSetupForm *self, const char *name, GError **error)
{
  g_autoptr (KilnSetup) copy = copy_as (self, name, error);

  if (copy == NULL || !kiln_program_store_setup (self->program, copy, error))
    return FALSE;
  kiln_program_remove_setup (self->program, self->setup->name);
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
