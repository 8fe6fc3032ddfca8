#include "core/run/kiln-type-probe.h"

#include "core/kiln-regex.h"
#include "core/run/kiln-layout-probe.h"

typedef struct
{
  char *name;
  GPtrArray *parameters;
  const KilnAggregate *aggregate;
} Type;

struct _KilnTypeProbe
{
  GArray *types;
  KilnDeclarations *declarations;
  KilnQuestions *questions;
};

static void
clear_type (gpointer data)
{
  Type *type = data;

  g_free (type->name);
  g_ptr_array_unref (type->parameters);
}

static void
add_parameter (GArray *types, KilnParameter *parameter)
{
  guint index = 0;

  while (index < types->len &&
         !g_str_equal (g_array_index (types, Type, index).name, parameter->type_name))
    index++;
  if (index == types->len)
    g_array_append_vals (types, &(Type){ g_strdup (parameter->type_name), g_ptr_array_new () }, 1);
  g_ptr_array_add (g_array_index (types, Type, index).parameters, parameter);
}

KilnTypeProbe *
kiln_type_probe_new (GPtrArray *signatures)
{
  g_autoptr (KilnTypeProbe) self = g_new0 (KilnTypeProbe, 1);

  self->types = g_array_new (FALSE, FALSE, sizeof (Type));
  g_array_set_clear_func (self->types, clear_type);
  for (guint i = 0; i < signatures->len; i++)
    {
      const KilnSignature *signature = signatures->pdata[i];

      for (guint j = 0; j < signature->n_parameters; j++)
        {
          KilnParameter *parameter = &signature->parameters[j];

          if (parameter->is_raw && !g_str_equal (parameter->type_name, "void") &&
              kiln_regex_matches ("^\\w+( \\w+)*$", parameter->type_name, 0))
            add_parameter (self->types, parameter);
        }
    }
  return self->types->len > 0 ? g_steal_pointer (&self) : NULL;
}

void
kiln_type_probe_free (KilnTypeProbe *self)
{
  g_array_unref (self->types);
  g_clear_pointer (&self->declarations, kiln_declarations_free);
  g_clear_pointer (&self->questions, kiln_questions_free);
  g_free (self);
}

static void
ask (KilnTypeProbe *self, const Type *type, KilnMacros *macros, gboolean is_answered)
{
  KilnProbeAnswer size = kiln_questions_ask (self->questions, "sizeof (%s); sizeof (%s) / %d",
                                             type->name, type->name, KILN_ANSWER_LIMIT);
  guint64 n_bytes = (guint64) size.second * KILN_ANSWER_LIMIT + size.first;
  g_autoptr (KilnRecord) record = NULL;
  g_autofree char *builtin = NULL;
  KilnElementType element;

  if (type->aggregate != NULL)
    record = kiln_layout_probe_ask (self->questions, macros, type->name, type->aggregate, n_bytes);
  else if (kiln_type_code_read (
               kiln_questions_ask (self->questions, "0; " KILN_TYPE_CODE " (%s)", type->name)
                   .second,
               &element) &&
           kiln_element_type_get_size (element) == n_bytes)
    builtin = kiln_element_type_to_string (element);

  for (guint i = 0; is_answered && i < type->parameters->len; i++)
    {
      KilnParameter *parameter = type->parameters->pdata[i];

      parameter->size = MIN (n_bytes, G_MAXUINT32);
      if (builtin != NULL)
        kiln_parameter_take_type (parameter, builtin);
      else if (record != NULL)
        parameter->record = kiln_record_ref (record);
    }
}

GBytes *
kiln_type_probe_write (KilnTypeProbe *self, GBytes *program, KilnDirectiveWalk *walk)
{
  g_clear_pointer (&self->questions, kiln_questions_free);
  g_clear_pointer (&self->declarations, kiln_declarations_free);
  self->questions = kiln_questions_new ();
  if (walk != NULL)
    self->declarations = kiln_declarations_new (kiln_directive_walk_read_code (walk));

  for (guint i = 0; i < self->types->len; i++)
    {
      Type *type = &g_array_index (self->types, Type, i);

      /* Where a driver tells no types, the name comes from the kernel's text and may be a macro. */
      g_autofree char *expanded =
          walk != NULL ? kiln_directive_walk_expand (walk, type->name) : NULL;

      type->aggregate = walk != NULL ? kiln_declarations_find (self->declarations, expanded) : NULL;
      ask (self, type, walk != NULL ? kiln_directive_walk_get_macros (walk) : NULL, FALSE);
    }
  return kiln_questions_append_to (self->questions, program);
}

void
kiln_type_probe_hear (KilnTypeProbe *self, const char *kernel, const guint64 required_size[3])
{
  kiln_questions_hear (self->questions, kernel, required_size);
}

void
kiln_type_probe_settle (KilnTypeProbe *self)
{
  if (!kiln_questions_rewind (self->questions))
    return;
  for (guint i = 0; i < self->types->len; i++)
    ask (self, &g_array_index (self->types, Type, i), NULL, TRUE);
}
