#include "cli/commands/kiln-run-devices.h"

#include "cli/base/kiln-await.h"
#include "engine/run/kiln-tracing.h"

#define CHECKER "oclgrind"

struct _KilnRunDevices
{
  KilnBatch *batch;
  GPtrArray *inputs;
  KilnDeviceChoice *choice;

  /* A check has one choice for all files, which holds Oclgrind or its @absence. */
  KilnDeviceChoice for_check;
  KilnAbsence absence;
};

KilnRunDevices *
kiln_run_devices_new (KilnBatch *batch, GPtrArray *inputs)
{
  KilnRunDevices *self = g_new (KilnRunDevices, 1);

  *self =
      (KilnRunDevices){ batch, inputs, .for_check = { g_ptr_array_new (), g_ptr_array_new () } };
  return self;
}

void
kiln_run_devices_free (KilnRunDevices *self)
{
  g_clear_pointer (&self->choice, kiln_device_choice_free);
  g_ptr_array_unref (self->for_check.devices);
  g_ptr_array_unref (self->for_check.missing);
  g_free (self->absence.pattern);
  g_free (self->absence.reason);
  g_free (self);
}

static KilnDevice *
find_chosen_checker (KilnRunDevices *self)
{
  g_autoptr (KilnDeviceChoice) choice = NULL;

  kiln_batch_discover (self->batch, self->inputs);
  choice =
      kiln_device_list_choose (kiln_engine_get_devices (self->batch->engine),
                               (const char *const *) self->batch->arguments->devices->pdata, NULL);
  for (guint i = 0; i < choice->devices->len; i++)
    if (kiln_device_can (choice->devices->pdata[i], KILN_CAN_SIMULATE))
      return choice->devices->pdata[i];
  return NULL;
}

static KilnDevice *
discover_checker (KilnEngine *engine, const char *pattern, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_engine_discover_async (engine, &pattern, 1, NULL, kiln_await_store, &result);
  kiln_engine_discover_finish (engine, kiln_await (&result), NULL);
  return kiln_engine_find_checker (engine, error);
}

/* Finds this machine's Oclgrind, unless -d picks a host's. */
static KilnDevice *
find_checker (KilnRunDevices *self, GError **error)
{
  const KilnCliArguments *arguments = self->batch->arguments;
  KilnEngine *engine = self->batch->engine;
  KilnDevice *device;

  if (arguments->hosts->len > 0 && arguments->devices->len > 0 &&
      (device = find_chosen_checker (self)) != NULL)
    return device;

  /* An ID loads one driver, and a name all of them. */
  if (arguments->hosts->len == 0)
    return (device = discover_checker (engine, CHECKER ":0", NULL)) != NULL
               ? device
               : discover_checker (engine, CHECKER, error);

  kiln_await_local_devices (engine);
  if ((arguments->allowed & (KILN_FLAGS_TRACE | KILN_FLAGS_GROUP)) != 0)
    return kiln_engine_find_recorder (engine, error);
  return kiln_engine_find_checker (engine, error);
}

static void
choose_checker (KilnRunDevices *self)
{
  g_autoptr (GError) error = NULL;
  KilnDevice *checker = find_checker (self, &error);

  if (checker != NULL)
    {
      g_ptr_array_add (self->for_check.devices, checker);
      return;
    }

  self->absence = (KilnAbsence){ g_strdup (CHECKER), g_strdup (error->message) };
  g_ptr_array_add (self->for_check.missing, &self->absence);
  kiln_batch_complain (self->batch, KILN_EXIT_DRIVER, error->message);
}

const KilnDeviceChoice *
kiln_run_devices_choose_checker (KilnRunDevices *self)
{
  if (self->for_check.devices->len + self->for_check.missing->len == 0)
    choose_checker (self);
  return &self->for_check;
}

const KilnDeviceChoice *
kiln_run_devices_choose (KilnRunDevices *self, const KilnInput *input)
{
  if (self->batch->arguments->check)
    return kiln_run_devices_choose_checker (self);

  if (self->choice == NULL)
    kiln_batch_discover (self->batch, self->inputs);
  g_clear_pointer (&self->choice, kiln_device_choice_free);
  self->choice = kiln_batch_choose_runners (self->batch, input);
  return self->choice;
}
