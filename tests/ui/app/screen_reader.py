"""Reads and drives the real program as a screen reader's user would."""

import functools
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


# Each question is a round trip on the bus, and a widget keeps its role.
@functools.cache
def get_role(widget):
    return widget.getRole()


def list_children(node):
    children = (node.getChildAtIndex(i) for i in range(node.childCount))
    return (child for child in children if child is not None)


def walk(node):
    yield node
    if get_role(node) == pyatspi.ROLE_COMBO_BOX:
        return  # It is one control, whatever the toolkit makes it of.
    for child in list_children(node):
        yield from walk(child)


def windows():
    while GLib.MainContext.default().iteration(False):
        pass
    desktop = pyatspi.Registry.getDesktop(0)
    desktop.clearCache()
    return [w for program in list_children(desktop) for w in list_children(program)]


def widgets(except_in=()):
    return (w for window in windows() if window not in except_in for w in walk(window))


def find(pattern, role=None):
    def probe():
        for widget in widgets():
            if role in (None, get_role(widget)) and re.search(pattern, widget.name):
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
        if get_role(w) in CONTROLS and not is_name(w.name)
    ]
