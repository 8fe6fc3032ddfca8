#include "core/run/kiln-defaults.h"
#include "workbench/runs/kiln-setup-form-private.h"
#include "workbench/runs/sequences/kiln-sequence-edits.h"
#include "workbench/runs/sequences/kiln-setup-programs.h"

static guint
get_index (guint step)
{
  return step == KILN_WHOLE_RUN ? 0 : step;
}

KilnSetup *
kiln_setup_get_part (const KilnSetup *setup, guint step)
{
  return step == KILN_WHOLE_RUN ? (KilnSetup *) setup : setup->steps->pdata[step];
}

static const char *
get_kernel_name (KilnSetupForm *self, guint step)
{
  const char *kernel = kiln_setup_get_part (self->setup, step)->kernel;

  return kernel != NULL ? kernel : self->setup->kernel;
}

static gboolean
has_kernel (const ProgramKernels *kernels, const char *name)
{
  return kernels->signatures != NULL &&
         kiln_signature_choose (kernels->signatures, name, NULL) != NULL;
}

const char *
kiln_setup_form_get_program_name (KilnSetupForm *self, guint step)
{
  GHashTableIter iter;
  gpointer name, kernels;

  g_hash_table_iter_init (&iter, self->others);
  if (kiln_setup_leaves_program_open (self->setup, get_index (step), self->program) &&
      !has_kernel (&self->own, get_kernel_name (self, step)))
    while (g_hash_table_iter_next (&iter, &name, &kernels))
      if (has_kernel (kernels, get_kernel_name (self, step)))
        return name;
  return kiln_setup_get_program_name (self->setup, get_index (step), self->program);
}

const ProgramKernels *
kiln_setup_form_find_kernels (KilnSetupForm *self, guint step)
{
  const char *name;

  if (self->setup == NULL)
    return NULL;

  name = kiln_setup_form_get_program_name (self, step);
  if (self->own.signatures != NULL && g_str_equal (name, kiln_program_get_name (self->program)))
    return &self->own;
  return g_hash_table_lookup (self->others, name);
}

gboolean
kiln_setup_form_lacks_signatures (KilnSetupForm *self)
{
  for (guint i = 0; self->setup != NULL && i < kiln_setup_count_steps (self->setup); i++)
    if (kiln_setup_form_find_kernels (self, i) == NULL)
      return TRUE;
  return FALSE;
}

GStrv
kiln_setup_form_dup_kernels (KilnSetupForm *self, guint step)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  const ProgramKernels *kernels = kiln_setup_form_find_kernels (self, step);

  for (guint i = 0; kernels != NULL && i < kernels->signatures->len; i++)
    g_strv_builder_add (names, ((const KilnSignature *) kernels->signatures->pdata[i])->name);
  return g_strv_builder_end (names);
}

KilnSignature *
kiln_setup_form_find_signature (KilnSetupForm *self, guint step, GError **error)
{
  const ProgramKernels *kernels = kiln_setup_form_find_kernels (self, step);

  if (kernels == NULL || step == KILN_WHOLE_RUN)
    return kernels != NULL ? self->signature : NULL;
  return kiln_signature_choose (kernels->signatures, get_kernel_name (self, step), error);
}

gboolean
kiln_setup_form_launches (KilnSetupForm *self, const KilnSignature *kernel)
{
  for (guint i = 0; self->setup != NULL && i < self->setup->steps->len; i++)
    if (kiln_setup_form_find_signature (self, i, NULL) == kernel)
      return TRUE;
  return kernel == self->signature;
}

KilnSetup *
kiln_setup_form_dup_completed (KilnSetupForm *self, guint step)
{
  const KilnSignature *signature = kiln_setup_form_find_signature (self, step, NULL);
  g_autoptr (KilnSetup) launch = NULL;
  const char *noted;

  if (signature == NULL)
    return NULL;

  launch = kiln_setup_dup_launch (self->setup, get_index (step), signature);
  noted = get_index (step) < self->noted_globals->len ? self->noted_globals->pdata[get_index (step)]
                                                      : NULL;
  if (launch->global == NULL)
    launch->global = g_strdup (noted);
  return kiln_setup_complete (launch, signature,
                              kiln_setup_form_find_kernels (self, step)->options);
}

void
kiln_setup_form_note_sizes (KilnSetupForm *self, const KilnRun *run)
{
  gboolean are_new = FALSE;

  g_ptr_array_set_size (self->noted_globals, (int) run->steps->len);
  for (guint i = 0; i < self->noted_globals->len; i++)
    {
      const char *global = ((const KilnRunStep *) run->steps->pdata[i])->setup->global;

      are_new |= g_strcmp0 (global, self->noted_globals->pdata[i]) != 0;
      kiln_setup_set_text ((char **) &self->noted_globals->pdata[i], global);
    }
  if (are_new)
    g_signal_emit_by_name (self, "changed");
}

static void
add_name (GPtrArray *names, const char *name)
{
  if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
    g_ptr_array_add (names, g_strdup (name));
}

/* Adds the bindings that no parameter of @signature, which may be NULL, accounts for. */
static void
add_strays (GPtrArray *names, GPtrArray *bindings, const KilnSignature *signature)
{
  for (guint i = 0; i < bindings->len; i++)
    {
      const char *name = ((const KilnBinding *) bindings->pdata[i])->name;
      guint index;

      add_name (names, signature != NULL && kiln_signature_find (signature, name, &index, NULL)
                           ? signature->parameters[index].name
                           : name);
    }
}

