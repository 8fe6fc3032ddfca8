#include "config.h"

#include "core/run/kiln-signature.h"

#include <glib/gi18n-lib.h>

#include "core/data/kiln-record-text.h"
#include "core/run/kiln-setup.h"

static const struct
{
  const char *type_name;
  guint n_dimensions;
} image_kinds[] = {
  [KILN_IMAGE_2D] = { "image2d_t", 2 },
  [KILN_IMAGE_1D] = { "image1d_t", 1 },
  [KILN_IMAGE_1D_BUFFER] = { "image1d_buffer_t", 1 },
  [KILN_IMAGE_1D_ARRAY] = { "image1d_array_t", 2 },
  [KILN_IMAGE_2D_ARRAY] = { "image2d_array_t", 3 },
  [KILN_IMAGE_3D] = { "image3d_t", 3 },
};

guint
kiln_image_kind_count_dimensions (KilnImageKind kind)
{
  return image_kinds[kind].n_dimensions;
}

KilnSignature *
kiln_signature_new (const char *name, guint n_parameters)
{
  KilnSignature *self = g_atomic_rc_box_new0 (KilnSignature);

  self->name = g_strdup (name);
  self->n_parameters = n_parameters;
  self->parameters = g_new0 (KilnParameter, n_parameters);
  self->n_dimensions = 1;
  return self;
}

KilnSignature *
kiln_signature_ref (KilnSignature *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_signature (gpointer data)
{
  KilnSignature *self = data;

  for (guint i = 0; i < self->n_parameters; i++)
    {
      g_free (self->parameters[i].name);
      g_free (self->parameters[i].type_name);
      g_clear_pointer (&self->parameters[i].record, kiln_record_unref);
    }
  g_free (self->parameters);
  g_free (self->name);
  g_free (self->symbol);
}

void
kiln_signature_unref (KilnSignature *self)
{
  g_atomic_rc_box_release_full (self, clear_signature);
}

KilnSignature *
kiln_signature_choose (GPtrArray *signatures, const char *name, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint i = 0; i < signatures->len; i++)
    {
      KilnSignature *signature = signatures->pdata[i];

      if (name != NULL ? g_str_equal (signature->name, name) : signatures->len == 1)
        return signature;
      g_string_append_printf (known, "%s%s", i > 0 ? ", " : "", signature->name);
    }

  if (signatures->len == 0)
    g_set_error_literal (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                         _ ("the program has no kernel"));
  else if (name == NULL)
    g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                 _ ("the program has several kernels; choose one of: %s"), known->str);
  else
    g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                 _ ("the program has no kernel “%s”; it has: %s"), name, known->str);
  return NULL;
}

gboolean
kiln_signature_find (const KilnSignature *self, const char *name, guint *index, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint i = 0; i < self->n_parameters; i++)
    {
      g_autofree char *number = g_strdup_printf ("%u", i);

      *index = i;
      if (g_str_equal (name, self->parameters[i].name) || g_str_equal (name, number))
        return TRUE;
      g_string_append_printf (known, "%s%s", i > 0 ? ", " : "", self->parameters[i].name);
    }

  if (self->n_parameters == 0)
    g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                 _ ("the kernel %s has no parameter “%s”, nor any other"), self->name, name);
  else
    g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                 _ ("the kernel %s has no parameter “%s”; it has: %s"), self->name, name,
                 known->str);
  return FALSE;
}

static gboolean
find_image_kind (const char *name, KilnImageKind *kind)
{
  for (gsize i = 0; i < G_N_ELEMENTS (image_kinds); i++)
    if (g_str_equal (name, image_kinds[i].type_name))
      {
        *kind = i;
        return TRUE;
      }
  return FALSE;
}

gboolean
kiln_parameter_take_type (KilnParameter *self, const char *name)
{
  static const char *const unsupported[] = { "image2d_*depth_t", "image2d_*msaa_t", "queue_t" };
  KilnElementType type = KILN_ELEMENT_TYPE (FLOAT, 4);

  for (gsize i = 0; i < G_N_ELEMENTS (unsupported); i++)
    if (g_pattern_match_simple (unsupported[i], name))
      self->kind = KILN_PARAMETER_UNSUPPORTED;

  if (g_str_equal (name, "sampler_t"))
    self->kind = KILN_PARAMETER_SAMPLER;
  else if (find_image_kind (name, &self->image_kind))
    self->kind = KILN_PARAMETER_IMAGE;
  else if (self->kind != KILN_PARAMETER_UNSUPPORTED && !kiln_element_type_parse (name, &type))
    return FALSE;

  self->type = type;
  self->size = kiln_element_type_get_size (type);
  self->is_raw = FALSE;
  self->record = NULL;
  return TRUE;
}

