"""A character in words: the player's sheet, and the GM's fuller view."""

from pulpbot.game.messages import Card
from pulpbot.game.state import Game
from pulpbot.game.text import counted, dotted, escape, lines, listed, small
from pulpbot.game.units import show_seconds
from pulpbot.systems.crimefighters.health.effects import Effect
from pulpbot.systems.crimefighters.person import ATTRIBUTES, HALVED_BY_EUPHORIA, Person
from pulpbot.systems.crimefighters.sheets.budgets import free_languages, points_left

_PLAIN_TO_SEE: tuple[Effect, ...] = ("euphoric", "stimulated", "shadowed", "hospitalized")


def condition(character: Person) -> str:
    """Exact, so for a hero it is public and for an NPC it is the GM's."""
    wounds = character.wounds
    if wounds.dead:
        return "**dead**"
    return ", ".join(
        filter(
            None,
            [
                f"**unconscious** for {show_seconds(wounds.out_for)}" * (wounds.out_for > 0),
                "**unconscious**" * (character.unconscious and not wounds.out_for),
                "**incapacitated**" * wounds.incapacitated,
                "bleeding" * wounds.bleeding,
                f"{listed(wounds.limbs)} wounded" * bool(wounds.limbs),
                *(effect for effect in _PLAIN_TO_SEE if effect in character.effects),
            ],
        )
    )


def health(character: Person) -> str:
    wounds = character.wounds
    tracks = [f"{wounds.lethal} lethal" * (wounds.lethal > 0), f"{wounds.bruises} hand-to-hand" * (wounds.bruises > 0)]
    taken = f" ({', '.join(filter(None, tracks))})" * (wounds.total > 0)
    return dotted(f"HP **{character.hit_points_left}/{character.hit_points}**{taken}", condition(character))


def _score(character: Person, attribute: str, notes: dict[str, str]) -> str:
    score = str(getattr(character, attribute))
    if attribute == "willpower" and character.willpower_spent:
        score = f"{character.willpower_left}/{score}"
    halved = "euphoric" in character.effects and attribute in HALVED_BY_EUPHORIA
    counts = f", counts as {character.score(attribute)}" * halved
    return f"{ATTRIBUTES[attribute]} **{score}**{counts} {notes.get(attribute, '')}".rstrip()


def sheet_card(character: Person, game: Game, notes: dict[str, str] | None = None) -> Card:
    """`notes` holds the working behind a new character's numbers."""
    notes = notes or {}
    unspent = [f"{left} {budget}" for budget, left in points_left(character).items()]
    languages = free_languages(character)
    hero = not character.is_npc
    text = lines(
        dotted(
            character.type.title() * hero,
            character.power and f"mysterious power: **{character.power}**",
            character.focus and f"focus: {escape(character.focus)}",
        ),
        *(_score(character, attribute, notes) for attribute in ATTRIBUTES),
        f"{health(character)} {notes.get('hit_points', '')}".rstrip(),
        dotted(f"Hand-to-hand **{character.melee}%**", f"${character.money:,}" * hero),
        character.experience.line,
        f"**Weapons:** {', '.join(carried.status for carried in character.weapons)}" * bool(character.weapons),
        f"**Skills:** {', '.join(map(str, character.skills))}" * bool(character.skills),
        f"**Contacts:** {', '.join(escape(c.career) for c in character.contacts)}" * bool(character.contacts),
        small(dotted(f"Skill points left: {listed(unspent)}", counted(languages, "free language") * (languages > 0)))
        * hero,
    )
    return Card(title=escape(character.name), text=text)


def luck_note(character: Person, game: Game) -> str:
    return f"luck **{character.luck or 'not rolled'}**" * character.luck_is_tracked(game)


def contact_ratings(character: Person) -> str:
    return ", ".join(f"{escape(contact.career)} {contact.rating}%" for contact in character.contacts)


def effects_note(character: Person) -> str:
    """For the GM: hidden conditions, and how long each has to run."""
    running = [f"{effect} for {show_seconds(left)}" for effect, left in character.effects.left.items()]
    return dotted("**invisible**" * character.effects.invisible, *running) * (not character.wounds.dead)


def secrets(character: Person, game: Game) -> str:
    return lines(
        character.gm_name * (character.hidden or bool(character.true_name)),
        luck_note(character, game),
        contact_ratings(character),
        effects_note(character),
    )


def screen_lines(character: Person, game: Game) -> str:
    weapons = [carried.status for carried in character.weapons]
    if character.is_npc:
        accuracy = getattr(character, f"accuracy_{character.hand}")
        details = [f"Accuracy {accuracy}", f"hand-to-hand {character.melee}", f"Willpower {character.willpower_left}"]
    else:
        details = [f"Willpower {character.willpower_left}/{character.willpower}", contact_ratings(character)]
    return lines(
        dotted(f"**{character.gm_name}**", health(character), *weapons, luck_note(character, game)),
        small(dotted(effects_note(character), *details)),
    )
