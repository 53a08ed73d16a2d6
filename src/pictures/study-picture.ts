// The pictures of dictionaries and revision, as plain data.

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

export interface Column {
  readonly label: string;
  readonly total: number;
  /** How much of the total is set apart in another colour. */
  readonly missed?: number;
}

export interface Chart {
  readonly title: string;
  readonly columns: readonly Column[];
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

export interface ClassPicture {
  readonly kind: 'class';
  /** Such as « sus » and « vus ». */
  readonly words: Readonly<Record<'known' | 'seen', string>>;
  readonly size: number;
  readonly followers: readonly { readonly name: string; readonly seen: number; readonly known: number }[];
}

export type StudyPicture = SlotsPicture | ProgressPicture | ClassPicture;
