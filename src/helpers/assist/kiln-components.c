/* clang completes nothing after a vector, and an unfinished statement is not in the syntax tree.
 * But it names the vector's type as soon as it meets "->" in place of the dot. */

#include "core/kiln-regex.h"
#include "helpers/assist/kiln-handlers.h"
#include "helpers/assist/kiln-spelling.h"

#define PROBE "->x "

typedef struct
{
  KilnReply *reply;
  const char *element;
  guint n_offered;
} Offer;

static void
offer (Offer *self, const char *name, guint width)
{
  g_autofree char *signature = width > 1 ? g_strdup_printf ("%s%u %s", self->element, width, name)
                                         : g_strdup_printf ("%s %s", self->element, name);

  kiln_reply_add_symbol (self->reply, &(KilnFacts){ KILN_SYMBOL_MEMBER, self->n_offered++, name,
                                                    (const char *[]){ signature, NULL } });
}

static void
offer_all (KilnReply *reply, const char *element, guint width)
{
  static const struct
  {
    const char *name;
    guint needed_width;
  } letters[] = { { "x", 1 },  { "y", 2 },   { "z", 3 },   { "w", 4 },
                  { "xy", 2 }, { "xyz", 3 }, { "xyzw", 4 } };
  static const char *const halves[] = { "lo", "hi", "even", "odd" };
  Offer self = { reply, element };

  for (gsize i = 0; i < G_N_ELEMENTS (letters); i++)
    if (letters[i].needed_width <= width && width <= 4)
      offer (&self, letters[i].name, strlen (letters[i].name));
  for (guint i = 0; i < MIN (width, 16); i++)
    offer (&self, (char[]){ 's', "0123456789abcdef"[i], '\0' }, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (halves); i++)
    offer (&self, halves[i], (width + 1) / 2);
}

static gboolean
read_vector_type (const char *message, char **element, guint *width)
{
  /* The second form is for a typedef of a vector type. */
  g_autoptr (GRegex) pattern = kiln_regex_new (
      "^member reference type .*\\((?:vector of (?<width>\\d+) '(?<element>[\\w ]+)' values"
      "|aka '[\\w ]*?\\b(?<element>[a-z]+)(?<width>2|3|4|8|16)')\\) is not a pointer",
      G_REGEX_DUPNAMES);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *digits = NULL;
  g_autofree char *name = NULL;

  if (!g_regex_match (pattern, message, 0, &match))
    return FALSE;

  digits = g_match_info_fetch_named (match, "width");
  name = g_match_info_fetch_named (match, "element");
  *width = g_ascii_strtoull (digits, NULL, 10);
  *element = g_str_has_prefix (name, "unsigned ")
                 ? g_strconcat ("u", name + strlen ("unsigned "), NULL)
                 : g_steal_pointer (&name);
  return TRUE;
}

void
kiln_complete_components (KilnUnit *unit, const KilnClangSpot *dot, KilnReply *reply)
{
  g_autoptr (GString) text =
      g_string_append (g_string_new_len (dot->text, dot->at - dot->text), PROBE);
  g_autoptr (CXCodeCompleteResults) results = NULL;
  KilnClangSpot end = *dot;

  end.text = text->str;
  end.line_start = text->str + (dot->line_start - dot->text);
  end.at = text->str + text->len;
  results = kiln_unit_complete (unit, &end, CXCodeComplete_SkipPreamble);

  for (guint i = results != NULL ? clang_codeCompleteGetNumDiagnostics (results) : 0; i-- > 0;)
    {
      CXDiagnostic diagnostic = clang_codeCompleteGetDiagnostic (results, i);
      g_autofree char *message = kiln_clang_take_string (clang_getDiagnosticSpelling (diagnostic));
      g_autofree char *element = NULL;
      guint line, width;

      clang_getFileLocation (clang_getDiagnosticLocation (diagnostic), NULL, &line, NULL, NULL);
      clang_disposeDiagnostic (diagnostic);
      if (line == dot->line && read_vector_type (message, &element, &width))
        {
          offer_all (reply, element, width);
          return;
        }
    }
}
