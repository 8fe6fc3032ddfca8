#include "config.h"

#include "workbench/marking/kiln-fence.h"

#include <glib/gi18n.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

#include "core/kiln-paths.h"
#include "core/project/kiln-folder-walk.h"
#include "workbench/lessons/kiln-lesson.h"

typedef enum
{
  OWNER_UNKNOWN,
  OWNER_SOLUTION,
  OWNER_DATA,
  OWNER_EVERYONE, /* The teacher's programs include the file, so the students have it too. */
  OWNER_STUDENT,
} Owner;

struct _KilnFence
{
  const KilnAssignment *assignment;
  GHashTable *owners;      /* This maps the identities of files to their Owners. */
  GHashTable *teachers;    /* This is the set of the paths of the teacher's files. */
  GHashTable *submissions; /* This is the set of the paths of the submissions. */
  GHashTable *folders;     /* This maps each folder that holds submissions to their number. */
};

static char *
identify (const char *path)
{
  struct stat info;

  if (stat (path, &info) != 0)
    return g_strdup (path);
  return g_strdup_printf ("%jx:%jx", (uintmax_t) info.st_dev, (uintmax_t) info.st_ino);
}

static Owner
find_owner (const KilnFence *self, const char *path)
{
  g_autofree char *identity = identify (path);

  return GPOINTER_TO_UINT (g_hash_table_lookup (self->owners, identity));
}

/* The first claim to a file holds. */
static void
claim (KilnFence *self, const char *path, Owner owner)
{
  if (find_owner (self, path) == OWNER_UNKNOWN)
    g_hash_table_insert (self->owners, identify (path), GUINT_TO_POINTER (owner));
  if (owner != OWNER_STUDENT)
    g_hash_table_add (self->teachers, g_strdup (path));
}

static void
claim_cooked (KilnFence *self, KilnCooked *cooked, Owner owner)
{
  for (const char *const *path = kiln_cooked_get_paths (cooked); *path != NULL; path++)
    claim (self, *path, owner);
}

static void
claim_solution_folder (KilnFence *self)
{
  g_autofree char *inside =
      g_build_filename (self->assignment->original, KILN_LESSON_SOLUTION, NULL);
  g_autofree char *folder = kiln_path_follow (inside);
  g_autoptr (GPtrArray) paths = kiln_folder_list_matches (folder, "**/*", NULL);

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    claim (self, paths->pdata[i], OWNER_SOLUTION);
}

static void
claim_reference (KilnFence *self, const KilnMarkedSetup *trial)
{
  if (trial->sources->reference != NULL)
    claim (self, *kiln_cooked_get_paths (trial->sources->reference), OWNER_SOLUTION);
}

static void
claim_programs (KilnFence *self, const KilnMarkedSetup *trial)
{
  GArray *others = trial->sources->others;

  claim_cooked (self, trial->sources->cooked, OWNER_EVERYONE);
  for (guint i = 0; i < others->len; i++)
    claim_cooked (self, g_array_index (others, KilnRunSource, i).cooked, OWNER_EVERYONE);
}

static void
claim_the_rest (KilnFence *self, const KilnMarkedSetup *trial)
{
  if (trial->sources->reference != NULL)
    claim_cooked (self, trial->sources->reference, OWNER_SOLUTION);
  for (guint i = 0; i < trial->data->len; i++)
    claim (self, trial->data->pdata[i], OWNER_DATA);
}

static GHashTable *
new_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

KilnFence *
kiln_fence_new (const KilnAssignment *assignment)
{
  static void (*const rounds[]) (
      KilnFence *, const KilnMarkedSetup *) = { claim_reference, claim_programs, claim_the_rest };
  KilnFence *self = g_new (KilnFence, 1);

  *self = (KilnFence){ assignment, new_table (), new_table (), new_table (), new_table () };

  /* The entry file is the solution itself in many projects. */
  claim (self, assignment->entry, OWNER_SOLUTION);
  claim_solution_folder (self);
  for (gsize i = 0; i < G_N_ELEMENTS (rounds); i++)
    for (guint j = 0; j < assignment->trials->len; j++)
      rounds[i](self, assignment->trials->pdata[j]);
  return self;
}

void
kiln_fence_free (KilnFence *self)
{
  g_hash_table_unref (self->owners);
  g_hash_table_unref (self->teachers);
  g_hash_table_unref (self->submissions);
  g_hash_table_unref (self->folders);
  g_free (self);
}

