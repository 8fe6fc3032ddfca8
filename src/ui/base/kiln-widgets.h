#pragma once

#include <gtk/gtk.h>

#include "workbench/builds/kiln-result.h"

G_BEGIN_DECLS

/* These are small things that several widgets do alike. */

void kiln_set_accessible_name (gpointer widget, const char *name);

/* Names the parts of a stock widget, which older toolkits leave without a name. */
void kiln_name_inner (gpointer widget, GType type, const char *name);
void kiln_name_inner_buttons (gpointer widget, const char *name);

/* Does the same, with the text or else the tooltip that each button has. */
void kiln_name_inner_buttons_as_shown (gpointer widget);

/* From now on, this names each item of a menu and each button of a toast as it comes on show. GTK
 * 4.22 leaves the first without a name, and libadwaita 1.2 the second. */
void kiln_name_passing_controls (void);

/* Hides the label if @text is NULL or empty. */
void kiln_label_show_text (GtkLabel *label, const char *text);

/* Shows @message, or nothing if it is NULL, as what is wrong with @entry. */
void kiln_entry_show_error (GtkWidget *entry, GtkLabel *label, const char *message);

/* Shows plain text in the window of @parent. */
void kiln_show_toast (GtkWidget *parent, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* This toast stays for longer, and comes back if another pushes it aside. It may have a @button,
 * which has a mnemonic and activates @action. */
void kiln_show_lasting_toast (GtkWidget *parent,
                              const char *text,
                              const char *button,
                              const char *action);

/* Shows an icon in the colour of the CSS class @style. */
void kiln_image_show_icon (GtkImage *image, const char *icon_name, const char *style);
void kiln_image_show_severity (GtkImage *image, KilnSeverity severity);
void kiln_image_show_result (GtkImage *image, KilnResult *result);

/* Makes Tab leave a list view or a column view, rather than go through its rows. */
void kiln_list_leave_on_tab (gpointer list);

/* Makes one click on the child of @item activate it. The list's own single-click activation would
 * move the selection with the pointer. */
void kiln_list_item_activate_on_click (GtkListItem *item);

/* Adds or removes the CSS class @style. */
void kiln_widget_set_style (gpointer widget, const char *style, gboolean is_set);

void kiln_box_remove_all (GtkBox *box);
void kiln_list_box_remove_from (GtkListBox *list, guint first);

/* Adds a menu item whose @text holds no mnemonic. It takes a floating @target. */
void kiln_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *target);

void kiln_action_map_enable (gpointer map, const char *name, gboolean enabled);

/* Unlike a GPropertyAction, it does not keep @object alive: a window's actions can outlast it. */
void
kiln_action_map_add_toggle (gpointer map, const char *name, gpointer object, const char *property);

/* Takes a GtkSourceView out of its scrolled window for good. In version 5.6 it would keep itself
 * alive, and its text too. */
void kiln_release_source_view (gpointer view);

/* Returns @path as the user would name it from @folder. */
char *kiln_path_for_display (const char *path, const char *folder);

G_END_DECLS
