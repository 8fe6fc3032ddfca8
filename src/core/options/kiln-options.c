#include "config.h"

#include "core/options/kiln-options.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-error.h"
#include "core/kiln-paths.h"
#include "core/kiln-regex.h"
#include "core/options/kiln-objects.h"
#include "core/options/kiln-option-table.h"
#include "core/options/kiln-option-words.h"
#include "core/source/kiln-lexer.h"

/* Options that are copied from a web page often have this character, which cannot be seen. */
#define NO_BREAK_SPACE "\u00a0"

struct _KilnOptions
{
  GArray *options;
};

/* These options take a value, which is joined to the flag or is the next word. */
static const struct
{
  const char *flag;
  KilnOptionKind kind;
} valued_flags[] = {
  { "-D", KILN_OPTION_DEFINE },         { "-U", KILN_OPTION_UNDEFINE },
  { "-I", KILN_OPTION_INCLUDE_PATH },   { "-include", KILN_OPTION_INCLUDE_FILE },
  { "-cl-std=", KILN_OPTION_STANDARD }, { "-isystem", KILN_OPTION_INCLUDE_PATH },
  { KILN_PART_FLAG, KILN_OPTION_PART },
};

static void
clear_option (gpointer option)
{
  g_free (((KilnOption *) option)->value);
}

KilnOptions *
kiln_options_new (void)
{
  KilnOptions *self = g_new (KilnOptions, 1);

  self->options = g_array_new (FALSE, FALSE, sizeof (KilnOption));
  g_array_set_clear_func (self->options, clear_option);
  return self;
}

KilnOptions *
kiln_options_copy (const KilnOptions *self)
{
  KilnOptions *copy = kiln_options_new ();

  kiln_options_extend (copy, self);
  return copy;
}

void
kiln_options_free (KilnOptions *self)
{
  if (self != NULL)
    g_array_unref (self->options);
  g_free (self);
}

guint
kiln_options_get_length (const KilnOptions *self)
{
  return self != NULL ? self->options->len : 0;
}

const KilnOption *
kiln_options_get (const KilnOptions *self, guint index)
{
  g_assert (index < self->options->len);
  return &g_array_index (self->options, KilnOption, index);
}

gboolean
kiln_options_equal (const KilnOptions *self, const KilnOptions *other)
{
  guint length = kiln_options_get_length (self);

  if (length != kiln_options_get_length (other))
    return FALSE;

  for (guint i = 0; i < length; i++)
    if (kiln_options_get (self, i)->kind != kiln_options_get (other, i)->kind ||
        !g_str_equal (kiln_options_get (self, i)->value, kiln_options_get (other, i)->value))
      return FALSE;
  return TRUE;
}

static void
append (KilnOptions *self, KilnOptionKind kind, const char *value)
{
  KilnOption option = { kind, g_strdup (value) };

  g_array_append_val (self->options, option);
}

void
kiln_options_extend (KilnOptions *self, const KilnOptions *more)
{
  for (guint i = 0, n = kiln_options_get_length (more); i < n; i++)
    append (self, kiln_options_get (more, i)->kind, kiln_options_get (more, i)->value);
}

static gsize
measure_macro_name (const char *text)
{
  gsize length = 0;

  while (!g_ascii_isdigit (*text) && kiln_lexer_is_word_char (text[length]))
    length++;
  return length;
}

char *
kiln_option_dup_macro_name (const KilnOption *option)
{
  if (option->kind != KILN_OPTION_DEFINE && option->kind != KILN_OPTION_UNDEFINE)
    return NULL;
  return g_strndup (option->value, measure_macro_name (option->value));
}

static gboolean
is_definition (const char *text)
{
  const char *p = text + measure_macro_name (text);

  if (p == text)
    return FALSE;
  if (*p == '(')
    {
      for (p++; kiln_lexer_is_word_char (*p) || *p == ',' || *p == '.' || *p == ' ';)
        p++;
      if (*p++ != ')')
        return FALSE;
    }
  return *p == '\0' || *p == '=';
}

static gboolean
is_standard (const char *text)
{
  return *text != '\0' && text[strspn (text, "CLcl+.0123456789")] == '\0';
}

/* Returns a translated sentence on what is wrong with the value, or NULL. */
static const char *
find_flaw (KilnOptionKind kind, const char *value)
{
  switch (kind)
    {
    case KILN_OPTION_DEFINE:
      if (strpbrk (value, "\n\r") != NULL)
        return _ ("a macro’s value must be on one line");
      return is_definition (value)
                 ? NULL
                 : _ ("a define is NAME or NAME=VALUE, and a name has only letters, digits and underscores");

    case KILN_OPTION_UNDEFINE:
      return *value != '\0' && value[measure_macro_name (value)] == '\0'
                 ? NULL
                 : _ ("it is not a macro’s name");

    case KILN_OPTION_INCLUDE_PATH:
    case KILN_OPTION_INCLUDE_FILE:
      return *value != '\0' ? NULL : _ ("the path is empty");

    case KILN_OPTION_STANDARD:
      return is_standard (value) ? NULL : _ ("a language version is spelt like CL1.2");

    case KILN_OPTION_SWITCH:
    case KILN_OPTION_VENDOR_SWITCH:
      return kiln_switch_find (value) != NULL ? NULL : _ ("it is not a switch that Kiln knows");

    case KILN_OPTION_PART:
      return kiln_regex_matches ("^([1-9][0-9]{0,5}|" KILN_PART_LINK "|" KILN_PART_ALL ")\\z",
                                 value, 0)
                 ? NULL
                 : _ ("it is not a switch that Kiln knows");

    case KILN_OPTION_OTHER:
      return *value != '\0' ? NULL : _ ("it is empty");

    case KILN_OPTION_VERBATIM:
    default:
      return NULL;
    }
}

