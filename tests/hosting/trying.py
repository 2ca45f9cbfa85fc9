"""A host at the buttons of `pulpbot doctor --channel`."""

from tests.wire.standin import PULPBOT_RUN, until


async def doctor_in(discord, channel, *options):
    """Returns once it is waiting for presses, or has ended."""
    link = f"https://discord.com/channels/{discord.guilds[0]}/{channel}"
    doctor = await discord.launch((PULPBOT_RUN[0], "doctor", "--channel", link, *options))
    await until(lambda: "I will wait" in doctor.log or not doctor.running)
    return doctor


def trial_post(discord, host):
    return next(sent for sent in discord.posted(host.channel) if "Private reply" in str(sent.controls))


async def use_every_control(discord, host):
    post = trial_post(discord, host)
    uses = [
        discord.press(host, post, "Private reply"),
        discord.press(host, post, "Pick two", ["Colt", "Fists"]),
        discord.press(host, post, "DM me"),
    ]
    return [*uses, discord.submit(host, await discord.press(host, post, "Form"), word="Zeppelin")]
