#include "config.h"

#include "engine/processes/kiln-install.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "core/kiln-paths.h"
#include "engine/processes/kiln-install-private.h"

/* A program may lie this far below the top of the build tree. */
#define MAX_BUILD_DEPTH 4

/* A Layout says where the running program finds the rest of Kiln. Only one of the two fields is
 * set. */
typedef struct
{
  char *helper_folder;
  char *build_root;
} Layout;

static const struct
{
  const char *name;
  const char *build_folder;
} helpers[] = {
  { "clkiln-assist", "src/helpers/assist" },
  { "clkiln-layer.so", "src/helpers/layer" },
  { "clkiln-probe", "src/helpers/worker" },
  { "clkiln-offline", "src/helpers/offline" },
  { "clkiln-window", "src/ui" },
  { "clkiln-worker", "src/helpers/worker" },
};

/* Returns where @target is, now that what was meant to be at @anchor is at @actual. */
static char *
follow_move (const char *target, const char *anchor, const char *actual)
{
  g_autofree char *relative = kiln_path_relative (target, anchor);

  return g_canonicalize_filename (relative, actual);
}

static gboolean
has_worker (const char *folder, const char *subfolder)
{
  g_autofree char *path = g_build_filename (folder, subfolder, "clkiln-worker", NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static Layout
detect_layout (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = program != NULL ? g_path_get_dirname (program) : g_strdup (KILN_BINDIR);
  g_autofree char *beside_bin = follow_move (KILN_PKGLIBEXECDIR, KILN_BINDIR, folder);

  if (has_worker (folder, "."))
    return (Layout){ .helper_folder = g_steal_pointer (&folder) };
  if (has_worker (beside_bin, "."))
    return (Layout){ .helper_folder = g_steal_pointer (&beside_bin) };

  for (guint depth = 0; depth < MAX_BUILD_DEPTH; depth++)
    {
      g_autofree char *child = g_steal_pointer (&folder);

      folder = g_path_get_dirname (child);
      if (has_worker (folder, "src/helpers/worker"))
        return (Layout){ .build_root = g_steal_pointer (&folder) };
    }
  return (Layout){ .helper_folder = g_steal_pointer (&beside_bin) };
}

static gpointer
fill_layout (gpointer layout)
{
  *(Layout *) layout = detect_layout ();
  return layout;
}

static const Layout *
get_layout (void)
{
  static GOnce once = G_ONCE_INIT;
  static Layout layout;

  return g_once (&once, fill_layout, &layout);
}

static char *
find_source_root (const char *build_root)
{
  g_autofree char *path = g_build_filename (build_root, "src/engine/uninstalled.ini", NULL);
  g_autoptr (GKeyFile) folders = g_key_file_new ();
  g_autofree char *source = NULL;
  g_autofree char *build = NULL;

  if (!g_key_file_load_from_file (folders, path, G_KEY_FILE_NONE, NULL) ||
      (source = g_key_file_get_value (folders, "Folders", "Source", NULL)) == NULL ||
      (build = g_key_file_get_value (folders, "Folders", "Build", NULL)) == NULL)
    return g_path_get_dirname (build_root);

  if (g_file_test (source, G_FILE_TEST_IS_DIR))
    return g_steal_pointer (&source);
  return follow_move (source, build, build_root);
}

/* The tests of a sanitized build may borrow another build's helpers, which start much sooner. */
static const char *
find_build_of (const char *helper, const char *own_build)
{
  const char *other = g_getenv ("KILN_HELPERS_FROM");

  return other != NULL && *other != '\0' && !g_str_equal (helper, "clkiln-window") ? other
                                                                                   : own_build;
}

char *
kiln_install_find_helper (const char *name)
{
  const Layout *layout = get_layout ();

  if (layout->build_root == NULL)
    return g_build_filename (layout->helper_folder, name, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (helpers); i++)
    if (g_str_equal (name, helpers[i].name))
      return g_build_filename (find_build_of (name, layout->build_root), helpers[i].build_folder,
                               name, NULL);
  g_return_val_if_reached (NULL);
}

char *
kiln_install_find_data (const char *relative_path)
{
  const Layout *layout = get_layout ();
  g_autofree char *folder = NULL;

  if (layout->build_root != NULL)
    {
      folder = find_source_root (layout->build_root);
      return g_build_filename (folder, "data", relative_path, NULL);
    }

  folder = follow_move (KILN_PKGDATADIR, KILN_PKGLIBEXECDIR, layout->helper_folder);
  return g_build_filename (folder, relative_path, NULL);
}

char *
kiln_install_find_manual (void)
{
  const Layout *layout = get_layout ();

  if (layout->build_root != NULL)
    return g_build_filename (layout->build_root, "docs", "manual.html", NULL);
  return kiln_install_find_data ("manual.html");
}

char *
kiln_install_dup_prefix (void)
{
  const Layout *layout = get_layout ();
  g_autofree char *bin = NULL;

  if (layout->build_root != NULL)
    return g_strdup (layout->build_root);

  bin = follow_move (KILN_BINDIR, KILN_PKGLIBEXECDIR, layout->helper_folder);
  return g_path_get_dirname (bin);
}

void
kiln_install_init_locale (void)
{
  const Layout *layout = get_layout ();
  g_autofree char *folder =
      layout->build_root != NULL
          ? g_build_filename (layout->build_root, "po", NULL)
          : follow_move (KILN_LOCALEDIR, KILN_PKGLIBEXECDIR, layout->helper_folder);

  (void) setlocale (LC_ALL, "");
  /* Numbers end up in files and beside OpenCL C, whose decimal mark is a point. */
  (void) setlocale (LC_NUMERIC, "C");
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
