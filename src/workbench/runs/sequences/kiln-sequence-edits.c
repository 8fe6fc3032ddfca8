#include "config.h"

#include "workbench/runs/sequences/kiln-sequence-edits.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

/* The indices of the first and the last step of a loop. It is empty if @first > @last. */
typedef struct
{
  guint first;
  guint last;
} Loop;

char *
kiln_binding_dup_buffer (const KilnBinding *self)
{
  return self->value[0] == '&'
             ? g_strndup (self->value + 1, strspn (self->value + 1, NAME_CHARACTERS))
             : NULL;
}

gboolean
kiln_sequence_is_begun (const KilnSetup *self)
{
  return kiln_setup_is_sequence (self) || self->buffers->len > 0 || self->swap != NULL ||
         self->loop != NULL;
}

static void
give_buffer (GPtrArray *arguments, const char *parameter, const char *buffer)
{
  g_autofree char *value = g_strconcat ("&", buffer, NULL);

  kiln_bindings_set (arguments, parameter, NULL, value);
}

/* The run keeps its program, since that is where the set-up is listed. */
static void
make_first_step (KilnSetup *self)
{
  KilnSetup *step = kiln_setup_add_step (self);

  step->kernel = g_steal_pointer (&self->kernel);
  step->global = g_steal_pointer (&self->global);
  step->local = g_steal_pointer (&self->local);
  step->offset = g_steal_pointer (&self->offset);
  while (self->arguments->len > 0)
    g_ptr_array_add (step->arguments, g_ptr_array_steal_index (self->arguments, 0));
}

char *
kiln_sequence_dup_default (const char *value)
{
  return g_strndup (value, strcspn (value, ":"));
}

void
kiln_sequence_begin (KilnSetup *self, const KilnSignature *signature, const KilnSetup *completed)
{
  KilnSetup *step;

  g_return_if_fail (self->steps->len == 0);

  make_first_step (self);
  step = self->steps->pdata[0];
  kiln_setup_set_text (&step->kernel, signature->name);
  for (guint i = 0; i < signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &signature->parameters[i];
      const KilnBinding *given = kiln_bindings_find (completed->arguments, parameter->name, i);
      g_autofree char *value = NULL;

      if (!kiln_parameter_is_memory (parameter) || given == NULL || given->value[0] == '&' ||
          g_str_equal (given->value, "null") ||
          !kiln_sequence_check_buffer_name (self, parameter->name, NULL))
        continue;
      value = kiln_bindings_find (step->arguments, parameter->name, i) != NULL
                  ? g_strdup (given->value)
                  : kiln_sequence_dup_default (given->value);
      kiln_bindings_set (self->buffers, parameter->name, given->type, value);
      give_buffer (step->arguments, given->name, parameter->name);
    }
}

static void
rename_binding (GPtrArray *bindings, const char *old_name, const char *name)
{
  KilnBinding *binding = (KilnBinding *) kiln_bindings_lookup (bindings, old_name);

  if (binding != NULL)
    kiln_take_string (&binding->name, g_strdup (name));
}

/* An output that is named after a buffer gets the name of the first of @arguments that has it. */
static void
name_outputs_after (GPtrArray *bindings, const GPtrArray *arguments)
{
  for (guint i = 0; i < bindings->len; i++)
    for (guint j = 0; j < arguments->len; j++)
      {
        KilnBinding *output = bindings->pdata[i];
        const KilnBinding *argument = arguments->pdata[j];
        g_autofree char *buffer = kiln_binding_dup_buffer (argument);

        if (g_strcmp0 (buffer, output->name) == 0)
          {
            kiln_take_string (&output->name, g_strdup (argument->name));
            break;
          }
      }
}

void
kiln_sequence_end (KilnSetup *self)
{
  g_autoptr (KilnSetup) launch = kiln_setup_dup_launch (self, 0, NULL);

  g_return_if_fail (self->steps->len <= 1);

  kiln_setup_set_text (&self->program, launch->program);
  kiln_setup_set_text (&self->kernel, launch->kernel);
  kiln_setup_set_text (&self->global, launch->global);
  kiln_setup_set_text (&self->local, launch->local);
  kiln_setup_set_text (&self->offset, launch->offset);
  for (guint i = 0; i < launch->arguments->len; i++)
    {
      const KilnBinding *argument = launch->arguments->pdata[i];
      g_autofree char *name = kiln_binding_dup_buffer (argument);
      const KilnBinding *buffer = name != NULL ? kiln_bindings_lookup (self->buffers, name) : NULL;
      const KilnBinding *value = buffer != NULL ? buffer : argument;

      kiln_bindings_set (self->arguments, argument->name, value->type, value->value);
    }
  name_outputs_after (self->expectations, launch->arguments);
  name_outputs_after (self->tolerances, launch->arguments);

  g_ptr_array_set_size (self->steps, 0);
  g_ptr_array_set_size (self->buffers, 0);
  g_clear_pointer (&self->rounds, g_free);
  g_clear_pointer (&self->loop, g_free);
  g_clear_pointer (&self->swap, g_free);
}

