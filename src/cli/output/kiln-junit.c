#include "cli/output/kiln-junit.h"

#include <string.h>

#include "cli/base/kiln-console.h"
#include "core/kiln-memory.h"
#include "core/source/kiln-text.h"

#define REPLACEMENT_CHARACTER 0xfffd

/* XML parsers refuse very long texts, and CI services refuse large files. */
#define MAX_TEXT ((gsize) 256 * 1024)

typedef struct
{
  GString *xml;
  guint counts[KILN_JUNIT_ERROR + 1];
  double seconds;
} Group;

struct _KilnJunit
{
  Group all;
  Group suite;
  char *suite_name;
};

KilnJunit *
kiln_junit_new (void)
{
  KilnJunit *self = g_new0 (KilnJunit, 1);

  self->all.xml = g_string_new (NULL);
  self->suite.xml = g_string_new (NULL);
  return self;
}

void
kiln_junit_free (KilnJunit *self)
{
  g_string_free (self->all.xml, TRUE);
  g_string_free (self->suite.xml, TRUE);
  g_free (self->suite_name);
  g_free (self);
}

/* XML 1.0 has no way to write most control characters, so they become pictures of themselves. */
static void
append_text (GString *xml, const char *text, gboolean is_attribute)
{
  gsize length = strlen (text);
  g_autofree char *valid = kiln_text_for_display (text, MIN (length, MAX_TEXT));

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = kiln_console_make_harmless (g_utf8_get_char (p));

      if (c == '<' || c == '>' || c == '&')
        g_string_append (xml, c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;");
      else if (is_attribute && (c == '"' || c == '\n' || c == '\t'))
        g_string_append_printf (xml, "&#%u;", c);
      else
        g_string_append_unichar (xml, c == 0xfffe || c == 0xffff ? REPLACEMENT_CHARACTER : c);
    }
  if (length > MAX_TEXT)
    g_string_append (xml, "…");
}

static void
append_attribute (GString *xml, const char *name, const char *value)
{
  g_string_append_printf (xml, " %s=\"", name);
  append_text (xml, value, TRUE);
  g_string_append_c (xml, '"');
}

static void
append_time (GString *xml, double seconds)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  append_attribute (xml, "time", g_ascii_formatd (text, sizeof text, "%.3f", seconds));
}

static void
append_totals (GString *xml, const char *name, const Group *group)
{
  const guint *counts = group->counts;

  append_attribute (xml, "name", name);
  g_string_append_printf (xml, " tests=\"%u\" failures=\"%u\" errors=\"%u\"",
                          counts[KILN_JUNIT_PASSED] + counts[KILN_JUNIT_FAILURE] +
                              counts[KILN_JUNIT_ERROR],
                          counts[KILN_JUNIT_FAILURE], counts[KILN_JUNIT_ERROR]);
  append_time (xml, group->seconds);
}

static void
end_suite (KilnJunit *self)
{
  if (self->suite_name == NULL)
    return;

  g_string_append (self->all.xml, "  <testsuite");
  append_totals (self->all.xml, self->suite_name, &self->suite);
  g_string_append_printf (self->all.xml, " skipped=\"0\">\n%s  </testsuite>\n",
                          self->suite.xml->str);
  self->suite = (Group){ g_string_truncate (self->suite.xml, 0) };
  g_clear_pointer (&self->suite_name, g_free);
}

static void
count (Group *group, const KilnJunitCase *test)
{
  group->counts[test->result]++;
  group->seconds += test->seconds;
}

void
kiln_junit_add (KilnJunit *self, const KilnJunitCase *test)
{
  static const char *const elements[] = {
    [KILN_JUNIT_PASSED] = "system-out",
    [KILN_JUNIT_FAILURE] = "failure",
    [KILN_JUNIT_ERROR] = "error",
  };
  GString *xml = self->suite.xml;

  if (g_strcmp0 (self->suite_name, test->suite) != 0)
    end_suite (self);
  kiln_take_string (&self->suite_name, g_strdup (test->suite));
  count (&self->all, test);
  count (&self->suite, test);

  g_string_append (xml, "    <testcase");
  append_attribute (xml, "classname", test->suite);
  append_attribute (xml, "name", test->name);
  append_time (xml, test->seconds);
  g_string_append_printf (xml, ">\n      <%s", elements[test->result]);
  if (test->result != KILN_JUNIT_PASSED)
    {
      append_attribute (xml, "type", test->type);
      append_attribute (xml, "message", test->message);
    }
  g_string_append_c (xml, '>');
  append_text (xml, test->text, FALSE);
  g_string_append_printf (xml, "</%s>\n    </testcase>\n", elements[test->result]);
}

void
kiln_junit_print (KilnJunit *self)
{
  g_autoptr (GString) xml =
      g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");

  end_suite (self);
  append_totals (xml, "clkiln run", &self->all);
  g_string_append_printf (xml, ">\n%s</testsuites>\n", self->all.xml->str);
  kiln_console_write (xml->str, xml->len);
}
