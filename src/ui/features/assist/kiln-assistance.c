#include "config.h"

#include "ui/features/assist/kiln-assistance.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "ui/base/kiln-widgets.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/features/assist/kiln-completer.h"
#include "ui/features/assist/kiln-fixes.h"
#include "ui/features/assist/kiln-hint-popover.h"
#include "ui/features/assist/kiln-outline-panel.h"

#define DATA_KEY "kiln-assistance"

struct _KilnAssistance
{
  GObject parent_instance;

  KilnCodeModel *model;
  KilnFrontEditor *front;
  KilnDiagnosis *diagnosis;
  KilnSurvey *survey;
  KilnNavigator *navigator;
  KilnHover *hover;
  gboolean fix_is_pending;
  char *sought_function;

  /* Their parents own these. */
  GtkWidget *editors;
  KilnHintPopover *hints;
  KilnOutlinePanel *outline;
};

G_DEFINE_FINAL_TYPE (KilnAssistance, kiln_assistance, G_TYPE_OBJECT)

static void
show_message (KilnAssistance *self, const char *message)
{
  kiln_show_toast (self->editors, "%s", message);
}

/* Says why if it gives NULL. */
static KilnDocument *
require_document (KilnAssistance *self)
{
  KilnDocument *document = kiln_front_editor_get_document (self->front);

  if (kiln_code_model_knows (self->model, document))
    return document;
  show_message (self, _ ("This works in the files of the active program"));
  return NULL;
}

static void
go_to_definition (KilnAssistance *self)
{
  KilnDocument *document = require_document (self);

  if (document != NULL)
    kiln_navigator_go_to_definition (self->navigator, document);
}

static void
go_back (KilnAssistance *self)
{
  kiln_navigator_go_back (self->navigator);
}

static void
describe (KilnAssistance *self)
{
  if (require_document (self) != NULL)
    kiln_hint_popover_describe (self->hints);
}

static void
show_parameters (KilnAssistance *self)
{
  if (require_document (self) != NULL)
    kiln_hint_popover_show_call (self->hints);
}

static void
apply_fix (KilnAssistance *self)
{
  KilnDocument *document = require_document (self);
  GtkTextView *view = kiln_front_editor_get_view (self->front);
  GtkSourceCompletion *completion;
  const KilnFix *fix;

  self->fix_is_pending = document != NULL && kiln_diagnosis_is_behind (self->diagnosis);
  if (document == NULL || self->fix_is_pending)
    return;

  fix = kiln_diagnosis_find_fix (self->diagnosis, document, kiln_cursor_get_position (view));
  if (fix == NULL)
    {
      show_message (self, _ ("clang has no fix for this line"));
      return;
    }

  completion = gtk_source_view_get_completion (GTK_SOURCE_VIEW (view));
  gtk_source_completion_block_interactive (completion);
  kiln_fix_apply (fix, document);
  gtk_source_completion_unblock_interactive (completion);
}

static void
apply_pending_fix (KilnAssistance *self)
{
  if (self->fix_is_pending)
    apply_fix (self);
}

static void
focus_outline (KilnAssistance *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self->outline)))
    gtk_widget_activate_action (self->editors, "win.show-files", NULL);
  gtk_widget_grab_focus (GTK_WIDGET (self->outline));
}

