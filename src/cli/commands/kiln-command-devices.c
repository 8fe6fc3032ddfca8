#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-command.h"
#include "cli/output/kiln-json.h"
#include "engine/devices/kiln-device-report.h"

static const struct
{
  const char *key;
  const char *json_name;
} details[] = {
  { "vendor", "vendor" },          { "platform-version", "platform_version" },
  { "version", "device_version" }, { "language-version", "language_version" },
  { "extensions", "extensions" },  { "compiler", "compiler" },
};

static const char *const capabilities[] = {
  [KILN_CAN_RUN] = "runs",
  [KILN_CAN_SIMULATE] = "simulates",
  [KILN_CAN_GIVE_ASSEMBLY] = "assembly",
};

static void
add_facts (JsonBuilder *json, KilnDevice *device)
{
  gsize n_facts;
  const KilnFact *facts = kiln_fact_list (&n_facts);

  kiln_json_begin_object (json, "properties");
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
add_capabilities (JsonBuilder *json, KilnDevice *device)
{
  kiln_json_begin_array (json, "capabilities");
  json_builder_add_string_value (json, "builds");
  for (gsize i = 0; i < G_N_ELEMENTS (capabilities); i++)
    if (kiln_device_can (device, i))
      json_builder_add_string_value (json, capabilities[i]);
  json_builder_end_array (json);
}

static void
add_device (JsonBuilder *json, KilnDevice *device, gboolean is_default)
{
  json_builder_begin_object (json);
  kiln_json_describe_device (json, device);
  kiln_json_add_boolean (json, "default", is_default);
  kiln_json_add_string (json, "host", kiln_device_get_host (device));
  add_capabilities (json, device);

  kiln_json_add_strv (json, "standards", kiln_device_get_standards (device));

  for (gsize i = 0; i < G_N_ELEMENTS (details); i++)
    {
      const char *text = kiln_device_get_text (device, details[i].key);

      kiln_json_add_string (json, details[i].json_name, *text != '\0' ? text : NULL);
    }
  add_facts (json, device);
  json_builder_end_object (json);
}

static void
add_problem (JsonBuilder *json, const char *driver, const char *host, const char *reason)
{
  json_builder_begin_object (json);
  kiln_json_add_string (json, "driver", driver);
  kiln_json_add_string (json, "host", host);
  kiln_json_add_string (json, "reason", reason);
  json_builder_end_object (json);
}

static void
print_json (KilnDeviceList *list)
{
  g_autoptr (JsonBuilder) json = kiln_json_begin ();
  GPtrArray *problems = kiln_device_list_get_problems (list);
  GPtrArray *host_problems = kiln_device_list_get_host_problems (list);

  kiln_json_begin_array (json, "devices");
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (list)); i++)
    {
      g_autoptr (KilnDevice) device = g_list_model_get_item (G_LIST_MODEL (list), i);

      add_device (json, device, device == kiln_device_list_get_default (list));
    }
  json_builder_end_array (json);

  kiln_json_begin_array (json, "problems");
  for (guint i = 0; i < problems->len; i++)
    {
      const KilnDriverProblem *problem = problems->pdata[i];

      add_problem (json, problem->name, problem->host, problem->reason);
    }
  for (guint i = 0; i < host_problems->len; i++)
    {
      const KilnHostProblem *problem = host_problems->pdata[i];

      add_problem (json, NULL, problem->host, problem->reason);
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

/* A @machine is an SSH host, or NULL for this one, outside a sandbox too. */
static gboolean
is_on_machine (const char *host, const char *machine)
{
  return machine != NULL ? g_strcmp0 (host, machine) == 0 : !kiln_host_is_remote (host);
}

static GPtrArray *
list_devices (KilnDeviceList *list, const char *machine)
{
  GPtrArray *devices = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (list)); i++)
    {
      g_autoptr (KilnDevice) device = g_list_model_get_item (G_LIST_MODEL (list), i);

      if (is_on_machine (kiln_device_get_host (device), machine))
        g_ptr_array_add (devices, g_steal_pointer (&device));
    }
  return devices;
}

static void
print_devices (KilnDeviceList *list, GPtrArray *devices, gboolean verbose)
{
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
        kiln_print (stdout, " · %s",
                    /* Translators: marks the device that is used unless another is chosen */
                    _ ("default"));
      kiln_print (stdout, "\n");
      if (verbose)
        print_details (device);
    }
}

static void
print_problems (KilnDeviceList *list, const char *machine, const char *gap)
{
  GPtrArray *problems = kiln_device_list_get_problems (list);
  const char *host = machine != NULL ? machine : KILN_HOST_OUTSIDE;
  const char *reason = kiln_device_list_find_host_problem (list, host);
  guint n_printed = 0;

  for (guint i = 0; i < problems->len; i++)
    {
      const KilnDriverProblem *problem = problems->pdata[i];

      if (!is_on_machine (problem->host, machine))
        continue;
      if (n_printed++ == 0)
        kiln_print (stdout, "%s%s\n", gap, _ ("Drivers without a device:"));
      kiln_print (stdout, "  %s: %s\n", problem->name, problem->reason);
    }

  if (reason != NULL)
    kiln_print (stdout, "%s%s: %s\n", n_printed > 0 ? "\n" : gap, kiln_host_get_title (host),
                reason);
}

