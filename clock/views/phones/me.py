"""What a device may know of itself: its role and, for a player, their own night."""

from typing import Literal, NotRequired

from django.http import HttpRequest, HttpResponse
from typing_extensions import TypedDict

from blindup.common import formats
from blindup.hosting.operations import Numbered, operation
from clock import signals
from clock.access import passes
from clock.access.passes import Visitor
from clock.game.cash.charges import asking_price, name_of_item, on_offer
from clock.game.floor.roster import Player, with_id
from clock.game.public_view import Json, as_amount
from clock.game.refusals import Refusal
from clock.game.rights import REQUEST, RIGHTS, WATCH, NotAllowed, shown_role
from clock.game.snapshot import Counted, Money, SignedMoney
from clock.game.state import State
from clock.live.snapshots import snapshot_of
from clock.models import Game, Pass
from clock.now import now
from clock.phones import changes, granting, holders, offers, requests, stacks
from clock.phones.accounts import accounts_of
from clock.phones.rules import requests as rules
from clock.phones.rules.requests import Kind
from clock.storage import writer
from clock.views.json_guards import ANY_HOLDER, game_with
from structure.planning.rows import levels_in

LATEST_REQUESTS = 10
_KINDS = ("out", "rebuy", "reenter", "addon", "call")
# Staff can overrule these, but a player is not invited to ask.
_NOT_ON_OFFER = (
    "no_rebuys",
    "rebuy_cap",
    "addon_taken",
    "no_reentries",
    "reentry_cap",
    "item_taken",
    "entry_closed",
)
_ONLY_A_PLAYERS = (
    "player", "table", "seat", "cost", "paid", "owes", "won", "rebuys", "addons", "bonuses",
    "bounty", "bounties_won", "prices", "to_money", "stack", "voted", "season", "mark",
    "reentries", "charges",
    "due", "side_pots", "cashed_in", "cashed_out",
)  # fmt: skip
_NOBODY: Json = {
    **dict.fromkeys(_ONLY_A_PLAYERS),
    **dict.fromkeys(("asks_by", "confirmed", "typed_name"), False),
    "can": [],
    "on_sale": [],
    "requests": [],
}

Status = Literal["waiting", "done", "declined", "withdrawn", "recorded"]


class Prices(TypedDict):
    rebuy: Money
    rebuy_chips: int
    addon: Money
    addon_chips: int
    reenter: Money
    reenter_chips: int


class OnSale(TypedDict):
    item: str
    price: Money
    chips: int


class DoubtedCount(Counted):
    doubt: NotRequired[str]


class OwnCount(DoubtedCount):
    big_blinds: float


class Answered(Numbered):
    status: Status


class OwnRequest(Answered):
    kind: Literal[Kind, "claim"]
    item: NotRequired[str]
    at: int


class PlaceInSeason(TypedDict):
    name: str
    rank: int | None
    points: str
    behind: str | None
    next_place_worth: str | None


class Me(TypedDict):
    role: Literal["host", "helper", "player", "viewer"]
    rights: list[str]
    label: str
    confirmed: bool
    typed_name: bool
    player: int | None
    table: int | None
    seat: int | None
    cost: Money | None
    paid: Money | None
    owes: SignedMoney | None
    won: Money | None
    due: SignedMoney | None
    side_pots: Money | None
    cashed_in: Money | None
    cashed_out: Money | None
    rebuys: int | None
    addons: int | None
    bonuses: int | None
    reentries: int | None
    charges: dict[str, int] | None
    bounty: Money | None
    bounties_won: Money | None
    prices: Prices | None
    can: list[Kind]
    on_sale: list[OnSale]
    asks_by: bool
    to_money: int | None
    stack: OwnCount | None
    requests: list[OwnRequest]
    voted: int | None
    season: PlaceInSeason | None
    mark: str | None
    changes: int


class WithMe(TypedDict):
    me: Me


@operation("GET /api/games/<code>/me", ANY_HOLDER, answers={200: Me})
def get_me(request: HttpRequest, game: Game, visitor: Visitor) -> Json:
    """Read one's own role and night."""
    return own_view(game.code, visitor)


@operation("DELETE /api/games/<code>/me", ANY_HOLDER, answers={204: None})
def check_out(request: HttpRequest, game: Game, visitor: Visitor) -> HttpResponse:
    """Give a player's pass up."""
    if (held := visitor.held) is None or held.is_helpers:
        raise NotAllowed(REQUEST)
    with writer.turn(game) as game:
        holders.revoke(game, game.passes.filter(pk=held.pk))
    response = HttpResponse(status=204)
    passes.take_back(response, game)
    return response


