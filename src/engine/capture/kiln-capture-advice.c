#include "config.h"

#include "engine/capture/kiln-capture-advice.h"

#include <glib/gi18n.h>
#include <glob.h>

#include "core/kiln-regex.h"
#include "core/kiln-sandbox.h"

#define SYSTEM_LOADERS "/usr/{lib/*-linux-gnu*,lib64,lib}/libOpenCL.so.1"

typedef enum
{
  SWITCH_DEVICE, /* This makes the application use OpenCL, on a CPU if need be. */
  SWITCH_CACHE,  /* This makes it build from source. */
  N_SWITCHES,
} Switch;

static const struct
{
  const char *name;
  const char *pattern; /* @pattern finds it in a command or in the path of a program. */
  const char *switches[N_SWITCHES];
} applications[] = {
  { "PyOpenCL", "python|\\.py\\b", { "PYOPENCL_CTX=0", "PYOPENCL_NO_CACHE=1" } },
  { "OpenCV",
    "python|\\.py\\b|opencv",
    { "OPENCV_OPENCL_DEVICE=:CPU:", "OPENCV_OPENCL_CACHE_ENABLE=0" } },
  { "hashcat", "hashcat", { "-D 1,2", "XDG_CACHE_HOME=$(mktemp -d)" } },
  { "darktable", "darktable", { "--conf opencl=true", "--cachedir $(mktemp -d)" } },
  { "FFmpeg", "ffmpeg", { "-init_hw_device opencl" } },
};

static gboolean
is_meant (gsize index, const KilnRecording *recording, const KilnJournal *journal)
{
  for (guint i = 0; i < journal->executables->len; i++)
    if (kiln_regex_matches (applications[index].pattern, journal->executables->pdata[i], 0))
      return TRUE;
  return kiln_regex_matches (applications[index].pattern, recording->command, 0);
}

/* Any program may be built on one of these, so all are listed unless some are recognized. */
static char *
list_switches (Switch kind, const KilnRecording *recording, const KilnJournal *journal)
{
  g_autoptr (GString) all = g_string_new (NULL);
  g_autoptr (GString) meant = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (applications); i++)
    if (applications[i].switches[kind] != NULL)
      g_string_append_printf (is_meant (i, recording, journal) ? meant : all, "\n  %s: %s",
                              applications[i].name, applications[i].switches[kind]);
  return g_strdup (meant->len > 0 ? meant->str : all->str);
}

static char *
find_system_loader (void)
{
  glob_t found = { 0 };
  char *path = g_strdup (glob (SYSTEM_LOADERS, GLOB_BRACE, NULL, &found) == 0 ? found.gl_pathv[0]
                                                                              : "libOpenCL.so.1");

  globfree (&found);
  return path;
}

static void
explain_absence (GPtrArray *advice, const KilnRecording *recording)
{
  g_autofree char *loader = find_system_loader ();

  kiln_capture_notes_add (
      advice, "no-layer", "%s",
      _ ("No process loaded Kiln’s layer. Either the command made no OpenCL call, or it found no driver, or the layer did not reach it. It does not reach a copy of the application that was already running, or one that is started by sudo or in a container."));
  kiln_capture_notes_add (
      advice, "other-loader",
      _ ("Some OpenCL loaders ignore layers, such as the CUDA toolkit’s libOpenCL and ocl-icd before 2.3. To use the system’s loader instead, put this before the command:\n  LD_PRELOAD=%s"),
      loader);

  if (kiln_regex_matches ("(^|/)flatpak run\\b", recording->command, 0))
    kiln_capture_notes_add (
        advice, "flatpak-application", "%s",
        _ ("A Flatpak must be able to write to the capture’s folder. Add --filesystem= and that folder’s whole path after “flatpak run”."));
}

