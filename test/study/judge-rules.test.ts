// Judging a typed answer: what a list's notation accepts, and which slips are forgiven.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judge, judgementSchema } from '../../src/study/judge.ts';
import { formsOf } from '../../src/study/notation.ts';

test.each([
  ["l'école", '  L’ÉCOLE'],
  ["l'école", 'l école'],
  ['ice cream', 'icecream'],
  ['un œuf', 'un oeuf'],
  ['arc-en-ciel', 'arc en ciel'],
  ['¿Qué tal?', 'qué tal'],
  ['été', 'e\u0301te\u0301'],
  ['(se) laver', 'laver'],
  ['(se) laver', 'se laver'],
  ['un(e) ami(e)', 'une amie'],
  ['monter (à cheval ; à vélo)', 'monter'],
  ['sun', 'the sun'],
  ['an egg', 'a egg'],
  ['to take a shower', 'take shower'],
  ['have a shower', 'to have shower'],
  ['once a week', 'once week'],
  ["it's a dog", "it's the dog"],
  ['half an hour', 'half hour'],
  ['a den of thieves', 'den of thieves'],
  ['ガッコウ', 'ｶﾞｯｺｳ'],
  ['～さん', 'さん'],
  ['to go to bed', 'go to bed'],
  ['quick ; fast ; rapid', 'rapid, quick'],
  ['quick / fast', 'fast/quick'],
  ['quick, fast', 'fast,quick'],
  ['quick, fast', 'fast quick'],
  ['quick;fast', 'fast ;'],
  ['to give up, to stop', 'stop ; give up'],
  ['well, it is not so bad ; fine', 'fine ; well, it is not so bad'],
  ['10 000', '10000'],
  ['1939-1945', '1939 – 1945'],
  ['-4', '−4'],
  ['12', '１２'],
  ['?', '?'],
  ['(pl.)', '(PL.)'],
])('%s, typed %s, is right', (answer, typed) => {
  expect(judge([answer], typed)).toEqual({ verdict: 'right', differences: [] });
});

test.each([
  ['déjà été', 'deja ete', 'accents'],
  ['a', 'à', 'accents'],
  ['thé vert', 'the vert', 'accents'],
  ['à demain', 'a demain', 'accents'],
  ['la mer', 'là mer', 'accents'],
  ['łódź', 'lodz', 'accents'],
  ['le pont', 'pont', 'missingArticle'],
  ["l'eau", 'eau', 'missingArticle'],
  ['die Katze', 'katze', 'missingArticle'],
  ['el sol', 'sol', 'missingArticle'],
  ['il gatto', 'gatto', 'missingArticle'],
  ['het huis', 'huis', 'missingArticle'],
  ['la fenêtre', 'fenetre', 'missingArticle accents'],
  ['la fenêtre', 'fenettre', 'missingArticle accents letter'],
  ['パン', 'ぱん', 'kana'],
  ['schön', 'schoen', 'accents'],
  ['house', 'houses', 'letter'],
  ['house', 'hose', 'letter'],
  ['house', 'mouse', 'letter'],
  ['house', 'huose', 'letter'],
  ['drink - drank - drunk', 'drink drank drumk', 'letter'],
  ['to believe', 'beleive', 'letter'],
  ['la fenêtre', 'la fenêtr', 'letter'],
  ['quick ; speedy', 'spedy, quick', 'letter'],
])('%s, typed %s, is almost right: %s', (answer, typed, differences) => {
  expect(judge([answer], typed)).toEqual({ verdict: 'almost', differences: differences.split(' ') });
});

