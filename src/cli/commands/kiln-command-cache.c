#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-command.h"
#include "cli/output/kiln-json.h"
#include "engine/cache/kiln-cache.h"

static void
print_json (KilnCache *cache, guint64 size, guint n_builds)
{
  g_autoptr (JsonBuilder) json = kiln_json_begin ();

  kiln_json_add_string (json, "folder", kiln_cache_get_folder (cache));
  kiln_json_add_int (json, "builds", n_builds);
  kiln_json_add_int (json, "bytes", size);
  kiln_json_add_int (json, "limit", kiln_cache_get_limit (cache));
  kiln_json_print (json);
}

static void
print_text (KilnCache *cache, guint64 size, guint n_builds)
{
  g_autofree char *used = g_format_size_full (size, G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *limit =
      g_format_size_full (kiln_cache_get_limit (cache), G_FORMAT_SIZE_IEC_UNITS);

  kiln_print (stdout, _ ("Folder: %s\nBuilds: %u\nSize: %s of %s\n"), kiln_cache_get_folder (cache),
              n_builds, used, limit);
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnCache) cache = kiln_cache_new_for_user ();
  g_autoptr (GError) error = NULL;
  guint n_builds;
  guint64 size;

  if (arguments->clear && !kiln_cache_clear (cache, &error))
    {
      kiln_complain (_ ("Cannot clear the cache: %s"), error->message);
      return KILN_EXIT_USAGE;
    }

  size = kiln_cache_measure (cache, &n_builds);
  if (arguments->format == KILN_FORMAT_JSON)
    print_json (cache, size, n_builds);
  else
    print_text (cache, size, n_builds);
  return KILN_EXIT_OK;
}

const KilnCommand kiln_command_cache = {
  .name = "cache",
  .operands = N_ ("[OPTION…]"),
  .summary = N_ ("Show or clear the cache of builds."),
  .details = N_ ("It keeps the log, kernels and binary of successful builds."),
  .flags = KILN_FLAGS_CLEAR | KILN_FLAGS_FORMAT,
  .follows_locale = TRUE,
  .run = run,
};