static void
print_machine (KilnDeviceList *list, const char *machine, gboolean verbose)
{
  g_autoptr (GPtrArray) devices = list_devices (list, machine);

  if (machine != NULL)
    kiln_print (stdout, "\n");
  else if (devices->len == 0)
    kiln_print (stdout, "%s\n",
                _ ("There is no OpenCL device here. Install a driver, such as PoCL."));

  print_devices (list, devices, verbose);
  print_problems (list, machine, devices->len > 0 ? (verbose ? "" : "\n") : "");
  kiln_console_flush ();
}

static void
print_offline (KilnDeviceList *list, gboolean verbose)
{
  g_autoptr (GPtrArray) devices = list_devices (list, NULL);
  GPtrArray *problems = kiln_device_list_get_problems (list);
  const char *platform = "";

  for (guint i = 0; i < devices->len; i++)
    {
      KilnDevice *device = devices->pdata[i];

      if (!g_str_equal (platform, kiln_device_get_platform (device)))
        {
          platform = kiln_device_get_platform (device);
          kiln_print (stdout, "%s%s · %s%s%s\n", i > 0 ? "\n" : "", platform,
                      kiln_device_get_driver_version (device), verbose ? " · " : "",
                      verbose ? kiln_device_get_text (device, "compiler") : "");
        }
      kiln_print_styled (stdout, KILN_STYLE_BOLD, "  %-18s", kiln_device_get_id (device));
      kiln_print (stdout, "  %s\n", kiln_device_get_name (device));
    }

  for (guint i = 0; i < problems->len; i++)
    kiln_print (stdout, "%s%s\n", i + devices->len > 0 ? "\n" : "",
                ((const KilnDriverProblem *) problems->pdata[i])->reason);
}

static KilnExit
list_offline (KilnEngine *engine, const KilnCliArguments *arguments)
{
  KilnDeviceList *list = kiln_device_list_get_offline (kiln_engine_get_devices (engine));
  g_autoptr (GAsyncResult) result = NULL;

  kiln_engine_discover_offline_async (engine, NULL, kiln_await_store, &result);
  kiln_engine_discover_finish (engine, kiln_await (&result), NULL);
  if (arguments->format == KILN_FORMAT_JSON)
    print_json (list);
  else
    print_offline (list, arguments->verbose);

  kiln_await_workers (engine);
  return g_list_model_get_n_items (G_LIST_MODEL (list)) > 0 ? KILN_EXIT_OK : KILN_EXIT_DRIVER;
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  return arguments->offline && arguments->hosts->len > 0
             ? g_strdup (
                   _ ("Offline compilers are those of this machine, so --offline takes no --host."))
             : NULL;
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnEngine) engine = kiln_engine_new ();
  KilnDeviceList *list = kiln_engine_get_devices (engine);
  g_autoptr (GPtrArray) machines = g_ptr_array_new ();
  g_autofree GAsyncResult **results = NULL;
  KilnExit status = KILN_EXIT_OK;

  if (arguments->timeout > 0)
    kiln_engine_set_load_timeout (engine, arguments->timeout);
  if (arguments->offline)
    return list_offline (engine, arguments);

  for (guint i = 0; i < arguments->hosts->len; i++)
    kiln_engine_add_host (engine, arguments->hosts->pdata[i]);

  g_ptr_array_add (machines, NULL);
  for (const char *const *host = kiln_engine_get_hosts (engine); *host != NULL; host++)
    g_ptr_array_add (machines, (gpointer) *host);

  results = g_new0 (GAsyncResult *, machines->len);
  for (guint i = 0; i < machines->len; i++)
    kiln_engine_discover_machine_async (engine, machines->pdata[i], NULL, kiln_await_store,
                                        &results[i]);

  /* This machine is shown without waiting for the hosts. */
  for (guint i = 0; i < machines->len; i++)
    {
      g_autoptr (GAsyncResult) result = kiln_await (&results[i]);

      kiln_engine_discover_finish (engine, result, NULL);
      if (arguments->format != KILN_FORMAT_JSON)
        print_machine (list, machines->pdata[i], arguments->verbose);
      if (kiln_device_list_find_host_problem (list, machines->pdata[i]) != NULL)
        status = KILN_EXIT_DRIVER;
    }
  if (arguments->format == KILN_FORMAT_JSON)
    print_json (list);

  kiln_await_workers (engine);
  return g_list_model_get_n_items (G_LIST_MODEL (list)) > 0 ? status : KILN_EXIT_DRIVER;
}

const KilnCommand kiln_command_devices = {
  .name = "devices",
  .operands = N_ ("[OPTION…]"),
  .summary = N_ ("List the OpenCL devices."),
  .details = N_ ("A driver or host that gives no device is listed with the reason."),
  .flags = KILN_FLAGS_TIMEOUT | KILN_FLAGS_FORMAT | KILN_FLAGS_VERBOSE | KILN_FLAGS_HOST |
           KILN_FLAGS_OFFLINE,
  .describe_misuse = describe_misuse,
  .follows_locale = TRUE,
  .run = run,
};
