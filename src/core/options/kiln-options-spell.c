/* Drivers split their option strings in ways that no one quoting suits: rusticl crashes on a double
 * quote, and NVIDIA drops single ones. So a define is sent with neither spaces nor quotes. A space
 * becomes an empty comment, a character its number, and a string a call of a macro that makes it.
 */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-error.h"
#include "core/options/kiln-objects.h"
#include "core/options/kiln-option-table.h"
#include "core/options/kiln-options.h"
#include "core/source/kiln-builtin-names.h"
#include "core/source/kiln-lexer.h"

#define STRING_MACRO "KILN_STRING"
#define EMPTY_MACRO "KILN_EMPTY"

typedef struct
{
  const char *platform;
  gboolean eats_backslashes;
  gboolean rejects_undefine;
  gboolean drops_math_options;
} Habits;

static const Habits known_habits[] = {
  { "Clover", .eats_backslashes = TRUE },
  { "Oclgrind", .drops_math_options = TRUE },
  { "Portable Computing Language", .rejects_undefine = TRUE },
};

typedef struct
{
  Habits habits;
  GString *string;
  gboolean uses_string_macro;
  gboolean uses_empty_macro;
} Spelling;

static Habits
find_habits (const char *platform)
{
  for (gsize i = 0; i < G_N_ELEMENTS (known_habits); i++)
    if (g_strcmp0 (platform, known_habits[i].platform) == 0)
      return known_habits[i];
  return (Habits){ platform };
}

static void
add_word (Spelling *self, const char *flag, const char *value)
{
  if (self->string->len > 0)
    g_string_append_c (self->string, ' ');
  g_string_append (self->string, flag);

  for (const char *p = value; *p != '\0'; p++)
    {
      if (self->habits.eats_backslashes && *p == '\\')
        g_string_append_c (self->string, '\\');
      g_string_append_c (self->string, *p);
    }
}

/* Writes what is between the quotes, with octal escapes for all that could be misread.
 * Returns FALSE if the closing quote is missing. */
static gboolean
spell_string_contents (const char *literal, GString *word)
{
  const char *p = literal + 1;

  for (; *p != '\0' && *p != '"'; p++)
    {
      if (*p == '\\' && g_ascii_isalnum (p[1]))
        {
          g_string_append_c (word, *p);
          continue;
        }
      p += *p == '\\' && p[1] != '\0';

      if (g_ascii_isalnum (*p) || strchr ("_.+-=:%", *p) != NULL ||
          (*p == '/' && p[1] != '/' && p[1] != '*'))
        g_string_append_c (word, *p);
      else
        g_string_append_printf (word, "\\%03o", (guchar) *p);
    }
  return *p != '\0';
}

static void
spell_space (Spelling *self, const KilnToken *next, GString *word)
{
  /* After a slash, a comment's own slash would start a line comment. */
  if (!kiln_token_is (next - 1, "/"))
    {
      g_string_append (word, "/**/");
    }
  else if (strchr ("/*=", next->text[0]) != NULL)
    {
      g_string_append (word, EMPTY_MACRO);
      self->uses_empty_macro = TRUE;
    }
}

/* Appends @value to @word. Returns why the value cannot be spelt, or NULL if it can. */
static const char *
spell_macro_value (Spelling *self, const char *value, GString *word)
{
  g_autofree KilnToken *tokens = kiln_tokenize (value, FALSE);

  for (const KilnToken *token = tokens; token->kind != KILN_TOKEN_END; token++)
    {
      gboolean is_literal = token->kind == KILN_TOKEN_STRING || token->kind == KILN_TOKEN_CHARACTER;

      if (token != tokens && (token->spaced || (is_literal && token[-1].kind != KILN_TOKEN_SIGN)))
        spell_space (self, token, word);

      if (token->kind == KILN_TOKEN_STRING)
        {
          self->uses_string_macro = TRUE;
          if (!spell_string_contents (token->text, g_string_append (word, STRING_MACRO "(")))
            return _ ("a quote in its value is not closed");
          g_string_append_c (word, ')');
        }
      else if (token->kind == KILN_TOKEN_CHARACTER)
        {
          if (kiln_token_get_character (token) < 0)
            return _ ("single quotes in a value must hold one ASCII character");
          g_string_append_printf (word, "(%d)", kiln_token_get_character (token));
        }
      else
        {
          g_string_append (word, token->text);
        }
    }
  return NULL;
}

static const char *
spell_define (Spelling *self, const char *definition)
{
  g_autoptr (GString) word = g_string_new (NULL);
  const char *p = definition;
  const char *obstacle;

  for (; *p != '\0' && *p != '='; p++)
    if (*p != ' ')
      g_string_append_c (word, *p);

  if (*p == '=' &&
      (obstacle = spell_macro_value (self, p + 1, g_string_append_c (word, '='))) != NULL)
    return obstacle;
  add_word (self, "-D", word->str);
  return NULL;
}

/* OpenCL has no -U. Kiln's -U cancels earlier defines, and is sent only where it may mean more. */
static const char *
spell_undefine (Spelling *self, const char *name, gboolean cancels_a_define)
{
  if (cancels_a_define || !kiln_name_may_be_builtin (name))
    return NULL;
  if (self->habits.rejects_undefine)
    return _ ("this driver takes no -U, so write #undef in the source");
  add_word (self, "-U", name);
  return NULL;
}

static const char *
spell_other (Spelling *self, const char *word)
{
  if (strpbrk (word, " \t\n\r\f\v\"'") != NULL)
    return _ ("drivers disagree on spaces and quotes, so such an option can only be sent verbatim");
  add_word (self, "", word);
  return NULL;
}

/* Maps each macro's name to the last option of @kind that is about it. */
static GHashTable *
index_macros (const KilnOptions *options, KilnOptionKind kind)
{
  GHashTable *last = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const KilnOption *option = kiln_options_get (options, i);

      if (option->kind == kind)
        g_hash_table_insert (last, kiln_option_dup_macro_name (option), (gpointer) option);
    }
  return last;
}

static const char *
spell_option (Spelling *self, const KilnOption *option, GHashTable *defines, GHashTable *undefines)
{
  g_autofree char *name = kiln_option_dup_macro_name (option);
  const KilnOption *undefine;

  switch (option->kind)
    {
    case KILN_OPTION_DEFINE:
      undefine = g_hash_table_lookup (undefines, name);
      return undefine != NULL && undefine > option ? NULL : spell_define (self, option->value);

    case KILN_OPTION_UNDEFINE:
      return spell_undefine (self, name, g_hash_table_contains (defines, name));

    case KILN_OPTION_STANDARD:
      add_word (self, "-cl-std=", option->value);
      return NULL;

    case KILN_OPTION_VENDOR_SWITCH:
      if (kiln_switch_suits_platform (kiln_switch_find (option->value), self->habits.platform))
        add_word (self, "", option->value);
      return NULL;

    case KILN_OPTION_SWITCH:
    case KILN_OPTION_OTHER:
      return spell_other (self, option->value);

    case KILN_OPTION_INCLUDE_PATH:
    case KILN_OPTION_INCLUDE_FILE:
    case KILN_OPTION_VERBATIM:
    default:
      return NULL;
    }
}

/* Oclgrind drops these options, and with them the macros by which a source tests for them. */
static void
define_macros_of_dropped_options (Spelling *self)
{
  g_auto (GStrv) words = g_strsplit (self->string->str, " ", -1);
  gboolean is_fast = g_strv_contains ((const char *const *) words, "-cl-fast-relaxed-math");

  if (is_fast)
    add_word (self, "-D__FAST_RELAXED_MATH__=1 -D__FAST_MATH__=1", "");

  /* Without the comment, clang would drop the -U and warn of a redefinition. */
  if (is_fast || g_strv_contains ((const char *const *) words, "-cl-finite-math-only"))
    add_word (self, "-U__FINITE_MATH_ONLY__ -D__FINITE_MATH_ONLY__/**/=1", "");
}

static char *
spell (const KilnOptions *self, const char *platform, GError **error)
{
  g_autoptr (GHashTable) defines = index_macros (self, KILN_OPTION_DEFINE);
  g_autoptr (GHashTable) undefines = index_macros (self, KILN_OPTION_UNDEFINE);
  g_autoptr (GString) string = g_string_new (NULL);
  Spelling spelling = { find_habits (platform), string };

  for (guint i = 0; i < kiln_options_get_length (self); i++)
    {
      const KilnOption *option = kiln_options_get (self, i);
      const char *obstacle = spell_option (&spelling, option, defines, undefines);

      if (obstacle != NULL)
        {
          g_autofree char *typed = kiln_option_to_string (option, NULL);

          /* Translators: an option, and a reason such as “a quote in its value is not closed” */
          g_set_error (error, KILN_ERROR, KILN_ERROR_OPTION, _ ("Cannot send %s to the driver: %s"),
                       typed, obstacle);
          return NULL;
        }
    }

  if (spelling.uses_string_macro)
    add_word (&spelling, "-D", STRING_MACRO "(x)=#x");
  if (spelling.uses_empty_macro)
    add_word (&spelling, "-D", EMPTY_MACRO "=");

  for (guint i = 0; i < kiln_options_get_length (self); i++)
    if (kiln_options_get (self, i)->kind == KILN_OPTION_VERBATIM)
      add_word (&spelling, kiln_options_get (self, i)->value, "");
  if (spelling.habits.drops_math_options)
    define_macros_of_dropped_options (&spelling);

  return g_string_free (g_steal_pointer (&string), FALSE);
}

char *
kiln_options_spell (const KilnOptions *self, const char *platform, GError **error)
{
  guint n_objects = kiln_options_count_objects (self);
  g_autoptr (GString) string = NULL;

  if (n_objects == 0)
    return spell (self, platform, error);

  string = g_string_new (NULL);
  for (guint i = 0; i <= n_objects; i++)
    {
      g_autoptr (KilnOptions) options =
          i < n_objects ? kiln_options_dup_for_object (self, i) : kiln_options_dup_for_link (self);
      g_autofree char *words = spell (options, i < n_objects ? platform : "", error);

      if (words == NULL)
        return NULL;
      g_string_append_printf (string, KILN_PART_FLAG "%s %s%s",
                              i < n_objects ? "1" : KILN_PART_LINK, words,
                              *words != '\0' ? " " : "");
    }
  g_string_append (string, KILN_PART_FLAG KILN_PART_ALL);
  return g_string_free (g_steal_pointer (&string), FALSE);
}
