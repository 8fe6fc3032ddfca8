#include "engine/capture/kiln-journal.h"

#include <string.h>

#include "engine/capture/kiln-journal-line.h"

#define BUILD_ERROR (-2) /* This is CL_BUILD_ERROR. */

typedef struct
{
  KilnJournal *journal;
  GHashTable *devices; /* These three map numbers to what they stand for. */
  GHashTable *builds;
  GHashTable *launches;
  GHashTable *parameters;    /* @parameters maps "BUILD KERNEL INDEX" to a name. */
  GHashTable *binary_makers; /* This maps the hash of a binary to the first build that gave it. */
  GHashTable *failed_logs;   /* The log of each of these builds is that of a device that failed. */
} Reader;

typedef void (*LineFunc) (Reader *self, const KilnJournalLine *line);

static gpointer
look_up (GHashTable *table, const KilnJournalLine *line, const char *key)
{
  return g_hash_table_lookup (table, GUINT_TO_POINTER (kiln_journal_line_get_number (line, key)));
}

static guint
find_word (const KilnJournalLine *line, const char *key, const char *const *words, guint count)
{
  for (guint i = 0; i < count; i++)
    if (words[i] != NULL && kiln_journal_line_is (line, key, words[i]))
      return i;
  return 0;
}

static void
end_call (KilnRecordedCall *call, int error, const KilnJournalLine *line)
{
  call->status = error == 0 ? KILN_RECORDED_OK : KILN_RECORDED_FAILED;
  call->error = error;
  call->seconds = (double) kiln_journal_line_get_size (line, "nanoseconds") / 1e9;
}

/* Processes and devices */

static void
read_process (Reader *self, const KilnJournalLine *line)
{
  const char *executable = kiln_journal_line_get_text (line, "program");

  self->journal->n_processes++;
  if (executable != NULL)
    g_ptr_array_add (self->journal->executables, (gpointer) executable);
}

static gboolean
are_same_device (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (KilnRecordedDevice)) == 0;
}

static void
read_device (Reader *self, const KilnJournalLine *line)
{
  GPtrArray *devices = self->journal->devices;
  /* Equal texts have the same address. */
  KilnRecordedDevice device = {
    .name = (char *) kiln_journal_line_get_text (line, "name"),
    .platform = (char *) kiln_journal_line_get_text (line, "platform"),
    .driver = (char *) kiln_journal_line_get_text (line, "driver"),
  };
  guint index = devices->len;

  if (!g_ptr_array_find_with_equal_func (devices, &device, are_same_device, &index))
    g_ptr_array_add (devices, g_memdup2 (&device, sizeof device));
  g_hash_table_insert (self->devices,
                       GUINT_TO_POINTER (kiln_journal_line_get_number (line, "device")),
                       devices->pdata[index]);
}

/* Builds */

static void
build_free (gpointer data)
{
  KilnJournalBuild *build = data;

  g_array_unref (build->lengths);
  g_array_unref (build->headers);
  g_ptr_array_unref (build->inputs);
  g_free (build);
}

static void
find_inputs (Reader *self, KilnJournalBuild *build, const KilnJournalLine *line)
{
  g_autoptr (GArray) numbers = kiln_journal_line_dup_sizes (line, "inputs");
  const char *binaries = kiln_journal_line_get_text (line, "binaries");

  for (guint i = 0; build->origin == KILN_ORIGIN_LINK && i < numbers->len; i++)
    g_ptr_array_add (
        build->inputs,
        g_hash_table_lookup (self->builds, GUINT_TO_POINTER (g_array_index (numbers, guint64, i))));

  if (build->origin == KILN_ORIGIN_BINARY && binaries != NULL)
    {
      g_autofree char *hash = g_strndup (binaries, strcspn (binaries, ","));

      g_ptr_array_add (build->inputs, g_hash_table_lookup (self->binary_makers, hash));
    }
}

