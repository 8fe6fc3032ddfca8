#include "config.h"

#include "cli/output/kiln-diagnostic-printer.h"

#include <glib/gi18n.h>

#include "cli/commands/kiln-input.h"
#include "cli/output/kiln-console.h"
#include "core/log/kiln-hints.h"

#define TAB_WIDTH 8

/* Of a long line, this many characters are quoted on each side of the place. */
#define CONTEXT 100

/* Of errors in the driver's own header, this many are shown. */
#define MAX_HEADER_ERRORS 3

typedef struct
{
  KilnDiagnostic *diagnostic;
  GPtrArray *devices;
  GPtrArray *notes; /* Entry */
} Entry;

struct _KilnDiagnosticPrinter
{
  const char *program;
  guint n_devices;
  GHashTable *by_key; /* owns each Entry */
  GPtrArray *entries; /* all but the notes */
};

static const KilnStyle severity_styles[] = {
  [KILN_SEVERITY_NOTE] = KILN_STYLE_NOTE,
  [KILN_SEVERITY_WARNING] = KILN_STYLE_WARNING,
  [KILN_SEVERITY_ERROR] = KILN_STYLE_ERROR,
};

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  kiln_diagnostic_unref (entry->diagnostic);
  g_ptr_array_unref (entry->devices);
  g_ptr_array_unref (entry->notes);
  g_free (entry);
}

KilnDiagnosticPrinter *
kiln_diagnostic_printer_new (const char *program)
{
  KilnDiagnosticPrinter *self = g_new0 (KilnDiagnosticPrinter, 1);

  self->program = program;
  self->by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_entry);
  self->entries = g_ptr_array_new ();
  return self;
}

void
kiln_diagnostic_printer_free (KilnDiagnosticPrinter *self)
{
  g_ptr_array_unref (self->entries);
  g_hash_table_unref (self->by_key);
  g_free (self);
}

static Entry *
find_or_add (KilnDiagnosticPrinter *self, KilnDiagnostic *diagnostic, Entry *parent)
{
  g_autofree char *gist = kiln_diagnostic_dup_gist (diagnostic);
  g_autofree char *key = g_strdup_printf (
      "%p %d %u %u %s\n%s", (void *) parent, diagnostic->severity, diagnostic->line,
      diagnostic->column, diagnostic->file != NULL ? diagnostic->file : "", gist);
  Entry *entry = g_hash_table_lookup (self->by_key, key);

  if (entry == NULL)
    {
      entry = g_new (Entry, 1);
      *entry = (Entry){ kiln_diagnostic_ref (diagnostic), g_ptr_array_new (), g_ptr_array_new () };
      g_hash_table_insert (self->by_key, g_steal_pointer (&key), entry);
      g_ptr_array_add (parent != NULL ? parent->notes : self->entries, entry);
    }
  return entry;
}

void
kiln_diagnostic_printer_add (KilnDiagnosticPrinter *self,
                             GPtrArray *diagnostics,
                             const char *device)
{
  Entry *parent = NULL;

  self->n_devices++;
  for (guint i = 0; i < diagnostics->len; i++)
    {
      KilnDiagnostic *diagnostic = diagnostics->pdata[i];
      gboolean is_note = diagnostic->severity == KILN_SEVERITY_NOTE;
      Entry *entry;

      if (is_note && diagnostic->file == NULL && parent != NULL &&
          parent->notes->len >= KILN_MAX_PLACELESS_NOTES)
        continue;

      entry = find_or_add (self, diagnostic, is_note ? parent : NULL);

      if (!g_ptr_array_find (entry->devices, device, NULL))
        g_ptr_array_add (entry->devices, (gpointer) device);
      if (!is_note)
        parent = entry;
    }
}

void
kiln_diagnostic_printer_add_briefly (KilnDiagnosticPrinter *self,
                                     GPtrArray *diagnostics,
                                     GPtrArray *hints,
                                     const char *device)
{
  gboolean is_flood = hints != NULL && kiln_hint_array_has (hints, "define-clash");
  g_autoptr (GPtrArray) shown = kiln_diagnostic_array_new ();
  guint n_errors = 0;

  for (guint i = 0; i < diagnostics->len; i++)
    {
      KilnDiagnostic *diagnostic = diagnostics->pdata[i];

      if (is_flood && diagnostic->file == NULL)
        {
          n_errors += diagnostic->severity == KILN_SEVERITY_ERROR;
          if (n_errors > MAX_HEADER_ERRORS || diagnostic->severity != KILN_SEVERITY_ERROR)
            continue;
        }
      g_ptr_array_add (shown, kiln_diagnostic_ref (diagnostic));
    }

  if (n_errors > MAX_HEADER_ERRORS)
    {
      guint n_left = n_errors - MAX_HEADER_ERRORS;
      g_autofree char *rest = g_strdup_printf (
          ngettext ("%u more error in the driver’s header; “build --verbose” lists it",
                    "%u more errors in the driver’s header; “build --verbose” lists them", n_left),
          n_left);

      g_ptr_array_add (shown, kiln_diagnostic_new (KILN_SEVERITY_NOTE, rest));
    }
  kiln_diagnostic_printer_add (self, shown, device);
}

