// Every picture that the bot can draw, as plain data. A command builds one and gives it to the painter (painter.ts).
// Words arrive already translated, and names arrive as typed, without markdown.

export type Picture = ClassicPicture | DuelPicture | CurvePicture | PodiumPicture | StudyPicture | BracketPicture;

export interface PictureFile {
  readonly name: string;
  readonly bytes: Buffer;
}

// Card games

/** One of the two players: 0 is drawn on the left. */
export type Side = 0 | 1;
export type Pair<Value> = readonly [Value, Value];
export type Suit = 'spades' | 'diamonds' | 'hearts' | 'clubs';

export interface PictureCard {
  /** 2 to 10, then 11 for the jack, 12 the king, 13 the queen and 14 the ace. */
  readonly rank: number;
  readonly suit: Suit;
}

/** The letter in a card's corners: V, D, R and A in French. */
export type RankLetters = Readonly<Record<'jack' | 'queen' | 'king' | 'ace', string>>;

export interface ClassicPlayer {
  readonly name: string;
  /** How many cards the player holds now. */
  readonly pile: number;
  /** The last trick's cards in the order laid: face up, face down, face up… Empty before the first trick. */
  readonly laid: readonly PictureCard[];
}

export interface ClassicPicture {
  readonly kind: 'classic';
  readonly letters: RankLetters;
  /** A few words between the two players, such as « Pli 12 · Bataille ! ». */
  readonly caption: string;
  readonly players: Pair<ClassicPlayer>;
  /** Who took the trick. */
  readonly winner: Side | null;
}

/** How the two piles changed over a whole classic game. */
export interface CurvePicture {
  readonly kind: 'curve';
  /** Such as « 312 plis » and « 19 batailles ». */
  readonly words: Readonly<Record<'tricks' | 'batailles', string>>;
  readonly names: Pair<string>;
  /** The size of both piles after the deal, then after each trick. */
  readonly piles: readonly Pair<number>[];
  /** The tricks, counted from 1, that had a bataille. */
  readonly batailles: readonly number[];
  readonly winner: Side | null;
}

export interface DuelFighter {
  readonly name: string;
  readonly health: number;
  readonly maxHealth: number;
  readonly mana: number;
  readonly hand: readonly PictureCard[];
  readonly ready: boolean;
  /** The points that the gloom (« Pénombre ») takes off each card in this hand. */
  readonly penalty?: number;
}

interface DuelRound {
  /** Each player's card, its score, and whether they spent mana on it. */
  readonly plays: Pair<{ readonly card: PictureCard; readonly score: number; readonly mana: boolean }>;
  readonly striker: Side | null;
  readonly damage: number;
}

export interface DuelPicture {
  readonly kind: 'duel';
  readonly letters: RankLetters;
  /** Such as « Manche 3 », « Dégâts », « Pénombre », « Prêt » and « Manche 2 ». */
  readonly words: Readonly<Record<'round' | 'blow' | 'gloom' | 'ready' | 'last', string>>;
  readonly fighters: Pair<DuelFighter>;
  readonly blow: number;
  readonly gloom: boolean;
  readonly last?: DuelRound | undefined;
  /** Set once the duel is over. The winner's name and a caption such as « Victoire » are drawn instead of `blow`. */
  readonly ending?: { readonly winner: Side | null; readonly caption: string } | undefined;
}

// Dictionaries and revision

export type StudyPicture = SlotsPicture | ProgressPicture | ClassPicture;

/** A dictionary shown as two arrays side by side, one of keys and one of values. */
export interface SlotsPicture {
  readonly kind: 'slots';
  /** Such as « Clés », « Valeurs » and « libre ». */
  readonly words: Readonly<Record<'keys' | 'values' | 'free', string>>;
  /** A free slot has no entry. */
  readonly slots: readonly {
    readonly slot: number;
    readonly entry?: { readonly key: string; readonly value: string };
  }[];
  readonly firstFree: number;
}

export interface Chart {
  readonly title: string;
  /** `missed` is the part of the total that is drawn in another colour. */
  readonly columns: readonly { readonly label: string; readonly total: number; readonly missed?: number }[];
}

export interface ProgressPicture {
  readonly kind: 'progress';
  /** The words that are known, being learnt and new, each with its caption. */
  readonly shares: Readonly<
    Record<'known' | 'learning' | 'fresh', { readonly count: number; readonly caption: string }>
  >;
  readonly past: Chart;
  readonly coming: Chart;
  readonly words: Readonly<Record<'right' | 'missed', string>>;
}

/** How far each follower of a list has got. `size` is the number of words in the list. */
export interface ClassPicture {
  readonly kind: 'class';
  /** Such as « réussis » and « vus ». */
  readonly words: Readonly<Record<'passed' | 'seen', string>>;
  readonly size: number;
  readonly followers: readonly { readonly name: string; readonly seen: number; readonly passed: number }[];
}

// Quizzes and tournaments

export interface PodiumPicture {
  readonly kind: 'podium';
  readonly caption: string;
  /** Five at most, the best first. A score reads like « 7 points ». */
  readonly places: readonly { readonly rank: number; readonly name: string; readonly score: string }[];
}

export interface BracketSlot {
  readonly name: string;
  readonly seed: number;
  readonly isOut: boolean;
}

export interface BracketPicture {
  readonly kind: 'bracket';
  /** One column a round, each half as long as the one before. An empty slot is null. Future rounds may be left out. */
  readonly columns: readonly (readonly (BracketSlot | null)[])[];
}
