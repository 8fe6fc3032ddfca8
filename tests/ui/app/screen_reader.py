"""Reads and drives the real program as a screen reader's user would."""

import re
import subprocess
import sys
import time

try:
    import pyatspi
    from gi.repository import GLib
except ImportError:
    print("1..0 # SKIP pyatspi is not installed")
    sys.exit(0)

PATIENCE_SECONDS = 120
CONTROLS = {
    pyatspi.ROLE_CHECK_BOX,
    pyatspi.ROLE_CHECK_MENU_ITEM,
    pyatspi.ROLE_COMBO_BOX,
    pyatspi.ROLE_ENTRY,
    pyatspi.ROLE_LIST_ITEM,
    pyatspi.ROLE_MENU_ITEM,
    pyatspi.ROLE_PAGE_TAB,
    pyatspi.ROLE_PUSH_BUTTON,
    pyatspi.ROLE_RADIO_BUTTON,
    pyatspi.ROLE_RADIO_MENU_ITEM,
    pyatspi.ROLE_TEXT,
    pyatspi.ROLE_TOGGLE_BUTTON,
}


def wait_for(what, probe):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            if found := probe():
                return found
        except GLib.Error:
            pass  # A widget went away while it was being read.
        time.sleep(0.1)
    raise TimeoutError(f"waited in vain for {what}")


def walk(node):
    yield node
    if node.getRole() == pyatspi.ROLE_COMBO_BOX:
        return  # It is one control, whatever the toolkit makes it of.
    for child in node:
        if child is not None:
            yield from walk(child)


def widgets():
    while GLib.MainContext.default().iteration(False):
        pass
    desktop = pyatspi.Registry.getDesktop(0)
    desktop.clearCache()
    return walk(desktop)


def find(pattern, role=None):
    def probe():
        for widget in widgets():
            if re.search(pattern, widget.name) and role in (None, widget.getRole()):
                return [widget]
        return None

    return wait_for(f"“{pattern}”", probe)[0]


def xdotool(*words):
    return subprocess.run(
        ["xdotool", *words], stdout=subprocess.PIPE, text=True, check=False
    )


def focus(title):
    window = wait_for(
        title, lambda: xdotool("search", "--onlyvisible", "--name", title).stdout
    )
    xdotool("windowfocus", "--sync", window.split()[-1])


def accept_chooser(title):
    def accept():
        # The chooser ignores Enter until it has read its folder.
        if not xdotool("search", "--onlyvisible", "--name", title).stdout:
            return True
        xdotool("key", "Return")
        time.sleep(0.5)
        return False

    focus(title)
    wait_for("the chooser to close", accept)


def is_name(name):
    # For want of a name, GTK gives that of the class.
    return name and not re.fullmatch(r"(Gtk|Adw|Kiln)[A-Z]\w+", name)


def describe(widget):
    """The roles and names from the nearest named ancestor down."""
    path = widget.getRoleName()
    while not is_name(widget.name) and widget.parent is not None:
        widget = widget.parent
        path = f"{widget.getRoleName()} “{widget.name}” > {path}"
    return path


def unnamed_controls(among=None):
    return [
        describe(w)
        for w in among or widgets()
        if w.getRole() in CONTROLS and not is_name(w.name)
    ]
