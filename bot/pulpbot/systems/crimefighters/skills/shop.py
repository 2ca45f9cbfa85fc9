"""Buying skills from menus."""

from pulpbot.core.messages import Blank, Button, Card, Form, Menu, Option
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.figures.basics import SKILL_GISTS, SKILLS, Skill
from pulpbot.systems.crimefighters.people.budgets import free_languages, points_left
from pulpbot.systems.crimefighters.people.character import Character, CharacterAction
from pulpbot.systems.crimefighters.skills.learning import LANGUAGE, announce_gains, learn_all, price_for, read_skill
from pulpbot.words.names import split_list
from pulpbot.words.text import NAME_LENGTH, counted, dotted, escape, lines


class BuySkills(CharacterAction):
    """Shows the menus, after buying whatever was picked from them."""

    picked: tuple[str, ...] = ()
    languages: str = ""

    def resolve(self, turn: Turn) -> None:
        character = self.actor(turn)
        wanted = [(SKILLS[name], "") for name in self.picked]
        wanted += [read_skill(f"Language {language}") for language in split_list(self.languages)]
        if gains := learn_all(turn, character, wanted):
            announce_gains(turn, character, gains)
        left, languages = points_left(character), free_languages(character)
        text = lines(
            f"Mental points: **{left['mental']}** of {character.mental_aptitude}",
            f"Agility points: **{left['agility']}** of {character.agility}",
            f"{counted(languages, 'free language')} to choose" * (languages > 0),
            f"**Skills:** {', '.join(map(str, character.skills)) or 'none yet'}",
        )
        card = Card(title=f"{escape(character.name)}'s skills", text=text)
        turn.show(card, *_shop(character), replaces=bool(gains))


class AskLanguage(CharacterAction):
    def resolve(self, turn: Turn) -> None:
        blank = Blank(field="languages", label="Language", example="French", length=3 * NAME_LENGTH)
        turn.ask(Form(label="Learn a language", blanks=(blank,), action=BuySkills(who_id=self.actor(turn).id)))


def _pitch(character: Character, skill: Skill) -> str:
    return dotted(f"{price_for(character, skill)} points", SKILL_GISTS[skill.name])


def _shop(character: Character) -> list[Menu | Button]:
    left = points_left(character)
    affordable = [skill for skill in SKILLS.values() if price_for(character, skill) <= max(left[skill.budget], 0)]
    controls: list[Menu | Button] = []
    for budget in left:
        options = tuple(
            Option(label=skill.name, value=skill.name, detail=_pitch(character, skill))
            for skill in affordable
            if skill.budget == budget and skill is not LANGUAGE and not character.knows(skill.name)
        )
        if options:
            action = BuySkills(who_id=character.id)
            controls.append(Menu(label=f"Buy {budget} skills", options=options, several=True, action=action))
    if LANGUAGE in affordable:
        label = f"Language ({price_for(character, LANGUAGE) or 'free'})"
        controls.append(Button(label=label, action=AskLanguage(who_id=character.id)))
    return controls
