#include "config.h"

#include "core/options/kiln-cli-arguments.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define EVERY_COMMAND G_MAXUINT64
#define MAX_COUNT 100000U
#define FIELD(name) G_STRUCT_OFFSET (KilnCliArguments, name)
#define LAUNCH_FIELD(name) G_STRUCT_OFFSET (KilnCliLaunch, name)

typedef gboolean (*StoreFunc) (void *field, const char *value, GError **error);

typedef struct
{
  KilnFlagSet set;
  const char *short_name;
  const char *name;
  const char *placeholder; /* @placeholder is NULL if the flag takes no value. */
  const char *description;
  StoreFunc store; /* @store is NULL for a compiler's option, which is listed only for the help. */
  glong offset;
} Flag;

static GPtrArray *
new_list (void)
{
  return g_ptr_array_new_null_terminated (1, NULL, TRUE);
}

static gboolean
store_true (void *field, const char *value, GError **error)
{
  *(gboolean *) field = TRUE;
  return TRUE;
}

static gboolean
check_not_empty (const char *value, GError **error)
{
  if (*value == '\0')
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                         _ ("The value is empty."));
  return *value != '\0';
}

static gboolean
store_string (void *field, const char *value, GError **error)
{
  *(const char **) field = value;
  return check_not_empty (value, error);
}

static gboolean
store_in_list (void *field, const char *value, GError **error)
{
  GPtrArray *list = *(GPtrArray **) field;

  if (!g_ptr_array_find_with_equal_func (list, value, g_str_equal, NULL))
    g_ptr_array_add (list, (gpointer) value);
  return check_not_empty (value, error);
}

static gboolean
store_options (void *field, const char *value, GError **error)
{
  return kiln_options_parse (*(KilnOptions **) field, value, NULL, error);
}

static gboolean
store_verbatim (void *field, const char *value, GError **error)
{
  return kiln_options_add (*(KilnOptions **) field, KILN_OPTION_VERBATIM, value, error);
}

static gboolean
store_seconds (void *field, const char *value, GError **error)
{
  char *end;
  double seconds = g_ascii_strtod (value, &end);

  *(double *) field = seconds;
  if (*end == '\0' && isfinite (seconds) && seconds > 0)
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("“%s” is not a number of seconds above 0."), value);
  return FALSE;
}

static gboolean
store_count (void *field, const char *value, GError **error)
{
  guint64 count;

  if (g_ascii_string_to_unsigned (value, 10, 1, MAX_COUNT, &count, NULL))
    {
      *(guint *) field = count;
      return TRUE;
    }

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("“%s” is not a whole number from 1 to %u."), value, MAX_COUNT);
  return FALSE;
}

static void
launch_free (gpointer data)
{
  KilnCliLaunch *launch = data;

  g_ptr_array_unref (launch->args);
  g_free (launch);
}

static gboolean
store_step (void *field, const char *value, GError **error)
{
  KilnCliLaunch *step = g_new (KilnCliLaunch, 1);

  *step = (KilnCliLaunch){ .kernel = value, .args = new_list () };
  g_ptr_array_add (*(GPtrArray **) field, step);
  return check_not_empty (value, error);
}

/* Every command with a format has text and JSON, and some have a @third. */
static gboolean
store_format_or (KilnFormat third, void *field, const char *value, GError **error)
{
  static const char *const names[] = {
    [KILN_FORMAT_TEXT] = "text",   [KILN_FORMAT_JSON] = "json", [KILN_FORMAT_SARIF] = "sarif",
    [KILN_FORMAT_JUNIT] = "junit", [KILN_FORMAT_CSV] = "csv",
  };

  for (KilnFormat format = 0; format < G_N_ELEMENTS (names); format++)
    if (g_str_equal (value, names[format]) && (format <= KILN_FORMAT_JSON || format == third))
      {
        *(KilnFormat *) field = format;
        return TRUE;
      }

  if (third > KILN_FORMAT_JSON)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("“%s” is not a format. Use “text”, “json” or “%s”."), value, names[third]);
  else
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("“%s” is not a format. Use “text” or “json”."), value);
  return FALSE;
}

