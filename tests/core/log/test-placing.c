/* The logs are written for these tests, and their right places are model-labelled. */

#include <string.h>

#include "core/log/kiln-code-text.h"
#include "core/log/kiln-explanation.h"
#include "core/log/kiln-hints.h"

#define GAIN "error: use of undeclared identifier 'gain'\n"
#define TWICE "warning: w\n  sum += weight;\n  ^\n"

static const char *const files[][2] = {
  { "/p/main.cl", "#include \"util/math.h\"\n"
                  "kernel void k (global float *out)\n"
                  "{\n"
                  "  sum += weight;\n"
                  "#include \"io/math.h\"\n"
                  "\tout[0] = gain * 2; // louder\n"
                  "  sum += weight;\n"
                  "}\n" },
  { "/p/util/math.h", "/* This was:\n"
                      "  float y = gain + x;\n"
                      "*/\n"
                      "float lift (float x) {\n"
                      "  float y = gain + x;\n"
                      "  sum += weight;\n"
                      "#if 0\n"
                      "  return y;\n"
                      "#endif\n"
                      "  return y; }\n" },
  { "/p/io/math.h", "int count; // of pixels\nint count; // of rows\n" },
  { "/p/host.py", "import sys\ntext = (\"kernel void h (void) {\\n\"\n  \"  tally = 1; }\\n\")\n" },
};

static KilnExplanation *
place (const char *log, GPtrArray *texts)
{
  g_autoptr (GBytes) bytes = g_bytes_new (log, strlen (log));
  KilnExplanation *explanation = kiln_explanation_new (bytes, NULL, NULL, NULL);

  kiln_explanation_place (explanation, texts, TRUE);
  return explanation;
}

static GPtrArray *
texts_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_code_text_free);
}

static void
add_text (GPtrArray *texts, const char *path, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  kiln_code_texts_add_file (texts, path, bytes);
}

static void
append_place (GString *summary, const KilnDiagnostic *diagnostic)
{
  g_string_append_printf (summary, " %s:%u", diagnostic->place.path + strlen ("/p/"),
                          diagnostic->place.line);
}

static char *
summarize (const KilnExplanation *explanation)
{
  GString *summary = g_string_new (NULL);

  for (guint i = 0; i < explanation->diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = explanation->diagnostics->pdata[i];

      g_string_append (summary, i > 0 ? "; " : "");
      g_string_append (summary, diagnostic->place.path != NULL ? diagnostic->placed_by : "?");
      if (diagnostic->place.path != NULL)
        {
          append_place (summary, diagnostic);
          g_string_append_printf (summary, ":%u", diagnostic->column);
        }
      for (guint j = 0; diagnostic->candidates != NULL && j < diagnostic->candidates->len; j++)
        append_place (summary, diagnostic->candidates->pdata[j]);
    }
  if (kiln_hint_array_has (explanation->hints, "not-in-program"))
    g_string_append (summary, " (lacking)");
  return g_string_free (summary, FALSE);
}

