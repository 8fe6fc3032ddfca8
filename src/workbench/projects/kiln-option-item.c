#include "workbench/projects/kiln-option-item.h"

#include "core/kiln-memory.h"

struct _KilnOptionItem
{
  GObject parent_instance;

  KilnOptionKind kind;
  char *base;
  char *text;
  KilnOptions *parsed;
  GError *error;
};

G_DEFINE_FINAL_TYPE (KilnOptionItem, kiln_option_item, G_TYPE_OBJECT)

enum
{
  PROP_TEXT = 1,
  PROP_ERROR,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static void
parse (KilnOptionItem *self)
{
  const char *words[] = { self->kind == KILN_OPTION_INCLUDE_PATH ? "-I" : "-include", self->text,
                          NULL };

  g_clear_error (&self->error);
  g_clear_pointer (&self->parsed, kiln_options_free);
  self->parsed = kiln_options_new ();
  if (*self->text == '\0')
    return;

  if (self->kind == KILN_OPTION_INCLUDE_PATH || self->kind == KILN_OPTION_INCLUDE_FILE)
    kiln_options_add_words (self->parsed, words, self->base, &self->error);
  else
    kiln_options_add (self->parsed, self->kind, self->text, &self->error);
}

static void
kiln_option_item_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnOptionItem *self = KILN_OPTION_ITEM (object);

  switch (id)
    {
    case PROP_TEXT:
      g_value_set_string (value, self->text);
      break;
    case PROP_ERROR:
      g_value_set_string (value, kiln_option_item_get_error (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
kiln_option_item_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  switch (id)
    {
    case PROP_TEXT:
      kiln_option_item_set_text (KILN_OPTION_ITEM (object), g_value_get_string (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
kiln_option_item_finalize (GObject *object)
{
  KilnOptionItem *self = KILN_OPTION_ITEM (object);

  g_free (self->base);
  g_free (self->text);
  g_clear_pointer (&self->parsed, kiln_options_free);
  g_clear_error (&self->error);

  G_OBJECT_CLASS (kiln_option_item_parent_class)->finalize (object);
}

static void
kiln_option_item_class_init (KilnOptionItemClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = kiln_option_item_get_property;
  object_class->set_property = kiln_option_item_set_property;
  object_class->finalize = kiln_option_item_finalize;

  properties[PROP_TEXT] = g_param_spec_string (
      "text", NULL, NULL, "", G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  properties[PROP_ERROR] =
      g_param_spec_string ("error", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
kiln_option_item_init (KilnOptionItem *self)
{
}

KilnOptionItem *
kiln_option_item_new (KilnOptionKind kind, const char *text, const char *base)
{
  KilnOptionItem *self = g_object_new (KILN_TYPE_OPTION_ITEM, NULL);

  self->kind = kind;
  self->base = g_strdup (base);
  kiln_option_item_set_text (self, text);
  return self;
}

KilnOptionKind
kiln_option_item_get_kind (KilnOptionItem *self)
{
  return self->kind;
}

const char *
kiln_option_item_get_text (KilnOptionItem *self)
{
  return self->text;
}

void
kiln_option_item_set_text (KilnOptionItem *self, const char *text)
{
  g_return_if_fail (text != NULL);

  if (g_strcmp0 (self->text, text) == 0)
    return;

  kiln_take_string (&self->text, g_utf8_make_valid (text, -1));
  parse (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TEXT]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_ERROR]);
}

const char *
kiln_option_item_get_error (KilnOptionItem *self)
{
  return self->error != NULL ? self->error->message : NULL;
}

void
kiln_option_item_add_to (KilnOptionItem *self, KilnOptions *options)
{
  kiln_options_extend (options, self->parsed);
}