gboolean
kiln_parameter_is_memory (const KilnParameter *self)
{
  return self->kind == KILN_PARAMETER_BUFFER || self->kind == KILN_PARAMETER_IMAGE;
}

char *
kiln_parameter_describe_type (const KilnParameter *self)
{
  const char *name = *self->type_name != '\0' ? self->type_name : "?";

  if (self->kind == KILN_PARAMETER_LOCAL)
    return g_strdup_printf ("local %s *", name);
  if (self->kind != KILN_PARAMETER_BUFFER)
    return g_strdup (name);
  if (self->is_constant)
    return g_strdup_printf ("constant %s *", name);
  return g_strdup_printf ("global %s%s *", self->is_read_only ? "const " : "", name);
}

static char *
describe_raw (const KilnParameter *self)
{
  if (self->size == 0)
    return g_strdup (_ ("raw bytes, since Kiln cannot tell its type: zeros:N, bytes:HEX or @FILE; "
                        "or name a type, as in NAME:float"));
  return g_strdup_printf (
      ngettext (
          "raw bytes, since Kiln cannot fill the type %s, which has %u byte: zeros:N, bytes:HEX or "
          "@FILE",
          "raw bytes, since Kiln cannot fill the type %s, which has %u bytes: zeros:N, bytes:HEX or "
          "@FILE",
          self->size),
      self->type_name, (guint) self->size);
}

static char *
describe_struct (const KilnParameter *self)
{
  g_autofree char *zero = kiln_record_dup_zero (self->record);

  return g_strdup_printf (
      self->kind == KILN_PARAMETER_VALUE
          /* Translators: %s is an example such as {w=0, h=0} */
          ? _ ("its fields in braces, in order or by name as in %s, or @FILE")
          : _ ("zeros:N, fill:N:{…}, iota:N, random:N[:SEED], a list of structs such as %s, @FILE, or null"),
      zero);
}

char *
kiln_parameter_describe_values (const KilnParameter *self)
{
  static const char *const forms[] = {
    [KILN_PARAMETER_VALUE] = N_ ("a number"),
    [KILN_PARAMETER_BUFFER] =
        N_ ("zeros:N, fill:N:V, iota:N, random:N[:SEED], a list such as 1,2,3, @FILE, or null"),
    [KILN_PARAMETER_LOCAL] = N_ ("local:N, for N elements"),
    [KILN_PARAMETER_SAMPLER] =
        N_ ("any of nearest or linear; pixels or normalized; edge, clamp, repeat, mirror or none"),
    [KILN_PARAMETER_UNSUPPORTED] = N_ ("nothing that Kiln can give"),
  };
  static const char *const image_forms[] = {
    N_ ("zeros:W, fill:W:V, iota:W, random:W[:SEED] or @FILE"),
    N_ ("zeros:W,H, fill:W,H:V, iota:W,H, random:W,H[:SEED] or @FILE"),
    N_ ("zeros:W,H,D, fill:W,H,D:V, iota:W,H,D, random:W,H,D[:SEED] or @FILE"),
  };

  if (self->kind == KILN_PARAMETER_IMAGE)
    return g_strdup (_ (image_forms[kiln_image_kind_count_dimensions (self->image_kind) - 1]));
  if (self->record != NULL && self->kind != KILN_PARAMETER_LOCAL)
    return describe_struct (self);
  if (self->is_raw && self->kind != KILN_PARAMETER_LOCAL)
    return describe_raw (self);
  if (self->kind == KILN_PARAMETER_VALUE && self->type.width > 1)
    return g_strdup_printf (ngettext ("%u number with commas, or one for all",
                                      "%u numbers with commas, or one for all", self->type.width),
                            self->type.width);
  return g_strdup (_ (forms[self->kind]));
}