gboolean
kiln_options_add (KilnOptions *self, KilnOptionKind kind, const char *value, GError **error)
{
  gboolean is_path = kind == KILN_OPTION_INCLUDE_PATH || kind == KILN_OPTION_INCLUDE_FILE;
  const char *flaw;

  g_return_val_if_fail (self != NULL && value != NULL, FALSE);

  flaw = is_path || g_utf8_validate (value, -1, NULL) ? find_flaw (kind, value)
                                                      : _ ("it is not UTF-8");
  if (flaw != NULL && strstr (value, NO_BREAK_SPACE) != NULL)
    flaw = _ ("it holds a no-break space; type a plain one");
  if (flaw != NULL)
    {
      g_autofree char *shown = g_utf8_make_valid (value, -1);

      g_set_error (error, KILN_ERROR, KILN_ERROR_OPTION,
                   /* Translators: an option, and a reason such as “the path is empty” */
                   _ ("Cannot use “%s” in the build options: %s"), shown, flaw);
      return FALSE;
    }

  append (self, kind, value);
  return TRUE;
}

static char *
resolve_value (KilnOptionKind kind, const char *value, const char *base)
{
  g_autofree char *path = NULL;

  if (*value == '\0' || (kind != KILN_OPTION_INCLUDE_PATH && kind != KILN_OPTION_INCLUDE_FILE))
    return g_strdup (value);

  path = kiln_path_normalize (value, base);
  if (kind == KILN_OPTION_INCLUDE_FILE && !g_file_test (path, G_FILE_TEST_EXISTS))
    return g_strdup (value);
  return g_steal_pointer (&path);
}

guint
kiln_options_add_words (KilnOptions *self,
                        const char *const *words,
                        const char *base,
                        GError **error)
{
  const char *word;

  g_return_val_if_fail (words != NULL && words[0] != NULL, 0);

  word = words[0];
  for (gsize i = 0; i < G_N_ELEMENTS (valued_flags); i++)
    if (g_str_has_prefix (word, valued_flags[i].flag))
      {
        const char *joined = word + strlen (valued_flags[i].flag);
        gboolean apart = *joined == '\0' && !g_str_has_suffix (word, "=");
        g_autofree char *value = NULL;

        if (apart && words[1] == NULL)
          {
            g_set_error (error, KILN_ERROR, KILN_ERROR_OPTION, _ ("The option %s needs a value"),
                         word);
            return 0;
          }
        value = resolve_value (valued_flags[i].kind, apart ? words[1] : joined, base);
        return kiln_options_add (self, valued_flags[i].kind, value, error) ? 1 + apart : 0;
      }

  return kiln_options_add (self, kiln_switch_find (word) ? KILN_OPTION_SWITCH : KILN_OPTION_OTHER,
                           word, error)
             ? 1
             : 0;
}

gboolean
kiln_options_parse (KilnOptions *self, const char *string, const char *base, GError **error)
{
  g_auto (GStrv) words = kiln_option_words_split (string, error);
  guint length = self->options->len;

  if (words == NULL)
    return FALSE;

  for (guint i = 0, taken; words[i] != NULL; i += taken)
    if ((taken = kiln_options_add_words (self, (const char *const *) words + i, base, error)) == 0)
      {
        g_array_set_size (self->options, length);
        return FALSE;
      }
  return TRUE;
}

static void
write_option (const KilnOption *option, const char *base, GString *string)
{
  gboolean is_path =
      option->kind == KILN_OPTION_INCLUDE_PATH || option->kind == KILN_OPTION_INCLUDE_FILE;
  g_autofree char *relative = NULL;

  if (string->len > 0)
    g_string_append_c (string, ' ');

  for (gsize i = 0; i < G_N_ELEMENTS (valued_flags); i++)
    if (valued_flags[i].kind == option->kind)
      {
        g_string_append_printf (string, "%s%s", valued_flags[i].flag, is_path ? " " : "");
        break;
      }

  if (is_path && base != NULL && g_path_is_absolute (option->value))
    relative = kiln_path_relative (option->value, base);
  if (option->kind == KILN_OPTION_VERBATIM)
    g_string_append (string, option->value);
  else
    kiln_option_words_quote (relative != NULL ? relative : option->value, string);
}

char *
kiln_option_to_string (const KilnOption *option, const char *base)
{
  GString *string = g_string_new (NULL);

  write_option (option, base, string);
  return g_string_free (string, FALSE);
}

char *
kiln_options_to_string (const KilnOptions *self, const char *base)
{
  GString *string = g_string_new (NULL);

  for (guint i = 0; i < kiln_options_get_length (self); i++)
    write_option (kiln_options_get (self, i), base, string);
  return g_string_free (string, FALSE);
}

gboolean
kiln_option_is_untrusted (const KilnOption *option)
{
  return option->kind == KILN_OPTION_OTHER || option->kind == KILN_OPTION_VERBATIM;
}

void
kiln_options_remove_untrusted (KilnOptions *self)
{
  for (guint i = self->options->len; i-- > 0;)
    if (kiln_option_is_untrusted (kiln_options_get (self, i)))
      g_array_remove_index (self->options, i);
}

char *
kiln_options_dup_untrusted (const KilnOptions *self)
{
  GString *string = g_string_new (NULL);

  for (guint i = 0; i < kiln_options_get_length (self); i++)
    {
      const KilnOption *option = kiln_options_get (self, i);

      if (kiln_option_is_untrusted (option))
        write_option (option, NULL, string);
    }
  return g_string_free (string, string->len == 0);
}
