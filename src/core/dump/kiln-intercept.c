#include "core/dump/kiln-intercept.h"

#include <string.h>

#include "core/kiln-regex.h"
#include "core/source/kiln-text.h"

/* A name has the program's number and hash, then the build's number and the hash of its options,
 * and then what the file holds. */
#define NAME_PATTERN                                                                               \
  "^(CLI_(?:\\d{4,6}_)?[0-9A-Fa-f]{8,16})_(?:(\\d{4,6})_(?:[0-9A-Fa-f]{8,16}_)?)?"                 \
  "(?:(source\\.cl)|((?:compile_)?options\\.txt)|(?:\\w+_)?build_log\\.txt)$"

typedef enum
{
  PART_SOURCE,
  PART_OPTIONS,
  PART_LOG,
} PartKind;

typedef struct
{
  char *path;
  char *program;
  guint build;
  PartKind kind;
} Part;

static void
part_free (Part *self)
{
  g_free (self->path);
  g_free (self->program);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Part, part_free)

static gboolean
has_group (const GMatchInfo *match, int group)
{
  int start;

  return g_match_info_fetch_pos (match, group, &start, NULL) && start >= 0;
}

static Part *
part_new (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (GRegex) regex = NULL;
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *build = NULL;
  Part *self;

  if (!g_str_has_prefix (name, "CLI_"))
    return NULL;

  regex = kiln_regex_new (NAME_PATTERN, 0);
  if (!g_regex_match (regex, name, 0, &match))
    return NULL;

  self = g_new0 (Part, 1);
  self->path = g_strdup (path);
  self->program = g_match_info_fetch (match, 1);
  build = g_match_info_fetch (match, 2);
  self->build = build != NULL ? g_ascii_strtoull (build, NULL, 10) : 0;
  if (has_group (match, 3))
    self->kind = PART_SOURCE;
  else
    self->kind = has_group (match, 4) ? PART_OPTIONS : PART_LOG;
  return self;
}

static int
compare_parts (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(Part *const *) a)->path, (*(Part *const *) b)->path);
}

static GPtrArray *
list_parts (const Part *given)
{
  GPtrArray *parts = g_ptr_array_new_with_free_func ((GDestroyNotify) part_free);
  g_autofree char *folder = g_path_get_dirname (given->path);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_prefix (name, given->program))
      {
        g_autofree char *path = strchr (given->path, '/') != NULL
                                    ? g_build_filename (folder, name, NULL)
                                    : g_strdup (name);
        g_autoptr (Part) part = part_new (path);

        if (part != NULL && g_str_equal (part->program, given->program))
          g_ptr_array_add (parts, g_steal_pointer (&part));
      }
  g_ptr_array_sort (parts, compare_parts);
  return parts;
}

/* Returns the text of @part, or NULL if it is blank. The layer also writes the NUL that ends a
 * string. */
static char *
read_part (const Part *part)
{
  g_autoptr (GBytes) raw = kiln_text_read (part->path, NULL);
  gsize size = 0;
  const char *bytes = raw != NULL ? g_bytes_get_data (raw, &size) : NULL;

  while (size > 0 && (bytes[size - 1] == '\0' || g_ascii_isspace (bytes[size - 1])))
    size--;
  return size > 0 ? kiln_text_for_display (bytes, size) : NULL;
}

static guint
choose_build (GPtrArray *parts)
{
  guint last = 0;

  for (guint i = parts->len; i-- > 0;)
    {
      const Part *part = parts->pdata[i];
      g_autofree char *log = part->kind == PART_LOG ? read_part (part) : NULL;

      if (log != NULL)
        return part->build;
      last = MAX (last, part->build);
    }
  return last;
}

gboolean
kiln_path_is_intercept_source (const char *path)
{
  g_autoptr (Part) part = part_new (path);

  return part != NULL && part->kind == PART_SOURCE;
}

KilnIntercept *
kiln_intercept_read (const char *path)
{
  g_autoptr (Part) given = part_new (path);
  g_autoptr (GPtrArray) parts = NULL;
  g_autoptr (GString) logs = NULL;
  KilnIntercept *self;
  guint build;

  if (given == NULL)
    return NULL;

  self = g_new0 (KilnIntercept, 1);
  parts = list_parts (given);
  build = given->kind == PART_SOURCE ? choose_build (parts) : given->build;
  logs = g_string_new (NULL);

  for (guint i = 0; i < parts->len; i++)
    {
      const Part *part = parts->pdata[i];
      g_autofree char *log = NULL;

      if (part->kind == PART_SOURCE && self->source_path == NULL)
        self->source_path = g_strdup (part->path);
      else if (part->kind == PART_OPTIONS && part->build == build && self->options == NULL)
        self->options = read_part (part);
      else if (part->kind == PART_LOG && part->build == build &&
               (given->kind != PART_LOG || g_str_equal (part->path, path)) &&
               (log = read_part (part)) != NULL)
        g_string_append_printf (logs, "%s\n", log);
    }

  if (logs->len > 0)
    self->log = g_string_free_to_bytes (g_steal_pointer (&logs));
  return self;
}

void
kiln_intercept_free (KilnIntercept *self)
{
  g_free (self->source_path);
  g_free (self->options);
  g_clear_pointer (&self->log, g_bytes_unref);
  g_free (self);
}
