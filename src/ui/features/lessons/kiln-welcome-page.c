#include "config.h"

#include "ui/features/lessons/kiln-welcome-page.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-focus.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/lessons/kiln-lesson-card.h"
#include "ui/features/opening/kiln-recent-list.h"
#include "workbench/lessons/kiln-course.h"

#define N_COLUMNS 2

struct _KilnWelcomePage
{
  AdwBin parent_instance;

  GtkGrid *columns;
  GtkWidget *start;
  GtkWidget *greeting;
  GtkImage *icon;
  KilnRecentList *recent_list;
  GtkBox *course;
  GtkWidget *first_card;
  GtkLabel *message;
};

G_DEFINE_FINAL_TYPE (KilnWelcomePage, kiln_welcome_page, ADW_TYPE_BIN)

static void
add_part (KilnWelcomePage *self, GPtrArray *lessons, guint part)
{
  GtkWidget *title = g_object_new (GTK_TYPE_LABEL, "label", kiln_course_describe_part (part),
                                   "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "margin-top", part > 0 ? 12 : 0, NULL);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-homogeneous", TRUE,
                                "column-spacing", 9, "row-spacing", 9, NULL);
  int count = 0;

  gtk_widget_add_css_class (title, "title-4");
  gtk_box_append (self->course, title);
  gtk_box_append (self->course, GTK_WIDGET (grid));
  for (guint i = 0; i < lessons->len; i++)
    {
      KilnLesson *lesson = g_ptr_array_index (lessons, i);
      GtkWidget *card;

      if (lesson->part != part)
        continue;
      card = kiln_lesson_card_new (lesson);
      gtk_grid_attach (grid, card, count % N_COLUMNS, count / N_COLUMNS, 1, 1);
      count++;
      if (i == 0)
        self->first_card = card;
    }
}

static void
on_lessons_loaded (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnWelcomePage *self = KILN_WELCOME_PAGE (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) lessons = kiln_course_load_finish (result, &error);

  if (lessons == NULL)
    {
      g_autofree char *message =
          g_strdup_printf (_ ("The lessons could not be read. %s"), error->message);

      kiln_label_show_text (self->message, message);
      return;
    }

  for (guint part = 0; part < KILN_COURSE_N_PARTS; part++)
    add_part (self, lessons, part);
  gtk_widget_set_visible (GTK_WIDGET (self->course), TRUE);
  if (gtk_widget_is_focus (adw_bin_get_child (ADW_BIN (self))))
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

/* The scrolled window holds the focus until there is a first lesson. */
static gboolean
kiln_welcome_page_grab_focus (GtkWidget *widget)
{
  GtkWidget *first = KILN_WELCOME_PAGE (widget)->first_card;

  return gtk_widget_grab_focus (first != NULL ? first : adw_bin_get_child (ADW_BIN (widget)));
}

static void
kiln_welcome_page_class_init (KilnWelcomePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = kiln_welcome_page_grab_focus;
  widget_class->focus = kiln_focus_children;

  g_type_ensure (KILN_TYPE_RECENT_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/lessons/kiln-welcome-page.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnWelcomePage, columns);
  gtk_widget_class_bind_template_child (widget_class, KilnWelcomePage, start);
  gtk_widget_class_bind_template_child (widget_class, KilnWelcomePage, greeting);
  gtk_widget_class_bind_template_child (widget_class, KilnWelcomePage, icon);
  gtk_widget_class_bind_template_child (widget_class, KilnWelcomePage, recent_list);
  gtk_widget_class_bind_template_child (widget_class, KilnWelcomePage, course);
  gtk_widget_class_bind_template_child (widget_class, KilnWelcomePage, message);
}

static void
kiln_welcome_page_init (KilnWelcomePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_image_set_from_icon_name (self->icon, KILN_APP_ID);
}

/* One column, with the lessons first. */
static void
make_compact (KilnWelcomePage *self)
{
  g_autoptr (GtkWidget) start = g_object_ref (self->start);

  gtk_grid_remove (self->columns, start);
  gtk_grid_attach (self->columns, start, 1, 1, 1, 1);
  gtk_widget_set_visible (self->greeting, FALSE);
}

GtkWidget *
kiln_welcome_page_new (KilnRecents *recents, gboolean compact)
{
  KilnWelcomePage *self = g_object_new (KILN_TYPE_WELCOME_PAGE, NULL);

  if (compact)
    make_compact (self);
  kiln_recent_list_bind (self->recent_list, recents);
  kiln_course_load_async (self, on_lessons_loaded, NULL);
  return GTK_WIDGET (self);
}
