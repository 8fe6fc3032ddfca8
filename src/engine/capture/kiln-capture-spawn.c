#include "config.h"

#include "engine/capture/kiln-capture-spawn.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "core/kiln-paths.h"
#include "core/kiln-sandbox.h"
#include "core/kiln-write.h"
#include "core/source/kiln-text.h"
#include "engine/processes/kiln-install.h"

#define LAYER_NAME "clkiln-layer.so"
#define LAYERS "OPENCL_LAYERS"

/* Only the host's shell knows which layers the user has there. */
#define HOST_SCRIPT "export " LAYERS "=\"$0${" LAYERS ":+:$" LAYERS "}\"; exec \"$@\""

/* GLib gives these signals their defaults in a child, which would undo a nohup. */
static const int reset_signals[] = { SIGHUP, SIGINT, SIGPIPE, SIGTERM };

/* Checking */

static gboolean
check_way_out (const KilnRecording *recording, GError **error)
{
  g_autofree char *hidden = kiln_sandbox_explain_output (recording->folder);

  if (kiln_sandbox_detect () != KILN_SANDBOX_OPEN)
    g_set_error (
        error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
        _ ("Kiln’s Flatpak may not start programs outside its sandbox. To allow that, run this and restart Kiln:\n  %s"),
        KILN_SANDBOX_OPENING_COMMAND);
  else if (hidden != NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                 /* Translators: followed by sentences on a folder that only the sandbox has */
                 _ ("An application outside the sandbox cannot write to this folder. %s"), hidden);
  else
    return TRUE;
  return FALSE;
}

/* The loader passes over a layer that it cannot load without a word. */
static char *
provide_layer (const KilnCaptureRequest *request, const KilnRecording *recording, GError **error)
{
  g_autofree char *path = kiln_install_find_helper (LAYER_NAME);
  g_autofree char *program = g_path_get_basename (request->command[0]);
  g_autoptr (GBytes) layer = kiln_text_read (path, error);

  if (layer == NULL)
    {
      g_prefix_error (error, "%s ", _ ("Kiln’s capture layer is not installed."));
      return NULL;
    }

  /* Across the wall of a sandbox, the record is the one place that both sides surely see. */
  if (request->is_outside || g_str_equal (program, "flatpak"))
    {
      g_free (path);
      path = g_build_filename (recording->path, LAYER_NAME, NULL);
      if (!kiln_write_file (path, layer, KILN_WRITE_FLAGS_PRIVATE | KILN_WRITE_FLAGS_NO_SYNC,
                            error))
        return NULL;
    }
  if (strchr (path, ':') == NULL)
    return g_steal_pointer (&path);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
               _ ("OpenCL cannot load a layer from “%s”, because that path has a colon."), path);
  return NULL;
}

static void
explain_failure (const KilnCaptureRequest *request, GError **error, const GError *cause)
{
  g_autofree char *name = g_filename_display_name (request->command[0]);
  g_autoptr (GString) text = g_string_new (NULL);

  if (!g_error_matches (cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT) || request->is_outside)
    g_string_assign (text, cause->message);
  else if (strchr (name, ' ') != NULL)
    g_string_printf (text, _ ("There is no program “%s”. Give its arguments as separate words."),
                     name);
  else if (strchr (name, '/') == NULL)
    g_string_printf (
        text, _ ("There is no program “%s” in PATH. For one in the working folder, write “./%s”."),
        name, name);
  else
    g_string_printf (text, _ ("There is no program “%s”, or its interpreter is missing."), name);

  if (kiln_sandbox_detect () == KILN_SANDBOX_CLOSED)
    g_string_append_printf (
        text, "\n%s\n  %s",
        _ ("Kiln’s Flatpak hides the system’s programs. To let Kiln start them, run this and restart Kiln:"),
        KILN_SANDBOX_OPENING_COMMAND);
  g_set_error_literal (error, cause->domain, cause->code, text->str);
}

/* The environment */

static GStrv
set_number (GStrv variables, const char *name, guint64 number)
{
  g_autofree char *text = g_strdup_printf ("%" G_GUINT64_FORMAT, number);

  return number > 0 ? g_environ_setenv (variables, name, text, TRUE)
                    : g_environ_unsetenv (variables, name);
}

/* Adds the user's variables and the layer's to @variables, which it takes. */
static GStrv
add_variables (GStrv variables, const KilnCaptureRequest *request, const KilnRecording *recording)
{
  g_autofree char *kernels = request->kernels != NULL ? g_strjoinv (",", request->kernels) : NULL;

  for (char **item = request->variables; item != NULL && *item != NULL; item++)
    {
      g_auto (GStrv) parts = g_strsplit (*item, "=", 2);

      variables = g_environ_setenv (variables, parts[0], parts[1], TRUE);
    }

  variables = g_environ_setenv (variables, KILN_LAYER_FOLDER, recording->path, TRUE);
  variables = kernels != NULL && *kernels != '\0'
                  ? g_environ_setenv (variables, KILN_LAYER_KERNELS, kernels, TRUE)
                  : g_environ_unsetenv (variables, KILN_LAYER_KERNELS);
  variables = set_number (variables, KILN_LAYER_BUDGET, request->budget);
  variables = set_number (variables, KILN_LAYER_FIRST, request->first_launch);
  variables = set_number (variables, KILN_LAYER_LAST, request->last_launch);
  variables = set_number (variables, KILN_LAYER_NO_DATA, request->no_data);
  return set_number (variables, KILN_LAYER_REFUSE_BINARIES, request->refuses_binaries);
}

