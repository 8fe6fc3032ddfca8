#include "config.h"

#include "engine/report/kiln-redactor.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-paths.h"
#include "core/source/kiln-text.h"
#include "engine/devices/kiln-device-private.h"

struct _KilnRedactor
{
  GPtrArray *spellings; /* Each spelling starts with a slash. */
};

static char *
replace (const char *text, const char *old, const char *new)
{
  GString *result = g_string_new (text);

  g_string_replace (result, old, new, 0);
  return g_string_free (result, FALSE);
}

static char *
escape_in_octal (const char *path)
{
  GString *escaped = g_string_new (NULL);

  for (const char *p = path; *p != '\0'; p++)
    if (g_ascii_isalnum (*p) || strchr ("/_.+-=:%", *p) != NULL)
      g_string_append_c (escaped, *p);
    else
      g_string_append_printf (escaped, "\\%03o", (guchar) *p);
  return g_string_free (escaped, FALSE);
}

/* Adds the path as it is, and as logs, C strings, shells, URIs and Kiln's own defines write it. */
static void
add_home (KilnRedactor *self, const char *path)
{
  char *spellings[] = {
    g_strdup (path),
    kiln_text_for_display (path, strlen (path)),
    g_strescape (path, NULL),
    replace (path, " ", "\\ "),
    g_uri_escape_string (path, "/", FALSE),
    replace (path, " ", "/**/"),
    escape_in_octal (path),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (path[0] == '/' && path[strspn (path, "/")] != '\0' &&
        !g_ptr_array_find_with_equal_func (self->spellings, spellings[i], g_str_equal, NULL))
      g_ptr_array_add (self->spellings, spellings[i]);
    else
      g_free (spellings[i]);
}

void
kiln_redactor_add_device (KilnRedactor *self, KilnDevice *device)
{
  for (char **home = kiln_device_get_driver (device)->homes; home != NULL && *home != NULL; home++)
    add_home (self, *home);
}

char *
kiln_redaction_dup_note (const char *effect)
{
  /* Translators: a path, and a sentence on what that did to the result */
  return g_strdup_printf (_ ("The home folder’s path is replaced by %s. %s"), KILN_REDACTED_HOME,
                          effect);
}

KilnRedactor *
kiln_redactor_new (const char *home)
{
  KilnRedactor *self = g_new (KilnRedactor, 1);
  g_autofree char *tidy = g_canonicalize_filename (home, NULL);
  g_autofree char *real = kiln_path_normalize (home, NULL);

  self->spellings = g_ptr_array_new_with_free_func (g_free);
  add_home (self, tidy);
  add_home (self, real);
  return self;
}

void
kiln_redactor_free (KilnRedactor *self)
{
  g_ptr_array_unref (self->spellings);
  g_free (self);
}

static gboolean
is_in_name (char c)
{
  return g_ascii_isalnum (c) || c == '_';
}

static gboolean
is_home_at (const char *spelling, const char *start, const char *p, const char *end)
{
  gsize length = strlen (spelling);
  char next;

  if (length > (gsize) (end - p) || memcmp (p, spelling, length) != 0)
    return FALSE;

  /* /home/ann is not in /home/anna, and /root is not in "x/root". */
  next = p + length < end ? p[length] : '\0';
  if (is_in_name (next))
    return FALSE;
  return next == '/' || strchr (spelling + 1, '/') != NULL || p == start ||
         !(is_in_name (p[-1]) || p[-1] == ')' || p[-1] == ']');
}

static GString *
redact (const KilnRedactor *self, const char *text, gsize length)
{
  GString *result = g_string_sized_new (length);

  for (gsize at = 0; at < length;)
    {
      gsize longest = 0;

      for (guint i = 0; text[at] == '/' && i < self->spellings->len; i++)
        if (is_home_at (self->spellings->pdata[i], text, text + at, text + length))
          longest = MAX (longest, strlen (self->spellings->pdata[i]));

      if (longest > 0)
        g_string_append (result, KILN_REDACTED_HOME);
      else
        g_string_append_c (result, text[at]);
      at += MAX (longest, 1);
    }
  return result;
}

GBytes *
kiln_redact_bytes (const KilnRedactor *self, GBytes *bytes)
{
  return g_string_free_to_bytes (
      redact (self, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)));
}

char *
kiln_redact (const KilnRedactor *self, const char *text_or_null)
{
  if (text_or_null == NULL)
    return NULL;
  return g_string_free (redact (self, text_or_null, strlen (text_or_null)), FALSE);
}

KilnOptions *
kiln_redact_options (const KilnRedactor *self, const KilnOptions *options)
{
  KilnOptions *redacted = kiln_options_new ();

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const KilnOption *option = kiln_options_get (options, i);
      g_autofree char *value = kiln_redact (self, option->value);

      if (option->kind != KILN_OPTION_INCLUDE_PATH && option->kind != KILN_OPTION_INCLUDE_FILE)
        kiln_options_add (redacted, option->kind, value, NULL);
    }
  return redacted;
}
