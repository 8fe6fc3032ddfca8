#include "config.h"

#include "core/log/kiln-hints.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <string.h>

#include "core/kiln-regex.h"
#include "core/log/kiln-hint-kinds.h"
#include "core/log/kiln-odd-character.h"
#include "core/log/kiln-wordings.h"

/* The first errors are the causes; the rest mostly follow from them. */
#define MAX_ERRORS 20
#define MAX_MESSAGES 200

#define REFUSED_OPTIONS "INVALID_BUILD_OPTIONS|(?<![\\w.])-43(?![\\w-]|\\.\\d)"

typedef struct
{
  GPtrArray *errors;
  GPtrArray *causes; /* @causes has the errors, and the warnings that they may follow from. */
  const char *rest;
  const char *options;
  const char *all; /* @all has the first messages, the rest and the options. */
} Evidence;

static void
hint_free (gpointer data)
{
  KilnHint *hint = data;

  g_free (hint->text);
  g_free (hint->feature);
  g_free (hint->need);
  g_free (hint);
}

GPtrArray *
kiln_hint_array_new (void)
{
  return g_ptr_array_new_with_free_func (hint_free);
}

/* Adds a hint and returns it, or returns NULL if the hint is there already. */
static KilnHint *
add (GPtrArray *hints, const char *id, const char *text)
{
  KilnHint *hint;

  for (guint i = 0; i < hints->len; i++)
    if (g_str_equal (((KilnHint *) hints->pdata[i])->text, text))
      return NULL;

  hint = g_new (KilnHint, 1);
  *hint = (KilnHint){ id, g_utf8_make_valid (text, -1) };
  g_ptr_array_add (hints, hint);
  return hint;
}

void
kiln_hint_array_add (GPtrArray *hints, const char *id, const char *text)
{
  add (hints, id, text);
}

static char *
describe_doubt (const char *feature)
{
  if (g_str_has_prefix (feature, "cl_"))
    return g_strdup_printf (
        /* Translators: “it” is the extension %s, which the sentence before has named */
        _ ("The device lacks it, or wants “#pragma OPENCL EXTENSION %s : enable”."), feature);
  if (g_str_has_prefix (feature, "__"))
    return g_strdup (_ ("The device lacks it, or wants -cl-std=CL2.0 or -cl-std=CL3.0."));
  /* Translators: “it” is a feature that the sentence before has named */
  return g_strdup (_ ("The device lacks it."));
}

void
kiln_hint_array_add_need (GPtrArray *hints,
                          const char *id,
                          const char *feature,
                          const char *need,
                          const char *fallback)
{
  g_autofree char *doubt = describe_doubt (feature);
  g_autofree char *text = g_strjoin (" ", need, doubt, fallback, NULL);
  KilnHint *hint = add (hints, id, text);

  if (hint == NULL)
    return;
  hint->feature = g_strdup (feature);
  hint->need = g_utf8_make_valid (need, -1);
  hint->fallback = fallback;
}

gboolean
kiln_hint_array_has (GPtrArray *hints, const char *id)
{
  for (guint i = 0; i < hints->len; i++)
    if (g_str_equal (((KilnHint *) hints->pdata[i])->id, id))
      return TRUE;
  return FALSE;
}

/* Returns the last group that took part in the match, "" if none did, and NULL if there is no
 * match. */
static char *
capture (GRegex *regex, const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;
  int n_groups;

  if (text == NULL || !g_regex_match (regex, text, 0, &match))
    return NULL;
  n_groups = g_match_info_get_match_count (match);
  return n_groups > 1 ? g_match_info_fetch (match, n_groups - 1) : g_strdup ("");
}

static GRegex *
compile (const char *pattern)
{
  return kiln_regex_new (pattern, 0);
}

/* An overloaded function is "_Z4dampf", and PoCL renames the built-in ones. */
static char *
demangle (const char *symbol)
{
  gsize length = strlen (symbol);

  if (g_str_has_prefix (symbol, "_Z") && g_ascii_isdigit (symbol[2]))
    {
      char *name;

      length = strtoul (symbol + 2, &name, 10);
      length = MIN (length, strlen (name));
      symbol = name;
    }
  if (length > 4 && g_str_has_prefix (symbol, "_cl_"))
    return g_strndup (symbol + 4, length - 4);
  return g_strndup (symbol, length);
}

char *
kiln_hints_dup_missing_symbol (const char *message)
{
  g_autoptr (GRegex) regex = compile (KILN_MISSING_SYMBOL);
  g_autofree char *symbol = capture (regex, message);

  return symbol != NULL ? demangle (symbol) : NULL;
}

static gboolean
has_name (const KilnHintKind *kind, const char *symbol)
{
  g_autofree char *name = demangle (symbol);

  return kind->name == NULL || kiln_regex_matches (kind->name, name, 0);
}

static char *
find_word (const KilnHintKind *kind, const Evidence *evidence)
{
  GPtrArray *causes = evidence->causes;
  const char *rest = evidence->rest;
  g_autoptr (GRegex) regex = compile (kind->pattern);
  g_autoptr (GRegex) in_source = kind->source != NULL ? compile (kind->source) : NULL;

  if (kind->where == KILN_IN_OPTIONS)
    return rest != NULL && kiln_regex_matches (REFUSED_OPTIONS, rest, 0)
               ? capture (regex, evidence->options)
               : NULL;

  for (guint i = 0; i < causes->len; i++)
    {
      const KilnDiagnostic *error = causes->pdata[i];
      g_autofree char *found = capture (regex, error->message);
      char *word = found != NULL && in_source != NULL ? capture (in_source, error->source_line)
                                                      : g_steal_pointer (&found);

      if (word != NULL && has_name (kind, word) &&
          (kind->line_veto == NULL || error->source_line == NULL ||
           !kiln_regex_matches (kind->line_veto, error->source_line, 0)))
        return word;
      g_free (word);
    }
  return kind->where == KILN_IN_ANY ? capture (regex, rest) : NULL;
}

