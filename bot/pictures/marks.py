"""Telling whether a picture is one that has been sent before."""

from hashlib import blake2b

from msgspec import json

from bot.pictures import BodyMap, Picture


def mark(pictures: list[Picture]) -> str:
    """The same in any process for the same pictures, drawn or not, and empty for none."""
    facts = json.encode([(picture.name, picture.alt, picture.shows) for picture in pictures])
    return blake2b(facts, digest_size=8).hexdigest() if pictures else ""


def of_body_map(pictures: list[Picture]) -> str:
    return mark([picture for picture in pictures if isinstance(picture.shows, BodyMap)])


def without_body_map(pictures: list[Picture]) -> list[Picture]:
    return [picture for picture in pictures if not isinstance(picture.shows, BodyMap)]