static gboolean
store_format (void *field, const char *value, GError **error)
{
  return store_format_or (KILN_FORMAT_JSON, field, value, error);
}

static gboolean
store_build_format (void *field, const char *value, GError **error)
{
  return store_format_or (KILN_FORMAT_SARIF, field, value, error);
}

static gboolean
store_run_format (void *field, const char *value, GError **error)
{
  return store_format_or (KILN_FORMAT_JUNIT, field, value, error);
}

static gboolean
store_table_format (void *field, const char *value, GError **error)
{
  return store_format_or (KILN_FORMAT_CSV, field, value, error);
}

static const Flag flags[] = {
  { KILN_FLAGS_PROGRAM, NULL, "-I", N_ ("FOLDER"), N_ ("Look for headers in this folder") },
  { KILN_FLAGS_PROGRAM, NULL, "-D", N_ ("NAME[=VALUE]"), N_ ("Define a macro") },
  { KILN_FLAGS_PROGRAM, NULL, "-U", N_ ("NAME"), N_ ("Undefine a macro") },
  { KILN_FLAGS_PROGRAM, NULL, "-include", N_ ("FILE"), N_ ("Read this file first") },
  { KILN_FLAGS_PROGRAM, NULL, "-w, -Werror, -cl-*", NULL, N_ ("As for clBuildProgram") },
  { KILN_FLAGS_PROGRAM, NULL, "--options", N_ ("STRING"),
    N_ ("Add options as a host program would pass them"), store_options, FIELD (options) },
  { KILN_FLAGS_PROGRAM, NULL, "--verbatim", N_ ("STRING"), N_ ("Send this to the driver untouched"),
    store_verbatim, FIELD (options) },
  { KILN_FLAGS_PROGRAM, NULL, "--profile", N_ ("NAME"), N_ ("Use this profile of the project"),
    store_in_list, FIELD (profiles) },
  { KILN_FLAGS_PROGRAM | KILN_FLAGS_LESSON, NULL, "--trust", NULL,
    N_ ("Allow a project’s options that Kiln does not know"), store_true, FIELD (trust) },
  { KILN_FLAGS_PROGRAM_NAMES, NULL, "--program", N_ ("NAME"),
    N_ ("Take this program of the project"), store_in_list, FIELD (programs) },
  { KILN_FLAGS_KERNEL, "-k", "--kernel", N_ ("NAME"),
    N_ ("Take the program that defines this kernel"), store_string, FIELD (kernel) },
  { KILN_FLAGS_JOBS, "-j", "--jobs", "N", N_ ("Build this many programs at a time"), store_count,
    FIELD (jobs) },
  { KILN_FLAGS_BUILD | KILN_FLAGS_DEVICE, "-d", "--device", N_ ("DEVICE"),
    N_ ("An ID, part of a name, or “all”; repeatable"), store_in_list, FIELD (devices) },
  { KILN_FLAGS_HOST, NULL, "--host", N_ ("NAME"),
    N_ ("Add the devices of this SSH host; repeatable"), store_in_list, FIELD (hosts) },
  { KILN_FLAGS_BUILD, NULL, "--no-cache", NULL, N_ ("Neither read nor write the cache"), store_true,
    FIELD (no_cache) },
  { KILN_FLAGS_TIMEOUT, NULL, "--timeout", N_ ("SECONDS"),
    N_ ("Give up on a driver after this long"), store_seconds, FIELD (timeout) },
  { KILN_FLAGS_BUILD_ONLY, NULL, "--save-binary", N_ ("PATH"),
    N_ ("Write the driver’s binary to this file"), store_string, FIELD (binary) },
  { KILN_FLAGS_BUILD_ONLY, NULL, "--repeat", "N",
    N_ ("Build N times in fresh workers, and count the outcomes"), store_count, FIELD (repeat) },
  { KILN_FLAGS_OUTPUT | KILN_FLAGS_LESSON, "-o", "--output", N_ ("OUT"),
    N_ ("Write the result here"), store_string, FIELD (output) },
  { KILN_FLAGS_OUTPUT, NULL, "--allow-outside", NULL,
    N_ ("Include files from outside the project that may be private"), store_true,
    FIELD (allow_outside) },
  { KILN_FLAGS_COOK, NULL, "--no-line", NULL, N_ ("Leave out the #line directives"), store_true,
    FIELD (no_line) },
  { KILN_FLAGS_SOURCE, NULL, "--source", N_ ("COOKED"),
    N_ ("Map the log through the text that the driver got"), store_string, FIELD (source) },
  { KILN_FLAGS_SOURCE, NULL, "--in", N_ ("FILE"),
    N_ ("Find the log’s lines in this source, project or folder"), store_string, FIELD (in) },
  { KILN_FLAGS_REDUCE, NULL, "--match", N_ ("TEXT"),
    N_ ("Keep the failure whose message holds this text"), store_string, FIELD (match) },
  { KILN_FLAGS_REDUCE, NULL, "--max-time", N_ ("SECONDS"),
    N_ ("Stop after this long, with the best so far"), store_seconds, FIELD (max_time) },
  { KILN_FLAGS_REDUCE, NULL, "--builds-on", N_ ("DEVICE"),
    N_ ("The result must still build on this device"), store_string, FIELD (witness) },
  { KILN_FLAGS_REDUCE, NULL, "--differs-from", N_ ("DEVICE"),
    N_ ("Keep a result that differs from this device’s"), store_string, FIELD (rival) },
  { KILN_FLAGS_LANGUAGE, NULL, "--as", "c|python", N_ ("Write the host program in this language"),
    store_string, FIELD (language) },
  { KILN_FLAGS_REPORT, NULL, "--dry-run", NULL, N_ ("Only list what would be written"), store_true,
    FIELD (dry_run) },
  { KILN_FLAGS_SEARCH, "-E", "--regex", NULL, N_ ("Take TEXT as a regular expression"), store_true,
    FIELD (regex) },
  { KILN_FLAGS_SEARCH, "-i", "--ignore-case", NULL, N_ ("Match upper and lower case alike"),
    store_true, FIELD (ignore_case) },
  { KILN_FLAGS_SEARCH, NULL, "--word", NULL, N_ ("Match only whole words"), store_true,
    FIELD (word) },
  { KILN_FLAGS_RENAME, NULL, "--dry-run", NULL, N_ ("Only show what would change"), store_true,
    FIELD (dry_run) },
  { KILN_FLAGS_RENAME, NULL, "--also", N_ ("PLACES"),
    N_ ("Rename these doubtful places too; repeatable"), store_in_list, FIELD (also) },
  { KILN_FLAGS_RENAME, NULL, "--undo", NULL, N_ ("Take back the last rename in this project"),
    store_true, FIELD (undo) },
  { KILN_FLAGS_SETUP, "-k", "--kernel", N_ ("NAME"), N_ ("Run this kernel"), store_in_list,
    FIELD (kernels) },
  { KILN_FLAGS_SETUP, NULL, "--setup", N_ ("NAME"), N_ ("Run this set-up of the project"),
    store_in_list, FIELD (setups) },
  { KILN_FLAGS_LAUNCH, NULL, "--program", N_ ("NAME"),
    N_ ("Take the kernel from this program of the project"), store_string, LAUNCH_FIELD (program) },
  { KILN_FLAGS_LAUNCH, NULL, "--global", "X[,Y[,Z]]", N_ ("The number of work-items"), store_string,
    LAUNCH_FIELD (global) },
  { KILN_FLAGS_LAUNCH, NULL, "--local", "X[,Y[,Z]]", N_ ("The size of a work-group"), store_string,
    LAUNCH_FIELD (local) },
  { KILN_FLAGS_LAUNCH, NULL, "--offset", "X[,Y[,Z]]", N_ ("The first global ID"), store_string,
    LAUNCH_FIELD (offset) },
  { KILN_FLAGS_LAUNCH, NULL, "--arg", N_ ("NAME=VALUE"),
    N_ ("Give a parameter its value; repeatable"), store_in_list, LAUNCH_FIELD (args) },
  { KILN_FLAGS_SETUP, NULL, "--step", N_ ("KERNEL"),
    N_ ("Add a launch, which takes the five flags above after it"), store_step, FIELD (steps) },
  { KILN_FLAGS_SETUP, NULL, "--buffer", N_ ("NAME=VALUE"),
    N_ ("Make a buffer that lives through the run; repeatable"), store_in_list, FIELD (buffers) },
  { KILN_FLAGS_SETUP, NULL, "--rounds", "N", N_ ("Repeat the steps this often"), store_string,
    FIELD (rounds) },
  { KILN_FLAGS_SETUP, NULL, "--loop", "A[-B]", N_ ("Repeat only these steps"), store_string,
    FIELD (loop) },
  { KILN_FLAGS_SETUP, NULL, "--swap", "A,B", N_ ("Exchange these two buffers after each round"),
    store_string, FIELD (swap) },
  { KILN_FLAGS_TESTING, NULL, "--save", N_ ("NAME=PATH"),
    N_ ("Write a buffer or image to this file; repeatable"), store_in_list, FIELD (saves) },
  { KILN_FLAGS_SETUP, NULL, "--expect", N_ ("NAME=VALUE"),
    N_ ("Expect this value or file in an output; repeatable"), store_in_list,
    FIELD (expectations) },
  { KILN_FLAGS_SETUP, NULL, "--reference", N_ ("FILE"),
    N_ ("Expect what the same kernels in this source write"), store_string, FIELD (reference) },
  { KILN_FLAGS_SETUP, NULL, "--tolerance", N_ ("[NAME=]REL[,ABS]"),
    N_ ("Allow this relative and absolute difference"), store_in_list, FIELD (tolerances) },
  { KILN_FLAGS_TESTING, NULL, "--time-limit", N_ ("SECONDS"),
    N_ ("Fail if the median time is longer"), store_string, FIELD (time_limit) },
  { KILN_FLAGS_TESTING, NULL, "--repeat", "N", N_ ("Time this many launches"), store_count,
    FIELD (repeat) },
  { KILN_FLAGS_TESTING, NULL, "--check", NULL,
    N_ ("Look for races, stray accesses and unwritten values"), store_true, FIELD (check) },
  { KILN_FLAGS_TESTING, NULL, "--rates", NULL,
    N_ ("Show GB/s and GFLOP/s against the device’s peaks"), store_true, FIELD (rates) },
  { KILN_FLAGS_TESTING, NULL, "--history", NULL, N_ ("Show the times before the last changes"),
    store_true, FIELD (history) },
  { KILN_FLAGS_TUNE, NULL, "--try", N_ ("NAME=A,B,…"),
    N_ ("Try these values of a macro; repeatable"), store_in_list, FIELD (tune.tries) },
  { KILN_FLAGS_TUNE, NULL, "--where", N_ ("CONDITION"),
    N_ ("Try only the variants that meet this; repeatable"), store_in_list,
    FIELD (tune.conditions) },
  { KILN_FLAGS_TUNE, NULL, "--max-time", N_ ("SECONDS"), N_ ("Search for about this long"),
    store_seconds, FIELD (max_time) },
  { KILN_FLAGS_TUNE, NULL, "--seed", "N", N_ ("Search in another order"), store_count,
    FIELD (tune.seed) },
  { KILN_FLAGS_TUNE, "-j", "--jobs", "N", N_ ("Build this many variants at a time"), store_count,
    FIELD (jobs) },
  { KILN_FLAGS_TUNE, NULL, "--afresh", NULL, N_ ("Throw away the results of earlier sweeps"),
    store_true, FIELD (tune.afresh) },
  { KILN_FLAGS_TUNE, NULL, "--keep", N_ ("PROFILE"), N_ ("Store the winner as this profile"),
    store_string, FIELD (tune.profile) },
  { KILN_FLAGS_TUNE, NULL, "--save-setup", N_ ("NAME"),
    N_ ("Store the launch and its sweep as this set-up"), store_string, FIELD (tune.setup) },
  { KILN_FLAGS_TUNE, NULL, "--csv", N_ ("PATH"), N_ ("Write the results as CSV"), store_string,
    FIELD (tune.csv) },
  { KILN_FLAGS_TUNE, NULL, "--t4", N_ ("PATH"), N_ ("Write the results in the T4 format"),
    store_string, FIELD (tune.t4) },
  { KILN_FLAGS_GROUP, NULL, "--item", "X[,Y[,Z]]", N_ ("Model only the group of this work-item"),
    store_string, FIELD (trace.item) },
  { KILN_FLAGS_GROUP, NULL, "--in-step", "N", N_ ("Model only this step of a sequence"),
    store_count, FIELD (trace.step) },
  { KILN_FLAGS_GROUP, NULL, "--in-round", "N", N_ ("Model it in this round, counted from 0"),
    store_string, FIELD (trace.round) },
  { KILN_FLAGS_GROUP, NULL, "--record-limit", "MIB",
    N_ ("Record at most this much; the default is 256"), store_count, FIELD (trace.limit) },
  { KILN_FLAGS_TRACE, NULL, "--item", "X[,Y[,Z]]", N_ ("Follow the work-item with this global ID"),
    store_string, FIELD (trace.item) },
  { KILN_FLAGS_TRACE, NULL, "--in-step", "N", N_ ("Follow it in this step of a sequence"),
    store_count, FIELD (trace.step) },
  { KILN_FLAGS_TRACE, NULL, "--in-round", "N", N_ ("Follow it in this round, counted from 0"),
    store_string, FIELD (trace.round) },
  { KILN_FLAGS_TRACE, NULL, "--writer", N_ ("CELL"),
    N_ ("Go to the last write of a cell such as out[12]"), store_string, FIELD (trace.writer) },
  { KILN_FLAGS_TRACE, NULL, "--finding", "N", N_ ("Check the launch, and go to this finding"),
    store_count, FIELD (trace.finding) },
  { KILN_FLAGS_TRACE, NULL, "--break", N_ ("[FILE:]LINE"),
    N_ ("Stop there; “if CONDITION” may follow; repeatable"), store_in_list,
    FIELD (trace.breakpoints) },
  { KILN_FLAGS_TRACE, NULL, "--print", N_ ("EXPRESSION"), N_ ("Show this value; repeatable"),
    store_in_list, FIELD (trace.expressions) },
  { KILN_FLAGS_TRACE, NULL, "--across", N_ ("EXPRESSION"),
    N_ ("Show this value for the whole group; repeatable"), store_in_list, FIELD (trace.across) },
  { KILN_FLAGS_TRACE, NULL, "--barriers", NULL, N_ ("Show which work-items wait at which barrier"),
    store_true, FIELD (trace.barriers) },
  { KILN_FLAGS_TRACE, NULL, "--earlier-groups", NULL,
    N_ ("Run the work-groups before this one too"), store_true, FIELD (trace.earlier_groups) },
  { KILN_FLAGS_TRACE, NULL, "--record-limit", "MIB",
    N_ ("Record at most this much; the default is 64"), store_count, FIELD (trace.limit) },
  { KILN_FLAGS_TRACE, NULL, "--max-steps", "N", N_ ("Show at most this many steps"), store_count,
    FIELD (trace.max_steps) },
  { KILN_FLAGS_CAPTURE, "-o", "--output", N_ ("FOLDER"), N_ ("Write the capture into this folder"),
    store_string, FIELD (output) },
  { KILN_FLAGS_CAPTURE, "-k", "--kernel", N_ ("NAME"),
    N_ ("Keep only this kernel’s launches; repeatable"), store_in_list, FIELD (kernels) },
  { KILN_FLAGS_CAPTURE, NULL, "--launches", "A-B", N_ ("Keep only these launches, counted from 1"),
    store_string, FIELD (launches) },
  { KILN_FLAGS_CAPTURE, NULL, "--no-data", NULL, N_ ("Keep no contents of buffers or images"),
    store_true, FIELD (no_data) },
  { KILN_FLAGS_CAPTURE, NULL, "--budget", N_ ("SIZE"),
    N_ ("Keep at most this much data; the default is 1G"), store_string, FIELD (budget) },
  { KILN_FLAGS_CAPTURE, NULL, "--refuse-binaries", NULL,
    N_ ("Make the application’s cached binaries fail to load"), store_true,
    FIELD (refuse_binaries) },
  { KILN_FLAGS_CAPTURE, NULL, "--in-sandbox", NULL, N_ ("Run the command inside Kiln’s Flatpak"),
    store_true, FIELD (in_sandbox) },
  { KILN_FLAGS_MARK, "-j", "--jobs", "N", N_ ("Mark this many submissions at a time"), store_count,
    FIELD (jobs) },
  { KILN_FLAGS_MARK, NULL, "--no-check", NULL, N_ ("Judge the results only, without Oclgrind"),
    store_true, FIELD (no_check) },
  { KILN_FLAGS_MARK, NULL, "--format", "text|json|csv", N_ ("Choose the output’s format"),
    store_table_format, FIELD (format) },
  { KILN_FLAGS_SARIF, NULL, "--format", "text|json|sarif", N_ ("Choose the output’s format"),
    store_build_format, FIELD (format) },
  { KILN_FLAGS_JUNIT, NULL, "--format", "text|json|junit", N_ ("Choose the output’s format"),
    store_run_format, FIELD (format) },
  { KILN_FLAGS_OFFLINE, NULL, "--offline", NULL,
    N_ ("List the GPUs that can be built for without being here"), store_true, FIELD (offline) },
  { KILN_FLAGS_ASSEMBLY, NULL, "--sass", NULL, N_ ("Show NVIDIA’s machine code in place of PTX"),
    store_true, FIELD (sass) },
  { KILN_FLAGS_CLEAR, NULL, "--clear", NULL, N_ ("Remove every entry"), store_true, FIELD (clear) },
  { KILN_FLAGS_FORMAT, NULL, "--format", "text|json", N_ ("Choose the output’s format"),
    store_format, FIELD (format) },
  { KILN_FLAGS_VERBOSE, "-v", "--verbose", NULL, N_ ("Show every detail"), store_true,
    FIELD (verbose) },
  { KILN_FLAGS_VERSION, NULL, "--version", NULL, N_ ("Show Kiln’s version"), store_true,
    FIELD (version) },
  { EVERY_COMMAND, "-h", "--help", NULL, N_ ("Show this help"), store_true, FIELD (help) },
};

