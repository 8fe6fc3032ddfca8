/* The text is not preprocessed or parsed, so whatever is in doubt draws no warning. */

#include "config.h"

#include "core/log/kiln-lost-fraction.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/cook/kiln-kernel-place.h"
#include "core/kiln-regex.h"
#include "core/log/kiln-hints.h"
#include "core/source/kiln-lexer.h"

#define MAX_WARNINGS 10
#define MARGIN 4 /* The words start with so many semicolons, so that one can look back. */
#define MAX_MACRO_REACH 5000
#define MAX_REACH 200 /* The search for a float goes so many words to either side. */

#define FLOAT_TYPE "^(?:float|double|half)(?:2|3|4|8|16)?$"
#define WHOLE_TYPE "^(?:u?(?:char|short|int|long)(?:2|3|4|8|16)?|size_t|unsigned|bool|void)$"
#define FLOAT_FUNCTION                                                                             \
  "^(?:native_|half_)?(?:powr?|r?sqrt|exp(?:2|10)?|log(?:2|10)?|a?(?:sin|cos|tan)(?:h|pi)?|f(?:abs|ma|max|min|mod)|mix)$"

typedef enum
{
  KIND_OTHER,
  KIND_SIGN,
  KIND_NAME,
  KIND_INTEGER,
  KIND_FLOAT,       /* This is a literal, or a name that was last declared as a float. */
  KIND_FLOAT_ARRAY, /* This name is that of an array or a pointer. */
  KIND_FLOAT_TYPE,
  KIND_WHOLE_TYPE,
} Kind;

typedef struct
{
  const char *start;
  guint length;
  Kind kind;
} Word;

typedef struct
{
  GArray *words;     /* The last is a semicolon. */
  GHashTable *kinds; /* This maps each name that has been met to its Kind. */
  GRegex *float_type;
  GRegex *whole_type;

  Kind declared; /* This is the type of the declaration that is under way, if any. */
  int depth;     /* So many brackets have been opened since that type. */

  int n_braces;
  gboolean returns_float; /* The function at hand does, so its "return" counts as a float. */
} Reader;

static const Word boundary = { ";", 1, KIND_SIGN };

static gboolean
is_one_of (const Word *word, const char *signs)
{
  return word->kind == KIND_SIGN && strchr (signs, *word->start) != NULL;
}

static gboolean
is_spelt (const Word *word, const char *text)
{
  return word->length == strlen (text) && memcmp (word->start, text, word->length) == 0;
}

static Word
read_number (const char *start)
{
  gboolean is_hexadecimal = start[0] == '0' && g_ascii_tolower (start[1]) == 'x';
  const char *p = start;
  Kind kind = KIND_INTEGER;

  for (; kiln_lexer_is_word_char (*p) || *p == '.'; p++)
    if (*p == '.' || g_ascii_tolower (*p) == (is_hexadecimal ? 'p' : 'e'))
      {
        kind = KIND_FLOAT;
        p += *p != '.' && (p[1] == '-' || p[1] == '+');
      }
  return (Word){ start, p - start, kind };
}

