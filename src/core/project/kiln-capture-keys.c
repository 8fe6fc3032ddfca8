#include "config.h"

#include "core/project/kiln-capture-keys.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/kiln-error.h"
#include "core/kiln-keys.h"
#include "core/run/kiln-setup-keys.h"

#define FORMAT_VERSION 1
#define MAIN_GROUP "Capture"
#define DEVICE_GROUP "Capture Device %u"
#define BUILD_PREFIX "Program "
#define LAUNCH_PREFIX "Run "
#define BUILDS_LEFT_OUT "BuildsLeftOut."
#define LAUNCHES_LEFT_OUT "LaunchesLeftOut."

#define RECORDED(name) KILN_RECORDED_PREFIX name
#define NUMBER "Number"
#define STATUS "Status"
#define ERROR "Error"
#define MISSING_INPUTS "MissingInputs"
#define MISSING_OUTPUTS "MissingOutputs"

static const char *const statuses[] = {
  [KILN_RECORDED_OK] = "ok",
  [KILN_RECORDED_FAILED] = "failed",
  [KILN_RECORDED_UNFINISHED] = "unfinished",
};

static const char *const gaps[KILN_N_GAPS] = {
  [KILN_GAP_NONE] = "",
  [KILN_GAP_NO_DATA] = "no-data",
  [KILN_GAP_BUDGET] = "budget",
  [KILN_GAP_FILTER] = "filter",
  [KILN_GAP_LIMIT] = "limit",
  [KILN_GAP_BINARY] = "binary",
  [KILN_GAP_UNREADABLE] = "unreadable",
  [KILN_GAP_UNSUPPORTED] = "unsupported",
  [KILN_GAP_ENDED] = "ended",
};

/* Reading. These facts are only ever shown, so one that makes no sense counts as unknown. */

static KilnRecordedStatus
parse_status (const char *text)
{
  for (KilnRecordedStatus status = 0; text != NULL && status < G_N_ELEMENTS (statuses); status++)
    if (g_ascii_strcasecmp (text, statuses[status]) == 0)
      return status;
  return text == NULL ? KILN_RECORDED_OK : KILN_RECORDED_UNFINISHED;
}

/* Data that is missing for an unknown reason is missing all the same. */
static KilnGap
parse_gap (const char *text)
{
  for (KilnGap gap = 0; text != NULL && gap < KILN_N_GAPS; gap++)
    if (g_ascii_strcasecmp (text, gaps[gap]) == 0)
      return gap;
  return text == NULL ? KILN_GAP_NONE : KILN_GAP_UNREADABLE;
}

static gint64
parse_number (const char *text, gint64 least, gint64 most)
{
  gint64 number = 0;

  if (text != NULL)
    g_ascii_string_to_signed (text, 10, least, most, &number, NULL);
  return number;
}

/* Returns NULL for a key that is missing or blank. */
static char *
dup_text (GKeyFile *keys, const char *group, const char *key)
{
  g_autofree char *value = g_key_file_has_key (keys, group, key, NULL)
                               ? kiln_keys_dup_string (keys, group, key, NULL)
                               : NULL;

  return value != NULL && *g_strstrip (value) != '\0' ? g_steal_pointer (&value) : NULL;
}

static gint64
read_number (GKeyFile *keys, const char *group, const char *key, gint64 least, gint64 most)
{
  g_autofree char *text = dup_text (keys, group, key);

  return parse_number (text, least, most);
}

static KilnGap
read_gap (GKeyFile *keys, const char *group, const char *key)
{
  g_autofree char *text = dup_text (keys, group, key);

  return parse_gap (text);
}

static KilnRecordedCall
read_call (const KilnCapture *self, GKeyFile *keys, const char *group)
{
  g_autofree char *status = dup_text (keys, group, RECORDED (STATUS));
  gint64 device = read_number (keys, group, RECORDED ("Device"), 0, self->devices->len);
  double seconds = g_key_file_get_double (keys, group, RECORDED ("Seconds"), NULL);

  return (KilnRecordedCall){
    .device = device > 0 ? self->devices->pdata[device - 1] : NULL,
    .status = parse_status (status),
    .error = (int) read_number (keys, group, RECORDED (ERROR), G_MININT, G_MAXINT),
    .seconds = isfinite (seconds) ? MAX (seconds, 0) : 0,
  };
}