/* These take the place of a flag's description in the help of a command that has one of the @sets.
 */
static const struct
{
  KilnFlagSet sets;
  const char *name;
  const char *description;
} rewordings[] = {
  { KILN_FLAGS_ALL_PROFILES, "--profile",
    N_ ("Use this profile of the project, or “all”; repeatable") },
  { KILN_FLAGS_TESTING, "--profile", N_ ("Use this profile of the project; repeatable") },
  { KILN_FLAGS_BUILD_ONLY, "--program", N_ ("Take this program of the project; repeatable") },
  { KILN_FLAGS_TESTING, "--kernel", N_ ("Run this kernel; repeatable") },
  { KILN_FLAGS_TESTING, "--setup", N_ ("Run only this set-up of the project; repeatable") },
  { KILN_FLAGS_TUNE | KILN_FLAGS_REDUCE | KILN_FLAGS_LANGUAGE, "--device",
    N_ ("An ID, or part of a name") },
  { KILN_FLAGS_TRACE | KILN_FLAGS_GROUP, "--device",
    N_ ("Use this Oclgrind, such as that of a --host") },
};

static const char *
describe_flag (const Flag *flag, KilnFlagSet allowed)
{
  for (gsize i = 0; i < G_N_ELEMENTS (rewordings); i++)
    if ((rewordings[i].sets & allowed) != 0 && g_str_equal (rewordings[i].name, flag->name))
      return _ (rewordings[i].description);
  return _ (flag->description);
}

