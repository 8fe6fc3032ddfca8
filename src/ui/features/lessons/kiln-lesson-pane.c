#include "config.h"

#include "ui/features/lessons/kiln-lesson-pane.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"
#include "ui/features/lessons/kiln-passage-view.h"
#include "ui/features/lessons/kiln-solved.h"

/* The task counts as seen once this many pixels of it are, which is its heading and two lines. */
#define TASK_GLIMPSE 72

typedef struct
{
  const char *icon;
  const char *style;
  const char *title;
  const char *advice;
} Grade;

/* The one thing to do next. It is a single button, so that the focus stays on it. */
typedef enum
{
  STEP_RUN,
  STEP_CHECK,
  STEP_EXPORT,
  STEP_ON,
} Step;

struct _KilnLessonPane
{
  AdwBin parent_instance;

  GtkLabel *place;
  GtkLabel *title;
  GtkLabel *absence;
  GtkScrolledWindow *scroller;
  GtkBox *page;
  GtkWidget *task; /* This is NULL if the text has none. */
  GtkWidget *task_button;
  GtkWidget *reset_button;
  GtkWidget *grade_box;
  GtkImage *icon;
  GtkLabel *grade;
  GtkLabel *advice;
  GtkButton *step_button;

  KilnLesson *lesson;
  KilnLauncher *launcher;
  const Grade *shown;
  Step step;
  guint update_source;
};

G_DEFINE_FINAL_TYPE (KilnLessonPane, kiln_lesson_pane, ADW_TYPE_BIN)

#define WAITING "media-playback-start-symbolic", "waiting"
#define DOUBTFUL "dialog-question-symbolic", "doubtful"
#define WRONG "dialog-error-symbolic", "wrong"

static const Grade outdated = { WAITING, N_ ("Changed"), N_ ("Run it again for a new result.") };
static const Grade pending = { WAITING, N_ ("Running"), N_ ("A new result is on its way.") };
static const Grade uncheckable = { DOUBTFUL, N_ ("Cannot Be Checked"),
                                   N_ ("The values match, but a check needs Oclgrind.") };

static const Grade grades[] = {
  [KILN_VERDICT_NONE] = { WAITING, N_ ("Not Run Yet"), N_ ("Run it to see if it is right.") },
  [KILN_VERDICT_RAN] = { DOUBTFUL, N_ ("Nothing to Compare"),
                         N_ ("This set-up expects no result.") },
  [KILN_VERDICT_UNCHECKED] = { DOUBTFUL, N_ ("Not Checked Yet"),
                               N_ ("The values match, but that may be luck.") },
  /* Translators: the opposite of wrong */
  [KILN_VERDICT_RIGHT] = { "object-select-symbolic", "right", N_ ("Right"),
                           N_ ("The code passes every test.") },
  [KILN_VERDICT_UNEARNED] = { DOUBTFUL, N_ ("Not Solved Yet"),
                              N_ ("Another test fails. The Output page says why.") },
  [KILN_VERDICT_SLOW] = { DOUBTFUL, N_ ("Too Slow"), N_ ("The Output page says why.") },
  [KILN_VERDICT_DISAGREE] = { WRONG, N_ ("Not as Expected"),
                              N_ ("The Output page shows the first difference.") },
  [KILN_VERDICT_WRONG] = { WRONG, N_ ("Not as Expected"),
                           N_ ("The Output page shows the first difference.") },
  [KILN_VERDICT_FAILED] = { WRONG, N_ ("The Run Failed"), N_ ("The Output page says why.") },
  [KILN_VERDICT_FAULTY] = { WRONG, N_ ("There Is a Bug"), N_ ("It is marked in the code.") },
  [KILN_VERDICT_NOT_BUILT] = { WRONG, N_ ("Cannot Run"), N_ ("The Output page says why.") },
  [KILN_VERDICT_NO_CHECKER] = { DOUBTFUL, N_ ("Cannot Check"), N_ ("The Output page says why.") },
};

