#include "config.h"

#include "ui/features/assist/kiln-navigator.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "workbench/files/kiln-cancellable.h"

#define MAX_STEPS 100

typedef struct
{
  char *path;
  KilnPosition position;
} Step;

struct _KilnNavigator
{
  GObject parent_instance;

  KilnCodeModel *model;
  KilnOpener *opener;
  GArray *steps;

  GCancellable *asking;
  KilnDocument *origin;
};

G_DEFINE_FINAL_TYPE (KilnNavigator, kiln_navigator, G_TYPE_OBJECT)

static guint failed_signal;

static void
step_clear (gpointer step)
{
  g_free (((Step *) step)->path);
}

static void
give_up (KilnNavigator *self)
{
  kiln_cancellable_clear (&self->asking);
  g_clear_object (&self->origin);
}

static void
on_edited (KilnNavigator *self, KilnDocument *document, const KilnEdit *edit)
{
  give_up (self);
  for (guint i = 0; i < self->steps->len; i++)
    {
      Step *step = &g_array_index (self->steps, Step, i);

      if (g_str_equal (step->path, kiln_document_get_path (document)))
        step->position = kiln_edit_move (edit, step->position);
    }
}

/* There is no way back to a text that was never saved. */
static void
on_closed (KilnNavigator *self, KilnDocument *document)
{
  give_up (self);
  for (guint i = self->steps->len; kiln_document_is_untitled (document) && i-- > 0;)
    if (g_str_equal (g_array_index (self->steps, Step, i).path, kiln_document_get_path (document)))
      g_array_remove_index (self->steps, i);
}

static void
on_renamed (KilnNavigator *self, KilnDocument *document, const char *old_path)
{
  for (guint i = 0; i < self->steps->len; i++)
    {
      Step *step = &g_array_index (self->steps, Step, i);

      if (g_str_equal (step->path, old_path))
        kiln_take_string (&step->path, g_strdup (kiln_document_get_path (document)));
    }
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnAnswer) answer = kiln_assistant_ask_finish (result, &error);
  const KilnSymbol *symbol = answer != NULL ? kiln_answer_get_symbol (answer, 0) : NULL;
  KilnNavigator *self = user_data;
  g_autoptr (KilnDocument) origin = NULL;
  g_autofree char *message = NULL;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  origin = g_steal_pointer (&self->origin);
  if (answer == NULL)
    message = g_strdup (_ ("clang could not read this program"));
  else if (symbol == NULL)
    message = g_strdup (_ ("No definition was found"));
  else if (symbol->location.path == NULL)
    message = g_strdup_printf (_ ("“%s” comes from the options or the device"), symbol->name);
  else
    kiln_navigator_jump (self, origin, symbol->location);

  if (message != NULL)
    g_signal_emit (self, failed_signal, 0, message);
}

static void
kiln_navigator_dispose (GObject *object)
{
  KilnNavigator *self = KILN_NAVIGATOR (object);

  give_up (self);
  g_clear_pointer (&self->steps, g_array_unref);
  g_clear_object (&self->opener);
  g_clear_object (&self->model);

  G_OBJECT_CLASS (kiln_navigator_parent_class)->dispose (object);
}

static void
kiln_navigator_class_init (KilnNavigatorClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = kiln_navigator_dispose;

  failed_signal = g_signal_new ("failed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
kiln_navigator_init (KilnNavigator *self)
{
  self->steps = g_array_new (FALSE, FALSE, sizeof (Step));
  g_array_set_clear_func (self->steps, step_clear);
}

KilnNavigator *
kiln_navigator_new (KilnCodeModel *model, KilnOpener *opener)
{
  KilnNavigator *self = g_object_new (KILN_TYPE_NAVIGATOR, NULL);
  KilnDocumentList *documents = kiln_code_model_get_documents (model);

  self->model = g_object_ref (model);
  self->opener = g_object_ref (opener);
  g_signal_connect_object (documents, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (documents, "closed", G_CALLBACK (on_closed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (documents, "renamed", G_CALLBACK (on_renamed), self, G_CONNECT_SWAPPED);
  return self;
}

void
kiln_navigator_go_to_definition (KilnNavigator *self, KilnDocument *document)
{
  g_set_object (&self->origin, document);
  kiln_code_model_ask_async (self->model, KILN_QUESTION_DEFINE, document,
                             kiln_position_from_cursor (GTK_TEXT_BUFFER (document)),
                             kiln_cancellable_renew (&self->asking), on_answered, self);
}

void
kiln_navigator_jump (KilnNavigator *self, KilnDocument *document, KilnPlace target)
{
  Step step = { g_strdup (kiln_document_get_path (document)),
                kiln_position_from_cursor (GTK_TEXT_BUFFER (document)) };

  if (self->steps->len == MAX_STEPS)
    g_array_remove_index (self->steps, 0);
  g_array_append_val (self->steps, step);
  kiln_opener_show (self->opener, target.path, kiln_place_get_position (&target));
}

void
kiln_navigator_go_back (KilnNavigator *self)
{
  const Step *step;

  give_up (self);
  if (self->steps->len == 0)
    {
      g_signal_emit (self, failed_signal, 0, _ ("There is no jump to go back from"));
      return;
    }

  step = &g_array_index (self->steps, Step, self->steps->len - 1);
  kiln_opener_show (self->opener, step->path, step->position);
  g_array_set_size (self->steps, self->steps->len - 1);
}
