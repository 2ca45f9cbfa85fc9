"""One second of a fight. Everything in it happens at once, so no wound lands until all have acted."""

from dataclasses import dataclass, field, replace

from pulpbot.game.clock import advance
from pulpbot.game.messages import GM, TABLE, player
from pulpbot.game.refusal import Refusal
from pulpbot.game.text import escape, lines, listed, small
from pulpbot.game.turn import Turn
from pulpbot.game.units import show_feet
from pulpbot.systems.crimefighters.character import Carried, Character
from pulpbot.systems.crimefighters.combat.aim import COVER_NAMES, Conditions
from pulpbot.systems.crimefighters.combat.attacks import Attack, land
from pulpbot.systems.crimefighters.combat.melee import let_go, swing
from pulpbot.systems.crimefighters.combat.shooting import fire
from pulpbot.systems.crimefighters.combat.shot_locks import fire_at_lock
from pulpbot.systems.crimefighters.combat.telling import open_harm, open_working, outcome, secret_harm, secret_working
from pulpbot.systems.crimefighters.combat.throwing import GRENADE, NITRO, ROCK, TNT, hurl
from pulpbot.systems.crimefighters.combat.weapons import make_default, reload, work_at_jam
from pulpbot.systems.crimefighters.explosives.lobbing import lob, lob_grenade, throw_nitro
from pulpbot.systems.crimefighters.explosives.tnt import fuse_in_hand, light
from pulpbot.systems.crimefighters.fight.deeds import do_deed
from pulpbot.systems.crimefighters.fight.history import DOWN, IDLE, extended, is_unseen, letter_for
from pulpbot.systems.crimefighters.fight.planning import begin_next, pick_target
from pulpbot.systems.crimefighters.fight.state import Fight, Fighter
from pulpbot.systems.crimefighters.fight.steps import ATTACKS, Deed, Step

GANG = 3


def _is_plain_miss(attack: Attack) -> bool:
    """An NPC's, which has no working to show."""
    by_npc = attack.attacker is not None and attack.attacker.is_npc and not is_unseen(attack.attacker)
    return by_npc and attack.target is not None and not any(each.hits or each.jammed for each in attack.attempts)


