#include "core/run/kiln-questions.h"

#include <string.h>

#define PREFIX "kiln_type_probe_"

/* A type's code is SCALAR_STEP times one more than its scalar, plus its width. */
#define SCALAR_STEP 32

/* Some drivers return only 16 bits of a size, and no size may be 0. So the first two sizes are one
 * more than the numbers' low parts, and the third is one more than their high parts together. */
#define LOW_STEP 32768
#define HIGH_STEP (KILN_ANSWER_LIMIT / LOW_STEP)

struct _KilnQuestions
{
  GString *text;
  GArray *answers;
  guint n_asked;
  guint n_heard;
  gboolean is_answered;
};

static const char *const extensions[KILN_N_SCALARS] = {
  [KILN_SCALAR_HALF] = "cl_khr_fp16",
  [KILN_SCALAR_DOUBLE] = "cl_khr_fp64",
};

static void
append_type_test (GString *text, const char *name, KilnElementType type)
{
  g_string_append_printf (text, " __builtin_types_compatible_p (T, %s) ? %u :", name,
                          (type.scalar + 1) * SCALAR_STEP + type.width);
}

/* Defines a macro that tests for @scalar and its vectors, if the device has them. */
static void
define_scalar_tests (GString *text, KilnScalar scalar)
{
  static const guint widths[] = { 1, 2, 3, 4, 8, 16 };
  const char *extension = extensions[scalar];

  if (extension != NULL)
    g_string_append_printf (text,
                            "#ifndef %s\n#define " KILN_TYPE_CODE "_%d(T)\n#else\n"
                            "#pragma OPENCL EXTENSION %s : enable\n",
                            extension, scalar, extension);

  g_string_append_printf (text, "#define " KILN_TYPE_CODE "_%d(T)", scalar);
  for (gsize i = 0; i < G_N_ELEMENTS (widths); i++)
    {
      KilnElementType type = { scalar, widths[i] };
      g_autofree char *name = kiln_element_type_to_string (type);

      append_type_test (text, name, type);
    }
  g_string_append (text, extension != NULL ? "\n#endif\n" : "\n");
}

KilnQuestions *
kiln_questions_new (void)
{
  KilnQuestions *self = g_new0 (KilnQuestions, 1);

  self->answers = g_array_new (FALSE, TRUE, sizeof (KilnProbeAnswer));
  self->text = g_string_new ("\n\n");
  for (KilnScalar scalar = 0; scalar < KILN_N_SCALARS; scalar++)
    define_scalar_tests (self->text, scalar);

  g_string_append (self->text, "#define " KILN_TYPE_CODE "(T) (");
  for (KilnScalar scalar = 0; scalar < KILN_N_SCALARS; scalar++)
    g_string_append_printf (self->text, " " KILN_TYPE_CODE "_%d (T)", scalar);
  append_type_test (self->text, "signed char", KILN_ELEMENT_TYPE (CHAR, 1));
  append_type_test (self->text, "bool", KILN_ELEMENT_TYPE (UCHAR, 1));
  g_string_append_printf (self->text, " %d + sizeof (T))\n", KILN_FIRST_SIZE_CODE);
  return self;
}

void
kiln_questions_free (KilnQuestions *self)
{
  g_string_free (self->text, TRUE);
  g_array_unref (self->answers);
  g_free (self);
}

static void
write_question (GString *text, guint index, const char *question)
{
  g_auto (GStrv) numbers = g_strsplit (question, ";", 2);
  g_autofree char *a = g_strdup_printf (PREFIX "a%u", index);
  g_autofree char *b = g_strdup_printf (PREFIX "b%u", index);

  g_string_append_printf (text, "enum { %s = (%s) %% %d, %s = (%s) %% %d };\n", a, numbers[0],
                          KILN_ANSWER_LIMIT, b, numbers[1], KILN_ANSWER_LIMIT);
  g_string_append_printf (
      text,
      "__kernel __attribute__ ((reqd_work_group_size (%s %% %d + 1, %s %% %d + 1, "
      "%s / %d * %d + %s / %d + 1)))\n",
      a, LOW_STEP, b, LOW_STEP, a, LOW_STEP, HIGH_STEP, b, LOW_STEP);

  /* NVIDIA cannot build a kernel without parameters under -cl-kernel-arg-info. */
  g_string_append_printf (text, "void " PREFIX "%u (int " PREFIX "unused) {}\n", index);
}

KilnProbeAnswer
kiln_questions_ask (KilnQuestions *self, const char *format, ...)
{
  guint index = self->n_asked++;
  g_autofree char *question = NULL;
  va_list arguments;

  if (self->is_answered)
    {
      g_assert (index < self->answers->len);
      return g_array_index (self->answers, KilnProbeAnswer, index);
    }

  va_start (arguments, format);
  question = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  write_question (self->text, index, question);
  g_array_set_size (self->answers, self->n_asked);
  return (KilnProbeAnswer){ 0 };
}

void
kiln_questions_protect_name (KilnQuestions *self, const char *name)
{
  if (!self->is_answered)
    g_string_append_printf (self->text, "#undef %s\n", name);
}

guint
kiln_questions_count (const KilnQuestions *self)
{
  return self->n_asked;
}

GBytes *
kiln_questions_append_to (KilnQuestions *self, GBytes *program)
{
  GString *text = g_string_new_len (g_bytes_get_data (program, NULL), g_bytes_get_size (program));

  return g_string_free_to_bytes (g_string_append (text, self->text->str));
}

void
kiln_questions_hear (KilnQuestions *self, const char *kernel, const guint64 required_size[3])
{
  guint64 high = required_size[2] - 1;
  guint64 index;

  if (!g_str_has_prefix (kernel, PREFIX) || required_size[0] == 0 || required_size[1] == 0 ||
      required_size[2] == 0 ||
      !g_ascii_string_to_unsigned (kernel + strlen (PREFIX), 10, 0, G_MAXUINT, &index, NULL) ||
      index >= self->answers->len)
    return;

  g_array_index (self->answers, KilnProbeAnswer, index) =
      (KilnProbeAnswer){ high / HIGH_STEP * LOW_STEP + required_size[0] - 1,
                         high % HIGH_STEP * LOW_STEP + required_size[1] - 1 };
  self->n_heard++;
}

gboolean
kiln_questions_rewind (KilnQuestions *self)
{
  self->n_asked = 0;
  self->is_answered = TRUE;
  return self->n_heard == self->answers->len;
}

gboolean
kiln_type_code_read (guint32 code, KilnElementType *type)
{
  KilnElementType read = { code / SCALAR_STEP - 1, code % SCALAR_STEP };
  g_autofree char *name = NULL;

  if (code < SCALAR_STEP || code / SCALAR_STEP > KILN_N_SCALARS)
    return FALSE;
  name = kiln_element_type_to_string (read);
  return kiln_element_type_parse (name, type);
}
