from discord.ext.commands import GroupCog

from pulpbot.chat.commands import command
from pulpbot.systems.crimefighters.hazards.drugs import GiveDrug
from pulpbot.systems.crimefighters.hazards.harm import DealDamage, JoltExplosive, SplashAcid
from pulpbot.systems.crimefighters.hazards.poison import GiveAntidote, GivePoison


class Hazard(GroupCog, name="hazard", description="Drugs, poison, acid and other harm"):
    drug = command(GiveDrug, "GM: drug someone. The table learns only what it could see.")
    poison = command(GivePoison, "GM: poison someone in secret.")
    antidote = command(GiveAntidote, "GM: make a poison harmless before it strikes.")
    acid = command(SplashAcid, "GM: burn someone with acid.")
    jolt = command(JoltExplosive, "GM: see whether a drop, a crash or a bullet sets off explosives.")
    damage = command(DealDamage, "GM: deal plain damage.")
