#include "config.h"

#include "cli/commands/kiln-symbol-request.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-vigil.h"
#include "cli/commands/kiln-batch.h"
#include "core/kiln-paths.h"
#include "core/kiln-regex.h"

KilnExit
kiln_request_fail (const GError *error)
{
  KilnExit status = kiln_fail (error);

  if (g_error_matches (error, KILN_SYMBOL_ERROR, KILN_SYMBOL_ERROR_REFUSED))
    return KILN_EXIT_SOURCE;
  return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED) ? KILN_EXIT_DRIVER : status;
}

/* clang can do without a device, so only one that was asked for is missed. */
static KilnDevice *
choose_device (KilnBatch *batch, GPtrArray *inputs)
{
  const KilnInput *input = inputs->pdata[0];
  g_autoptr (KilnDeviceChoice) choice = NULL;

  kiln_batch_discover (batch, inputs);
  if (batch->arguments->devices->len > 0)
    choice = kiln_batch_choose_devices (batch, input);
  else
    choice = kiln_device_list_choose (
        kiln_engine_get_devices (batch->engine), (const char *[]){ NULL },
        kiln_open_project_get_devices (kiln_program_get_owner (input->program)));
  return choice->devices->len > 0 ? g_object_ref (choice->devices->pdata[0]) : NULL;
}

/* No option reaches a driver, so none needs the user's trust. */
KilnScope *
kiln_request_scope (const KilnCliArguments *arguments, gboolean wants_device, KilnExit *status)
{
  g_autoptr (KilnBatch) batch = kiln_batch_new (arguments);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) inputs =
      kiln_input_load (arguments->operands->pdata[0], arguments, batch->texts, &error);
  g_autoptr (KilnDevice) device = NULL;

  if (inputs != NULL && wants_device)
    device = choose_device (batch, inputs);
  *status = inputs != NULL ? batch->status : kiln_request_fail (error);
  if (inputs == NULL || *status != KILN_EXIT_OK)
    return NULL;
  return kiln_scope_new (((KilnInput *) inputs->pdata[0])->program, batch->texts, device);
}

char *
kiln_request_resolve_path (const KilnScope *scope, const char *spelling)
{
  return kiln_path_normalize (spelling,
                              g_file_test (spelling, G_FILE_TEST_EXISTS) ? NULL : scope->root);
}

GAsyncResult *
kiln_request_await (KilnScope *scope, GAsyncResult **slot)
{
  g_autoptr (KilnVigil) vigil =
      kiln_vigil_new (scope, (KilnVigilDescribeFunc) kiln_scope_describe_progress, NULL);

  return kiln_await (slot);
}

static guint
read_number (const char *digits)
{
  return MIN (g_ascii_strtoull (digits, NULL, 10), G_MAXINT);
}

KilnReferences *
kiln_request_references (const KilnCliArguments *arguments, KilnReach reach, KilnExit *status)
{
  g_autoptr (KilnScope) scope = kiln_request_scope (arguments, TRUE, status);
  g_autoptr (GRegex) place = kiln_regex_new ("^(.+):([0-9]+):(\\w+):?$", 0);
  g_auto (GStrv) parts = g_regex_split (place, arguments->operands->pdata[1], 0);
  KilnSymbolQuery query = { .name = arguments->operands->pdata[1] };
  g_autofree char *path = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  KilnReferences *references;

  if (scope == NULL)
    return NULL;

  if (g_strv_length (parts) > 3)
    {
      gboolean has_column = g_ascii_isdigit (*parts[3]);

      path = kiln_request_resolve_path (scope, parts[1]);
      query = (KilnSymbolQuery){ { path, read_number (parts[2]), read_number (parts[3]) },
                                 has_column ? NULL : parts[3] };
    }
  kiln_references_find_async (scope, &query, reach, NULL, kiln_await_store, &result);
  references = kiln_references_find_finish (kiln_request_await (scope, &result), &error);
  if (references == NULL)
    *status = kiln_request_fail (error);
  return references;
}
