#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/source/kiln-text.h"
#include "kiln-test-cook.h"
#include "kiln-test-judge.h"
#include "kiln-test-rig.h"

static KilnDiagnostic *
get_only_fault (KilnCooked *cooked)
{
  g_assert_cmpuint (kiln_cooked_get_faults (cooked)->len, ==, 1);
  return g_ptr_array_index (kiln_cooked_get_faults (cooked), 0);
}

static void
assert_refused (KilnTestFolder *folder, const char *text, const char *cause)
{
  g_autoptr (KilnCooked) cooked =
      kiln_test_cook (kiln_test_folder_write (folder, "main.cl", text), "");

  kiln_assert_contains (get_only_fault (cooked)->message, cause);
  g_assert_cmpuint (get_only_fault (cooked)->line, >, 0);
}

static void
test_plain_output (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *entry = kiln_test_folder_write (
      folder, "main.cl", "one\n#include \"lib/a.h\" // why\n#include \"lib/a.h\"\ntwo\n");
  const char *header =
      kiln_test_folder_write (folder, "lib/a.h", "#ifndef A\n#define A\na\n#endif\n");
  g_autoptr (KilnCooked) cooked = kiln_test_cook (entry, "");
  g_autoptr (KilnCooked) again =
      kiln_test_cook (kiln_test_folder_write (folder, "again.cl", kiln_test_get_text (cooked)), "");
  g_autoptr (GBytes) bare = kiln_cooked_dup_text_without_line_directives (cooked);
  const char *paths[] = { entry, header, NULL };

  g_assert_cmpstr (
      kiln_test_get_text (cooked), ==,
      "#line 1 \"main.cl\"\none\n// why\n#line 1 \"lib/a.h\"\n#ifndef A\n#define A\na\n#endif\n"
      "/* lib/a.h is above. */\n#line 4 \"main.cl\"\ntwo\n");
  g_assert_cmpstr (g_bytes_get_data (bare, NULL), ==,
                   "one\n// why\n#ifndef A\n#define A\na\n#endif\n/* lib/a.h is above. */\ntwo\n");
  g_assert_cmpstr (kiln_test_get_text (again), ==, kiln_test_get_text (cooked));
  g_assert_cmpstrv (kiln_cooked_get_paths (cooked), paths);
  g_assert_cmpuint (kiln_cooked_find_cooked_line (cooked, header, 3), ==, 7);
}

static KilnCooked *
cook_movable_project (KilnTestFolder *folder)
{
  const char *entry = kiln_test_folder_write (
      folder, "project/main.cl",
      "#include \"util.h\"\n#include <util.h>\n#include \"../up.h\"\n#include S(HERE/input.cl)\n"
      "#ifdef X\n#include S(HERE/no.h)\n#endif\n");
  g_autofree char *options =
      g_strdup_printf ("-I ../outside -DHERE=%s/project -DS_(x)=#x -DS(x)=S_(x)", folder->path);

  kiln_test_folder_write (folder, "project/util.h", "mine\n");
  kiln_test_folder_write (folder, "project/input.cl", "input\n");
  kiln_test_folder_write (folder, "outside/util.h", "theirs\n");
  kiln_test_folder_write (folder, "up.h", "up\n");
  return kiln_test_cook (entry, options);
}

static void
test_reproducible (void)
{
  g_autoptr (KilnTestFolder) here = kiln_test_folder_new ();
  g_autoptr (KilnTestFolder) there = kiln_test_folder_new ();
  g_autoptr (KilnCooked) cooked = cook_movable_project (here);
  g_autoptr (KilnCooked) moved = cook_movable_project (there);

  g_assert_cmpstr (kiln_test_get_text (cooked), ==, kiln_test_get_text (moved));
  kiln_assert_contains (
      kiln_test_get_text (cooked),
      "#line 1 \"util.h\"\nmine\n#line 1 \"(2)/util.h\"\ntheirs\n#line 1 \"../up.h\"");
  kiln_assert_contains (kiln_test_get_text (cooked), "#line 1 \"./input.cl\"");
}

static void
test_saved_forms (void)
{
  static const char text[] = "// größe\n#include \"a.h\"\n#define A \\\n  1\nend";
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnCooked) plain = NULL;

  kiln_test_folder_write (folder, "a.h", "header\n");
  plain = kiln_test_cook (kiln_test_folder_write (folder, "main.cl", text), "");
  kiln_assert_contains (kiln_test_get_text (plain), "header\n");

  for (KilnEncoding encoding = 0; encoding <= KILN_ENCODING_UTF16BE; encoding++)
    for (KilnLineEnd end = 0; end <= KILN_LINE_END_CR; end++)
      {
        KilnTextFormat format = { encoding, end, encoding != KILN_ENCODING_LATIN1 };
        g_autoptr (GBytes) raw = kiln_text_encode (text, &format, NULL);
        g_autoptr (KilnCooked) cooked = kiln_test_cook (
            kiln_test_folder_write_bytes (folder, "main.cl", g_bytes_get_data (raw, NULL),
                                          g_bytes_get_size (raw)),
            "");
        g_autoptr (GString) expected = g_string_new (kiln_test_get_text (plain));

        if (encoding == KILN_ENCODING_LATIN1)
          g_string_replace (expected, "// größe", "// gr\366\337e", 1);
        g_assert_cmpstr (kiln_test_get_text (cooked), ==, expected->str);
      }
}

