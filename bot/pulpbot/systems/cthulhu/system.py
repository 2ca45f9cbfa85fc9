"""Call of Cthulhu and its two sets of house rules, as the rule look-up knows them."""

from pulpbot.game.rulebook import System
from pulpbot.systems.cthulhu import rule_figures, rule_tables
from pulpbot.systems.cthulhu.busters import rule_tables as busters_tables
from pulpbot.systems.cthulhu.firearms import rule_tables as firearms_tables

SYSTEMS = [
    System(
        id="coc",
        name="Call of Cthulhu",
        credit="Call of Cthulhu, 5th edition (Chaosium)",
        tables=rule_tables.TABLES,
        also=("call of cthulhu", "coc"),
        sheet_figures=rule_figures.sheet_figures,
    ),
    System(
        id="busters",
        name="Cthulhubusters",
        credit="Cthulhubusters house rules, posted at theRPGSite",
        tables=busters_tables.TABLES,
        also=("cthulhu ?busters?", "busters"),
        figures=rule_figures.BUSTERS,
        sheet_figures=rule_figures.sheet_figures,
    ),
    System(
        id="firearms",
        name="Firearms house rules",
        credit="“Examples of firearm combat”, house rules for Call of Cthulhu",
        tables=firearms_tables.TABLES,
        also=("firearms (house )?(rules|system)",),
        figures=rule_figures.FIREARMS,
        sheet_figures=rule_figures.sheet_figures,
        house_weapons=rule_figures.entered_guns,
    ),
]
