#include "engine/capture/kiln-journal-programs.h"

#include <string.h>

#include "core/kiln-keys.h"
#include "core/source/kiln-kernel-names.h"
#include "core/source/kiln-text.h"

#define MAX_NAME_LENGTH 40

struct _KilnJournalPrograms
{
  const KilnJournal *journal;
  const KilnUnitCopier *copier;
  GKeyFile *keys;
  KilnCapture *capture;

  GHashTable *linked;        /* This is the set of the builds that a link took. */
  GHashTable *first_kernels; /* This maps a build to the first kernel that was launched from it. */
  GHashTable *by_build;      /* These map builds, and their identities, to the names of programs. */
  GHashTable *by_identity;
};

KilnJournalPrograms *
kiln_journal_programs_new (const KilnJournal *journal,
                           const KilnUnitCopier *copier,
                           GKeyFile *keys,
                           KilnCapture *capture)
{
  KilnJournalPrograms *self = g_new (KilnJournalPrograms, 1);

  *self = (KilnJournalPrograms){
    journal,
    copier,
    keys,
    capture,
    .linked = g_hash_table_new (NULL, NULL),
    .first_kernels = g_hash_table_new (NULL, NULL),
    .by_build = g_hash_table_new (NULL, NULL),
    .by_identity = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };

  for (guint i = 0; i < journal->builds->len; i++)
    {
      const KilnJournalBuild *build = journal->builds->pdata[i];

      for (guint j = 0; build->origin == KILN_ORIGIN_LINK && j < build->inputs->len; j++)
        g_hash_table_add (self->linked, build->inputs->pdata[j]);
    }
  for (guint i = journal->launches->len; i-- > 0;)
    {
      const KilnJournalLaunch *launch = journal->launches->pdata[i];

      g_hash_table_insert (self->first_kernels, (gpointer) launch->build,
                           (gpointer) launch->kernel);
    }
  return self;
}

void
kiln_journal_programs_free (KilnJournalPrograms *self)
{
  g_hash_table_unref (self->linked);
  g_hash_table_unref (self->first_kernels);
  g_hash_table_unref (self->by_build);
  g_hash_table_unref (self->by_identity);
  g_free (self);
}

const char *
kiln_journal_programs_find (KilnJournalPrograms *self, const KilnJournalBuild *build)
{
  return g_hash_table_lookup (self->by_build, build);
}

KilnRecordedCall
kiln_journal_adopt_call (const KilnJournal *journal,
                         const KilnCapture *capture,
                         KilnRecordedCall call)
{
  guint index;

  call.device = g_ptr_array_find (journal->devices, call.device, &index)
                    ? capture->devices->pdata[index]
                    : NULL;
  return call;
}

/* Returns the compiled sources that went into @build, in the order of the link. Returns NULL if a
 * part of it has no source. */
static GPtrArray *
list_units (const KilnJournalBuild *build)
{
  g_autoptr (GPtrArray) units = g_ptr_array_new ();
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (g_ptr_array_add (pending, (gpointer) build); pending->len > 0;)
    {
      KilnJournalBuild *part = g_ptr_array_steal_index (pending, pending->len - 1);

      if (part == NULL || (part->source == NULL && part->inputs->len == 0))
        return NULL;

      /* An object that is linked twice makes the link fail, so only libraries count once. */
      if (part->source != NULL)
        g_ptr_array_add (units, part);
      else if (g_hash_table_add (seen, part))
        for (guint i = part->inputs->len; i-- > 0;)
          g_ptr_array_add (pending, part->inputs->pdata[i]);
    }
  return g_steal_pointer (&units);
}

