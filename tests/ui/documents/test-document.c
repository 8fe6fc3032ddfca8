#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/kiln-error.h"
#include "kiln-test-bench.h"
#include "ui/documents/kiln-buffer-update.h"

static gboolean
save (KilnDocument *document, const char *path, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_document_save_async (document, path, KILN_SAVE_CHECKED, kiln_test_store_result, &result);
  kiln_wait_until (result != NULL);
  return kiln_document_save_finish (document, result, error);
}

static void
test_keeps_format (void)
{
  static const struct
  {
    const char *name, *before, *after;
    gsize length;
  } cases[] = {
    { "latin1.h", "// \xe9 a\r\n", "// \xe9 b\r\n", 8 },
    { "bom.h", "\xef\xbb\xbf// a\r", "\xef\xbb\xbf// b\r", 8 },
    { "utf16.h",
      "\xff\xfe"
      "a\0\n\0",
      "\xff\xfe"
      "b\0\n\0",
      6 },
    { "utf16-mixed.h", "\xfe\xff\0a\0\r\0\n\0\n", "\xfe\xff\0b\0\r\0\n\0\n", 10 },
    { "no-final-newline.h", "a", "b", 1 },
    { "stray.h", "// é\xe9 a \xc3", "// é\xe9 b \xc3", 10 },
    { "bom-stray.h", "\xef\xbb\xbf\xe9 a", "\xef\xbb\xbf\xe9 b", 6 },
    { "windows-1252.h", "\x93 a \x80\x94", "\x93 b \x80\x94", 6 },
    { "mixed.h", "\r\na\n\r\r\n", "\r\nb\n\r\r\n", 7 },
  };
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *path = kiln_test_folder_write_bytes (bench->folder, cases[i].name,
                                                       cases[i].before, cases[i].length);
      KilnDocument *document = kiln_test_bench_open (bench, cases[i].name);
      g_autofree char *saved = NULL;
      gsize length;

      g_assert_false (kiln_document_is_modified (document));
      g_assert_false (gtk_text_buffer_get_can_undo (GTK_TEXT_BUFFER (document)));
      kiln_test_replace (document, "a", "b");
      g_assert_true (save (document, path, NULL));
      g_assert_false (kiln_document_is_modified (document));
      g_assert_true (g_file_get_contents (path, &saved, &length, NULL));
      g_assert_cmpmem (saved, length, cases[i].after, cases[i].length);
    }
}

static void
test_odd_bytes_survive_editing (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  const char *copy = kiln_test_bench_path (bench, "copy.h");
  g_autofree char *saved = NULL;
  KilnDocument *document;
  GtkTextIter start, end;

  kiln_test_folder_write (bench->folder, "a.h", "// x größe \xe9 y\r\n\n// \xff\r\n");
  document = kiln_test_bench_open (bench, "a.h");
  kiln_test_replace (document, "x größe", "π größe");
  kiln_test_replace (document, "y", "é");
  gtk_text_buffer_get_bounds (GTK_TEXT_BUFFER (document), &start, &end);
  gtk_text_buffer_delete_interactive (GTK_TEXT_BUFFER (document), &start, &end, TRUE);
  gtk_text_buffer_undo (GTK_TEXT_BUFFER (document));

  g_assert_true (save (document, copy, NULL));
  saved = kiln_test_dup_file (copy);
  g_assert_cmpstr (saved, ==, "// π größe \xe9 é\r\n\n// \xff\r\n");
}

static void
test_only_the_saved_text_is_unmodified (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  const char *path = kiln_test_folder_write (bench->folder, "a.h", "one two three\n");
  KilnDocument *document = kiln_test_bench_open (bench, "a.h");
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (document);

  kiln_buffer_update (buffer, "1 two three\n");
  kiln_buffer_update (buffer, "1 2 three\n");
  g_assert_true (save (document, path, NULL));
  kiln_buffer_update (buffer, "1 2 3\n");

  for (int n_edits = 2; n_edits >= 0; n_edits--)
    {
      gtk_text_buffer_undo (buffer);
      g_assert_cmpint (kiln_document_is_modified (document), ==, n_edits != 2);
    }
  for (int n_edits = 1; n_edits <= 3; n_edits++)
    {
      gtk_text_buffer_redo (buffer);
      g_assert_cmpint (kiln_document_is_modified (document), ==, n_edits != 2);
    }
}