test.each([
  ['le pont', 'la pont', 'wrongArticle'],
  ['une table', 'un table', 'wrongArticle'],
  ['la fenêtre', 'le fenetre', 'wrongArticle'],
  ['einen Hund', 'einem Hund', 'wrongArticle'],
  ['le pont', 'the pont', 'wrongArticle'],
  ['pont', 'le pont', 'extraArticle'],
  ['123456', '123457', 'number'],
  ['chapitre12', 'chapitre13', 'number'],
  ['-4', '4', 'number'],
  ['x = -4', 'x = 4', 'number'],
  ['2,5', '25', 'number'],
  ['2,5', '2.5', 'number'],
  ['.5', '5', 'number'],
  ['1/2', '12', 'number'],
  ['pomme de terre', 'pomme', 'part'],
  ['thé vert', 'vert', 'part'],
  ['à demain', 'demain', 'part'],
  ['il pleut', 'pleut', 'part'],
  ['a la derecha', 'la derecha', 'part'],
  ['an der Ecke', 'der Ecke', 'part'],
  ['I am', 'am', 'part'],
  ['to go', 'to', 'part'],
  ['and/or', 'or', 'part'],
  ['yes, I think so too.', 'yes', 'part'],
  ['quick ; fast', 'quick, slow', 'wrongMeaning'],
  ['quick ; speedy', 'spedy ; slow', 'wrongMeaning'],
  ['house', '', 'empty'],
  ['?', '!', 'empty'],
  ['house', ' … ', 'empty'],
  ['собака', 'сабака', 'vowel'],
  ['to run (a program)', 'run (fast)', undefined],
  ['four', 'flour', undefined],
  ['house', 'hoose s s', undefined],
  ['house', 'moose', undefined],
  ['house', 'house2', undefined],
  ['my house', 'mya house', undefined],
  ['black horse', 'blak hors', undefined],
  ['il a mangé', 'il mangé', undefined],
  ['voy a comer', 'voy comer', undefined],
  ['la maison', 'a la maison', undefined],
  ['drink - drank - drunk', 'drink drank drank', 'vowel'],
  ['choose - chose - chosen', 'choose choose chosen', undefined],
  ['Louis XVIII', 'Louis XVII', undefined],
  ['le XVIIe siècle', 'le XVIIIe siècle', undefined],
  ['the', 'a', undefined],
  ['C#', 'C', undefined],
  ['C++', 'C', undefined],
  ['(pl.)', '(sing.)', undefined],
  ['かぎ', 'かき', undefined],
  ['パン', 'バン', undefined],
  ['학교', '학고', undefined],
  ['中华人民共和国', '中华人民共和口', undefined],
])('%s, typed %s, is wrong: %s', (answer, typed, mistake) => {
  expect(judge([answer], typed)).toEqual({ verdict: 'wrong', differences: mistake ? [mistake] : [] });
});

test.each([
  ['dessert', 'desert', 'desert', 'wrong'],
  ['sûr', 'sur', 'sur', 'wrong'],
  ['le dessert', 'desert', 'le desert', 'wrong'],
  ['to expect', 'expert', 'specialist ; an expert (n.)', 'wrong'],
  ['sweet ; dessert', 'sweet, desert', 'desert', 'wrong'],
  ['le marché', 'le marche', 'la marche', 'almost'],
  ['le tour', 'tour', 'la tour', 'almost'],
  ['sûr', 'sûr', 'sûr', 'right'],
])('%s, typed %s, beside an entry %s, is %s', (answer, typed, other, verdict) => {
  expect(judge([answer], typed, [other]).verdict).toBe(verdict);
});

test('any accepted answer is right, alone or with the others', () => {
  for (const typed of ['vélo', 'bicyclette', 'bicyclette, vélo']) {
    expect(judge(['vélo', 'bicyclette'], typed).verdict).toBe('right');
  }
});

// The notation. Each row is an answer, then what is right, almost right and wrong for it, parted by `|`.

