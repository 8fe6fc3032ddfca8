#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* This is the focus function for a container that passes grab_focus() on to a child. With GTK's
 * own, Shift+Tab would try the container after that child, and so never get out. */
gboolean kiln_focus_children (GtkWidget *widget, GtkDirectionType direction);

/* When a menu closes from one of its submenus, GTK 4.8 moves the focus into the hidden menu, and no
 * key works until the next click. From now on, @window gives the focus back to where it was. */
void kiln_focus_guard_install (GtkWindow *window);

/* GTK 4.8 takes every check button for a radio button, so an arrow key ticks or unticks it. From
 * now on, those keys move the focus instead. */
void kiln_focus_guard_check_buttons (void);

/* Opens the menu of @button for a key, and gives the focus back when that closes. */
void kiln_focus_visit_menu (GtkMenuButton *button);

G_END_DECLS
