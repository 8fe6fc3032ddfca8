#include "ui/features/search/kiln-match.h"

/* In characters. */
#define MAX_LEAD 40
#define MAX_EXCERPT 200

struct _KilnMatch
{
  GObject parent_instance;

  char *path;
  char *name;
  KilnPosition position;
  char *excerpt;
  guint start; /* bytes of the excerpt */
  guint end;
};

G_DEFINE_FINAL_TYPE (KilnMatch, kiln_match, G_TYPE_OBJECT)

enum
{
  PROP_PLACE = 1,
  PROP_EXCERPT,
  PROP_ATTRIBUTES,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static PangoAttrList *
create_attributes (KilnMatch *self)
{
  PangoAttribute *marks[] = {
    pango_attr_weight_new (PANGO_WEIGHT_BOLD),
    pango_attr_background_new (0xf6f6, 0xd3d3, 0x2d2d),
    pango_attr_background_alpha_new (0x5000),
  };
  PangoAttrList *list = pango_attr_list_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      marks[i]->start_index = self->start;
      marks[i]->end_index = self->end;
      pango_attr_list_insert (list, marks[i]);
    }
  return list;
}

static void
kiln_match_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnMatch *self = KILN_MATCH (object);

  switch (id)
    {
    case PROP_PLACE:
      g_value_take_string (value, g_strdup_printf ("%s:%u", self->name, self->position.line));
      break;
    case PROP_EXCERPT:
      g_value_set_string (value, self->excerpt);
      break;
    case PROP_ATTRIBUTES:
      g_value_take_boxed (value, create_attributes (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
kiln_match_finalize (GObject *object)
{
  KilnMatch *self = KILN_MATCH (object);

  g_free (self->path);
  g_free (self->name);
  g_free (self->excerpt);

  G_OBJECT_CLASS (kiln_match_parent_class)->finalize (object);
}

static void
kiln_match_class_init (KilnMatchClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = kiln_match_get_property;
  object_class->finalize = kiln_match_finalize;

  properties[PROP_PLACE] = g_param_spec_string ("place", NULL, NULL, NULL, flags);
  properties[PROP_EXCERPT] = g_param_spec_string ("excerpt", NULL, NULL, NULL, flags);
  properties[PROP_ATTRIBUTES] =
      g_param_spec_boxed ("attributes", NULL, NULL, PANGO_TYPE_ATTR_LIST, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
kiln_match_init (KilnMatch *self)
{
}

KilnMatch *
kiln_match_new (const char *path,
                const char *name,
                guint line,
                const char *text,
                gsize start,
                gsize end)
{
  KilnMatch *self = g_object_new (KILN_TYPE_MATCH, NULL);
  const char *from = text + MIN (strspn (text, " \t"), start);
  const char *to;
  g_autoptr (GString) excerpt = g_string_new (NULL);

  if (g_utf8_pointer_to_offset (from, text + start) > MAX_LEAD)
    {
      from = g_utf8_offset_to_pointer (text + start, -MAX_LEAD);
      g_string_append (excerpt, "…");
    }
  self->start = excerpt->len + (text + start - from);
  self->end = self->start + (end - start);
  to = g_utf8_offset_to_pointer (from, MIN (g_utf8_strlen (from, -1), MAX_EXCERPT));
  g_string_append_len (excerpt, from, to - from);

  self->path = g_strdup (path);
  self->name = g_strdup (name);
  self->position = (KilnPosition){ line, g_utf8_strlen (text, start) + 1 };
  self->excerpt = g_strdelimit (g_string_free (g_steal_pointer (&excerpt), FALSE), "\t", ' ');
  return self;
}

const char *
kiln_match_get_path (KilnMatch *self)
{
  return self->path;
}

KilnPosition
kiln_match_get_position (KilnMatch *self)
{
  return self->position;
}

void
kiln_match_follow_edit (KilnMatch *self, const KilnEdit *edit)
{
  guint old_line = self->position.line;

  self->position = kiln_edit_move (edit, self->position);
  if (self->position.line != old_line)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PLACE]);
}
