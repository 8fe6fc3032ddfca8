#include "core/cook/kiln-cooked-private.h"

#include <string.h>

struct _KilnCooked
{
  GObject parent_instance;

  GBytes *text;
  KilnLineMap *map;
  GStrv paths;
  GStrv misses;
  GHashTable *path_set;
  GPtrArray *faults;
  GHashTable *failures;
  GPtrArray *literals;

  GStrv outside_paths;
  GStrv withheld_paths;
  KilnCooked *shareable;

  GMutex lock;
  GArray *line_starts; /* @line_starts is made on first use. */
};

G_DEFINE_FINAL_TYPE (KilnCooked, kiln_cooked, G_TYPE_OBJECT)

static void
kiln_cooked_finalize (GObject *object)
{
  KilnCooked *self = KILN_COOKED (object);

  g_bytes_unref (self->text);
  kiln_line_map_free (self->map);
  g_hash_table_unref (self->path_set);
  g_strfreev (self->paths);
  g_strfreev (self->misses);
  g_strfreev (self->outside_paths);
  g_strfreev (self->withheld_paths);
  g_clear_object (&self->shareable);
  g_ptr_array_unref (self->faults);
  g_ptr_array_unref (self->literals);
  g_hash_table_unref (self->failures);
  g_clear_pointer (&self->line_starts, g_array_unref);
  g_mutex_clear (&self->lock);

  G_OBJECT_CLASS (kiln_cooked_parent_class)->finalize (object);
}

static void
kiln_cooked_class_init (KilnCookedClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_cooked_finalize;
}

static void
kiln_cooked_init (KilnCooked *self)
{
  g_mutex_init (&self->lock);
  self->literals = g_ptr_array_new ();
  self->path_set = g_hash_table_new (g_str_hash, g_str_equal);
}

KilnCooked *
kiln_cooked_new (GBytes *text,
                 KilnLineMap *map,
                 GStrv paths,
                 GPtrArray *faults,
                 GHashTable *failures)
{
  KilnCooked *self = g_object_new (KILN_TYPE_COOKED, NULL);

  self->text = text;
  self->map = map;
  self->paths = paths;
  self->faults = faults;
  self->failures = failures;
  for (gsize i = 0; paths[i] != NULL; i++)
    g_hash_table_add (self->path_set, paths[i]);
  return self;
}

void
kiln_cooked_take_misses (KilnCooked *self, GStrv misses)
{
  self->misses = misses;
}

void
kiln_cooked_take_outside_paths (KilnCooked *self, GStrv outside, GStrv withheld)
{
  self->outside_paths = outside;
  self->withheld_paths = withheld;
}

void
kiln_cooked_take_shareable (KilnCooked *self, KilnCooked *shareable)
{
  self->shareable = shareable;
}

static gboolean
move_failure (gpointer key, gpointer failure, gpointer failures)
{
  g_hash_table_replace (failures, key, failure);
  return TRUE;
}

void
kiln_cooked_take_failures (KilnCooked *self, KilnCooked *other)
{
  g_hash_table_foreach_steal (other->failures, move_failure, self->failures);
}

void
kiln_cooked_set_literals (KilnCooked *self, GPtrArray *literals)
{
  g_ptr_array_unref (self->literals);
  self->literals = g_ptr_array_ref (literals);
}

GPtrArray *
kiln_cooked_get_literals (KilnCooked *self)
{
  return self->literals;
}

static const char *const *
or_none (GStrv paths)
{
  static const char *const none[] = { NULL };

  return paths != NULL ? (const char *const *) paths : none;
}

const char *const *
kiln_cooked_get_misses (KilnCooked *self)
{
  return or_none (self->misses);
}

const char *const *
kiln_cooked_get_outside_paths (KilnCooked *self)
{
  return or_none (self->outside_paths);
}

const char *const *
kiln_cooked_get_withheld_paths (KilnCooked *self)
{
  return or_none (self->withheld_paths);
}

KilnCooked *
kiln_cooked_get_shareable (KilnCooked *self)
{
  return self->shareable != NULL ? self->shareable : self;
}

GBytes *
kiln_cooked_get_text (KilnCooked *self)
{
  return self->text;
}