GPtrArray *
kiln_setup_form_list_arguments (KilnSetupForm *self, guint step)
{
  const KilnSignature *signature = kiln_setup_form_find_signature (self, step, NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; signature != NULL && i < signature->n_parameters; i++)
    add_name (names, signature->parameters[i].name);
  add_strays (names, kiln_setup_get_part (self->setup, step)->arguments, signature);
  return names;
}

/* Whether a named buffer or a parameter of a later step has the first claim to a @name. */
static gboolean
is_taken (KilnSetupForm *self, guint step, const char *name)
{
  for (guint i = get_index (step) + 1; i < self->setup->steps->len; i++)
    {
      const KilnSignature *later = kiln_setup_form_find_signature (self, i, NULL);

      if (later != NULL && kiln_signature_find (later, name, &(guint){ 0 }, NULL))
        return TRUE;
    }
  return kiln_bindings_lookup (self->setup->buffers, name) != NULL;
}

static void
add_outputs (KilnSetupForm *self, guint step, GPtrArray *names)
{
  const KilnSignature *signature = kiln_setup_form_find_signature (self, step, NULL);
  g_autoptr (KilnSetup) launch = kiln_setup_dup_launch (self->setup, get_index (step), signature);

  for (guint i = 0; signature != NULL && i < signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &signature->parameters[i];
      const KilnBinding *given = kiln_bindings_find (launch->arguments, parameter->name, i);
      g_autofree char *numbered = g_strdup_printf ("%u.%s", launch->number, parameter->name);
      g_autofree char *buffer = given != NULL ? kiln_binding_dup_buffer (given) : NULL;

      if (!kiln_parameter_is_memory (parameter) || parameter->is_read_only)
        continue;
      if (buffer != NULL && kiln_bindings_lookup (self->setup->buffers, buffer) != NULL)
        add_name (names, buffer);
      else if (buffer == NULL && (given == NULL || !g_str_equal (given->value, "null")))
        add_name (names, is_taken (self, step, parameter->name) ? numbered : parameter->name);
    }
}

GPtrArray *
kiln_setup_form_list_outputs (KilnSetupForm *self)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  /* A swap gives a result to a name that no kernel writes. */
  if (self->setup->swap != NULL)
    add_strays (names, self->setup->buffers, NULL);
  if (self->setup->steps->len == 0)
    add_outputs (self, KILN_WHOLE_RUN, names);
  for (guint i = 0; i < self->setup->steps->len; i++)
    add_outputs (self, i, names);

  /* Dropping these unseen could turn a wrong result into a right one. */
  add_strays (names, self->setup->expectations, self->signature);
  add_strays (names, self->setup->tolerances, self->signature);
  return names;
}

void
kiln_setup_form_begin_sequence (KilnSetupForm *self)
{
  g_autoptr (KilnSetup) setup = kiln_setup_copy (self->setup);
  g_autoptr (KilnSetup) completed = kiln_setup_form_dup_completed (self, KILN_WHOLE_RUN);

  g_return_if_fail (completed != NULL);

  kiln_sequence_begin (setup, self->signature, completed);
  kiln_setup_form_edit (self, setup);
}

/* Of the kernels that no step launches yet, the first in the source is the likeliest to come next.
 */
static const KilnSignature *
pick_kernel (KilnSetupForm *self, const ProgramKernels *kernels)
{
  const KilnSignature *first = NULL;

  for (guint i = 0; i < kernels->signatures->len; i++)
    {
      const KilnSignature *kernel = kernels->signatures->pdata[i];

      if (!kiln_setup_form_launches (self, kernel) &&
          (first == NULL || kernel->offset < first->offset))
        first = kernel;
    }
  return first;
}

void
kiln_setup_form_add_step (KilnSetupForm *self)
{
  guint last = self->setup->steps->len > 0 ? self->setup->steps->len - 1 : KILN_WHOLE_RUN;
  const ProgramKernels *kernels = kiln_setup_form_find_kernels (self, last);
  const KilnSignature *kernel = kernels != NULL ? pick_kernel (self, kernels) : NULL;
  g_autoptr (KilnSetup) setup = kiln_setup_copy (self->setup);

  if (kernel == NULL)
    kernel = kiln_setup_form_find_signature (self, last, NULL);
  kiln_sequence_append_step (setup);
  if (kernel != NULL)
    kiln_sequence_set_kernel (setup, setup->steps->len - 1, kernel);
  kiln_setup_form_edit (self, setup);
}

void
kiln_setup_form_set_step_kernel (KilnSetupForm *self, guint step, const char *kernel)
{
  const ProgramKernels *kernels = kiln_setup_form_find_kernels (self, step);
  const KilnSignature *signature =
      kernels != NULL ? kiln_signature_choose (kernels->signatures, kernel, NULL) : NULL;
  g_autoptr (KilnSetup) setup = kiln_setup_copy (self->setup);

  if (signature == NULL)
    return;
  kiln_sequence_set_kernel (setup, step, signature);
  kiln_setup_form_edit (self, setup);
}

/* The new program may not have been built yet. Without a name, its kernel is its only one. */
void
kiln_setup_form_set_step_program (KilnSetupForm *self, guint step, const char *program)
{
  g_autoptr (KilnSetup) setup = kiln_setup_copy (self->setup);
  KilnSetup *part = kiln_setup_get_part (setup, step);

  kiln_setup_set_text (&part->program, g_strcmp0 (program, setup->program) != 0 ? program : NULL);
  g_clear_pointer (&part->kernel, g_free);
  kiln_setup_form_edit (self, setup);
}
