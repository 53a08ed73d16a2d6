import { blankDictionary } from '../../src/dictionary/dictionary-rules.ts';
import { samples, type Sample } from '../../src/discord/sample.ts';
import type { View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { KEY_LIMIT, NAME_LIMIT, VALUE_LIMIT } from '../../src/limits/dictionary.ts';
import { CHOICE_COUNT } from '../../src/limits/questions.ts';
import { NAMED_PLAYERS, QUIZ_QUESTIONS, QUIZ_SECONDS } from '../../src/limits/quiz.ts';
import { Painter } from '../../src/pictures/painter.ts';
import { lobbyOf } from '../../src/quiz/lobby-service.ts';
import type { Question } from '../../src/quiz/question-rules.ts';
import type { Quiz } from '../../src/quiz/quiz-rules.ts';
import type { EndScene } from '../../src/quiz/scene-service.ts';
import { hardestOf, type Standing, type Tally } from '../../src/quiz/score-rules.ts';
import { LARGE_NUMBER, longText, recordId, sampleMember, several } from '../sample-data.ts';
import { endView, podiumOf } from './views/end.ts';
import { lobbyView } from './views/lobby.ts';
import { mistakesView } from './views/mistakes.ts';
import { questionView, revealView } from './views/question.ts';
import { receiptView } from './views/receipt.ts';
import { owedView, resultsView } from './views/results.ts';

const TOTAL = QUIZ_QUESTIONS.max;

function sampleQuiz({ language }: I18n): Quiz {
  const host = sampleMember();
  const dictionary = { ...blankDictionary(recordId(), host.id), size: TOTAL };
  const terms = { wanted: TOTAL, seconds: QUIZ_SECONDS.max, side: 'value', mode: 'choice' } as const;
  const where = { realmId: host.id, channelId: host.id, token: '' };
  const lobby = lobbyOf({ ...where, host, language, dictionary, listName: longText(NAME_LIMIT), terms }, Date.now());
  return { ...lobby, id: recordId(), position: TOTAL - 1, players: LARGE_NUMBER, answered: LARGE_NUMBER };
}

/** Longer than any can be: both its prompt and its answers are values. */
function sampleQuestion(position: number): Question {
  const value = longText(VALUE_LIMIT);
  return {
    position,
    key: longText(KEY_LIMIT),
    value,
    answers: several(CHOICE_COUNT, () => longText(VALUE_LIMIT)),
    right_choice: 0,
    outcome: 'counted',
  };
}

function sampleStanding(index: number): Standing {
  const { id, name } = sampleMember(index);
  return { member_id: id, name, rank: index + 1, points: TOTAL - index, reward: 0 };
}

export function quizSamples(i18n: I18n): Sample[] {
  const { t } = i18n;
  const quiz = sampleQuiz(i18n);
  const [question, questions] = [sampleQuestion(TOTAL - 1), several(TOTAL, sampleQuestion)];
  const tallies = several(TOTAL, (position): Tally => ({ position, choice: 1, verdict: 'wrong', count: LARGE_NUMBER }));
  const leaders = { named: several(NAMED_PLAYERS, sampleStanding), tied: LARGE_NUMBER };
  const shown = { quiz, closesAt: Date.now(), question, tallies, leaders };
  const end: EndScene = {
    ...shown,
    stage: 'over',
    wasStarted: true,
    counted: TOTAL,
    hardest: hardestOf(questions, tallies),
  };
  const asking = (changes: Partial<Quiz>): View =>
    questionView(t, { ...shown, stage: 'question', quiz: { ...quiz, stage: 'question', ...changes } });
  const offered = { dictionary: blankDictionary(recordId(), sampleMember().id), authorName: sampleMember().name };
  const own = { quiz, standing: sampleStanding(0), counted: TOTAL, missed: questions, offered };
  const columns = questions.map((each) => ({ question: each, verdicts: new Map() }));

  return samples({
    'quiz: lobby': () => lobbyView(t, { ...shown, stage: 'lobby' }),
    'quiz: choices': () => asking({}),
    'quiz: typed question, paused': () => asking({ mode: 'typed', paused: 1 }),
    'quiz: receipt': () => receiptView(i18n, question.position, question.value),
    'quiz: reveal': () => revealView(t, { ...shown, stage: 'reveal' }),
    async 'quiz: podium'() {
      const podium = podiumOf(t, end);
      const file = podium && (await new Painter().paint(podium));
      if (!file) throw new Error('no picture was painted');
      return endView(t, end, file);
    },
    'quiz: mistakes': () => mistakesView(i18n, own, { page: 1, added: [t.quiz.added(TOTAL, TOTAL)] }),
    'quiz: results': () => resultsView(i18n, { quiz, standings: leaders.named, columns }),
    'quiz: lost message': () => owedView(i18n, quiz),
  });
}
