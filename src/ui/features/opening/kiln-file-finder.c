#include "ui/features/opening/kiln-file-finder.h"

#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "engine/processes/kiln-task.h"
#include "workbench/files/kiln-cancellable.h"

#define MAX_RESULTS 50
#define MAX_ENTRIES 20000
#define MAX_NEARBY 3000

/* Any match in a file's own name beats one that needs its folder. */
#define FOLDER_PENALTY 1000000

struct _KilnFileFinder
{
  GObject parent_instance;

  KilnProgramList *programs;
  KilnRecents *recents;
  GtkStringList *paths;
  char *query; /* case-folded */
  char *folder;
  GStrv nearby;
  GCancellable *scanning;
};

typedef struct
{
  const char *path;
  guint cost;
} Candidate;

G_DEFINE_FINAL_TYPE (KilnFileFinder, kiln_file_finder, G_TYPE_OBJECT)

static gboolean
is_source (const char *name)
{
  return g_str_has_suffix (name, ".cl") || kiln_path_is_header (name) ||
         kiln_path_is_project (name);
}

/* Breadth first, so that the limits cut off what is farthest away. */
static void
scan_in_thread (GTask *task, gpointer source, gpointer top, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_object_unref);
  GPtrArray *found = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  guint n_entries = 0;

  g_ptr_array_add (folders, g_file_new_for_path (top));
  for (guint i = 0; i < folders->len && n_entries < MAX_ENTRIES; i++)
    {
      g_autoptr (GFileEnumerator) entries = g_file_enumerate_children (
          g_ptr_array_index (folders, i), "standard::name,standard::type",
          G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, cancellable, NULL);
      GFileInfo *info;
      GFile *file;

      while (entries != NULL && n_entries++ < MAX_ENTRIES &&
             g_file_enumerator_iterate (entries, &info, &file, cancellable, NULL) && info != NULL)
        {
          if (g_file_info_get_name (info)[0] == '.')
            continue;
          if (g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY)
            g_ptr_array_add (folders, g_object_ref (file));
          else if (found->len < MAX_NEARBY && is_source (g_file_info_get_name (info)))
            g_ptr_array_add (found, g_file_get_path (file));
        }
    }
  g_task_return_pointer (task, g_ptr_array_free (found, FALSE), (GDestroyNotify) g_strfreev);
}

static gboolean
matches (KilnFileFinder *self, const char *path, guint *cost)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *longer = NULL;
  const char *below;

  *cost = 0;
  if (*self->query == '\0' || gtk_source_completion_fuzzy_match (name, self->query, cost))
    return TRUE;

  below = self->folder != NULL ? kiln_path_below (path, self->folder) : NULL;
  longer = g_filename_display_name (below != NULL ? below : path);
  if ((below == NULL && strchr (self->query, '/') == NULL) ||
      !gtk_source_completion_fuzzy_match (longer, self->query, cost))
    return FALSE;
  *cost += FOLDER_PENALTY;
  return TRUE;
}

static void
consider (KilnFileFinder *self, const char *path, GHashTable *seen, GArray *candidates)
{
  Candidate candidate = { path };

  if (g_hash_table_add (seen, (gpointer) path) && matches (self, path, &candidate.cost))
    g_array_append_val (candidates, candidate);
}

static int
compare_costs (gconstpointer a, gconstpointer b)
{
  const Candidate *x = a, *y = b;

  return (x->cost > y->cost) - (x->cost < y->cost);
}

static void
update (KilnFileFinder *self)
{
  GtkStringList *recent = kiln_recents_get_paths (self->recents);
  g_auto (GStrv) own = kiln_program_list_dup_active_paths (self->programs);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  const char *best[MAX_RESULTS + 1] = { NULL };

  for (guint i = 0; gtk_string_list_get_string (recent, i) != NULL; i++)
    consider (self, gtk_string_list_get_string (recent, i), seen, candidates);
  for (gsize i = 0; own[i] != NULL; i++)
    consider (self, own[i], seen, candidates);
  for (gsize i = 0; *self->query != '\0' && self->nearby != NULL && self->nearby[i] != NULL; i++)
    consider (self, self->nearby[i], seen, candidates);

  g_array_sort (candidates, compare_costs);
  for (guint i = 0; i < MIN (candidates->len, MAX_RESULTS); i++)
    best[i] = g_array_index (candidates, Candidate, i).path;
  gtk_string_list_splice (self->paths, 0, g_list_model_get_n_items (G_LIST_MODEL (self->paths)),
                          best);
}

static void
on_scanned (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GStrv nearby = g_task_propagate_pointer (G_TASK (result), NULL);
  KilnFileFinder *self = user_data;

  /* It was cancelled, perhaps because @self is gone. */
  if (nearby == NULL)
    return;

  self->nearby = nearby;
  if (*self->query != '\0')
    update (self);
}

static void
forget_folder (KilnFileFinder *self)
{
  kiln_cancellable_clear (&self->scanning);
  g_clear_pointer (&self->nearby, g_strfreev);
  g_clear_pointer (&self->folder, g_free);
}

static void
kiln_file_finder_finalize (GObject *object)
{
  KilnFileFinder *self = KILN_FILE_FINDER (object);

  forget_folder (self);
  g_free (self->query);
  g_object_unref (self->paths);
  g_object_unref (self->recents);
  g_object_unref (self->programs);

  G_OBJECT_CLASS (kiln_file_finder_parent_class)->finalize (object);
}

static void
kiln_file_finder_class_init (KilnFileFinderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_file_finder_finalize;
}

static void
kiln_file_finder_init (KilnFileFinder *self)
{
  self->paths = gtk_string_list_new (NULL);
  self->query = g_strdup ("");
}

KilnFileFinder *
kiln_file_finder_new (KilnProgramList *programs, KilnRecents *recents)
{
  KilnFileFinder *self = g_object_new (KILN_TYPE_FILE_FINDER, NULL);

  self->programs = g_object_ref (programs);
  self->recents = g_object_ref (recents);
  return self;
}

void
kiln_file_finder_refresh (KilnFileFinder *self)
{
  KilnProgram *program = kiln_program_list_get_active (self->programs);

  forget_folder (self);
  if (program != NULL)
    {
      KilnProject *project = kiln_program_get_project (program);
      g_autoptr (GTask) task = NULL;

      self->folder = g_path_get_dirname (project != NULL ? kiln_project_get_path (project)
                                                         : kiln_program_get_entry (program));
      self->scanning = g_cancellable_new ();
      task = g_task_new (NULL, self->scanning, on_scanned, self);
      g_task_set_task_data (task, g_strdup (self->folder), g_free);
      kiln_task_run_for_main_loop (task, scan_in_thread);
    }
  update (self);
}

void
kiln_file_finder_set_query (KilnFileFinder *self, const char *query)
{
  kiln_take_string (&self->query, g_strstrip (g_utf8_casefold (query, -1)));
  update (self);
}

GtkStringList *
kiln_file_finder_get_paths (KilnFileFinder *self)
{
  return self->paths;
}
