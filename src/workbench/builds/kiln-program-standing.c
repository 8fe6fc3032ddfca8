#include "core/kiln-memory.h"
#include "workbench/builds/kiln-program-standing-private.h"
#include "workbench/files/kiln-cancellable.h"

G_DEFINE_FINAL_TYPE (KilnProgramStanding, kiln_program_standing, G_TYPE_OBJECT)

enum
{
  PROP_NAME = 1,
  PROP_STATE,
  PROP_N_ERRORS,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static void
drop_errors (KilnProgramStanding *self)
{
  if (self->errors->len > 0)
    kiln_edit_log_release (kiln_unsaved_texts_get_edit_log (self->texts), self->revision);
  g_ptr_array_set_size (self->errors, 0);
}

static void
kiln_program_standing_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnProgramStanding *self = KILN_PROGRAM_STANDING (object);

  if (id == PROP_NAME)
    g_value_set_string (value, self->name);
  else if (id == PROP_STATE)
    g_value_set_uint (value, kiln_program_standing_get_state (self));
  else
    g_value_set_uint (value, kiln_program_standing_count_errors (self));
}

static void
kiln_program_standing_finalize (GObject *object)
{
  KilnProgramStanding *self = KILN_PROGRAM_STANDING (object);

  kiln_cancellable_clear (&self->working);
  drop_errors (self);
  g_ptr_array_unref (self->errors);
  kiln_fingerprint_free (self->text);
  kiln_options_free (self->options);
  g_strfreev (self->sources);
  g_free (self->program);
  g_free (self->name);
  g_object_unref (self->texts);

  G_OBJECT_CLASS (kiln_program_standing_parent_class)->finalize (object);
}

static void
kiln_program_standing_class_init (KilnProgramStandingClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  G_OBJECT_CLASS (klass)->get_property = kiln_program_standing_get_property;
  G_OBJECT_CLASS (klass)->finalize = kiln_program_standing_finalize;

  properties[PROP_NAME] = g_param_spec_string ("name", NULL, NULL, NULL, flags);
  properties[PROP_STATE] =
      g_param_spec_uint ("state", NULL, NULL, 0, KILN_PROGRAM_BROKEN, 0, flags);
  properties[PROP_N_ERRORS] = g_param_spec_uint ("n-errors", NULL, NULL, 0, G_MAXUINT, 0, flags);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);
}

static void
kiln_program_standing_init (KilnProgramStanding *self)
{
  self->errors = kiln_diagnostic_array_new ();
  self->text = kiln_fingerprint_new (NULL, NULL);
  self->is_stale = TRUE;
}

KilnProgramStanding *
kiln_program_standing_new (KilnUnsavedTexts *texts)
{
  KilnProgramStanding *self = g_object_new (KILN_TYPE_PROGRAM_STANDING, NULL);

  self->texts = g_object_ref (texts);
  return self;
}

void
kiln_program_standing_describe (KilnProgramStanding *self, const KilnRosterItem *item)
{
  kiln_take_string (&self->program, g_strdup (item->program));
  g_strfreev (self->sources);
  self->sources = g_strdupv (item->sources);
  self->literal = item->literal;
  self->line = item->line;
  if (g_strcmp0 (self->name, item->name) == 0)
    return;

  kiln_take_string (&self->name, g_strdup (item->name));
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_NAME]);
}

const char *
kiln_program_standing_get_name (KilnProgramStanding *self)
{
  return self->name;
}

const char *
kiln_program_standing_get_program (KilnProgramStanding *self)
{
  return self->program;
}

guint
kiln_program_standing_get_line (KilnProgramStanding *self)
{
  return self->line;
}

guint
kiln_program_standing_get_literal (KilnProgramStanding *self)
{
  return self->literal;
}

KilnProgramVerdict
kiln_program_standing_get_state (KilnProgramStanding *self)
{
  return self->is_stale && self->verdict != KILN_PROGRAM_BROKEN ? KILN_PROGRAM_PENDING
                                                                : self->verdict;
}