static GPtrArray *
list_first_errors (GPtrArray *diagnostics)
{
  GPtrArray *errors = g_ptr_array_new ();

  for (guint i = 0; i < diagnostics->len && errors->len < MAX_ERRORS; i++)
    if (((KilnDiagnostic *) diagnostics->pdata[i])->severity == KILN_SEVERITY_ERROR)
      g_ptr_array_add (errors, diagnostics->pdata[i]);
  return errors;
}

/* Older compilers only warn of an unknown function, and then fail on what follows from it. */
static GPtrArray *
list_causes (GPtrArray *errors, GPtrArray *diagnostics)
{
  GPtrArray *causes = g_ptr_array_copy (errors, NULL, NULL);

  for (guint i = 0; errors->len > 0 && i < MIN (diagnostics->len, MAX_MESSAGES); i++)
    {
      KilnDiagnostic *diagnostic = diagnostics->pdata[i];

      if (diagnostic->severity == KILN_SEVERITY_WARNING &&
          g_str_has_prefix (diagnostic->message, "implicit declaration of function"))
        g_ptr_array_add (causes, diagnostic);
    }
  return causes;
}

static void
find_odd_character (GPtrArray *hints, GPtrArray *errors)
{
  for (guint i = 0; i < errors->len && !kiln_hint_array_has (hints, "odd-character"); i++)
    {
      g_autofree char *text = kiln_odd_character_find_in_quote (errors->pdata[i]);

      if (text != NULL)
        kiln_hint_array_add (hints, "odd-character", text);
    }
}

void
kiln_hints_find_in_source (GPtrArray *hints, GPtrArray *diagnostics, KilnCooked *cooked)
{
  g_autofree char *text = kiln_odd_character_find_in_source (cooked, diagnostics);

  if (text != NULL)
    kiln_hint_array_add (hints, "odd-character", text);
}

static gboolean
is_said_better (const KilnHintKind *kind, GPtrArray *hints)
{
  if (kind->unless == NULL)
    return FALSE;
  return g_str_equal (kind->unless, KILN_ANY_HINT) ? hints->len > 0
                                                   : kiln_hint_array_has (hints, kind->unless);
}

static void
add_kind (GPtrArray *hints, const KilnHintKind *kind, const char *word)
{
  g_autoptr (GString) text = g_string_new (_ (kind->text));
  g_autofree char *name = demangle (word);

  g_string_replace (text, "{}", name, 0);
  if (kind->feature == NULL)
    {
      kiln_hint_array_add (hints, kind->id, text->str);
      return;
    }

  g_string_replace (text, "{feature}", kind->feature, 0);
  kiln_hint_array_add_need (hints, kind->id, kind->feature, text->str, _ (kind->fallback));
}

static gboolean
has_line (gconstpointer diagnostic, gconstpointer unused)
{
  return ((const KilnDiagnostic *) diagnostic)->line > 0;
}

static gboolean
fits_the_rest (const KilnHintKind *kind, const Evidence *evidence)
{
  return (kind->needs == NULL || kiln_regex_matches (kind->needs, evidence->all, 0)) &&
         (kind->veto == NULL || !kiln_regex_matches (kind->veto, evidence->all, 0)) &&
         (kind->options == NULL || evidence->options == NULL ||
          kiln_regex_matches (kind->options, evidence->options, 0)) &&
         !(kind->needs_silence &&
           g_ptr_array_find_with_equal_func (evidence->errors, NULL, has_line, NULL));
}

static char *
join_all (GPtrArray *diagnostics, const char *rest, const char *options)
{
  GString *all = g_string_new (NULL);

  for (guint i = 0; i < MIN (diagnostics->len, MAX_MESSAGES); i++)
    g_string_append_printf (all, "%s\n", ((KilnDiagnostic *) diagnostics->pdata[i])->message);
  g_string_append_printf (all, "%s\n%s", rest != NULL ? rest : "", options != NULL ? options : "");
  return g_string_free (all, FALSE);
}

void
kiln_hints_find (GPtrArray *hints, GPtrArray *diagnostics, const char *rest, const char *options)
{
  g_autoptr (GPtrArray) errors = list_first_errors (diagnostics);
  g_autoptr (GPtrArray) causes = list_causes (errors, diagnostics);
  g_autofree char *all = join_all (diagnostics, rest, options);
  const Evidence evidence = { errors, causes, rest, options, all };
  gsize n_kinds;
  const KilnHintKind *kinds = kiln_hint_kind_list (&n_kinds);

  kiln_hints_find_define_clash (hints, diagnostics, options);
  find_odd_character (hints, errors);
  for (gsize i = 0; i < n_kinds; i++)
    {
      g_autofree char *word = find_word (&kinds[i], &evidence);

      if (word != NULL && !is_said_better (&kinds[i], hints) &&
          fits_the_rest (&kinds[i], &evidence))
        add_kind (hints, &kinds[i], word);
    }
}
