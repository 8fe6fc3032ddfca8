#include "config.h"

#include "workbench/marking/kiln-submission.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/source/kiln-text.h"

G_DEFINE_FINAL_TYPE (KilnSubmission, kiln_submission, G_TYPE_OBJECT)

static GParamSpec *state_property;

void
kiln_grade_free (KilnMarkGrade *self)
{
  if (self == NULL)
    return;

  g_free (self->setup);
  g_clear_object (&self->device);
  g_free (self->reason);
  g_free (self->hint);
  kiln_place_clear (&self->place);
  g_free (self);
}

const char *
kiln_grade_to_string (const KilnMarkGrade *self)
{
  return self->is_unchecked ? "unchecked" : kiln_run_status_to_string (self->status);
}

const char *
kiln_grade_describe (const KilnMarkGrade *self)
{
  if (self->status == KILN_RUN_NOT_BUILT)
    return _ ("not built");
  return self->is_unchecked ? _ ("not checked") : kiln_run_status_describe (self->status);
}

static void
kiln_submission_finalize (GObject *object)
{
  KilnSubmission *self = KILN_SUBMISSION (object);

  g_free (self->name);
  g_free (self->path);
  g_free (self->obstacle);
  g_ptr_array_unref (self->grades);

  G_OBJECT_CLASS (kiln_submission_parent_class)->finalize (object);
}

static void
kiln_submission_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_uint (value, KILN_SUBMISSION (object)->state);
}

static void
kiln_submission_class_init (KilnSubmissionClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = kiln_submission_finalize;
  object_class->get_property = kiln_submission_get_property;

  state_property =
      g_param_spec_uint ("state", NULL, NULL, 0, KILN_SUBMISSION_STOPPED, KILN_SUBMISSION_WAITING,
                         G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, state_property);
}

static void
kiln_submission_init (KilnSubmission *self)
{
  self->grades = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_grade_free);
}

/* Archives from Windows leave names in Latin-1, and “Jörg” must not look like “Jürg”. */
static char *
dup_readable (const char *name)
{
  g_autoptr (GBytes) raw = g_bytes_new (name, strlen (name));
  char *decoded =
      g_utf8_validate (name, -1, NULL) ? g_strdup (name) : kiln_text_decode (raw, NULL, NULL);

  return decoded != NULL ? decoded : kiln_text_for_display (name, strlen (name));
}

KilnSubmission *
kiln_submission_new (const char *name, const char *path)
{
  KilnSubmission *self = g_object_new (KILN_TYPE_SUBMISSION, NULL);

  self->name = dup_readable (name);
  self->path = g_strdup (path);
  return self;
}

void
kiln_submission_set_state (KilnSubmission *self, KilnSubmissionState state)
{
  if (self->state == state)
    return;

  self->state = state;
  g_object_notify_by_pspec (G_OBJECT (self), state_property);
}

void
kiln_submission_set_grades (KilnSubmission *self, GPtrArray *grades)
{
  g_ptr_array_extend_and_steal (self->grades, grades);
  kiln_submission_set_state (self, KILN_SUBMISSION_MARKED);
}

guint
kiln_submission_count_passed (KilnSubmission *self)
{
  guint count = 0;

  for (guint i = 0; i < self->grades->len; i++)
    count += ((const KilnMarkGrade *) self->grades->pdata[i])->reason == NULL;
  return count;
}

const KilnMarkGrade *
kiln_submission_get_decisive (KilnSubmission *self)
{
  const KilnMarkGrade *decisive = NULL;

  for (guint i = 0; i < self->grades->len; i++)
    {
      const KilnMarkGrade *grade = self->grades->pdata[i];

      if (grade->status != KILN_RUN_OK)
        return grade;
      if (decisive == NULL || (grade->is_unchecked && !decisive->is_unchecked))
        decisive = grade;
    }
  return decisive;
}

char *
kiln_submission_dup_reason (KilnSubmission *self)
{
  const KilnMarkGrade *grade = kiln_submission_get_decisive (self);

  if (grade == NULL || grade->reason == NULL)
    return NULL;

  /* What does not build fails each set-up alike. */
  if (self->grades->len == 1 || grade->status == KILN_RUN_NOT_BUILT || grade->is_unchecked)
    return g_strdup (grade->reason);
  return g_strconcat (grade->setup, ": ", grade->reason, NULL);
}
