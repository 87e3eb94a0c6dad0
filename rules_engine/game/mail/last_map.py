"""The body map that a scene's channel saw last, so that the same one is not posted again.

It is kept in the mail, as a post that is never owed, since no undo takes back what has been seen.
"""

from rules_engine.game.mail.posts import Post
from rules_engine.game.state.table import Table


def is_repeat(mail: list[Post], body_map: str, channel: int, message: int = 0) -> bool:
    """Whether the channel has this map as its latest, on some message other than the one given."""
    return any(
        post.body_map == _key(body_map, channel) and not (message and post.message == message)
        for post in mail
    )


def note(table: Table, mail: list[Post], body_map: str, channel: int, message: int = 0) -> None:
    """A public message now shows this map, or has none."""
    if not body_map:
        return forget(mail, message)
    mail[:] = [post for post in mail if not post.body_map]
    if table.turns:
        mail.append(Post(0, sent=1, message=message, body_map=_key(body_map, channel)))
    return None


def forget(mail: list[Post], message: int) -> None:
    """A message has lost whatever map it had."""
    if message:
        mail[:] = [post for post in mail if not (post.body_map and post.message == message)]


def _key(body_map: str, channel: int) -> str:
    return f"{channel}:{body_map}"
