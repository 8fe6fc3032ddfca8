#include "kiln-lesson-card.h"

#include "kiln-widgets.h"

struct _KilnLessonCard
{
  GtkButton parent_instance;

  GtkLabel *number;
  GtkLabel *title;
  GtkLabel *summary;
};

G_DEFINE_FINAL_TYPE (KilnLessonCard, kiln_lesson_card, GTK_TYPE_BUTTON)

static void
kiln_lesson_card_class_init (KilnLessonCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/lessons/kiln-lesson-card.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnLessonCard, number);
  gtk_widget_class_bind_template_child (widget_class, KilnLessonCard, title);
  gtk_widget_class_bind_template_child (widget_class, KilnLessonCard, summary);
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

  gtk_label_set_text (self->number, number);
  gtk_label_set_text (self->title, lesson->title);
  gtk_label_set_text (self->summary, lesson->summary);
  kiln_set_accessible_name (self, lesson->title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  lesson->summary, -1);
  if (lesson->broken)
    gtk_widget_add_css_class (GTK_WIDGET (self), "broken");

  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (self),
                                          g_variant_new_bytestring (lesson->name));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self), "win.open-lesson");
  return GTK_WIDGET (self);
}
