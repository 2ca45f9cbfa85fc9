"""Reading a fight's reports."""

import re


def events(replies):
    """Each public line that is not working or a prompt, with the second it falls under: `4s · Dan draws.`"""
    return [
        f"{second}s · {line}"
        for reply in replies
        if reply.via == "channel"
        for second, news in re.findall(r"^__Second (\d+):__\s((?:(?!__Second).*\n?)*)", reply.text, re.MULTILINE)
        for line in news.splitlines()
        if not line.startswith(("-#", "Waiting for", "Everyone has declared"))
    ]


def timed(replies):
    return "\n".join(events(replies))