static void
test_cases (void)
{
  static const char *const rows[][2] = {
    /* A quote that is unique outside comments and #if 0, however it was reformatted. */
    { "<kernel>:905:13: " GAIN "  float y = gain + x;\n            ^\n", "quote util/math.h:5:13" },
    { "<kernel>:905:13: " GAIN "float y = gain + x;\n^\n", "quote util/math.h:5:13" },
    { "<kernel>:905:13: " GAIN "  float y = gain + x;\n", "quote util/math.h:5:13" },
    { "<kernel>:905:13: " GAIN "\n  float y = gain + x;\n\n  ^\n", "quote util/math.h:5:13" },
    { "1:905:11: " GAIN "        out[0] = gain * 2; // louder\n  ^\n", "quote main.cl:6:11" },
    { "1:905:11: " GAIN "  905 | ...= gain * 2; // lou...\n      |   ^\n", "quote main.cl:6:11" },
    { "1:905:12: error: e\nout[0] = gain*2;\n^\n", "quote main.cl:6:0" },
    { "1:905:15: error: e\nout[0] = gain*2;\n              ^\n", "quote main.cl:6:18" },
    { "\"/tmp/OCL1.cl\", line 905: error: e\n    float y = gain + x;\n    ^\n",
      "quote util/math.h:5:0" },
    { "1:905:5: error: e\nint count; // of rows\n    ^\n", "quote io/math.h:2:5" },
    { "1:905:3: error: e\n  tally = 1; }\n  ^\n", "quote host.py:3:6" },
    { "1:905:1: error: e\n#include \"io/math.h\"\n^\n", "quote main.cl:5:1" },

    /* Quotes that prove nothing. */
    { "<kernel>:7:3: " TWICE, "? main.cl:4 main.cl:7 util/math.h:6" },
    { "1:905:5: error: e\nint count;\n    ^\n", "? io/math.h:1 io/math.h:2" },
    { "1:905:1: error: e\n}\n^\n", "? main.cl:8" },
    { "1:905:1: error: e\n...* 2...\n^\n", "? (lacking)" },
    { "1:905:3: error: e\n  return y;\n  ^\n", "? (lacking)" },
    { "1:905:13: " GAIN "  float y = gain + 3.0f;\n  ^\n", "? util/math.h:5 (lacking)" },
    { "/opt/other.h:5:13: " GAIN "  float y = gain + x;\n  ^\n", "? util/math.h:5" },
    { "<built-in>:5:13: " GAIN "  float y = gain + x;\n  ^\n", "?" },

    /* The tail of a path. */
    { "C:\\a b\\UTIL\\math.h:6:3: " TWICE, "path util/math.h:6:3" },
    { "C:\\\\app\\\\util\\\\math.h:5:13: " GAIN, "path util/math.h:5:13" },
    { "/app/io/../util/./math.h:6:3: error: e\n", "path util/math.h:6:3" },
    { "/app/util/math.h:9:3: " TWICE, "quote util/math.h:6:3" },
    { "math.h:1:1: error: e\n", "? io/math.h:1" },
    { "/app/lib/math.h:6:3: error: e\n", "? util/math.h:6" },
    { "/app/util/math.h:2:13: " GAIN, "? util/math.h:5 (lacking)" },
    { "/app/util/math.h:6:3: " GAIN, "? util/math.h:5 (lacking)" },
    { "/app/util/math.h:6:4: error: e\n", "? (lacking)" },
    { "util/math.h:4:1: error: e\nutil/math.h:7:13: " GAIN "  float y = gain + x;\n  ^\n",
      "? util/math.h:4; quote util/math.h:5:13" },

    /* A log without quotes has only the words of its messages. */
    { "input.cl:905:13: " GAIN, "? util/math.h:5" },
    { "input.cl:5:13: " GAIN, "word util/math.h:5:13" },
    { "input.cl:6:3: error: e\n", "?" },

    /* A neighbour counts only at the right distance, and with only code in between. */
    { "1:906:11: " GAIN "out[0] = gain * 2;\n^\n1:907:3: " TWICE,
      "quote main.cl:6:11; neighbour main.cl:7:3" },
    { "1:906:11: " GAIN "out[0] = gain * 2;\n^\n1:904:3: " TWICE,
      "quote main.cl:6:11; ? main.cl:4 main.cl:7 util/math.h:6" },
    { "1:906:11: " GAIN "out[0] = gain * 2;\n^\n1:908:3: " TWICE,
      "quote main.cl:6:11; ? main.cl:4 main.cl:7 util/math.h:6" },
    { "1:906:11: " GAIN "out[0] = gain * 2;\n^\n1:907:3: error: e\n1:906:2: note: n\n",
      "quote main.cl:6:11; ?; neighbour main.cl:6:2" },
  };
  g_autoptr (GPtrArray) texts = texts_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    add_text (texts, files[i][0], files[i][1]);

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (KilnExplanation) explanation = place (rows[i][0], texts);
      g_autofree char *summary = summarize (explanation);

      g_assert_cmpstr (summary, ==, rows[i][1]);
    }
}

