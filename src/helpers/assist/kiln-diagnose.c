#include "core/source/kiln-diagnostic.h"
#include "helpers/assist/kiln-handlers.h"
#include "helpers/assist/kiln-spelling.h"

/* Warnings and errors are counted apart, so that no number of warnings hides an error. */
#define MAX_OF_A_KIND 200

typedef struct
{
  KilnUnit *unit;
  KilnReply *reply;
  CXFile entry;

  /* @trails maps each CXFile to the places that first include it. It is made on demand. */
  GHashTable *trails;
} Report;

static void
add_trail (CXFile file, CXSourceLocation *includes, unsigned depth, CXClientData data)
{
  Report *self = data;
  GVariantBuilder trail;

  if (g_hash_table_contains (self->trails, file))
    return;

  g_variant_builder_init (&trail, G_VARIANT_TYPE ("a" KILN_WIRE_PLACE));
  for (guint i = 0; i < depth; i++)
    g_variant_builder_add_value (&trail, kiln_texts_new_place (self->unit->texts, includes[i]));
  g_hash_table_insert (self->trails, file, g_variant_ref_sink (g_variant_builder_end (&trail)));
}

static GVariant *
find_trail (Report *self, CXSourceLocation location)
{
  GVariant *trail = NULL;
  CXFile file;

  clang_getFileLocation (location, &file, NULL, NULL, NULL);
  if (file != NULL && !clang_File_isEqual (file, self->entry))
    {
      /* This loads much of the precompiled headers, so the usual diagnostic does without it. */
      if (g_hash_table_size (self->trails) == 0)
        clang_getInclusions (self->unit->tree, add_trail, self);
      trail = g_hash_table_lookup (self->trails, file);
    }
  return trail != NULL ? trail : g_variant_new_array (G_VARIANT_TYPE (KILN_WIRE_PLACE), NULL, 0);
}

/* A note's fix-its are left out: they are guesses at what was meant, and exclude each other. */
static GVariant *
new_changes (Report *self, CXDiagnostic diagnostic, gboolean is_note)
{
  KilnTexts *texts = self->unit->texts;
  GVariantBuilder changes;

  g_variant_builder_init (&changes, G_VARIANT_TYPE ("a" KILN_WIRE_CHANGE));
  for (guint i = 0; !is_note && i < clang_getDiagnosticNumFixIts (diagnostic); i++)
    {
      CXSourceRange range;
      g_autofree char *text =
          kiln_clang_take_string (clang_getDiagnosticFixIt (diagnostic, i, &range));

      g_variant_builder_add (
          &changes, "(@*@*@s)", kiln_texts_new_place (texts, clang_getRangeStart (range)),
          kiln_texts_new_place (texts, clang_getRangeEnd (range)), kiln_variant_new_text (text));
    }
  return g_variant_builder_end (&changes);
}

static void
add_diagnostic (Report *self, CXDiagnostic diagnostic)
{
  static const KilnSeverity severities[] = {
    [CXDiagnostic_Warning] = KILN_SEVERITY_WARNING,
    [CXDiagnostic_Error] = KILN_SEVERITY_ERROR,
    [CXDiagnostic_Fatal] = KILN_SEVERITY_ERROR,
  };
  KilnSeverity severity = severities[clang_getDiagnosticSeverity (diagnostic)];
  gboolean is_note = severity == KILN_SEVERITY_NOTE;
  g_autofree char *message = kiln_clang_take_string (clang_getDiagnosticSpelling (diagnostic));
  CXSourceLocation location = clang_getDiagnosticLocation (diagnostic);

  /* The trail says the same, and for every diagnostic. */
  if (is_note && g_str_has_prefix (message, "in file included from "))
    return;

  g_variant_builder_add (&self->reply->diagnostics, "(u@s@*@*@*)", severity,
                         kiln_variant_new_text (message),
                         kiln_texts_new_place (self->unit->texts, location),
                         find_trail (self, is_note ? clang_getNullLocation () : location),
                         new_changes (self, diagnostic, is_note));
}

void
kiln_diagnose (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply)
{
  g_autoptr (GHashTable) trails =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_variant_unref);
  Report self = { unit, reply, clang_getFile (unit->tree, unit->entry), trails };
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU (unit->tree);
  guint n_errors = 0, n_others = 0;

  for (guint i = 0; i < clang_getNumDiagnosticsInSet (all); i++)
    {
      CXDiagnostic diagnostic = clang_getDiagnosticInSet (all, i);
      CXDiagnosticSet notes = clang_getChildDiagnostics (diagnostic);
      guint *count =
          clang_getDiagnosticSeverity (diagnostic) >= CXDiagnostic_Error ? &n_errors : &n_others;

      if (++*count > MAX_OF_A_KIND)
        continue;

      add_diagnostic (&self, diagnostic);
      for (guint j = 0; j < clang_getNumDiagnosticsInSet (notes); j++)
        add_diagnostic (&self, clang_getDiagnosticInSet (notes, j));
    }
}