static void
read_build (Reader *self, const KilnJournalLine *line)
{
  static const char *const origins[] = {
    [KILN_ORIGIN_SOURCE] = "source",
    [KILN_ORIGIN_BINARY] = "binary",
    [KILN_ORIGIN_IL] = "il",
    [KILN_ORIGIN_LINK] = "link",
  };
  g_autoptr (GArray) devices = kiln_journal_line_dup_sizes (line, "devices");
  guint number = kiln_journal_line_get_number (line, "build");
  const char *options = kiln_journal_line_get_text (line, "options");
  const char *folder = kiln_journal_line_get_path (line, "folder");
  KilnJournalBuild *build;

  if (number == 0 || look_up (self->builds, line, "build") != NULL)
    return;

  build = g_new (KilnJournalBuild, 1);
  *build = (KilnJournalBuild){
    .number = number,
    .call.status = KILN_RECORDED_UNFINISHED,
    .origin = find_word (line, "origin", origins, G_N_ELEMENTS (origins)),
    .options = options != NULL ? options : "",
    .folder = folder != NULL ? folder : "/",
    .source = kiln_journal_line_get_blob (line, "source"),
    .lengths = kiln_journal_line_dup_sizes (line, "lengths"),
    .headers = g_array_new (FALSE, FALSE, sizeof (KilnJournalHeader)),
    .inputs = g_ptr_array_new (),
  };
  if (devices->len > 0)
    build->call.device =
        g_hash_table_lookup (self->devices, GUINT_TO_POINTER (g_array_index (devices, guint64, 0)));

  find_inputs (self, build, line);
  g_ptr_array_add (self->journal->builds, build);
  g_hash_table_insert (self->builds, GUINT_TO_POINTER (number), build);
}

static void
read_header (Reader *self, const KilnJournalLine *line)
{
  KilnJournalBuild *build = look_up (self->builds, line, "build");
  KilnJournalHeader header = {
    .path = kiln_journal_line_get_path (line, "path"),
    .name = kiln_journal_line_get_text (line, "name"),
    .blob = kiln_journal_line_get_blob (line, "blob"),
  };

  if (build != NULL && header.blob != NULL && (header.path == NULL) != (header.name == NULL))
    g_array_append_val (build->headers, header);
}

/* A build for several devices stands for the first that failed, or else for its first. */
static void
read_log (Reader *self, const KilnJournalLine *line)
{
  KilnJournalBuild *build = look_up (self->builds, line, "build");
  const KilnRecordedDevice *device = look_up (self->devices, line, "device");
  gboolean has_failed = kiln_journal_line_get_int (line, "status") == BUILD_ERROR;

  if (build == NULL || g_hash_table_contains (self->failed_logs, build) ||
      (!has_failed && device != build->call.device))
    return;

  build->call.device = device;
  build->log = kiln_journal_line_get_blob (line, "blob");
  if (has_failed)
    g_hash_table_add (self->failed_logs, build);
}

static void
read_built (Reader *self, const KilnJournalLine *line)
{
  KilnJournalBuild *build = look_up (self->builds, line, "build");

  if (build != NULL)
    end_call (&build->call, kiln_journal_line_get_int (line, "error"), line);
}

static void
read_binary (Reader *self, const KilnJournalLine *line)
{
  KilnJournalBuild *build = look_up (self->builds, line, "build");
  const char *hash = kiln_journal_line_get_hex (line, "hash");

  if (build != NULL && hash != NULL && !g_hash_table_contains (self->binary_makers, hash))
    g_hash_table_insert (self->binary_makers, (gpointer) hash, build);
}

static void
read_refusal (Reader *self, const KilnJournalLine *line)
{
  self->journal->n_refusals++;
}

static char *
identify_parameter (const KilnJournalBuild *build, const char *kernel, guint index)
{
  return g_strdup_printf ("%u %s %u", build->number, kernel, index);
}

static void
read_parameter (Reader *self, const KilnJournalLine *line)
{
  KilnJournalBuild *build = look_up (self->builds, line, "build");
  const char *kernel = kiln_journal_line_get_identifier (line, "kernel");

  if (build != NULL && kernel != NULL)
    g_hash_table_insert (
        self->parameters,
        identify_parameter (build, kernel, kiln_journal_line_get_number (line, "index")),
        (gpointer) kiln_journal_line_get_identifier (line, "name"));
}

/* Launches */

static void
launch_free (gpointer data)
{
  KilnJournalLaunch *launch = data;

  g_array_unref (launch->arguments);
  g_array_unref (launch->memories);
  g_free (launch);
}

