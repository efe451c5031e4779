"""Which member each person in an upload is. Nothing is saved here."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import count

from clock.game.floor.names import LONGEST_NAME, same_name_key
from clubs.importing.readers.found import Person
from clubs.limits import MOST_SPELLINGS
from clubs.members import by_spelling
from clubs.models import Member


class Matcher:
    """By another program's id, then by name. `same` pairs a new name with whose it is."""

    def __init__(self, members: Iterable[Member], same: Sequence[tuple[str, str]]) -> None:
        self.known = [member for member in members if member.name]
        self.new: list[Member] = []
        self.changed: dict[int, Member] = {}
        self._met: set[Person] = set()
        self._learnt: set[str] = set()
        self._by_id = {one: member for member in self.known for one in member.foreign_ids}
        self._by_name = by_spelling(self.known)
        self._same: dict[str, str] = {}
        for pair in same:
            name, other = sorted(map(self._meant, pair), key=lambda one: bool(self._named(one)))
            if same_name_key(name) != same_name_key(other):
                self._same[same_name_key(name)] = other

    def find(self, person: Person) -> Member | None:
        return self._by_id.get(person.foreign_id) or self._named(self._meant(person.name))

    def members_for(self, people: Sequence[Person]) -> list[Member]:
        """Those of one night, who are all different: a second Ann is "Ann (2)"."""
        members: dict[int, Member] = {}
        taken: set[str] = set()
        by_certainty = sorted(enumerate(people), key=lambda p: p[1].foreign_id not in self._by_id)
        for at, person in by_certainty:
            member = self.find(person) or self._add(self._meant(person.name))
            if member.name in taken:
                member = self._namesake(person.name, taken)
            self._learn(member, person)
            taken.add(member.name)
            members[at] = member
        return [members[at] for at in range(len(people))]

    def aliases_used(self, from_imports: set[str]) -> list[str]:
        """The aliases that this upload added, and those of earlier imports that it used."""
        met = {spelling_alias(person.name) for person in self._met}
        met |= {id_alias(person.foreign_id) for person in self._met}
        return sorted(self._learnt | (met & from_imports))

    def _meant(self, name: str) -> str:
        for _step in self._same:
            if self._named(name) or same_name_key(name) not in self._same:
                break
            name = self._same[same_name_key(name)]
        return name

    def _named(self, name: str) -> Member | None:
        return self._by_name.get(same_name_key(name))

    def _add(self, name: str) -> Member:
        member = self._by_name[same_name_key(name)] = Member(name=name)
        self.new.append(member)
        return member

    def _namesake(self, name: str, taken: set[str]) -> Member:
        names = (f"{name[: LONGEST_NAME - 7]} ({number})" for number in count(2))
        members = (self._named(one) or self._add(one) for one in names)
        return next(member for member in members if member.name not in taken)

    def _learn(self, member: Member, person: Person) -> None:
        self._met.add(person)
        is_said_to_be = same_name_key(person.name) in self._same
        # A spelling can be taken away on the member's page if that was wrong. An id cannot.
        is_new_id = person.foreign_id and person.foreign_id not in self._by_id and not is_said_to_be
        is_new_spelling = not self._named(person.name)
        if is_new_id and len(member.foreign_ids) < MOST_SPELLINGS:
            member.foreign_ids.append(person.foreign_id)
            self._by_id[person.foreign_id] = member
            self._learnt.add(id_alias(person.foreign_id))
        if is_new_spelling and len(member.spellings) < MOST_SPELLINGS:
            member.spellings.append(person.name)
            self._by_name[same_name_key(person.name)] = member
            self._learnt.add(spelling_alias(person.name))
        if member.pk and (is_new_id or is_new_spelling):
            self.changed[member.pk] = member


def spelling_alias(spelling: str) -> str:
    return _digest(f"name:{same_name_key(spelling)}")


def id_alias(foreign_id: str) -> str:
    return _digest(f"id:{foreign_id}")


def _digest(text: str) -> str:
    """An import keeps only this of an alias, so that it holds no name once a member is erased."""
    return sha256(ascii(text).encode()).hexdigest()[:16]
