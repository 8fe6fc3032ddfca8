#pragma once

#include <json-glib/json-glib.h>

#include "core/log/kiln-hints.h"
#include "engine/devices/kiln-device.h"

G_BEGIN_DECLS

/* Returns a document's object, left open after its "version". kiln_json_print() closes it. */
JsonBuilder *kiln_json_begin (void);
void kiln_json_print (JsonBuilder *json);

/* Each adds a member to the open object. */
void kiln_json_begin_array (JsonBuilder *json, const char *name);
void kiln_json_begin_object (JsonBuilder *json, const char *name);
void kiln_json_add_string (JsonBuilder *json, const char *name, const char *value_or_null);
void kiln_json_add_int (JsonBuilder *json, const char *name, gint64 value);
void
kiln_json_add_int_if_known (JsonBuilder *json, const char *name, gint64 value, gboolean is_known);
void kiln_json_add_double (JsonBuilder *json, const char *name, double value);
void kiln_json_add_boolean (JsonBuilder *json, const char *name, gboolean value);
void kiln_json_add_strings (JsonBuilder *json, const char *name, const GPtrArray *strings_or_null);
void kiln_json_add_strv (JsonBuilder *json, const char *name, const char *const *strings);
void kiln_json_add_device (JsonBuilder *json, KilnDevice *device);
void kiln_json_add_absent_device (JsonBuilder *json, const char *pattern_or_null);
void kiln_json_add_diagnostics (JsonBuilder *json, GPtrArray *diagnostics);
void kiln_json_add_hints (JsonBuilder *json, GPtrArray *hints_or_null);

/* Adds an element to the open array. Here as above, bytes that are not UTF-8 are replaced. */
void kiln_json_append_string (JsonBuilder *json, const char *value_or_null);

/* Adds the members that tell which device it is. */
void kiln_json_describe_device (JsonBuilder *json, KilnDevice *device);

G_END_DECLS
