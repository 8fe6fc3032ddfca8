#include "config.h"

#include "ui/features/assist/kiln-hover.h"

#include <glib/gi18n.h>

#include "ui/editor/kiln-cursor.h"
#include "ui/editor/kiln-mark-style.h"
#include "ui/features/assist/kiln-fixes.h"
#include "ui/features/assist/kiln-symbol-card.h"
#include "ui/features/assist/kiln-syntax.h"
#include "workbench/files/kiln-cancellable.h"

struct _KilnHover
{
  GObject parent_instance;

  KilnCodeModel *model;
  KilnDiagnosis *diagnosis;
  KilnProblemList *problems;
  KilnSymbolCard *card;

  /* The word that was asked about last. */
  GtkTextView *view; /* weak */
  int offset;
  GCancellable *asking;
  KilnAnswer *answer;
};

G_DEFINE_FINAL_TYPE (KilnHover, kiln_hover, G_TYPE_OBJECT)

static void
forget (KilnHover *self)
{
  kiln_cancellable_clear (&self->asking);
  g_clear_pointer (&self->answer, kiln_answer_unref);
  g_clear_weak_pointer (&self->view);
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnAnswer *answer = kiln_assistant_ask_finish (result, NULL);
  KilnHover *self = user_data;

  if (answer == NULL)
    return;

  self->answer = answer;
  if (self->view != NULL)
    gtk_widget_trigger_tooltip_query (GTK_WIDGET (self->view));
}

/* A tooltip cannot wait, so this gives NULL at first, and has the tooltip queried again. */
static const KilnSymbol *
look_up (KilnHover *self, GtkTextView *view, const GtkTextIter *iter)
{
  KilnDocument *document = KILN_DOCUMENT (gtk_text_view_get_buffer (view));
  GtkTextIter start, end;

  kiln_syntax_get_word (iter, &start, &end);
  if (gtk_text_iter_equal (iter, &end) || !kiln_code_model_knows (self->model, document))
    return NULL;

  if (self->view != view || self->offset != gtk_text_iter_get_offset (&start))
    {
      forget (self);
      g_set_weak_pointer (&self->view, view);
      self->offset = gtk_text_iter_get_offset (&start);
      kiln_code_model_ask_async (self->model, KILN_QUESTION_DESCRIBE, document,
                                 kiln_position_from_iter (&start),
                                 kiln_cancellable_renew (&self->asking), on_answered, self);
    }
  return self->answer != NULL ? kiln_answer_get_symbol (self->answer, 0) : NULL;
}

static gboolean
on_query_tooltip (KilnHover *self,
                  int x,
                  int y,
                  gboolean keyboard,
                  GtkTooltip *tooltip,
                  GtkTextView *view)
{
  KilnDocument *document = KILN_DOCUMENT (gtk_text_view_get_buffer (view));
  const KilnSymbol *symbol = NULL;
  g_autofree char *problems = NULL;
  GtkTextIter iter;

  /* The view's context menu is open. */
  if (GTK_IS_POPOVER (gtk_widget_get_focus_child (GTK_WIDGET (view))))
    return FALSE;

  if (kiln_text_view_get_iter_at_point (view, x, y, &iter))
    symbol = look_up (self, view, &iter);

  /* The view's own tooltip has the problems alone. */
  if (symbol == NULL &&
      kiln_diagnosis_find_fix (self->diagnosis, document, kiln_position_from_iter (&iter)) == NULL)
    return FALSE;

  problems = kiln_hover_dup_problems (self, document, kiln_position_from_iter (&iter));
  if (self->card == NULL)
    self->card = g_object_ref_sink (g_object_new (KILN_TYPE_SYMBOL_CARD, NULL));
  kiln_symbol_card_describe (self->card, symbol, problems);
  gtk_tooltip_set_custom (tooltip, GTK_WIDGET (self->card));
  return TRUE;
}

static void
kiln_hover_dispose (GObject *object)
{
  KilnHover *self = KILN_HOVER (object);

  forget (self);
  g_clear_object (&self->card);
  g_clear_object (&self->diagnosis);
  g_clear_object (&self->problems);
  g_clear_object (&self->model);

  G_OBJECT_CLASS (kiln_hover_parent_class)->dispose (object);
}

static void
kiln_hover_class_init (KilnHoverClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = kiln_hover_dispose;
}

static void
kiln_hover_init (KilnHover *self)
{
}

KilnHover *
kiln_hover_new (KilnCodeModel *model, KilnDiagnosis *diagnosis, KilnProblemList *problems)
{
  KilnHover *self = g_object_new (KILN_TYPE_HOVER, NULL);

  self->model = g_object_ref (model);
  self->diagnosis = g_object_ref (diagnosis);
  self->problems = g_object_ref (problems);
  g_signal_connect_object (model, "outdated", G_CALLBACK (forget), self, G_CONNECT_SWAPPED);
  return self;
}

void
kiln_hover_attach (KilnHover *self, GtkTextView *view)
{
  g_signal_connect_object (view, "query-tooltip", G_CALLBACK (on_query_tooltip), self,
                           G_CONNECT_SWAPPED);
}

char *
kiln_hover_dup_problems (KilnHover *self, KilnDocument *document, KilnPosition position)
{
  const KilnFix *fix = kiln_diagnosis_find_fix (self->diagnosis, document, position);
  guint n_marks;
  const KilnMark *marks = kiln_problem_list_get_marks (
      self->problems, kiln_document_get_path (document), position.line, position.line, &n_marks);
  g_autofree char *details = n_marks > 0 ? kiln_marks_dup_details (marks, n_marks) : NULL;
  g_autofree char *title = NULL;
  g_autofree char *offer = NULL;

  if (fix == NULL)
    return g_steal_pointer (&details);

  title = kiln_fix_dup_title (fix);
  /* Translators: a key, and what it does, such as “Insert “;”” */
  offer = g_strdup_printf (_ ("Alt+Enter: %s"), title);
  return g_strconcat (details != NULL ? details : fix->diagnostic->message, "\n\n", offer, NULL);
}
