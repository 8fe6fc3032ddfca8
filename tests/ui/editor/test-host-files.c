#include "kiln-test-window.h"
#include "ui/base/kiln-highlighting.h"
#include "ui/editor/kiln-comment.h"

#define HOST                                                                                       \
  "greeting = \"float é\"\n"                                                                      \
  "source = \"\"\"\n"                                                                              \
  "kernel void f(global float *x) // remark\n"                                                     \
  "{ x[0] = 1; }\"\"\"\n"                                                                          \
  "other = 'é'; tiny = \"\\tkernel void g(global int *y)\\n{ }\"\n"

static GtkTextBuffer *
open_file (KilnTestWindow *ui, const char *name, const char *text)
{
  kiln_test_folder_write (ui->bench->folder, name, text);
  kiln_test_bench_open (ui->bench, name);
  return gtk_text_view_get_buffer (kiln_test_window_get_view (ui));
}

static GtkTextIter
find (GtkTextBuffer *buffer, const char *text)
{
  GtkTextIter start, found, end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_source_buffer_ensure_highlight (GTK_SOURCE_BUFFER (buffer), &start, &end);
  g_assert_true (gtk_text_iter_forward_search (&start, text, 0, &found, NULL, NULL));
  return found;
}

static gboolean
is_host_code (GtkTextBuffer *buffer, const char *text)
{
  GtkTextIter iter = find (buffer, text);

  return kiln_highlighting_is_host_code (&iter);
}

static gboolean
is_prose (GtkTextBuffer *buffer, const char *text)
{
  GtkTextIter iter = find (buffer, text);

  return kiln_highlighting_is_prose (&iter);
}

static guint
get_color (GtkTextBuffer *buffer, const char *text)
{
  GtkTextIter iter = find (buffer, text);
  g_autoptr (GSList) tags = gtk_text_iter_get_tags (&iter);
  guint hash = 0;

  for (GSList *tag = tags; tag != NULL; tag = tag->next)
    {
      g_autoptr (GdkRGBA) color = NULL;
      gboolean is_set;

      g_object_get (tag->data, "foreground-set", &is_set, "foreground-rgba", &color, NULL);
      if (is_set)
        hash = gdk_rgba_hash (color);
    }
  return hash;
}

static void
test_highlighting (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  GtkTextBuffer *plain = open_file (ui, "plain.cl", "kernel void f(global float *x) // remark\n");
  guint keyword = get_color (plain, "global"), comment = get_color (plain, "remark");
  GtkTextBuffer *buffer = open_file (ui, "host.py", HOST);
  GtkTextIter iter;

  kiln_wait_until (is_host_code (buffer, "greeting") && !is_host_code (buffer, "global int"));
  g_assert_cmpuint (keyword, !=, comment);
  g_assert_cmpuint (get_color (buffer, "global float"), ==, keyword);
  g_assert_cmpuint (get_color (buffer, "global int"), ==, keyword);
  g_assert_cmpuint (get_color (buffer, "remark"), ==, comment);
  g_assert_cmpuint (get_color (buffer, "x[0]"), !=, get_color (buffer, "float é"));
  g_assert_true (is_prose (buffer, "float é"));
  g_assert_true (is_prose (buffer, "remark"));
  g_assert_false (is_prose (buffer, "x[0]"));
  g_assert_true (is_host_code (buffer, "\\tkernel"));
  g_assert_false (is_host_code (buffer, "kernel void g"));

  iter = find (buffer, "float é");
  gtk_text_buffer_insert (buffer, &iter, "kernel void h(global char *z) {} ", -1);
  kiln_wait_until (get_color (buffer, "global char") == keyword);

  iter = find (buffer, "ernel void g");
  gtk_text_buffer_insert (buffer, &iter, "-", -1);
  kiln_wait_until (is_host_code (buffer, "global int"));
}

static void
test_comments (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  GtkTextBuffer *buffer = open_file (ui, "host.py", HOST);
  g_autofree char *text = NULL;

  kiln_wait_until (is_host_code (buffer, "greeting") && !is_host_code (buffer, "x[0]"));
  for (const char *const *word = (const char *[]){ "greeting", "x[0]", NULL }; *word != NULL;
       word++)
    {
      GtkTextIter iter = find (buffer, *word);

      gtk_text_buffer_place_cursor (buffer, &iter);
      kiln_comment_toggle (buffer);
    }

  text = kiln_test_dup_text (buffer);
  g_assert_true (g_str_has_prefix (text, "# greeting"));
  kiln_assert_contains (text, "\n// { x[0]");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/host-files/highlighting", test_highlighting);
  g_test_add_func ("/host-files/comments", test_comments);
  return g_test_run ();
}
