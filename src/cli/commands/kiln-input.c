#include "config.h"

#include "cli/commands/kiln-input.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "cli/output/kiln-console.h"
#include "core/dump/kiln-intercept.h"
#include "core/kiln-error.h"
#include "core/kiln-paths.h"
#include "core/kiln-sandbox.h"
#include "core/project/kiln-project.h"
#include "core/source/kiln-text.h"

#define STDIN_NAME "<stdin>"

void
kiln_input_free (KilnInput *self)
{
  g_free (self->entry);
  kiln_options_free (self->options);
  g_free (self->project);
  g_free (self->root);
  g_free (self->profile);
  g_strfreev (self->preferred_devices);
  g_free (self->untrusted);
  g_free (self);
}

static GBytes *
read_descriptor (int fd, const char *name, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autofree char *limit = NULL;

  while (bytes->len <= KILN_MAX_FILE_SIZE)
    {
      guint8 chunk[1 << 16];
      gssize length = TEMP_FAILURE_RETRY (read (fd, chunk, sizeof chunk));

      if (length == 0)
        return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
      if (length < 0)
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Cannot read “%s”: %s"), name,
                       g_strerror (errno));
          return NULL;
        }
      g_byte_array_append (bytes, chunk, length);
    }

  limit = g_format_size_full (KILN_MAX_FILE_SIZE, G_FORMAT_SIZE_IEC_UNITS);
  g_set_error (error, KILN_ERROR, KILN_ERROR_LIMIT, /* Translators: a file and a size */
               _ ("“%s” is larger than %s."), name, limit);
  return NULL;
}

/* Those that the Intercept Layer has dumped beside @file, if it is such a dump. */
static KilnOptions *
dup_dumped_options (const char *file, gboolean trust)
{
  g_autoptr (KilnIntercept) dump =
      kiln_path_is_intercept_source (file) ? kiln_intercept_read (file) : NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *untrusted = NULL;
  KilnOptions *options = kiln_options_new ();

  if (dump == NULL || dump->options == NULL)
    return options;

  if (!kiln_options_parse (options, dump->options, NULL, &error))
    kiln_complain (_ ("The options that were dumped with %s are left out: %s"), file,
                   error->message);
  else if (!trust && (untrusted = kiln_options_dup_untrusted (options)) != NULL)
    {
      kiln_complain (
          _ ("%s was dumped with options that Kiln does not know to be harmless: %s. To send them, add --trust."),
          file, untrusted);
      kiln_options_remove_untrusted (options);
    }
  return options;
}

static gboolean
add_source (GPtrArray *inputs,
            const char *file,
            const KilnCliArguments *arguments,
            KilnCooker *cooker,
            GError **error)
{
  gboolean is_stdin = g_str_equal (file, "-");
  g_autoptr (GBytes) contents = NULL;
  KilnInput *self;

  if (arguments->profiles->len > 0)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   _ ("--profile needs a .kiln project, and “%s” is none."), file);
      return FALSE;
    }
  if (is_stdin && (contents = kiln_input_read (file, error)) == NULL)
    return FALSE;

  self = g_new0 (KilnInput, 1);
  self->name = is_stdin ? STDIN_NAME : file;
  self->entry = kiln_path_normalize (self->name, NULL);
  self->is_standard_input = is_stdin;
  self->options = dup_dumped_options (file, arguments->trust);
  kiln_options_extend (self->options, arguments->options);
  if (is_stdin)
    kiln_cooker_set_unsaved (cooker, self->entry, contents);
  g_ptr_array_add (inputs, self);
  return TRUE;
}

/* Those that are asked for, each once, or else the default one. */
static GPtrArray *
list_profiles (KilnProject *project, const KilnCliArguments *arguments)
{
  GPtrArray *profiles = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) all = kiln_project_dup_profiles (project);
  gboolean all_means_all = (arguments->allowed & KILN_FLAGS_ALL_PROFILES) != 0 &&
                           !g_strv_contains ((const char *const *) all, "all");

  for (char **asked = (char **) arguments->profiles->pdata; *asked != NULL; asked++)
    {
      char *alone[] = { *asked, NULL };

      for (char **name = all_means_all && g_str_equal (*asked, "all") ? all : alone; *name != NULL;
           name++)
        if (!g_ptr_array_find_with_equal_func (profiles, *name, g_str_equal, NULL))
          g_ptr_array_add (profiles, g_strdup (*name));
    }

  if (profiles->len == 0)
    g_ptr_array_add (profiles, kiln_project_dup_default_profile (project));
  return profiles;
}