static gboolean
is_word_character (gunichar c)
{
  return c == '_' || g_unichar_isalnum (c);
}

/* Appends the line with its tabs as spaces, and to @marker a mark under the word at @character. */
static void
lay_out (const char *line, guint character, GString *text, GString *marker)
{
  guint first = character > CONTEXT ? character - CONTEXT : 1;
  gboolean in_word = FALSE;
  guint position = 1;
  guint cell = 0;

  if (first > 1)
    {
      g_string_append (text, "…");
      g_string_append_c (marker, ' ');
    }

  for (; *line != '\0' && position < first + 2 * CONTEXT;
       line = g_utf8_next_char (line), position++)
    {
      gunichar c = g_utf8_get_char (line);
      guint width = c == '\t' ? TAB_WIDTH - cell % TAB_WIDTH : kiln_console_measure (c);

      if (position < first)
        continue;

      in_word = (in_word || position == character) && is_word_character (c);
      if (position == character)
        g_string_append_c (marker, '^');
      for (guint i = position == character; i < width && (in_word || position < character); i++)
        g_string_append_c (marker, in_word ? '~' : ' ');

      if (c == '\t')
        g_string_append_printf (text, "%*s", (int) width, "");
      else
        g_string_append_unichar (text, c);
      cell += width;
    }

  if (*line != '\0')
    g_string_append (text, "…");
  if (character >= position)
    g_string_append_c (marker, '^');
}

static void
print_source (FILE *stream, const KilnDiagnostic *diagnostic)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) marker = g_string_new (NULL);
  g_autofree char *number = g_strdup_printf ("%5u", diagnostic->line);

  lay_out (diagnostic->source_line, diagnostic->character, text, marker);
  kiln_print (stream, "%s | %s\n", number, text->str);
  if (diagnostic->character == 0)
    return;

  kiln_print (stream, "%*s | ", (int) strlen (number), "");
  kiln_print_styled (stream, KILN_STYLE_GOOD, "%s", marker->str);
  kiln_print (stream, "\n");
}

static void
print_entry (KilnDiagnosticPrinter *self, FILE *stream, const Entry *entry, gboolean name_devices)
{
  const KilnDiagnostic *diagnostic = entry->diagnostic;
  const char *file = kiln_input_spell_file (diagnostic);
  g_autoptr (GString) place = g_string_new (file != NULL           ? file
                                            : diagnostic->line > 0 ? "<source>"
                                                                   : self->program);

  if (diagnostic->line > 0)
    g_string_append_printf (place, ":%u", diagnostic->line);
  if (diagnostic->line > 0 && diagnostic->column > 0)
    g_string_append_printf (place, ":%u", diagnostic->column);

  /* Editors look for the severity in English. */
  kiln_print_styled (stream, KILN_STYLE_BOLD, "%s: ", place->str);
  kiln_print_styled (stream, severity_styles[diagnostic->severity],
                     "%s: ", kiln_severity_to_string (diagnostic->severity));
  kiln_print (stream, "%s", diagnostic->message);
  for (guint i = 0; name_devices && i < entry->devices->len; i++)
    kiln_print (stream, "%s%s", i == 0 ? " [" : ", ", (const char *) entry->devices->pdata[i]);
  kiln_print (stream, "%s\n", name_devices ? "]" : "");

  if (diagnostic->source_line != NULL)
    print_source (stream, diagnostic);
  for (guint i = 0; i < entry->notes->len; i++)
    print_entry (self, stream, entry->notes->pdata[i], FALSE);
}

static char *
describe_includes (const KilnDiagnostic *diagnostic)
{
  GString *text = g_string_new (NULL);

  for (guint i = diagnostic->included_from != NULL ? diagnostic->included_from->len : 0; i-- > 0;)
    {
      const KilnPlace *place = &g_array_index (diagnostic->included_from, KilnPlace, i);

      /* Editors read this in English too. */
      if (place->path != NULL)
        g_string_append_printf (text, "In file included from %s:%u:\n",
                                kiln_input_spell_path (place->path), place->line);
    }
  return g_string_free (text, FALSE);
}

void
kiln_diagnostic_printer_print (KilnDiagnosticPrinter *self, FILE *stream)
{
  g_autofree char *last_includes = NULL;

  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = self->entries->pdata[i];
      g_autofree char *earlier = g_steal_pointer (&last_includes);

      last_includes = describe_includes (entry->diagnostic);
      if (g_strcmp0 (earlier, last_includes) != 0)
        kiln_print (stream, "%s", last_includes);
      print_entry (self, stream, entry, entry->devices->len < self->n_devices);
    }
}

void
kiln_print_diagnostics (FILE *stream, const char *program, GPtrArray *diagnostics)
{
  g_autoptr (KilnDiagnosticPrinter) printer = kiln_diagnostic_printer_new (program);

  kiln_diagnostic_printer_add (printer, diagnostics, NULL);
  kiln_diagnostic_printer_print (printer, stream);
}

void
kiln_print_hints (GPtrArray *hints)
{
  for (guint i = 0; hints != NULL && i < hints->len; i++)
    kiln_print (stdout, _ ("  Hint: %s\n"), ((const KilnHint *) hints->pdata[i])->text);
}
