#include "config.h"

#include "ui/features/assist/kiln-hint-popover.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/assist/kiln-symbol-card.h"
#include "ui/features/assist/kiln-syntax.h"
#include "workbench/files/kiln-cancellable.h"

struct _KilnHintPopover
{
  GtkPopover parent_instance;

  KilnSymbolCard *card;
  KilnCodeModel *model;
  KilnHover *hover;
  GtkTextView *view; /* weak */
  GSignalGroup *document_signals;
  GSignalGroup *scroll_signals;
  GCancellable *asking;

  gboolean follows_call;
  guint follow_source;
  char *callee;
  KilnAnswer *answer; /* about @callee */
};

G_DEFINE_FINAL_TYPE (KilnHintPopover, kiln_hint_popover, GTK_TYPE_POPOVER)

static KilnDocument *
get_cursor (KilnHintPopover *self, GtkTextIter *iter)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);

  gtk_text_buffer_get_iter_at_mark (buffer, iter, gtk_text_buffer_get_insert (buffer));
  return KILN_DOCUMENT (buffer);
}

static void
dismiss (KilnHintPopover *self)
{
  self->follows_call = FALSE;
  g_clear_handle_id (&self->follow_source, g_source_remove);
  kiln_cancellable_clear (&self->asking);
  g_clear_pointer (&self->callee, g_free);
  g_clear_pointer (&self->answer, kiln_answer_unref);
  gtk_popover_popdown (GTK_POPOVER (self));
}

/* Its left edge goes to @word, on the cursor's line. */
static void
show_at (KilnHintPopover *self, const GtkTextIter *word)
{
  GdkRectangle from, line, visible;
  graphene_point_t point;
  GtkTextIter cursor;
  int x, y;

  get_cursor (self, &cursor);
  gtk_text_view_get_iter_location (self->view, word, &from);
  gtk_text_view_get_iter_location (self->view, &cursor, &line);
  gtk_text_view_get_visible_rect (self->view, &visible);
  gtk_text_view_buffer_to_window_coords (self->view, GTK_TEXT_WINDOW_WIDGET,
                                         MAX (from.x, visible.x), line.y, &x, &y);
  if (line.y + line.height < visible.y || line.y > visible.y + visible.height ||
      !gtk_widget_compute_point (GTK_WIDGET (self->view), gtk_widget_get_parent (GTK_WIDGET (self)),
                                 &GRAPHENE_POINT_INIT (x, y), &point))
    {
      gtk_popover_popdown (GTK_POPOVER (self));
      return;
    }

  gtk_popover_set_pointing_to (GTK_POPOVER (self),
                               &(GdkRectangle){ point.x, point.y, 1, line.height });
  gtk_popover_popup (GTK_POPOVER (self));
}

static void follow_call (KilnHintPopover *self);

static void
on_callee_found (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnAnswer *answer = kiln_assistant_ask_finish (result, NULL);
  KilnHintPopover *self = user_data;

  if (answer == NULL)
    return;
  self->answer = answer;
  follow_call (self);
}

static gboolean
is_callable (const KilnSymbol *symbol)
{
  return symbol != NULL && symbol->signatures[0] != NULL &&
         strchr (symbol->signatures[0], '(') != NULL;
}

static void
follow_call (KilnHintPopover *self)
{
  GtkTextIter cursor, start, end;
  KilnDocument *document = self->view != NULL ? get_cursor (self, &cursor) : NULL;
  g_autofree char *name = NULL;
  const KilnSymbol *symbol;
  guint argument;

  if (!kiln_code_model_knows (self->model, document) ||
      !kiln_syntax_find_call (&cursor, &end, &argument))
    {
      dismiss (self);
      return;
    }

  kiln_syntax_get_word (&end, &start, &end);
  name = gtk_text_iter_get_slice (&start, &end);
  if (g_strcmp0 (name, self->callee) != 0)
    {
      kiln_take_string (&self->callee, g_steal_pointer (&name));
      g_clear_pointer (&self->answer, kiln_answer_unref);
      kiln_code_model_ask_async (self->model, KILN_QUESTION_CALLEE, document,
                                 kiln_position_from_iter (&end),
                                 kiln_cancellable_renew (&self->asking), on_callee_found, self);
    }

  symbol = self->answer != NULL ? kiln_answer_get_symbol (self->answer, 0) : NULL;
  if (is_callable (symbol))
    {
      kiln_symbol_card_show_call (self->card, symbol, argument);
      show_at (self, &start);
    }
  else
    gtk_popover_popdown (GTK_POPOVER (self));
}

static void
on_idle (gpointer user_data)
{
  KilnHintPopover *self = user_data;

  self->follow_source = 0;
  follow_call (self);
}

/* In an idle, once the text is highlighted and laid out. */
static void
on_cursor_moved (KilnHintPopover *self)
{
  if (!self->follows_call)
    dismiss (self);
  else if (self->follow_source == 0)
    self->follow_source = g_idle_add_once (on_idle, self);
}

