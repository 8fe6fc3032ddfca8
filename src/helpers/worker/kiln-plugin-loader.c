#include "helpers/worker/kiln-plugin-loader.h"

#include <dlfcn.h>

#define NAME "kiln-oclgrind.so"

/* This is the destructor of oclgrind::Plugin. */
#define COMMON_SYMBOL "_ZN8oclgrind6PluginD2Ev"

char *
kiln_plugin_find (void)
{
  /* The plug-in is installed in the first place, and built in the second. */
  static const char *const places[] = { "../" NAME, "../../oclgrind/" NAME };
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);

  for (gsize i = 0; program != NULL && i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *path = g_canonicalize_filename (places[i], program);

      if (g_file_test (path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&path);
    }
  return NULL;
}

gboolean
kiln_plugin_load (const char *path, const char *library)
{
  void *driver = dlopen (library, RTLD_LAZY | RTLD_NOLOAD);
  void *symbol = driver != NULL ? dlsym (driver, COMMON_SYMBOL) : NULL;
  void *plugin = symbol != NULL ? dlopen (path, RTLD_NOW) : NULL;

  /* Oclgrind would split a whole path at its colons. */
  return plugin != NULL && dlsym (plugin, COMMON_SYMBOL) == symbol &&
         g_setenv ("OCLGRIND_PLUGINS", NAME, TRUE);
}

static void *
find_function (const char *name)
{
  return dlsym (dlopen (NAME, RTLD_NOW | RTLD_NOLOAD), name);
}

void
kiln_plugin_give_order (const KilnTaskOrder *order)
{
  __typeof__ (kiln_plugin_take_order) *take_order = find_function ("kiln_plugin_take_order");

  take_order (order);
}

GBytes *
kiln_plugin_collect (guint part)
{
  __typeof__ (kiln_plugin_take_part) *take_part = find_function ("kiln_plugin_take_part");

  return take_part (part);
}
