/* This file tells where a group that ran without the others may have seen other values. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/trace/kiln-trace-private.h"

typedef enum
{
  EXPOSURE_NONE,
  EXPOSURE_READ, /* The group reads what it has not written itself. */
  EXPOSURE_ATOMIC,
} Exposure;

static gboolean
may_be_written (const KilnTrace *self,
                const KilnPlannedLaunch *launch,
                const KilnTraceRegion *region)
{
  for (guint i = 0; i < self->regions->len; i++)
    {
      const KilnTraceRegion *alias = &g_array_index (self->regions, KilnTraceRegion, i);

      if (alias->space == KILN_SPACE_GLOBAL && alias->block == region->block &&
          (alias->flags & (KILN_REGION_IS_CONSTANT | KILN_REGION_IS_ONLY_READ)) == 0 &&
          (alias->variable != NULL || !launch->signature->parameters[alias->argument].is_read_only))
        return TRUE;
    }
  return FALSE;
}

static Exposure
find_exposure (const KilnTrace *self, const KilnTraceRegion *region)
{
  Exposure exposure = EXPOSURE_NONE;

  for (guint time = 0; time < self->n_events; time++)
    {
      const KilnEvent *event = &self->events[time];
      KilnTraceAddress address;

      if (event->kind != KILN_EVENT_LOAD || event->block != region->block ||
          kiln_event_get_space (event) != KILN_SPACE_GLOBAL ||
          event->offset - region->start >= region->type->size)
        continue;
      if ((event->flags & KILN_EVENT_IS_ATOMIC) != 0)
        return EXPOSURE_ATOMIC;

      address = kiln_trace_locate_event (self, time);
      if (exposure == EXPOSURE_NONE &&
          kiln_trace_find_store (self, &address, 1, time) == KILN_TRACE_NONE)
        exposure = EXPOSURE_READ;
    }
  return exposure;
}

static char *
describe (const KilnTrace *self, Exposure exposure, const char *names)
{
  if (exposure == EXPOSURE_ATOMIC)
    return g_strdup_printf (
        self->ran_earlier_groups
            /* Translators: %s is a list of buffers */
            ? _ ("The group uses atomics on %s. The groups before it ran first, but a device may take them in another order, and then the results differ.")
            : _ ("The group uses atomics on %s. The other groups did not run, so the results differ from those in the whole launch."),
        names);
  return g_strdup_printf (
      self->ran_earlier_groups
          ? _ ("The group reads %s, which the kernel may also write. The groups after it did not run, so if they write the same cells, a device can give other values.")
          : _ ("The group reads %s, which the kernel may also write. The other groups did not run, so if they write the same cells, the whole launch can give other values."),
      names);
}

void
kiln_trace_add_caveats (KilnWholeTrace *whole, const KilnPlannedLaunch *launch)
{
  const KilnTrace *self = &whole->trace;
  const guint64 *n_groups = self->facts.n_groups;
  g_autoptr (GString) read = g_string_new (NULL);
  g_autoptr (GString) atomic = g_string_new (NULL);

  for (guint i = 0; i < self->regions->len && (n_groups[0] | n_groups[1] | n_groups[2]) > 1; i++)
    {
      const KilnTraceRegion *region = &g_array_index (self->regions, KilnTraceRegion, i);
      Exposure exposure =
          region->space == KILN_SPACE_GLOBAL && may_be_written (self, launch, region)
              ? find_exposure (self, region)
              : EXPOSURE_NONE;
      GString *names = exposure == EXPOSURE_ATOMIC ? atomic : read;

      if (exposure != EXPOSURE_NONE)
        g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", region->name);
    }

  whole->trace.has_global_atomics = atomic->len > 0;
  if (atomic->len > 0)
    g_ptr_array_add (self->caveats, describe (self, EXPOSURE_ATOMIC, atomic->str));
  if (read->len > 0)
    g_ptr_array_add (self->caveats, describe (self, EXPOSURE_READ, read->str));
}
