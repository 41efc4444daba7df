"""Making users' text safe to show. Every layer but the engine uses it, so it imports nothing."""

JOINERS = "\u200c\u200d"  # invisible, but part of the spelling of Persian, of Indian scripts and of emoji


def inert(text: str) -> str:
    """With a space for each control code, which would break a line or steer a terminal."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() or letter in JOINERS else " " for letter in text)


def one_line(text: str) -> str:
    return " ".join(inert(text).split())
