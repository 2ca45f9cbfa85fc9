"""One character's line in the summary of a skip."""

from collections import Counter

from pulpbot.systems.crimefighters.people.person import Person
from pulpbot.systems.crimefighters.people.sheet import health
from pulpbot.words.text import dotted, lines, listed
from pulpbot.words.units import show_seconds
from pulpbot.world.clock import Recap

_PLAIN = {
    "bleeding": "bleeds {}",
    "strain": "loses {} to exertion",
    "invisibility": "loses {} to Invisibility",
    "fainted": "passes out",
    "woke": "comes round",
    "bruises": "heals {} hand-to-hand",
    "lethal": "heals {} lethal",
    "willpower": "regains {} Willpower",
    "euphoric": "sobers up",
    "stimulated": "comes off the stimulant",
    "shadowed": "is out of the shadows",
    "hospitalized": "leaves hospital",
    "died": "**dies**",
}
_SECRET = {
    "drugged": "is clear of the knockout drug",
    "hallucinating": "stops hallucinating",
    "frightened": "is over the fright",
    "confused": "is no longer confused",
}


def _happenings(lately: Counter[str], wording: dict[str, str]) -> list[str]:
    return [text.format(lately[name]) for name, text in wording.items() if lately[name]]


def recap(character: Person, lately: Counter[str]) -> Recap:
    plain, secret = _happenings(lately, _PLAIN), _happenings(lately, _SECRET)
    if not (plain or secret):
        return Recap()
    name = f"**{character.gm_name}**"
    willpower = f"Willpower {character.willpower_left}/{character.willpower}" * bool(lately["willpower"])
    standing = dotted(health(character), willpower)
    warning = ""
    if lately["died"] and (lately["bleeding"] or lately["strain"]):
        how = "bleed to death" if lately["bleeding"] else "die of exertion"
        warning = f"{name} would {how} after {show_seconds(lately['seconds'])}."
    if character.is_npc:
        return Recap(secret=f"{name} {listed(plain + secret)}. {standing}", warning=warning)
    line = f"**{character}** {listed(plain)}. {standing}" * bool(plain)
    aside = f"{name} {listed(secret)}." * bool(secret)
    if character.effects.invisible or lately["invisibility"]:
        return Recap(secret=lines(line, aside), private=line, player=character.owner, warning=warning)
    return Recap(public=line, secret=aside, warning=warning)