/* A compiler looks for the bytes that the source has, so another answer would be a false "ok". */
static void
test_header_name_is_bytes (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *entry = kiln_test_folder_write (folder, "main.cl", "#include \"gr\366\337e.h\"\n");
  g_autoptr (KilnCooked) missing = NULL;
  g_autoptr (KilnCooked) found = NULL;

  kiln_test_folder_write (folder, "größe.h", "in UTF-8\n");
  missing = kiln_test_cook (entry, "");
  kiln_assert_contains (get_only_fault (missing)->message, "was not found");

  kiln_test_folder_write (folder, "gr\366\337e.h", "in Latin-1\n");
  found = kiln_test_cook (entry, "");
  kiln_assert_contains (kiln_test_get_text (found), "in Latin-1");
}

static void
test_missing_header (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *entry = kiln_test_folder_write (folder, "main.cl", "\n#include \"a.h\"\n");
  const char *header = kiln_test_folder_write (folder, "a.h", "\n\n  #include \"Lib/Weights.h\"\n");
  g_autoptr (KilnCooked) cooked = NULL;
  KilnDiagnostic *fault;

  kiln_test_folder_write (folder, "lib/weights.h", "");
  cooked = kiln_test_cook (entry, "-I extra");
  fault = get_only_fault (cooked);

  g_assert_cmpstr (fault->file, ==, header);
  g_assert_cmpuint (fault->line, ==, 3);
  g_assert_cmpuint (fault->column, ==, 12);
  g_assert_cmpuint (g_array_index (fault->included_from, KilnPlace, 0).line, ==, 2);
  kiln_assert_contains (fault->message, kiln_test_folder_get (folder, "extra"));
  kiln_assert_contains (fault->message, "Did you mean “lib/weights.h”?");

  assert_refused (folder, "#include \"lib\\wieghts.h\"\n", "Did you mean “lib/weights.h”?");
  assert_refused (folder, "#include <weights.h>\n", "/lib”, which is not an include path");
  assert_refused (folder, "#import \"a.h\"\n", "use #include");
  assert_refused (folder, "#include NAME\n", "is a -D option missing?");
}

static void
test_header_above (void)
{
  static const char *const cases[][2] = { { "#include \"a.h\"", "top" },
                                          { "#include <lib/b.h>", "top/include" } };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  kiln_test_folder_write (folder, "a.h", "");
  kiln_test_folder_write (folder, "top/a.h", "");
  kiln_test_folder_write (folder, "top/include/lib/b.h", "");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KilnCooked) cooked =
          kiln_test_cook (kiln_test_folder_write (folder, "top/src/cl/main.cl", cases[i][0]), "");
      const KilnDiagnostic *fault = get_only_fault (cooked);

      g_assert_cmpstr (fault->header_folder, ==, kiln_test_folder_get (folder, cases[i][1]));
      kiln_assert_contains (fault->message, fault->header_folder);
    }
}

static void
test_missing_forced_include (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnCooked) cooked =
      kiln_test_cook (kiln_test_folder_write (folder, "main.cl", ""), "-include no.h");

  kiln_assert_contains (get_only_fault (cooked)->message,
                        "-include: The header “no.h” was not found");
}

static void
test_broken_headers (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *binary = kiln_test_folder_write_bytes (folder, "nul.h", "a\nbc\0d", 6);
  g_autoptr (KilnCooked) cooked =
      kiln_test_cook (kiln_test_folder_write (folder, "main.cl", "#include \"nul.h\"\n"), "");

  g_assert_cmpstr (get_only_fault (cooked)->file, ==, binary);
  g_assert_cmpuint (get_only_fault (cooked)->line, ==, 2);
  g_assert_cmpuint (get_only_fault (cooked)->column, ==, 3);

  kiln_test_folder_write (folder, "comment.h", "/* open\n");
  kiln_test_folder_write (folder, "if.h", "#if 1\n");
  kiln_test_folder_write (folder, "endif.h", "#endif\n");
  assert_refused (folder, "#include \"comment.h\"\n/* */\n", "never closed");
  assert_refused (folder, "#include \"if.h\"\n#endif\n", "no #endif");
  assert_refused (folder, "#if 1\n#include \"endif.h\"\n", "no #if");
}

