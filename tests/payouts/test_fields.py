from decimal import Decimal

import pytest
from django import forms
from django.core.exceptions import ValidationError
from django.utils import translation

from blindup.common import formats
from payouts.fields import LinesField, RoundingField, SharesField
from payouts.rules.shares import SHARE_TABLES
from payouts.rules.terms import PRIZE_LIST


class TermsForm(forms.Form):
    rounding = RoundingField()


@pytest.mark.parametrize(("typed", "step"), [("10", "10"), ("10.00", "10"), ("0,01", "0.01")])
def test_a_step_is_read_and_selected_however_it_is_written(typed, step):
    form = TermsForm({"rounding": typed})
    assert form.is_valid()
    assert str(form.cleaned_data["rounding"]) == step
    assert f'value="{step}" selected' in str(form["rounding"])


@pytest.mark.parametrize("typed", ["0", "3", "-10", "NaN", "ten", "\0"])
def test_another_step_is_refused_with_the_list_of_steps(typed):
    with pytest.raises(ValidationError, match="1, 5, 10, 20, 50 or 100"):
        RoundingField().clean(typed)


def test_no_shares_are_an_empty_tuple():
    assert SharesField().clean(" ") == SharesField().clean([]) == ()


def test_shares_survive_being_shown_and_typed_again():
    shares = (Decimal("62.5"), Decimal("37.5"))
    field = SharesField()
    assert field.clean(field.prepare_value(shares)) == field.clean([62.5, 37.5]) == shares


@pytest.mark.parametrize("language", ["en", "fr", "de", "es"])
def test_shares_are_read_as_the_page_writes_them(language):
    with translation.override(language):
        for shares in SHARE_TABLES:
            assert SharesField().clean(" · ".join(formats.number(n, 1) for n in shares)) == shares
            assert SharesField().clean(shares) == shares


@pytest.mark.parametrize("field", [SharesField(), LinesField(PRIZE_LIST)])
def test_a_huge_list_is_refused_for_its_length_before_its_items_are_read(field):
    with pytest.raises(ValidationError, match="at most 500"):
        field.clean(["bad"] * 200_000)


def test_only_a_field_that_offers_it_takes_automatic_rounding():
    assert RoundingField(auto=True).clean("Auto") == "auto"
    with pytest.raises(ValidationError):
        RoundingField().clean("auto")


def test_a_json_list_of_prizes_may_hold_numbers():
    assert LinesField(PRIZE_LIST).clean([7.5, "Hamper"]) == LinesField(PRIZE_LIST).clean(
        "7,50\nHamper"
    )


@pytest.mark.parametrize("typed", ["33.334, 33.333, 33.333", "33,334 33,333 33,333"])
def test_three_decimals_in_a_share_are_never_thousands(typed):
    assert SharesField().clean(typed)[0] == Decimal("33.334")
