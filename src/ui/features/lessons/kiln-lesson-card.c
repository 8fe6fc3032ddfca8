#include "config.h"

#include "ui/features/lessons/kiln-lesson-card.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-settings.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/lessons/kiln-solved.h"
#include "workbench/lessons/kiln-course.h"

struct _KilnLessonCard
{
  GtkButton parent_instance;

  GtkLabel *number;
  GtkLabel *title;
  GtkLabel *summary;
  GtkWidget *tick;

  KilnLesson *lesson;
};

G_DEFINE_FINAL_TYPE (KilnLessonCard, kiln_lesson_card, GTK_TYPE_BUTTON)

static void
update_solved (KilnLessonCard *self)
{
  gboolean is_solved = kiln_lesson_is_solved (self->lesson);
  /* Translators: the title of a lesson */
  g_autofree char *name = is_solved ? g_strdup_printf (_ ("%s, solved"), self->lesson->text->title)
                                    : g_strdup (self->lesson->text->title);

  gtk_widget_set_visible (GTK_WIDGET (self->number), !is_solved);
  gtk_widget_set_visible (self->tick, is_solved);
  kiln_set_accessible_name (self, name);
}

static void
kiln_lesson_card_finalize (GObject *object)
{
  g_object_unref (KILN_LESSON_CARD (object)->lesson);

  G_OBJECT_CLASS (kiln_lesson_card_parent_class)->finalize (object);
}

static void
kiln_lesson_card_class_init (KilnLessonCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_lesson_card_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/lessons/kiln-lesson-card.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnLessonCard, number);
  gtk_widget_class_bind_template_child (widget_class, KilnLessonCard, title);
  gtk_widget_class_bind_template_child (widget_class, KilnLessonCard, summary);
  gtk_widget_class_bind_template_child (widget_class, KilnLessonCard, tick);
}

static void
kiln_lesson_card_init (KilnLessonCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
kiln_lesson_card_new (KilnLesson *lesson)
{
  KilnLessonCard *self = g_object_new (KILN_TYPE_LESSON_CARD, NULL);
  g_autofree char *number = g_strdup_printf ("%u", lesson->number);

  self->lesson = g_object_ref (lesson);
  gtk_label_set_text (self->number, number);
  gtk_label_set_text (self->title, lesson->text->title);
  gtk_label_set_text (self->summary, lesson->text->summary);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  lesson->text->summary, -1);
  if (lesson->part == KILN_COURSE_MENDING)
    gtk_widget_add_css_class (GTK_WIDGET (self), "broken");

  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (self),
                                          g_variant_new_bytestring (lesson->name));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self), "win.open-lesson");
  g_signal_connect_object (kiln_settings_get_default (), "notify::solved-lessons",
                           G_CALLBACK (update_solved), self, G_CONNECT_SWAPPED);
  update_solved (self);
  return GTK_WIDGET (self);
}
