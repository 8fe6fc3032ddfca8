#include "helpers/offline/kiln-toolchain.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/kiln-memory.h"
#include "core/kiln-regex.h"
#include "helpers/tools/kiln-environment.h"
#include "helpers/tools/kiln-tool.h"
#include "protocol/kiln-backtrace-wire.h"

/* This is CL_DEVICE_TYPE_GPU. */
#define GPU_TYPE (1 << 2)

/* These are the statuses with which a program says that it could not be started. */
#define CANNOT_EXECUTE 126
#define NOT_FOUND 127

/* It needs the compiler's library of built-in functions. */
static const char trial_source[] =
    "kernel void trial (global float *x) { x[get_global_id (0)] = sqrt (x[0]); }\n";

static GVariant *
make_commands (const KilnToolchain *self, const char *template, const char *target)
{
  g_auto (GStrv) words = g_strsplit (template, " ", -1);
  GVariantBuilder commands;

  g_variant_builder_init (&commands, G_VARIANT_TYPE ("aas"));
  g_variant_builder_open (&commands, G_VARIANT_TYPE_STRING_ARRAY);
  for (char **word = words; *word != NULL; word++)
    {
      g_autoptr (GString) filled = g_string_new (*word);

      if (g_str_equal (*word, "&&"))
        {
          g_variant_builder_close (&commands);
          g_variant_builder_open (&commands, G_VARIANT_TYPE_STRING_ARRAY);
          continue;
        }

      g_strdelimit (filled->str, "~", ' ');
      g_string_replace (filled, "@target@", target, 1);
      g_string_replace (filled, "@compiler@", self->compiler, 1);
      g_string_replace (filled, "@companion@", self->companion != NULL ? self->companion : "", 1);
      g_variant_builder_add (&commands, "s", filled->str);
    }
  g_variant_builder_close (&commands);
  return g_variant_builder_end (&commands);
}

