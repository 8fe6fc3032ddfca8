#include "core/run/kiln-type-probe.h"

#include <string.h>

#include "core/kiln-regex.h"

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
