"""The kinds of value that files hold, with their limits. A `description` finishes "It must be ..."."""

from typing import Annotated, Any

from msgspec import Meta, Struct


def between(lowest: float, highest: float, kind: str = "a number") -> Meta:
    return Meta(ge=lowest, le=highest, description=f"{kind} from {lowest:,} to {highest:,}")


def tables(name: str, most: int) -> Meta:
    return Meta(min_length=1, max_length=most, description=f"1 to {most:,} [[{name}]] tables")


Number = Annotated[float, Meta(ge=-1e15, le=1e15, description="a number from -1e15 to 1e15")]
Level = Annotated[float, Meta(ge=0, le=100, description="a number with 1 for full, not 255")]
# Not tuple[Level, Level, Level]: msgspec 0.23 crashes on a fixed tuple in a union with a bounded number.
Levels = Annotated[tuple[Level, ...], Meta(min_length=3, max_length=3)]
Colour = Annotated[Level | Levels, Meta(description="one number or [r, g, b], with 1 for full")]
Name = Annotated[str, Meta(min_length=1, max_length=100, description="a name of 1 to 100 characters")]
File = Annotated[str, Meta(pattern=r"^[^\x00]{1,1000}$", description="a file's name, in quotes")]
Format = Annotated[int, Meta(ge=1, le=1, description="1, the only format that this version of solar reads")]
Settings = dict[str, Any]  # by dotted key


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass
