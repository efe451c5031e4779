/** What the browser adds to the snapshot's types in game.d.ts. */

interface Command {
  type: string;
  [field: string]: unknown;
}

/** Messages by the name of their field. */
type Errors = Record<string, string[]>;

/** Where the clock stands: an index into the rows, and that row's milliseconds left. */
interface Place {
  row: number;
  remaining: number;
}

type Link = "connecting" | "live" | "polling" | "offline" | "gone";

/** All that a screen draws from, at the server's instant `now`. */
interface Moment extends Place {
  game: Snapshot;
  now: number;
  link: Link;
}

interface Document {
  webkitFullscreenElement?: Element | null;
  webkitExitFullscreen?(): void;
}

interface HTMLElement {
  webkitRequestFullscreen?(): void;
}

interface Window {
  webkitAudioContext?: typeof AudioContext;
}

/** What `GET /me` says to a player's phone: see docs/reference/phones.md. */
interface Me {
  player: number | null;
  label: string;
  confirmed: boolean;
  typed_name: boolean;
  cost: string;
  paid: string;
  owes: string;
  due: string;
  side_pots: string;
  cashed_in: string;
  cashed_out: string;
  won: string;
  rebuys: number;
  addons: number;
  bonuses: number;
  reentries: number;
  charges: Record<string, number>;
  bounty: string;
  bounties_won: string;
  prices: Record<"rebuy" | "addon" | "reenter", string> &
    Record<"rebuy_chips" | "addon_chips" | "reenter_chips", number>;
  can: string[];
  on_sale: { item: string; price: string; chips: number }[];
  stack: { chips: number; at: number; doubt?: string } | null;
  requests: OwnRequest[];
  voted: number | null;
  season: Season | null;
  mark: string | null;
  changes: number;
}

interface OwnRequest {
  id: number;
  kind: string;
  item?: string;
  status: "waiting" | "done" | "declined" | "withdrawn" | "recorded";
  at: number;
}

interface Season {
  name: string;
  rank: number | null;
  points: string;
  behind: string | null;
  next_place_worth: string | null;
}