static void
test_mixed_line_ends_count_once (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  g_autoptr (GString) text = g_string_new ("\n");
  g_autofree char *lines = NULL;
  KilnDocument *document;
  GtkTextBuffer *buffer;

  /* It is long enough to be filled in several pieces. */
  for (guint i = 0; i < 2000; i++)
    g_string_append_printf (text, "//%80u\r\n", i);
  kiln_test_folder_write (bench->folder, "a.h", text->str);
  document = kiln_test_bench_open (bench, "a.h");
  buffer = GTK_TEXT_BUFFER (document);
  g_assert_cmpint (gtk_text_buffer_get_line_count (buffer), ==, 2002);

  kiln_buffer_update (buffer, "a\nb\rc\r\n");
  kiln_buffer_update (buffer, "a\r\nb\r\nc\r\n");
  g_assert_cmpint (gtk_text_buffer_get_line_count (buffer), ==, 4);
  kiln_buffer_update (buffer, "a\nb\rc\r\n");
  g_assert_cmpint (gtk_text_buffer_get_line_count (buffer), ==, 4);
  lines = kiln_document_dup_lines (document);
  g_assert_cmpstr (lines, ==, "a\nb\nc\n");
}

static void
test_keeps_symlink_and_mode (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  const char *target = kiln_test_folder_write (bench->folder, "target.h", "old\n");
  const char *link = kiln_test_bench_path (bench, "link.h");
  g_autofree char *saved = NULL;
  KilnDocument *document;
  GStatBuf info;

  g_assert_no_errno (g_chmod (target, 0750));
  g_assert_no_errno (symlink ("target.h", link));
  document = kiln_test_bench_open (bench, "link.h");
  kiln_test_replace (document, "old", "new");
  g_assert_true (save (document, link, NULL));

  saved = kiln_test_dup_file (target);
  g_assert_cmpstr (saved, ==, "new\n");
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (g_stat (target, &info));
  g_assert_cmpint (info.st_mode & 0777, ==, 0750);
}

static void
test_keeps_hard_link (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  const char *path = kiln_test_folder_write (bench->folder, "a.h", "a long text\n");
  const char *twin = kiln_test_bench_path (bench, "twin.h");
  KilnDocument *document = kiln_test_bench_open (bench, "a.h");
  g_autofree char *saved = NULL;

  g_assert_no_errno (link (path, twin));
  kiln_test_replace (document, "long ", "");
  g_assert_true (save (document, path, NULL));
  saved = kiln_test_dup_file (twin);
  g_assert_cmpstr (saved, ==, "a text\n");
}

static void
test_read_only (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  const char *path = kiln_test_folder_write (bench->folder, "a.h", "old\n");
  KilnDocument *document = kiln_test_bench_open (bench, "a.h");
  g_autoptr (GError) error = NULL;
  g_autofree char *kept = NULL;

  g_assert_no_errno (g_chmod (path, 0444));
  kiln_test_replace (document, "old", "new");
  g_assert_false (save (document, path, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED);
  kept = kiln_test_dup_file (path);
  g_assert_cmpstr (kept, ==, "old\n");
  g_assert_true (kiln_document_is_modified (document));
}

static void
test_full_disk (gconstpointer has_hard_link)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  const char *path = kiln_test_folder_write (bench->folder, "a.h", "old\n");
  KilnDocument *document = kiln_test_bench_open (bench, "a.h");
  g_autofree char *long_text = g_strnfill (70000, '\n');
  g_autoptr (GError) error = NULL;
  g_autofree char *kept = NULL;
  struct rlimit usual;

  if (has_hard_link)
    g_assert_no_errno (link (path, kiln_test_bench_path (bench, "twin.h")));
  kiln_test_replace (document, "old", long_text);
  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 65536, usual.rlim_max }));
  save (document, path, &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));

  kept = kiln_test_dup_file (path);
  g_assert_nonnull (error);
  g_assert_cmpstr (kept, ==, "old\n");
  g_assert_true (kiln_document_is_modified (document));
}

static void
test_outgrows_encoding (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  const char *path = kiln_test_folder_write (bench->folder, "a.h", "// \xe9 \x80 x\r\n");
  KilnDocument *document = kiln_test_bench_open (bench, "a.h");
  g_autoptr (GError) error = NULL;
  g_autofree char *saved = NULL;

  kiln_test_replace (document, "x", "π");
  g_assert_false (save (document, path, &error));
  g_assert_error (error, KILN_ERROR, KILN_ERROR_ENCODING);

  kiln_document_use_utf8 (document);
  g_assert_true (save (document, path, NULL));
  saved = kiln_test_dup_file (path);
  g_assert_cmpstr (saved, ==, "// é € π\r\n");
}