/* Kiln's layer comes first, since ocl-icd passes only the first on to child processes. */
static GStrv
prepare_inside (const KilnCaptureRequest *request,
                const KilnRecording *recording,
                const char *layer,
                GSubprocessLauncher *launcher)
{
  g_auto (GStrv) variables = add_variables (g_get_environ (), request, recording);
  const char *others = g_environ_getenv (variables, LAYERS);
  g_autofree char *layers =
      g_strjoin (":", layer, others != NULL && *others != '\0' ? others : NULL, NULL);

  g_subprocess_launcher_set_environ (launcher, variables);
  g_subprocess_launcher_setenv (launcher, LAYERS, layers, TRUE);
  if (request->working_folder != NULL)
    {
      g_autofree char *folder = kiln_path_normalize (request->working_folder, NULL);

      g_subprocess_launcher_set_cwd (launcher, folder);
      g_subprocess_launcher_setenv (launcher, "PWD", folder, TRUE);
    }
  return g_strdupv (request->command);
}

static GStrv
prepare_outside (const KilnCaptureRequest *request,
                 const KilnRecording *recording,
                 const char *layer)
{
  g_auto (GStrv) variables = add_variables (g_new0 (char *, 1), request, recording);
  g_autofree char *folder =
      kiln_path_normalize (request->working_folder != NULL ? request->working_folder : ".", NULL);
  g_autofree char *directory = g_strconcat ("--directory=", folder, NULL);
  g_autoptr (GStrvBuilder) argv = g_strv_builder_new ();

  g_strv_builder_add_many (argv, "flatpak-spawn", "--host", "--watch-bus", directory, NULL);
  for (char **item = variables; *item != NULL; item++)
    {
      g_autofree char *flag = g_strconcat ("--env=", *item, NULL);

      g_strv_builder_add (argv, flag);
    }
  g_strv_builder_add_many (argv, "sh", "-c", HOST_SCRIPT, layer, NULL);
  g_strv_builder_addv (argv, (const char **) request->command);
  return g_strv_builder_end (argv);
}

/* Streams and signals */

static void
leave_terminal (gpointer data)
{
  setsid ();
}

static void
ignore_again (gpointer ignored)
{
  for (gsize i = 0; i < G_N_ELEMENTS (reset_signals); i++)
    if (sigismember (ignored, reset_signals[i]))
      (void) signal (reset_signals[i], SIG_IGN);
}

static GSubprocessLauncher *
share_terminal (const KilnCaptureRequest *request)
{
  GSubprocessLauncher *launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_INHERIT | G_SUBPROCESS_FLAGS_INHERIT_FDS |
                                 G_SUBPROCESS_FLAGS_SEARCH_PATH_FROM_ENVP);
  sigset_t *ignored = g_new (sigset_t, 1);
  struct sigaction action;

  sigemptyset (ignored);
  for (gsize i = 0; i < G_N_ELEMENTS (reset_signals); i++)
    if (sigaction (reset_signals[i], NULL, &action) == 0 && action.sa_handler == SIG_IGN)
      sigaddset (ignored, reset_signals[i]);
  g_subprocess_launcher_set_child_setup (launcher, ignore_again, ignored, g_free);

  if (request->spares_output)
    g_subprocess_launcher_take_stdout_fd (launcher, fcntl (STDERR_FILENO, F_DUPFD_CLOEXEC, 3));
  return launcher;
}

static GSubprocessLauncher *
detach (int *output, GError **error)
{
  GSubprocessLauncher *launcher;
  int ends[2];

  if (!g_unix_open_pipe (ends, FD_CLOEXEC, error))
    return NULL;

  launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_MERGE |
                                        G_SUBPROCESS_FLAGS_SEARCH_PATH_FROM_ENVP);
  g_subprocess_launcher_set_child_setup (launcher, leave_terminal, NULL, NULL);
  g_subprocess_launcher_take_stdout_fd (launcher, ends[1]);
  g_unix_set_fd_nonblocking (ends[0], TRUE, NULL);
  *output = ends[0];
  return launcher;
}

GSubprocess *
kiln_capture_spawn (const KilnCaptureRequest *request,
                    const KilnRecording *recording,
                    int *output,
                    GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = NULL;
  g_autoptr (GError) cause = NULL;
  g_autofree char *layer = NULL;
  g_auto (GStrv) argv = NULL;
  GSubprocess *process;

  if ((request->is_outside && !check_way_out (recording, error)) ||
      (layer = provide_layer (request, recording, error)) == NULL ||
      (launcher = request->is_detached ? detach (output, error) : share_terminal (request)) == NULL)
    return NULL;

  argv = request->is_outside ? prepare_outside (request, recording, layer)
                             : prepare_inside (request, recording, layer, launcher);
  process = g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, &cause);
  if (process == NULL)
    explain_failure (request, error, cause);
  return process;
}

/* An orphan no longer tells who started it, but it still has the variable. */
gboolean
kiln_capture_has_offspring (const KilnRecording *recording)
{
  g_autofree char *mark = g_strconcat (KILN_LAYER_FOLDER "=", recording->path, NULL);
  g_autoptr (GDir) listing = g_dir_open ("/proc", 0, NULL);

  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    {
      g_autofree char *path = g_build_filename ("/proc", name, "environ", NULL);
      g_autofree char *variables = NULL;
      gsize size;

      if (g_ascii_isdigit (*name) && g_file_get_contents (path, &variables, &size, NULL) &&
          memmem (variables, size, mark, strlen (mark) + 1) != NULL)
        return TRUE;
    }
  return FALSE;
}
