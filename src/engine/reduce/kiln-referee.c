#include "engine/reduce/kiln-referee.h"

#include <string.h>

#include "core/kiln-regex.h"
#include "engine/assist/kiln-subject.h"
#include "engine/processes/kiln-install.h"
#include "engine/reduce/kiln-prober.h"

#define ENTRY "/reduced.cl"

/* clang is silent on these by default. */
#define MORE_WARNINGS                                                                              \
  "#pragma clang diagnostic warning \"-Wuninitialized\"\n"                                         \
  "#pragma clang diagnostic warning \"-Wfor-loop-analysis\"\n"                                     \
  "#pragma clang diagnostic warning \"-Wzero-length-array\"\n"                                     \
  "#pragma clang diagnostic warning \"-Wgnu\"\n"

/* Shrinking leaves odd code behind, and these warnings say no more than that. */
#define HARMLESS                                                                                   \
  "unused|ignoring return value|empty body|parentheses|precedence|always (?:true|false)"           \
  "|always evaluates? to|with constant operand|to itself|not handled in switch|no case matching"

#define PROOF_OF_UNDEFINED "unsequenced|by zero is undefined|overflow in expression"

struct _KilnReferee
{
  KilnTrials *trials;
  KilnDevice *device;

  /* A device has a @prober, and clang has a @helper. */
  KilnProber *prober;
  char *helper;
  KilnWorker *worker;

  /* These hold the messages of the warnings that matter. */
  GPtrArray *best;
  GPtrArray *last;
};

static KilnReferee *
create (KilnTrials *trials, KilnDevice *device)
{
  KilnReferee *self = g_new (KilnReferee, 1);

  *self = (KilnReferee){ trials, device, .best = g_ptr_array_new_with_free_func (g_free),
                         .last = g_ptr_array_new_with_free_func (g_free) };
  return self;
}

KilnReferee *
kiln_referee_new_clang (KilnTrials *trials, KilnDevice *like)
{
  g_autoptr (KilnReferee) self = create (trials, like);

  self->helper = kiln_install_find_helper ("clkiln-assist");
  return g_file_test (self->helper, G_FILE_TEST_IS_EXECUTABLE) ? g_steal_pointer (&self) : NULL;
}

KilnReferee *
kiln_referee_new_for_device (KilnTrials *trials, KilnDevice *device)
{
  KilnReferee *self = create (trials, device);

  self->prober = kiln_prober_new (trials->pool, device, trials->stop);
  return self;
}

void
kiln_referee_free (KilnReferee *self)
{
  g_clear_pointer (&self->prober, kiln_prober_free);
  if (self->worker != NULL)
    kiln_worker_wait (self->worker);
  g_clear_object (&self->worker);
  g_free (self->helper);
  g_ptr_array_unref (self->best);
  g_ptr_array_unref (self->last);
  g_free (self);
}

const char *
kiln_referee_get_name (const KilnReferee *self)
{
  return self->prober != NULL ? kiln_device_get_label (self->device) : "clang";
}

static gboolean
refuse (KilnReducerError code, const char *message, GError **error)
{
  g_set_error_literal (error, KILN_REDUCER_ERROR, (int) code, message);
  return FALSE;
}

static void
note_warnings (KilnReferee *self, GPtrArray *diagnostics)
{
  g_autoptr (GRegex) harmless = kiln_regex_new (HARMLESS, 0);

  g_ptr_array_set_size (self->last, 0);
  for (guint i = 0; i < diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = diagnostics->pdata[i];

      if (diagnostic->severity == KILN_SEVERITY_WARNING &&
          !g_regex_match (harmless, diagnostic->message, 0, NULL))
        g_ptr_array_add (self->last, g_strdup (diagnostic->message));
    }
}

/* The referee is to see every warning, and as a warning. */
static KilnOptions *
dup_plain_options (const KilnOptions *options)
{
  KilnOptions *plain = kiln_options_new ();

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const KilnOption *option = kiln_options_get (options, i);

      if (option->kind != KILN_OPTION_INCLUDE_FILE && !g_str_equal (option->value, "-w") &&
          !g_str_equal (option->value, "-Werror"))
        kiln_options_add (plain, option->kind, option->value, NULL);
    }
  return plain;
}

