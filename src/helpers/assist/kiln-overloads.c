#include "helpers/assist/kiln-overloads.h"

#include "helpers/assist/kiln-texts.h"

/* Fewer overloads than this are listed as they are, being a choice of types and not a family. */
#define MIN_FAMILY_SIZE 4

/* "float4" is "float" and 4. A scalar's width is 0, and any other word has no element. */
typedef struct
{
  const char *element;
  guint width;
} Type;

static gsize
measure_word (const char *text)
{
  gsize length = 0;

  while (kiln_is_word_byte (text[length]))
    length++;
  return length;
}

static Type
read_type (const char *word, gsize length)
{
  static const char *const elements[] = { "char", "uchar", "short", "ushort", "int",   "uint",
                                          "long", "ulong", "half",  "float",  "double" };
  guint width = 0;

  for (guint scale = 1; length > 0 && g_ascii_isdigit (word[length - 1]); scale *= 10)
    width += scale * g_ascii_digit_value (word[--length]);
  for (gsize i = 0; i < G_N_ELEMENTS (elements); i++)
    if (strncmp (word, elements[i], length) == 0 && elements[i][length] == '\0')
      return (Type){ elements[i], width };
  return (Type){ NULL };
}

/* Returns the type of the widest parameter, or of the first if several are as wide. */
static Type
find_leading_type (const char *parameters)
{
  Type leader = { NULL };

  for (const char *p = parameters; *p != '\0'; p += MAX (measure_word (p), 1))
    {
      Type type = read_type (p, measure_word (p));

      if (type.element != NULL && (leader.element == NULL || type.width > leader.width))
        leader = type;
    }
  return leader;
}

static char *
generalize (const char *signature)
{
  const char *parameters = signature + strcspn (signature, "(");
  const char *name = memrchr (signature, ' ', parameters - signature);
  Type leader = find_leading_type (parameters);
  g_autofree char *width = g_strdup_printf ("%u", leader.width);
  gboolean width_is_fixed =
      leader.width > 0 && name != NULL && g_strstr_len (name, parameters - name, width) != NULL;
  GString *form = g_string_new (NULL);
  gsize length;

  for (const char *p = signature; *p != '\0'; p += length)
    {
      Type type =
          width_is_fixed && p < parameters ? (Type){ NULL } : read_type (p, measure_word (p));
      gboolean same_element = type.element != NULL && type.element == leader.element;

      length = MAX (measure_word (p), 1);
      if (same_element && type.width == leader.width && !width_is_fixed)
        g_string_append (form, "gentype");
      else if (same_element && type.width == 0)
        g_string_append (form, width_is_fixed ? "gentype" : "sgentype");
      else if (same_element)
        g_string_append_printf (form, "gentype%u", type.width);
      else if (type.element != NULL && type.width > 0 && type.width == leader.width &&
               !width_is_fixed)
        g_string_append_printf (form, "%sn", type.element);
      else
        g_string_append_len (form, p, length);
    }
  return g_string_free (form, FALSE);
}

GStrv
kiln_overloads_fold (GPtrArray *signatures)
{
  g_autoptr (GPtrArray) forms = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) sizes = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) folded = g_strv_builder_new ();

  for (guint i = 0; i < signatures->len; i++)
    {
      char *form = generalize (signatures->pdata[i]);

      g_ptr_array_add (forms, form);
      g_hash_table_insert (
          sizes, form, GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (sizes, form)) + 1));
    }

  /* The families come first. */
  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < signatures->len; i++)
      {
        gboolean in_family =
            GPOINTER_TO_UINT (g_hash_table_lookup (sizes, forms->pdata[i])) >= MIN_FAMILY_SIZE;
        char *line = in_family ? forms->pdata[i] : signatures->pdata[i];

        if (in_family == (pass == 0) && g_hash_table_add (listed, line))
          g_strv_builder_add (folded, line);
      }
  return g_strv_builder_end (folded);
}