/* Returns the flag that @word spells as "--name", "-n" or "--name=VALUE". For the last form it also
 * sets @value. */
static const Flag *
find_flag (const char *word, KilnFlagSet sets, const char **value)
{
  for (const Flag *flag = flags; flag < flags + G_N_ELEMENTS (flags); flag++)
    {
      gsize length = strlen (flag->name);

      *value =
          strncmp (word, flag->name, length) == 0 && word[length] == '=' ? word + length + 1 : NULL;
      if ((flag->set & sets) != 0 && flag->store != NULL &&
          (*value != NULL || g_str_equal (word, flag->name) ||
           g_strcmp0 (word, flag->short_name) == 0))
        return flag;
    }
  return NULL;
}

static void *
find_field (KilnCliArguments *self, const Flag *flag)
{
  if (flag->set != KILN_FLAGS_LAUNCH)
    return G_STRUCT_MEMBER_P (self, flag->offset);
  return G_STRUCT_MEMBER_P (self->steps->len > 0 ? self->steps->pdata[self->steps->len - 1]
                                                 : &self->launch,
                            flag->offset);
}

/* A flag that holds one value would otherwise drop the first without a word. */
static gboolean
check_not_repeated (KilnCliArguments *self, const Flag *flag, const char *value, GError **error)
{
  const char *earlier = g_hash_table_lookup (self->values, find_field (self, flag));

  if (value == NULL || flag->store == store_in_list || flag->store == store_options ||
      flag->store == store_verbatim || flag->store == store_step)
    return TRUE;

  g_hash_table_insert (self->values, find_field (self, flag), (gpointer) value);
  if (earlier == NULL || g_str_equal (earlier, value))
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("%s is given twice, as “%s” and as “%s”. Give only one."), flag->name, earlier,
               value);
  return FALSE;
}