/* Returns FALSE if the set-up has no loop that can be read, which is then left as it is. */
static gboolean
find_loop (const KilnSetup *self, Loop *loop)
{
  g_auto (GStrv) ends = self->loop != NULL ? g_strsplit (self->loop, "-", 2) : NULL;
  guint64 first, last;

  if (ends == NULL ||
      !g_ascii_string_to_unsigned (g_strstrip (ends[0]), 10, 0, G_MAXUINT, &first, NULL) ||
      !g_ascii_string_to_unsigned (g_strstrip (ends[ends[1] != NULL]), 10, 0, G_MAXUINT, &last,
                                   NULL))
    return FALSE;

  *loop = (Loop){ G_MAXUINT, 0 };
  for (guint i = 0; i < self->steps->len; i++)
    if (kiln_setup_get_step (self, i)->number >= first &&
        kiln_setup_get_step (self, i)->number <= last)
      *loop = (Loop){ MIN (loop->first, i), i };
  return TRUE;
}

/* Without its loop, a sequence would repeat the steps that were to run only once. */
static void
set_loop (KilnSetup *self, Loop loop)
{
  if (loop.first > loop.last)
    {
      g_clear_pointer (&self->loop, g_free);
      g_clear_pointer (&self->rounds, g_free);
      g_clear_pointer (&self->swap, g_free);
    }
  else if (loop.first == loop.last)
    kiln_take_string (&self->loop, g_strdup_printf ("%u", loop.first + 1));
  else
    kiln_take_string (&self->loop, g_strdup_printf ("%u-%u", loop.first + 1, loop.last + 1));
}

/* An output such as "2.out" follows its step, or goes with it. */
static void
renumber_outputs (const KilnSetup *self, GPtrArray *bindings)
{
  for (guint i = bindings->len; i-- > 0;)
    {
      KilnBinding *binding = bindings->pdata[i];
      char *rest;
      guint64 number = g_ascii_strtoull (binding->name, &rest, 10);
      guint index = 0;

      if (rest == binding->name || *rest != '.')
        continue;
      while (index < self->steps->len && kiln_setup_get_step (self, index)->number != number)
        index++;
      if (index < self->steps->len)
        kiln_take_string (&binding->name, g_strdup_printf ("%u%s", index + 1, rest));
      else
        g_ptr_array_remove_index (bindings, i);
    }
}

/* The steps still have their old numbers. A @loop of NULL is the one that those numbers give. */
static void
renumber (KilnSetup *self, const Loop *loop)
{
  Loop found;

  if (loop != NULL)
    set_loop (self, *loop);
  else if (find_loop (self, &found))
    set_loop (self, found);

  renumber_outputs (self, self->expectations);
  renumber_outputs (self, self->tolerances);
  for (guint i = 0; i < self->steps->len; i++)
    ((KilnSetup *) self->steps->pdata[i])->number = i + 1;
}

void
kiln_sequence_append_step (KilnSetup *self)
{
  const KilnSetup *last;
  KilnSetup *step;

  if (self->steps->len == 0)
    make_first_step (self);
  last = self->steps->pdata[self->steps->len - 1];
  step = kiln_setup_add_step (self);
  step->program = g_strdup (last->program);
  step->global = g_strdup (last->global);
  step->local = g_strdup (last->local);
}

void
kiln_sequence_copy_step (KilnSetup *self, guint index)
{
  g_ptr_array_insert (self->steps, (int) index + 1, kiln_setup_copy (self->steps->pdata[index]));
  renumber (self, NULL);
}

void
kiln_sequence_remove_step (KilnSetup *self, guint index)
{
  g_ptr_array_remove_index (self->steps, index);
  renumber (self, NULL);
}

void
kiln_sequence_exchange_steps (KilnSetup *self, guint index)
{
  Loop loop;
  gboolean has_loop = find_loop (self, &loop);

  g_ptr_array_insert (self->steps, (int) index + 1, g_ptr_array_steal_index (self->steps, index));
  renumber (self, has_loop ? &loop : NULL);
}

