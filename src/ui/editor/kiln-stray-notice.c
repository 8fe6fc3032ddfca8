#include "config.h"

#include "ui/editor/kiln-stray-notice.h"

#include <glib/gi18n.h>

#include "core/kiln-paths.h"
#include "ui/base/kiln-notice.h"
#include "ui/base/kiln-widgets.h"
#include "workbench/files/kiln-cancellable.h"
#include "workbench/files/kiln-includers.h"
#include "workbench/lessons/kiln-lesson-text.h"

#define MAX_OFFERS 50

struct _KilnStrayNotice
{
  AdwBin parent_instance;

  KilnNotice *notice;
  GtkWidget *single_button;
  GtkLabel *single_label;
  GtkMenuButton *several_button;

  KilnProgramList *programs;
  KilnScheduler *scheduler;
  KilnFileMemory *file_memory;
  KilnDocument *document;
  GStrv offers; /* entry files; NULL until they are known */
  GCancellable *search;
};

G_DEFINE_FINAL_TYPE (KilnStrayNotice, kiln_stray_notice, ADW_TYPE_BIN)

static void update (KilnStrayNotice *self);

static void
set_offers (KilnStrayNotice *self, GStrv offers)
{
  g_autofree char *folder = g_path_get_dirname (kiln_document_get_path (self->document));
  g_autoptr (GMenu) menu = g_menu_new ();

  self->offers = offers;
  for (guint i = 0; offers[i] != NULL && i < MAX_OFFERS; i++)
    {
      g_autofree char *name = kiln_path_for_display (offers[i], folder);
      /* Translators: a button that builds the file of that name. */
      g_autofree char *label = g_strdup_printf (_ ("Build %s"), name);

      kiln_file_memory_recall (self->file_memory, offers[i]);
      kiln_menu_append_text (menu, name, "stray.build", g_variant_new_uint32 (i));
      gtk_label_set_text (self->single_label, label);
      kiln_set_accessible_name (self->single_button, label);
    }
  gtk_menu_button_set_menu_model (self->several_button, G_MENU_MODEL (menu));
}

static void
on_includers_found (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GStrv includers = kiln_includers_find_finish (result, NULL);

  if (includers == NULL)
    return;
  set_offers (user_data, includers);
  update (user_data);
}

static gboolean
is_stray (KilnStrayNotice *self)
{
  KilnScheduler *scheduler = self->scheduler;

  if (kiln_scheduler_get_cooked (scheduler) == NULL && kiln_scheduler_is_busy (scheduler))
    return FALSE;
  return !kiln_program_list_active_has (self->programs, kiln_document_get_path (self->document));
}

static void
update (KilnStrayNotice *self)
{
  const char *path = kiln_document_get_path (self->document);
  gboolean is_header = kiln_path_is_header (path);
  const char *text;
  guint n_offers;

  if (!is_stray (self) || kiln_path_is_lesson_text (path))
    {
      kiln_notice_set_text (self->notice, NULL);
      return;
    }

  if (self->offers == NULL && !is_header)
    set_offers (self, g_strdupv ((char *[]){ (char *) path, NULL }));
  if (self->offers == NULL && self->search == NULL)
    {
      self->search = g_cancellable_new ();
      kiln_includers_find_async (path, self->search, on_includers_found, self);
    }

  n_offers = self->offers != NULL ? g_strv_length (self->offers) : 0;
  if (!is_header)
    text = _ ("This file is not a part of the active program.");
  else if (self->offers == NULL)
    text = _ ("A header is not built alone. Looking for files that include it…");
  else if (n_offers == 0)
    text = _ ("A header is not built alone. Open a program that includes it.");
  else
    text = _ ("A header is built as a part of a program that includes it.");

  kiln_notice_set_text (self->notice, text);
  gtk_widget_set_visible (self->single_button, n_offers == 1);
  gtk_widget_set_visible (GTK_WIDGET (self->several_button), n_offers > 1);
}

static void
forget_offers (KilnStrayNotice *self)
{
  kiln_cancellable_clear (&self->search);
  g_clear_pointer (&self->offers, g_strfreev);
}

static void
on_path_changed (KilnStrayNotice *self)
{
  forget_offers (self);
  update (self);
}

static void
build_offer (GtkWidget *widget, const char *action, GVariant *index)
{
  KilnStrayNotice *self = KILN_STRAY_NOTICE (widget);

  g_return_if_fail (self->offers != NULL &&
                    g_variant_get_uint32 (index) < g_strv_length (self->offers));

  kiln_program_list_activate (
      self->programs,
      kiln_program_list_ensure (self->programs, self->offers[g_variant_get_uint32 (index)]));
  gtk_widget_activate_action (widget, "page.focus", NULL);
}

static void
kiln_stray_notice_dispose (GObject *object)
{
  KilnStrayNotice *self = KILN_STRAY_NOTICE (object);

  forget_offers (self);
  g_clear_object (&self->document);
  g_clear_object (&self->programs);
  g_clear_object (&self->scheduler);
  g_clear_object (&self->file_memory);

  G_OBJECT_CLASS (kiln_stray_notice_parent_class)->dispose (object);
}

static void
kiln_stray_notice_class_init (KilnStrayNoticeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_stray_notice_dispose;

  g_type_ensure (KILN_TYPE_NOTICE);
  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/editor/kiln-stray-notice.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnStrayNotice, notice);
  gtk_widget_class_bind_template_child (widget_class, KilnStrayNotice, single_button);
  gtk_widget_class_bind_template_child (widget_class, KilnStrayNotice, single_label);
  gtk_widget_class_bind_template_child (widget_class, KilnStrayNotice, several_button);
  gtk_widget_class_install_action (widget_class, "stray.build", "u", build_offer);
}

static void
kiln_stray_notice_init (KilnStrayNotice *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_stray_notice_bind (KilnStrayNotice *self,
                        KilnProgramList *programs,
                        KilnScheduler *scheduler,
                        KilnFileMemory *file_memory,
                        KilnDocument *document)
{
  self->programs = g_object_ref (programs);
  self->scheduler = g_object_ref (scheduler);
  self->file_memory = g_object_ref (file_memory);
  self->document = g_object_ref (document);

  g_signal_connect_object (scheduler, "cooked", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::path", G_CALLBACK (on_path_changed), self,
                           G_CONNECT_SWAPPED);

  /* Not before: a file that is being opened is about to become the program. */
  g_signal_connect_object (self, "map", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}
