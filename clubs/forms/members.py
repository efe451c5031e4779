from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from blindup.common.fields import CheckboxInput, problems_as_errors
from blindup.common.forms import EditForm, PlainForm
from clock.game.floor.names import clean_name, same_name_key
from clubs import limits, scores
from clubs.forms.fields import MemberField, MemberNamesField, NameField, check_commas
from clubs.members import Directory, distinct_spellings, set_guest
from clubs.models import Club, Member


class NewMembersForm(PlainForm):
    names = MemberNamesField(
        label=_("One name on each line, or a pasted list"), widget=forms.Textarea({"rows": 4})
    )

    def save(self, club: Club) -> None:
        directory = Directory(club)
        check_commas(self.data["names"], directory)
        new: dict[str, Member] = {}
        for name in self.cleaned_data["names"]:
            if not directory.find(name):
                new.setdefault(same_name_key(name), Member(club=club, name=name))
        limits.check_room(club, members=len(new))
        Member.objects.bulk_create(new.values())


class MemberForm(EditForm):
    by_line = ("spellings",)

    name = NameField(label=_("Name"))
    spellings = forms.CharField(
        label=_("Other spellings"),
        help_text=_("One on each line. Games and imports take them for this member."),
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    retired = forms.BooleanField(
        label=_("Retired: not on the list for tonight’s game"), required=False, widget=CheckboxInput
    )
    guest = forms.BooleanField(
        label=_("A guest, who is in none of the club’s tables"),
        required=False,
        widget=CheckboxInput,
    )

    def __init__(self, member: Member, data: Any = None) -> None:
        self.member = member
        initial = forms.model_to_dict(member, list(self.base_fields))
        super().__init__(data, initial=initial | {"spellings": "\n".join(member.spellings)})

    def clean_name(self) -> str:
        return self._free([self.cleaned_data["name"]])[0]

    def clean_spellings(self) -> list[str]:
        lines = [line for line in self.cleaned_data["spellings"].splitlines() if line.strip()]
        if len(lines) > limits.MOST_SPELLINGS:
            raise ValidationError(_("That is beyond the limit."), "too_many")
        with problems_as_errors():
            return self._free([clean_name(line) for line in lines])

    def save(self) -> None:
        """The old name becomes a spelling, so that a game which has it still finds the member."""
        member, given = self.member, self.cleaned_data
        member.spellings = distinct_spellings(given["name"], [member.name, *given["spellings"]])
        member.name, member.retired = given["name"], given["retired"]
        scores.rescore(set_guest(member, given["guest"]))

    def _free(self, names: list[str]) -> list[str]:
        directory = Directory(self.member.club)
        for name in names:
            if (other := directory.find(name)) and other != self.member:
                text = _("“%(name)s” already means %(member)s. If they are one person, merge them.")
                raise ValidationError(text, "taken", {"name": name, "member": other.name})
        return names


class MergeForm(PlainForm):
    into = MemberField(label=_("The same person as"))

    def __init__(self, member: Member, data: Any = None) -> None:
        super().__init__(data)
        choice: Any = self.fields["into"]
        choice.offer(member.club.members.exclude(pk=member.pk))
