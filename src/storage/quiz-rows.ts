export interface QuizRow {
  id: string;
  realm_id: string;
  shard_key: number;
  channel_id: string;
  language: 'fr' | 'en';
  /** Both null once the host is erased. */
  host_id: string | null;
  host_name: string | null;
  /** These three are null once the list's author is erased. A starter list has no author. */
  dictionary_id: string | null;
  author_id: string | null;
  list_name: string | null;
  /** How many questions the host asked for, and how many there are. */
  wanted: number;
  total: number;
  seconds: number;
  /** The side that is shown. */
  side: 'key' | 'value';
  mode: 'choice' | 'typed';
  stage: 'lobby' | 'question' | 'reveal' | 'over';
  /** Of the question that is open or revealed, from 0. */
  position: number;
  /** Rises with each change of stage, position or clock. */
  step: number;
  paused: number;
  /** Null once it is over, and until this step has been shown: `remaining_ms` then starts to run. */
  deadline: number | null;
  remaining_ms: number;
  /** How many questions in a row had no answer. */
  silent: number;
  /** When its message was last drawn, and the count of players or answers that it gave. */
  shown_at: number;
  shown_count: number;
  erased_players: number;
  ending: 'finished' | 'stopped' | 'silent' | 'expired' | 'lost' | 'erased' | null;
  ended_at: number | null;
  /** Its message is lost, and the host has yet to take the results. */
  results_owed: number;
}

/** Copied at the start, since the list may change. Its texts are empty once their author is erased. */
export interface QuizQuestionRow {
  quiz_id: string;
  position: number;
  key: string;
  value: string;
  /** As JSON: the choices offered, or the answers accepted in writing. */
  answers: string;
  /** Among the choices. */
  right_choice: number | null;
  /** Null until it closes. */
  outcome: 'counted' | 'skipped' | null;
}

export interface QuizPlayerRow {
  quiz_id: string;
  member_id: string;
  name: string;
  /** The gold that they were paid, if they were due any. */
  reward: number | null;
}

export interface QuizAnswerRow {
  quiz_id: string;
  position: number;
  member_id: string;
  choice: number | null;
  verdict: 'right' | 'almost' | 'wrong';
}

export interface QuizTables {
  quizzes: QuizRow;
  quiz_questions: QuizQuestionRow;
  quiz_players: QuizPlayerRow;
  quiz_answers: QuizAnswerRow;
}
