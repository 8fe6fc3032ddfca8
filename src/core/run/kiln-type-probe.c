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
  KilnAnswer size = kiln_questions_ask (self->questions, "sizeof (%s); sizeof (%s) / %d",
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

/* The functions below remain until their last caller has moved. */

#include <string.h>

#define PREFIX "kiln_type_probe_"

/* A probe's second size is the type's code, which is SCALAR_STEP times one more than its scalar,
 * plus its width. For a type that is none of OpenCL's, the code is 1. */
#define SCALAR_STEP 32

/* Some drivers return only 16 bits of a size, and no size may be 0. So the type's size is divided
 * by SIZE_STEP, and a probe's first and third sizes are one more than the remainder and the
 * quotient. */
#define SIZE_STEP 32768

GPtrArray *
kiln_type_probe_list_types (GPtrArray *signatures)
{
  GPtrArray *types = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < signatures->len; i++)
    {
      const KilnSignature *signature = signatures->pdata[i];

      for (guint j = 0; j < signature->n_parameters; j++)
        {
          const char *name = signature->parameters[j].type_name;

          if (signature->parameters[j].is_raw && !g_str_equal (name, "void") &&
              kiln_regex_matches ("^\\w+( \\w+)*$", name, 0) &&
              !g_ptr_array_find_with_equal_func (types, name, g_str_equal, NULL))
            g_ptr_array_add (types, g_strdup (name));
        }
    }
  return types;
}

static void
write_test (GString *text, const char *type, KilnScalar scalar)
{
  static const guint widths[] = { 1, 2, 3, 4, 8, 16 };

  for (gsize i = 0; i < G_N_ELEMENTS (widths); i++)
    {
      g_autofree char *name = kiln_element_type_to_string ((KilnElementType){ scalar, widths[i] });

      g_string_append_printf (text, "__builtin_types_compatible_p (%s, %s) ? %u :\n", type, name,
                              (scalar + 1) * SCALAR_STEP + widths[i]);
    }
}

GBytes *
kiln_type_probe_append (GBytes *program, GPtrArray *types)
{
  static const char *const extensions[KILN_N_SCALARS] = {
    [KILN_SCALAR_HALF] = "cl_khr_fp16",
    [KILN_SCALAR_DOUBLE] = "cl_khr_fp64",
  };
  GString *text = g_string_new_len (g_bytes_get_data (program, NULL), g_bytes_get_size (program));

  g_string_append (text, "\n\n");
  for (guint i = 0; i < KILN_N_SCALARS; i++)
    if (extensions[i] != NULL)
      g_string_append_printf (text, "#ifdef %s\n#pragma OPENCL EXTENSION %s : enable\n#endif\n",
                              extensions[i], extensions[i]);

  for (guint i = 0; i < types->len; i++)
    {
      const char *type = types->pdata[i];

      g_string_append_printf (
          text, "__kernel __attribute__ ((reqd_work_group_size (sizeof (%s) %% %d + 1,\n", type,
          SIZE_STEP);
      for (KilnScalar scalar = 0; scalar < KILN_N_SCALARS; scalar++)
        {
          if (extensions[scalar] != NULL)
            g_string_append_printf (text, "#ifdef %s\n", extensions[scalar]);
          write_test (text, type, scalar);
          if (extensions[scalar] != NULL)
            g_string_append (text, "#endif\n");
        }

      /* NVIDIA cannot build a kernel without parameters under -cl-kernel-arg-info. */
      g_string_append_printf (
          text, "1, sizeof (%s) / %d + 1))) void " PREFIX "%u (int " PREFIX "unused) {}\n", type,
          SIZE_STEP, i);
    }
  return g_string_free_to_bytes (text);
}

static void
settle (KilnParameter *parameter, guint64 size, guint64 code)
{
  guint64 scalar = code / SCALAR_STEP - 1;
  g_autofree char *name = NULL;

  parameter->size = MIN (size, G_MAXUINT32);
  if (scalar >= KILN_N_SCALARS)
    return;

  name = kiln_element_type_to_string ((KilnElementType){ scalar, code % SCALAR_STEP });
  kiln_parameter_take_type (parameter, name);
}

void
kiln_type_probe_read (GPtrArray *types,
                      const char *kernel,
                      const guint64 required_size[3],
                      GPtrArray *signatures)
{
  guint64 index;

  if (!g_str_has_prefix (kernel, PREFIX) || required_size[0] == 0 || required_size[2] == 0 ||
      !g_ascii_string_to_unsigned (kernel + strlen (PREFIX), 10, 0, types->len - 1, &index, NULL))
    return;

  for (guint i = 0; i < signatures->len; i++)
    {
      KilnSignature *signature = signatures->pdata[i];

      for (guint j = 0; j < signature->n_parameters; j++)
        if (g_str_equal (signature->parameters[j].type_name, types->pdata[index]))
          settle (&signature->parameters[j],
                  (required_size[2] - 1) * SIZE_STEP + required_size[0] - 1, required_size[1]);
    }
}
