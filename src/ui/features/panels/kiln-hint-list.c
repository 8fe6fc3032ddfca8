#include "ui/features/panels/kiln-hint-list.h"

struct _KilnHintList
{
  AdwBin parent_instance;

  GtkLabel *label;

  GListModel *results;
};

G_DEFINE_FINAL_TYPE (KilnHintList, kiln_hint_list, ADW_TYPE_BIN)

static void
free_string (gpointer string)
{
  g_string_free (string, TRUE);
}

static void
update (KilnHintList *self)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) devices = g_ptr_array_new_with_free_func (free_string); /* of each text */
  g_autoptr (GString) markup = g_string_new (NULL);

  for (guint i = 0; self->results != NULL && i < g_list_model_get_n_items (self->results); i++)
    {
      g_autoptr (KilnResult) result = g_list_model_get_item (self->results, i);
      const char *device = kiln_device_get_label (kiln_result_get_device (result));
      g_auto (GStrv) hints = kiln_result_dup_hints (result);
      guint index;

      for (char **hint = hints; *hint != NULL; hint++)
        if (g_ptr_array_find_with_equal_func (texts, *hint, g_str_equal, &index))
          g_string_append_printf (devices->pdata[index], ", %s", device);
        else
          {
            g_ptr_array_add (texts, g_strdup (*hint));
            g_ptr_array_add (devices, g_string_new (device));
          }
    }

  for (guint i = 0; i < texts->len; i++)
    {
      g_autofree char *line = g_markup_printf_escaped ("%s<b>%s:</b> %s", i > 0 ? "\n" : "",
                                                       ((GString *) devices->pdata[i])->str,
                                                       (const char *) texts->pdata[i]);

      g_string_append (markup, line);
    }
  gtk_label_set_markup (self->label, markup->str);
  gtk_widget_set_visible (GTK_WIDGET (self), texts->len > 0);
}

static void
kiln_hint_list_dispose (GObject *object)
{
  g_clear_object (&KILN_HINT_LIST (object)->results);

  G_OBJECT_CLASS (kiln_hint_list_parent_class)->dispose (object);
}

static void
kiln_hint_list_class_init (KilnHintListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_hint_list_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/panels/kiln-hint-list.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnHintList, label);
}

static void
kiln_hint_list_init (KilnHintList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_hint_list_bind (KilnHintList *self, KilnScheduler *scheduler, KilnEngine *engine)
{
  self->results = g_object_ref (kiln_scheduler_get_results (scheduler));
  g_signal_connect_object (scheduler, "results-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);

  /* Some hints name the devices that have what this one lacks. */
  g_signal_connect_object (kiln_engine_get_devices (engine), "items-changed", G_CALLBACK (update),
                           self, G_CONNECT_SWAPPED);
}