/* These functions return the number of words that they took, or 0 on an error. */

static guint
take_flag (KilnCliArguments *self,
           const Flag *flag,
           char **words,
           const char *value,
           GError **error)
{
  guint taken = 1;

  if (flag->placeholder != NULL && value == NULL)
    value = words[taken++];

  if ((flag->placeholder == NULL) != (value == NULL))
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   value == NULL ? _ ("%s needs a value.") : _ ("%s takes no value."), flag->name);
      return 0;
    }
  if (!check_not_repeated (self, flag, value, error))
    return 0;
  if ((flag->set & (KILN_FLAGS_SETUP | KILN_FLAGS_LAUNCH)) != 0 &&
      !g_strv_contains ((const char *[]){ "--kernel", "--program", NULL }, flag->name))
    self->has_launch = TRUE;
  if (flag->store (find_field (self, flag), value, error))
    return taken;

  g_prefix_error (error, "%s: ", flag->name);
  return 0;
}

static guint
take_compiler_option (KilnCliArguments *self, char **words, GError **error)
{
  guint taken = kiln_options_add_words (self->options, (const char *const *) words, NULL, error);
  guint length = kiln_options_get_length (self->options);

  if (taken == 0 || length == 0 || g_str_has_prefix (*words, "-cl-") ||
      kiln_options_get (self->options, length - 1)->kind != KILN_OPTION_OTHER)
    return taken;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION,
               _ ("There is no option “%s”. If it is meant for the driver, pass it in --options."),
               *words);
  return 0;
}

