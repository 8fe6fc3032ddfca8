#include <glib/gstdio.h>
#include <string.h>

#include "core/cook/kiln-cooker.h"
#include "core/project/kiln-project.h"
#include "engine/capture/kiln-capture-request.h"
#include "engine/capture/kiln-conversion.h"
#include "kiln-test-run.h"

#define SOURCE "00000000000000000000000000000001"
#define BEFORE "00000000000000000000000000000002"
#define AFTER "00000000000000000000000000000003"
#define HEADER "00000000000000000000000000000004"

#define PROCESS                                                                                    \
  "process version=1 number=1 pid=1 program=/usr/bin/app\n"                                        \
  "device device=1 name=GPU vendor=V version=3 driver=1 type=4 platform=P\n"
#define BUILD_WITH(number, fields)                                                                 \
  "build build=" number " step=build origin=source devices=1 source=" SOURCE " " fields "\n"       \
  "built build=" number " error=0 nanoseconds=5\n"
#define BUILD(number) BUILD_WITH (number, "options=-DN%3D4")
#define BEGIN_LAUNCH(number, build)                                                                \
  "launch launch=" number " build=" build " kernel=k device=1 global=4 arguments=1 memories=1\n"   \
  "memory launch=" number " memory=0 kind=buffer object=1 start=0 size=4 writable=1\n"             \
  "argument launch=" number " index=0 kind=memory memory=0 offset=0 size=4\n"                      \
  "before launch=" number " memory=0 blob=" BEFORE "\n"
#define LAUNCH(number, build)                                                                      \
  BEGIN_LAUNCH (number, build)                                                                     \
  "after launch=" number " memory=0 blob=" AFTER "\n"                                              \
  "done launch=" number " status=0 nanoseconds=7\n"

typedef struct
{
  KilnTestFolder *folder;
  KilnRecording *recording;
  KilnCaptureSummary *summary;
  KilnProject *project;
} Shot;

