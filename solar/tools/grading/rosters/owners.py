"""Whose each piece of work is, by the roster. A mark goes to its owner, or to nobody."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from solar.files.errors import BadInput

from ..work.sites import Reading, comparable
from ..work.students import Download, Student
from .table import DAMAGED, Person, Roster, title_in


class Owner(NamedTuple):
    people: tuple[Person, ...]
    is_group: bool = False


@cache
def owners_by_name(roster: Roster, site: str) -> dict[str, set[Owner]]:
    """The students and the groups, by what a download from that site may call them."""
    owners = defaultdict(set)
    members = defaultdict(list)
    for person in roster.people.values():
        members[person.group].append(person)
        for name in person.names:
            owners[comparable(name, site)].add(Owner((person,)))
    for group, people in members.items():
        owners[comparable(group, site)].add(Owner(tuple(people), is_group=True))
    owners[""].clear()
    return owners


def confirmed(roster: Roster, readings: list[Reading], site: str) -> list[Reading]:
    """Of several ways to read an entry's name, those that the roster bears out."""
    named = owners_by_name(roster, site)
    if site == "Blackboard":
        titled = [reading for reading in readings if is_title_of(roster, reading.name)]
        return titled or [reading for reading in readings if named[comparable(reading.id)]]

    found = []
    for reading in readings:  # the id alone is not enough here, since any number can be someone's
        owners = named[comparable(reading.name, site)]
        if any(roster.people.get(reading.id) in owner.people for owner in owners):
            found.append(reading)
    return found


def is_title_of(roster: Roster, title: str) -> bool:
    """A file's name cannot have all of a title's punctuation."""
    letters = {re.sub(r"[\W_]", "", comparable(each)) for each in (title, title_in(roster.heading))}
    return len(letters) == 1


def possible_owners(student: Student, roster: Roster, site: str) -> set[Owner]:
    named = set().union(*(owners_by_name(roster, site)[comparable(name, site)] for name in student.known_as))
    if site != roster.site:
        return named

    groups = {owner for owner in named if owner.is_group}
    person = roster.people.get(comparable(student.id))
    by_id = {Owner((person,))} if person else set()
    if site == "Canvas":  # a group's work has the group's name, and the id of the member who handed it in
        return {group for group in groups if person in group.people} or by_id
    if site == "Moodle" and roster.has_groups:  # the number may be a group's, and the same as a student's
        return groups | (by_id & named)
    return groups | by_id


def find_owners(student: Student, roster: Roster, site: str) -> tuple[tuple[Person, ...], str]:
    """One student or one group's members, or else nobody and the reason."""
    owners = {owner.people for owner in possible_owners(student, roster, site)}
    if len(owners) == 1:
        return owners.pop(), ""
    if owners:
        return (), "it matches several students"
    if any(owners_by_name(roster, site)[name.lstrip("0")] for name in student.known_as if name.isdigit()):
        return (), f"the roster has its number with no leading zeros. {DAMAGED}"
    return (), "it matches nobody in the roster"


def check_roster(roster: Roster, download: Download, column_was_named: bool) -> None:
    """Before the long work: is this the roster of that download?"""
    named = owners_by_name(roster, download.site)
    has_known_name = any(named[comparable(student.name, download.site)] for student in download.students)
    if download.site == roster.site == "Moodle" and not has_known_name:  # a group's number may be a student's
        raise BadInput("no name in this download is in the roster. For groups, it needs its Group column.")
    for title in download.titles:
        if not column_was_named and not is_title_of(roster, title):
            problem = f'this download is of "{title}", but the roster has "{roster.heading}"'
            raise BadInput(f"{problem}. If that is the right column, name it with --column.")