static Kind
classify_name (Reader *self, const Word *word)
{
  const Word *last = &g_array_index (self->words, Word, self->words->len - 1);
  char *name = g_strndup (word->start, word->length);
  Kind kind = GPOINTER_TO_UINT (g_hash_table_lookup (self->kinds, name));

  if (kind == KIND_OTHER)
    kind = g_regex_match (self->float_type, name, 0, NULL)                  ? KIND_FLOAT_TYPE
           : g_regex_match (self->whole_type, name, 0, NULL)                ? KIND_WHOLE_TYPE
           : g_str_has_prefix (name, "M_") && g_str_has_suffix (name, "_F") ? KIND_FLOAT
                                                                            : KIND_NAME;

  if (kind >= KIND_FLOAT_TYPE)
    {
      self->declared = kind;
      self->depth = 0;
    }
  else if (self->declared != KIND_OTHER && self->depth == 0 &&
           (last->kind >= KIND_FLOAT_TYPE || is_one_of (last, ",") ||
            (is_one_of (last, "*") && last[-1].kind >= KIND_FLOAT_TYPE)))
    kind = self->declared == KIND_WHOLE_TYPE ? KIND_NAME
           : is_one_of (last, "*") || *kiln_lexer_skip_space (word->start + word->length) == '['
               ? KIND_FLOAT_ARRAY
               : KIND_FLOAT;
  else if (last->kind != KIND_SIGN && !is_spelt (last, "return") && !is_spelt (last, "else"))
    kind = KIND_NAME; /* It is declared with a type of the source's own. */

  g_hash_table_replace (self->kinds, name, GUINT_TO_POINTER (kind));
  if (self->n_braces == 0 && *kiln_lexer_skip_space (word->start + word->length) == '(')
    self->returns_float = kind == KIND_FLOAT;
  if (is_spelt (word, "return"))
    return self->returns_float ? KIND_FLOAT : KIND_NAME;
  return is_one_of (last, ".") || (is_one_of (last, ">") && is_one_of (last - 1, "-")) ? KIND_NAME
                                                                                       : kind;
}

static Word
read_word (Reader *self, const char *start)
{
  Word word = { start, kiln_lexer_skip_piece (start) - start, KIND_OTHER };

  if (g_ascii_isdigit (start[0]) || (start[0] == '.' && g_ascii_isdigit (start[1])))
    return read_number (start);

  if (kiln_lexer_is_word_char (*start))
    word.kind = classify_name (self, &word);
  else if (word.length == 1)
    word.kind = KIND_SIGN;

  self->n_braces += is_one_of (&word, "{") - is_one_of (&word, "}");
  self->depth += is_one_of (&word, "([") - is_one_of (&word, ")]");
  if (self->depth < 0 || is_one_of (&word, ";{"))
    self->declared = KIND_OTHER;
  return word;
}

/* Of the directives, only the bodies of macros are kept, each as a statement of its own. */
static void
read_words (Reader *self, const char *text)
{
  gboolean is_in_directive = FALSE, is_kept = TRUE;

  for (guint i = 0; i < MARGIN; i++)
    g_array_append_val (self->words, boundary);
  for (const char *p = text; *(p = kiln_lexer_skip_blanks (p)) != '\0';)
    {
      Word word;

      if (*p == '\n' || (*p == '#' && !is_in_directive))
        {
          if (is_in_directive || *p == '#')
            g_array_append_val (self->words, boundary);
          is_in_directive = *p++ == '#';
          is_kept = !is_in_directive || g_str_has_prefix (kiln_lexer_skip_blanks (p), "define");
        }
      else if (is_kept)
        {
          word = read_word (self, p);
          g_array_append_val (self->words, word);
          p += MAX (word.length, 1);
        }
      else
        p = kiln_lexer_skip_piece (p);
    }
  g_array_append_val (self->words, boundary);
}

static gboolean
is_float (const Word *word)
{
  return word->kind == KIND_FLOAT ||
         (word->kind == KIND_FLOAT_TYPE && !is_one_of (word + 1, "*")) ||
         (word->kind == KIND_FLOAT_ARRAY && is_one_of (word + 1, "["));
}

static gboolean
starts_plain_brackets (const Word *word)
{
  return is_one_of (word - 1, "(") && is_one_of (word - 2, "+-*/=(");
}

/* Goes from @word in one @direction, over sums and products. It returns the word that ends them, or
 * NULL once it has met a float. Indexes and the arguments of calls say nothing of the value. */
