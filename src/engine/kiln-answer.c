#include "kiln-answer.h"

static KilnLocation
read_location (GVariant *parent, gsize index)
{
  KilnLocation location;

  g_variant_get_child (parent, index, "(^&ayuu)", &location.path, &location.line,
                       &location.character);
  return g_path_is_absolute (location.path) ? location : (KilnLocation){ NULL };
}

static void
add_symbol (KilnAnswer *self, GVariant *wire)
{
  KilnSymbol symbol;
  guint kind;

  g_variant_get (wire, "(uu&s^a&s&s&s*)", &kind, &symbol.rank, &symbol.name, &symbol.signatures,
                 &symbol.value, &symbol.documentation, NULL);
  symbol.kind = kind < KILN_N_SYMBOL_KINDS ? kind : KILN_SYMBOL_KEYWORD;
  symbol.location = read_location (wire, 6);
  g_array_append_val (self->symbols, symbol);
}

static void
add_fix (KilnAnswer *self, const KilnDiagnostic *diagnostic, GVariant *wire)
{
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (KilnChange));

  for (gsize i = 0; i < g_variant_n_children (wire); i++)
    {
      g_autoptr (GVariant) item = g_variant_get_child_value (wire, i);
      KilnChange change = { read_location (item, 0), read_location (item, 1) };

      if (change.start.path == NULL || g_strcmp0 (change.start.path, diagnostic->place.path) != 0 ||
          g_strcmp0 (change.end.path, change.start.path) != 0)
        return;
      g_variant_get_child (item, 2, "&s", &change.text);
      g_array_append_val (changes, change);
    }

  if (changes->len > 0)
    {
      KilnFix fix = { diagnostic, g_steal_pointer (&changes) };

      g_array_append_val (self->fixes, fix);
    }
}

static void
add_diagnostic (KilnAnswer *self, GVariant *wire)
{
  KilnLocation location = read_location (wire, 2);
  g_autoptr (GVariant) trail = NULL;
  g_autoptr (GVariant) changes = NULL;
  KilnDiagnostic *diagnostic;
  const char *message;
  guint severity;

  g_variant_get (wire, "(u&s*@*@*)", &severity, &message, NULL, &trail, &changes);
  diagnostic = kiln_diagnostic_new (MIN (severity, KILN_SEVERITY_ERROR), message);
  diagnostic->file = g_strdup (location.path);
  diagnostic->line = location.line;
  diagnostic->place = (KilnPlace){ g_strdup (location.path), location.line };
  diagnostic->character = location.character;

  for (gsize i = 0; i < g_variant_n_children (trail); i++)
    {
      KilnLocation include = read_location (trail, i);
      KilnPlace place = { g_strdup (include.path), include.line };

      g_array_append_val (diagnostic->included_from, place);
    }
  g_ptr_array_add (self->diagnostics, diagnostic);
  add_fix (self, diagnostic, changes);
}

static void
add_inactive (KilnAnswer *self, GVariant *wire)
{
  KilnLines lines;

  g_variant_get (wire, "(uu)", &lines.first, &lines.last);
  g_array_append_val (self->inactive, lines);
}

KilnAnswer *
kiln_answer_new (GVariant *wire)
{
  static void (*const readers[]) (KilnAnswer *, GVariant *) = { add_symbol, add_diagnostic,
                                                                add_inactive };
  KilnAnswer *self = g_atomic_rc_box_new0 (KilnAnswer);

  self->symbols = g_array_new (FALSE, FALSE, sizeof (KilnSymbol));
  self->diagnostics = kiln_diagnostic_array_new ();
  self->fixes = g_array_new (FALSE, FALSE, sizeof (KilnFix));
  self->inactive = g_array_new (FALSE, FALSE, sizeof (KilnLines));
  self->wire = g_variant_ref_sink (wire);
  /* Strings are borrowed from it, which is safe only once it is serialized. */
  g_variant_get_data (wire);

  for (gsize i = 0; i < G_N_ELEMENTS (readers); i++)
    {
      g_autoptr (GVariant) list = g_variant_get_child_value (wire, i);

      for (gsize j = 0, length = g_variant_n_children (list); j < length; j++)
        {
          g_autoptr (GVariant) item = g_variant_get_child_value (list, j);

          readers[i](self, item);
        }
    }
  return self;
}

KilnAnswer *
kiln_answer_ref (KilnAnswer *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_answer (gpointer data)
{
  KilnAnswer *self = data;

  for (guint i = 0; i < self->symbols->len; i++)
    g_free (g_array_index (self->symbols, KilnSymbol, i).signatures);
  for (guint i = 0; i < self->fixes->len; i++)
    g_array_unref (g_array_index (self->fixes, KilnFix, i).changes);
  g_array_unref (self->symbols);
  g_ptr_array_unref (self->diagnostics);
  g_array_unref (self->fixes);
  g_array_unref (self->inactive);
  g_variant_unref (self->wire);
}

void
kiln_answer_unref (KilnAnswer *self)
{
  g_atomic_rc_box_release_full (self, clear_answer);
}

const KilnSymbol *
kiln_answer_get_symbol (const KilnAnswer *self, guint index)
{
  return index < self->symbols->len ? &g_array_index (self->symbols, KilnSymbol, index) : NULL;
}
