#pragma once

#include "core/data/kiln-array-file.h"
#include "kiln-test-folder.h"

G_BEGIN_DECLS

static inline KilnElementType
kiln_test_type (const char *name)
{
  KilnElementType type;

  g_assert_true (kiln_element_type_parse (name, &type));
  return type;
}

/* "2x1x1: 1 2" for what @file holds, or the error's message. */
static inline char *
kiln_test_decode (GBytes *file, KilnArrayFormat format, const char *type)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnArray) array = kiln_array_decode (file, format, kiln_test_type (type), &error);
  char value[KILN_SCALAR_TEXT_SIZE];
  GString *text;

  if (array == NULL)
    return g_strdup (error->message);

  text = g_string_new (NULL);
  g_string_printf (text, "%zux%zux%zu:", array->shape.x, array->shape.y, array->shape.z);
  for (gsize i = 0; i < array->n_values; i++)
    g_string_append_printf (text, " %s", kiln_array_format_value (array, i, value));
  return g_string_free (text, FALSE);
}

/* Values must match whole, and a message in part. */
static inline void
kiln_test_assert_decodes (GBytes *file,
                          KilnArrayFormat format,
                          const char *type,
                          const char *wanted)
{
  g_autofree char *found = kiln_test_decode (file, format, type);

  if (g_regex_match_simple ("^\\d+x\\d+x\\d+:", wanted, 0, 0))
    g_assert_cmpstr (found, ==, wanted);
  else
    kiln_assert_contains (found, wanted);
}

G_END_DECLS