static void
test_limits (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autofree char *filler = g_strnfill (1 << 20, '\n');

  kiln_test_folder_write (folder, "self.h", "#include \"self.h\"\n#include \"self.h\"\n");
  assert_refused (folder, "#include \"self.h\"\n", "nested more than 200 deep");

  g_assert_no_errno (mkfifo (kiln_test_folder_get (folder, "fifo.h"), 0600));
  assert_refused (folder, "#include \"fifo.h\"\n", "not a regular file");
  assert_refused (folder, "#include \"/dev/zero\"\n", "not a regular file");

  g_assert_no_errno (
      truncate (kiln_test_folder_write (folder, "huge.h", ""), KILN_MAX_FILE_SIZE + 1));
  assert_refused (folder, "#include \"huge.h\"\n", "larger than 64 MiB");

  for (int i = 0; i < 40; i++)
    {
      g_autofree char *name = g_strdup_printf ("%d.h", i);
      g_autofree char *text =
          g_strdup_printf ("#include \"%d.h\"\n#include \"%d.h\"\n", i + 1, i + 1);

      kiln_test_folder_write (folder, name, text);
    }
  kiln_test_folder_write (folder, "40.h", "");
  assert_refused (folder, "#include \"0.h\"\n", "more than 250,000 times");
  kiln_test_folder_write (folder, "40.h", filler);
  assert_refused (folder, "#include \"0.h\"\n", "larger than 128 MiB");
}

static void
test_macro_bomb (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (GString) text = g_string_new ("#define M0 1\n");
  g_autoptr (KilnCooked) cooked = NULL;

  for (int i = 0; i < 60; i++)
    g_string_append_printf (text, "#define M%d M%d + M%d\n", i + 1, i, i);
  g_string_append (text, "#if M60\n#include \"a.h\"\n#endif\n");
  kiln_test_folder_write (folder, "a.h", "inlined\n");

  cooked = kiln_test_cook (kiln_test_folder_write (folder, "main.cl", text->str), "");
  kiln_assert_contains (kiln_test_get_text (cooked), "inlined");
}

static void
assert_cooks_to (KilnCooker *cooker, const char *entry, const char *word)
{
  g_autoptr (KilnCooked) cooked = kiln_test_cook_file (cooker, entry, NULL, NULL);

  kiln_assert_contains (kiln_test_get_text (cooked), word);
}

static void
test_edits (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autoptr (GBytes) typed = g_bytes_new_static ("typed", 5);
  const char *entry = kiln_test_folder_write (folder, "main.cl", "#include \"link.h\"\n");
  const char *header = kiln_test_folder_write (folder, "a.h", "first");
  const char *untitled = kiln_test_folder_get (folder, "Untitled");
  struct stat before;

  g_assert_no_errno (symlink ("a.h", kiln_test_folder_get (folder, "link.h")));
  assert_cooks_to (cooker, entry, "first");

  g_assert_no_errno (stat (header, &before));
  kiln_test_folder_write (folder, "a.h", "other");
  g_assert_no_errno (
      utimensat (AT_FDCWD, header, (struct timespec[]){ before.st_atim, before.st_mtim }, 0));
  assert_cooks_to (cooker, entry, "other");

  kiln_cooker_set_unsaved (cooker, header, typed);
  assert_cooks_to (cooker, entry, "typed");
  kiln_cooker_set_unsaved (cooker, header, NULL);
  assert_cooks_to (cooker, entry, "other");

  kiln_cooker_set_unsaved (cooker, untitled, typed);
  assert_cooks_to (cooker, untitled, "#line 1 \"Untitled\"\ntyped\n");
}

static KilnCooked *
cook_in_thread (const char *entry, GCancellable *cancellable, GError **error)
{
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autoptr (GAsyncResult) result = NULL;

  kiln_cooker_cook_sources_async (cooker, &(KilnSources){ (const char *[]){ entry, NULL } }, NULL,
                                  NULL, cancellable, kiln_test_store_result, &result);
  return kiln_cooker_cook_finish (cooker, kiln_test_await_result (&result), error);
}

static void
test_async (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  const char *entry = kiln_test_folder_write (folder, "main.cl", "text\n");
  g_autoptr (KilnCooked) cooked = cook_in_thread (entry, cancellable, NULL);
  g_autoptr (GError) error = NULL;

  kiln_assert_contains (kiln_test_get_text (cooked), "text");

  g_assert_null (cook_in_thread (kiln_test_folder_get (folder, "no.cl"), NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  g_clear_error (&error);

  g_cancellable_cancel (cancellable);
  g_assert_null (cook_in_thread (entry, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cooker/plain-output", test_plain_output);
  g_test_add_func ("/cooker/reproducible", test_reproducible);
  g_test_add_func ("/cooker/saved-forms", test_saved_forms);
  g_test_add_func ("/cooker/header-name-is-bytes", test_header_name_is_bytes);
  g_test_add_func ("/cooker/missing-header", test_missing_header);
  g_test_add_func ("/cooker/header-above", test_header_above);
  g_test_add_func ("/cooker/missing-forced-include", test_missing_forced_include);
  g_test_add_func ("/cooker/broken-headers", test_broken_headers);
  g_test_add_func ("/cooker/limits", test_limits);
  g_test_add_func ("/cooker/macro-bomb", test_macro_bomb);
  g_test_add_func ("/cooker/edits", test_edits);
  g_test_add_func ("/cooker/async", test_async);
  return g_test_run ();
}
