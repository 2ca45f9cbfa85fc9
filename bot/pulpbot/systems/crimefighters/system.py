"""Crimefighters as the rule look-up knows it."""

from pulpbot.game.discovery import modules_of
from pulpbot.game.rulebook import System
from pulpbot.systems.crimefighters import rule_figures, rule_tables

SYSTEMS = [
    System(
        id="crimefighters",
        name="Crimefighters",
        credit="Crimefighters by David Cook, Dragon #47 (1981)",
        tables={name: table for module in modules_of(rule_tables) for name, table in module.TABLES.items()},
        also=("crime ?fighters?",),
        figures=rule_figures.FIGURES,
        worked=rule_figures.WORKED,
        sheet_figures=rule_figures.sheet_figures,
        house_weapons=rule_figures.house_weapons,
    )
]