static gboolean
ask_clang (KilnReferee *self, const char *text, const KilnOptions *options, GError **error)
{
  g_autofree char *whole = g_strconcat (MORE_WARNINGS, text, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (whole, strlen (whole));
  g_autoptr (GHashTable) unsaved = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (KilnOptions) plain = dup_plain_options (options);
  g_autoptr (GVariant) request = NULL;
  g_autoptr (KilnAnswer) answer = NULL;

  g_hash_table_insert (unsaved, (gpointer) ENTRY, bytes);
  request =
      kiln_request_new (KILN_QUESTION_CHECK, &(KilnSubject){ ENTRY, plain, self->device, unsaved },
                        (KilnPlace){ ENTRY, 1, 1 });
  answer = kiln_request_send (request, self->helper, &self->worker, self->trials->setup->timeout,
                              self->trials->stop, error);
  if (answer == NULL)
    return FALSE;

  for (guint i = 0; i < answer->diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = answer->diagnostics->pdata[i];

      if (diagnostic->severity == KILN_SEVERITY_ERROR)
        return refuse (KILN_REDUCER_ERROR_WITNESS, diagnostic->message, error);
    }
  note_warnings (self, answer->diagnostics);
  return TRUE;
}

/* Only the device that the user has named is missed enough to stop the reduction. */
static gboolean
ask_device (KilnReferee *self, const char *text, const KilnOptions *options, GError **error)
{
  const KilnReducerSetup *setup = self->trials->setup;
  g_autoptr (KilnBuild) build =
      kiln_prober_build (self->prober, text, options, setup->timeout, NULL);
  g_autoptr (KilnFailure) failure = kiln_failure_new (build, NULL, NULL);
  g_autofree char *description = failure != NULL ? kiln_failure_describe (failure) : NULL;
  const KilnDiagnostic *first = kiln_build_get_first_error (build);

  kiln_trials_count (self->trials,
                     build->status != KILN_BUILD_UNAVAILABLE || self->device != setup->witness);
  if (failure != NULL)
    return refuse (KILN_REDUCER_ERROR_WITNESS, description, error);
  if (build->status != KILN_BUILD_OK)
    return refuse (KILN_REDUCER_ERROR_UNAVAILABLE, first != NULL ? first->message : "", error);
  note_warnings (self, build->diagnostics);
  return TRUE;
}

static gboolean
ask (KilnReferee *self, const char *text, const KilnOptions *options, GError **error)
{
  return (self->prober != NULL ? ask_device : ask_clang) (self, text, options, error);
}

gboolean
kiln_referee_admit (KilnReferee *self, const char *text, const KilnOptions *options, GError **error)
{
  if (!ask (self, text, options, error))
    return FALSE;
  kiln_referee_keep (self);
  return TRUE;
}

gboolean
kiln_referee_passes (KilnReferee *self, const char *text, const KilnOptions *options)
{
  g_autoptr (GPtrArray) known = NULL;
  guint index;

  if (!ask (self, text, options, NULL))
    return FALSE;

  known = g_ptr_array_new ();
  g_ptr_array_extend (known, self->best, NULL, NULL);
  for (guint i = 0; i < self->last->len; i++)
    if (g_ptr_array_find_with_equal_func (known, self->last->pdata[i], g_str_equal, &index))
      g_ptr_array_remove_index_fast (known, index);
    else
      return FALSE;
  return TRUE;
}

void
kiln_referee_keep (KilnReferee *self)
{
  g_ptr_array_set_size (self->best, 0);
  for (guint i = 0; i < self->last->len; i++)
    g_ptr_array_add (self->best, g_strdup (self->last->pdata[i]));
}

const char *
kiln_referee_find_proof (const KilnReferee *self)
{
  for (guint i = 0; i < self->best->len; i++)
    if (kiln_regex_matches (PROOF_OF_UNDEFINED, self->best->pdata[i], 0))
      return self->best->pdata[i];
  return NULL;
}
