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