/* Equal texts of a journal have the same address. */
static char *
identify (const KilnJournalBuild *build, GPtrArray *units)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%p %d %d %s", (gpointer) build->call.device, build->call.status,
                   build->call.error, build->options);
  for (guint i = 0; i < units->len; i++)
    {
      const KilnJournalBuild *unit = units->pdata[i];

      g_string_append_printf (text, "\n%s %p %p", unit->source, unit->options,
                              unit->headers->len > 0 ? unit->folder : NULL);
      for (guint j = 0; j < unit->headers->len; j++)
        {
          const KilnJournalHeader *header = &g_array_index (unit->headers, KilnJournalHeader, j);

          g_string_append_printf (text, " %p %p %p", header->path, header->name, header->blob);
        }
    }
  return g_string_free (text, FALSE);
}

static char *
find_kernel_name (KilnJournalPrograms *self, const KilnJournalBuild *unit)
{
  g_autoptr (GBytes) source = kiln_unit_copier_read_source (self->copier, unit);
  g_autofree char *text = source != NULL ? kiln_text_for_display (g_bytes_get_data (source, NULL),
                                                                  g_bytes_get_size (source))
                                         : NULL;
  g_auto (GStrv) names = text != NULL ? kiln_text_dup_kernel_names (text) : NULL;

  return names != NULL ? g_strdup (names[0]) : NULL;
}

static char *
make_name (KilnJournalPrograms *self, const KilnJournalBuild *build, GPtrArray *units)
{
  g_autofree char *kernel = g_strdup (g_hash_table_lookup (self->first_kernels, build));

  for (guint i = 0; kernel == NULL && i < units->len; i++)
    kernel = find_kernel_name (self, units->pdata[i]);
  if (kernel != NULL)
    g_strcanon (kernel, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
  return g_strdup_printf ("%u-%.*s", self->capture->builds->len + 1, MAX_NAME_LENGTH,
                          kernel != NULL ? kernel : "program");
}

/* Writing */

/* Returns the options of a unit and of the link that took it as one string. */
static char *
join_options (const char *first, const char *second)
{
  return g_strconcat (first, *first != '\0' && *second != '\0' ? " " : "", second, NULL);
}

static void
set_options (KilnJournalPrograms *self, const char *group, const char *options)
{
  if (*options != '\0')
    g_key_file_set_string (self->keys, group, "Options", options);
}

static gboolean
write_unit (KilnJournalPrograms *self,
            const KilnJournalBuild *unit,
            const char *group,
            const char *folder,
            const char *link_options,
            GError **error)
{
  g_autofree char *own = NULL;
  g_autofree char *entry = kiln_unit_copier_copy (self->copier, unit, folder, &own, error);
  g_autofree char *options = NULL;

  if (entry == NULL)
    return FALSE;

  options = join_options (own, link_options);
  kiln_keys_set_list (self->keys, group, "Sources", (const char *[]){ entry, NULL });
  set_options (self, group, options);
  return TRUE;
}

static gboolean
write_sources (KilnJournalPrograms *self,
               const KilnJournalBuild *build,
               GPtrArray *units,
               const char *name,
               GError **error)
{
  g_autofree char *group = g_strconcat ("Program ", name, NULL);
  g_autofree char *folder = g_build_filename ("programs", name, NULL);
  g_autofree char *link_options = build->origin == KILN_ORIGIN_LINK
                                      ? kiln_unit_copier_spell_options (self->copier, build)
                                      : g_strdup ("");
  g_autoptr (GPtrArray) objects = g_ptr_array_new_null_terminated (units->len, g_free, TRUE);

  if (units->len == 1)
    return write_unit (self, units->pdata[0], group, folder, link_options, error);

  for (guint i = 0; i < units->len; i++)
    g_ptr_array_add (objects, g_strdup_printf ("%s.%u", name, i + 1));
  kiln_keys_set_list (self->keys, group, "Objects", (const char *const *) objects->pdata);
  set_options (self, group, link_options);

  for (guint i = 0; i < units->len; i++)
    {
      g_autofree char *object = g_strconcat ("Object ", objects->pdata[i], NULL);
      g_autofree char *place = g_strdup_printf ("%s/object-%u", folder, i + 1);

      if (!write_unit (self, units->pdata[i], object, place, "", error))
        return FALSE;
    }
  return TRUE;
}

/* @steps are the calls that made the program. Its time and its log are those of them all. */
static gboolean
write_facts (KilnJournalPrograms *self, KilnRecordedBuild *facts, GPtrArray *steps, GError **error)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (GBytes) whole = NULL;
  g_autoptr (GBytes) redacted = NULL;

  facts->call.seconds = 0;
  for (guint i = 0; i < steps->len; i++)
    {
      const KilnJournalBuild *step = steps->pdata[i];
      g_autoptr (GBytes) part = kiln_recording_read_blob (self->copier->recording, step->log);

      facts->call.seconds += step->call.seconds;
      if (part != NULL && log->len > 0 && log->str[log->len - 1] != '\n')
        g_string_append_c (log, '\n');
      if (part != NULL && g_bytes_get_size (part) > 0)
        g_string_append_len (log, g_bytes_get_data (part, NULL), (gssize) g_bytes_get_size (part));
    }
  if (log->str[strspn (log->str, " \t\r\n")] == '\0' ||
      kiln_unit_copier_is_private_log (self->copier, log->str))
    return TRUE;

  whole = g_bytes_new (log->str, log->len);
  redacted = kiln_redact_bytes (self->copier->redactor, whole);
  facts->log = g_build_filename ("programs", facts->program, "build.log", NULL);
  return kiln_recording_write (self->copier->recording, facts->log, redacted, error);
}

