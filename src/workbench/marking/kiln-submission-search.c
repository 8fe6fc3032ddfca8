#include "config.h"

#include "workbench/marking/kiln-submission-search.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-paths.h"
#include "core/project/kiln-folder-walk.h"
#include "core/source/kiln-kernel-names.h"
#include "core/source/kiln-text.h"

typedef struct
{
  const char *base;
  const KilnAssignment *assignment;
  const KilnFence *fence;
  GPtrArray *submissions;
  GPtrArray *passed_over;
  GHashTable *seen;

  /* These are the folder at hand, as the user spelt it and normalized. */
  const char *place;
  const char *folder;
} Search;

/* The files of a student's folder that have the highest rank are marked. */
typedef enum
{
  RANK_NONE,
  RANK_SOURCE,
  RANK_KERNELS,
  RANK_ENTRY,
} Rank;

static const char *
get_basename (const char *path)
{
  return strrchr (path, '/') + 1;
}

static KilnSubmission *
add (Search *self, const char *name, const char *path)
{
  const char *below = self->base != NULL ? kiln_path_below (name, self->base) : NULL;
  KilnSubmission *submission;

  if (!g_hash_table_add (self->seen, g_strdup (path)))
    return NULL;
  g_ptr_array_add (self->submissions,
                   submission = kiln_submission_new (below != NULL ? below : name, path));
  return submission;
}

static KilnSubmission *
add_found (Search *self, const char *path)
{
  g_autofree char *name =
      g_build_filename (self->place, kiln_path_below (path, self->folder), NULL);

  return add (self, name, path);
}

static gboolean
has_kernels (const char *path)
{
  g_autoptr (GBytes) raw = kiln_text_read (path, NULL);
  g_autofree char *text = raw != NULL ? kiln_text_decode (raw, NULL, NULL) : NULL;
  g_auto (GStrv) names = text != NULL ? kiln_text_dup_kernel_names (text) : NULL;

  return names != NULL;
}

/* Notepad saves “sum.cl” as “sum.cl.txt”, and some students leave the ending out. */
static Rank
rank (const Search *self, const char *path)
{
  const char *name = get_basename (path);

  if (kiln_fence_is_teachers (self->fence, path))
    return RANK_NONE;
  if (g_ascii_strcasecmp (name, get_basename (self->assignment->entry)) == 0)
    return RANK_ENTRY;
  if (kiln_path_is_header (path))
    return RANK_NONE;
  if (kiln_path_is_source (path))
    return has_kernels (path) ? RANK_KERNELS : RANK_SOURCE;
  return (g_str_has_suffix (name, ".txt") || strchr (name, '.') == NULL) && has_kernels (path)
             ? RANK_KERNELS
             : RANK_NONE;
}

/* A folder that @may_be_a_part of another student's work counts only if it has kernels. */
static void
search_student (Search *self, const char *folder, gboolean may_be_a_part)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) paths = kiln_folder_list_matches (folder, "**/*", &error);
  g_autoptr (GPtrArray) best = g_ptr_array_new ();
  Rank best_rank = RANK_SOURCE;
  KilnSubmission *empty;

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    {
      Rank own = rank (self, paths->pdata[i]);

      if (own > best_rank)
        g_ptr_array_set_size (best, 0);
      if (own >= best_rank)
        g_ptr_array_add (best, paths->pdata[i]);
      best_rank = MAX (best_rank, own);
    }

  if (may_be_a_part && best_rank < RANK_KERNELS)
    return;
  for (guint i = 0; i < best->len; i++)
    add_found (self, best->pdata[i]);
  if (best->len == 0 && (empty = add_found (self, folder)) != NULL)
    empty->obstacle =
        g_strdup (error != NULL ? error->message : _ ("The folder has no OpenCL source."));
}

static GPtrArray *
list_folder (const char *folder, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  GPtrArray *paths;

  if (dir == NULL)
    return NULL;

  paths = g_ptr_array_new_with_free_func (g_free);
  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    if (*name != '.' && !g_str_equal (name, "__MACOSX"))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, kiln_compare_strings);
  return paths;
}

static gboolean
is_real_folder (const char *path)
{
  return g_file_test (path, G_FILE_TEST_IS_DIR) && !g_file_test (path, G_FILE_TEST_IS_SYMLINK);
}

/* A folder that has the entry file's namesake is one student's, or a class whose files were all
 * called the same. So all its kernels count, but its other sources are only parts. */
static gboolean
search_folder (Search *self, GError **error)
{
  g_autoptr (GPtrArray) paths = list_folder (self->folder, error);
  g_autofree char *namesake =
      g_build_filename (self->folder, get_basename (self->assignment->entry), NULL);
  gboolean has_parts = g_file_test (namesake, G_FILE_TEST_EXISTS);
  guint n_before = self->submissions->len;
  KilnSubmission *empty;

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    {
      const char *path = paths->pdata[i];

      if (g_str_equal (path, self->assignment->root))
        continue;
      if (is_real_folder (path))
        search_student (self, path, has_parts);
      else if (rank (self, path) >= (has_parts ? RANK_KERNELS : RANK_SOURCE))
        add_found (self, path);
      else if (!has_parts && !kiln_path_is_header (path))
        g_ptr_array_add (self->passed_over, g_filename_display_basename (path));
    }

  if (paths != NULL && self->submissions->len == n_before &&
      (empty = add (self, self->place, self->folder)) != NULL)
    empty->obstacle = g_strdup (_ ("The folder has no OpenCL source."));
  return paths != NULL;
}

static gboolean
search_place (Search *self, const char *place, GError **error)
{
  g_autofree char *path = kiln_path_normalize (place, NULL);
  g_autofree char *target = kiln_path_follow (path);
  g_autofree char *shown = g_filename_display_name (place);

  if (g_file_test (place, G_FILE_TEST_IS_DIR))
    {
      self->place = place;
      self->folder = target;
      return search_folder (self, error);
    }
  if (!g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("There is no submission “%s”."),
                   shown);
      return FALSE;
    }

  add (self, place, path);
  return TRUE;
}

GPtrArray *
kiln_submissions_search (const char *const *places,
                         const char *base,
                         const KilnAssignment *assignment,
                         const KilnFence *fence,
                         GPtrArray *passed_over,
                         GError **error)
{
  g_autoptr (GPtrArray) submissions = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Search self = { base, assignment, fence, submissions, passed_over, seen };

  for (; *places != NULL; places++)
    if (!search_place (&self, *places, error))
      return NULL;

  for (guint i = 0; i < submissions->len; i++)
    if (((KilnSubmission *) submissions->pdata[i])->obstacle == NULL)
      return g_steal_pointer (&submissions);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                       _ ("No OpenCL source was found among the submissions. Unpack any archives "
                          "first."));
  return NULL;
}
