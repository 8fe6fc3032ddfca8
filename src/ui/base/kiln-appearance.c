#include "ui/base/kiln-appearance.h"

#include <adwaita.h>

#include "ui/base/kiln-dialogs.h"

#define FALLBACK_POINTS 11

static void
append_css_string (GString *css, const char *text)
{
  g_string_append_c (css, '"');
  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    g_string_append_printf (css, "\\%06x", g_utf8_get_char (p));
  g_string_append_c (css, '"');
}

static void
append_font (GString *css, const char *name, int zoom)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (name);
  const char *family = pango_font_description_get_family (font);
  double points = pango_units_to_double (pango_font_description_get_size (font));
  char size[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (css, "font-family: ");
  append_css_string (css, family != NULL ? family : "monospace");
  points = points > 0 ? CLAMP (points, 4, 96) : FALLBACK_POINTS;
  g_string_append_printf (css, ", monospace; font-size: %spt; font-weight: %d; font-style: %s;",
                          g_ascii_formatd (size, sizeof size, "%.2f", points * zoom / 100),
                          CLAMP ((int) pango_font_description_get_weight (font) / 100, 1, 9) * 100,
                          pango_font_description_get_style (font) == PANGO_STYLE_NORMAL ? "normal"
                                                                                        : "italic");
}

static void
update_font (KilnSettings *settings, GParamSpec *pspec, GtkCssProvider *provider)
{
  g_autoptr (GString) css = g_string_new ("textview.code { ");
  g_autofree char *font = NULL;
  gboolean custom;
  int zoom;

  g_object_get (settings, "use-custom-font", &custom, "font", &font, "zoom", &zoom, NULL);
  if (custom)
    append_font (css, font, zoom);
  else
    g_string_append_printf (css, "font-size: %d%%;", zoom);
  g_string_append_printf (css, " } .zoomed { font-size: calc(%drem / 100); }", zoom);

  kiln_css_provider_load (provider, css->str);
}

static void
update_style (KilnSettings *settings)
{
  g_autofree char *style = NULL;

  g_object_get (settings, "style", &style, NULL);
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_str_equal (style, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                      : g_str_equal (style, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                     : ADW_COLOR_SCHEME_DEFAULT);
}

void
kiln_appearance_install (KilnSettings *settings)
{
  static const char *const font_signals[] = { "notify::use-custom-font", "notify::font",
                                              "notify::zoom" };
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (font_signals); i++)
    g_signal_connect_object (settings, font_signals[i], G_CALLBACK (update_font), provider, 0);
  update_font (settings, NULL, provider);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);

  g_signal_connect (settings, "notify::style", G_CALLBACK (update_style), NULL);
  update_style (settings);
}

gboolean
kiln_scheme_is_dark (GtkSourceStyleScheme *scheme)
{
  const char *variant = gtk_source_style_scheme_get_metadata (scheme, "variant");

  return variant != NULL ? g_str_equal (variant, "dark")
                         : g_str_has_suffix (gtk_source_style_scheme_get_id (scheme), "-dark");
}

GtkSourceStyleScheme *
kiln_scheme_find (const char *id, gboolean dark)
{
  GtkSourceStyleSchemeManager *schemes = gtk_source_style_scheme_manager_get_default ();
  GtkSourceStyleScheme *scheme = gtk_source_style_scheme_manager_get_scheme (schemes, id);

  if (scheme != NULL && kiln_scheme_is_dark (scheme) != dark)
    {
      id = gtk_source_style_scheme_get_metadata (scheme, dark ? "dark-variant" : "light-variant");
      scheme = id != NULL ? gtk_source_style_scheme_manager_get_scheme (schemes, id) : NULL;
    }
  if (scheme != NULL)
    return scheme;
  return gtk_source_style_scheme_manager_get_scheme (schemes, dark ? "Adwaita-dark" : "Adwaita");
}
