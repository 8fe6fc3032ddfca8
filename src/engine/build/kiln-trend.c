#include "engine/build/kiln-trend.h"

#include "engine/cache/kiln-cache-key.h"

/* Returns each kernel's figures by their keys, or NULL if the driver tells of no registers, without
 * which they seldom move. */
static GVariant *
pack (GPtrArray *kernels)
{
  gsize n_figures;
  const KilnFigure *figures = kiln_figure_list (&n_figures);
  GVariantBuilder all;

  if (kernels->len == 0 || ((const KilnKernel *) kernels->pdata[0])->registers == KILN_UNTOLD)
    return NULL;

  g_variant_builder_init (&all, G_VARIANT_TYPE ("a{sa{sx}}"));
  for (guint i = 0; i < kernels->len; i++)
    {
      const KilnKernel *kernel = kernels->pdata[i];
      GVariantBuilder own;

      g_variant_builder_init (&own, G_VARIANT_TYPE ("a{sx}"));
      for (const KilnFigure *figure = figures; figure < figures + n_figures; figure++)
        g_variant_builder_add (&own, "{sx}", figure->key, kiln_kernel_get_figure (kernel, figure));
      g_variant_builder_add (&all, "{sa{sx}}", kernel->name, &own);
    }
  return g_variant_ref_sink (g_variant_builder_end (&all));
}

void
kiln_trend_follow (GPtrArray *kernels, const KilnBuild *build, KilnCache *cache)
{
  g_autoptr (GVariant) present = build->cache_use != KILN_CACHE_BYPASSED ? pack (kernels) : NULL;
  g_autoptr (KilnCacheKey) key = NULL;
  g_autoptr (GVariant) stored = NULL;
  g_autoptr (GVariant) earlier = NULL;
  const char *stored_key = "";
  gboolean is_edited;

  if (present == NULL)
    return;

  key = kiln_cache_key_new (kiln_cooked_get_paths (build->cooked)[0],
                            kiln_cooked_get_text (build->cooked), build->options, build->device);
  if ((stored = kiln_cache_read (cache, key->lineage, KILN_ENTRY_TREND, NULL)) != NULL)
    g_variant_get_child (stored, 0, "&s", &stored_key);

  is_edited = !g_str_equal (stored_key, key->name);
  earlier = stored != NULL ? g_variant_get_child_value (stored, is_edited ? 1 : 2)
                           : g_variant_ref_sink (g_variant_new ("a{sa{sx}}", NULL));
  if (is_edited)
    kiln_cache_write (cache, key->lineage, KILN_ENTRY_TREND,
                      g_variant_new ("(s@a{sa{sx}}@a{sa{sx}})", key->name, present, earlier), NULL);

  for (guint i = 0; i < kernels->len; i++)
    {
      KilnKernel *kernel = kernels->pdata[i];

      kernel->earlier = g_variant_lookup_value (earlier, kernel->name, NULL);
    }
}
