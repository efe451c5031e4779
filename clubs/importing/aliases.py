"""The spellings and other programs' ids that imports give to members, and take back.

An import keeps a digest of each, so that it holds no name once a member is erased.
"""

from hashlib import sha256

from clock.game.floor.names import same_name_key
from clubs.bulk import store_rows
from clubs.models import Club, Import, Member


def of_spelling(spelling: str) -> str:
    return _digest(f"name:{same_name_key(spelling)}")


def of_foreign_id(foreign_id: str) -> str:
    return _digest(f"id:{foreign_id}")


def _digest(text: str) -> str:
    return sha256(ascii(text).encode()).hexdigest()[:16]


def from_imports(club: Club, but: Import | None = None) -> set[str]:
    imports = club.imports.exclude(pk=but.pk) if but else club.imports.all()
    return {alias for aliases in imports.values_list("aliases", flat=True) for alias in aliases}


def take_back(imported: Import) -> None:
    """One that another import has used since goes with that one."""
    going = set(imported.aliases) - from_imports(imported.club, but=imported)
    changed = []
    for member in imported.club.members.all():
        spellings = [one for one in member.spellings if of_spelling(one) not in going]
        foreign_ids = [one for one in member.foreign_ids if of_foreign_id(one) not in going]
        if (spellings, foreign_ids) != (member.spellings, member.foreign_ids):
            member.spellings, member.foreign_ids = spellings, foreign_ids
            changed.append(member)
    store_rows(Member, list(map(vars, changed)))