static void
read_build (KilnCapture *self, GKeyFile *keys, const char *group)
{
  *kiln_capture_add_build (self) = (KilnRecordedBuild){
    .call = read_call (self, keys, group),
    .program = g_strstrip (g_strdup (group + strlen (BUILD_PREFIX))),
    .options = dup_text (keys, group, RECORDED ("Options")),
    .log = dup_text (keys, group, RECORDED ("Log")),
  };
}

static void
read_launch (KilnCapture *self, GKeyFile *keys, const char *group)
{
  *kiln_capture_add_launch (self) = (KilnRecordedLaunch){
    .call = read_call (self, keys, group),
    .number = read_number (keys, group, RECORDED (NUMBER), 0, G_MAXUINT),
    .setup = g_strdup (group + strlen (LAUNCH_PREFIX)),
    .missing_inputs = read_gap (keys, group, RECORDED (MISSING_INPUTS)),
    .missing_outputs = read_gap (keys, group, RECORDED (MISSING_OUTPUTS)),
    .program = dup_text (keys, group, "Program"),
    .kernel = dup_text (keys, group, "Kernel"),
    .global = dup_text (keys, group, "Global"),
    .local = dup_text (keys, group, "Local"),
  };
}

static void
read_devices (KilnCapture *self, GKeyFile *keys)
{
  for (;;)
    {
      g_autofree char *group = g_strdup_printf (DEVICE_GROUP, self->devices->len + 1);

      if (!g_key_file_has_group (keys, group))
        return;
      *kiln_capture_add_device (self) =
          (KilnRecordedDevice){ dup_text (keys, group, "Name"), dup_text (keys, group, "Platform"),
                                dup_text (keys, group, "Driver") };
    }
}

static void
read_counts (GKeyFile *keys, const char *prefix, guint counts[KILN_N_GAPS])
{
  for (KilnGap gap = KILN_GAP_NONE + 1; gap < KILN_N_GAPS; gap++)
    {
      g_autofree char *key = g_strconcat (prefix, gaps[gap], NULL);

      counts[gap] = read_number (keys, MAIN_GROUP, key, 0, G_MAXUINT);
    }
}

KilnCapture *
kiln_capture_read_keys (GKeyFile *keys, GError **error)
{
  gint64 version = read_number (keys, MAIN_GROUP, "Version", 0, G_MAXINT);
  g_auto (GStrv) groups = NULL;
  KilnCapture *self;

  if (version > FORMAT_VERSION)
    g_set_error (error, KILN_ERROR, KILN_ERROR_NEWER_VERSION,
                 _ ("it is a capture of version %d, from a newer Kiln; this one reads up to "
                    "version %d"),
                 (int) version, FORMAT_VERSION);
  if (version != FORMAT_VERSION)
    return NULL;

  self = kiln_capture_new ();
  self->command = dup_text (keys, MAIN_GROUP, "Command");
  self->date = dup_text (keys, MAIN_GROUP, "Date");
  self->exit_status = (int) read_number (keys, MAIN_GROUP, "ExitStatus", G_MININT, G_MAXINT);
  self->signal = (int) read_number (keys, MAIN_GROUP, "Signal", 0, G_MAXINT);
  if (self->command == NULL)
    self->command = g_strdup ("");
  read_counts (keys, BUILDS_LEFT_OUT, self->builds_left_out);
  read_counts (keys, LAUNCHES_LEFT_OUT, self->launches_left_out);
  read_devices (self, keys);

  groups = g_key_file_get_groups (keys, NULL);
  for (char **group = groups; *group != NULL; group++)
    if (!g_key_file_has_key (keys, *group, RECORDED (STATUS), NULL))
      continue;
    else if (g_str_has_prefix (*group, BUILD_PREFIX))
      read_build (self, keys, *group);
    else if (g_str_has_prefix (*group, LAUNCH_PREFIX))
      read_launch (self, keys, *group);
  return self;
}

static const char *
get_fact (const KilnSetup *setup, const char *name)
{
  const KilnBinding *binding = kiln_bindings_lookup (setup->recorded, name);

  return binding != NULL ? binding->value : NULL;
}

KilnRecordedLaunch
kiln_setup_get_recording (const KilnSetup *setup)
{
  return (KilnRecordedLaunch){
    .call.status = parse_status (get_fact (setup, STATUS)),
    .call.error = (int) parse_number (get_fact (setup, ERROR), G_MININT, G_MAXINT),
    .number = parse_number (get_fact (setup, NUMBER), 0, G_MAXUINT),
    .missing_inputs = parse_gap (get_fact (setup, MISSING_INPUTS)),
    .missing_outputs = parse_gap (get_fact (setup, MISSING_OUTPUTS)),
  };
}

