#include "ui/features/assist/kiln-survey.h"

#include "ui/features/assist/kiln-dimming.h"
#include "ui/features/assist/kiln-symbol-item.h"
#include "workbench/files/kiln-cancellable.h"

struct _KilnSurvey
{
  GObject parent_instance;

  KilnCodeModel *model;
  KilnDocument *document;
  GListStore *outline;
  KilnAnswer *answer;
  gboolean waiting;

  GCancellable *asking;
  guint64 asked_revision;
};

G_DEFINE_FINAL_TYPE (KilnSurvey, kiln_survey, G_TYPE_OBJECT)

static guint changed_signal;

static gboolean
looks_the_same (KilnSurvey *self, guint position, const KilnSymbol *symbol)
{
  const KilnSymbol *old = kiln_answer_get_symbol (self->answer, position);

  return old->kind == symbol->kind && g_str_equal (old->name, symbol->name) &&
         g_strv_equal (old->signatures, symbol->signatures);
}

/* Takes @answer, which may be NULL. Rows that stay keep the list's focus and scroll position. */
static void
show (KilnSurvey *self, KilnAnswer *answer)
{
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_object_unref);
  guint old_end = g_list_model_get_n_items (G_LIST_MODEL (self->outline));
  guint end = answer != NULL ? answer->symbols->len : 0;
  guint start = 0;

  while (start < MIN (old_end, end) &&
         looks_the_same (self, start, kiln_answer_get_symbol (answer, start)))
    start++;
  while (start < MIN (old_end, end) &&
         looks_the_same (self, old_end - 1, kiln_answer_get_symbol (answer, end - 1)))
    {
      old_end--;
      end--;
    }
  for (guint i = start; i < end; i++)
    g_ptr_array_add (added, kiln_symbol_item_new (answer, i));

  g_clear_pointer (&self->answer, kiln_answer_unref);
  self->answer = answer;
  g_list_store_splice (self->outline, start, old_end - start, added->pdata, added->len);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnAnswer) answer = kiln_assistant_ask_finish (result, &error);
  KilnSurvey *self = user_data;

  /* After an edit, another question is on its way. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ||
      self->asked_revision != kiln_code_model_get_revision (self->model))
    return;

  self->waiting = FALSE;
  kiln_dimming_apply (GTK_TEXT_BUFFER (self->document), answer != NULL ? answer->inactive : NULL);
  show (self, g_steal_pointer (&answer));
}

static void
ask (KilnSurvey *self)
{
  self->asked_revision = kiln_code_model_get_revision (self->model);
  kiln_cancellable_renew (&self->asking);
  if (kiln_survey_is_possible (self))
    {
      kiln_code_model_ask_async (self->model, KILN_QUESTION_SURVEY, self->document,
                                 (KilnPosition){ 1, 1 }, self->asking, on_answered, self);
      return;
    }

  if (self->document != NULL)
    kiln_dimming_apply (GTK_TEXT_BUFFER (self->document), NULL);
  self->waiting = TRUE;
  show (self, NULL);
}

static void
kiln_survey_dispose (GObject *object)
{
  KilnSurvey *self = KILN_SURVEY (object);

  kiln_cancellable_clear (&self->asking);
  g_clear_pointer (&self->answer, kiln_answer_unref);
  g_clear_object (&self->outline);
  g_clear_object (&self->document);
  g_clear_object (&self->model);

  G_OBJECT_CLASS (kiln_survey_parent_class)->dispose (object);
}

static void
kiln_survey_class_init (KilnSurveyClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = kiln_survey_dispose;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_survey_init (KilnSurvey *self)
{
  self->outline = g_list_store_new (KILN_TYPE_SYMBOL_ITEM);
}

KilnSurvey *
kiln_survey_new (KilnCodeModel *model)
{
  KilnSurvey *self = g_object_new (KILN_TYPE_SURVEY, NULL);

  self->model = g_object_ref (model);
  g_signal_connect_object (model, "outdated", G_CALLBACK (ask), self, G_CONNECT_SWAPPED);
  return self;
}

KilnDocument *
kiln_survey_get_document (KilnSurvey *self)
{
  return self->document;
}

void
kiln_survey_set_document (KilnSurvey *self, KilnDocument *document)
{
  if (!g_set_object (&self->document, document))
    return;

  self->waiting = TRUE;
  show (self, NULL);

  /* The device decides how the program is read, and its discovery will ask. */
  kiln_cancellable_clear (&self->asking);
  if (!kiln_code_model_awaits_device (self->model))
    ask (self);
}

gboolean
kiln_survey_is_possible (KilnSurvey *self)
{
  return kiln_code_model_knows (self->model, self->document);
}

gboolean
kiln_survey_is_waiting (KilnSurvey *self)
{
  return self->waiting && kiln_survey_is_possible (self);
}

GListModel *
kiln_survey_get_outline (KilnSurvey *self)
{
  return G_LIST_MODEL (self->outline);
}

KilnPlace
kiln_survey_get_location (KilnSurvey *self, guint position)
{
  return kiln_answer_get_symbol (self->answer, position)->location;
}

guint
kiln_survey_find_named (KilnSurvey *self, const char *name)
{
  for (guint i = 0; self->answer != NULL && i < self->answer->symbols->len; i++)
    if (g_str_equal (kiln_answer_get_symbol (self->answer, i)->name, name))
      return i;
  return GTK_INVALID_LIST_POSITION;
}

/* Finds the last function up to @line among those from @first to @last, or else the first of them
 * if the line is to have one @anyway. */
static guint
find_between (KilnSurvey *self, guint line, guint first, guint last, gboolean anyway)
{
  guint found = GTK_INVALID_LIST_POSITION;

  for (guint i = 0; self->answer != NULL && i < self->answer->symbols->len; i++)
    {
      guint start = kiln_survey_get_location (self, i).line;

      if (start >= first && start <= last &&
          (start <= line || (anyway && found == GTK_INVALID_LIST_POSITION)))
        found = i;
    }
  return found;
}

/* In a host file, a function ends with its literal at the latest. */
guint
kiln_survey_find (KilnSurvey *self, guint line)
{
  GPtrArray *literals = kiln_code_model_get_literals (self->model, self->document);

  if (literals == NULL)
    return find_between (self, line, 0, G_MAXUINT, FALSE);

  for (guint i = literals->len; i-- > 0;)
    {
      const KilnLiteral *literal = literals->pdata[i];

      if (line >= literal->first_line && line <= literal->last_line)
        return find_between (self, line, literal->first_line, literal->last_line, TRUE);
    }
  return GTK_INVALID_LIST_POSITION;
}