const NOTATIONS: Record<string, [answer: string, right: string, almost: string, wrong: string][]> = {
  meanings: [
    ['voiture/auto', 'voiture|auto|auto, voiture|VOITURE / AUTO', 'voitre', 'auto/vélo'],
    ['to start\nto begin', 'begin|to start', '', ''],
    ['سيارة، عربة', 'عربة', '', ''],
    ['くるま、じどうしゃ', 'くるま|kuruma', '', ''],
    ['漂亮，好看；美', '好看|美', '', ''],
    ['如果你明天没有时间，我们不去', '', '', '我们不去'],
    ['to quit, to stop doing a job', 'quit|to stop doing a job', '', ''],
    ['Merci, à bientôt !', 'merci à bientôt', '', 'merci'],
    ['animal that gives us milk, on a farm', '', '', 'on a farm'],
    ['evening, p.m.', 'evening', '', ''],
    ['1,000 miles', '1,000 Miles', '', '1|000 miles'],
    ['in, inside', 'in|inside', '', ''],
    ['next to, by', 'by|next to', '', ''],
    ['le, la, les', 'la', '', ''],
    ['die, pass away', 'die', '', ''],
    ['to serve, pour', 'pour', '', ''],
    ['Katze, die', 'Katze|die Katze', '', 'die|der Katze'],
    ['to depend on, upon', 'depend upon|depend on', '', 'upon'],
    ['maison n.f. ; logis n. m.', 'maison|logis|maison n.f.', '', 'n.f.'],
    ['sich freuen auf + Akk.', 'sich freuen auf|sich freuen auf + Akk', '', 'Akk|sich freuen auf + Dat.'],
    ['bien que + subj, quoique', 'bien que', '', 'subj'],
    ['sel + poivre', '', '', 'sel'],
  ],
  slashes: [
    ['24/7', '24 / 7', '', '24|7|247'],
    ['et/ou', 'et ou', '', 'et|ou'],
    ['w/o', '', '', 'w|o'],
    ['30 m/s', '30 m / s', '', '30 m|s'],
    ['TCP/IP', 'tcp/ip|tcp ip', '', 'IP'],
    ['https://example.org/a', '', '', 'https|a'],
    ['auf/stehen', 'aufstehen|auf/stehen', 'aufstehn', 'auf|stehen'],
    ['zurück/ gehen', 'zurückgehen', '', 'gehen'],
    ['an|fangen', 'anfangen', '', 'fangen'],
    ['vor/neben', 'neben', '', ''],
    ['jouer (au foot/au tennis)', 'jouer|jouer au tennis', '', 'au tennis'],
    ['a big/large house', 'a big house|a large house|large house', '', 'house'],
    ['aller à/en ville', 'aller en ville|aller à ville', '', 'en ville|aller à|en'],
    ['to look at/for', 'look for|look at', '', 'for|look'],
    ['to get out of/to get off', 'get off|get out of', '', ''],
    ['la rue/le chemin', 'la rue|le chemin', 'chemin', 'la chemin|la rue chemin le'],
    ['Where is the bus/train station?', 'where is the bus station|where is the train station', '', 'train station'],
    ['in his/her place', 'in her place|in his place', '', 'her place|in his'],
    ['minute/min', 'minute|min', '', ''],
    ['il/elle', 'il|elle', '', ''],
  ],
  endings: [
    ['el/la estudiante', 'el estudiante|la estudiante|el / la estudiante', 'estudiante', 'el|la|los estudiante'],
    ['un/une élève', 'une élève|un élève', 'un eleve', 'un'],
    ['le (la) juge', 'la juge|le juge', 'juge', 'la'],
    ['le/la directeur/directrice', 'le directeur|la directrice', 'directrice', 'la directeur|le directrice'],
    [
      'un(e) étudiant(e)',
      'un étudiant|une étudiante|Un (e) étudiant (e)',
      'une etudiante',
      'une étudiant|un étudiante',
    ],
    ['el/la profesor(a)', 'el profesor|la profesora', '', 'la profesor|el profesora'],
    ['le vendeur, -euse', 'le vendeur|la vendeuse|le vendeur, la vendeuse', '', 'le vendeuse|euse'],
    ['acteur/-trice', 'acteur|actrice', '', 'trice|-trice'],
    ['nouveau, -elle', 'nouveau|nouvelle|nouveau,-elle', '', 'elle'],
    ['beau/belle', 'beau|belle', '', ''],
    ['alto, -a', 'alto|alta|alto/a', '', 'a|altoa'],
    ['alemán/a', 'alemana', '', 'a'],
    ['salado(a)', 'salada|salado', '', ''],
    ['rosso, -a, -i, -e', 'rossa|rossi|rosse', '', 'i'],
    ['sportif(ve)', 'sportif|sportive', '', 've'],
    ['bon, -ne ; gentil, -le', 'bonne|gentille|bon, -ne', '', 'ne|le'],
    ['étudiant·e·s', 'étudiant|étudiante|étudiants|étudiantes', '', 'e|s'],
    ['chanteur·euse', 'chanteur|chanteuse', '', 'euse'],
    ['ami.e', 'ami|amie', '', 'e'],
    ['le cheval, -aux', 'le cheval|les chevaux', '', 'le chevaux'],
    ['новый, -ая', 'новый|новая', '', 'ая'],
    ['der Lehrer, -in', 'der Lehrer|die Lehrerin', 'Lehrerin', 'in|der Lehrerin|die Lehrer'],
    ['der Lehrer, -', 'der Lehrer|der Lehrer, die Lehrer', '', 'die Lehrer'],
    ['das Haus, ¨-er', 'das Haus|die Häuser|das Haus, die Häuser', 'Haus|Haus, ¨-er', 'er|das Häuser'],
    ['der Mann, -¨er', 'der Mann|die Männer', '', 'er'],
    ['der Fluss, -\u0308e', 'der Fluss|die Flüsse', '', 'e'],
    ['der Apfel, ¨', 'der Apfel|die Äpfel', '', ''],
    ['der Tisch, -e', 'der Tisch|der tisch -e|der Tisch (e)|die Tische', 'der Tich, -e', 'e|der Tische'],
    ['die Tasche (f.), -n', 'die Tasche', '', 'n'],
    ['les invité(e)s', 'les invités|les invitées', '', ''],
    ['potato(es)', 'potato|potatoes', '', ''],
    ['un(a) vecino(a)', 'un vecino|una vecina', '', 'una vecino'],
    ['ls -l', 'ls  -l', '', 'ls'],
    ['-ung, -heit', 'ung|-heit', '', ''],
    ['colo(u)r', 'color|colour', '', ''],
    ['llamar(se)', 'llamar|llamarse', '', ''],
  ],
  'forms between dashes': [
    ['get – got – got/gotten', 'get got got|get, got, gotten|get/got/gotten|get got gotten/got', '', 'gotten|get got'],
    ['learn — learnt, learned — learnt, learned', 'learn learned learnt', '', 'learned|learn learnt'],
    ['see - saw - seen ; look - looked - looked', 'see saw seen|look-looked-looked', '', 'see saw looked|see'],
    ['see - saw - seen, eat - ate - eaten', 'see saw seen|eat ate eaten', '', 'eat'],
    [
      'fahren - fuhr - hat / ist gefahren',
      'fahren fuhr ist gefahren|fahren, fuhr, hat gefahren',
      '',
      'fahren fuhr hat',
    ],
    ['Well, I tried - and failed.', 'well I tried and failed', '', 'well and failed|well'],
  ],
  'placeholders and contractions': [
    ['to tell sb sth', 'tell somebody something|tell someone sth|to tell', '', 'tell sth sb|sb'],
    ["to take sb's side", "take someone's side|take somebody's side", '', ''],
    ['to trust s.o., to believe s.o.', 'trust someone|believe sb|trust', '', 'trust something'],
    ['to put sb/sth at risk', 'put something at risk|put at risk', '', 'put|at risk'],
    ['donner qqch. à qn', "donner quelque chose à quelqu'un|donner qqch à qqn", '', 'qqch'],
    ['conseiller [qch]', 'conseiller|conseiller quelque chose', '', ''],
    ["I can't swim", 'I cannot swim|I can not swim', '', 'I can swim'],
    ['I will not go', "I won't go|I'll not go", '', ''],
    ["it's cold", 'it is cold', '', 'it has cold'],
    ["he's gone", 'he has gone', '', ''],
    ["he'd", 'he would|he had', '', ''],
    ['he is', "he's", '', 'he has'],
  ],
  'what is typed is literal': [
    ['la table', '', '', '(le) (la) table|le/la table|la table (chaise)'],
    ['swam', '', '', 'sw(a)(u)m|swam/swum'],
    ['spoken', '', 'spokn|spokne', 'spaken'],
  ],
  scripts: [
    ['日本[にほん] 語[ご]', '日本語|にほんご|nihongo', 'ニホンゴ', '日本|にほん'],
    ['お 茶[ちゃ]', 'お茶|おちゃ|ocha|otya', '', 'ちゃ'],
    ['とうきょう', 'toukyou|Tōkyō|tôkyô|tookyoo', '', 'kyouto'],
    ['しんぶん', 'shinbun|shimbun|sinbun', 'shinbum', ''],
    ['コーヒー', 'kōhī|koohii', 'こーひー', 'coffee'],
    ['こんにちは', 'konnichiwa|konnichiha', '', ''],
    ['まっちゃ', 'matcha|mattya|maccha', '', ''],
    ['パーティー', 'pātī', '', ''],
    ['みずをのむ', 'mizu o nomu|mizu wo nomu', '', ''],
    ['lǜsè', 'lv4se4|lü4 se4|lu:4 se4', 'lu4 se4|lüse', ''],
    ['xièxie', 'xie4xie5|xie4 xie|xiè xie', 'xie2xie|xiexie', ''],
    ['Zhōngguó', 'zhong1 guo2', '', ''],
    ['nǎr', 'nar3|na3r', '', ''],
    ['hao3 chi1', 'hǎochī', 'hao chi', ''],
    ['CO2', 'CO₂', '', 'CO|CO3'],
    ['H₂O', 'h2o', '', 'HO'],
    ['10³', '10^3', '', '103|10'],
    ['10⁻³ m²', '10^-3 m2|10^-3 m^2', '', '10^3 m2'],
    ['kg/m³', 'kg/m3', '', 'kg|m3'],
    ['İzmir', 'izmir|İZMİR', '', ''],
    ['Irmak', 'ırmak', '', ''],
    ['kırmızı', 'KIRMIZI', 'kirmizi', ''],
    ['שָׁלוֹם', 'שלום', '', ''],
    ['مُدَرِّس', 'مدرس|مـدرس', '', ''],
    ['соба́ка ; её', 'собака|ее', '', ''],
    ['мой', '', '', 'мои'],
    ['die Straße', '', 'die Strasse', ''],
    ['Fahr\u00adrad\u200f', 'fahrrad', '', ''],
    ['می\u200cروم', 'میروم|می روم', '', ''],
  ],
};

