#include "engine/capture/kiln-journal-setup.h"

#include <string.h>

/* The engine has no OpenCL headers, so these are their numbers. */
enum
{
  IMAGE_2D = 0x10F1,
  IMAGE_3D = 0x10F2,
  IMAGE_2D_ARRAY = 0x10F3,
  IMAGE_1D_ARRAY = 0x10F5,
  ORDER_RGB = 0x10B4,
  FIRST_FORMAT = 0x10D0,
  FIRST_ADDRESSING = 0x1130,
  FILTER_LINEAR = 0x1141,
};

static const struct
{
  guint order;
  const char *spelling; /* @spelling follows the name of the scalar type. */
} orders[] = {
  { 0x10B0, "" },           { 0x10B1, ":alpha" },     { 0x10B2, "2" },
  { 0x10B5, "4" },          { 0x10B6, "4:bgra" },     { 0x10B7, "4:argb" },
  { 0x10B8, ":intensity" }, { 0x10B9, ":luminance" }, { 0x10C1, "4:srgba" },
};

/* These are in the order of their numbers. */
static const struct
{
  const char *scalar;
  const char *meaning;
  gboolean is_packed;
} formats[] = {
  { "char", ":norm" },
  { "short", ":norm" },
  { "uchar", ":norm" },
  { "ushort", ":norm" },
  { "ushort", ":565", TRUE },
  { "ushort", ":555", TRUE },
  { "uint", ":101010", TRUE },
  { "char", ":int" },
  { "short", ":int" },
  { "int", ":int" },
  { "uchar", ":int" },
  { "ushort", ":int" },
  { "uint", ":int" },
  { "half", "" },
  { "float", "" },
};

static const char *const addressings[] = { "none", "edge", "clamp", "repeat", "mirror" };

typedef struct
{
  const KilnJournalLaunch *launch;
  KilnRecording *recording;
  KilnRecordedLaunch *facts;
  KilnSetup *setup;
} Maker;

static const KilnJournalMemory *
get_memory (const KilnJournalLaunch *launch, guint index)
{
  return &g_array_index (launch->memories, KilnJournalMemory, index);
}

static const KilnJournalArgument *
get_argument (const KilnJournalLaunch *launch, guint index)
{
  return &g_array_index (launch->arguments, KilnJournalArgument, index);
}

/* Spelling */

/* Returns NULL for a buffer, and for an image whose format a set-up cannot name. */
static char *
spell_pixel (const KilnJournalMemory *memory)
{
  guint format = memory->format - FIRST_FORMAT;

  if (!memory->is_image || format >= G_N_ELEMENTS (formats))
    return NULL;
  if (formats[format].is_packed)
    return memory->order == ORDER_RGB
               ? g_strconcat (formats[format].scalar, formats[format].meaning, NULL)
               : NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (orders); i++)
    if (orders[i].order == memory->order)
      return g_strconcat (formats[format].scalar, orders[i].spelling, formats[format].meaning,
                          NULL);
  return NULL;
}

static char *
spell_extent (const KilnJournalMemory *memory)
{
  GString *text = g_string_new (NULL);

  if (!memory->is_image)
    g_string_printf (text, "%" G_GUINT64_FORMAT "B", memory->size);
  else
    g_string_printf (text, "%" G_GUINT64_FORMAT, memory->width);

  if (memory->type == IMAGE_2D || memory->type == IMAGE_3D || memory->type == IMAGE_2D_ARRAY)
    g_string_append_printf (text, ",%" G_GUINT64_FORMAT, memory->height);
  if (memory->type == IMAGE_3D)
    g_string_append_printf (text, ",%" G_GUINT64_FORMAT, memory->depth);
  if (memory->type == IMAGE_1D_ARRAY || memory->type == IMAGE_2D_ARRAY)
    g_string_append_printf (text, ",%" G_GUINT64_FORMAT, memory->layers);
  return g_string_free (text, FALSE);
}