@dataclass
class Second:
    turn: Turn
    fight: Fight
    draws: list[tuple[Character, Carried]] = field(default_factory=list)
    attacks: list[Attack] = field(default_factory=list)
    # Changes of place and posture, which attackers do not see until the next second.
    moves: list[tuple[Character, Step]] = field(default_factory=list)
    # For the history, by character id.
    letters: dict[int, str] = field(default_factory=dict)

    def play(self) -> None:
        game, fight = self.turn.game, self.fight
        acting = [(character, fight.enlist(character)) for character, _ in fight.standing(game)]
        unseen = {character.id for character, _ in acting if is_unseen(character)}
        fight.second += 1
        advance(self.turn, 1)
        working = [
            (character, fighter) for character, fighter in acting if fighter.steps and fight.second >= fighter.ready_at
        ]
        for character, fighter in acting:
            # An NPC's standing order can be changed freely until he starts on it again.
            fighter.committed |= bool(fighter.steps) and not character.is_npc
            fighter.running = False
        for _, fighter in working:
            fighter.running = fighter.steps[0].verb in ("run", "flee")
        for character, fighter in working:
            self._work(character, fighter)
        self._tell_draws()
        self._tell_attacks()
        self._land()
        for character, step in self.moves:
            self._move(character, fight.enlist(character), step)
        for character, fighter in fight.cast(game):
            letter = self.letters.get(character.id, DOWN if character.down else IDLE)
            fighter.history = extended(fighter.history, letter, character.id in unseen or is_unseen(character))
            if character.down or fighter.absent:
                fighter.clear()
                fighter.next_steps, fighter.compelled, fighter.running = [], [], False
                let_go(game, character)
            elif fighter.compelled:
                fighter.next_steps, fighter.compelled = fighter.compelled, []
                begin_next(game, fight, character)
            elif fighter.committed and not fighter.steps:
                begin_next(game, fight, character)

    def _say(self, character: Character, text: str) -> None:
        self.turn.tell(GM if is_unseen(character) else TABLE, text)
        if character.effects.invisible and character.owner and character.owner not in self.turn.game.header.gms:
            self.turn.tell(player(character.owner), text)

    def _work(self, character: Character, fighter: Fighter) -> None:
        step = fighter.steps[0]
        if step.verb != "wait":
            self._say(character, let_go(self.turn.game, character))
        fighter.committed = True
        fighter.worked += 1
        if step.verb in ATTACKS and not self._has_target(character, step):
            fighter.steps, fighter.worked = fighter.steps[1:], 0
            return
        if step.verb == "fire":
            done = self._fire(character, fighter, step)
        else:
            done = fighter.worked >= step.takes(character) and self._finish(character, step)
        self.letters[character.id] = letter_for(character, step, done)
        if done:
            fighter.steps, fighter.worked = fighter.steps[1:], 0

    def _has_target(self, character: Character, step: Step) -> bool:
        game = self.turn.game
        target = game.get(Character, step.target)
        gone = target is None or target.retired or self.fight.enlist(target).absent == "fled"
        gone = gone or bool(target and target.hidden and not character.is_npc)
        lobbed = step.weapon in (TNT, GRENADE)
        if step.target is None or lobbed or (target and not gone and (step.finishing or not target.down)):
            return True
        if step.roams and not step.closes and (other := pick_target(game, self.fight, character, step)):
            step.target = self.fight.enlist(character).last_target = other.id
            return True
        if not character.is_npc:
            self._say(character, f"{character} holds off: {'the target is gone' if gone else f'{target} is down'}.")
        return False

    def _conditions(self, character: Character, step: Step) -> Conditions:
        return self.fight.conditions(character, self.turn.game.get(Character, step.target), step.given)

    def _fire(self, character: Character, fighter: Fighter, step: Step) -> bool:
        """Successive shots count across the whole action."""
        gun = step.carried(character)
        if gun is None or gun.jammed or not gun.rounds:
            self._say(character, f"{escape(character.name)} cannot fire the {escape(step.weapon)}.")
            return True
        if step.seconds and fighter.worked < step.seconds:
            return False
        make_default(character, gun)
        shots = range(fighter.shots_fired, fighter.shots_fired + min(step.shots, gun.weapon.rate))
        fighter.shots_fired, step.shots = shots.stop, step.shots - len(shots)
        conditions = self._conditions(character, step)
        if step.lock:
            if fire_at_lock(self.turn, character, gun, step.lock, conditions, shots):
                fighter.next_steps, step.shots = [each for each in fighter.next_steps if not each.lock], 0
        else:
            target = self.turn.game.get(Character, step.target)
            self._attack(fire(self.turn, character, gun, target, conditions, shots), step)
        if gun.jammed:
            fighter.steps = [step, *(later for later in fighter.steps[1:] if later.verb != "fire")]
        return gun.jammed or not gun.rounds or not step.shots

    def _finish(self, character: Character, step: Step) -> bool:
        """The step's last second. False if it must be tried again."""
        name, gun = escape(character.name), step.carried(character)
        match step.verb:
            case "draw" | "holster" | "reload" | "unjam":
                return gun is None or self._handle_gun(character, gun, step)
            case "strike" | "pin":
                target, weapon = self.turn.game.get(Character, step.target), gun.weapon if gun else None
                conditions = self._conditions(character, step)
                if target:
                    self.fight.bring_together(character, target)
                self._attack(swing(self.turn, character, weapon, target, conditions, step.verb == "pin"), step)
            case "throw":
                self._throw(character, step)
            case "light":
                light(self.turn, character, step.fuse or 1, step.amount)
            case "improvise":
                self._say(character, f"{name} finishes: {escape(step.words)}.")
            case "deed" if step.deed:
                self._do_deed(character, step.deed)
            case "cover" | "prone" | "stand" | "run" | "flee" | "surrender":
                self.moves.append((character, step))
        return True

    def _handle_gun(self, character: Character, gun: Carried, step: Step) -> bool:
        if step.verb == "reload":
            self._say(character, reload(character, gun))
        elif step.verb == "unjam" and gun.jammed:
            self._say(character, work_at_jam(self.turn, character, gun))
            return not gun.jammed
        elif step.verb == "draw":
            gun.drawn = True
            self.draws.append((character, gun))
        elif step.verb == "holster":
            gun.drawn = False
            self._say(character, f"{escape(character.name)} holsters the {gun}.")
        return True

    def _tell_draws(self) -> None:
        """A whole gang drawing at once is one line."""
        seen = [(character, gun) for character, gun in self.draws if not is_unseen(character)]
        if len(seen) > 1:
            self.turn.tell(TABLE, f"{listed(character for character, _ in seen)} draw.")
        elif seen:
            self.turn.tell(TABLE, f"{seen[0][0]} draws the {seen[0][1]}.")

    def _throw(self, character: Character, step: Step) -> None:
        turn, mark, conditions = self.turn, step.mark(self.turn.game), self._conditions(character, step)
        if step.weapon == GRENADE:
            lob_grenade(turn, character, mark, conditions, step.sure, step.fuse)
        elif step.weapon == NITRO:
            throw_nitro(turn, character, step.amount, mark, conditions)
        elif step.weapon == TNT and (fuse := fuse_in_hand(turn, character)):
            lob(turn, character, fuse, mark, conditions, step.sure)
        elif step.weapon == ROCK or step.carried(character):
            self._attack(hurl(turn, character, step.weapon, mark.person, conditions), step)
        else:
            self._say(character, f"{escape(character.name)} has nothing left to throw.")

    def _do_deed(self, character: Character, deed: Deed) -> None:
        try:
            do_deed(self.turn, deed)
        except Refusal as refusal:
            self._say(character, f"{escape(character.name)} cannot go through with it.")
            self.turn.tell(GM, str(refusal))

    def _attack(self, attack: Attack, step: Step) -> None:
        attack = replace(attack, thing=escape(step.place))
        self.attacks.append(attack)
        self.turn.tell(GM, secret_working(attack))

    def _tell_attacks(self) -> None:
        """A whole gang missing at once is one line."""
        seen = [attack for attack in self.attacks if attack.is_seen]
        misses = [attack for attack in seen if _is_plain_miss(attack)]
        if len(misses) >= GANG:
            seen = [attack for attack in seen if not _is_plain_miss(attack)]
            targets = dict.fromkeys(str(attack.target) for attack in misses)
            self.turn.tell(TABLE, f"{listed(str(attack.attacker) for attack in misses)} **miss** {listed(targets)}.")
        for attack in seen:
            self.turn.tell(TABLE, lines(outcome(attack), *map(small, open_working(attack).split("\n"))))

    def _land(self) -> None:
        hurt = {
            attack.target.id: (attack.target, attack.target.down)
            for attack in self.attacks
            if attack.target and attack.hurts
        }
        for attack in self.attacks:
            land(self.turn, attack)
            attacker, target = attack.attacker, attack.target
            if attacker and target and not attacker.is_npc and any(attempt.hits for attempt in attack.attempts):
                overcome_by = self.fight.enlist(target).overcome_by
                overcome_by += [attacker.id] if attacker.id not in overcome_by else []
        for target, was_down in hurt.values():
            self.turn.tell(TABLE, open_harm(target, was_down))
            self.turn.tell(GM, secret_harm(target))
            self._break_concentration(target, self.fight.enlist(target))

    def _break_concentration(self, character: Character, fighter: Fighter) -> None:
        deed = fighter.steps[0].deed if fighter.steps and fighter.worked else None
        if deed and deed.needs_calm and not character.down:
            fighter.steps, fighter.worked = fighter.steps[1:], 0
            self._say(character, f"{escape(character.name)}'s concentration is **broken**.")

    def _move(self, character: Character, fighter: Fighter, step: Step) -> None:
        if character.down:
            return
        self.fight.forget("cover", about=[character.id])
        fighter.stance.pop("prone", None)
        fighter.prone = step.verb == "prone"
        if step.verb != "prone":
            fighter.cover = step.cover if step.verb == "cover" else "none" if step.verb != "stand" else fighter.cover
        if step.verb in ("flee", "surrender"):
            fighter.absent = "fled" if step.verb == "flee" else "surrendered"
        if target := self.turn.game.get(Character, step.target):
            self.fight.bring_together(character, target)
        ran = f"finishes: {escape(step.words)}" if step.words else f"reaches {target}" if target else "runs"
        if step.way:
            feet = step.ground(character)
            self.fight.shift(self.turn.game, character, feet if step.way == "back" else -feet)
            ran = f"runs {show_feet(feet)} {step.way}"
        doing = {
            "cover": f"takes {COVER_NAMES[step.cover]}",
            "prone": "goes prone",
            "stand": "gets up",
            "run": ran,
            "flee": "**gets away**",
            "surrender": "**surrenders**",
        }
        self._say(character, f"{escape(character.name)} {doing[step.verb]}.")