GBytes *
kiln_cooked_dup_text_without_line_directives (KilnCooked *self)
{
  gsize offset;
  const char *text = g_bytes_get_data (self->text, &offset);
  GString *bare = g_string_sized_new (offset);
  guint n_spans;
  const KilnSpan *spans = kiln_line_map_get_spans (self->map, &n_spans);

  for (guint i = 0; i < n_spans; i++)
    offset -= spans[i].length;
  g_string_append_len (bare, text, offset);

  for (guint i = 0; i < n_spans; offset += spans[i++].length)
    if (spans[i].kind != KILN_SPAN_NUMBERING)
      g_string_append_len (bare, text + offset, spans[i].length);
  return g_string_free_to_bytes (bare);
}

GPtrArray *
kiln_cooked_get_faults (KilnCooked *self)
{
  return self->faults;
}

const char *const *
kiln_cooked_get_paths (KilnCooked *self)
{
  return (const char *const *) self->paths;
}

gboolean
kiln_cooked_has_path (KilnCooked *self, const char *path)
{
  return path != NULL && g_hash_table_contains (self->path_set, path);
}

GHashTable *
kiln_cooked_dup_includers (KilnCooked *self)
{
  GHashTable *includers = g_hash_table_new (g_str_hash, g_str_equal);

  /* The loop runs backwards, so that a file's first inclusion has the last word. */
  for (guint i = kiln_line_map_get_n_inclusions (self->map); i-- > 0;)
    {
      const KilnInclusion *inclusion = kiln_line_map_get_inclusion (self->map, i);

      if (inclusion->parent == KILN_NO_INCLUSION)
        g_hash_table_remove (includers, inclusion->path);
      else
        g_hash_table_insert (
            includers, (gpointer) inclusion->path,
            (gpointer) kiln_line_map_get_inclusion (self->map, inclusion->parent)->path);
    }
  return includers;
}

gboolean
kiln_cooked_find_source_line (KilnCooked *self, guint cooked_line, KilnPlace *place)
{
  KilnSpot origin;
  KilnSpan line;

  if (!kiln_line_map_look_up (self->map, cooked_line, &line))
    return FALSE;
  origin = kiln_line_map_find_origin (self->map, &line, 0);
  *place = (KilnPlace){ origin.path, origin.line };
  return TRUE;
}

guint
kiln_cooked_find_cooked_line (KilnCooked *self, const char *path, guint line)
{
  return kiln_line_map_find_source (self->map, path, line);
}

KilnLineMap *
kiln_cooked_get_map (KilnCooked *self)
{
  return self->map;
}

char *
kiln_cooked_make_failure_key (const char *path, guint line, const char *literal)
{
  return g_strdup_printf ("%s:%u:%s", path, line, literal);
}

char *
kiln_cooked_explain_error (KilnCooked *self,
                           guint cooked_line,
                           const char *literal,
                           char **header_folder)
{
  g_autofree char *key = NULL;
  const KilnIncludeFailure *failure;
  KilnSpan line;

  if (!kiln_line_map_look_up (self->map, cooked_line, &line))
    return NULL;
  key = kiln_cooked_make_failure_key (kiln_line_map_get_inclusion (self->map, line.inclusion)->path,
                                      line.source_line, literal);
  failure = g_hash_table_lookup (self->failures, key);
  return failure != NULL ? kiln_include_failure_explain (failure, header_folder) : NULL;
}

static GArray *
find_line_starts (GBytes *bytes)
{
  GArray *starts = g_array_new (FALSE, FALSE, sizeof (const char *));

  for (const char *p = g_bytes_get_data (bytes, NULL); p != NULL && *p != '\0';)
    {
      g_array_append_val (starts, p);
      p = strchrnul (p, '\n');
      p += *p == '\n';
    }
  return starts;
}

const char *
kiln_cooked_get_line (KilnCooked *self, guint cooked_line, gsize *length)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const char *line;

  if (self->line_starts == NULL)
    self->line_starts = find_line_starts (self->text);
  if (cooked_line == 0 || cooked_line > self->line_starts->len)
    return NULL;

  line = g_array_index (self->line_starts, const char *, cooked_line - 1);
  *length = strchrnul (line, '\n') - line;
  return line;
}