/* However a host program orders and strips the files, a line that is marked is the right one. */
static void
test_any_concatenation (void)
{
  guint n_by_neighbour = 0;

  for (guint32 seed = 0; seed < 30; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GPtrArray) texts = texts_new ();
      g_autoptr (GString) log = g_string_new (NULL);
      g_autoptr (KilnExplanation) explanation = NULL;
      gboolean strips_comments = g_rand_boolean (random);
      guint number = g_rand_int_range (random, 0, 5);

      for (guint file = 0; file < 4; file++, number += g_rand_int_range (random, 0, 3))
        {
          g_autoptr (GString) text = g_string_new (NULL);
          g_autofree char *path = g_strdup_printf ("/p/%u.h", file);

          for (guint line = 1; line <= 20; line++)
            {
              g_autofree char *code = g_strdup_printf ("x = %d;", g_rand_int_range (random, 0, 40));
              gboolean is_comment = g_rand_int_range (random, 0, 6) == 0;

              g_string_append_printf (text, "%s\n", is_comment ? "// A comment" : code);
              number += !(is_comment && strips_comments);
              if (!is_comment && g_rand_int_range (random, 0, 3) == 0)
                g_string_append_printf (log, "<kernel>:%u:1: error: %s:%u\n%s\n^\n", number, path,
                                        line, code);
            }
          add_text (texts, path, text->str);
        }

      explanation = place (log->str, texts);
      for (guint i = 0; i < explanation->diagnostics->len; i++)
        {
          const KilnDiagnostic *diagnostic = explanation->diagnostics->pdata[i];
          g_autofree char *got = g_strdup_printf ("%s:%u", diagnostic->file, diagnostic->line);

          if (diagnostic->place.path != NULL)
            g_assert_cmpstr (got, ==, diagnostic->message);
          else
            g_assert_cmpuint (diagnostic->n_candidates, >, 1);
          n_by_neighbour += g_strcmp0 (diagnostic->placed_by, "neighbour") == 0;
        }
    }
  g_assert_cmpuint (n_by_neighbour, >, 0);
}

/* The log is of another concatenation than the source, and quotes nothing. */
static void
test_wrong_source (void)
{
  static const char source[] = "#line 1 \"a.h\"\n/* A comment\n   of two lines */\n\nint x = y;\n";
  static const struct
  {
    const char *log;
    const char *source_path;
    gboolean fits;
  } rows[] = {
    { "<kernel>:3:4: error: e\n", "dump.cl" },
    { "\"/tmp/OCL1.cl\", line 4: error: e\n", "dump.cl" },
    { "<kernel>:1:1: error: e\n", "dump.cl" },
    { "<kernel>:5:2: error: e\n", "dump.cl" },
    { "<kernel>:5:9: " GAIN, "dump.cl" },
    { "<kernel>:5:9: " GAIN "<command line>:1:11: note: expanded from here\n", "dump.cl", TRUE },
    { "<kernel>:2:1: warning: '/*' within block comment\n", "dump.cl", TRUE },
    { "<kernel>:5:9: error: e\n", "dump.cl", TRUE },
    { "<kernel>:5:9: error: e\n", NULL },
    { "<kernel>:5:9: error: use of undeclared identifier 'y'\n", NULL, TRUE },
  };
  g_autoptr (GBytes) text = g_bytes_new_static (source, strlen (source));

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GBytes) log = g_bytes_new_static (rows[i].log, strlen (rows[i].log));
      g_autoptr (KilnExplanation) explanation =
          kiln_explanation_new (log, text, rows[i].source_path, NULL);
      const KilnDiagnostic *diagnostic = explanation->diagnostics->pdata[0];

      g_test_message ("%s", rows[i].log);
      g_assert_cmpint (explanation->mismatch == NULL, ==, rows[i].fits);
      g_assert_cmpint (g_strcmp0 (diagnostic->file, "a.h") == 0, ==, rows[i].fits);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/placing/cases", test_cases);
  g_test_add_func ("/placing/any-concatenation", test_any_concatenation);
  g_test_add_func ("/placing/wrong-source", test_wrong_source);
  return g_test_run ();
}