gboolean
kiln_fence_is_teachers (const KilnFence *self, const char *path)
{
  return g_hash_table_contains (self->teachers, path);
}

static guint
count_submissions_in (const KilnFence *self, const char *folder)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->folders, folder));
}

void
kiln_fence_add_submission (KilnFence *self, KilnSubmission *submission)
{
  char *folder = submission->obstacle == NULL ? g_path_get_dirname (submission->path)
                                              : g_strdup (submission->path);

  g_hash_table_insert (self->folders, folder,
                       GUINT_TO_POINTER (count_submissions_in (self, folder) + 1));
  g_hash_table_add (self->submissions, g_strdup (submission->path));
  claim (self, submission->path, OWNER_STUDENT);
}

/* Returns the nearest folder above @path that is the project's or holds a submission, or NULL. */
static char *
find_home (const KilnFence *self, const char *path)
{
  g_autofree char *folder = g_strdup (path);

  for (char *slash; (slash = strrchr (folder, '/')) != NULL;)
    {
      *slash = '\0';
      if (g_str_equal (folder, self->assignment->root) || count_submissions_in (self, folder) > 0)
        return g_steal_pointer (&folder);
    }
  return NULL;
}

static gboolean
is_in_plain_sight (const char *path, const char *folder)
{
  const char *below = kiln_path_below (path, folder);

  return below != NULL && *below != '.' && strstr (below, "/.") == NULL;
}

static gboolean
is_in_include_path (const KilnFence *self, const char *path)
{
  const KilnOptions *options = kiln_roster_get_current (self->assignment->roster)->options;

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    if (kiln_options_get (options, i)->kind == KILN_OPTION_INCLUDE_PATH &&
        is_in_plain_sight (path, kiln_options_get (options, i)->value))
      return TRUE;
  return FALSE;
}

/* Judges a file that nobody has claimed. */
static gboolean
is_within_reach (const KilnFence *self, KilnSubmission *submission, const char *target)
{
  g_autofree char *own = g_path_get_dirname (submission->path);
  g_autofree char *home = find_home (self, target);
  gboolean is_header = kiln_path_is_header (target);

  if (g_strcmp0 (home, self->assignment->root) == 0)
    return is_header && is_in_plain_sight (target, home);
  if (g_strcmp0 (home, own) == 0 && is_in_plain_sight (target, home))
    return is_header || (kiln_path_is_source (target) && count_submissions_in (self, own) == 1);
  return is_header && home == NULL && is_in_include_path (self, target);
}

static gboolean
refuse (const char *message, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED, message);
  return FALSE;
}

gboolean
kiln_fence_admit (const KilnFence *self, KilnSubmission *submission, GError **error)
{
  g_autofree char *target = kiln_path_follow (submission->path);
  g_autofree char *home = find_home (self, target);

  if (kiln_fence_is_teachers (self, submission->path))
    return TRUE;
  if (find_owner (self, target) != OWNER_STUDENT)
    return refuse (
        _ ("The submission is a link to the solution or another of the teacher’s files."), error);
  if (!g_str_equal (target, submission->path) &&
      (!kiln_path_is_source (target) || g_hash_table_contains (self->submissions, target) ||
       g_strcmp0 (home, self->assignment->root) == 0))
    return refuse (_ ("The submission is a link to a file that is not its own."), error);
  return TRUE;
}

gboolean
kiln_fence_pass (const KilnFence *self,
                 KilnSubmission *submission,
                 const char *path,
                 GError **error)
{
  g_autofree char *target = kiln_path_follow (path);
  Owner owner = find_owner (self, target);

  /* A teacher may mark the solution, to see that it passes. */
  if (owner == OWNER_EVERYONE || g_str_equal (path, submission->path) ||
      kiln_fence_is_teachers (self, submission->path))
    return TRUE;

  if (owner == OWNER_SOLUTION)
    return refuse (_ ("The submission includes the solution."), error);
  if (owner == OWNER_DATA)
    return refuse (_ ("The submission includes the data of a test."), error);
  if (owner == OWNER_STUDENT)
    return refuse (_ ("The submission includes another submission."), error);
  return is_within_reach (self, submission, target) ||
         refuse (_ ("The submission includes a file that is neither its own nor a header of the "
                    "project."),
                 error);
}
