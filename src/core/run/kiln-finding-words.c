#include "config.h"

#include "core/run/kiln-finding-words.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/cook/kiln-cooked-private.h"
#include "core/kiln-memory.h"
#include "core/kiln-regex.h"
#include "core/run/kiln-arithmetic.h"
#include "core/run/kiln-breach-words.h"

/* An address of Oclgrind's is a buffer's number and then an offset, of so many bits. */
#define OFFSET_BITS 48
#define PRIVATE_OFFSET_BITS 32

/* A Target is the array that an access goes to, as far as that is known. */
typedef struct
{
  char *name;
  gboolean has_index;
  gint64 index;
  guint64 length; /* @length is 0 if it is not known. */
} Target;

static void
clear_target (Target *self)
{
  g_free (self->name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Target, clear_target)

static void
set_offset (Target *self, gint64 offset, guint64 element_size)
{
  self->has_index = element_size > 0;
  if (self->has_index)
    self->index = offset / (gint64) element_size - (offset % (gint64) element_size < 0);
}

/* A stray access starts inside its buffer if it is wider than an element, as vload4 is. */
static void
aim_at_parameter (Target *self,
                  const KilnOclgrindReport *report,
                  guint64 size,
                  guint64 element_size,
                  gint64 offset)
{
  self->length = size / element_size;
  set_offset (self, offset, element_size);
  if (report->kind == KILN_SYMPTOM_STRAY && offset >= 0)
    self->index = MAX (self->index, (gint64) self->length);
}

/* If several parameters have one buffer, the one that @self names already is meant. */
static gboolean
find_buffer (Target *self, const KilnOclgrindReport *report, const KilnScene *scene)
{
  const KilnPlannedLaunch *launch = kiln_scene_get_launch (scene);
  const gint64 reach = (gint64) 1 << (OFFSET_BITS - 1);
  const char *found = NULL;

  for (guint i = 0; scene->addresses != NULL && i < launch->signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &launch->signature->parameters[i];
      const KilnPlannedArgument *argument = &launch->arguments[i];
      const KilnMemory *memory;
      gint64 offset;
      guint index;

      if (parameter->kind != KILN_PARAMETER_BUFFER || argument->memory == KILN_NO_MEMORY ||
          (found != NULL && g_strcmp0 (self->name, parameter->name) != 0))
        continue;

      index = kiln_schedule_follow (&scene->plan->schedule, argument->memory, scene->beat.rounds);
      memory = kiln_plan_get_memory (scene->plan, index);
      offset = (gint64) (report->address - scene->addresses[index] - argument->start);
      if (scene->addresses[index] != 0 && offset > -reach && offset < reach)
        {
          found = parameter->name;
          aim_at_parameter (self, report, kiln_planned_argument_measure (argument, memory),
                            memory->value.element_size, offset);
        }
    }

  if (found != NULL)
    kiln_take_string (&self->name, g_strdup (found));
  return found != NULL;
}

/* A read is placed at the array's name, and a write at the operator after the brackets. Returns
 * whether there is only one pair of those. */
static gboolean
read_name (Target *self, const KilnAccess *access, KilnCooked *cooked)
{
  g_autoptr (GRegex) element = kiln_regex_new (
      "(?<![\\w.>])(\\w+)\\s*(\\[(?:[^][]++|(?2))*+\\])((?:\\s*(?2))*)(?:\\.\\w+)*\\s*", 0);
  gsize length = 0;
  const char *line = kiln_cooked_get_line (cooked, access->cooked_line, &length);
  int at = (int) access->position.column - 1;

  for (int start = -1, end; line != NULL && start < at;)
    {
      g_autoptr (GMatchInfo) match = NULL;
      g_autofree char *more = NULL;

      if (!g_regex_match_full (element, line, length, start + 1, 0, &match, NULL))
        break;
      g_match_info_fetch_pos (match, 0, &start, &end);
      if (start == at || end == at)
        {
          self->name = g_match_info_fetch (match, 1);
          more = g_match_info_fetch (match, 3);
          return *more == '\0';
        }
    }
  return FALSE;
}

static Target
find_target (const KilnOclgrindReport *report, const KilnAccess *access, const KilnScene *scene)
{
  const KilnPlannedLaunch *launch = kiln_scene_get_launch (scene);
  const KilnSignature *signature = launch->signature;
  guint shift = 64 - (strstr (report->headline, "private") ? PRIVATE_OFFSET_BITS : OFFSET_BITS);
  gint64 offset = (gint64) (report->address << shift) >> shift;
  Target self = { 0 };
  gboolean is_plain = read_name (&self, access, scene->cooked);
  guint index;

  if ((report->is_global && find_buffer (&self, report, scene)) || !is_plain)
    return self;

  if (report->kind == KILN_SYMPTOM_INDEX)
    self = (Target){ self.name, TRUE, report->index, report->size };
  else if (kiln_signature_find (signature, self.name, &index, NULL) &&
           signature->parameters[index].kind == KILN_PARAMETER_LOCAL)
    aim_at_parameter (&self, report, launch->arguments[index].value.size,
                      launch->arguments[index].value.element_size, offset);
  else
    set_offset (&self, offset,
                report->kind == KILN_SYMPTOM_STRAY ? report->size : access->alignment);
  return self;
}

static char *
name_element (const Target *self)
{
  if (self->name == NULL)
    /* Translators: the object of “work-item %s reads %s” and the like */
    return g_strdup (_ ("a value"));
  if (!self->has_index)
    /* Translators: the object of “work-item %s reads %s” and the like; %s is an array */
    return g_strdup_printf (_ ("an element of %s"), self->name);
  return g_strdup_printf ("%s[%" G_GINT64_FORMAT "]", self->name, self->index);
}

/* The plug-in knows the names of local variables better than the text shows them. */
static char *
name_contested (const KilnOclgrindReport *report, const KilnAccess *access, const KilnScene *scene)
{
  g_auto (Target) target = find_target (report, access, scene);

  return report->subject != NULL ? g_strdup (report->subject) : name_element (&target);
}

static char *
name_id (const guint64 id[3], const KilnScene *scene)
{
  g_autofree char *numbers =
      kiln_sizes_to_string (id, kiln_scene_get_launch (scene)->n_dimensions, ", ");

  return kiln_scene_get_launch (scene)->n_dimensions > 1 ? g_strdup_printf ("(%s)", numbers)
                                                         : g_strdup (numbers);
}

char *
kiln_finding_describe_stray (const KilnOclgrindReport *report, const KilnScene *scene)
{
  const KilnAccess *access = &report->accesses[0];
  g_auto (Target) target = find_target (report, access, scene);
  g_autofree char *item = name_id (access->item, scene);
  g_autofree char *element = name_element (&target);
  unsigned long long length = target.length;

  if (target.has_index && target.index < 0)
    /* Translators: a work-item’s ID, an element such as out[-1], and its array */
    return g_strdup_printf (access->writes ? _ ("work-item %s writes %s, before the start of %s")
                                           : _ ("work-item %s reads %s, before the start of %s"),
                            item, element, target.name);
  if (target.has_index && length > 0)
    return g_strdup_printf (
        /* Translators: a work-item’s ID, an element such as out[4], its array, and the length */
        access->writes ? ngettext ("work-item %s writes %s, but %s has %llu element",
                                   "work-item %s writes %s, but %s has %llu elements", length)
                       : ngettext ("work-item %s reads %s, but %s has %llu element",
                                   "work-item %s reads %s, but %s has %llu elements", length),
        item, element, target.name, length);
  if (report->kind == KILN_SYMPTOM_INDEX && target.name != NULL)
    return g_strdup_printf (
        _ ("work-item %s uses index %lld in a dimension of %s whose last is %llu"), item,
        (long long) report->index, target.name, (unsigned long long) report->size - 1);
  if (report->kind == KILN_SYMPTOM_INDEX)
    return g_strdup_printf (_ ("work-item %s uses index %lld, but the last one there is %llu"),
                            item, (long long) report->index, (unsigned long long) report->size - 1);
  if (target.name != NULL)
    return g_strdup_printf (access->writes ? _ ("work-item %s writes outside %s")
                                           : _ ("work-item %s reads outside %s"),
                            item, target.name);
  return g_strdup_printf (access->writes ? _ ("work-item %s writes outside its array or buffer")
                                         : _ ("work-item %s reads outside its array or buffer"),
                          item);
}

static char *
describe_race (const KilnOclgrindReport *report, const KilnScene *scene)
{
  const KilnAccess *one = &report->accesses[0], *other = &report->accesses[1];
  g_autofree char *element = name_contested (report, one, scene);
  g_autofree char *first = name_id (one->item, scene);
  g_autofree char *second = name_id (other->item, scene);

  if (report->kind == KILN_SYMPTOM_SAME_RACE)
    return g_strdup_printf (
        /* Translators: two IDs of work-items, and an element such as out[4] */
        _ ("data race with the same value: work-items %s and %s both write %s"), first, second,
        element);
  if (memcmp (one->group, other->group, sizeof one->group) != 0)
    return g_strdup_printf (
        /* Translators: a work-item’s ID, an element such as out[4], and another ID */
        one->writes ? _ ("data race: work-item %s writes %s, and so does work-item %s of another "
                         "work-group, which no barrier can hold back")
                    : _ ("data race: work-item %s reads %s, and work-item %s writes it from "
                         "another work-group, which no barrier can hold back"),
        first, element, second);
  return g_strdup_printf (
      one->writes
          ? _ ("data race: work-item %s writes %s, and so does work-item %s, with no barrier between them")
          : _ ("data race: work-item %s reads %s, and work-item %s writes it, with no barrier between them"),
      first, element, second);
}

static char *
describe_divergence (const KilnOclgrindReport *report, const KilnScene *scene)
{
  g_autofree char *group = name_id (report->accesses[0].group, scene);
  g_autofree char *item = name_id (report->accesses[0].item, scene);

  if (report->size == 0)
    return g_strdup_printf (_ ("barrier divergence: work-item %s waits at this barrier, while "
                               "others of its work-group wait at a different one"),
                            item);
  return g_strdup_printf (ngettext ("barrier divergence: only %lld of the %llu work-items in "
                                    "work-group %s reaches this barrier, but all must",
                                    "barrier divergence: only %lld of the %llu work-items in "
                                    "work-group %s reach this barrier, but all must",
                                    report->index),
                          (long long) report->index, (unsigned long long) report->size, group);
}

static char *
describe_unwritten (const KilnOclgrindReport *report, const KilnScene *scene)
{
  g_autofree char *item = name_id (report->accesses[0].item, scene);

  if (*report->variable == '\0')
    return g_strdup_printf (_ ("work-item %s reads a value that was never written"), item);
  /* Translators: a work-item’s ID, and a variable such as sum or tile[3] */
  return g_strdup_printf (_ ("work-item %s reads %s, which was never written"), item,
                          report->variable);
}

static const char *const uses[] = {
  [KILN_USE_OUTPUT] = N_ ("the value reaches an output here"),
  [KILN_USE_BRANCH] = N_ ("the value decides a branch here"),
  [KILN_USE_ADDRESS] = N_ ("the value is part of an address here"),
};

char *
kiln_finding_describe (const KilnOclgrindReport *report, const KilnScene *scene)
{
  g_autofree char *item = name_id (report->accesses[0].item, scene);
  g_autofree char *words = NULL;

  switch (report->kind)
    {
    case KILN_SYMPTOM_STRAY:
    case KILN_SYMPTOM_INDEX:
      words = kiln_finding_describe_stray (report, scene);
      /* Translators: %s is a sentence such as “work-item 3 reads outside in” */
      return g_strdup_printf (_ ("out of bounds: %s"), words);
    case KILN_SYMPTOM_UNWRITTEN:
      words = describe_unwritten (report, scene);
      /* Translators: %s is a sentence such as “work-item 3 reads sum, which was never written” */
      return g_strdup_printf (_ ("uninitialized value: %s"), words);
    case KILN_SYMPTOM_BREACH:
      return kiln_breach_describe (report, item);
    case KILN_SYMPTOM_SAME_RACE:
    case KILN_SYMPTOM_LATER_RACE:
    case KILN_SYMPTOM_RACE:
      return describe_race (report, scene);
    case KILN_SYMPTOM_DIVERGENCE:
      return describe_divergence (report, scene);
    case KILN_SYMPTOM_UNALIGNED:
      return g_strdup_printf (
          _ ("work-item %s uses a pointer whose address is not a multiple of its type’s size"),
          item);
    default:
      return g_strdup_printf (_ ("Oclgrind reports: %s"), report->headline);
    }
}

char *
kiln_finding_describe_other (const KilnOclgrindReport *report, guint index, const KilnScene *scene)
{
  const KilnAccess *access = &report->accesses[index];
  g_autofree char *item = name_id (access->item, scene);
  g_autofree char *element = name_contested (report, access, scene);

  if (report->kind == KILN_SYMPTOM_BREACH)
    return index == 0 ? kiln_breach_describe (report, item) : g_strdup (_ (uses[report->use]));
  if (report->kind == KILN_SYMPTOM_UNWRITTEN)
    return index == 0 ? describe_unwritten (report, scene) : g_strdup (_ (uses[report->use]));
  if (!kiln_oclgrind_report_is_race (report))
    return g_strdup (_ ("other work-items are here"));
  return g_strdup_printf (access->writes ? _ ("work-item %s writes %s here")
                                         : _ ("work-item %s reads %s here"),
                          item, element);
}