guint
kiln_program_standing_count_errors (KilnProgramStanding *self)
{
  guint count = 0;

  for (guint i = 0; i < self->errors->len; i++)
    count += ((KilnDiagnostic *) self->errors->pdata[i])->severity == KILN_SEVERITY_ERROR;
  return count;
}

GPtrArray *
kiln_program_standing_get_errors (KilnProgramStanding *self, guint64 *revision)
{
  *revision = self->revision;
  return self->errors;
}

static void
notify_state (KilnProgramStanding *self, KilnProgramVerdict old)
{
  if (old != kiln_program_standing_get_state (self))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_STATE]);
}

gboolean
kiln_program_standing_is_reached (KilnProgramStanding *self, const char *path)
{
  return self->is_stale || self->text->checksum == NULL ||
         kiln_fingerprint_has_path (self->text, path) ||
         g_strv_contains ((const char *const *) self->text->misses, path);
}

void
kiln_program_standing_set_stale (KilnProgramStanding *self, gboolean is_stale)
{
  KilnProgramVerdict old = kiln_program_standing_get_state (self);

  self->is_stale = is_stale;
  notify_state (self, old);
}

/* A literal that has only moved cooks to another text, so its errors never keep an old place. */
static gboolean
has_text (KilnProgramStanding *self, const KilnFingerprint *text, const KilnOptions *options)
{
  g_autofree char *old_options = kiln_options_to_string (self->options, NULL);
  g_autofree char *new_options = kiln_options_to_string (options, NULL);

  return kiln_fingerprint_matches (self->text, text) && g_str_equal (old_options, new_options);
}

void
kiln_program_standing_check_again (KilnProgramStanding *self)
{
  KilnProgramVerdict old = kiln_program_standing_get_state (self);

  kiln_cancellable_clear (&self->working);
  self->stage = KILN_STAGE_CLANG;
  self->clang_verdict = KILN_PROGRAM_PENDING;
  if (self->verdict != KILN_PROGRAM_BROKEN)
    self->verdict = KILN_PROGRAM_PENDING;
  notify_state (self, old);
}

void
kiln_program_standing_take_text (KilnProgramStanding *self,
                                 KilnFingerprint *text,
                                 const KilnOptions *options)
{
  g_autoptr (KilnOptions) old_options = self->options;

  if (!has_text (self, text, options))
    kiln_program_standing_check_again (self);

  kiln_fingerprint_free (self->text);
  self->text = text;
  self->options = kiln_options_copy (options);
  kiln_program_standing_set_stale (self, FALSE);
  if (text->faults->len == 0)
    return;

  self->stage = KILN_STAGE_DONE;
  kiln_program_standing_judge (self, text->faults, KILN_PROGRAM_BROKEN);
}

void
kiln_program_standing_judge (KilnProgramStanding *self,
                             GPtrArray *diagnostics,
                             KilnProgramVerdict otherwise)
{
  KilnEditLog *edit_log = kiln_unsaved_texts_get_edit_log (self->texts);
  KilnProgramVerdict old = kiln_program_standing_get_state (self);
  gboolean had_errors = self->errors->len > 0, is_kept = FALSE;

  drop_errors (self);
  for (guint i = 0; diagnostics != NULL && i < diagnostics->len; i++)
    {
      KilnDiagnostic *diagnostic = diagnostics->pdata[i];

      if (diagnostic->severity != KILN_SEVERITY_NOTE)
        is_kept = diagnostic->severity == KILN_SEVERITY_ERROR;
      if (is_kept)
        g_ptr_array_add (self->errors, kiln_diagnostic_ref (diagnostic));
    }

  self->revision = kiln_edit_log_get_revision (edit_log);
  self->verdict = self->errors->len > 0 ? KILN_PROGRAM_BROKEN : otherwise;
  if (self->errors->len > 0)
    kiln_edit_log_hold (edit_log, self->revision);

  /* As many errors as before may still be other ones. */
  if (had_errors || self->errors->len > 0)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_N_ERRORS]);
  notify_state (self, old);
}