static const Word *
seek_float (const Word *word, int direction, guint *budget)
{
  const char *opening = direction > 0 ? "([" : ")]", *closing = direction > 0 ? ")]" : "([";
  int depth = 0;

  for (; !is_one_of (word, ";{}") && *budget > 0; word += direction, --*budget)
    {
      if (is_one_of (word, opening) || (depth > 0 && is_one_of (word, closing)))
        depth += is_one_of (word, opening) ? 1 : -1;
      else if (depth == 0 ? is_float (word)
                          : depth == 1 && starts_plain_brackets (word) && is_float (word))
        return NULL;
      else if (depth == 0 && word->kind == KIND_FLOAT_ARRAY && !is_one_of (word - 1, "*"))
        return &boundary; /* The sum is a pointer. */
      else if (depth == 0 && word->kind == KIND_SIGN && !is_one_of (word, "+-*/."))
        return word;
    }
  return *budget > 0 ? word : &boundary;
}

static gboolean
is_float_function (const Word *word)
{
  g_autofree char *name = g_strndup (word->start, word->length);

  return kiln_regex_matches (FLOAT_FUNCTION, name, 0);
}

/* Returns the bracket that opens the list in which @word stands. */
static const Word *
find_opening (const Word *word, guint *budget)
{
  for (int depth = 0; !is_one_of (word, ";{}") && *budget > 0; word--, --*budget)
    if ((depth += is_one_of (word, ")]") - is_one_of (word, "([")) < 0)
      return word;
  return &boundary;
}

/* Returns whether @word stands in the braces that give an array of floats its values. */
static gboolean
is_in_float_table (const Word *word, guint *budget)
{
  int depth = 0;

  for (; !is_one_of (word, ";=") && depth >= 0 && *budget > 0; word--, --*budget)
    depth += is_one_of (word, ")]") - is_one_of (word, "([");
  return is_one_of (word, "=") && is_one_of (word + 1, "{") && is_one_of (word - 1, "]") &&
         seek_float (word - 1, -1, budget) == NULL;
}

/* Takes the last character of an operator. */
static gboolean
is_comparison (const Word *word)
{
  if (is_one_of (word, "="))
    return is_one_of (word - 1, "=!<>") && !is_one_of (word - 2, "<>");
  return is_one_of (word, "<>") && !is_one_of (word - 1, "<>-");
}

/* Widens the expression around a value, pair of brackets by pair, until something decides. */
static gboolean
wants_float (const Word *before, const Word *after)
{
  guint budget = 2 * MAX_REACH;

  for (;; before--, after++)
    {
      const Word *opening;

      if ((before = seek_float (before, -1, &budget)) == NULL ||
          (after = seek_float (after, 1, &budget)) == NULL)
        return TRUE;
      if (is_one_of (before, "=") && is_one_of (after, ";,") && !is_comparison (before))
        return !is_one_of (before - 1, "<>%&|^") && seek_float (before - 1, -1, &budget) == NULL;
      if (is_comparison (before))
        return seek_float (before - 1 - is_one_of (before, "="), -1, &budget) == NULL;
      if (is_one_of (before, "{,") && is_one_of (after, ",}") &&
          is_in_float_table (before, &budget))
        return TRUE;
      if (!is_one_of (before, "(,") || !is_one_of (after, "),"))
        return FALSE;

      opening = find_opening (before, &budget);
      if (!is_one_of (opening, "(") ||
          (is_one_of (opening - 1, "*") && is_one_of (opening - 2, "=(,+-*/")))
        return FALSE;
      if (is_one_of (opening - 1, ")") && opening[-2].kind >= KIND_FLOAT_TYPE)
        return opening[-2].kind == KIND_FLOAT_TYPE;
      if (opening[-1].kind != KIND_SIGN && !is_spelt (opening - 1, "return"))
        return is_float_function (opening - 1);
      if (opening != before || !is_one_of (after, ")"))
        return FALSE;
    }
}

/* In "x * 1/2" and "(float) 1/2", the division has more than the literal on its left. */
static gboolean
starts_term (const Word *literal)
{
  const Word *before = literal - 1;

  if (is_one_of (before, "+-") && is_one_of (before - 1, ")"))
    return before[-2].kind < KIND_FLOAT_TYPE;
  if (is_one_of (before, "+-"))
    return !is_one_of (before - 1, "*/%");
  return is_one_of (before, "({,=<>") || is_spelt (before, "return");
}

