#include "cli/output/kiln-json.h"

#include <string.h>

#include "cli/base/kiln-console.h"
#include "cli/base/kiln-input.h"
#include "core/source/kiln-text.h"

#define JSON_FORMAT_VERSION 1

JsonBuilder *
kiln_json_begin (void)
{
  JsonBuilder *json = json_builder_new ();

  json_builder_begin_object (json);
  kiln_json_add_int (json, "version", JSON_FORMAT_VERSION);
  return json;
}

void
kiln_json_print (JsonBuilder *json)
{
  g_autoptr (JsonNode) root = json_builder_get_root (json_builder_end_object (json));
  g_autofree char *text = json_to_string (root, TRUE);
  g_autoptr (GString) escaped = g_string_new (NULL);

  /* JSON-GLib lets U+001F through, which JSON forbids, and others that a terminal would obey. */
  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (kiln_console_make_harmless (c) == c)
        g_string_append_unichar (escaped, c);
      else
        g_string_append_printf (escaped, "\\u%04x", c);
    }

  g_string_append_c (escaped, '\n');
  kiln_console_write (escaped->str, escaped->len);
}

void
kiln_json_begin_array (JsonBuilder *json, const char *name)
{
  json_builder_begin_array (json_builder_set_member_name (json, name));
}

void
kiln_json_begin_object (JsonBuilder *json, const char *name)
{
  json_builder_begin_object (json_builder_set_member_name (json, name));
}

void
kiln_json_append_string (JsonBuilder *json, const char *value_or_null)
{
  g_autofree char *valid =
      value_or_null != NULL ? kiln_text_for_display (value_or_null, strlen (value_or_null)) : NULL;

  if (valid != NULL)
    json_builder_add_string_value (json, valid);
  else
    json_builder_add_null_value (json);
}

void
kiln_json_add_string (JsonBuilder *json, const char *name, const char *value_or_null)
{
  kiln_json_append_string (json_builder_set_member_name (json, name), value_or_null);
}

void
kiln_json_add_strings (JsonBuilder *json, const char *name, const GPtrArray *strings_or_null)
{
  kiln_json_begin_array (json, name);
  for (guint i = 0; strings_or_null != NULL && i < strings_or_null->len; i++)
    kiln_json_append_string (json, strings_or_null->pdata[i]);
  json_builder_end_array (json);
}

void
kiln_json_add_strv (JsonBuilder *json, const char *name, const char *const *strings)
{
  kiln_json_begin_array (json, name);
  for (; *strings != NULL; strings++)
    kiln_json_append_string (json, *strings);
  json_builder_end_array (json);
}

void
kiln_json_add_int (JsonBuilder *json, const char *name, gint64 value)
{
  json_builder_add_int_value (json_builder_set_member_name (json, name), value);
}

void
kiln_json_add_int_if_known (JsonBuilder *json, const char *name, gint64 value, gboolean is_known)
{
  if (is_known)
    kiln_json_add_int (json, name, value);
  else
    kiln_json_add_string (json, name, NULL);
}

void
kiln_json_add_double (JsonBuilder *json, const char *name, double value)
{
  json_builder_add_double_value (json_builder_set_member_name (json, name), value);
}

void
kiln_json_add_boolean (JsonBuilder *json, const char *name, gboolean value)
{
  json_builder_add_boolean_value (json_builder_set_member_name (json, name), value);
}

static void
add_position (JsonBuilder *json, const char *name, guint position)
{
  kiln_json_add_int_if_known (json, name, position, position > 0);
}

static void
add_place (JsonBuilder *json, const KilnDiagnostic *diagnostic)
{
  kiln_json_add_string (json, "file", kiln_input_spell_file (diagnostic));
  add_position (json, "line", diagnostic->line);
  add_position (json, "column", diagnostic->column);
}

static void
add_placing (JsonBuilder *json, const KilnDiagnostic *diagnostic)
{
  kiln_json_add_string (json, "placed_by", diagnostic->placed_by);
  kiln_json_add_int (json, "candidate_count", diagnostic->n_candidates);
  kiln_json_begin_array (json, "candidates");
  for (guint i = 0; diagnostic->candidates != NULL && i < diagnostic->candidates->len; i++)
    {
      json_builder_begin_object (json);
      add_place (json, diagnostic->candidates->pdata[i]);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

void
kiln_json_add_diagnostics (JsonBuilder *json, GPtrArray *diagnostics)
{
  kiln_json_begin_array (json, "diagnostics");
  for (guint i = 0; i < diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = diagnostics->pdata[i];

      json_builder_begin_object (json);
      kiln_json_add_string (json, "severity", kiln_severity_to_string (diagnostic->severity));
      add_place (json, diagnostic);
      kiln_json_add_string (json, "message", diagnostic->message);
      if (diagnostic->original.path != NULL)
        {
          kiln_json_add_string (json, "original",
                                kiln_input_spell_path (diagnostic->original.path));
          add_position (json, "original_line", diagnostic->original.line);
        }
      if (diagnostic->placed_by != NULL || diagnostic->candidates != NULL)
        add_placing (json, diagnostic);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

void
kiln_json_describe_device (JsonBuilder *json, KilnDevice *device)
{
  kiln_json_add_string (json, "id", kiln_device_get_id (device));
  kiln_json_add_string (json, "platform", kiln_device_get_platform (device));
  kiln_json_add_string (json, "name", kiln_device_get_name (device));
  kiln_json_add_string (json, "type", kiln_device_kind_to_string (kiln_device_get_kind (device)));
  kiln_json_add_string (json, "driver_version", kiln_device_get_driver_version (device));
}

void
kiln_json_add_device (JsonBuilder *json, KilnDevice *device)
{
  kiln_json_begin_object (json, "device");
  kiln_json_describe_device (json, device);
  json_builder_end_object (json);
}

void
kiln_json_add_absent_device (JsonBuilder *json, const char *pattern_or_null)
{
  kiln_json_begin_object (json, "device");
  kiln_json_add_string (json, "id", NULL);
  kiln_json_add_string (json, "requested", pattern_or_null);
  json_builder_end_object (json);
}

void
kiln_json_add_hints (JsonBuilder *json, GPtrArray *hints)
{
  kiln_json_begin_array (json, "hints");
  for (guint i = 0; hints != NULL && i < hints->len; i++)
    {
      const KilnHint *hint = hints->pdata[i];

      json_builder_begin_object (json);
      kiln_json_add_string (json, "id", hint->id);
      kiln_json_add_string (json, "text", hint->text);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}
