/** What one learner knows of one entry, in one direction. */
export interface FlashcardRow {
  learner_id: string;
  dictionary_id: string;
  entry_id: string;
  side: 'key' | 'value';
  due: number;
  /** Empty if it was imported. */
  first_day: string;
  /** As JSON: `null` for a card that was set aside before it was ever asked. */
  memory: string;
  /** It is set aside, and no sitting asks it. */
  suspended: number;
}

export interface SittingRow {
  id: string;
  learner_id: string;
  dictionary_id: string;
  state: string;
  at: number;
}

/** How one member revises. One who has changed nothing has no row. */
export interface LearnerRow {
  id: string;
  mode: 'cards' | 'choice' | 'typed';
  new_per_day: number;
  /** Null for the host's. */
  time_zone: string | null;
}

/** One answer. One that names no dictionary and no entry, as when its card was pruned, only counts for its day. */
export interface ReviewRow {
  learner_id: string;
  dictionary_id: string;
  entry_id: string;
  id: string;
  side: FlashcardRow['side'];
  at: number;
  /** In the learner's time zone. */
  day: string;
  mode: LearnerRow['mode'];
  grade: 'again' | 'hard' | 'good' | 'easy';
  /** It left its card known. */
  known: number;
  overruled: number;
  /** It was taken back, and counts in no figure. */
  undone: number;
  /** It was given while following the list openly. */
  is_open: number;
  /** The card's memory before it, as JSON; null if the card was new. */
  before: string | null;
}

/** A member's daily reminder. Once stopped it stays, to say why and what was last sent. */
export interface ReminderRow {
  learner_id: string;
  hour: number;
  language: 'fr' | 'en';
  /** Their direct messages with the bot. */
  channel_id: string;
  /** Null once stopped. */
  next_at: number | null;
  stopped_by: 'request' | 'refusal' | 'silence' | null;
  /** The day and the time for which the last was sent; empty and 0 if none was. */
  sent_day: string;
  sent_at: number;
  /** How many in a row, up to the last, had seen no revision when it left. */
  unanswered: number;
}

/** A dictionary that a server can read. A starter list has one, whose realm is empty. */
export interface PublicationRow {
  dictionary_id: string;
  realm_id: string;
  author_name: string;
  at: number;
  /** When it was withdrawn, or its dictionary went for good. */
  ended_at: number | null;
}

/** A member who follows a publication. It gives access for as long as that lasts. */
export interface FollowRow {
  learner_id: string;
  dictionary_id: string;
  realm_id: string;
  /** What the author reads; null for a private follower. */
  name: string | null;
  at: number;
  stopped_at: number | null;
  /** They know that the list has gone. */
  told: number;
}

/** What study has earned a member in a server. */
export interface StudyTallyRow {
  learner_id: string;
  realm_id: string;
  /** Right answers towards the next coin. */
  answers: number;
  day: string;
  paid: number;
}

export interface StudyTables {
  flashcards: FlashcardRow;
  sittings: SittingRow;
  learners: LearnerRow;
  reviews: ReviewRow;
  reminders: ReminderRow;
  publications: PublicationRow;
  follows: FollowRow;
  study_tallies: StudyTallyRow;
}