static void
explain_nothing (GPtrArray *advice, const KilnRecording *recording, const KilnJournal *journal)
{
  g_autofree char *switches = list_switches (SWITCH_DEVICE, recording, journal);

  if (journal->n_processes == 0)
    explain_absence (advice, recording);
  else if (kiln_recording_read_tally (recording).contexts > 0)
    kiln_capture_notes_add (
        advice, "no-build", "%s",
        _ ("The application chose a device, but built no program. Make it do the work that uses OpenCL."));
  else
    kiln_capture_notes_add (
        advice, "no-device", "%s",
        _ ("The application called OpenCL, but chose no device. It may have found none that it accepts, since many applications ignore CPUs. “clkiln devices” lists the devices."));

  /* Translators: followed by a list such as “OpenCV: OPENCV_OPENCL_DEVICE=:CPU:” */
  kiln_capture_notes_add (advice, "device-switches",
                          _ ("Some applications use OpenCL only when told to:%s"), switches);

  if (kiln_sandbox_detect () != KILN_SANDBOX_CLOSED)
    return;

  kiln_capture_notes_add (
      advice, "sandbox",
      _ ("The command ran inside Kiln’s Flatpak, which hides the system’s programs and drivers. To let Kiln start programs outside it, run this and restart Kiln:\n  %s"),
      KILN_SANDBOX_OPENING_COMMAND);
  kiln_capture_notes_add (
      advice, "bundled-driver",
      _ ("To give it the Flatpak’s own PoCL instead, put this before the command:\n  %s"),
      "env OCL_ICD_VENDORS=/app/etc/OpenCL/vendors");
}

static gboolean
has_origin (const KilnJournal *journal, KilnProgramOrigin origin)
{
  for (guint i = 0; i < journal->builds->len; i++)
    if (((const KilnJournalBuild *) journal->builds->pdata[i])->origin == origin)
      return TRUE;
  return FALSE;
}

static void
explain_binaries (GPtrArray *advice, const KilnRecording *recording, const KilnJournal *journal)
{
  g_autofree char *switches = list_switches (SWITCH_CACHE, recording, journal);

  if (has_origin (journal, KILN_ORIGIN_IL))
    kiln_capture_notes_add (
        advice, "il", "%s",
        _ ("The application gave the driver SPIR-V, which has no source. Kiln captures only OpenCL C."));

  if (journal->n_refusals > 0)
    kiln_capture_notes_add (
        advice, "binaries-needed",
        _ ("The application did not build from source when its binaries were refused. Empty its cache or turn it off instead:%s"),
        switches);
  else if (has_origin (journal, KILN_ORIGIN_BINARY))
    kiln_capture_notes_add (
        advice, "cached-binaries",
        _ ("The application loaded binaries from its cache, and these have no source. Capture it again with --refuse-binaries, which makes most applications build from source, or turn its cache off:%s"),
        switches);
}

static gboolean
has_gap (const KilnCapture *capture, KilnGap gap)
{
  for (guint i = 0; i < capture->launches->len; i++)
    if (((const KilnRecordedLaunch *) capture->launches->pdata[i])->missing_inputs == gap)
      return TRUE;
  return capture->launches_left_out[gap] > 0;
}

void
kiln_capture_advise (KilnCaptureSummary *summary,
                     const KilnRecording *recording,
                     const KilnJournal *journal,
                     const KilnCapture *capture)
{
  GPtrArray *advice = summary->advice;

  if (journal->builds->len == 0 && journal->n_refusals == 0)
    explain_nothing (advice, recording, journal);
  else if (capture->builds_left_out[KILN_GAP_BINARY] > 0 || capture->builds->len == 0)
    explain_binaries (advice, recording, journal);

  if (journal->launches->len == 0 && has_gap (capture, KILN_GAP_FILTER))
    kiln_capture_notes_add (
        advice, "filter", "%s",
        _ ("No launch passed the filters. A capture with --no-data and no filters lists all launches with their kernels and numbers."));
  if (has_gap (capture, KILN_GAP_BUDGET))
    kiln_capture_notes_add (
        advice, "budget", "%s",
        _ ("To keep the data of other launches, choose them with --kernel or --launches, or raise --budget."));
  if (has_gap (capture, KILN_GAP_LIMIT))
    kiln_capture_notes_add (advice, "limit", "%s",
                            _ ("To keep later launches, choose them with --kernel or --launches."));
}