static void
read_launch (Reader *self, const KilnJournalLine *line)
{
  static const char *const gaps[] = {
    [KILN_GAP_NO_DATA] = "no-data", [KILN_GAP_BUDGET] = "budget"
  };
  KilnJournalLaunch launch = {
    .number = kiln_journal_line_get_number (line, "launch"),
    .call = { .device = look_up (self->devices, line, "device"),
              .status = KILN_RECORDED_UNFINISHED },
    .build = look_up (self->builds, line, "build"),
    .kernel = kiln_journal_line_get_identifier (line, "kernel"),
    .global = kiln_journal_line_get_list (line, "global"),
    .local = kiln_journal_line_get_list (line, "local"),
    .offset = kiln_journal_line_get_list (line, "offset"),
    .omitted = find_word (line, "omitted", gaps, G_N_ELEMENTS (gaps)),
    .is_indirect = kiln_journal_line_is (line, "indirect", "1"),
    .n_arguments = kiln_journal_line_get_number (line, "arguments"),
  };
  KilnJournalLaunch *copy;

  if (launch.number == 0 || launch.kernel == NULL || launch.global == NULL ||
      look_up (self->launches, line, "launch") != NULL)
    return;

  launch.arguments = g_array_new (FALSE, FALSE, sizeof (KilnJournalArgument));
  launch.memories = g_array_new (FALSE, FALSE, sizeof (KilnJournalMemory));
  copy = g_memdup2 (&launch, sizeof launch);
  g_ptr_array_add (self->journal->launches, copy);
  g_hash_table_insert (self->launches, GUINT_TO_POINTER (launch.number), copy);
}

static void
read_memory (Reader *self, const KilnJournalLine *line)
{
  KilnJournalLaunch *launch = look_up (self->launches, line, "launch");
  KilnJournalMemory memory = {
    .is_image = kiln_journal_line_is (line, "kind", "image"),
    .is_shared = kiln_journal_line_is (line, "kind", "svm"),
    .is_writable = !kiln_journal_line_is (line, "writable", "0"),
    .size = kiln_journal_line_get_size (line, "size"),
    .type = kiln_journal_line_get_number (line, "type"),
    .order = kiln_journal_line_get_number (line, "order"),
    .format = kiln_journal_line_get_number (line, "format"),
    .width = kiln_journal_line_get_size (line, "width"),
    .height = kiln_journal_line_get_size (line, "height"),
    .depth = kiln_journal_line_get_size (line, "depth"),
    .layers = kiln_journal_line_get_size (line, "layers"),
  };

  if (launch != NULL && kiln_journal_line_get_number (line, "memory") == launch->memories->len)
    g_array_append_val (launch->memories, memory);
}

static void
read_argument (Reader *self, const KilnJournalLine *line)
{
  static const char *const kinds[] = {
    [KILN_GIVEN_VALUE] = "value",   [KILN_GIVEN_EMPTY] = "empty",     [KILN_GIVEN_NULL] = "null",
    [KILN_GIVEN_MEMORY] = "memory", [KILN_GIVEN_SAMPLER] = "sampler",
  };
  KilnJournalLaunch *launch = look_up (self->launches, line, "launch");
  guint index = kiln_journal_line_get_number (line, "index");
  KilnJournalArgument argument = {
    .kind = find_word (line, "kind", kinds, G_N_ELEMENTS (kinds)),
    .bytes = kiln_journal_line_get_hex (line, "bytes"),
    .memory = kiln_journal_line_get_number (line, "memory"),
    .offset = kiln_journal_line_get_size (line, "offset"),
    .size = kiln_journal_line_get_size (line, "size"),
    .is_normalized = kiln_journal_line_is (line, "normalized", "1"),
    .addressing = kiln_journal_line_get_number (line, "addressing"),
    .filter = kiln_journal_line_get_number (line, "filter"),
  };

  if (launch == NULL || index != launch->arguments->len)
    return;

  if (launch->build != NULL)
    {
      g_autofree char *parameter = identify_parameter (launch->build, launch->kernel, index);

      argument.name = g_hash_table_lookup (self->parameters, parameter);
    }
  g_array_append_val (launch->arguments, argument);
}

static void
read_content (Reader *self, const KilnJournalLine *line)
{
  KilnJournalLaunch *launch = look_up (self->launches, line, "launch");
  guint index = kiln_journal_line_get_number (line, "memory");
  const char *blob = kiln_journal_line_get_blob (line, "blob");
  KilnJournalMemory *memory;

  if (launch == NULL || index >= launch->memories->len)
    return;

  memory = &g_array_index (launch->memories, KilnJournalMemory, index);
  *(g_str_equal (line->word, "before") ? &memory->before : &memory->after) = blob;
  memory->is_unreadable |= blob == NULL;
}

static void
read_end (Reader *self, const KilnJournalLine *line)
{
  KilnJournalLaunch *launch = look_up (self->launches, line, "launch");
  const char *key = g_str_equal (line->word, "refused") ? "error" : "status";

  if (launch != NULL)
    end_call (&launch->call, kiln_journal_line_get_int (line, key), line);
}

