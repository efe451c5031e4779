// Written by `python manage.py write_snapshot_types` from clock/game/snapshot.py. Do not edit.
// docs/reference/snapshot.md says what each key means. Money is a decimal string.

type Row = Level | Break;

interface Break {
  kind: "break";
  minutes: number;
  note?: string;
}

interface Changes {
  count: number;
  marks: string[];
}

interface Chip {
  value: number;
  colour: string;
}

interface ColourUp {
  value: number;
  row: number;
}

interface Counted {
  player: number;
  chips: number;
  at: number;
}

interface Counters {
  players_left: number;
  entries: number;
  people: number;
  rebuys: number;
  addons: number;
  bonuses: number;
  chips_in_play: number;
  average_stack: number;
  prize_pool: string;
  cut: string;
}

interface Effect {
  player: number;
  name: string;
  figure: "place" | "prize" | "item" | "bounties" | "bounty" | "knockouts" | "bonuses" | "cost" | "paid" | "settled" | "paid_out" | "side_pots" | "cashed_in" | "cashed_out" | "by_transfer" | "overpaid";
  before: string | number | null;
  after: string | number | null;
}

interface Ending {
  keep_time: boolean;
  hard_stop: boolean;
}

interface FirstButton {
  table: number;
  seat: number;
}

interface Forecast {
  early: number;
  likely: number;
  late: number;
  wait_ms: number;
  rough: boolean;
  running_late: boolean;
}

interface Level {
  kind: "level";
  number: number;
  small: number;
  big: number;
  ante: number;
  ante_kind: "everyone" | "big_blind";
  minutes: number;
  overtime: boolean;
  note?: string;
}

interface ListedCharge {
  name: string;
  price: string;
  to: "pool" | "season" | "house" | "side";
  with: "entry" | "person" | "rebuy" | "none";
  optional: boolean;
  chips: number;
  shown: boolean;
}

interface Offer {
  players: number[];
  amounts: string[];
  answered: number;
}

interface OfferDetails {
  id: number;
  at: number;
  outcome: "deal" | "no_deal" | "cancelled" | "deal_cancelled" | null;
  left_to_play_for: string;
  chips: number[] | null;
  icm: string[] | null;
  even?: boolean;
}

interface Player {
  id: number;
  name: string;
  table: number | null;
  seat: number | null;
  place: number | null;
  knockouts: number;
  bounty?: string;
  fixed?: boolean;
}

interface PrizeBand {
  from: number;
  shares: string[];
}

interface RecordedDeal {
  players: number[];
  amounts: string[];
  left_to_play_for: string;
}

interface Result {
  id: number;
  name: string;
  number: number | null;
  place: number;
  prize: string;
  bounties: string;
  item: string;
  tied_for: string[];
  knockouts: number;
}

interface ScreenSettings {
  message: string;
  message_minutes: number;
  message_at: number | null;
  rules: string;
  theme: string;
  accent: string;
  panels: string[];
  logo: string | null;
  pictures: string[];
  countdown_seconds: number;
  countdown_at: number | null;
}

interface SeatMove {
  player: number;
  table: number;
  seat: number;
  at: number;
}

interface Seating {
  table_size: number;
  final_table_size: number;
  drawn_at: number | null;
  buttons: FirstButton[];
  moves: SeatMove[];
  last_moved: number[];
}

interface ShownFund {
  name: string;
  amount: string;
}

interface StartingStack {
  player: number;
  chips: number;
}

interface Stop {
  row: number;
  stands_ms: number;
}

interface Terms {
  rebuy_price: string;
  addon_price: string;
  buy_in: string;
  places: number;
  rounding: string;
  auto_rounding: boolean;
  shares: string[];
  bounty: string;
  kept_back: string;
  bounty_kind: "fixed" | "progressive";
  charges: ListedCharge[];
  cut_per_entry: string;
  cut_percent: string;
  extras_cut_percent: string | null;
  cut_label: string;
  extras_cut_label: string;
  cut_to: "season" | "house";
  added_money: string;
  guarantee: string;
  prize_table: PrizeBand[];
  prize_list: string[];
  rebuy_chips: number | null;
  rebuy_bounty: boolean;
  credit_knockouts: boolean;
  bounty_optional: boolean;
  reentries: number;
  entry_minutes: number | null;
  tables: string[];
  table_size: number | null;
  level_minutes: number;
  stack: number;
  addon_chips: number;
  bonus_chips: number;
}

interface Waiting {
  id: number;
  name: string;
}

interface Windows {
  rebuys: number[] | null;
  entry: number[] | null;
  addon: number[] | null;
}

interface Snapshot {
  server_time: number;
  row: number;
  remaining_ms: number;
  planned_end: number;
  forecast: Forecast;
  status: "ready" | "running" | "paused" | "finished";
  rows: (Level | Break)[];
  own_rows: boolean;
  steerable: boolean;
  last_rebuy_level: number | null;
  addon_level: number | null;
  windows: Windows;
  ending: Ending;
  stop: Stop | null;
  colour_ups: ColourUp[];
  chips: Chip[];
  finished_at: number | null;
  currency: string;
  counters: Counters;
  shown: ShownFund[];
  terms: Terms;
  prizes: string[];
  prize_items: string[];
  prize_warnings: string[];
  deal: RecordedDeal | null;
  to_money: number | null;
  closed_from_row: number | null;
  hand: number | null;
  phones: "off" | "ask" | "trust";
  door: boolean;
  waiting: Waiting[];
  seats_free: number | null;
  prizes_to_share?: string[] | null;
  players?: Player[] | null;
  seating?: Seating | null;
  results?: Result[] | null;
  starting_stacks?: StartingStack[] | null;
  leaders: Counted[];
  offer: Offer | null;
  offer_details: OfferDetails | null;
  changes: Changes;
  screen: ScreenSettings;
  code: string;
  name: string;
  version: number;
  side_version: number;
  restored_at: number;
  expires_at: number;
  preview_key?: string;
  effects?: Effect[];
}
