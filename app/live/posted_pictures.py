"""The pictures of posts, which anyone with the address may open until a GM withdraws them."""

from hashlib import blake2b

from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.rules.words import N_, Refusal, Wording
from app.store.pictures import Pictures


class PostedPictureRefusal(Wording):
    NOT_POSTED_HERE = N_("This is not the address of a picture that was posted from this table.")
    WITHDRAWN = N_("The GM has withdrawn this picture.")


class PostedPictures:
    def __init__(self, pictures: Pictures, table: str) -> None:
        self._pictures, self._table = pictures, table

    def publish(self, picture: bytes, secret: str, by: Seat) -> str | None:
        """Gives the picture's name, or None if it was withdrawn. Only a GM can then publish it again, under a new name.

        The name comes from its content, so that asking again stores nothing more, and from a secret, against guessing.
        """
        name = first = _name(secret, picture)
        while self._has(f"withdrawn_{name}"):
            name = _name(secret, name.encode())
        if name == first or by.role is Role.GM:
            self._pictures.keep(self._table, f"posted_{name}", picture)
            return name
        return name if self._has(f"posted_{name}") else None

    def load(self, name: str) -> bytes:
        """The record of a withdrawal counts, even if a post that was under way stored the picture again."""
        if self._has(f"withdrawn_{name}"):
            raise Refusal(Reason.NOT_FOUND)
        return self._pictures.load(self._table, f"posted_{name}")

    def withdraw(self, name: str) -> None:
        self.load(name)  # Refuses a mistyped address, which must not pass for withdrawn.
        self._pictures.keep(self._table, f"withdrawn_{name}", b"withdrawn")
        self._pictures.discard(self._table, [f"posted_{name}"])

    def _has(self, stored_name: str) -> bool:
        try:
            return bool(self._pictures.load(self._table, stored_name))
        except Refusal:
            return False


def _name(secret: str, content: bytes) -> str:
    return blake2b(secret.encode() + content, digest_size=16).hexdigest()
