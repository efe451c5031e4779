from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from blindup.common.declarations import Lines, Setting, Switch, Whole
from blindup.common.fields import TimeOfDayField
from blindup.common.forms import PlainForm
from clock.forms.fields import typed_as
from payouts.fields import field_for, words_of
from payouts.rules.kinds import Charges
from payouts.rules.terms import HOUSE_RULES
from structure.planning.settings import SETTINGS


class SettingsForm(PlainForm):
    """The Settings dialog's fields. The page sends them as commands, and those do the checking."""

    end = TimeOfDayField(label=_("End by"))
    tz = forms.CharField(widget=forms.HiddenInput)
    refit = forms.BooleanField(
        label=_("Adjust the coming blinds too"),
        help_text=_("These are your own levels, so they stay as they are unless you tick this."),
    )
    level = forms.ChoiceField(label=_("Go to level"))

    entries = forms.CharField(label=_("Entries"), widget=typed_as("numeric"))
    bonuses = forms.CharField(label=_("Bonuses given"), widget=typed_as("numeric"))

    from_now = forms.BooleanField(
        label=_("Only from now on"),
        help_text=_("Otherwise the purchases already made take the new prices too."),
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields.update({name: _field(one) for name, one in SETTINGS.items() if one.changed_by})
        # Advice for planning a night, which is out of place in play.
        for name in ("level_minutes", "buy_in", "kept_back"):
            self.fields[name].help_text = ""
        self.fields["places"].help_text = _("0 follows the number of entries.")

    def paired_terms(self) -> list[forms.BoundField]:
        return [self[name] for name, one in HOUSE_RULES.items() if not _stands_alone(one)]

    def stacked_terms(self) -> list[tuple[forms.BoundField, Setting]]:
        return [(self[name], one) for name, one in HOUSE_RULES.items() if _stands_alone(one)]


def _field(setting: Setting) -> forms.Field:
    """A script sends even an empty tick box, so no switch needs a menu here."""
    is_switch = isinstance(setting.kind, Switch)
    return forms.BooleanField(**words_of(setting)) if is_switch else field_for(setting)


def _stands_alone(setting: Setting) -> bool:
    is_wide_figure = setting.wide and isinstance(setting.kind, Whole)
    is_long = isinstance(setting.kind, Switch | Lines | Charges)
    return bool(setting.when) or is_wide_figure or is_long
