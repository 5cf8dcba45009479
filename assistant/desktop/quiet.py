"""Borrowing the desktop's Do Not Disturb, and always giving it back as it was."""

from datetime import datetime

import msgspec
from msgspec.structs import replace

from assistant.clock import MINUTE
from assistant.desktop.base import Desktop
from assistant.desktop.switches import Own, Switch
from assistant.errors import DaycastError
from assistant.files import replacing
from assistant.settings.assistant import QuietSettings
from assistant.settings.home import Home

LIFTED_FOR = 2 * MINUTE


class Claim(msgspec.Struct, frozen=True):
    """Written down before the switch is touched, so that the next start can put it back after a crash."""

    server: str
    own: Own | None
    is_ours: bool = True
    """False once the user has had a hand in it: it is then left alone until the next stretch of work."""
    lifted_until: datetime | None = None


class Quiet:
    def __init__(self, home: Home, desktop: Desktop) -> None:
        self._path = home.data / "do-not-disturb.json"
        self._desktop = desktop

    @property
    def claim(self) -> Claim | None:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=Claim)
        except (FileNotFoundError, msgspec.DecodeError):
            return None

    def new_claim(self, settings: QuietSettings) -> Claim:
        """Raises DaycastError if this desktop has no switch that we know."""
        own = Own(settings.on_command, settings.off_command) if settings.on_command else None
        claim = Claim("" if own else self._desktop.server(), own)
        self._switch(claim)
        return claim

    def hold(self, settings: QuietSettings, now: datetime) -> None:
        claim = self.claim
        if claim and (not claim.is_ours or (claim.lifted_until and now < claim.lifted_until)):
            return
        should_be_on = bool(claim and not claim.lifted_until)
        claim = replace(claim or self.new_claim(settings), lifted_until=None)
        switch = self._switch(claim)
        if switch.is_on() not in {None, should_be_on}:
            self._record(replace(claim, is_ours=False))
        elif not should_be_on:
            self._record(claim)
            switch.turn(True)

    def restore(self) -> None:
        if not (claim := self.claim):
            return
        if claim.is_ours and not claim.lifted_until:
            self._switch(claim).turn(False)
        self._path.unlink(missing_ok=True)

    def make_way(self, now: datetime) -> bool:
        """Let one of our own notifications through. Says whether it must be marked urgent for that."""
        if not (claim := self.claim) or not claim.is_ours:
            return False
        if (switch := self._switch(claim)).passes_urgent:
            return True
        if not claim.lifted_until:
            switch.turn(False)
        self._record(replace(claim, lifted_until=now + LIFTED_FOR))
        return False

    def _switch(self, claim: Claim) -> Switch:
        if switch := claim.own or self._desktop.switch(claim.server):
            return switch
        raise DaycastError(
            f"Daycast does not know the Do Not Disturb of {claim.server}; "
            "set on_command and off_command under [quiet] in the settings."
        )

    def _record(self, claim: Claim) -> None:
        with replacing(self._path) as draft:
            draft.write_bytes(msgspec.json.encode(claim))
