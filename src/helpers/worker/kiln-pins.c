#include "helpers/worker/kiln-pins.h"

#include <sched.h>

/* The pins are a list, with a link for each thread that was held to fewer cores. */
struct _KilnPins
{
  pid_t thread;
  cpu_set_t cores;
  KilnPins *next;
};

KilnPins *
kiln_pins_lift (void)
{
  g_autoptr (GDir) threads = g_dir_open ("/proc/self/task", 0, NULL);
  KilnPins *pins = NULL;
  cpu_set_t allowed;

  if (threads == NULL || sched_getaffinity (0, sizeof allowed, &allowed) != 0)
    return NULL;

  for (const char *name; (name = g_dir_read_name (threads)) != NULL;)
    {
      KilnPins pin = { (pid_t) g_ascii_strtoll (name, NULL, 10), .next = pins };

      if (sched_getaffinity (pin.thread, sizeof pin.cores, &pin.cores) == 0 &&
          CPU_COUNT (&pin.cores) < CPU_COUNT (&allowed) &&
          sched_setaffinity (pin.thread, sizeof allowed, &allowed) == 0)
        pins = g_memdup2 (&pin, sizeof pin);
    }
  return pins;
}

void
kiln_pins_put_back (KilnPins *self)
{
  while (self != NULL)
    {
      g_autofree KilnPins *pin = self;

      sched_setaffinity (pin->thread, sizeof pin->cores, &pin->cores);
      self = pin->next;
    }
}