describe.each(Object.entries(NOTATIONS))('%s', (_kind, rows) => {
  test.each(rows)('%s', (answer, right, almost, wrong) => {
    const expected = Object.entries({ right, almost, wrong }).flatMap(([verdict, texts]) =>
      texts.split('|').flatMap((typed) => (typed ? [[typed, verdict]] : [])),
    );
    expect(expected.map(([typed]) => [typed, judge([answer], typed!).verdict])).toEqual(expected);
  });
});

test.each([
  ['fleur', 'right'],
  ['Hanakazari', 'right'],
  ['hana', 'wrong'],
  ['fleur (HANA)', 'wrong'],
])('romaji, when the prompt is %s, is %s', (prompt, verdict) => {
  expect(judge(['はな'], 'hana', [], prompt).verdict).toBe(verdict);
  expect(judge(['はな'], 'はな', [], prompt).verdict).toBe('right');
});

// Properties

const PIECES =
  "la |to |le/la |der |a|é|maison|ami| |, |;|\n|/| / | - |(|)|(e)|·s|, -euse|, ¨-er|-|1|.| sb|食[た]|ね|I|ı|it's |ni3|\u0301|\ud83d|\0".split(
    '|',
  );
const anyText = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...PIECES) }));

test('an answer typed as it stands is right, and any other gets a judgement that can be stored', () => {
  fc.assert(
    fc.property(anyText, anyText, anyText, (answer, typed, other) => {
      expect(judge([other, answer], answer, [answer]).verdict).toBe('right');
      const { verdict, differences } = judgementSchema.parse(judge([answer], typed, [other]));
      expect([differences.length > 0 ? 'almost' : 'right', 'wrong']).toContain(verdict);
    }),
    { numRuns: 500 },
  );
});

