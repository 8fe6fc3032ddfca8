#include "core/cook/kiln-sharing.h"

#include "core/kiln-paths.h"

/* The home folder and those above it hold all of a user's files, so they vouch for none. */
static gboolean
vouches_for (const char *folder, const char *path, const char *home)
{
  return kiln_path_below (path, folder) != NULL && !kiln_path_is_within (home, folder);
}

/* Keys and passwords are kept among the settings, and a stranger's project can name any include
 * path. */
static gboolean
is_among_settings (const char *path, const char *home)
{
  const char *below = kiln_path_below (path, home);

  return (below != NULL && *below == '.') || kiln_path_is_within (path, "/etc") ||
         kiln_path_is_within (path, "/proc");
}

static gboolean
is_in_include_path (const char *path,
                    const char *root,
                    const KilnOptions *options,
                    const char *home)
{
  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const KilnOption *option = kiln_options_get (options, i);
      g_autofree char *folder = NULL;

      if (option->kind != KILN_OPTION_INCLUDE_PATH)
        continue;
      folder = kiln_path_normalize (option->value, root);
      if (vouches_for (folder, path, home))
        return TRUE;
    }
  return FALSE;
}

KilnSharing
kiln_sharing_judge (const char *target,
                    KilnSharedKind kind,
                    const char *root,
                    const KilnOptions *options)
{
  g_autofree char *home = kiln_path_follow (g_get_home_dir ());

  if (vouches_for (root, target, home))
    return KILN_SHARING_INSIDE;
  if (kind == KILN_SHARED_DATA)
    return KILN_SHARING_PRIVATE;
  if (kiln_path_is_source (target) ||
      (is_in_include_path (target, root, options, home) && !is_among_settings (target, home)))
    return KILN_SHARING_OUTSIDE;
  return KILN_SHARING_PRIVATE;
}
