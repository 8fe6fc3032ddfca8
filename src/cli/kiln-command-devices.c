#include "config.h"

#include <glib/gi18n.h>

#include "kiln-await.h"
#include "kiln-command.h"
#include "kiln-console.h"
#include "kiln-device-report.h"
#include "kiln-json.h"

static const struct
{
  const char *key;
  const char *json_name;
} details[] = {
  { "vendor", "vendor" },          { "platform-version", "platform_version" },
  { "version", "device_version" }, { "language-version", "language_version" },
  { "extensions", "extensions" },
};

static void
add_facts (JsonBuilder *json, KilnDevice *device)
{
  gsize n_facts;
  const KilnFact *facts = kiln_fact_list (&n_facts);

  json_builder_begin_object (json_builder_set_member_name (json, "properties"));
  for (gsize i = 0; i < n_facts; i++)
    {
      g_autoptr (GVariant) value = kiln_device_dup_fact (device, &facts[i]);

      if (value != NULL)
        json_builder_add_value (json_builder_set_member_name (json, facts[i].key),
                                json_gvariant_serialize (value));
    }
  json_builder_end_object (json);
}

static void
add_device (JsonBuilder *json, KilnDevice *device, gboolean is_default)
{
  json_builder_begin_object (json);
  kiln_json_describe_device (json, device);
  kiln_json_add_boolean (json, "default", is_default);

  kiln_json_begin_array (json, "standards");
  for (const char *const *name = kiln_device_get_standards (device); *name != NULL; name++)
    json_builder_add_string_value (json, *name);
  json_builder_end_array (json);

  for (gsize i = 0; i < G_N_ELEMENTS (details); i++)
    {
      const char *text = kiln_device_get_text (device, details[i].key);

      kiln_json_add_string (json, details[i].json_name, *text != '\0' ? text : NULL);
    }
  add_facts (json, device);
  json_builder_end_object (json);
}

static void
print_json (KilnDeviceList *list, GPtrArray *devices)
{
  g_autoptr (JsonBuilder) json = kiln_json_begin ();
  GPtrArray *problems = kiln_device_list_get_problems (list);

  kiln_json_begin_array (json, "devices");
  for (guint i = 0; devices != NULL && i < devices->len; i++)
    add_device (json, devices->pdata[i], devices->pdata[i] == kiln_device_list_get_default (list));
  json_builder_end_array (json);

  kiln_json_begin_array (json, "problems");
  for (guint i = 0; i < problems->len; i++)
    {
      const KilnDriverProblem *problem = problems->pdata[i];

      json_builder_begin_object (json);
      kiln_json_add_string (json, "driver", problem->name);
      kiln_json_add_string (json, "reason", problem->reason);
      json_builder_end_object (json);
    }
  kiln_json_print (json_builder_end_array (json));
}

static void
print_details (KilnDevice *device)
{
  g_autofree char *standards = g_strjoinv (" ", (char **) kiln_device_get_standards (device));
  gsize n_facts;
  const KilnFact *facts = kiln_fact_list (&n_facts);
  const char *section = "";

  kiln_print (stdout, "  %s: %s\n", _ ("Platform version"),
              kiln_device_get_text (device, "platform-version"));
  kiln_print (stdout, "  %s: %s\n", _ ("Standards"), standards);
  for (const KilnFact *fact = facts; fact < facts + n_facts; fact++)
    {
      g_autofree char *text = kiln_device_describe_fact (device, fact);
      g_autoptr (GString) line = g_string_new (text);

      if (text == NULL)
        continue;
      if (!g_str_equal (section, fact->section))
        kiln_print_styled (stdout, KILN_STYLE_BOLD, "  %s\n", _ (fact->section));
      section = fact->section;

      g_string_replace (line, "\n", ", ", 0);
      kiln_print (stdout, "    %s: %s\n", _ (fact->title), line->str);
    }
  kiln_print (stdout, "\n");
}

static void
print_text (KilnDeviceList *list, GPtrArray *devices, gboolean verbose)
{
  GPtrArray *problems = kiln_device_list_get_problems (list);
  int width = 0;

  for (guint i = 0; i < devices->len; i++)
    width = MAX (width, (int) strlen (kiln_device_get_id (devices->pdata[i])));

  for (guint i = 0; i < devices->len; i++)
    {
      KilnDevice *device = devices->pdata[i];

      kiln_print_styled (stdout, KILN_STYLE_BOLD, "%-*s", width, kiln_device_get_id (device));
      kiln_print (stdout, "  %s · %s · %s", kiln_device_get_name (device),
                  kiln_device_get_platform (device),
                  kiln_device_kind_to_string (kiln_device_get_kind (device)));
      if (device == kiln_device_list_get_default (list))
        kiln_print (stdout, " · %s", _ ("default"));
      kiln_print (stdout, "\n");
      if (verbose)
        print_details (device);
    }

  if (problems->len > 0)
    kiln_print (stdout, "%s%s\n", verbose ? "" : "\n", _ ("Drivers without a device:"));
  for (guint i = 0; i < problems->len; i++)
    {
      const KilnDriverProblem *problem = problems->pdata[i];

      kiln_print (stdout, "  %s: %s\n", problem->name, problem->reason);
    }
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnEngine) engine = kiln_engine_new ();
  KilnDeviceList *list = kiln_engine_get_devices (engine);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GPtrArray) devices = NULL;
  g_autoptr (GError) error = NULL;

  if (arguments->timeout > 0)
    kiln_engine_set_load_timeout (engine, arguments->timeout);
  kiln_engine_discover_async (engine, NULL, kiln_await_store, &result);
  kiln_engine_discover_finish (engine, kiln_await (&result), NULL);

  devices = kiln_device_list_match (list, "all", &error);
  if (arguments->format == KILN_FORMAT_JSON)
    print_json (list, devices);
  else if (devices != NULL)
    print_text (list, devices, arguments->verbose);
  else
    kiln_print (stdout, "%s\n", error->message);

  kiln_await_workers (engine);
  return devices != NULL ? KILN_EXIT_OK : KILN_EXIT_DRIVER;
}

const KilnCommand kiln_command_devices = {
  .name = "devices",
  .operands = N_ ("[OPTION…]"),
  .summary = N_ ("List the OpenCL devices."),
  .details = N_ ("A driver that gives no device is listed with the reason."),
  .flags = KILN_FLAGS_TIMEOUT | KILN_FLAGS_FORMAT | KILN_FLAGS_VERBOSE | KILN_FLAGS_HOST,
  .run = run,
};