test('every expansion of an answer is right', () => {
  const notations = fc.constantFrom(...Object.values(NOTATIONS).flatMap((rows) => rows.map(([answer]) => answer)));
  const answers = fc.oneof(
    fc.string({ unit: fc.constantFrom(...PIECES) }),
    fc.array(notations, { maxLength: 3 }).map((each) => each.join(' ; ')),
  );
  fc.assert(
    fc.property(answers, (answer) => {
      expect(formsOf(answer).filter((form) => judge([answer], form).verdict !== 'right')).toEqual([]);
    }),
    { numRuns: 500 },
  );
});

test('no answer of 2,000 characters expands without bound, and its plain meanings stay right', () => {
  const pieces = [' (a)', ' b/c', '(e)', ' sb', ' - d', '食[た]', " it's", ' to the', ', f', ' ;', ' le/la ami·e·s'];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 40, size: 'max' }), (pattern) => {
      const body = Array.from({ length: 700 }, (_, index) => `m${index}${pattern.join('')}`).join(';');
      const answer = `${body.slice(0, 1980).replace(/\([ae]?$/, '')} ; zèbre, lion/ours`;
      expect(formsOf(answer).join('').length).toBeLessThan(200_000);
      for (const typed of ['zèbre', 'ours']) expect(judge([answer], typed).verdict).toBe('right');
    }),
    { numRuns: 60 },
  );
});

// Twenty times the longest value: at a quadratic cost this would not end.
test('a very long text is judged like a short one', () => {
  const meanings = Array.from({ length: 4000 }, (_, index) => `word${index}`);
  expect(judge([meanings.join(';')], meanings.toReversed().join(', ')).verdict).toBe('right');
  expect(judge([meanings.join(';')], meanings.join('x, ')).verdict).toBe('wrong');
  for (const piece of [
    '(',
    '( )',
    ' ',
    'aaaaa ',
    '1 ',
    'a/',
    'a, -e',
    ' [',
    '食',
    'ね',
    'a - ',
    'ni3',
    '\u0323\u0301',
  ]) {
    const long = piece.repeat(40_000 / piece.length);
    expect(judge([`x${long}x`], `yy${long}yy`).verdict).toBe('wrong');
  }
});