/* A macro that is only the division is judged by the places that use it. */
static gboolean
is_lost (const Word *slash, const Word *end)
{
  guint n_brackets = is_one_of (slash - 2, "(") && is_one_of (slash + 2, ")");
  const Word *name = slash - 2 - n_brackets;

  if (!is_spelt (name - 1, "define") || !is_one_of (slash + 2 + n_brackets, ";"))
    return starts_term (slash - 1) && wants_float (slash - 2, slash + 2);

  for (const Word *use = slash; use < MIN (end, slash + MAX_MACRO_REACH); use++)
    if (use->length == name->length && memcmp (use->start, name->start, name->length) == 0 &&
        (n_brackets > 0 || starts_term (use)) && wants_float (use - 1, use + 1))
      return TRUE;
  return FALSE;
}

static void
warn (KilnCooked *cooked,
      const Word *slash,
      guint64 top,
      guint64 bottom,
      GPtrArray *diagnostics,
      GPtrArray *hints)
{
  g_autofree char *written =
      g_strdup_printf ("%" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT, top, bottom);
  g_autofree char *meant =
      g_strdup_printf ("%" G_GUINT64_FORMAT ".0f/%" G_GUINT64_FORMAT, top, bottom);
  g_autofree char *message =
      /* Translators: a division such as 1/2, and two numbers */
      g_strdup_printf (_ ("%s is %llu here, not %.4g, because both numbers are integers"), written,
                       (unsigned long long) (top / bottom), (double) top / (double) bottom);
  g_autofree char *advice = g_strdup_printf (
      _ ("Dividing two integers drops the remainder. To keep the fraction, write %s in place of %s."),
      meant, written);
  KilnDiagnostic *warning = kiln_diagnostic_new (KILN_SEVERITY_WARNING, message);

  kiln_cooked_place_at (cooked, slash[-1].start, warning);
  g_ptr_array_add (diagnostics, warning);
  if (!kiln_hint_array_has (hints, "integer-division"))
    kiln_hint_array_add (hints, "integer-division", advice);
}

/* Most programs have no such division at all, and are not worth reading. */
static gboolean
has_candidate (const char *text)
{
  for (const char *slash = text; (slash = strchr (slash, '/')) != NULL; slash++)
    {
      const char *left = slash;

      while (left > text && strchr (" \tuUlL", left[-1]) != NULL)
        left--;
      if (left > text && g_ascii_isdigit (left[-1]) &&
          g_ascii_isdigit (slash[1 + strspn (slash + 1, " \t")]))
        return TRUE;
    }
  return FALSE;
}

void
kiln_find_lost_fractions (KilnCooked *cooked, GPtrArray *diagnostics, GPtrArray *hints)
{
  const char *text = g_bytes_get_data (kiln_cooked_get_text (cooked), NULL);
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (Word));
  g_autoptr (GHashTable) kinds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GRegex) float_type = kiln_regex_new (FLOAT_TYPE, 0);
  g_autoptr (GRegex) whole_type = kiln_regex_new (WHOLE_TYPE, 0);
  guint n_found = 0;

  if (text == NULL || !has_candidate (text))
    return;

  read_words (&(Reader){ words, kinds, float_type, whole_type }, text);
  for (guint i = MARGIN; i + 2 < words->len && n_found < MAX_WARNINGS; i++)
    {
      const Word *slash = &g_array_index (words, Word, i);
      guint64 top, bottom;

      if (!is_one_of (slash, "/") || slash[-1].kind != KIND_INTEGER ||
          slash[1].kind != KIND_INTEGER)
        continue;
      top = g_ascii_strtoull (slash[-1].start, NULL, 0);
      bottom = g_ascii_strtoull (slash[1].start, NULL, 0);
      if (bottom != 0 && top % bottom != 0 &&
          is_lost (slash, &g_array_index (words, Word, words->len - 1)))
        {
          warn (cooked, slash, top, bottom, diagnostics, hints);
          n_found++;
        }
    }
}
