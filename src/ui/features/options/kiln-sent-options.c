#include "config.h"

#include "ui/features/options/kiln-sent-options.h"

#include <glib/gi18n.h>

#include "engine/devices/kiln-device.h"
#include "ui/base/kiln-widgets.h"

/* A longer word may be broken, or it would widen the panel. */
#define MAX_WHOLE_WORD 24

struct _KilnSentOptions
{
  AdwBin parent_instance;

  GtkBox *box;
};

typedef struct
{
  char *text;
  const char *style;
  GString *devices;
} Entry;

G_DEFINE_FINAL_TYPE (KilnSentOptions, kiln_sent_options, ADW_TYPE_BIN)

static void
entry_free (Entry *entry)
{
  g_free (entry->text);
  g_string_free (entry->devices, TRUE);
  g_free (entry);
}

static gboolean
entry_has_text (gconstpointer entry, gconstpointer text)
{
  return g_str_equal (((const Entry *) entry)->text, text);
}

static void
add_device (GPtrArray *entries, const KilnOptions *options, KilnDevice *device)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *spelt = kiln_options_spell (options, kiln_device_get_platform (device), &error);
  const char *text = spelt;
  const char *style = "monospace";
  Entry *entry;
  guint index;

  if (spelt == NULL)
    {
      text = error->message;
      style = "error";
    }
  else if (*spelt == '\0')
    {
      text = _ ("No options");
      style = "dim-label";
    }

  if (g_ptr_array_find_with_equal_func (entries, text, entry_has_text, &index))
    {
      entry = g_ptr_array_index (entries, index);
      g_string_append_printf (entry->devices, ", %s", kiln_device_get_label (device));
      return;
    }

  entry = g_new0 (Entry, 1);
  *entry =
      (Entry){ g_utf8_make_valid (text, -1), style, g_string_new (kiln_device_get_label (device)) };
  g_ptr_array_add (entries, entry);
}

/* Pango would break a line after any hyphen of an option. */
static void
keep_words_whole (PangoAttrList *attributes, const char *text)
{
  for (guint start = 0, end = 0; text[end] != '\0'; start = end + 1)
    {
      PangoAttribute *whole = pango_attr_allow_breaks_new (FALSE);

      end = start + strcspn (text + start, " ");
      whole->start_index = start;
      whole->end_index = end - start <= MAX_WHOLE_WORD ? end : start + 2;
      pango_attr_list_insert (attributes, whole);
    }
}

static GtkLabel *
add_label (KilnSentOptions *self, const char *text, const char *style)
{
  GtkLabel *label = GTK_LABEL (gtk_label_new (text));
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  /* A hyphen at a line break would read as a part of an option. */
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  keep_words_whole (attributes, text);
  gtk_label_set_attributes (label, attributes);
  gtk_label_set_wrap (label, TRUE);
  gtk_label_set_wrap_mode (label, PANGO_WRAP_WORD_CHAR);
  gtk_label_set_max_width_chars (label, 32);
  gtk_label_set_xalign (label, 0);
  gtk_widget_add_css_class (GTK_WIDGET (label), style);
  gtk_box_append (self->box, GTK_WIDGET (label));
  return label;
}

static void
kiln_sent_options_class_init (KilnSentOptionsClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "sentoptions");
}

static void
kiln_sent_options_init (KilnSentOptions *self)
{
  self->box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 3));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->box));
}

void
kiln_sent_options_update (KilnSentOptions *self, const KilnOptions *options, GPtrArray *devices)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func ((GDestroyNotify) entry_free);

  for (guint i = 0; i < devices->len; i++)
    add_device (entries, options, g_ptr_array_index (devices, i));

  kiln_box_remove_all (self->box);
  if (entries->len == 0)
    add_label (self, _ ("Choose a device to see the string that it gets."), "dim-label");
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = g_ptr_array_index (entries, i);
      g_autofree char *heading = g_strdup_printf (_ ("Sent to %s"), entry->devices->str);

      add_label (self, heading, "caption-heading");
      gtk_label_set_selectable (add_label (self, entry->text, entry->style), TRUE);
    }
}