static char *
spell_input (const KilnJournalMemory *memory, const char *file)
{
  g_autofree char *extent = spell_extent (memory);
  const char *place = memory->is_shared ? KILN_SVM_PREFIX : "";

  if (file == NULL)
    return g_strconcat (place, "zeros:", extent, NULL);
  if (memory->is_image)
    return g_strconcat ("shape:", extent, ":@", file, NULL);
  return g_strconcat (place, "@", file, NULL);
}

static char *
name_memory (guint index)
{
  return g_strdup_printf ("memory_%u", index + 1);
}

static char *
name_argument (const KilnJournalLaunch *launch, guint index)
{
  const char *name = get_argument (launch, index)->name;

  return name != NULL && g_str_is_ascii (name) ? g_strdup (name) : g_strdup_printf ("%u", index);
}

static char *
spell_part (const KilnJournalLaunch *launch, const KilnJournalArgument *argument)
{
  g_autofree char *name = name_memory (argument->memory);
  g_autofree char *pixel = NULL;
  const KilnJournalMemory *memory;

  if (argument->memory >= launch->memories->len)
    return NULL;

  memory = get_memory (launch, argument->memory);
  if (memory->is_image && (pixel = spell_pixel (memory)) == NULL)
    return NULL;
  if (memory->is_image || argument->size == memory->size)
    return g_strconcat ("&", name, NULL);
  return g_strdup_printf ("&%s+%" G_GUINT64_FORMAT "B:%" G_GUINT64_FORMAT "B", name,
                          argument->offset, argument->size);
}

static char *
spell_sampler (const KilnJournalArgument *argument)
{
  guint addressing = argument->addressing - FIRST_ADDRESSING;

  if (addressing >= G_N_ELEMENTS (addressings))
    return NULL;
  return g_strjoin (",", argument->filter == FILTER_LINEAR ? "linear" : "nearest",
                    argument->is_normalized ? "normalized" : "pixels", addressings[addressing],
                    NULL);
}

/* Returns NULL for an argument that a set-up cannot hold. */
static char *
spell_argument (const KilnJournalLaunch *launch, const KilnJournalArgument *argument)
{
  switch (argument->kind)
    {
    case KILN_GIVEN_VALUE:
      return argument->bytes != NULL ? g_strconcat ("bytes:", argument->bytes, NULL) : NULL;

    case KILN_GIVEN_EMPTY:
      return g_strdup_printf ("local:%" G_GUINT64_FORMAT "B", argument->size);

    case KILN_GIVEN_NULL:
      return g_strdup ("null");

    case KILN_GIVEN_MEMORY:
      return spell_part (launch, argument);

    case KILN_GIVEN_SAMPLER:
      return spell_sampler (argument);

    case KILN_GIVEN_UNKNOWN:
    default:
      return NULL;
    }
}

/* Finding what is missing */

static KilnGap
find_missing_content (const Maker *self, gboolean is_after)
{
  for (guint i = 0; i < self->launch->memories->len; i++)
    {
      const KilnJournalMemory *memory = get_memory (self->launch, i);
      const char *blob = is_after ? memory->after : memory->before;

      if ((!is_after || memory->is_writable) &&
          !kiln_recording_has_data (self->recording, blob, memory->size))
        return blob != NULL || memory->is_unreadable ? KILN_GAP_UNREADABLE : KILN_GAP_ENDED;
    }
  return KILN_GAP_NONE;
}

static KilnGap
find_missing_inputs (const Maker *self)
{
  const KilnJournalLaunch *launch = self->launch;

  if (launch->arguments->len != launch->n_arguments)
    return KILN_GAP_ENDED;
  if (launch->is_indirect || self->setup->arguments->len != launch->n_arguments)
    return KILN_GAP_UNSUPPORTED;
  return launch->omitted != KILN_GAP_NONE ? launch->omitted : find_missing_content (self, FALSE);
}