static Step
choose_step (KilnLessonPane *self, KilnVerdict verdict)
{
  if (verdict == KILN_VERDICT_UNCHECKED || verdict == KILN_VERDICT_FAULTY)
    return STEP_CHECK;
  if (verdict == KILN_VERDICT_RIGHT)
    return self->lesson->ends_in_export ? STEP_EXPORT : STEP_ON;

  /* Playing with a lesson that has been solved must not bar the way on. */
  return verdict == KILN_VERDICT_WRONG && kiln_lesson_is_solved (self->lesson) ? STEP_ON : STEP_RUN;
}

static void
take_step (KilnLessonPane *self)
{
  static const char *const actions[] = {
    [STEP_RUN] = "win.run",
    [STEP_CHECK] = "win.check",
    [STEP_EXPORT] = "win.export-run",
    [STEP_ON] = "win.show-welcome",
  };

  if (self->step == STEP_ON && self->lesson->next != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.open-lesson", "^ay", self->lesson->next);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), actions[self->step], NULL);
}

static const char *
describe_step (KilnLessonPane *self)
{
  switch (self->step)
    {
    case STEP_RUN:
      return C_ ("verb", "Run");
    case STEP_CHECK:
      return C_ ("verb", "Check");
    case STEP_EXPORT:
      return _ ("Export…");
    default:
      return self->lesson->next != NULL ? _ ("Next") : _ ("Lessons");
    }
}

static void
show_grade (KilnLessonPane *self, const Grade *grade, Step step)
{
  if (self->shown != NULL)
    gtk_widget_remove_css_class (self->grade_box, self->shown->style);
  gtk_widget_add_css_class (self->grade_box, grade->style);
  self->shown = grade;
  self->step = step;

  gtk_image_set_from_icon_name (self->icon, grade->icon);
  gtk_label_set_text (self->grade, _ (grade->title));
  gtk_label_set_text (self->advice, _ (grade->advice));
  gtk_button_set_label (self->step_button, describe_step (self));
  kiln_set_accessible_name (self->step_button, describe_step (self));
}

static void
update_grade (KilnLessonPane *self)
{
  KilnVerdict verdict = kiln_launcher_get_verdict (self->launcher);

  if (kiln_launcher_is_renewing (self->launcher))
    show_grade (self, &pending, self->step == STEP_CHECK ? STEP_CHECK : STEP_RUN);
  else if (kiln_launcher_is_outdated (self->launcher))
    show_grade (self, &outdated, STEP_RUN);
  else if (verdict == KILN_VERDICT_UNCHECKED && gtk_widget_get_visible (GTK_WIDGET (self->absence)))
    show_grade (self, &uncheckable, STEP_ON);
  else
    show_grade (self, &grades[verdict], choose_step (self, verdict));
}

static void
on_finished (KilnLessonPane *self)
{
  if (kiln_launcher_get_verdict (self->launcher) == KILN_VERDICT_RIGHT &&
      !kiln_launcher_is_outdated (self->launcher) && !kiln_lesson_is_solved (self->lesson))
    kiln_lesson_set_solved (self->lesson, TRUE);
}

/* Returns how far down the page the task starts, which scrolling does not change. */
static double
measure_task (KilnLessonPane *self)
{
  graphene_rect_t bounds;

  return self->task != NULL &&
                 gtk_widget_compute_bounds (self->task, GTK_WIDGET (self->page), &bounds)
             ? (double) bounds.origin.y
             : 0;
}

static void
scroll_to_task (KilnLessonPane *self)
{
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller),
                            measure_task (self));
}

static gboolean
update_task_button (gpointer user_data)
{
  KilnLessonPane *self = user_data;
  GtkAdjustment *view = gtk_scrolled_window_get_vadjustment (self->scroller);
  double bottom = gtk_adjustment_get_value (view) + gtk_adjustment_get_page_size (view);

  self->update_source = 0;
  gtk_widget_set_visible (self->task_button,
                          self->task != NULL && measure_task (self) > bottom - TASK_GLIMPSE);
  return G_SOURCE_REMOVE;
}

/* This may come during a layout, in which no widget may be shown. */
static void
on_scrolled (KilnLessonPane *self)
{
  if (self->update_source == 0)
    self->update_source = g_idle_add (update_task_button, self);
}

