#include "ui/editor/kiln-front-editor.h"

struct _KilnFrontEditor
{
  GObject parent_instance;

  GtkTextView *view;
  KilnDocument *document;
  GSignalGroup *view_signals;
  GSignalGroup *buffer_signals;
};

G_DEFINE_FINAL_TYPE (KilnFrontEditor, kiln_front_editor, G_TYPE_OBJECT)

enum
{
  PROP_VIEW = 1,
  PROP_DOCUMENT,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint cursor_moved_signal;

static void
emit_cursor_moved (KilnFrontEditor *self)
{
  g_signal_emit (self, cursor_moved_signal, 0);
}

static void
follow_buffer (KilnFrontEditor *self)
{
  GtkTextBuffer *buffer = self->view != NULL ? gtk_text_view_get_buffer (self->view) : NULL;
  KilnDocument *document = KILN_IS_DOCUMENT (buffer) ? KILN_DOCUMENT (buffer) : NULL;

  g_signal_group_set_target (self->buffer_signals, buffer);
  if (g_set_object (&self->document, document))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_DOCUMENT]);
  emit_cursor_moved (self);
}

static void
kiln_front_editor_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnFrontEditor *self = KILN_FRONT_EDITOR (object);

  if (id == PROP_VIEW)
    g_value_set_object (value, self->view);
  else if (id == PROP_DOCUMENT)
    g_value_set_object (value, self->document);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
kiln_front_editor_dispose (GObject *object)
{
  KilnFrontEditor *self = KILN_FRONT_EDITOR (object);

  g_clear_object (&self->view_signals);
  g_clear_object (&self->buffer_signals);
  g_clear_object (&self->document);
  g_clear_object (&self->view);

  G_OBJECT_CLASS (kiln_front_editor_parent_class)->dispose (object);
}

static void
kiln_front_editor_class_init (KilnFrontEditorClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = kiln_front_editor_get_property;
  object_class->dispose = kiln_front_editor_dispose;

  properties[PROP_VIEW] = g_param_spec_object ("view", NULL, NULL, GTK_TYPE_TEXT_VIEW,
                                               G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  properties[PROP_DOCUMENT] = g_param_spec_object ("document", NULL, NULL, KILN_TYPE_DOCUMENT,
                                                   G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  cursor_moved_signal = g_signal_new ("cursor-moved", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST,
                                      0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  /* A signal group looks up signals, which only an initialized class has. */
  g_type_class_ref (GTK_SOURCE_TYPE_BUFFER);
  g_type_class_ref (GTK_TYPE_TEXT_VIEW);
}

static void
kiln_front_editor_init (KilnFrontEditor *self)
{
  self->view_signals = g_signal_group_new (GTK_TYPE_TEXT_VIEW);
  g_signal_group_connect_swapped (self->view_signals, "notify::buffer", G_CALLBACK (follow_buffer),
                                  self);
  self->buffer_signals = g_signal_group_new (GTK_SOURCE_TYPE_BUFFER);
  g_signal_group_connect_swapped (self->buffer_signals, "cursor-moved",
                                  G_CALLBACK (emit_cursor_moved), self);
}

KilnFrontEditor *
kiln_front_editor_new (void)
{
  return g_object_new (KILN_TYPE_FRONT_EDITOR, NULL);
}

GtkTextView *
kiln_front_editor_get_view (KilnFrontEditor *self)
{
  return self->view;
}

void
kiln_front_editor_set_view (KilnFrontEditor *self, GtkTextView *view)
{
  if (!g_set_object (&self->view, view))
    return;

  g_signal_group_set_target (self->view_signals, view);
  follow_buffer (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_VIEW]);
}

KilnDocument *
kiln_front_editor_get_document (KilnFrontEditor *self)
{
  return self->document;
}
