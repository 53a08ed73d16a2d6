import fc from 'fast-check';

const SIGNS = Array.from('"\'\t\n\r;,:|=+-@#&<>{}[]\\ \u00a0\u200b\ufeff§＝😀é1a');
const WORDS = [
  ['-ment', '=SOMME(A1:A3)', "'=a", '007', '1,5', '__proto__', '   ', ' : ', '```', '\n```', '---'],
  ['clé', 'valeur', 'mot;définition', 'mot,sens', 'sep=;', 'DEBUT', 'FIN', '\nDEBUT\n', '\nFIN\n', '%PDF-'],
  ['#html:true', '#separator:comma', '# note', '<b>', '<br>', '&nbsp;', '&amp;', '[sound:a.mp3]', '<html>'],
  ['{{c1::a}}', '{{c2::', '}}', '<hr id=answer>', '**', '|--|', '## ', '[a](b)', '\n\n', 'Anglais'],
].flat();

/** Text made of whatever means something to one of the formats. */
export const nastyText = fc
  .array(fc.oneof(fc.constantFrom(...SIGNS), fc.constantFrom(...WORDS), fc.string({ unit: 'binary', maxLength: 2 })), {
    minLength: 1,
    maxLength: 6,
  })
  .map((pieces) => pieces.join(''));
