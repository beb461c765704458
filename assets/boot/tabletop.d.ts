// What a build that runs inside a tabletop puts in `window.toubanTabletop` before Python starts.
// An adapter holds no rule and repeats no request. py/touban/link/tabletop has the other side.

export type Ability = "send" | "hear" | "tokens" | "setBar" | "turnOrder" | "setTurnOrder";

/** A method fails by throwing this. Any other error counts as "missing". */
export interface Failure {
  /**
   * absent: no game is open. several: more than one is, and none is in view. missing: the tabletop
   * is not built as expected. refused: this user may not. unsure: it may have been carried out.
   * ambiguous: a whisper might reach someone else, so it was not sent.
   */
  cause: "absent" | "several" | "missing" | "refused" | "unsure" | "ambiguous";
  detail?: string;
}

export interface ChatMessage {
  id: string;
  /** As a user would copy it from the chat, with the speaker's name. */
  text: string;
  /** By the sender's account, never by the name shown. */
  fromGm: boolean;
  own: boolean;
  whispered: boolean;
}

/** `x` and `y` are the top left corner. They and the size are in tiles, and may be fractions. */
export interface Token {
  id: string;
  name: string;
  x: number;
  y: number;
  width: number;
  height: number;
  hidden: boolean;
  bar: number | null;
  /** Whether players who do not control the token can see that bar. */
  barPublic: boolean;
}

/** A token's row, or with `token` empty a line of text. */
export interface Turn {
  token: string;
  name: string;
  value: number | null;
}

export interface Presence {
  game: string;
  title: string;
  gm: boolean;
  /** For a GM: the other users' names, by account. */
  users: Record<string, string>;
}

export type News =
  | { type: "linked"; presence: Presence }
  | { type: "unlinked"; failure: Failure }
  /** Only what was said after the link was first made, oldest first. Repeats are dropped by id. */
  | { type: "said"; messages: ChatMessage[] }
  /** The tokens, the page in view or the tracker have changed. */
  | { type: "moved" };

export interface Adapter {
  platform: "roll20" | "foundry";
  /** Called once. The first news is "linked" or "unlinked". */
  listen(hear: (news: News) => void): void;
  /**
   * Posts a macro as if it were pasted into the chat, and keeps the user's draft. With `to`, it is
   * whispered to that account alone.
   */
  send(request: { text: string; to?: string }): Promise<void>;
  /** The tokens of the page in view that this user can see. */
  tokens(): Promise<Token[]>;
  setBar(request: { token: string; value: number; most: number }): Promise<void>;
  /** The first is acting. */
  turnOrder(): Promise<Turn[]>;
  setTurnOrder(request: { turns: Turn[] }): Promise<void>;
  /** Throws what the ability would throw, and posts and changes nothing. */
  check(request: { ability: Ability }): Promise<void>;
}