void
kiln_setup_forget_recording (KilnSetup *setup)
{
  if (!kiln_setup_is_recorded (setup))
    return;

  g_ptr_array_set_size (setup->recorded, 0);
  kiln_bindings_set (setup->recorded, STATUS, NULL, "ok");
}

/* Writing. What is unknown, empty or 0 gets no key. */

static void
write_text (GKeyFile *keys, const char *group, const char *key, const char *text)
{
  g_autofree char *valid = text != NULL && *text != '\0' ? g_utf8_make_valid (text, -1) : NULL;

  if (valid != NULL)
    g_key_file_set_string (keys, group, key, valid);
}

static void
write_number (GKeyFile *keys, const char *group, const char *key, gint64 number)
{
  if (number != 0)
    g_key_file_set_int64 (keys, group, key, number);
}

static void
write_call (const KilnCapture *self,
            const KilnRecordedCall *call,
            GKeyFile *keys,
            const char *group)
{
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];
  guint device;

  write_text (keys, group, RECORDED (STATUS), statuses[call->status]);
  write_number (keys, group, RECORDED (ERROR), call->error);
  if (g_ptr_array_find (self->devices, call->device, &device))
    write_number (keys, group, RECORDED ("Device"), device + 1);
  if (call->seconds > 0)
    write_text (keys, group, RECORDED ("Seconds"),
                g_ascii_formatd (seconds, sizeof seconds, "%.6g", call->seconds));
}

static void
write_counts (GKeyFile *keys, const char *prefix, const guint counts[KILN_N_GAPS])
{
  for (KilnGap gap = KILN_GAP_NONE + 1; gap < KILN_N_GAPS; gap++)
    {
      g_autofree char *key = g_strconcat (prefix, gaps[gap], NULL);

      write_number (keys, MAIN_GROUP, key, counts[gap]);
    }
}

static void
write_head (const KilnCapture *self, GKeyFile *keys)
{
  write_number (keys, MAIN_GROUP, "Version", FORMAT_VERSION);
  write_text (keys, MAIN_GROUP, "Command", self->command);
  write_text (keys, MAIN_GROUP, "Date", self->date);
  if (self->signal != 0)
    write_number (keys, MAIN_GROUP, "Signal", self->signal);
  else
    g_key_file_set_integer (keys, MAIN_GROUP, "ExitStatus", self->exit_status);
  write_counts (keys, BUILDS_LEFT_OUT, self->builds_left_out);
  write_counts (keys, LAUNCHES_LEFT_OUT, self->launches_left_out);

  for (guint i = 0; i < self->devices->len; i++)
    {
      const KilnRecordedDevice *device = self->devices->pdata[i];
      g_autofree char *group = g_strdup_printf (DEVICE_GROUP, i + 1);

      /* The group must be there, since the devices are numbered without gaps. */
      g_key_file_set_string (keys, group, "Name", "");
      write_text (keys, group, "Name", device->name);
      write_text (keys, group, "Platform", device->platform);
      write_text (keys, group, "Driver", device->driver);
    }
}

void
kiln_capture_write_keys (const KilnCapture *self, GKeyFile *keys)
{
  write_head (self, keys);
  for (guint i = 0; i < self->builds->len; i++)
    {
      const KilnRecordedBuild *build = self->builds->pdata[i];
      g_autofree char *group = g_strconcat (BUILD_PREFIX, build->program, NULL);

      write_call (self, &build->call, keys, group);
      write_text (keys, group, RECORDED ("Options"), build->options);
      write_text (keys, group, RECORDED ("Log"), build->log);
    }
  for (guint i = 0; i < self->launches->len; i++)
    {
      const KilnRecordedLaunch *launch = self->launches->pdata[i];
      g_autofree char *group = g_strconcat (LAUNCH_PREFIX, launch->setup, NULL);

      write_number (keys, group, RECORDED (NUMBER), launch->number);
      write_call (self, &launch->call, keys, group);
      write_text (keys, group, RECORDED (MISSING_INPUTS), gaps[launch->missing_inputs]);
      write_text (keys, group, RECORDED (MISSING_OUTPUTS), gaps[launch->missing_outputs]);
    }
}