static void
shot_clear (Shot *self)
{
  g_clear_object (&self->project);
  g_clear_pointer (&self->summary, kiln_capture_summary_free);
  kiln_recording_free (self->recording);
  kiln_test_folder_free (self->folder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Shot, shot_clear)

static void
write_blob (Shot *self, const char *blob, const char *text)
{
  g_autofree char *name = g_strconcat ("shot/raw-record/blobs/", blob, NULL);

  kiln_test_folder_write (self->folder, name, text);
}

static Shot
begin (const char *source)
{
  g_autoptr (GError) error = NULL;
  Shot shot = { kiln_test_folder_new () };

  shot.recording =
      kiln_recording_create (kiln_test_folder_get (shot.folder, "shot"), "app", &error);
  g_assert_no_error (error);
  write_blob (&shot, SOURCE, source);
  write_blob (&shot, BEFORE, "abcd");
  write_blob (&shot, AFTER, "efgh");
  return shot;
}

/* Whatever the journal says, a project that is written must open. */
static void
convert (Shot *self, const char *journal)
{
  g_autoptr (GError) error = NULL;

  kiln_test_folder_write (self->folder, "shot/raw-record/1.journal", journal);
  self->summary = kiln_recording_convert (self->recording, NULL, &error);
  g_assert_no_error (error);
  g_assert_false (g_file_test (self->recording->path, G_FILE_TEST_EXISTS));
  if (self->summary->project == NULL)
    return;

  self->project = kiln_project_load (self->summary->project, &error);
  g_assert_no_error (error);
  kiln_project_check (self->project, &error);
  g_assert_no_error (error);
}

static char *
read_file (Shot *self, const char *name)
{
  g_autofree char *path = g_build_filename (self->recording->folder, name, NULL);
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static void
expect_in_file (Shot *self, const char *name, const char *part)
{
  g_autofree char *text = read_file (self, name);

  kiln_assert_contains (text, part);
}

static const KilnRecordedLaunch *
get_launch (Shot *self, guint index)
{
  return kiln_project_get_capture (self->project)->launches->pdata[index];
}

static void
test_processes_interleave (void)
{
  g_auto (Shot) shot = begin (KILN_TEST_KERNEL);
  g_auto (GStrv) setups = NULL;

  kiln_test_folder_write (shot.folder, "shot/raw-record/0.journal",
                          "process version=1 number=2 pid=2\n" LAUNCH ("2", "1") BUILD ("2")
                              LAUNCH ("10", "2"));
  convert (&shot, PROCESS BUILD ("1") LAUNCH ("1", "1") LAUNCH ("3", "1"));

  setups = kiln_project_dup_setups (shot.project);
  g_assert_cmpstrv (setups, ((const char *[]){ "1-k", "2-k", "3-k", "10-k", NULL }));
  g_assert_cmpuint (shot.summary->processes, ==, 2);
  g_assert_cmpuint (shot.summary->builds, ==, 1);
  g_assert_cmpuint (shot.summary->data_size, ==, 8);
  g_assert_cmpuint (kiln_test_count_files (kiln_test_folder_get (shot.folder, "shot/data")), ==, 2);
}

static void
test_binary_of_known_source (void)
{
  g_auto (Shot) shot = begin (KILN_TEST_KERNEL);

  convert (&shot,
           PROCESS BUILD ("1") "binary build=1 hash=ab\n"
                               "build build=2 origin=binary devices=1 binaries=ab\n"
                               "built build=2 error=0\n"
                               "build build=3 origin=binary devices=1 binaries=cd\n"
                               "built build=3 error=0\n" LAUNCH ("1", "2") LAUNCH ("2", "3"));

  g_assert_cmpuint (shot.summary->builds, ==, 1);
  g_assert_cmpuint (shot.summary->launches, ==, 1);
  g_assert_cmpstr (get_launch (&shot, 0)->program, ==, "1-fill");
  g_assert_cmpstr (((KilnCaptureNote *) shot.summary->advice->pdata[0])->id, ==, "cached-binaries");
}

static void
test_damaged_data (void)
{
  g_auto (Shot) shot = begin (KILN_TEST_KERNEL);

  write_blob (&shot, AFTER, "ef");
  convert (&shot, PROCESS BUILD ("1") LAUNCH ("1", "1") BEGIN_LAUNCH ("2", "1"));

  g_assert_cmpint (get_launch (&shot, 0)->missing_outputs, ==, KILN_GAP_UNREADABLE);
  g_assert_cmpint (get_launch (&shot, 1)->missing_outputs, ==, KILN_GAP_ENDED);
  g_assert_cmpstr (shot.summary->unfinished_launch, ==, "2-k");
}

static void
test_bad_option (void)
{
  g_auto (Shot) shot = begin (KILN_TEST_KERNEL);

  convert (&shot, PROCESS BUILD_WITH ("1", "options=-DA%20-D%201B%20-odd"));
  expect_in_file (&shot, "capture.kiln", "\nOptions=-DA -odd\n");
  expect_in_file (&shot, "README.md", "without them: -D 1B\n");
  expect_in_file (&shot, "README.md", "capture.kiln --trust\n");
}

/* Cooks the first program after the application's own files have gone. */
static char *
cook_alone (Shot *self)
{
  const KilnRecipe *recipe = kiln_project_get_recipes (self->project)->pdata[0];
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autoptr (KilnCooked) cooked = NULL;
  GBytes *text;

  g_assert_no_errno (g_rename (kiln_test_folder_get (self->folder, "app"),
                               kiln_test_folder_get (self->folder, "gone")));
  cooked =
      kiln_cooker_cook_sources (cooker, &(KilnSources){ (const char *const *) recipe->sources },
                                self->recording->folder, recipe->options, NULL, NULL);
  g_assert_cmpuint (kiln_cooked_get_faults (cooked)->len, ==, 0);
  text = kiln_cooked_get_text (cooked);
  return g_strndup (g_bytes_get_data (text, NULL), g_bytes_get_size (text));
}

static char *
expand (Shot *self, const char *text)
{
  GString *expanded = g_string_new (text);

  g_string_replace (expanded, "APP", kiln_test_folder_get (self->folder, "app"), 0);
  return g_string_free (expanded, FALSE);
}

static void
test_headers (void)
{
  static const struct
  {
    const char *source;
    const char *options;
    const char *entry;
  } cases[] = {
    { "#include \"inc/a.h\"\n", "", "source.cl" },
    { "#include <a.h>\n", "-I%20inc", "source.cl" },
    { "#include \"../inc/a.h\"\n", "-IAPP/other", "source.cl" },
    { "#include \"APP/inc/a.h\"\n", "", "source.cl" },
    { "", "-include%20inc/a.h", "source.cl" },
    { "#define S(x) #x\n#define Q(x) S(x)\n#include Q(P/a.h)\n", "-DP%3DAPP/inc", "source.cl" },
    { "#define H \"APP/inc/a.h\"\n#include H\n", "", "cooked.cl" },
    { "#include \"link/a.h\"\n", "", "cooked.cl" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Shot) shot = begin ("");
      g_autofree char *pattern = g_strdup_printf (
          PROCESS BUILD_WITH ("1", "folder=APP options=%s") "header build=1 blob=" HEADER
                                                            " path=APP/inc/../b.h\n",
          cases[i].options);
      g_autofree char *journal = expand (&shot, pattern);
      g_autofree char *source = expand (&shot, cases[i].source);
      g_autofree char *cooked = NULL;

      g_test_message ("%s", source);
      kiln_test_folder_write (shot.folder, "app/inc/a.h", "#include \"../b.h\"\n");
      kiln_test_folder_write (shot.folder, "app/b.h", "int as_it_is_now;\n");
      kiln_test_folder_write (shot.folder, "app/other/unused.h", "");
      g_assert_no_errno (symlink ("inc", kiln_test_folder_get (shot.folder, "app/link")));
      write_blob (&shot, SOURCE, source);
      write_blob (&shot, HEADER, "int as_it_was;\n");
      convert (&shot, journal);

      cooked = cook_alone (&shot);
      kiln_assert_contains (cooked, "as_it_was");
      expect_in_file (&shot, "capture.kiln", cases[i].entry);
    }
}

static void
test_private_header (void)
{
  g_auto (Shot) shot = begin ("#include \"../keys/token\"\n");
  g_autofree char *journal = expand (
      &shot,
      PROCESS BUILD_WITH ("1", "folder=APP") "header build=1 blob=" HEADER
                                             " path=APP/../keys/token\n"
                                             "log build=1 device=1 status=-2 blob=" AFTER "\n");

  write_blob (&shot, HEADER, "hunter2");
  write_blob (&shot, AFTER, "../keys/token:1:1: error: unknown type name 'hunter2'");
  convert (&shot, journal);
  kiln_test_expect (shot.folder, 1, "grep -r hunter2 shot", "");
  expect_in_file (&shot, "README.md", "/keys/token\n");
}

static void
test_final_zeros (void)
{
  g_auto (Shot) shot = begin ("");
  g_autofree char *source = NULL;

  kiln_test_folder_write_bytes (shot.folder, "shot/raw-record/blobs/" SOURCE, "ab\0cd\0", 6);
  convert (&shot, PROCESS BUILD_WITH ("1", "lengths=3,3"));
  source = read_file (&shot, "programs/1-program/source.cl");
  g_assert_cmpstr (source, ==, "abcd");
}

static char *
damage (const char *journal, GRand *random)
{
  static const char *const scraps[] = {
    "\n", " ", "=", "%", "%0a", "%ff", "%5d", "-1", "0", "99999999999999999999", "../", ",", "\xff",
  };
  GString *text = g_string_new (journal);

  for (int n = g_rand_int_range (random, 1, 8); n > 0; n--)
    {
      int at = g_rand_int_range (random, 0, (int) text->len);
      const char *value = strchr (text->str + at, '=');

      if (g_rand_boolean (random))
        g_string_erase (text, at, g_rand_int_range (random, 0, MIN (30, (int) text->len - at)));
      else
        g_string_insert (text, value != NULL ? value + 1 - text->str : at,
                         scraps[g_rand_int_range (random, 0, G_N_ELEMENTS (scraps))]);
    }
  return g_string_free (text, FALSE);
}

/* A launch expects something exactly if it says that it lacks nothing. */
static void
check_launches (Shot *shot)
{
  for (guint i = 0; i < shot->summary->launches; i++)
    {
      const KilnRecordedLaunch *launch = get_launch (shot, i);
      g_autoptr (KilnSetup) setup = kiln_project_dup_setup (shot->project, launch->setup, NULL);
      g_autofree char *gap = kiln_recorded_launch_describe_gap (launch);

      g_assert_nonnull (setup);
      g_assert_cmpuint (setup->expectations->len, ==, gap == NULL);
    }
}

static void
test_damaged_journals (void)
{
  static const char journal[] = PROCESS BUILD ("1") BUILD_WITH (
      "2", "lengths=1,2 folder=/none") "header build=2 blob=" AFTER " name=a.h\n"
                                       "log build=2 device=1 status=-2 blob=" BEFORE "\n"
                                       "build build=3 origin=link devices=1 inputs=2\n"
                                       "parameter build=1 kernel=k index=0 name=out\n" LAUNCH (
                                           "1", "1") LAUNCH ("2", "3") BEGIN_LAUNCH ("3", "1");
  g_autoptr (GRand) random = g_rand_new_with_seed (15);

  for (guint round = 0; round < (g_test_thorough () ? 20000 : 150); round++)
    {
      g_auto (Shot) shot = begin (KILN_TEST_KERNEL);
      g_autofree char *damaged = damage (journal, random);

      convert (&shot, damaged);
      check_launches (&shot);
    }
}

static void
test_request (void)
{
  static const char *const bad_ranges[] = { "", "-", "0-3", "5-2", "1-2-3", "a", "1,2" };
  static const char *const bad_sizes[] = { "", "0", "-1G", "1,5G", "2X", "99999999999T" };
  g_autoptr (KilnCaptureRequest) request = kiln_capture_request_new ();

  g_assert_true (kiln_capture_request_parse_launches (request, "3 – 7", NULL));
  g_assert_true (request->first_launch == 3 && request->last_launch == 7);
  g_assert_true (kiln_capture_request_parse_launches (request, "5", NULL));
  g_assert_true (request->first_launch == 5 && request->last_launch == 5);
  g_assert_true (kiln_capture_request_parse_launches (request, "9-", NULL));
  g_assert_true (request->first_launch == 9 && request->last_launch == 0);
  for (gsize i = 0; i < G_N_ELEMENTS (bad_ranges); i++)
    g_assert_false (kiln_capture_request_parse_launches (request, bad_ranges[i], NULL));

  g_assert_true (kiln_capture_request_parse_budget (request, "1.5\u00a0GB", NULL));
  g_assert_cmpuint (request->budget, ==, 1500000000);
  g_assert_true (kiln_capture_request_parse_budget (request, "2KiB", NULL));
  g_assert_cmpuint (request->budget, ==, 2048);
  g_assert_true (kiln_capture_request_parse_budget (request, "3", NULL));
  g_assert_cmpuint (request->budget, ==, 3000000);
  for (gsize i = 0; i < G_N_ELEMENTS (bad_sizes); i++)
    g_assert_false (kiln_capture_request_parse_budget (request, bad_sizes[i], NULL));

  g_assert_true (kiln_capture_request_parse_command (request, "A=1 app 'b c' D=2 '|'x", NULL));
  g_assert_cmpstrv (request->variables, ((const char *[]){ "A=1", NULL }));
  g_assert_cmpstrv (request->command, ((const char *[]){ "app", "b c", "D=2", "|x", NULL }));
  g_assert_false (kiln_capture_request_parse_command (request, "A=1", NULL));
  g_assert_false (kiln_capture_request_parse_command (request, "", NULL));
  g_assert_true (kiln_capture_request_parse_command (request, "app \"it's *\" \\$A", NULL));
  g_assert_cmpstrv (request->command, ((const char *[]){ "app", "it's *", "$A", NULL }));
  g_assert_true (kiln_capture_request_parse_command (request, "~/app", NULL));
  g_assert_true (g_str_has_prefix (request->command[0], g_get_home_dir ()));
  for (const char **text = (const char *[]){ "app >log", "A=$(b c) app", "app \"it's $A\"", NULL };
       *text != NULL; text++)
    {
      g_assert_true (kiln_capture_request_parse_command (request, *text, NULL));
      g_assert_cmpstrv (request->command, ((const char *[]){ "sh", "-c", *text, NULL }));
    }
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/conversion/processes-interleave", test_processes_interleave);
  g_test_add_func ("/conversion/binary-of-known-source", test_binary_of_known_source);
  g_test_add_func ("/conversion/damaged-data", test_damaged_data);
  g_test_add_func ("/conversion/bad-option", test_bad_option);
  g_test_add_func ("/conversion/headers", test_headers);
  g_test_add_func ("/conversion/private-header", test_private_header);
  g_test_add_func ("/conversion/final-zeros", test_final_zeros);
  g_test_add_func ("/conversion/damaged-journals", test_damaged_journals);
  g_test_add_func ("/conversion/request", test_request);
  return g_test_run ();
}
