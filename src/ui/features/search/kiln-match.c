#include "config.h"

#include "ui/features/search/kiln-match.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "ui/base/kiln-widgets.h"

/* These count characters. */
#define MAX_LEAD 40
#define MAX_EXCERPT 200

struct _KilnMatch
{
  GObject parent_instance;

  KilnOccurrenceKind kind;
  char *path;
  char *name;
  gboolean is_in_project;
  KilnPosition position;
  char *excerpt;
  guint start; /* @start and @end count the bytes of the excerpt. */
  guint end;

  gboolean ticked;
  char *new_name;
};

G_DEFINE_FINAL_TYPE (KilnMatch, kiln_match, G_TYPE_OBJECT)

enum
{
  PROP_PLACE = 1,
  PROP_EXCERPT,
  PROP_ATTRIBUTES,
  PROP_NOTE,
  PROP_DOUBTFUL,
  PROP_TICKED,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static gboolean
shows_new_name (KilnMatch *self)
{
  return self->ticked && self->new_name != NULL;
}

static char *
dup_excerpt (KilnMatch *self)
{
  GString *text = g_string_new (self->excerpt);

  if (shows_new_name (self))
    g_string_insert (text, MIN (self->end, text->len), self->new_name);
  return g_string_free (text, FALSE);
}

static void
add_mark (PangoAttrList *list, PangoAttribute *mark, guint start, guint end)
{
  mark->start_index = start;
  mark->end_index = end;
  pango_attr_list_insert (list, mark);
}

static PangoAttrList *
create_attributes (KilnMatch *self)
{
  PangoAttrList *list = pango_attr_list_new ();
  guint start = self->start, end = self->end;

  if (shows_new_name (self))
    {
      add_mark (list, pango_attr_strikethrough_new (TRUE), start, end);
      add_mark (list, pango_attr_foreground_alpha_new (0x9000), start, end);
      start = end;
      end += strlen (self->new_name);
    }
  add_mark (list, pango_attr_weight_new (PANGO_WEIGHT_BOLD), start, end);
  add_mark (list, pango_attr_background_new (0xf6f6, 0xd3d3, 0x2d2d), start, end);
  add_mark (list, pango_attr_background_alpha_new (0x5000), start, end);
  return list;
}

static void
notify_excerpt (KilnMatch *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_EXCERPT]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_ATTRIBUTES]);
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
      g_value_take_string (value, dup_excerpt (self));
      break;
    case PROP_ATTRIBUTES:
      g_value_take_boxed (value, create_attributes (self));
      break;
    case PROP_NOTE:
      g_value_set_string (value, kiln_occurrence_kind_get_label (self->kind));
      break;
    case PROP_DOUBTFUL:
      g_value_set_boolean (value, self->kind >= KILN_OCCURRENCE_INACTIVE);
      break;
    case PROP_TICKED:
      g_value_set_boolean (value, self->ticked);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
kiln_match_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_TICKED)
    kiln_match_set_ticked (KILN_MATCH (object), g_value_get_boolean (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
kiln_match_finalize (GObject *object)
{
  KilnMatch *self = KILN_MATCH (object);

  g_free (self->path);
  g_free (self->name);
  g_free (self->excerpt);
  g_free (self->new_name);

  G_OBJECT_CLASS (kiln_match_parent_class)->finalize (object);
}

static void
kiln_match_class_init (KilnMatchClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = kiln_match_get_property;
  object_class->set_property = kiln_match_set_property;
  object_class->finalize = kiln_match_finalize;

  properties[PROP_PLACE] = g_param_spec_string ("place", NULL, NULL, NULL, flags);
  properties[PROP_EXCERPT] = g_param_spec_string ("excerpt", NULL, NULL, NULL, flags);
  properties[PROP_ATTRIBUTES] =
      g_param_spec_boxed ("attributes", NULL, NULL, PANGO_TYPE_ATTR_LIST, flags);
  properties[PROP_NOTE] = g_param_spec_string ("note", NULL, NULL, NULL, flags);
  properties[PROP_DOUBTFUL] = g_param_spec_boolean ("doubtful", NULL, NULL, FALSE, flags);
  properties[PROP_TICKED] = g_param_spec_boolean (
      "ticked", NULL, NULL, FALSE, flags | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
kiln_match_init (KilnMatch *self)
{
}

KilnMatch *
kiln_match_new (const KilnOccurrence *place)
{
  KilnMatch *self = g_object_new (KILN_TYPE_MATCH, NULL);
  gsize start;
  g_autofree char *text = kiln_occurrence_dup_line (place, &start);
  const char *from = text + MIN (strspn (text, " \t"), start);
  const char *to;
  g_autoptr (GString) excerpt = g_string_new (NULL);

  if (g_utf8_pointer_to_offset (from, text + start) > MAX_LEAD)
    {
      from = g_utf8_offset_to_pointer (text + start, -MAX_LEAD);
      g_string_append (excerpt, "…");
    }
  self->start = excerpt->len + (text + start - from);
  self->end = self->start + place->length;
  to = g_utf8_offset_to_pointer (from, MIN (g_utf8_strlen (from, -1), MAX_EXCERPT));
  g_string_append_len (excerpt, from, to - from);

  self->kind = place->kind;
  self->path = g_strdup (place->file->path);
  self->name = g_strdup (place->file->name);
  self->is_in_project = place->file->role == KILN_SCOPE_PROJECT;
  self->position = place->position;
  self->excerpt = g_strdelimit (g_string_free (g_steal_pointer (&excerpt), FALSE), "\t", ' ');
  return self;
}

gboolean
kiln_match_get_ticked (KilnMatch *self)
{
  return self->ticked;
}

void
kiln_match_set_ticked (KilnMatch *self, gboolean ticked)
{
  if (self->ticked == !!ticked)
    return;

  self->ticked = !!ticked;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TICKED]);
  notify_excerpt (self);
}

void
kiln_match_set_new_name (KilnMatch *self, const char *name)
{
  kiln_take_string (&self->new_name, g_strdup (name));
  notify_excerpt (self);
}

static void
on_edited (GListModel *matches, KilnDocument *document, const KilnEdit *edit)
{
  for (guint i = g_list_model_get_n_items (matches); i-- > 0;)
    {
      g_autoptr (KilnMatch) match = g_list_model_get_item (matches, i);
      guint old_line = match->position.line;

      if (g_str_equal (match->path, kiln_document_get_path (document)))
        match->position = kiln_edit_move (edit, match->position);
      if (match->position.line != old_line)
        g_object_notify_by_pspec (G_OBJECT (match), properties[PROP_PLACE]);
    }
}

GListStore *
kiln_matches_new (KilnDocumentList *documents)
{
  GListStore *matches = g_list_store_new (KILN_TYPE_MATCH);

  g_signal_connect_object (documents, "edited", G_CALLBACK (on_edited), matches, G_CONNECT_SWAPPED);
  return matches;
}

void
kiln_matches_replace (GListStore *matches, GArray *places)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < places->len; i++)
    g_ptr_array_add (items, kiln_match_new (&g_array_index (places, KilnOccurrence, i)));
  g_list_store_splice (matches, 0, g_list_model_get_n_items (G_LIST_MODEL (matches)), items->pdata,
                       items->len);
}

void
kiln_match_show (KilnMatch *self, KilnOpener *opener, GtkWidget *parent)
{
  if (self->is_in_project)
    kiln_show_toast (parent,
                     _ ("This line is in the project, which the Options and Run panels edit"));
  else
    kiln_opener_show (opener, self->path, self->position);
}