static guint
take_option (KilnCliArguments *self, char **words, KilnFlagSet allowed, GError **error)
{
  const char *value;
  const Flag *flag = find_flag (*words, allowed, &value);

  if (flag != NULL)
    return take_flag (self, flag, words, value, error);

  flag = find_flag (*words, EVERY_COMMAND, &value);
  if (flag == NULL && (allowed & KILN_FLAGS_PROGRAM) != 0 && !g_str_has_prefix (*words, "--"))
    return take_compiler_option (self, words, error);

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION,
               flag != NULL ? _ ("This command does not take “%s”.")
                            : _ ("There is no option “%s”."),
               *words);
  return 0;
}

KilnCliArguments *
kiln_cli_arguments_parse (char **words, KilnFlagSet allowed, GError **error)
{
  g_autoptr (KilnCliArguments) self = g_new0 (KilnCliArguments, 1);
  gboolean only_operands = FALSE;

  self->words = words;
  self->operands = new_list ();
  self->allowed = allowed;
  self->steps = g_ptr_array_new_null_terminated (1, launch_free, TRUE);
  for (const Flag *flag = flags; flag < flags + G_N_ELEMENTS (flags); flag++)
    if (flag->store == store_in_list && *(GPtrArray **) find_field (self, flag) == NULL)
      *(GPtrArray **) find_field (self, flag) = new_list ();
  self->values = g_hash_table_new (NULL, NULL);
  self->options = kiln_options_new ();

  for (guint taken; *words != NULL; words += taken)
    {
      taken = 1;

      /* All that follows a captured program's name is its own, even without a "--". */
      only_operands |= (allowed & KILN_FLAGS_CAPTURE) != 0 && self->operands->len > 0;
      if (only_operands || **words != '-' || g_str_equal (*words, "-"))
        g_ptr_array_add (self->operands, *words);
      else if (g_str_equal (*words, "--"))
        only_operands = TRUE;
      else if ((taken = take_option (self, words, allowed, error)) == 0)
        return NULL;
    }

  if (self->profiles->len > 1 && (allowed & (KILN_FLAGS_ALL_PROFILES | KILN_FLAGS_TESTING)) == 0)
    {
      g_set_error_literal (
          error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
          _ ("Only “build”, “run” and “asm” take several profiles. Give one profile at a time."));
      return NULL;
    }
  return g_steal_pointer (&self);
}