def own_view(code: str, visitor: Visitor) -> Json:
    """As things stand now, which may be after a change that this request has made."""
    game, held = _latest(code, visitor.held)
    actor = passes.actor_holding(game, held) if held else visitor.actor
    view: Json = _NOBODY | {
        "role": shown_role(actor),
        "rights": sorted(RIGHTS[actor.role]),
        "label": actor.label or (held.label if held else ""),
        "changes": changes.count(game),
    }
    if held:
        view |= {"mark": changes.mark_of(held), "requests": _requests(held)}
        view |= {"typed_name": held.typed_entry is not None}
    if held and actor.role == "player" and (player := with_id(game.state.listed, actor.id or 0)):
        view |= _night(game, player)
        if not player.bought:  # They wait for a seat, and have no account yet.
            return view
        if held.is_confirmed:
            view |= _account(game, player)
        elif any(one.cost for one in accounts_of(game, game.state).values()):
            view["can"].append("confirm")
    return view


def in_big_blinds(state: State, count: stacks.Count) -> OwnCount:
    """During a break, in those of the coming level."""
    level = levels_in(state.rows[state.row_on_show(now()) :])[0]
    return {**with_doubt(count), "big_blinds": round(count.counted["chips"] / level.big, 1)}


def with_doubt(count: stacks.Count) -> DoubtedCount:
    given = count.counted
    shown: DoubtedCount = {"player": given["player"], "chips": given["chips"], "at": given["at"]}
    if count.doubt:
        shown["doubt"] = formats.explain(count.doubt)
    return shown


def _latest(code: str, held: Pass | None) -> tuple[Game, Pass | None]:
    """A mark that is newer than the game beside it would let a phone miss that change."""
    while True:
        game = game_with(code)
        if held is None:
            return game, None
        if (held := game.passes.filter(pk=held.pk).first()) is None:
            raise NotAllowed(WATCH)
        if held.changed_at <= changes.count(game):
            return game, held


def _requests(held: Pass) -> list[Json]:
    # Those that wait are never pushed out.
    latest = sorted(requests.known_to(held), key=lambda one: (one.is_waiting, one.pk))
    return [
        {"id": one.pk, "kind": one.kind, "status": one.status, "at": one.at}
        | ({"item": one.item} if one.item else {})
        for one in sorted(latest[-LATEST_REQUESTS:], key=lambda one: one.pk)
    ]


def _account(game: Game, player: Player) -> Json:
    account = accounts_of(game, game.state)[player.id]
    money = {
        "cost": account.cost,
        "paid": player.paid,
        "owes": account.owes,
        "won": account.won,
        "due": account.due,
        "side_pots": account.side_pots,
        "cashed_in": account.cashed_in,
        "cashed_out": account.cashed_out,
        "bounty": player.bounty,
        "bounties_won": account.bounties_won,
    }
    bought = {"rebuys": player.rebuys, "addons": player.addons, "bonuses": player.bonuses}
    amounts = {name: as_amount(amount) for name, amount in money.items()}
    more = {"reentries": player.reentries, "charges": player.charges}
    return {**amounts, **bought, **more, "confirmed": True}


def _night(game: Game, player: Player) -> Json:
    state, settings = game.state, game.state.settings
    seasons = signals.season_wanted.send(Game, game=game, player=player.id)
    hoped_for, counts = requests.hoped_for(game, player.id), stacks.all_counts(game, player.id)
    rebuy, rebuy_chips = asking_price(state, "rebuy", player)
    reentry, reentry_chips = asking_price(state, "reentry", player)
    on_sale = [
        {"item": name_of_item(item), "price": as_amount(item.price), "chips": item.chips}
        for item in on_offer(state)
        if _is_on_offer(hoped_for, rules.Wish("buy", player.id, item=name_of_item(item)))
    ]
    can = [kind for kind in _KINDS if _is_on_offer(hoped_for, rules.Wish(kind, player.id))]
    return {
        "player": player.id,
        "table": player.seat and player.seat.table,
        "seat": player.seat and player.seat.seat,
        "prices": {
            "rebuy": as_amount(rebuy),
            "rebuy_chips": rebuy_chips,
            "reenter": as_amount(reentry),
            "reenter_chips": reentry_chips,
            "addon": as_amount(settings.addon_price),
            "addon_chips": settings.addon_chips,
        },
        "can": [*can, *["buy"] * bool(on_sale)],
        "on_sale": on_sale,
        "asks_by": rules.asks_by(state),
        "to_money": snapshot_of(game)["to_money"],
        "stack": next((in_big_blinds(state, one) for one in counts), None),
        "voted": offers.open_id(game) if player.id in offers.answered(game) else None,
        "season": next((season for _receiver, season in seasons if season), None),
    }


def _is_on_offer(state: State, wish: rules.Wish) -> bool:
    command = rules.command_for(wish)
    try:
        objection = command and granting.forced(state, command)[1]
    except Refusal:
        return False
    return not (objection and objection.code in _NOT_ON_OFFER)
