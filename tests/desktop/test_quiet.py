"""Do Not Disturb, against stand-ins for each desktop's own program."""

from types import SimpleNamespace

import pytest

from assistant.clock import MINUTE
from assistant.desktop.base import Desktop
from assistant.desktop.linux import Inhibition
from assistant.desktop.quiet import Quiet
from assistant.desktop.switches import SWITCHES
from assistant.errors import DaycastError
from assistant.settings.assistant import QuietSettings

ON = QuietSettings(do_not_disturb=True)


def program(on, off, says_on, says_off):
    return f"""case "$*" in {on}) touch "$STATE";; {off}) rm -f "$STATE";;
        *) [ -e "$STATE" ] && printf '{says_on}\\n' || printf '{says_off}\\n';; esac"""


PROGRAMS = {
    "dunst": {"dunstctl": program("set*true", "set*false", "true", "false")},
    "gnome-shell": {"gsettings": program("set*false", "set*true", "false", "true")},
    "Xfce Notify Daemon": {
        "xfconf_query": program("*set?true", "*set?false", "/do-not-disturb  true", "/theme  x")
    },
    "SwayNotificationCenter": {"swaync_client": program("*-dn", "*-df", "true", "false")},
    "mako": {"makoctl": program("mode?-a*", "mode?-r*", "default\\ndo-not-disturb", "default")},
}


class Served(Desktop):
    def __init__(self, name):
        self.server, self.switch = lambda: name, SWITCHES.get


@pytest.fixture
def state(tmp_path):
    """It exists while Do Not Disturb is on."""
    return tmp_path / "state"


@pytest.fixture
def quiet(workspace, programs):
    programs(**PROGRAMS["dunst"])
    return Quiet(workspace.home, Served("dunst"))


@pytest.mark.parametrize("server", PROGRAMS)
def test_it_goes_on_lets_our_reminder_through_and_is_restored_after_a_crash(
    server, programs, workspace, clock, state
):
    programs(**PROGRAMS[server])
    quiet = Quiet(workspace.home, Served(server))
    quiet.hold(ON, clock.now())
    assert state.exists()
    must_be_urgent = quiet.make_way(clock.now())
    quiet.hold(ON, clock.now() + MINUTE)
    assert state.exists() == must_be_urgent
    quiet.hold(ON, clock.now() + 2 * MINUTE)
    assert state.exists()
    Quiet(workspace.home, Served(server)).restore()
    assert not state.exists()


def test_the_users_own_do_not_disturb_is_neither_lifted_nor_undone(quiet, clock, state):
    state.touch()
    quiet.hold(ON, clock.now())
    assert not quiet.make_way(clock.now())
    quiet.restore()
    assert state.exists()


def test_once_the_user_turns_it_off_it_is_theirs_until_the_next_stretch_of_work(quiet, clock, state):
    quiet.hold(ON, clock.now())
    state.unlink()
    quiet.hold(ON, clock.now())
    quiet.hold(ON, clock.now())
    assert not state.exists()
    quiet.restore()
    quiet.hold(ON, clock.now())
    assert state.exists()


def test_a_switch_without_effect_is_noticed(programs, workspace, clock):
    programs(gsettings="echo true")
    with pytest.raises(DaycastError, match="had no effect"):
        Quiet(workspace.home, Served("gnome-shell")).hold(ON, clock.now())


def test_an_unknown_desktop_takes_the_users_own_commands(programs, workspace, clock):
    programs(hush="")
    quiet = Quiet(workspace.home, Served("other"))
    with pytest.raises(DaycastError, match="on_command"):
        quiet.hold(ON, clock.now())
    for _ in range(2):
        quiet.hold(QuietSettings(on_command="hush on", off_command="hush off"), clock.now())
    quiet.restore()
    assert programs() == ["hush on", "hush off"]


def test_kde_is_released_with_the_cookie_that_it_gave():
    calls = []
    inhibition = Inhibition(SimpleNamespace(call=lambda service, *call: calls.append(call) or [7]))
    for on in (True, False, False):
        inhibition.turn(on)
    assert calls == [("Inhibit", "ssa{sv}", "Daycast", "Working", {}), ("UnInhibit", "u", 7)]