void
kiln_cli_arguments_free (KilnCliArguments *self)
{
  g_ptr_array_unref (self->operands);
  g_ptr_array_set_size (self->steps, 0);
  for (const Flag *flag = flags; flag < flags + G_N_ELEMENTS (flags); flag++)
    if (flag->store == store_in_list)
      g_clear_pointer ((GPtrArray **) find_field (self, flag), g_ptr_array_unref);
  g_ptr_array_unref (self->steps);
  g_hash_table_unref (self->values);
  kiln_options_free (self->options);
  g_free (self);
}

char *
kiln_cli_arguments_describe (KilnFlagSet allowed)
{
  GString *text = g_string_new (NULL);

  for (const Flag *flag = flags; flag < flags + G_N_ELEMENTS (flags); flag++)
    if ((flag->set & allowed) != 0)
      {
        g_autofree char *usage =
            g_strdup_printf ("%s%s%s %s", flag->short_name != NULL ? flag->short_name : "",
                             flag->short_name != NULL ? ", " : "", flag->name,
                             flag->placeholder != NULL ? _ (flag->placeholder) : "");

        g_string_append_printf (text, "  %s%*s %s\n", usage,
                                (int) MAX (0, 24 - g_utf8_strlen (usage, -1)), "",
                                describe_flag (flag, allowed));
      }
  return g_string_free (text, FALSE);
}