static void
test_typing_during_save (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  KilnDocument *document = kiln_test_bench_open (bench, "lib/inner.h");
  g_autoptr (GAsyncResult) result = NULL;

  kiln_document_save_async (document, kiln_document_get_path (document), KILN_SAVE_CHECKED,
                            kiln_test_store_result, &result);
  kiln_test_replace (document, "", "// late\n");
  kiln_wait_until (result != NULL);
  g_assert_true (kiln_document_save_finish (document, result, NULL));
  g_assert_true (kiln_document_is_modified (document));
}

static void
test_save_as_moves_program (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  KilnDocument *document = kiln_opener_open_untitled (bench->opener);
  const char *path = kiln_test_bench_path (bench, "new.cl");

  kiln_test_replace (document, "", "#include \"lib/inner.h\"\nkernel void k(void) {}\n");
  kiln_test_bench_settle (bench);
  g_assert_cmpint (kiln_test_bench_get_build (bench)->status, ==, KILN_BUILD_FAILED);

  g_assert_true (save (document, path, NULL));
  kiln_test_bench_settle (bench);
  g_assert_false (kiln_document_is_untitled (document));
  g_assert_cmpstr (kiln_program_get_entry (kiln_test_bench_get_program (bench)), ==, path);
  g_assert_cmpint (kiln_test_bench_get_build (bench)->status, ==, KILN_BUILD_OK);
}

/* The document keeps a copy of its text, which must never part from the buffer's. */
static void
test_text_follows_edits (void)
{
  static const char *const pieces[] = { "a", "é", "\n", "\r\n", "日本", "😀", "\u2029", "int x;" };
  g_autoptr (KilnDocument) document = kiln_document_new ("/any.cl", TRUE, NULL);
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);
  g_autofree char *long_piece = g_strnfill (9000, 'x');
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (document);

  for (guint i = 0; i < 2000; i++)
    {
      int offset = g_rand_int_range (rand, 0, gtk_text_buffer_get_char_count (buffer) + 1);
      int choice = g_rand_int_range (rand, 0, 100);
      g_autofree char *ours = NULL;
      g_autofree char *theirs = NULL;
      GtkTextIter start, end;

      gtk_text_buffer_get_iter_at_offset (buffer, &start, offset);
      gtk_text_buffer_get_iter_at_offset (buffer, &end,
                                          MAX (0, offset + g_rand_int_range (rand, -9, 9)));
      if (i % 500 == 250)
        gtk_text_buffer_insert (buffer, &start, long_piece, -1);
      else if (i % 500 == 400)
        gtk_text_buffer_set_text (buffer, "ß", -1);
      else if (choice < 70)
        gtk_text_buffer_insert (buffer, &start, pieces[choice % G_N_ELEMENTS (pieces)], -1);
      else if (choice < 90)
        gtk_text_buffer_delete (buffer, &start, &end);
      else if (gtk_text_buffer_get_can_undo (buffer))
        gtk_text_buffer_undo (buffer);

      ours = kiln_document_dup_text (document);
      theirs = kiln_test_dup_text (buffer);
      g_assert_cmpstr (ours, ==, theirs);
    }
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/document/keeps-format", test_keeps_format);
  g_test_add_func ("/document/odd-bytes-survive-editing", test_odd_bytes_survive_editing);
  g_test_add_func ("/document/only-the-saved-text-is-unmodified",
                   test_only_the_saved_text_is_unmodified);
  g_test_add_func ("/document/mixed-line-ends-count-once", test_mixed_line_ends_count_once);
  g_test_add_func ("/document/keeps-symlink-and-mode", test_keeps_symlink_and_mode);
  g_test_add_func ("/document/keeps-hard-link", test_keeps_hard_link);
  g_test_add_func ("/document/read-only", test_read_only);
  g_test_add_data_func ("/document/full-disk", GINT_TO_POINTER (FALSE), test_full_disk);
  g_test_add_data_func ("/document/full-disk-with-hard-link", GINT_TO_POINTER (TRUE),
                        test_full_disk);
  g_test_add_func ("/document/outgrows-encoding", test_outgrows_encoding);
  g_test_add_func ("/document/typing-during-save", test_typing_during_save);
  g_test_add_func ("/document/save-as-moves-program", test_save_as_moves_program);
  g_test_add_func ("/document/text-follows-edits", test_text_follows_edits);
  return g_test_run ();
}
