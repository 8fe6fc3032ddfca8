"""Reads and drives the real program as a screen reader's user would.

This module asks the accessibility bus itself. libatspi takes three round trips for each
widget, and gives an empty name if the program is slow to answer.
"""

import functools
import re
import subprocess
import sys
import time
from dataclasses import dataclass, field

try:
    import pyatspi
    from gi.repository import Gio, GLib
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

# A combo box is one control, whatever the toolkit makes it of.
LEAVES = {
    pyatspi.ROLE_COMBO_BOX,
    pyatspi.ROLE_IMAGE,
    pyatspi.ROLE_LABEL,
    pyatspi.ROLE_SCROLL_BAR,
    pyatspi.ROLE_SEPARATOR,
}
ACCESSIBLE = "org.a11y.atspi.Accessible"
ACTION = "org.a11y.atspi.Action"


def call(bus, *question, arguments=None):
    flags = Gio.DBusCallFlags.NONE
    reply = bus.call_sync(*question, arguments, None, flags, PATIENCE_SECONDS * 1000)
    return reply.unpack()[0]


@functools.cache
def connect():
    session = Gio.bus_get_sync(Gio.BusType.SESSION)
    return Gio.DBusConnection.new_for_address_sync(
        call(session, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress"),
        Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT
        | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION,
    )


@dataclass(frozen=True)
class Widget:
    program: str
    path: str
    parent: "Widget | None" = field(default=None, compare=False)

    def ask(self, interface, method, arguments=None):
        question = self.program, self.path, interface, method
        return call(connect(), *question, arguments=arguments)

    @property
    def name(self):
        arguments = GLib.Variant("(ss)", (ACCESSIBLE, "Name"))
        return self.ask("org.freedesktop.DBus.Properties", "Get", arguments)

    def list_children(self):
        return [Widget(*child, self) for child in self.ask(ACCESSIBLE, "GetChildren")]

    def list_actions(self):
        count = len(self.ask(ACTION, "GetActions"))
        indexes = (GLib.Variant("(i)", (i,)) for i in range(count))
        return [self.ask(ACTION, "GetName", index) for index in indexes]

    def do_action(self, index=0):
        return self.ask(ACTION, "DoAction", GLib.Variant("(i)", (index,)))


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
    return widget.ask(ACCESSIBLE, "GetRole")


def walk(widget):
    yield widget
    if get_role(widget) not in LEAVES:
        for child in widget.list_children():
            yield from walk(child)


def windows():
    desktop = Widget("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
    return [w for program in desktop.list_children() for w in program.list_children()]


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
    """Returns the roles and names from the nearest named ancestor down."""
    path = widget.ask(ACCESSIBLE, "GetRoleName")
    while not is_name(widget.name) and widget.parent is not None:
        widget = widget.parent
        path = f"{widget.ask(ACCESSIBLE, 'GetRoleName')} “{widget.name}” > {path}"
    return path


def unnamed_controls(among=None):
    """A newer GTK gives no name for what is hidden, as in a popover that closes during a
    walk. So a control counts only if a later walk still finds it."""
    controls = (w for w in among or widgets() if get_role(w) in CONTROLS)
    unnamed = {w for w in controls if not is_name(w.name)}
    return [describe(w) for w in widgets() if w in unnamed] if unnamed else []