static void
on_pressed (KilnAssistance *self, int n_presses, double x, double y, GtkEventController *click)
{
  GtkTextView *view = GTK_TEXT_VIEW (gtk_event_controller_get_widget (click));
  GtkTextIter iter;

  if ((gtk_event_controller_get_current_event_state (click) &
       gtk_accelerator_get_default_mod_mask ()) != GDK_CONTROL_MASK ||
      !kiln_text_view_get_iter_at_point (view, x, y, &iter))
    return;

  gtk_gesture_set_state (GTK_GESTURE (click), GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_text_buffer_place_cursor (gtk_text_view_get_buffer (view), &iter);
  go_to_definition (self);
}

static void
attach_view (KilnAssistance *self, GtkTextView *view)
{
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

  g_object_set_data (G_OBJECT (view), DATA_KEY, self);
  kiln_completer_attach (GTK_SOURCE_VIEW (view), self->model);
  kiln_hover_attach (self->hover, view);

  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  g_signal_connect_object (click, "pressed", G_CALLBACK (on_pressed), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (view), click);
}

static gboolean
is_cursor_at (GtkTextBuffer *buffer, const char *name)
{
  g_autofree char *text = NULL;
  GtkTextIter start, end;

  gtk_text_buffer_get_iter_at_mark (buffer, &start, gtk_text_buffer_get_insert (buffer));
  end = start;
  gtk_text_iter_forward_chars (&end, (int) g_utf8_strlen (name, -1));
  text = gtk_text_iter_get_text (&start, &end);
  return g_str_equal (text, name);
}

/* A function may be defined in several branches of an #if, and only clang knows which is on. */
static void
seek_function (KilnAssistance *self)
{
  KilnDocument *document = kiln_survey_get_document (self->survey);
  KilnPlace place;
  guint position;

  if (self->sought_function == NULL || document == NULL || kiln_survey_is_waiting (self->survey) ||
      !is_cursor_at (GTK_TEXT_BUFFER (document), self->sought_function))
    return;

  position = kiln_survey_find_named (self->survey, self->sought_function);
  if (position == GTK_INVALID_LIST_POSITION)
    return;

  g_clear_pointer (&self->sought_function, g_free);
  place = kiln_survey_get_location (self->survey, position);
  kiln_cursor_go_to (kiln_front_editor_get_view (self->front), kiln_place_get_position (&place));
}

/* Once the cursor is at this name, it moves on to the definition that is compiled. */
static void
on_seek_function (KilnAssistance *self, GVariant *name)
{
  kiln_take_string (&self->sought_function, g_variant_dup_string (name, NULL));
  seek_function (self);
}

static void
on_cursor_moved (KilnAssistance *self)
{
  KilnDocument *document = kiln_front_editor_get_document (self->front);
  GtkTextView *view = document != NULL ? kiln_front_editor_get_view (self->front) : NULL;

  if (view != NULL && g_object_get_data (G_OBJECT (view), DATA_KEY) == NULL)
    attach_view (self, view);

  self->fix_is_pending = FALSE;
  kiln_hint_popover_set_view (self->hints, view);
  kiln_survey_set_document (self->survey, document);
  kiln_outline_panel_follow_cursor (self->outline);
  seek_function (self);
}

static void
add_actions (KilnAssistance *self, GActionMap *map)
{
  static const struct
  {
    const char *name;
    void (*run) (KilnAssistance *self);
  } actions[] = {
    { "go-to-definition", go_to_definition },
    { "go-back", go_back },
    { "describe", describe },
    { "show-parameters", show_parameters },
    { "apply-fix", apply_fix },
    { "focus-outline", focus_outline },
  };
  g_autoptr (GSimpleAction) seek = g_simple_action_new ("seek-function", G_VARIANT_TYPE_STRING);

  g_signal_connect_object (seek, "activate", G_CALLBACK (on_seek_function), self,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action (map, G_ACTION (seek));
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (actions[i].name, NULL);

      g_signal_connect_object (action, "activate", G_CALLBACK (actions[i].run), self,
                               G_CONNECT_SWAPPED);
      g_action_map_add_action (map, G_ACTION (action));
    }
}

static void
kiln_assistance_dispose (GObject *object)
{
  KilnAssistance *self = KILN_ASSISTANCE (object);

  g_clear_pointer (&self->sought_function, g_free);
  g_clear_object (&self->hover);
  g_clear_object (&self->navigator);
  g_clear_object (&self->survey);
  g_clear_object (&self->diagnosis);
  g_clear_object (&self->front);
  g_clear_object (&self->model);

  G_OBJECT_CLASS (kiln_assistance_parent_class)->dispose (object);
}

static void
kiln_assistance_class_init (KilnAssistanceClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = kiln_assistance_dispose;
}

static void
kiln_assistance_init (KilnAssistance *self)
{
}

KilnAssistance *
kiln_assistance_new (KilnCodeModel *model,
                     KilnScheduler *scheduler,
                     KilnProblemList *problems,
                     KilnOpener *opener,
                     KilnFrontEditor *front,
                     GtkWidget *editors,
                     GActionMap *actions)
{
  KilnAssistance *self = g_object_new (KILN_TYPE_ASSISTANCE, NULL);

  self->model = g_object_ref (model);
  self->front = g_object_ref (front);
  self->diagnosis = kiln_diagnosis_new (model, scheduler, problems);
  self->survey = kiln_survey_new (model);
  self->navigator = kiln_navigator_new (model, opener);
  self->hover = kiln_hover_new (model, self->diagnosis, problems);
  self->editors = editors;
  self->hints = kiln_hint_popover_new (editors, model, self->hover);
  self->outline = kiln_outline_panel_new (self->survey, self->navigator);

  add_actions (self, actions);
  g_signal_connect_object (front, "cursor-moved", G_CALLBACK (on_cursor_moved), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_code_model_get_documents (model), "renamed",
                           G_CALLBACK (on_cursor_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->navigator, "failed", G_CALLBACK (show_message), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->diagnosis, "answered", G_CALLBACK (apply_pending_fix), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->survey, "changed", G_CALLBACK (seek_function), self,
                           G_CONNECT_SWAPPED);
  on_cursor_moved (self);
  return self;
}

GtkWidget *
kiln_assistance_get_outline (KilnAssistance *self)
{
  return GTK_WIDGET (self->outline);
}
