"""Lines of the chat, timed from now."""

from datetime import datetime, timedelta


def at(minutes=0):
    return f"{datetime.now() + timedelta(minutes=minutes):%H:%M}"


def die(minutes, name, face, sides=10):
    return f"{at(minutes)} {name} lancia 1d{sides}: Risultato {face}"


def dice(name, *faces, minutes=0):
    return f"{at(minutes)} A {name} esce " + ", ".join(f"{face} su 10" for face in faces)
