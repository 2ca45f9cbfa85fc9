"""Evenings of play through the real referee: four heroes, two fights against five thugs, and legwork around them."""

import random
from dataclasses import dataclass, field

from benchmarks.rig.tables import GM, caller
from pulpbot.core.action import Action
from pulpbot.referee.referee import Referee
from pulpbot.referee.undo import Undo
from pulpbot.systems.crimefighters.checks.skill_check import SkillCheck
from pulpbot.systems.crimefighters.combat.shooting import Shoot
from pulpbot.systems.crimefighters.combat.weapons import EquipWeapon, Reload, Unjam
from pulpbot.systems.crimefighters.creation import AddNPCs, CreateCharacter
from pulpbot.systems.crimefighters.fight.actions import Declare, NextStep
from pulpbot.systems.crimefighters.fight.ending import EndFight
from pulpbot.systems.crimefighters.fight.start import StartFight
from pulpbot.systems.crimefighters.society.reactions import React
from pulpbot.table.overrides import SetValue
from pulpbot.table.rolls import Roll, SecretRoll
from pulpbot.table.seats import ClaimChair
from pulpbot.table.whispers import Whisper
from pulpbot.world.chronicle import AddNote, StartNight, StartScene
from pulpbot.world.clock import PassTime
from pulpbot.world.npcs import RemoveNPCs
from pulpbot.world.sheets import Sheet

HEROES = {1: "Dan", 2: "Vera", 3: "Bob", 4: "Ruth"}
COMMANDS = 300
_COMMANDS_IN_A_FIGHT = 100
_TEXT = """the a dock fog sedan ledger matchbook editor stranger warehouse key cigar alley telegram safe diner witness
finds follows hides opens burns watches questions under behind before midnight quietly again"""
_WORDS = _TEXT.split()


@dataclass
class Campaign:
    referee: Referee
    guild: int
    chance: random.Random = field(default_factory=lambda: random.Random(1))
    # Refusals leave no log entry, and are not counted.
    commands: int = 0

    async def do(self, seat: int, action: Action) -> bool:
        taken = bool((await self.referee.run(caller(self.guild, seat), action)).game_id)
        self.commands += taken
        return taken

    async def begin(self) -> None:
        await self.do(GM, ClaimChair())
        for seat, name in HEROES.items():
            # They must outlive the campaign.
            await self.do(seat, CreateCharacter(name=name, scores=(60,) * 7, hit_points=200))
            await self.do(seat, EquipWeapon(weapon="Colt .45"))

    async def evening(self) -> None:
        end = self.commands + COMMANDS
        assert await self.do(GM, StartNight(title=self._words(3)))
        for _ in range(2):
            await self._legwork(self.commands + 25)
            await self._fight()
        await self._legwork(end)

    def _words(self, count: int) -> str:
        return " ".join(self.chance.choices(_WORDS, k=count))

    async def _legwork(self, until: int) -> None:
        await self.do(GM, StartScene(title=self._words(3)))
        while self.commands < until:
            seat = self.chance.choice(list(HEROES))
            commands = [
                (6, seat, Roll(notation=self.chance.choice(["d100", "2d6+3"]), label=self._words(2))),
                (3, seat, SkillCheck(skill="Search")),
                (2, seat, React()),
                (2, seat, AddNote(text=self._words(20))),
                (3, GM, SecretRoll(notation="d100", label=self._words(2))),
                (2, GM, PassTime(amount="10 min")),
                (1, GM, Whisper(user_id=caller(self.guild, seat).user_id, is_bot=False, text=self._words(12))),
            ]
            [(_, seat, action)] = self.chance.choices(commands, [weight for weight, _, _ in commands])
            await self.do(seat, action)

    async def _fight(self) -> None:
        assert await self.do(GM, AddNPCs(name="Thug", count=5, hit_points=30, weapon="Beretta"))
        assert await self.do(GM, StartFight(distance="20yd", surprise="none", drawn="both"))
        assert await self.do(GM, Declare(who="thugs", actions="attack"))
        for _ in range(_COMMANDS_IN_A_FIGHT // (len(HEROES) + 1)):
            sheets = (await self.referee.look(caller(self.guild, GM))).game.all(Sheet)
            if not (thugs := [sheet.name for sheet in sheets if sheet.is_npc and sheet.looks != "down"]):
                break
            for seat in HEROES:
                for order in (Shoot(target=self.chance.choice(thugs)), Unjam(), Reload()):
                    if await self.do(seat, order):
                        break
            await self.do(GM, NextStep())
            if self.chance.random() < 0.05:
                await self.do(GM, Undo())
        await self.do(GM, EndFight())
        assert await self.do(GM, RemoveNPCs(who="thugs"))
        for name in HEROES.values():
            await self.do(GM, SetValue(who=name, field="hp left", value="200"))
