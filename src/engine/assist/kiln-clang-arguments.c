#include "engine/assist/kiln-clang-arguments.h"

#include <stdlib.h>

#include "engine/devices/kiln-device-private.h"

/* These are the switches of Kiln's table that change what a source means, or what is said about
 * it. */
static const char *const switches[] = {
  "-Werror", "-cl-fast-relaxed-math", "-cl-finite-math-only", "-cl-single-precision-constant", "-w",
  NULL,
};

/* clang refuses to have one of each pair without the other. */
static const struct
{
  const char *extension;
  const char *feature;
  const char *needs;
} twins[] = {
  { "cl_khr_fp64", "__opencl_c_fp64", "" },
  { "cl_khr_3d_image_writes", "__opencl_c_3d_image_writes", "__opencl_c_images" },
};

static void
add_joined (GStrvBuilder *arguments, const char *flag, const char *value)
{
  g_autofree char *word = g_strconcat (flag, value, NULL);

  g_strv_builder_add (arguments, word);
}

/* A verbatim string may hold ordinary options too. */
static KilnOptions *
unfold (const KilnOptions *options)
{
  KilnOptions *all = kiln_options_copy (options);

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    if (kiln_options_get (options, i)->kind == KILN_OPTION_VERBATIM)
      kiln_options_parse (all, kiln_options_get (options, i)->value, NULL, NULL);
  return all;
}

/* By the specification, the default is the newest 1.x that the device has, but PoCL takes the
 * newest of all. */
static const char *
find_default_standard (KilnDevice *device)
{
  gboolean is_pocl = g_str_equal (kiln_device_get_platform (device), "Portable Computing Language");
  const char *newest = "CL1.1";

  for (const char *const *name = kiln_device_get_standards (device); *name != NULL; name++)
    if (is_pocl || g_str_has_prefix (*name, "CL1."))
      newest = *name;
  return newest;
}

static const char *
find_standard (KilnDevice *device, const KilnOptions *options)
{
  for (guint i = kiln_options_get_length (options); i-- > 0;)
    if (kiln_options_get (options, i)->kind == KILN_OPTION_STANDARD)
      return kiln_options_get (options, i)->value;

  return device != NULL ? find_default_standard (device) : "CL1.2";
}

static gboolean
is_identifier (const char *name)
{
  return *name != '\0' && name[strspn (name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")] == '\0';
}

static void
add_extensions (GStrvBuilder *arguments, KilnDevice *device, gboolean has_features)
{
  g_autoptr (GString) listed = g_string_new (kiln_device_get_text (device, "extensions"));
  g_autoptr (GString) enabled = g_string_new ("-cl-ext=-all");
  g_auto (GStrv) extensions = g_strsplit (listed->str, " ", -1);
  g_auto (GStrv) features = NULL;
  g_auto (GStrv) names = NULL;

  if (has_features)
    g_variant_lookup (kiln_device_get_properties (device), "CL_DEVICE_OPENCL_C_FEATURES", "^as",
                      &features);
  for (guint i = 0; features != NULL && features[i] != NULL; i++)
    g_string_append_printf (listed, " %s", features[i]);
  for (gsize i = 0; has_features && i < G_N_ELEMENTS (twins); i++)
    {
      g_string_replace (listed, twins[i].feature, "", 0);
      if (g_strv_contains ((const char *const *) extensions, twins[i].extension))
        g_string_append_printf (listed, " %s %s", twins[i].feature, twins[i].needs);
    }

  /* clang defines the macros of only those extensions that it knows. A feature's version is no
   * identifier. */
  names = g_strsplit (listed->str, " ", -1);
  for (char **name = names; *name != NULL; name++)
    if (is_identifier (*name))
      {
        g_string_append_printf (enabled, ",+%s", *name);
        add_joined (arguments, "-D", *name);
      }
  g_strv_builder_add_many (arguments, "-Xclang", enabled->str, NULL);
}

static void
add_device_version (GStrvBuilder *arguments, KilnDevice *device)
{
  const char *version = kiln_device_get_text (device, "version");
  char *rest;
  gulong major = strtoul (version + strcspn (version, G_CSET_DIGITS), &rest, 10);
  gulong minor = *rest == '.' ? strtoul (rest + 1, NULL, 10) : 0;
  g_autofree char *number = g_strdup_printf ("%lu", major * 100 + minor * 10);

  add_joined (arguments, "-D__OPENCL_VERSION__=", number);
}

/* Only the newest clang knows 3.1, whose language is that of 3.0 with some extensions made core. A
 * device still lists those. Returns the standard that clang is given. */
static const char *
add_standard (GStrvBuilder *arguments, const char *standard)
{
  if (g_ascii_strcasecmp (standard, "CL3.1") == 0)
    {
      standard = "CL3.0";
      g_strv_builder_add_many (arguments, "-DCL_VERSION_3_1=310", "-U__OPENCL_C_VERSION__",
                               "-D__OPENCL_C_VERSION__=310", NULL);
    }
  add_joined (arguments, "-cl-std=", standard);
  return standard;
}

GStrv
kiln_clang_arguments_for_device (KilnDevice *device, const KilnOptions *options)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  g_autoptr (KilnOptions) all = unfold (options);
  const char *standard = find_standard (device, all);

  g_strv_builder_add_many (arguments, "-xcl", "--target=spir64", NULL);
  standard = add_standard (arguments, standard);
  if (device != NULL && kiln_device_can (device, KILN_CAN_LIST_FEATURES))
    {
      /* With these macros defined, clang's headers would claim extensions that the device lacks. */
      g_strv_builder_add_many (arguments, "-U__SPIR__", "-U__SPIR64__", NULL);
      add_extensions (arguments, device, g_str_equal (standard, "CL3.0"));
      add_device_version (arguments, device);
    }
  return g_strv_builder_end (arguments);
}

GStrv
kiln_clang_arguments_for_program (const KilnOptions *options)
{
  static const char *const flags[KILN_OPTION_VERBATIM + 1] = {
    [KILN_OPTION_DEFINE] = "-D",
    [KILN_OPTION_UNDEFINE] = "-U",
    [KILN_OPTION_INCLUDE_PATH] = "-I",
  };
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  g_autoptr (KilnOptions) all = unfold (options);

  for (guint i = 0; i < kiln_options_get_length (all); i++)
    {
      const KilnOption *option = kiln_options_get (all, i);

      if (flags[option->kind] != NULL)
        add_joined (arguments, flags[option->kind], option->value);
      else if (option->kind == KILN_OPTION_SWITCH && g_strv_contains (switches, option->value))
        g_strv_builder_add (arguments, option->value);
      else if (option->kind == KILN_OPTION_INCLUDE_FILE)
        {
          /* A plain -include would load a precompiled header that lies beside the file. */
          g_strv_builder_add (arguments, "-Xclang");
          add_joined (arguments, "-include", option->value);
        }
    }
  return g_strv_builder_end (arguments);
}
