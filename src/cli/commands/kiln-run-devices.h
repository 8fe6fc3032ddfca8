#pragma once

#include "cli/commands/kiln-batch.h"

G_BEGIN_DECLS

/* A KilnRunDevices chooses the devices for each file's runs, or Oclgrind for a check. */
typedef struct _KilnRunDevices KilnRunDevices;

/* It borrows the KilnInputs, for which it starts the drivers when it first has to choose. */
KilnRunDevices *kiln_run_devices_new (KilnBatch *batch, GPtrArray *inputs);
void kiln_run_devices_free (KilnRunDevices *self);

/* Complains of the devices that are missing. The result lasts until the next call. */
const KilnDeviceChoice *kiln_run_devices_choose (KilnRunDevices *self, const KilnInput *input);

/* Chooses Oclgrind, as for a check, whatever the flags are. */
const KilnDeviceChoice *kiln_run_devices_choose_checker (KilnRunDevices *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRunDevices, kiln_run_devices_free)

G_END_DECLS
