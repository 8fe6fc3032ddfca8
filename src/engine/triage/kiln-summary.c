#include "config.h"

#include "engine/triage/kiln-summary.h"

#include <glib/gi18n.h>

const char *
kiln_summarize_status (KilnBuildStatus status)
{
  static const char *const words[] = {
    [KILN_BUILD_OK] = N_ ("ok"),
    [KILN_BUILD_FAILED] = N_ ("failed"),
    [KILN_BUILD_CRASHED] = N_ ("crashed"),
    [KILN_BUILD_TIMEOUT] = N_ ("timed out"),
    [KILN_BUILD_UNAVAILABLE] = N_ ("unavailable"),
    [KILN_BUILD_CANCELLED] = N_ ("cancelled"),
  };

  g_return_val_if_fail (status < G_N_ELEMENTS (words), NULL);

  return _ (words[status]);
}

char *
kiln_summarize_counts (guint n_errors, guint n_warnings)
{
  GString *text = g_string_new (NULL);

  if (n_errors > 0)
    g_string_append_printf (text, ngettext ("%u error", "%u errors", n_errors), n_errors);
  if (n_errors > 0 && n_warnings > 0)
    g_string_append (text, ", ");
  if (n_warnings > 0)
    g_string_append_printf (text, ngettext ("%u warning", "%u warnings", n_warnings), n_warnings);
  return g_string_free (text, text->len == 0);
}

char *
kiln_summarize_time (double seconds)
{
  if (seconds < 1)
    return g_strdup_printf (_ ("%.0f ms"), seconds * 1000);
  return g_strdup_printf (_ ("%.1f s"), seconds);
}

/* Drivers word one fault differently, so where there is a line, that decides. */
static char *
dup_identity (const KilnDiagnostic *diagnostic)
{
  if (diagnostic->cooked_line > 0)
    return g_strdup_printf ("%d %u", diagnostic->severity, diagnostic->cooked_line);
  return g_strdup_printf ("%d: %s", diagnostic->severity, diagnostic->message);
}

static gboolean
has_verdict (const KilnBuild *build)
{
  return build->status == KILN_BUILD_OK || build->status == KILN_BUILD_FAILED;
}

GPtrArray *
kiln_build_list_peculiar (const KilnBuild *build, GPtrArray *others)
{
  g_autoptr (GHashTable) elsewhere = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *peculiar = g_ptr_array_new ();
  gboolean has_witness = FALSE;

  for (guint i = 0; i < others->len; i++)
    {
      const KilnBuild *other = others->pdata[i];

      if (other == build || other->cooked != build->cooked)
        continue;
      has_witness |= has_verdict (other);
      for (guint j = 0; j < other->diagnostics->len; j++)
        g_hash_table_add (elsewhere, dup_identity (other->diagnostics->pdata[j]));
    }

  for (guint i = 0; has_witness && i < build->diagnostics->len; i++)
    {
      KilnDiagnostic *diagnostic = build->diagnostics->pdata[i];
      g_autofree char *identity = dup_identity (diagnostic);

      if (diagnostic->severity != KILN_SEVERITY_NOTE &&
          !g_hash_table_contains (elsewhere, identity))
        g_ptr_array_add (peculiar, diagnostic);
    }
  return peculiar;
}

static void
count (GPtrArray *diagnostics, guint *counts)
{
  for (guint i = 0; diagnostics != NULL && i < diagnostics->len; i++)
    counts[((const KilnDiagnostic *) diagnostics->pdata[i])->severity]++;
}

char *
kiln_build_summarize_problems (const KilnBuild *build, GPtrArray *later, GPtrArray *others)
{
  guint counts[KILN_SEVERITY_ERROR + 1] = { 0 };
  g_autofree char *text = NULL;
  g_autoptr (GPtrArray) peculiar = NULL;

  /* Without a verdict, the one error only repeats the status. */
  if (!has_verdict (build))
    return NULL;

  count (build->diagnostics, counts);
  count (later, counts);
  text = kiln_summarize_counts (counts[KILN_SEVERITY_ERROR], counts[KILN_SEVERITY_WARNING]);
  peculiar = kiln_build_list_peculiar (build, others);
  if (peculiar->len == 0)
    return g_steal_pointer (&text);
  /* Translators: "2 errors", and how many of them no other device has */
  return g_strdup_printf (ngettext ("%s (%u only here)", "%s (%u only here)", peculiar->len), text,
                          peculiar->len);
}
