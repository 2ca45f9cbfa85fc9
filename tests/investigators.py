"""Lines that type in Call of Cthulhu people."""

KEEPER = "gm> /gm claim\n"


def investigator(seat="p1", name="Gem", **options):
    """12 hit points, Sanity 50, Idea 60% and no damage bonus. Any option can be changed or added."""
    scores = {"str": 10, "con": 12, "siz": 12, "int": 12, "pow": 10, "dex": 13, "app": 10, "edu": 10}
    typed = " ".join(f"{option}:{value}" for option, value in (scores | options).items())
    return f"{seat}> /coc investigator name:{name} {typed}\n"