void
kiln_sequence_set_kernel (KilnSetup *self, guint index, const KilnSignature *signature)
{
  KilnSetup *step = self->steps->pdata[index];

  /* What was bound by its name alone goes with its parameter. What the user typed stays. */
  for (guint i = step->arguments->len; i-- > 0;)
    {
      const KilnBinding *argument = step->arguments->pdata[i];

      if (argument->value[0] == '&' && g_str_equal (argument->value + 1, argument->name) &&
          !kiln_signature_find (signature, argument->name, &(guint){ 0 }, NULL))
        g_ptr_array_remove_index (step->arguments, i);
    }

  kiln_setup_set_text (&step->kernel, signature->name);
  for (guint i = 0; i < signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &signature->parameters[i];

      if (kiln_parameter_is_memory (parameter) &&
          kiln_bindings_lookup (self->buffers, parameter->name) != NULL &&
          kiln_bindings_find (step->arguments, parameter->name, i) == NULL &&
          kiln_bindings_find (self->arguments, parameter->name, i) == NULL)
        give_buffer (step->arguments, parameter->name, parameter->name);
    }
}

gboolean
kiln_sequence_check_buffer_name (const KilnSetup *self, const char *name, GError **error)
{
  if (*name == '\0' || g_ascii_isdigit (*name) || name[strspn (name, NAME_CHARACTERS)] != '\0')
    g_set_error_literal (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                         _ ("A buffer is named like a variable, with letters, digits and “_”."));
  else if (kiln_bindings_lookup (self->buffers, name) != NULL)
    g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP, _ ("There is a buffer “%s” already."),
                 name);
  else
    return TRUE;
  return FALSE;
}

char *
kiln_sequence_dup_free_name (const KilnSetup *self, const char *stem)
{
  const char *start = g_ascii_isdigit (*stem) ? "buffer" : "";
  char *name = g_strconcat (start, stem, NULL);

  for (guint number = 2; kiln_bindings_lookup (self->buffers, name) != NULL; number++)
    kiln_take_string (&name, g_strdup_printf ("%s%s%u", start, stem, number));
  return name;
}

/* In these three, a @name of NULL removes what names the buffer. */
static void
rename_in_arguments (GPtrArray *arguments, const char *old_name, const char *name)
{
  for (guint i = arguments->len; i-- > 0;)
    {
      KilnBinding *argument = arguments->pdata[i];
      g_autofree char *buffer = kiln_binding_dup_buffer (argument);

      if (g_strcmp0 (buffer, old_name) != 0)
        continue;
      if (name != NULL)
        kiln_take_string (&argument->value,
                          g_strconcat ("&", name, argument->value + 1 + strlen (old_name), NULL));
      else
        g_ptr_array_remove_index (arguments, i);
    }
}

static void
rename_in_swap (KilnSetup *self, const char *old_name, const char *name)
{
  g_auto (GStrv) pairs = g_strsplit (self->swap != NULL ? self->swap : "", ";", 0);
  g_autoptr (GString) swap = g_string_new (NULL);

  for (gsize i = 0; pairs[i] != NULL; i++)
    {
      g_auto (GStrv) names = g_strsplit (pairs[i], ",", 0);
      g_autofree char *pair = NULL;
      gboolean stays = TRUE;

      for (gsize j = 0; names[j] != NULL; j++)
        if (g_str_equal (g_strstrip (names[j]), old_name))
          {
            stays = name != NULL;
            kiln_take_string (&names[j], g_strdup (stays ? name : ""));
          }
      pair = g_strjoinv (",", names);
      if (stays)
        g_string_append_printf (swap, "%s%s", swap->len > 0 ? ";" : "", pair);
    }
  kiln_setup_set_text (&self->swap, swap->str);
}

static void
rename_uses (KilnSetup *self, const char *old_name, const char *name)
{
  rename_in_swap (self, old_name, name);
  rename_in_arguments (self->arguments, old_name, name);
  for (guint i = 0; i < self->steps->len; i++)
    rename_in_arguments (kiln_setup_get_step (self, i)->arguments, old_name, name);
}

void
kiln_sequence_rename_buffer (KilnSetup *self, const char *old_name, const char *name)
{
  rename_uses (self, old_name, name);
  rename_binding (self->expectations, old_name, name);
  rename_binding (self->tolerances, old_name, name);
  rename_binding (self->buffers, old_name, name);
}

void
kiln_sequence_remove_buffer (KilnSetup *self, const char *name)
{
  rename_uses (self, name, NULL);
  kiln_bindings_set (self->expectations, name, NULL, NULL);
  kiln_bindings_set (self->tolerances, name, NULL, NULL);
  kiln_bindings_set (self->buffers, name, NULL, NULL);
}
