#include "config.h"

#include "ui/editor/kiln-view-setup.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-settings.h"
#include "ui/base/kiln-steady-scroll.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/editor/kiln-indenter.h"
#include "ui/editor/kiln-snippets.h"

static void
append_if_enabled (GMenu *menu, const char *label, const char *action)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, action);

  g_menu_item_set_attribute (item, "hidden-when", "s", "action-disabled");
  g_menu_append_item (menu, item);
}

static GMenuModel *
create_context_menu (GMenuModel *stock_items)
{
  g_autoptr (GMenuModel) snippets = kiln_snippets_create_menu ();
  g_autoptr (GMenu) at_cursor = g_menu_new ();
  g_autoptr (GMenu) writing = g_menu_new ();
  GMenu *menu = g_menu_new ();

  g_menu_append (at_cursor, _ ("_Go to Definition"), "win.go-to-definition");
  g_menu_append (at_cursor, _ ("Find Re_ferences"), "win.find-references");
  g_menu_append (at_cursor, _ ("_Rename Symbol…"), "win.rename-symbol");
  g_menu_append (at_cursor, _ ("Run This _Kernel"), "win.run-here");
  g_menu_append (at_cursor, _ ("Toggle _Breakpoint"), "win.toggle-breakpoint");
  append_if_enabled (at_cursor, _ ("Continue to T_his Line"), "win.continue-to-cursor");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (at_cursor));

  if (stock_items != NULL)
    g_menu_append_section (writing, NULL, stock_items);
  g_menu_append (writing, _ ("Toggle Co_mment"), "win.toggle-comment");
  g_menu_append_submenu (writing, _ ("Insert S_nippet"), snippets);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (writing));
  return G_MENU_MODEL (menu);
}

/* The context menu's items act at the cursor, which GTK would leave where it was. */
static void
on_menu_pressed (GtkEventController *click, int n_presses, double x, double y)
{
  GtkTextView *view = GTK_TEXT_VIEW (gtk_event_controller_get_widget (click));
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GtkTextIter iter;

  if (!gtk_text_buffer_get_has_selection (buffer) &&
      kiln_text_view_get_iter_at_point (view, x, y, &iter))
    gtk_text_buffer_place_cursor (buffer, &iter);
}

static void
set_up_editing (GtkSourceView *view, KilnSettings *settings)
{
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY,
                                            "propagation-phase", GTK_PHASE_CAPTURE, NULL);
  g_autoptr (GtkSourceIndenter) indenter = kiln_indenter_new ();
  g_autoptr (GMenuModel) menu =
      create_context_menu (gtk_text_view_get_extra_menu (GTK_TEXT_VIEW (view)));

  gtk_text_view_set_extra_menu (GTK_TEXT_VIEW (view), menu);
  g_signal_connect (click, "pressed", G_CALLBACK (on_menu_pressed), NULL);
  gtk_widget_add_controller (GTK_WIDGET (view), click);
  gtk_text_view_set_input_hints (GTK_TEXT_VIEW (view), GTK_INPUT_HINT_NO_EMOJI);
  gtk_source_view_set_indenter (view, indenter);
  gtk_source_view_set_smart_backspace (view, TRUE);
  kiln_snippets_enable (view);
  g_object_bind_property (settings, "auto-indent", view, "auto-indent", G_BINDING_SYNC_CREATE);
  g_object_bind_property (settings, "insert-spaces", view, "insert-spaces-instead-of-tabs",
                          G_BINDING_SYNC_CREATE);
}

void
kiln_view_set_up (GtkSourceView *view)
{
  KilnSettings *settings = kiln_settings_get_default ();

  gtk_widget_add_css_class (GTK_WIDGET (view), "code");
  kiln_steady_scroll_install (GTK_TEXT_VIEW (view));
  g_object_bind_property (settings, "tab-width", view, "tab-width", G_BINDING_SYNC_CREATE);
  if (gtk_text_view_get_editable (GTK_TEXT_VIEW (view)))
    set_up_editing (view, settings);
}
