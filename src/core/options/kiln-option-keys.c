#include "core/options/kiln-option-keys.h"

#include "core/kiln-keys.h"
#include "core/kiln-paths.h"

#define OPTIONS_KEY "Options"

/* These keys hold the kinds of option that an option string cannot hold, or that profiles share. */
static const char *const list_keys[] = {
  [KILN_OPTION_INCLUDE_PATH] = "IncludePaths",
  [KILN_OPTION_VENDOR_SWITCH] = "VendorSwitches",
  [KILN_OPTION_VERBATIM] = "Verbatim",
};

static const char *
get_group (const KilnOptionKeys *self, KilnOptionKind kind)
{
  return kind == KILN_OPTION_INCLUDE_PATH ? self->shared_group : self->group;
}

static gboolean
read_list (const KilnOptionKeys *self, KilnOptionKind kind, KilnOptions *options, GError **error)
{
  g_auto (GStrv) items =
      kiln_keys_dup_list (self->keys, get_group (self, kind), list_keys[kind], error);

  for (gsize i = 0; items != NULL && items[i] != NULL; i++)
    {
      const char *item = kind == KILN_OPTION_VERBATIM ? items[i] : g_strstrip (items[i]);
      g_autofree char *path =
          kind == KILN_OPTION_INCLUDE_PATH ? kiln_path_normalize (item, self->folder) : NULL;

      if (!kiln_options_add (options, kind, path != NULL ? path : item, error))
        return FALSE;
    }
  return items != NULL;
}

KilnOptions *
kiln_option_keys_read (const KilnOptionKeys *self, GError **error)
{
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autofree char *string = kiln_keys_dup_string (self->keys, self->group, OPTIONS_KEY, error);

  if (string == NULL || !read_list (self, KILN_OPTION_INCLUDE_PATH, options, error) ||
      !kiln_options_parse (options, string, self->folder, error) ||
      !read_list (self, KILN_OPTION_VENDOR_SWITCH, options, error) ||
      !read_list (self, KILN_OPTION_VERBATIM, options, error))
    return NULL;
  return g_steal_pointer (&options);
}

static gboolean
holds (const KilnOptionKeys *self, const KilnOptions *options)
{
  g_autoptr (KilnOptions) stored = kiln_option_keys_read (self, NULL);

  return g_key_file_has_group (self->keys, self->group) && kiln_options_equal (stored, options);
}

static void
write_string (const KilnOptionKeys *self, const KilnOptions *options)
{
  g_autoptr (KilnOptions) unlisted = kiln_options_new ();
  g_autofree char *string = NULL;

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const KilnOption *option = kiln_options_get (options, i);

      if (option->kind >= G_N_ELEMENTS (list_keys) || list_keys[option->kind] == NULL)
        kiln_options_add (unlisted, option->kind, option->value, NULL);
    }

  string = kiln_options_to_string (unlisted, self->folder);
  g_key_file_set_string (self->keys, self->group, OPTIONS_KEY, string);
}

static void
write_list (const KilnOptionKeys *self, KilnOptionKind kind, const KilnOptions *options)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) items = NULL;

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const KilnOption *option = kiln_options_get (options, i);
      g_autofree char *relative = NULL;

      if (option->kind != kind)
        continue;
      if (kind == KILN_OPTION_INCLUDE_PATH && g_path_is_absolute (option->value))
        relative = kiln_path_relative (option->value, self->folder);
      g_strv_builder_add (builder, relative != NULL ? relative : option->value);
    }

  items = g_strv_builder_end (builder);
  kiln_keys_set_list (self->keys, get_group (self, kind), list_keys[kind],
                      (const char *const *) items);
}

void
kiln_option_keys_write (const KilnOptionKeys *self, const KilnOptions *options)
{
  if (holds (self, options))
    return;

  write_string (self, options);
  write_list (self, KILN_OPTION_INCLUDE_PATH, options);
  write_list (self, KILN_OPTION_VENDOR_SWITCH, options);
  write_list (self, KILN_OPTION_VERBATIM, options);
}