static void
on_edited (KilnHintPopover *self, const KilnEdit *edit, GtkTextBuffer *buffer)
{
  GtkTextIter iter;

  kiln_position_to_iter (edit->start, buffer, &iter);
  if (edit->new_end.line == edit->start.line &&
      edit->new_end.character == edit->start.character + 1 &&
      (gtk_text_iter_get_char (&iter) == '(' || gtk_text_iter_get_char (&iter) == ','))
    kiln_hint_popover_show_call (self);
}

static void
on_described (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnAnswer) answer = kiln_assistant_ask_finish (result, &error);
  const KilnSymbol *symbol = answer != NULL ? kiln_answer_get_symbol (answer, 0) : NULL;
  KilnHintPopover *self = user_data;
  g_autofree char *problems = NULL;
  GtkTextIter cursor, start, end;
  KilnDocument *document;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) || self->view == NULL)
    return;

  document = get_cursor (self, &cursor);
  problems = kiln_hover_dup_problems (self->hover, document, kiln_position_from_iter (&cursor));
  if (symbol == NULL && problems == NULL)
    {
      kiln_show_toast (GTK_WIDGET (self->view), _ ("There is nothing to describe here"));
      return;
    }

  kiln_syntax_get_word (&cursor, &start, &end);
  kiln_symbol_card_describe (self->card, symbol, problems);
  show_at (self, &start);
}

static gboolean
on_key_pressed (KilnHintPopover *self, guint key)
{
  if (key == GDK_KEY_Escape)
    dismiss (self);
  return GDK_EVENT_PROPAGATE;
}

static void
kiln_hint_popover_dispose (GObject *object)
{
  KilnHintPopover *self = KILN_HINT_POPOVER (object);

  dismiss (self);
  g_clear_weak_pointer (&self->view);
  g_clear_object (&self->document_signals);
  g_clear_object (&self->scroll_signals);
  g_clear_object (&self->hover);
  g_clear_object (&self->model);

  G_OBJECT_CLASS (kiln_hint_popover_parent_class)->dispose (object);
}

static void
kiln_hint_popover_class_init (KilnHintPopoverClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = kiln_hint_popover_dispose;

  /* A signal group looks up signals, which only an initialized class has. */
  g_type_class_ref (KILN_TYPE_DOCUMENT);
}

static void
kiln_hint_popover_init (KilnHintPopover *self)
{
  self->card = g_object_new (KILN_TYPE_SYMBOL_CARD, NULL);
  g_object_set (self, "child", self->card, "autohide", FALSE, "has-arrow", FALSE, "can-focus",
                FALSE, "position", GTK_POS_TOP, "halign", GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "hint");
  kiln_set_accessible_name (self, _ ("Hint"));

  self->document_signals = g_signal_group_new (KILN_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->document_signals, "edited", G_CALLBACK (on_edited), self);
  g_signal_group_connect_swapped (self->document_signals, "cursor-moved",
                                  G_CALLBACK (on_cursor_moved), self);
  self->scroll_signals = g_signal_group_new (GTK_TYPE_ADJUSTMENT);
  g_signal_group_connect_swapped (self->scroll_signals, "value-changed",
                                  G_CALLBACK (on_cursor_moved), self);
}

KilnHintPopover *
kiln_hint_popover_new (GtkWidget *parent, KilnCodeModel *model, KilnHover *hover)
{
  KilnHintPopover *self = g_object_new (KILN_TYPE_HINT_POPOVER, NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->model = g_object_ref (model);
  self->hover = g_object_ref (hover);
  gtk_widget_set_parent (GTK_WIDGET (self), parent);
  g_signal_connect_object (parent, "destroy", G_CALLBACK (gtk_widget_unparent), self,
                           G_CONNECT_SWAPPED);

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (on_key_pressed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (focus, "leave", G_CALLBACK (dismiss), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (parent, keys);
  gtk_widget_add_controller (parent, focus);
  return self;
}

void
kiln_hint_popover_set_view (KilnHintPopover *self, GtkTextView *view)
{
  if (!g_set_weak_pointer (&self->view, view))
    return;

  dismiss (self);
  g_signal_group_set_target (self->document_signals,
                             view != NULL ? gtk_text_view_get_buffer (view) : NULL);
  g_signal_group_set_target (self->scroll_signals,
                             view != NULL ? gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view))
                                          : NULL);
}

void
kiln_hint_popover_show_call (KilnHintPopover *self)
{
  self->follows_call = TRUE;
  on_cursor_moved (self);
}

void
kiln_hint_popover_describe (KilnHintPopover *self)
{
  GtkTextIter cursor;
  KilnDocument *document = get_cursor (self, &cursor);

  dismiss (self);
  kiln_code_model_ask_async (self->model, KILN_QUESTION_DESCRIBE, document,
                             kiln_position_from_iter (&cursor),
                             kiln_cancellable_renew (&self->asking), on_described, self);
}