/* No file of one build may pass for that of the next. */
static gboolean
prepare_folder (const char *source, GError **error)
{
  g_autoptr (GDir) folder = g_dir_open (".", 0, error);
  const char *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    (void) g_remove (name);
  return folder != NULL && g_file_set_contents_full (KILN_COMMANDS_INPUT, source, -1,
                                                     G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static gboolean
run_commands (const KilnToolchain *self,
              const char *template,
              const char *target,
              const char *options,
              GString *log,
              int *wait_status,
              GError **error)
{
  g_autoptr (GVariant) commands = g_variant_ref_sink (make_commands (self, template, target));
  g_autoptr (GPtrArray) filled = kiln_compiler_commands_fill (commands, options, error);
  g_auto (KilnToolRun) run = { 0 };

  for (guint i = 0; filled != NULL && run.wait_status == 0 && i < filled->len; i++)
    {
      kiln_tool_run (filled->pdata[i], NULL, &run);
      g_string_append_printf (log, "%s%s", run.out, run.err);
    }
  *wait_status = run.wait_status;
  return filled != NULL;
}

/* Under LD_DEBUG, the dynamic loader names each library, and so also those that the compiler opens
 * by itself. */
static void
add_loaded_libraries (GPtrArray *files, const char *printed)
{
  static const char mark[] = "calling init: ";

  while ((printed = strstr (printed, mark)) != NULL)
    {
      printed += strlen (mark);
      g_ptr_array_add (files, g_strndup (printed, strcspn (printed, "\n")));
    }
}

KilnProduct *
kiln_toolchain_try (KilnToolchain *self,
                    const char *compiler,
                    const char *companion,
                    char *version,
                    const char *target)
{
  g_autoptr (KilnProduct) product = kiln_product_new (target, self->kind->syntax);
  g_autoptr (GString) printed = g_string_new (NULL);
  int status = -1;

  kiln_take_string (&self->compiler, g_strdup (compiler));
  kiln_take_string (&self->companion, g_strdup (companion));
  kiln_take_string (&self->version, version);

  g_setenv ("LD_DEBUG", "libs", TRUE);
  if (prepare_folder (trial_source, NULL))
    run_commands (self, self->kind->commands, target, "", printed, &status, NULL);
  g_unsetenv ("LD_DEBUG");
  if (status != 0 || !self->kind->read (product, NULL) || product->kernels->len != 1 ||
      product->undefined->len > 0)
    return NULL;

  g_ptr_array_set_size (self->files, 0);
  g_ptr_array_add (self->files, g_strdup (compiler));
  if (companion != NULL)
    g_ptr_array_add (self->files, g_strdup (companion));
  add_loaded_libraries (self->files, printed->str);
  return g_steal_pointer (&product);
}

static char *
digest_files (const KilnToolchain *self)
{
  g_autoptr (GString) text = g_string_new (self->kind->commands);

  for (guint i = 0; i < self->files->len; i++)
    {
      struct stat info = { 0 };

      (void) stat (self->files->pdata[i], &info);
      g_string_append_printf (text, "\n%s %jd %jd.%ld", (char *) self->files->pdata[i],
                              (intmax_t) info.st_size, (intmax_t) info.st_mtim.tv_sec,
                              info.st_mtim.tv_nsec);
    }
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, text->str, -1);
}

static GVariant *
describe_device (const KilnToolchain *self,
                 const char *target,
                 const char *libraries,
                 const char *environment)
{
  const char *description = self->kind->describe (target);
  g_autofree char *label =
      g_strjoin (" ", self->kind->label, self->targets->len > 1 ? target : NULL, NULL);
  g_autofree char *name =
      description != NULL ? g_strdup_printf ("%s (%s)", target, description) : g_strdup (target);
  const char *const texts[][2] = {
    { "target", target },
    { "label", label },
    { "name", name },
    { "CL_DEVICE_NAME", name },
    { "platform", self->kind->platform },
    { "driver-version", self->version },
    { "CL_DRIVER_VERSION", self->version },
    { "language-version", "OpenCL C 3.0" },
    { "compiler", self->compiler },
    { "libraries", libraries },
    { "environment", environment },
  };
  GVariantDict device;

  g_variant_dict_init (&device, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_variant_dict_insert (&device, texts[i][0], "s", texts[i][1]);
  g_variant_dict_insert (&device, "type", "t", (guint64) GPU_TYPE);
  g_variant_dict_insert (&device, "syntax", "u", self->kind->syntax);
  g_variant_dict_insert_value (&device, "commands",
                               make_commands (self, self->kind->commands, target));
  return g_variant_dict_end (&device);
}

GVariant *
kiln_toolchain_list_devices (const KilnToolchain *self)
{
  g_autofree char *libraries = digest_files (self);
  g_autofree char *environment = kiln_environment_digest ();
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("aa{sv}"));
  for (guint i = 0; i < self->targets->len; i++)
    g_variant_builder_add_value (
        &list, describe_device (self, self->targets->pdata[i], libraries, environment));
  return g_variant_builder_end (&list);
}

/* Returns the signal that a compiler has crashed with, or 0. clang catches its own, and tells of it
 * as a shell would. */
static int
find_signal (int wait_status, const char *printed)
{
  g_autoptr (GRegex) regex = NULL;
  g_autoptr (GMatchInfo) found = NULL;
  g_autofree char *code = NULL;

  if (wait_status == 0)
    return 0;
  if (WIFSIGNALED (wait_status))
    return WTERMSIG (wait_status);

  regex = kiln_regex_new ("^clang[\\w.-]*: error: clang frontend command failed with exit code "
                          "(129|1[345]\\d) ",
                          G_REGEX_MULTILINE);
  if (!g_regex_match (regex, printed, 0, &found))
    return 0;
  code = g_match_info_fetch (found, 1);
  return (int) strtol (code, NULL, 10) - 128;
}

/* The engine then sees what it would see of a driver: the last words, a backtrace and a signal. */
G_NORETURN static void
die_like_compiler (int number, const char *printed)
{
  g_auto (GStrv) lines = g_strsplit (printed, "\n", -1);
  guint n_frames = 0;

  (void) fprintf (stderr, KILN_WIRE_FRAME "\n");
  for (char **line = lines; *line != NULL; line++)
    if (!kiln_regex_matches ("^ *#\\d+ 0x", *line, 0))
      (void) fprintf (stderr, "%s\n", *line);
    else if (n_frames++ < KILN_WIRE_MAX_FRAMES)
      (void) fprintf (stderr, KILN_WIRE_FRAME "%s\n", strstr (*line, "0x"));

  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
  (void) signal (number, SIG_DFL);
  (void) raise (number);
  _exit (EXIT_FAILURE);
}

gboolean
kiln_toolchain_compile (const KilnToolchain *self,
                        const char *target,
                        KilnCompileGoal goal,
                        const char *source,
                        const char *options,
                        GString *log,
                        GError **error)
{
  int status, number;

  if (!prepare_folder (source, error) ||
      !run_commands (self,
                     goal == KILN_GOAL_BINARY ? self->kind->binary_commands : self->kind->commands,
                     target, options, log, &status, error))
    return FALSE;

  if ((number = find_signal (status, log->str)) != 0)
    die_like_compiler (number, log->str);
  if (WEXITSTATUS (status) == CANNOT_EXECUTE || WEXITSTATUS (status) == NOT_FOUND)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, log->str);
  return status == 0;
}

GBytes *
kiln_toolchain_load_binary (GError **error)
{
  /* Later versions of ocloc add a suffix, whatever they are told. */
  static const char longer[] = KILN_BINARY_FILE ".bin";
  const char *path = g_file_test (longer, G_FILE_TEST_EXISTS) ? longer : KILN_BINARY_FILE;
  char *contents;
  gsize size;

  return g_file_get_contents (path, &contents, &size, error) ? g_bytes_new_take (contents, size)
                                                             : NULL;
}