static KilnGap
find_missing_outputs (const Maker *self)
{
  if (self->facts->missing_inputs != KILN_GAP_NONE ||
      self->launch->call.status == KILN_RECORDED_FAILED)
    return KILN_GAP_NONE;
  return self->launch->call.status == KILN_RECORDED_UNFINISHED ? KILN_GAP_ENDED
                                                               : find_missing_content (self, TRUE);
}

/* Making the set-up */

/* Returns the name of the one parameter that gets a memory, if it gets all of it. */
static char *
find_sole_user (const KilnJournalLaunch *launch, guint index, guint *n_users)
{
  guint user = 0;

  *n_users = 0;
  for (guint i = 0; i < launch->arguments->len; i++)
    if (get_argument (launch, i)->kind == KILN_GIVEN_MEMORY &&
        get_argument (launch, i)->memory == index)
      {
        user = i;
        ++*n_users;
      }

  if (*n_users != 1 || get_argument (launch, user)->size != get_memory (launch, index)->size)
    return NULL;
  return name_argument (launch, user);
}

static gboolean
add_expectation (Maker *self, const char *name, const KilnJournalMemory *memory, GError **error)
{
  g_autofree char *file =
      kiln_recording_take_data (self->recording, memory->after, memory->size, error);
  g_autofree char *value = NULL;

  if (file == NULL)
    return FALSE;

  value = g_strconcat ("@", file, NULL);
  kiln_bindings_set (self->setup->expectations, name, NULL, value);
  return TRUE;
}

static gboolean
add_memory (Maker *self, guint index, GError **error)
{
  const KilnJournalMemory *memory = get_memory (self->launch, index);
  gboolean has_input = self->facts->missing_inputs == KILN_GAP_NONE;
  gboolean has_output = has_input && self->facts->missing_outputs == KILN_GAP_NONE &&
                        self->launch->call.status == KILN_RECORDED_OK && memory->is_writable;
  guint n_users;
  g_autofree char *user = find_sole_user (self->launch, index, &n_users);
  g_autofree char *name = user != NULL ? g_strdup (user) : name_memory (index);
  g_autofree char *pixel = spell_pixel (memory);
  g_autofree char *file = NULL;
  g_autofree char *value = NULL;

  if (n_users == 0 || (memory->is_image && pixel == NULL))
    return TRUE;
  if (has_input && (file = kiln_recording_take_data (self->recording, memory->before, memory->size,
                                                     error)) == NULL)
    return FALSE;

  value = spell_input (memory, file);
  kiln_bindings_set (user != NULL ? self->setup->arguments : self->setup->buffers, name, pixel,
                     value);
  return !has_output || add_expectation (self, name, memory, error);
}

KilnSetup *
kiln_journal_launch_to_setup (const KilnJournalLaunch *launch,
                              KilnRecording *recording,
                              KilnRecordedLaunch *facts,
                              GError **error)
{
  g_autoptr (KilnSetup) setup = kiln_setup_new ();
  Maker maker = { launch, recording, facts, setup };

  setup->kernel = g_strdup (launch->kernel);
  setup->global = g_strdup (launch->global);
  setup->local = g_strdup (launch->local);
  if (launch->offset != NULL && launch->offset[strspn (launch->offset, "0,")] != '\0')
    setup->offset = g_strdup (launch->offset);

  for (guint i = 0; i < launch->arguments->len; i++)
    {
      g_autofree char *name = name_argument (launch, i);
      g_autofree char *value = spell_argument (launch, get_argument (launch, i));

      kiln_bindings_set (setup->arguments, name, NULL, value);
    }

  facts->missing_inputs = find_missing_inputs (&maker);
  facts->missing_outputs = find_missing_outputs (&maker);
  for (guint i = 0; i < launch->memories->len; i++)
    if (!add_memory (&maker, i, error))
      return NULL;
  return g_steal_pointer (&setup);
}