/* Reading */

/* A journal may refer to what another one describes, so all are read in passes. */
typedef enum
{
  PASS_DEVICES,
  PASS_BUILDS,
  PASS_LAUNCHES,
  N_PASSES,
} Pass;

static const struct
{
  const char *word;
  Pass pass;
  LineFunc read;
} line_kinds[] = {
  { "process", PASS_DEVICES, read_process },
  { "device", PASS_DEVICES, read_device },
  { "build", PASS_BUILDS, read_build },
  { "header", PASS_BUILDS, read_header },
  { "log", PASS_BUILDS, read_log },
  { "built", PASS_BUILDS, read_built },
  { "binary", PASS_BUILDS, read_binary },
  { "refusal", PASS_BUILDS, read_refusal },
  { "parameter", PASS_BUILDS, read_parameter },
  { "launch", PASS_LAUNCHES, read_launch },
  { "memory", PASS_LAUNCHES, read_memory },
  { "argument", PASS_LAUNCHES, read_argument },
  { "before", PASS_LAUNCHES, read_content },
  { "after", PASS_LAUNCHES, read_content },
  { "refused", PASS_LAUNCHES, read_end },
  { "done", PASS_LAUNCHES, read_end },
};

typedef struct
{
  char *text;
  LineFunc read;
  guint order; /* The lines of a pass are read by this number, and then as they stand. */
} Entry;

static void
file_line (char *text, GArray **passes)
{
  gsize length = strcspn (text, " ");

  for (gsize i = 0; i < G_N_ELEMENTS (line_kinds); i++)
    if (strncmp (text, line_kinds[i].word, length) == 0 && line_kinds[i].word[length] == '\0')
      {
        Pass pass = line_kinds[i].pass;
        const char *field = strstr (text, pass == PASS_LAUNCHES ? " launch=" : " build=");
        Entry entry = { text, line_kinds[i].read };

        if (field != NULL)
          entry.order = g_ascii_strtoull (strchr (field, '=') + 1, NULL, 10);
        g_array_append_val (passes[pass], entry);
      }
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  guint first = ((const Entry *) a)->order, second = ((const Entry *) b)->order;

  return (first > second) - (first < second);
}

static void
read_texts (Reader *self, GPtrArray *texts)
{
  g_autoptr (GPtrArray) copies = g_ptr_array_new_with_free_func (g_free);
  KilnJournalLine line = { self->journal->strings };
  GArray *passes[N_PASSES];

  for (Pass pass = 0; pass < N_PASSES; pass++)
    passes[pass] = g_array_new (FALSE, FALSE, sizeof (Entry));

  for (guint i = 0; i < texts->len; i++)
    {
      gsize size;
      const char *data = g_bytes_get_data (texts->pdata[i], &size);
      char *text = size > 0 ? g_strndup (data, strnlen (data, size)) : g_strdup ("");

      g_ptr_array_add (copies, text);
      for (char *end; (end = strchr (text, '\n')) != NULL; text = end + 1)
        {
          *end = '\0';
          file_line (text, passes);
        }
    }

  for (Pass pass = 0; pass < N_PASSES; pass++)
    {
      g_autoptr (GArray) entries = passes[pass];

      g_array_sort (entries, compare_entries);
      for (guint i = 0; i < entries->len; i++)
        {
          kiln_journal_line_split (&line, g_array_index (entries, Entry, i).text);
          g_array_index (entries, Entry, i).read (self, &line);
        }
    }
}

KilnJournal *
kiln_journal_parse (GPtrArray *texts)
{
  KilnJournal *self = g_new0 (KilnJournal, 1);
  g_autoptr (GHashTable) devices = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) builds = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) launches = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) parameters = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) makers = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) failed_logs = g_hash_table_new (NULL, NULL);

  self->executables = g_ptr_array_new ();
  self->devices = g_ptr_array_new_with_free_func (g_free);
  self->builds = g_ptr_array_new_with_free_func (build_free);
  self->launches = g_ptr_array_new_with_free_func (launch_free);
  self->strings = g_string_chunk_new (4096);
  read_texts (&(Reader){ self, devices, builds, launches, parameters, makers, failed_logs }, texts);
  return self;
}

void
kiln_journal_free (KilnJournal *self)
{
  g_ptr_array_unref (self->executables);
  g_ptr_array_unref (self->devices);
  g_ptr_array_unref (self->builds);
  g_ptr_array_unref (self->launches);
  g_string_chunk_free (self->strings);
  g_free (self);
}
