#include "config.h"

#include "ui/features/assist/kiln-symbol-card.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-shorten.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/assist/kiln-symbol-item.h"

#define MAX_FORMS 4
#define MAX_DOCUMENTATION_LENGTH 500
#define NO_ARGUMENT G_MAXUINT

struct _KilnSymbolCard
{
  AdwBin parent_instance;

  GtkLabel *signatures;
  GtkLabel *documentation;
  GtkLabel *footnote;
  GtkWidget *separator;
  GtkLabel *problems;
};

G_DEFINE_FINAL_TYPE (KilnSymbolCard, kiln_symbol_card, ADW_TYPE_BIN)

/* A label that wraps would let a popover squeeze it. */
static void
show_text (GtkLabel *label, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);
  glong longest = 0;

  for (char **line = lines; *line != NULL; line++)
    longest = MAX (longest, g_utf8_strlen (*line, -1));
  gtk_label_set_width_chars (label, MIN (longest, gtk_label_get_max_width_chars (label)));
  kiln_label_show_text (label, text);
}

/* NULL if @signature has no such parameter. */
static const char *
find_parameter (const char *signature, guint index, gsize *size)
{
  const char *start = strchr (signature, '(');

  if (start == NULL || index == NO_ARGUMENT)
    return NULL;

  for (start++;; start += *size + 1, index--)
    {
      start += strspn (start, " ");
      *size = strcspn (start, ",)");
      if (index == 0 || g_str_has_prefix (start, "..."))
        return start;
      if (start[*size] != ',')
        return NULL;
    }
}

/* Gives the number of those that did not fit. */
static guint
show_signatures (KilnSymbolCard *self, const KilnSymbol *symbol, guint argument)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_forms = 0;

  for (const char **form = symbol->signatures; *form != NULL; form++)
    {
      gsize size;
      const char *parameter = find_parameter (*form, argument, &size);

      if ((parameter == NULL && argument != NO_ARGUMENT) || ++n_forms > MAX_FORMS)
        continue;

      g_string_append (text, text->len > 0 ? "\n" : "");
      if (parameter != NULL)
        {
          PangoAttribute *bold = pango_attr_weight_new (PANGO_WEIGHT_BOLD);

          bold->start_index = text->len + (parameter - *form);
          bold->end_index = bold->start_index + size;
          pango_attr_list_insert (attributes, bold);
        }
      g_string_append (text, *form);
    }

  /* With too many arguments, it helps most to see what there is. */
  if (n_forms == 0 && argument != NO_ARGUMENT)
    return show_signatures (self, symbol, NO_ARGUMENT);

  if (*symbol->value != '\0' && !g_str_has_suffix (text->str, symbol->value))
    g_string_append_printf (text, "\n= %s", symbol->value);
  show_text (self->signatures, text->str);
  gtk_label_set_attributes (self->signatures, attributes);
  return n_forms - MIN (n_forms, MAX_FORMS);
}

static char *
dup_more (guint n_more)
{
  if (n_more == 0)
    return NULL;
  /* Translators: a form is an overload of a function. */
  return g_strdup_printf (ngettext ("%u more form", "%u more forms", n_more), n_more);
}

static char *
dup_footnote (const KilnSymbol *symbol, guint n_more)
{
  GString *text = g_string_new (kiln_symbol_get_kind_name (symbol));
  const char *signature = symbol->signatures[0] != NULL ? symbol->signatures[0] : "";
  g_autofree char *more = dup_more (n_more);

  if (more != NULL)
    g_string_append_printf (text, " · %s", more);
  if (symbol->location.path == NULL && g_str_has_prefix (signature, "#define"))
    g_string_append_printf (text, " · %s", _ ("from the options or the device"));
  if (symbol->location.path != NULL && symbol->kind != KILN_SYMBOL_BUILTIN &&
      symbol->kind != KILN_SYMBOL_FILE)
    {
      g_autofree char *name = g_filename_display_basename (symbol->location.path);

      g_string_append_printf (text, " · %s:%u", name, symbol->location.line);
    }
  return g_string_free (text, FALSE);
}

static void
kiln_symbol_card_class_init (KilnSymbolCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/assist/kiln-symbol-card.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnSymbolCard, signatures);
  gtk_widget_class_bind_template_child (widget_class, KilnSymbolCard, documentation);
  gtk_widget_class_bind_template_child (widget_class, KilnSymbolCard, footnote);
  gtk_widget_class_bind_template_child (widget_class, KilnSymbolCard, separator);
  gtk_widget_class_bind_template_child (widget_class, KilnSymbolCard, problems);
}

static void
kiln_symbol_card_init (KilnSymbolCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_symbol_card_describe (KilnSymbolCard *self, const KilnSymbol *symbol, const char *problems)
{
  g_autofree char *documentation = NULL;
  g_autofree char *footnote = NULL;

  show_text (self->signatures, NULL);
  if (symbol != NULL)
    {
      documentation = kiln_dup_shortened (symbol->documentation, strlen (symbol->documentation),
                                          MAX_DOCUMENTATION_LENGTH);
      footnote = dup_footnote (symbol, show_signatures (self, symbol, NO_ARGUMENT));
    }
  show_text (self->documentation, documentation);
  show_text (self->footnote, footnote);
  show_text (self->problems, problems);
  gtk_widget_set_visible (self->separator, symbol != NULL && problems != NULL);
}

void
kiln_symbol_card_show_call (KilnSymbolCard *self, const KilnSymbol *symbol, guint argument)
{
  g_autofree char *more = dup_more (show_signatures (self, symbol, argument));

  show_text (self->documentation, NULL);
  show_text (self->footnote, more);
  show_text (self->problems, NULL);
  gtk_widget_set_visible (self->separator, FALSE);
}