static gboolean
write_program (KilnJournalPrograms *self,
               const KilnJournalBuild *build,
               GPtrArray *units,
               KilnRecordedBuild *facts,
               GError **error)
{
  const KilnJournalBuild *first = units->pdata[0];
  g_autoptr (GPtrArray) steps = g_ptr_array_copy (units, NULL, NULL);
  g_autofree char *options =
      join_options (units->len == 1 && first != build ? first->options : "", build->options);
  g_autofree char *redacted = kiln_redact (self->copier->redactor, options);

  if (first != build)
    g_ptr_array_add (steps, (gpointer) build);

  facts->call = kiln_journal_adopt_call (self->journal, self->capture, build->call);
  facts->options = kiln_text_for_display (redacted, strlen (redacted));
  return write_sources (self, build, units, facts->program, error) &&
         write_facts (self, facts, steps, error);
}

/* A binary that builds is the program that it was fetched from. */
static const char *
find_maker_of_binary (KilnJournalPrograms *self, const KilnJournalBuild *build)
{
  if (build->origin != KILN_ORIGIN_BINARY || build->call.status != KILN_RECORDED_OK ||
      build->inputs->len == 0)
    return NULL;
  return kiln_journal_programs_find (self, build->inputs->pdata[0]);
}

gboolean
kiln_journal_programs_add (KilnJournalPrograms *self, const KilnJournalBuild *build, GError **error)
{
  g_autoptr (GPtrArray) units = NULL;
  g_autofree char *identity = NULL;
  KilnRecordedBuild *facts;
  const char *known;
  char *name;

  if (g_hash_table_contains (self->linked, build) && build->call.status == KILN_RECORDED_OK &&
      !g_hash_table_contains (self->first_kernels, build))
    return TRUE;

  if ((units = list_units (build)) == NULL)
    {
      self->capture->builds_left_out[build->origin == KILN_ORIGIN_SOURCE ? KILN_GAP_UNREADABLE
                                                                         : KILN_GAP_BINARY]++;
      return TRUE;
    }

  identity = identify (build, units);
  if ((known = find_maker_of_binary (self, build)) != NULL ||
      (known = g_hash_table_lookup (self->by_identity, identity)) != NULL)
    {
      g_hash_table_insert (self->by_build, (gpointer) build, (gpointer) known);
      return TRUE;
    }

  name = make_name (self, build, units);
  facts = kiln_capture_add_build (self->capture);
  facts->program = name;
  g_hash_table_insert (self->by_build, (gpointer) build, name);
  g_hash_table_insert (self->by_identity, g_steal_pointer (&identity), name);
  return write_program (self, build, units, facts, error);
}