static void
kiln_lesson_pane_dispose (GObject *object)
{
  KilnLessonPane *self = KILN_LESSON_PANE (object);

  G_OBJECT_CLASS (kiln_lesson_pane_parent_class)->dispose (object);
  g_clear_handle_id (&self->update_source, g_source_remove);
}

static void
kiln_lesson_pane_finalize (GObject *object)
{
  KilnLessonPane *self = KILN_LESSON_PANE (object);

  g_object_unref (self->launcher);
  g_object_unref (self->lesson);

  G_OBJECT_CLASS (kiln_lesson_pane_parent_class)->finalize (object);
}

static void
kiln_lesson_pane_class_init (KilnLessonPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_lesson_pane_dispose;
  G_OBJECT_CLASS (klass)->finalize = kiln_lesson_pane_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/lessons/kiln-lesson-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnLessonPane, place);
  gtk_widget_class_bind_template_child (widget_class, KilnLessonPane, title);
  gtk_widget_class_bind_template_child (widget_class, KilnLessonPane, absence);
  gtk_widget_class_bind_template_child (widget_class, KilnLessonPane, scroller);
  gtk_widget_class_bind_template_child (widget_class, KilnLessonPane, page);
  gtk_widget_class_bind_template_child (widget_class, KilnLessonPane, task_button);
  gtk_widget_class_bind_template_child (widget_class, KilnLessonPane, reset_button);
  gtk_widget_class_bind_template_child (widget_class, KilnLessonPane, grade_box);
  gtk_widget_class_bind_template_child (widget_class, KilnLessonPane, icon);
  gtk_widget_class_bind_template_child (widget_class, KilnLessonPane, grade);
  gtk_widget_class_bind_template_child (widget_class, KilnLessonPane, advice);
  gtk_widget_class_bind_template_child (widget_class, KilnLessonPane, step_button);
  gtk_widget_class_bind_template_callback (widget_class, take_step);
  gtk_widget_class_bind_template_callback (widget_class, scroll_to_task);
}

static void
kiln_lesson_pane_init (KilnLessonPane *self)
{
  GtkAdjustment *adjustment;

  gtk_widget_init_template (GTK_WIDGET (self));
  adjustment = gtk_scrolled_window_get_vadjustment (self->scroller);
  g_signal_connect_object (adjustment, "changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);
}

GtkWidget *
kiln_lesson_pane_new (KilnLesson *lesson, KilnLauncher *launcher)
{
  KilnLessonPane *self = g_object_new (KILN_TYPE_LESSON_PANE, NULL);
  g_autofree char *place =
      g_strdup_printf (_ ("Lesson %u of %u"), lesson->number, lesson->n_lessons);

  self->lesson = g_object_ref (lesson);
  self->launcher = g_object_ref (launcher);

  gtk_label_set_text (self->place, lesson->number > 0 ? place : _ ("Lesson"));
  gtk_widget_set_visible (self->reset_button, kiln_lesson_is_copy (lesson));
  gtk_label_set_text (self->title, lesson->text->title);
  for (guint i = 0; i < lesson->text->passages->len; i++)
    {
      const KilnPassage *passage = lesson->text->passages->pdata[i];
      GtkWidget *view = kiln_passage_view_new (passage);

      gtk_box_append (self->page, view);
      if (passage->role == KILN_PASSAGE_TASK)
        self->task = view;
    }

  g_signal_connect_object (launcher, "notify::verdict", G_CALLBACK (update_grade), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (launcher, "notify::renewing", G_CALLBACK (update_grade), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (launcher, "notify::outdated", G_CALLBACK (update_grade), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (launcher, "finished", G_CALLBACK (on_finished), self, G_CONNECT_SWAPPED);
  show_grade (self, &grades[KILN_VERDICT_NONE], STEP_RUN);
  update_grade (self);
  return GTK_WIDGET (self);
}

void
kiln_lesson_pane_show_absence (KilnLessonPane *self, const GError *absence)
{
  g_autofree char *text = NULL;

  if (absence != NULL && kiln_lesson_needs_oclgrind (self->lesson))
    /* Translators: %s is several sentences on Oclgrind, and on how to get it. */
    text = g_strdup_printf (_ ("This lesson cannot be solved here. %s"), absence->message);
  kiln_label_show_text (self->absence, text);
  update_grade (self);
}
