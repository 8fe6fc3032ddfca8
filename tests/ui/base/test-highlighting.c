#include "kiln-test-bench.h"
#include "ui/base/kiln-highlighting.h"

/* Names in clang's headers that are not the language's. */
#define INTERNAL                                                                                   \
  "^(_OPENCL_|__(cnfn|conv|half|ovld|purefn|opencl_subgroup_builtins)$|(defined|deprecated|ext_vector_type|format)$)"

static char *
read_clang_headers (void)
{
  g_autofree char *folder = NULL;
  GString *text = g_string_new (NULL);

  g_assert_true (g_spawn_command_line_sync (KILN_TEST_CLANG " -print-resource-dir", &folder, NULL,
                                            NULL, NULL));
  for (const char *const *name = (const char *[]){ "opencl-c-base.h", "opencl-c.h", NULL };
       *name != NULL; name++)
    {
      g_autofree char *path = g_build_filename (g_strstrip (folder), "include", *name, NULL);
      g_autofree char *contents = kiln_test_dup_file (path);

      g_string_append (text, contents);
    }
  return g_string_free (text, FALSE);
}

static const char *const styles[] = { "builtin", "constant", "qualifier", "type" };

/* Its scheme tells the styles apart by their size. */
static GtkSourceBuffer *
create_buffer (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (GtkSourceStyleSchemeManager) schemes = gtk_source_style_scheme_manager_new ();
  g_autoptr (GString) scheme = g_string_new ("<style-scheme id='t' name='t' version='1.0'>");
  GtkSourceBuffer *buffer = gtk_source_buffer_new (NULL);
  g_autofree char *directory = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (styles); i++)
    g_string_append_printf (scheme, "<style name='clkiln:%s' scale='%zu'/>", styles[i], i + 2);
  g_string_append (scheme, "</style-scheme>");
  directory = g_path_get_dirname (kiln_test_folder_write (folder, "t.xml", scheme->str));
  gtk_source_style_scheme_manager_prepend_search_path (schemes, directory);

  kiln_highlighting_apply (buffer);
  gtk_source_buffer_set_style_scheme (buffer,
                                      gtk_source_style_scheme_manager_get_scheme (schemes, "t"));
  return buffer;
}

/* The style that the highlighter gives the whole of @word, or "". */
static const char *
classify (GtkSourceBuffer *buffer, const char *word)
{
  g_autoptr (GSList) tags = NULL;
  GtkTextIter start, end;

  gtk_text_buffer_set_text (GTK_TEXT_BUFFER (buffer), word, -1);
  gtk_text_buffer_get_bounds (GTK_TEXT_BUFFER (buffer), &start, &end);
  gtk_source_buffer_ensure_highlight (buffer, &start, &end);

  tags = gtk_text_iter_get_tags (&start);
  for (GSList *link = tags; link != NULL; link = link->next)
    {
      double scale;

      g_object_get (link->data, "scale", &scale, NULL);
      if (scale >= 2 && gtk_text_iter_ends_tag (&end, link->data))
        return styles[(int) scale - 2];
    }
  return "";
}

static void
test_clang_names (void)
{
  /* Comments and conditions match with no name; the rest are macros, functions, types and
   * enumerators. */
  g_autoptr (GRegex) declarations = g_regex_new (
      "/\\*(?s:.*?)\\*/|//.*|^[ \\t]*#[ \\t]*(?|define[ \\t]+(\\w+)(?:.*\\\\\\n)*.*|.*())",
      G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr (GRegex) others = g_regex_new (
      "\\b(?|([a-z]\\w*)\\s*\\(|(\\w+) __attribute__\\(\\(ext_vector|(memory_\\w+) =|typedef [^;{]* (\\w+);)",
      G_REGEX_RAW, 0, NULL);
  g_autofree char *headers = read_clang_headers ();
  g_autofree char *code = g_regex_replace_literal (declarations, headers, -1, 0, "", 0, NULL);
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GtkSourceBuffer) buffer = create_buffer ();
  g_autoptr (GString) missed = g_string_new (NULL);
  const struct
  {
    GRegex *regex;
    const char *text;
  } searches[] = { { declarations, headers }, { others, code } };
  GHashTableIter iter;
  gpointer name;

  for (gsize i = 0; i < G_N_ELEMENTS (searches); i++)
    {
      g_autoptr (GMatchInfo) match = NULL;

      for (g_regex_match (searches[i].regex, searches[i].text, 0, &match);
           g_match_info_matches (match); g_match_info_next (match, NULL))
        if (g_match_info_get_match_count (match) > 1)
          g_hash_table_add (names, g_match_info_fetch (match, 1));
    }
  g_hash_table_remove (names, "");
  g_test_message ("%u names", g_hash_table_size (names));
  g_assert_cmpuint (g_hash_table_size (names), >, 1500);

  for (g_hash_table_iter_init (&iter, names); g_hash_table_iter_next (&iter, &name, NULL);)
    if (*classify (buffer, name) == '\0' && !g_regex_match_simple (INTERNAL, name, 0, 0))
      g_string_append_printf (missed, "%s ", (char *) name);
  g_assert_cmpstr (missed->str, ==, "");
}

/* What clang knows by itself, and so has in no header; and words that only look built in. */
static void
test_other_words (void)
{
  static const char *const rows[][2] = {
    { "generic", "qualifier" },
    { "__read_write", "qualifier" },
    { "pipe", "qualifier" },
    { "image2d_array_depth_t", "type" },
    { "atomic_size_t", "type" },
    { "sampler_t", "type" },
    { "enqueue_kernel", "builtin" },
    { "work_group_commit_read_pipe", "builtin" },
    { "to_global", "builtin" },
    { "CL_VERSION_3_0", "constant" },
    { "float5", "" },
    { "my_sin", "" },
    { "sinful", "" },
    { "// sin", "" },
  };
  g_autoptr (GtkSourceBuffer) buffer = create_buffer ();

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    g_assert_cmpstr (classify (buffer, rows[i][0]), ==, rows[i][1]);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/highlighting/clang-names", test_clang_names);
  g_test_add_func ("/highlighting/other-words", test_other_words);
  return g_test_run ();
}