static gboolean
add_project (GPtrArray *inputs, const char *file, const KilnCliArguments *arguments, GError **error)
{
  g_autofree char *path = kiln_path_normalize (file, NULL);
  g_autoptr (KilnProject) project = kiln_project_load (path, error);
  g_autoptr (GPtrArray) profiles = NULL;
  g_autoptr (GError) flaw = NULL;

  if (project == NULL)
    return FALSE;

  /* A run refuses it later. */
  if ((arguments->allowed & KILN_FLAGS_RUN) == 0 && !kiln_project_check (project, &flaw))
    kiln_complain ("%s", flaw->message);

  profiles = list_profiles (project, arguments);
  for (guint i = 0; i < profiles->len; i++)
    {
      const char *profile = profiles->pdata[i];
      KilnOptions *options = kiln_project_dup_options (project, profile, error);
      KilnInput *self;

      if (options == NULL)
        return FALSE;

      self = g_new0 (KilnInput, 1);
      self->name = file;
      self->entry = kiln_project_dup_entry (project);
      self->options = options;
      self->project = g_strdup (path);
      self->root = g_strdup (kiln_project_get_folder (project));
      self->profile = g_strdup (profile);
      self->preferred_devices = kiln_project_dup_devices (project);
      self->untrusted = kiln_options_dup_untrusted (options);
      kiln_options_extend (options, arguments->options);
      g_ptr_array_add (inputs, self);
    }
  return TRUE;
}

static gboolean
check_working_folder (const char *file, GError **error)
{
  g_autofree char *name = g_filename_display_name (file);

  if (g_path_is_absolute (file) || g_str_equal (file, "-") ||
      g_file_test (file, G_FILE_TEST_EXISTS) || !kiln_sandbox_may_hide_working_folder ())
    return TRUE;

  g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
      _ ("There is no “%s” in the home folder, where Flatpak starts Kiln if it hides the working folder. To share that, use “flatpak run --filesystem=\"$PWD\"”."),
      name);
  return FALSE;
}

GPtrArray *
kiln_input_load (const char *file,
                 const KilnCliArguments *arguments,
                 KilnCooker *cooker,
                 GError **error)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_input_free);
  gboolean loaded =
      check_working_folder (file, error) &&
      (kiln_path_is_project (file) ? add_project (inputs, file, arguments, error)
                                   : add_source (inputs, file, arguments, cooker, error));

  for (guint i = 0; i < inputs->len; i++)
    ((KilnInput *) inputs->pdata[i])->cooker = cooker;
  return loaded ? g_steal_pointer (&inputs) : NULL;
}

char *
kiln_input_dup_title (const KilnInput *self)
{
  return self->profile != NULL ? g_strdup_printf ("%s (%s)", self->name, self->profile)
                               : g_strdup (self->name);
}

KilnCooked *
kiln_input_cook (const KilnInput *self, KilnCooker *cooker, GError **error)
{
  return kiln_cooker_cook (cooker, self->entry, self->root, self->options, NULL, error);
}

const char *
kiln_input_spell_path (const char *path)
{
  static char *here;
  const char *below;

  if (here == NULL)
    here = kiln_path_normalize (".", NULL);
  below = kiln_path_below (path, here);
  return below != NULL ? below : path;
}

const char *
kiln_input_spell_file (const KilnDiagnostic *diagnostic)
{
  /* A name from the user's own #line stays as it is written. */
  if (diagnostic->file == NULL || g_strcmp0 (diagnostic->file, diagnostic->place.path) != 0)
    return diagnostic->file;
  return kiln_input_spell_path (diagnostic->file);
}

/* The shell has opened these already, as for "<(xclip -o)", so unlike another FIFO they have a
 * writer. */
static int
find_inherited_descriptor (const char *file)
{
  static const char *const folders[] = { "/dev/fd/", "/proc/self/fd/" };
  guint64 number;

  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    if (g_str_has_prefix (file, folders[i]) &&
        g_ascii_string_to_unsigned (file + strlen (folders[i]), 10, 0, G_MAXINT, &number, NULL))
      return (int) number;
  return g_str_equal (file, "/dev/stdin") ? STDIN_FILENO : -1;
}

GBytes *
kiln_input_read (const char *file, GError **error)
{
  int fd = find_inherited_descriptor (file);

  if (g_str_equal (file, "-"))
    return read_descriptor (STDIN_FILENO, STDIN_NAME, error);
  return fd >= 0 ? read_descriptor (fd, file, error) : kiln_text_read (file, error);
}
