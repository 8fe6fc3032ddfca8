#include "engine/assist/kiln-answer.h"

static KilnPlace
read_location (GVariant *parent, gsize index)
{
  KilnPlace location;

  g_variant_get_child (parent, index, "(^&ayuu)", &location.path, &location.line,
                       &location.character);
  return g_path_is_absolute (location.path) ? location : (KilnPlace){ NULL };
}

typedef struct
{
  const char *next;
  const char *end;
} Strings;

/* Returns the next string, or an empty one once they have run out. */
static const char *
read_string (Strings *strings)
{
  const char *start = strings->next;
  const char *nul = start < strings->end ? memchr (start, '\0', strings->end - start) : NULL;

  strings->next = nul != NULL ? nul + 1 : strings->end;
  return nul != NULL ? start : "";
}

static const char *
read_text (Strings *strings)
{
  const char *text = read_string (strings);

  return g_utf8_validate (text, -1, NULL) ? text : "";
}

static void
add_symbol (KilnAnswer *self, const KilnWireSymbol *wire, Strings *strings)
{
  const char *path = read_string (strings);
  KilnSymbol symbol = { wire->kind < KILN_N_SYMBOL_KINDS ? wire->kind : KILN_SYMBOL_KEYWORD,
                        wire->rank };
  gsize n_signatures;

  if (g_path_is_absolute (path))
    symbol.location = (KilnPlace){ path, wire->line, wire->character };
  symbol.name = read_text (strings);
  symbol.value = read_text (strings);
  symbol.documentation = read_text (strings);

  n_signatures = MIN (wire->n_signatures, (gsize) (strings->end - strings->next));
  symbol.signatures = g_new0 (const char *, n_signatures + 1);
  for (gsize i = 0; i < n_signatures; i++)
    symbol.signatures[i] = read_text (strings);
  g_array_append_val (self->symbols, symbol);
}

static void
add_symbols (KilnAnswer *self)
{
  g_autoptr (GVariant) array = NULL;
  g_autoptr (GVariant) bytes = NULL;
  const KilnWireSymbol *symbols;
  gsize n_symbols, size;
  Strings strings;

  g_variant_get_child (self->wire, 0, "(@*@ay)", &array, &bytes);
  symbols = g_variant_get_fixed_array (array, &n_symbols, sizeof *symbols);
  strings.next = g_variant_get_fixed_array (bytes, &size, 1);
  strings.end = size > 0 ? strings.next + size : strings.next;
  for (gsize i = 0; i < n_symbols; i++)
    add_symbol (self, &symbols[i], &strings);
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
  KilnPlace location = read_location (wire, 2);
  g_autoptr (GVariant) trail = NULL;
  g_autoptr (GVariant) changes = NULL;
  KilnDiagnostic *diagnostic;
  const char *message;
  guint severity;

  g_variant_get (wire, "(u&s*@*@*)", &severity, &message, NULL, &trail, &changes);
  diagnostic = kiln_diagnostic_new (MIN (severity, KILN_SEVERITY_ERROR), message);
  diagnostic->file = g_strdup (location.path);
  diagnostic->line = location.line;
  diagnostic->place = (KilnPlace){ g_strdup (location.path), location.line, location.character };

  for (gsize i = 0; i < g_variant_n_children (trail); i++)
    {
      KilnPlace include = read_location (trail, i);
      KilnPlace place = { g_strdup (include.path), include.line };

      g_array_append_val (diagnostic->included_from, place);
    }
  g_ptr_array_add (self->diagnostics, diagnostic);
  add_fix (self, diagnostic, changes);
}

static void
add_inactive (KilnAnswer *self, GVariant *wire)
{
  KilnLineRange lines;

  g_variant_get (wire, "(uu)", &lines.first, &lines.last);
  g_array_append_val (self->inactive, lines);
}

static void
add_use (KilnAnswer *self, GVariant *wire)
{
  KilnUse use = { .place = read_location (wire, 2),
                  .declaration = read_location (wire, 3),
                  .scope_start = read_location (wire, 5) };
  guint role, kind;

  g_variant_get (wire, "(uu**&s*u)", &role, &kind, NULL, NULL, &use.function, NULL,
                 &use.scope_last_line);
  use.role = role;
  use.kind = kind;
  if (role < KILN_N_ROLES && kind < KILN_N_SYMBOL_KINDS)
    g_array_append_val (self->uses, use);
}

static void
add_each (KilnAnswer *self, gsize index, void (*add) (KilnAnswer *self, GVariant *item))
{
  g_autoptr (GVariant) list = g_variant_get_child_value (self->wire, index);

  for (gsize i = 0; i < g_variant_n_children (list); i++)
    {
      g_autoptr (GVariant) item = g_variant_get_child_value (list, i);

      add (self, item);
    }
}

KilnAnswer *
kiln_answer_new (GVariant *wire)
{
  KilnAnswer *self = g_atomic_rc_box_new0 (KilnAnswer);

  self->symbols = g_array_new (FALSE, FALSE, sizeof (KilnSymbol));
  self->diagnostics = kiln_diagnostic_array_new ();
  self->fixes = g_array_new (FALSE, FALSE, sizeof (KilnFix));
  self->inactive = g_array_new (FALSE, FALSE, sizeof (KilnLineRange));
  self->uses = g_array_new (FALSE, FALSE, sizeof (KilnUse));
  self->wire = g_variant_ref_sink (wire);
  /* Strings are borrowed from the variant, which is safe only once it is serialized. */
  g_variant_get_data (wire);

  add_symbols (self);
  add_each (self, 1, add_diagnostic);
  add_each (self, 2, add_inactive);
  add_each (self, 3, add_use);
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
  g_array_unref (self->uses);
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
