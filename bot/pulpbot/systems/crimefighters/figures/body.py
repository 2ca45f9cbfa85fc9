"""The book's figures for recovery, mysterious powers and hazards."""

from typing import Literal

from pulpbot.core.data_files import Band, Bands, Data, load

Drug = Literal["knockout", "euphoric", "stimulant", "hallucinogen"]
Strength = Literal["weak", "moderate", "strong"]
Unstable = Literal["tnt", "nitro"]

Effect = Literal[
    "shadowed", "frightened", "confused", "drugged", "euphoric", "stimulated", "hallucinating", "hospitalized"
]


class Fee(Band):
    usual: int


class RecoveryTables(Data):
    hours: dict[str, int]
    willpower_an_hour: dict[str, int]
    doctor_fee: Fee
    hospital_day: Fee
    treatment_seconds: int
    injection_seconds: int


class Power(Data):
    does: str
    # Its command. A power with none is always at work.
    use: str = ""
    focus: bool = False
    seconds: int = 0
    willpower: int = 0
    hit_points: int = 0


class Muddle(Band):
    does: str
    attacks: bool = False


class PowerTables(Data):
    each: dict[str, Power]
    confusion_yards: int
    confusion: Bands[Muddle]
    stray_mind_up_to: int
    questions: int
    wrong_answer_chance: int
    deadly_suggestion_chance: int
    sees_invisible_from: int
    scene_minutes: int


class Dose(Data):
    effect: Effect
    # The attributes whose average resists it. With none it always works.
    resisted_by: tuple[str, ...] = ()
    lasts: str
    unit: Literal["minutes", "hours"]


class HazardTables(Data):
    drugs: dict[Drug, Dose]
    stimulant_willpower: int
    stimulant_hit_points: int
    poison_base: int
    acid: dict[Strength, str]
    acid_scars: str
    striking_scar_one_in: int
    loose_jolt: dict[Unstable, int]


class _BodyTables(Data):
    recovery: RecoveryTables
    powers: PowerTables
    hazards: HazardTables


_BODY = load(_BodyTables, "crimefighters/body.toml")
RECOVERY, POWERS, HAZARDS = _BODY.recovery, _BODY.powers, _BODY.hazards
